//! The value stack, which lives in the frame's slots above its variables.

use smallvec::SmallVec;

use crate::heap::Word;
use crate::runtime::prelude::*;

/// No slot from `top` up holds an object, so a value dies as soon as it has been used.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub slots: &'a [ValueCell],
    pub top: usize,
}

impl<'a> Stack<'a> {
    #[inline(always)]
    pub fn new(slots: &'a [ValueCell], top: usize) -> Self {
        Self { slots, top }
    }

    #[inline(always)]
    pub fn push(&mut self, value: impl Into<Value>) {
        self.slots[self.top].fill(value.into());
        self.top += 1;
    }

    /// Makes room for a value that will come later.
    #[inline(always)]
    pub fn reserve(&mut self) {
        self.top += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Value {
        self.top -= 1;
        self.slots[self.top].take()
    }

    /// The top two, the lower first.
    #[inline(always)]
    pub fn pop_pair(&mut self) -> (Value, Value) {
        let upper = self.pop();
        (self.pop(), upper)
    }

    /// The slots of the top `count`, the lowest first. The caller must empty them.
    #[inline(always)]
    pub fn pop_slots(&mut self, count: usize) -> &'a [ValueCell] {
        self.top -= count;
        &self.slots[self.top..self.top + count]
    }

    #[inline]
    pub fn pop_many(&mut self, count: usize) -> SmallVec<Value, 6> {
        self.pop_slots(count).iter().map(ValueCell::take).collect()
    }

    #[inline(always)]
    pub fn discard(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.pop()));
    }

    /// The top is at depth 1.
    #[inline(always)]
    pub fn at(&self, depth: usize) -> &'a ValueCell {
        &self.slots[self.top - depth]
    }

    #[inline(always)]
    pub fn set_top(&self, value: Value) {
        self.at(1).set(value);
    }

    #[inline(always)]
    pub fn map_top(&self, work: impl FnOnce(Value) -> PyResult) -> PyResult<()> {
        work(self.at(1).take()).map(|result| self.set_top(result))
    }

    #[inline(always)]
    pub fn top_words(&self) -> (Word, Word) {
        (self.at(2).word(), self.at(1).word())
    }

    /// Replaces the top two, neither of which is an object.
    #[inline(always)]
    pub fn replace_words(&mut self, result: Value) {
        self.top -= 1;
        self.at(1).fill(result);
    }

    /// Moves the top down to `depth`.
    #[inline(always)]
    pub fn rotate(&self, depth: usize) {
        let lifted = (1..=depth).rev().fold(self.at(1).take(), |carried, depth| self.at(depth).replace(carried));
        drop(lifted);
    }
}
