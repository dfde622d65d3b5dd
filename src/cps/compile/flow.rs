//! The loose ends of the code compiled so far, and what is known on reaching them.

use smallvec::SmallVec;

use crate::cps::closure::Cont;
use crate::syntax::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Next,
    /// `next`, when it carries the result of a fast closure.
    Result,
    Other,
    /// `other`, when it carries the `None` sent to a `yield`.
    SentNone,
    Landing,
    Done,
}

#[derive(Clone, Default)]
pub struct SlotSet(SmallVec<u64, 2>);

impl SlotSet {
    pub fn contains(&self, slot: u32) -> bool {
        self.0.get(slot as usize / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    pub fn insert(&mut self, slot: u32) {
        self.0.resize(self.0.len().max(slot as usize / 64 + 1), 0);
        self.0[slot as usize / 64] |= 1 << (slot % 64);
    }

    pub fn remove(&mut self, slot: u32) {
        if let Some(word) = self.0.get_mut(slot as usize / 64) {
            *word &= !(1 << (slot % 64));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn intersect(&mut self, other: &SlotSet) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours &= theirs);
    }
}

#[derive(Default)]
pub struct Flow {
    links: Vec<(Cont, Link)>,
    /// The locals that are bound on every path here. They are read in place, with no check.
    pub bound: SlotSet,
}

impl Flow {
    pub fn is_reachable(&self) -> bool {
        !self.links.is_empty()
    }

    pub fn open(&mut self, step: Cont, links: &[Link]) {
        self.links.extend(links.iter().map(|&link| (step, link)));
    }

    /// Another way out of `step`, with the same knowledge.
    pub fn fork(&self, step: Cont, link: Link) -> Flow {
        Flow { links: vec![(step, link)], bound: self.bound.clone() }
    }

    /// Takes the loose ends, and leaves the knowledge.
    pub fn take(&mut self) -> Flow {
        Flow { links: std::mem::take(&mut self.links), bound: self.bound.clone() }
    }

    pub fn join(&mut self, mut other: Flow) {
        if !self.is_reachable() && other.is_reachable() {
            *self = other;
        } else if other.is_reachable() {
            self.bound.intersect(&other.bound);
            if other.links.len() > self.links.len() {
                std::mem::swap(&mut self.links, &mut other.links);
            }
            self.links.append(&mut other.links);
        }
    }

    pub fn lead_to(&mut self, target: Cont) {
        for (step, link) in self.links.drain(..) {
            match link {
                Link::Next | Link::Result => step.next.set(target),
                Link::Other | Link::SentNone => step.other.set(target),
                Link::Landing => step.landing.set(target),
                Link::Done => step.done.set(target),
            }
        }
    }

    fn split_off(&mut self, mut chosen: impl FnMut(Cont, Link) -> Option<Link>) -> Flow {
        let mut links = Vec::new();
        self.links.retain(|&(step, link)| chosen(step, link).map(|link| links.push((step, link))).is_none());
        Flow { links, bound: self.bound.clone() }
    }

    /// Has steps store their results in `slot` themselves, and splits off the ends of those that can.
    pub fn fuse_store(&mut self, slot: u32) -> Flow {
        self.split_off(|step, link| (link == Link::Result && step.store_into(slot)).then_some(Link::Next))
    }

    /// Splits off the ends whose value is `None`, which needs no discarding.
    pub fn split_off_none(&mut self) -> Flow {
        self.split_off(|_, link| (link == Link::SentNone).then_some(Link::Other))
    }
}

/// The ways out of a block other than its end. Each construct cleans up on the way and passes them outwards.
#[derive(Default)]
pub struct Escapes {
    pub breaks: Flow,
    pub continues: Flow,
    /// One for each `return` statement. These carry the value.
    pub returns: Vec<(Span, Flow)>,
}
