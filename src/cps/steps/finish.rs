//! `return`: a jump to the continuation that the frame recorded.

use super::{general, never};
use crate::cps::closure::{At, Cont, Jump, Unlinked, fast};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::cps::unwind;
use crate::heap::Word;
use crate::runtime::exec::{FrameRef, stack};
use crate::runtime::prelude::*;

#[inline(always)]
fn leave(frame: FrameRef, destination: stack::Return, result: Value) -> Jump {
    Jump::leave(frame, destination, result, |_| Cont::at(destination.return_to)).storing_early()
}

/// Slots from `live` on hold no objects. If the frame needs more than freeing, the result goes to `other`,
/// which is a [`with_destructors`].
pub fn function(result: Operand, live: u32) -> Unlinked {
    by_shape!(result => fast!(never(), |at| {
        let mut result = result.take(at);
        if at.frame.is_constructor() {
            if result.word() != Word::NONE || !at.frame.is_disposable() {
                return Some(carefully(at, result));
            }
            std::mem::forget(std::mem::replace(&mut result, at.frame.take_constructed()));
        }
        Some(match stack::pop_plainly(at.frame, live as usize) {
            Some(destination) => leave(at.frame, destination, result),
            None => carefully(at, result),
        })
    }))
}

#[inline(always)]
fn carefully(at: At, result: Value) -> Jump {
    Jump::to(at.step.other.get(), at.frame, result)
}

/// Returns its input, from any frame.
pub fn with_destructors() -> Unlinked {
    let general = general(|at| {
        let result = at.take_input();
        unwind::clear_temporaries(at.frame, at.frame.code().scratch_start);
        let result = at.frame.result(result)?;
        Ok(leave(at.frame, stack::pop(at.frame), result))
    });
    fast!(general, |at| {
        if at.frame.reference_count() != 1 || at.frame.is_constructor() {
            return None;
        }
        Some(leave(at.frame, stack::pop(at.frame), at.take_input()).tidying())
    })
}

/// For a generator or coroutine, whose resumer has a continuation apart for this.
pub fn generator(result: Operand) -> Unlinked {
    by_shape!(result => fast!(never(), |at| {
        let result = result.take(at);
        at.pause();
        if at.frame.reference_count() != 1 { unwind::clear_temporaries(at.frame, at.frame.code().scratch_start);
        }
        let destination = stack::finish_generator(at.frame);
        Some(Jump::leave(at.frame, destination, result, |caller| Cont::of(caller).done.get()).tidying())
    }))
}
