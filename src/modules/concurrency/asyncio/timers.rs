//! The loop's timers, earliest first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::future::Future;
use super::handle::Handle;
use crate::heap::{Trace, Visitor};
use crate::runtime::clock;
use crate::runtime::prelude::*;

/// Timers this close together run in one pass of the loop, as they do when CPython's selector wakes up.
const RESOLUTION: f64 = 0.001;

struct Timer {
    when: f64,
    number: u64,
    /// A handle to run, or the future of a `sleep`.
    target: Value,
}

impl Timer {
    fn is_cancelled(&self) -> bool {
        self.target.exact::<Future>().is_some_and(|future| future.is_done())
            || self.target.cast::<Handle>().is_some_and(|handle| handle.is_cancelled())
    }
}

impl Ord for Timer {
    fn cmp(&self, other: &Self) -> Ordering {
        other.when.total_cmp(&self.when).then(other.number.cmp(&self.number))
    }
}

impl PartialOrd for Timer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Timer {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Timer {}

#[derive(Default)]
pub struct Timers {
    heap: BinaryHeap<Timer>,
    added: u64,
}

impl Trace for Timers {
    fn trace(&self, visitor: &mut Visitor) {
        self.heap.iter().for_each(|timer| visitor.visit(&timer.target));
    }

    /// A loop is never copied.
    fn remap(&mut self, _: &mut dyn FnMut(&Value) -> Value) {}
}

impl Timers {
    pub fn add(&mut self, when: f64, target: Value) {
        if self.heap.len() == self.heap.capacity() {
            self.heap.retain(|timer| !timer.is_cancelled());
            self.heap.reserve(self.heap.len());
        }
        self.added += 1;
        self.heap.push(Timer { when, number: self.added, target });
    }

    fn earliest(&mut self) -> Option<f64> {
        while self.heap.peek()?.is_cancelled() {
            self.heap.pop();
        }
        self.heap.peek().map(|timer| timer.when)
    }

    /// When an idle loop should wake: at the last of the timers that are close to the first.
    pub fn wake_time(&mut self) -> Option<f64> {
        let (limit, timers) = (self.earliest()? + RESOLUTION, self.heap.as_slice());
        // No timer is earlier than its parent in the heap, so whole branches can be left out.
        let (mut latest, mut unvisited) = (f64::MIN, vec![0]);
        while let Some(at) = unvisited.pop() {
            if let Some(timer) = timers.get(at).filter(|timer| timer.when <= limit) {
                latest = latest.max(timer.when);
                unvisited.extend([2 * at + 1, 2 * at + 2]);
            }
        }
        Some(latest)
    }

    /// Hands over the targets that are due. The clock is not read if there are no timers.
    #[inline]
    pub fn take_due(&mut self, mut each: impl FnMut(Value)) {
        if !self.heap.is_empty() {
            let now = clock::monotonic();
            while self.earliest().is_some_and(|when| when <= now) {
                self.heap.pop().into_iter().for_each(|timer| each(timer.target));
            }
        }
    }
}
