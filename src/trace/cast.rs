//! The frames and greenlets that a trace has met. They are held weakly, so none lives longer for being traced.

use std::collections::HashMap;
use std::rc::Rc;

use super::preview::preview;
use crate::heap::Weak;
use crate::runtime::exec::{Frame, Function, generator, running_frames};
use crate::runtime::import::{EMBEDDED_PREFIX, Module};
use crate::runtime::prelude::*;
use crate::runtime::text::printable;
use crate::syntax::tree::UnitKind;

const MOST_VARIABLES: usize = 50;

/// A variable and its new value; `None` if it was unbound.
pub type Change = (String, Option<String>);

pub struct Actor {
    pub id: usize,
    pub label: String,
    pub role: &'static str,
    object: Option<Weak>,
    /// The name of the asyncio task that runs it.
    pub task: OnceCell<String>,
    /// The delegate last reported.
    pub delegate: RefCell<Option<Weak>>,
    pub was_resumed: Cell<bool>,
    variables: RefCell<Vec<(String, String)>>,
}

pub struct Cast {
    /// In order of appearance. The first is the main greenlet, which every program has.
    pub actors: Vec<Rc<Actor>>,
    by_address: HashMap<u64, Rc<Actor>>,
    /// How many have had each name.
    counts: HashMap<String, usize>,
    pub greenlet: Rc<Actor>,
    /// The program's own running frames, outermost first, as of the last `look_at_stack`.
    pub stack: Vec<Rc<Actor>>,
}

pub fn is_library(frame: &Frame) -> bool {
    frame.code().unit.source.name.starts_with(EMBEDDED_PREFIX)
}

impl Actor {
    fn new(id: usize, label: String, role: &'static str, object: Option<Weak>) -> Rc<Actor> {
        let (task, delegate, was_resumed, variables) = Default::default();
        Rc::new(Actor { id, label, role, object, task, delegate, was_resumed, variables })
    }

    pub fn is_alive(&self) -> bool {
        self.object.as_ref().is_none_or(Weak::is_alive)
    }

    pub fn can_await(&self) -> bool {
        matches!(self.role, "coroutine" | "async generator")
    }

    pub fn frame(&self) -> Option<Gc<Frame>> {
        self.object.as_ref()?.upgrade()?.into_exact().ok()
    }

    /// How the variables of `frame`, which is the actor's own unless that is a greenlet, differ from last time.
    pub fn changes(&self, frame: &Obj<Frame>, cast: &Cast) -> Vec<Change> {
        let now: Vec<_> = variables(frame).into_iter().map(|(name, value)| (name, preview(&value, cast))).collect();
        let mut before = self.variables.borrow_mut();
        let new = now.iter().filter(|pair| !before.contains(pair)).map(|(name, value)| (name, Some(value.clone())));
        let gone = before.iter().filter(|(name, _)| now.iter().all(|(kept, _)| kept != name)).map(|it| (&it.0, None));
        let changes = new.chain(gone).map(|(name, value)| (name.clone(), value)).collect();
        *before = now;
        changes
    }
}

/// A function's variables, or the data among a module's or class body's.
fn variables(frame: &Obj<Frame>) -> Vec<(String, Value)> {
    let namespace = frame.namespace();
    let entries = namespace.as_ref().and_then(Value::exact::<Dict>).map(|dict| dict.pairs()).unwrap_or_default();
    let data = entries.into_iter().filter_map(|(name, value)| {
        let is_definition = value.exact::<Function>().is_some()
            || value.exact::<crate::runtime::native::BuiltinFunction>().is_some()
            || value.exact::<Class>().is_some()
            || value.exact::<Module>().is_some();
        Some((printable(name.as_str().filter(|name| !is_definition && !name.starts_with("__"))?), value))
    });
    let mut shown: Vec<(String, Value)> = Vec::new();
    let slots = frame.variables().filter(|(name, _)| !name.starts_with('.'));
    for (name, value) in data.chain(slots.map(|(name, value)| (name.to_string(), value))).take(MOST_VARIABLES) {
        shown.retain(|(hidden, _)| *hidden != name);
        shown.push((name, value));
    }
    shown
}

impl Cast {
    pub fn new() -> Cast {
        let main = Actor::new(0, "main".to_owned(), "greenlet", None);
        let (by_address, counts, stack) = Default::default();
        Cast { actors: vec![main.clone()], by_address, counts, greenlet: main, stack }
    }

    pub fn find(&self, object: &Value) -> Option<&Rc<Actor>> {
        self.by_address.get(&object.word().bits()).filter(|actor| actor.is_alive())
    }

    fn add(&mut self, object: &Value, label: String, role: &'static str) -> Rc<Actor> {
        let actor = Actor::new(self.actors.len(), label, role, Weak::new(object));
        self.actors.push(actor.clone());
        self.by_address.insert(object.word().bits(), actor.clone());
        actor
    }

    fn numbered(&mut self, name: &str) -> String {
        let count = self.counts.entry(name.to_owned()).or_default();
        *count += 1;
        format!("{name}#{count}")
    }

    pub fn of_frame(&mut self, frame: &Obj<Frame>) -> Rc<Actor> {
        let (object, unit) = (frame.to_value(), &frame.code().unit);
        if let Some(known) = self.find(&object) {
            return known.clone();
        }
        let (label, role) = match unit.kind {
            _ if frame.code().is_resumable() => (self.numbered(&unit.name), generator::noun(frame)),
            UnitKind::Function => (format!("{}()", unit.name), "function"),
            UnitKind::Class => (format!("class {}", unit.name), "class body"),
            UnitKind::Module => (unit.name.to_string(), "module"),
        };
        self.add(&object, label, role)
    }

    pub fn of_greenlet(&mut self, greenlet: &Value) -> Rc<Actor> {
        self.find(greenlet).cloned().unwrap_or_else(|| {
            let label = self.numbered("greenlet");
            self.add(greenlet, label, "greenlet")
        })
    }

    /// Tells the cast which object the running greenlet is. That is how the main one becomes known.
    pub fn recognise_greenlet(&mut self, running: &Value) {
        self.by_address.insert(running.word().bits(), self.greenlet.clone());
    }

    pub fn look_at_stack(&mut self) {
        let frames: Vec<_> = running_frames().filter(|frame| !is_library(frame)).collect();
        let unchanged = |(actor, frame): &(&Rc<Actor>, &crate::runtime::exec::FrameRef)| {
            actor.frame().is_some_and(|known| known.is(frame))
        };
        let kept = self.stack.iter().zip(frames.iter().rev()).take_while(unchanged).count();
        self.stack.truncate(kept);
        for frame in frames.iter().rev().skip(kept) {
            let actor = self.of_frame(frame);
            self.stack.push(actor);
        }
    }
}
