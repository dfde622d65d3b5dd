//! Catching, handling and raising again.

use crate::cps::closure::{At, Unlinked};
use crate::cps::operand::{Operand, Shape};
use crate::cps::unwind;

use crate::runtime::error::raise_again;
use crate::runtime::exec::run_finalisers;
use crate::runtime::prelude::*;

/// A handler: drops the temporaries from `first_dead` on, and hands the exception on.
pub fn catch(first_dead: u32) -> Unlinked {
    Unlinked::general(move |at| {
        unwind::clear_temporaries(at.frame, first_dead);
        Ok(at.give(at.take_input()))
    })
}

/// A handler that also makes the exception the one being handled, keeping the one before in `saved`.
pub fn catch_and_handle(first_dead: u32, saved: u32) -> Unlinked {
    Unlinked::general(move |at| {
        unwind::clear_temporaries(at.frame, first_dead);
        // What died on the way here must not find the exception being handled.
        run_finalisers();
        at.slot(saved).set(at.frame.replace_handled(at.take_input()));
        Ok(at.proceed())
    })
}

fn restore(at: At, saved: u32) -> Value {
    at.frame.replace_handled(at.slot(saved).take())
}

/// Leaves any input as it is.
pub fn stop_handling(saved: u32) -> Unlinked {
    Unlinked::general(move |at| {
        restore(at, saved);
        Ok(at.proceed())
    })
}

/// Passes on the exception being handled, which nothing here has dealt with.
pub fn stop_handling_and_propagate(saved: u32) -> Unlinked {
    Unlinked::general(move |at| Ok(unwind::passing_through(at.frame, restore(at, saved))))
}

pub fn propagate(exception: Operand) -> Unlinked {
    Unlinked::general(move |at| Ok(unwind::passing_through(at.frame, exception.take(at))))
}

pub fn bare_raise() -> Unlinked {
    Unlinked::general(|at| Ok(unwind::passing_through(at.frame, raise_again()?)))
}
