//! The jump from one step to the next, and the trampoline under it.

use super::{At, Cont};
use crate::cps::unwind;
use crate::heap::{Word, finalisers_pending};
use crate::runtime::exec::stack::{self, Return};
use crate::runtime::exec::{self, FrameRef, NATIVE_CALLER};
use crate::runtime::prelude::*;

/// Where a closure sends control.
#[must_use]
pub struct Jump {
    /// `None` goes back to Rust.
    pub(super) to: Option<Cont>,
    pub(super) frame: FrameRef,
    pub(super) value: Word,
    /// It goes to `next`, in the same frame.
    pub(super) stays: bool,
    pub(super) is_result: bool,
    pub(super) burns: bool,
    pub(super) tidies: bool,
    pub(super) garbage: [Word; 2],
}

impl Jump {
    #[inline(always)]
    pub(super) fn raw(to: Option<Cont>, frame: FrameRef, value: Word) -> Jump {
        Jump { to, frame, value, stays: false, is_result: false, burns: false, tidies: false, garbage: [Word::NONE; 2] }
    }

    #[inline(always)]
    pub fn to(step: Cont, frame: FrameRef, value: Value) -> Jump {
        Jump::raw(Some(step), frame, value.into_word())
    }

    /// Out of `frame`, which is off the stack, with a value for the continuation that `choose` picks.
    #[inline(always)]
    pub fn leave(frame: FrameRef, destination: Return, value: Value, choose: impl FnOnce(FrameRef) -> Cont) -> Jump {
        if destination.return_to == NATIVE_CALLER {
            return Jump::raw(None, frame, value.into_word());
        }
        // SAFETY: a frame that Rust is not waiting for has a caller.
        let caller = unsafe { destination.caller.unwrap_unchecked() };
        Jump::to(choose(caller), caller, value).burning()
    }

    /// If the value's continuation would only store it, stores it now and saves a step.
    #[inline(always)]
    pub fn storing_early(self) -> Jump {
        let Some(store) = self.to.filter(|to| to.only_stores.get()) else { return self };
        let at = At { step: store, frame: self.frame, input: self.value };
        let old = at.slot(store.destination.get()).replace(at.take_input());
        Jump { to: Some(store.next.get()), ..self }.dropping(Some(old))
    }

    /// Back to Rust with the pending exception.
    pub fn fail(frame: FrameRef, _: Raised) -> Jump {
        Jump::raw(None, frame, Word::UNBOUND)
    }

    /// Uses a unit of fuel. Every cycle of steps must have a jump that does.
    #[inline(always)]
    pub fn burning(self) -> Jump {
        Jump { burns: true, ..self }
    }

    /// Runs any finalisers first. For a fast closure that may have dropped an object.
    #[inline(always)]
    pub fn tidying(self) -> Jump {
        Jump { tidies: true, ..self }
    }

    /// Drops a value on the way. If that destroys an object it is done out of line, so that the closure need
    /// save no registers. A jump can do this for two values, of which a fused store takes one.
    #[inline(always)]
    pub fn dropping(self, value: Option<Value>) -> Jump {
        debug_assert!(!self.garbage[1].is_object());
        let last = value.and_then(Value::drop_unless_last).map_or(Word::NONE, Value::into_word);
        Jump { garbage: [last, self.garbage[0]], ..self }
    }

    #[inline(always)]
    pub(super) fn has_garbage(&self) -> bool {
        self.garbage[0].is_object() || self.garbage[1].is_object()
    }

    #[inline(always)]
    pub(super) fn go(self, fuel: u32) -> PyResult {
        if self.has_garbage() {
            return match self.garbage {
                [only, older] if !older.is_object() => drop_and_go(self.to, self.frame, self.value, fuel, only),
                [newer, older] => drop_both_and_go(self.to, self.frame, self.value, fuel, newer, older),
            };
        }
        let Some(to) = self.to else {
            // SAFETY: the jump owns its value.
            return unsafe { Value::from_word(self.value) }.bound().ok_or(Raised);
        };
        let fuel = fuel - u32::from(self.burns);
        if self.burns && fuel == 0 || self.tidies && finalisers_pending() {
            return bounce(to, self.value);
        }
        to.call(self.frame, self.value, fuel)
    }
}

#[cold]
#[inline(never)]
fn drop_and_go(to: Option<Cont>, frame: FrameRef, value: Word, fuel: u32, garbage: Word) -> PyResult {
    // SAFETY: the jump owned it.
    drop(unsafe { Value::from_word(garbage) });
    Jump::raw(to, frame, value).burning().tidying().go(fuel)
}

#[cold]
#[inline(never)]
fn drop_both_and_go(to: Option<Cont>, frame: FrameRef, value: Word, fuel: u32, newer: Word, older: Word) -> PyResult {
    // SAFETY: the jump owned it.
    drop(unsafe { Value::from_word(older) });
    drop_and_go(to, frame, value, fuel, newer)
}

#[cold]
#[inline(never)]
pub(super) fn recover(frame: FrameRef, raised: Raised) -> (Option<Cont>, Word) {
    let jump = unwind::raised_in(frame, raised);
    (jump.to, jump.value)
}

thread_local! {
    static BOUNCED: Cell<(Option<Cont>, Word)> = const { Cell::new((None, Word::NONE)) };
}

/// Unwinds the native stack to the trampoline, which will make the jump.
#[cold]
#[inline(never)]
fn bounce(to: Cont, value: Word) -> PyResult {
    BOUNCED.set((Some(to), value));
    // Hiding the constant stops callers from returning it themselves, which would cost them their tail call.
    std::hint::black_box(Ok(Value::MARKER))
}

#[inline(always)]
pub fn trampoline(first: Jump) -> PyResult {
    let result = match (Jump { burns: false, ..first }).go(exec::poll_interval()) {
        Ok(result) if result.is(&Value::MARKER) => keep_bouncing(),
        result => result,
    };
    // The variables of a frame that has ended die before the Rust code that called it goes on.
    exec::run_finalisers();
    result
}

#[inline(never)]
fn keep_bouncing() -> PyResult {
    loop {
        let ((Some(to), value), Some(frame)) = (BOUNCED.get(), stack::top()) else {
            unreachable!("a bounce has a target")
        };
        exec::tidy();
        let jump = match if to.is_interruptible.get() { exec::check_interrupt() } else { Ok(()) } {
            Ok(()) => Jump::raw(Some(to), frame, value),
            Err(raised) => {
                frame.position.set(to.position());
                unwind::raised_in(frame, raised)
            }
        };
        // With Ctrl-C still waiting, look again at the very next chance.
        match (Jump { burns: false, ..jump }).go(if exec::is_interrupted() { 1 } else { exec::poll_interval() }) {
            Ok(result) if result.is(&Value::MARKER) => {}
            result => return result,
        }
    }
}
