//! Generator events, for traces and histories. Only observed frames report, and they are never linked or
//! resumed by an engine directly, so all other generators pay nothing.

use super::{Frame, Resumed};
use crate::runtime::prelude::*;

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Created,
    /// The frame is already on the stack.
    Resumed(&'a Value),
    Thrown(&'a Value),
    /// The frame has already left the stack.
    Yielded(&'a Value),
    Returned(&'a Value),
    Raised(&'a Value),
    /// Closed without running, as it had not started or had nothing to clean up.
    Closed,
}

pub type Observer = fn(&Obj<Frame>, Event);

thread_local! {
    static TRACER: Cell<Option<Observer>> = const { Cell::new(None) };
    static HISTORIAN: Cell<Option<Observer>> = const { Cell::new(None) };
}

/// The tracer hears of every generator made from now on. It must not run Python.
pub fn set_tracer(tracer: Option<Observer>) {
    TRACER.set(tracer);
}

/// The historian hears of the generators that have listeners.
pub fn set_historian(historian: Observer) {
    HISTORIAN.set(Some(historian));
}

#[inline(always)]
pub fn is_tracing() -> bool {
    TRACER.get().is_some()
}

pub fn start(frame: &Obj<Frame>) {
    frame.unlink();
    frame.is_observed.set(true);
}

/// For a generator whose listeners have all gone.
pub fn stop(frame: &Obj<Frame>) {
    frame.is_observed.set(is_tracing());
}

#[cold]
pub(super) fn created(frame: &Obj<Frame>) {
    start(frame);
    report(frame, Event::Created);
}

#[inline]
pub(super) fn report(frame: &Obj<Frame>, event: Event) {
    if frame.is_observed.get() {
        [TRACER.get(), HISTORIAN.get()].into_iter().flatten().for_each(|observer| observer(frame, event));
    }
}

#[inline]
pub(super) fn report_outcome(frame: &Obj<Frame>, outcome: PyResult<Resumed>) -> PyResult<Resumed> {
    if frame.is_observed.get() {
        match &outcome {
            Ok(Resumed::Yielded(value)) => report(frame, Event::Yielded(value)),
            Ok(Resumed::Returned(value)) => report(frame, Event::Returned(value)),
            Err(raised) => report(frame, Event::Raised(&raised.peek())),
        }
    }
    outcome
}
