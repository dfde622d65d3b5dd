//! A closure's view of its step, its frame and its input.

use super::jump::recover;
use super::{Cont, Jump};
use crate::cps::operand::{Operand, Shape};
use crate::heap::{Lent, Word};
use crate::runtime::exec::{FrameRef, stack};
use crate::runtime::prelude::*;

/// What a closure is called with.
#[derive(Clone, Copy)]
pub struct At {
    pub step: Cont,
    pub frame: FrameRef,
    pub(super) input: Word,
}

impl At {
    #[inline(always)]
    pub fn slot(&self, slot: u32) -> &ValueCell {
        // SAFETY: the first guarantee of this module.
        unsafe { self.frame.cell_unchecked(slot as usize) }
    }

    /// Only for fast closures, which run no Python, and only until they write the slot.
    #[inline(always)]
    pub fn lend_slot(&self, slot: u32) -> Lent {
        // SAFETY: the slot keeps the value alive for that long.
        unsafe { Lent::new(self.slot(slot).word()) }
    }

    #[inline(always)]
    pub fn lend_input(&self) -> Lent {
        // SAFETY: the second guarantee of this module.
        unsafe { Lent::new(self.input) }
    }

    #[inline(always)]
    pub fn take_input(&self) -> Value {
        // SAFETY: the second and third guarantees of this module.
        unsafe { Value::from_word(self.input) }
    }

    /// The same value, for use until Python next runs. An operand's slot or input holds it that long.
    #[inline(always)]
    pub fn lend(&self, operand: &Value) -> Lent {
        // SAFETY: as said.
        unsafe { Lent::new(operand.word()) }
    }

    /// A second handle on a value, with no count. The caller then takes over a count or makes one.
    #[inline(always)]
    pub fn claim(&self, value: &Value) -> Value {
        // SAFETY: `Operand::take`, the only caller, does so.
        unsafe { Value::from_word(value.word()) }
    }

    /// Runs `work` on operands that stay where they are, and then consumes them.
    #[inline(always)]
    pub fn lending<const N: usize, R>(self, operands: &[Operand; N], work: impl FnOnce(&[Value; N]) -> R) -> R {
        let mut words = [Word::NONE; N];
        for (word, operand) in words.iter_mut().zip(operands) {
            *word = operand.word(self);
        }
        // SAFETY: a value is laid out as its word. Only `f_locals` can write the slots of a frame that is waiting
        // for a call, and it keeps what it replaces.
        let result = work(unsafe { &*words.as_ptr().cast() });
        self.release_all(operands);
        result
    }

    /// The same, for any number of operands.
    #[inline(always)]
    pub fn lending_all<R>(self, operands: &[Operand], work: impl FnOnce(&[Value]) -> R) -> R {
        let (mut few, many): (_, Vec<Word>);
        let words = if operands.len() <= 8 {
            few = [Word::NONE; 8];
            for (word, operand) in few.iter_mut().zip(operands) {
                *word = operand.word(self);
            }
            &few[..operands.len()]
        } else {
            many = operands.iter().map(|operand| operand.word(self)).collect();
            &many
        };
        // SAFETY: as above.
        let result = work(unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), words.len()) });
        self.release_all(operands);
        result
    }

    #[inline(always)]
    fn release_all(self, operands: &[Operand]) {
        for operand in operands {
            operand.release(self);
        }
    }

    /// Calls a native function on at most three operands, for a tier, and then consumes them.
    #[inline(always)]
    pub fn call_native<const N: usize>(
        self,
        def: &'static NativeDef,
        receiver: Option<Value>,
        operands: &[Operand; N],
        skips_first: bool,
    ) -> PyResult {
        /// This is apart because a function that lends out its locals cannot end in a tail call.
        #[inline(never)]
        fn call<const N: usize>(
            first: Word,
            second: Word,
            third: Word,
            def: &'static NativeDef,
            skipped: usize,
        ) -> PyResult {
            let all = [first, second, third];
            let words: [Word; N] = std::array::from_fn(|at| all[at]);
            // SAFETY: as in `lending`.
            let values = unsafe { &*words.as_ptr().cast::<[Value; N]>() };
            (def.call)(&values[skipped.min(N)..], &[])
        }
        #[inline(never)]
        fn call_bound(
            first: Word,
            second: Word,
            third: Word,
            def: &'static NativeDef,
            count: usize,
            receiver: Value,
        ) -> PyResult {
            let words = [receiver.word(), first, second, third];
            // SAFETY: as in `lending`.
            let values = unsafe { &*words.as_ptr().cast::<[Value; 4]>() };
            (def.call)(&values[..=count], &[])
        }
        let mut words = [Word::NONE; 3];
        for (word, operand) in words.iter_mut().zip(operands) {
            *word = operand.word(self);
        }
        self.pause();
        let result = match receiver {
            None => call::<N>(words[0], words[1], words[2], def, usize::from(skips_first)),
            Some(receiver) if skips_first => {
                call_bound(words[1], words[2], Word::NONE, def, N.saturating_sub(1), receiver)
            }
            Some(receiver) => call_bound(words[0], words[1], words[2], def, N, receiver),
        };
        self.release_all(operands);
        result
    }

    /// For a tier: on as `proceed` says, or to the handler of the exception.
    #[inline(always)]
    pub fn unless_raised<T>(self, outcome: PyResult<T>, proceed: impl FnOnce(T) -> Jump) -> Jump {
        match outcome {
            Ok(result) => proceed(result).tidying(),
            Err(raised) => {
                let (to, value) = recover(self.frame, raised);
                Jump::raw(to, stack::top().unwrap_or(self.frame), value).burning().tidying()
            }
        }
    }

    /// Records this step as the frame's position, before control leaves the frame.
    #[inline(always)]
    pub fn pause(&self) {
        self.frame.position.set(self.step.position());
    }

    #[inline(always)]
    pub(super) fn finish(self, jump: Jump, fuel: u32) -> PyResult {
        // A finaliser can ask where its object died.
        if jump.has_garbage() && jump.stays {
            self.pause();
        }
        jump.go(fuel)
    }

    /// On to `next`, leaving the input as it is.
    #[inline(always)]
    pub fn proceed(self) -> Jump {
        Jump { stays: true, ..Jump::raw(Some(self.step.next.get()), self.frame, self.input) }
    }

    #[inline(always)]
    pub fn branch(self, truth: bool) -> Jump {
        let to = if truth {
            // Without this the optimiser picks the link by arithmetic, and every later step waits for the test.
            std::hint::black_box(());
            self.step.next.get()
        } else {
            self.step.other.get()
        };
        Jump::raw(Some(to), self.frame, self.input).burning()
    }

    /// On with the step's result.
    #[inline(always)]
    pub fn give(self, result: Value) -> Jump {
        Jump { stays: true, is_result: true, ..Jump::to(self.step.next.get(), self.frame, result) }
    }
}
