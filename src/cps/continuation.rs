//! A suspended generator's state, kept apart from its frame so that it can be resumed any number of times.
//!
//! A running generator's locals are in its frame's slots, which act as a write-back cache: they are written
//! to a persistent map only when the state is kept. Only slots that differ from the state kept before are
//! written, so successive states share the rest.

use std::hash::{BuildHasherDefault, Hasher};

use crate::heap::{Trace, Visitor};
use crate::runtime::exec::{Frame, Function, State};
use crate::runtime::prelude::*;

/// Slots are small and dense, so each is its own hash, and up to 32 fit one node.
#[derive(Default)]
struct SlotHasher(u64);

impl Hasher for SlotHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().rev().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }
}

/// The bound slots.
#[derive(Clone, Default)]
struct Locals(im::HashMap<u32, Value, BuildHasherDefault<SlotHasher>>);

impl Trace for Locals {
    fn trace(&self, visitor: &mut Visitor) {
        self.0.values().for_each(|value| visitor.visit_shared(value));
    }

    fn remap(&mut self, _: &mut dyn FnMut(&Value) -> Value) {}
}

traced! {
    pub struct Continuation {
        pub function: Gc<Function>,
        /// The step that it is paused at, whose links are the rest of the function.
        pub position: usize,
        pub state: Plain<State>,
        locals: Locals,
    }
}

impl Continuation {
    /// `keep` gives the value to keep for each that the frame holds.
    pub fn capture(
        frame: &Obj<Frame>,
        earlier: Option<&Continuation>,
        mut keep: impl FnMut(&Value) -> Value,
    ) -> Continuation {
        let mut locals = earlier.map_or_else(Locals::default, |earlier| earlier.locals.clone());
        for (slot, cell) in (0..).zip(frame.cells()) {
            match (cell.get().bound().map(|value| keep(&value)), locals.0.get(&slot)) {
                (Some(value), Some(known)) if value.is(known) => {}
                (Some(value), _) => drop(locals.0.insert(slot, value)),
                (None, Some(_)) => drop(locals.0.remove(&slot)),
                (None, None) => {}
            }
        }
        let function = keep(frame.function.as_value()).into_exact().unwrap_or_else(|_| frame.function.clone());
        Continuation { function, position: frame.position.get(), state: Plain(frame.state()), locals }
    }

    /// A new frame at this point, holding the same values.
    pub fn instantiate(&self) -> Gc<Frame> {
        let slot = |slot: usize| self.locals.0.get(&(slot as u32)).cloned().unwrap_or(Value::UNBOUND);
        Frame::restore(self.function.clone(), self.position, self.state.0, slot)
    }
}
