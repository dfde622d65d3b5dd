//! `return`: a jump to the continuation that the frame recorded.

use super::{general, never};
use crate::cps::closure::{Cont, Jump, Unlinked, fast};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::cps::unwind;
use crate::heap::Word;
use crate::runtime::exec::{FrameRef, stack};
use crate::runtime::prelude::*;

#[inline(always)]
fn leave(frame: FrameRef, destination: stack::Return, result: Value) -> Jump {
    Jump::leave(frame, destination, result, |_| Cont::at(destination.return_to))
}

pub fn function(result: Operand) -> Unlinked {
    let returned = result.clone();
    let general = general(move |at| {
        let result = returned.take(at);
        unwind::clear_temporaries(at.frame, at.frame.code().scratch_start);
        let result = at.frame.result(result)?;
        Ok(leave(at.frame, stack::pop(at.frame), result))
    });
    by_shape!(result => fast!(general, |at| {
        if at.frame.reference_count() != 1 {
            return None;
        }
        let result = match at.frame.is_constructor() {
            true if result.word(at) == Word::NONE => at.frame.cells().last()?.take(),
            true => return None,
            false => result.take(at),
        };
        let (destination, remains) = stack::pop_unshared(at.frame);
        Some(leave(at.frame, destination, result).storing_early().dropping(Some(remains)))
    }))
}

/// For a generator or coroutine, whose resumer has a continuation apart for this.
pub fn generator(result: Operand) -> Unlinked {
    by_shape!(result => fast!(never(), |at| {
        let result = result.take(at);
        at.pause();
        if at.frame.reference_count() != 1 {
            unwind::clear_temporaries(at.frame, at.frame.code().scratch_start);
        }
        let destination = stack::finish_generator(at.frame);
        Some(Jump::leave(at.frame, destination, result, |caller| Cont::of(caller).done.get()).tidying())
    }))
}
