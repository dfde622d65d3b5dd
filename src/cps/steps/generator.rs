//! Resuming, yielding and delegating: all of them jumps from one frame's continuation to another's.

use super::{general, never};
use crate::cps::closure::{At, Cont, Jump, Unlinked, fast};
use crate::cps::operand::{Operand, Shape, by_shape};

use crate::runtime::exec::generator::{frame_of, send_to, stop_iteration};
use crate::runtime::exec::{Frame, FrameRef, Resumed, stack};
use crate::runtime::ops::Awaited;
use crate::runtime::prelude::*;

/// Into the rest of a paused function.
#[inline(always)]
pub fn resumption(frame: FrameRef, sent: Value) -> Jump {
    Jump::to(rest_of(frame, &sent), frame, sent).burning()
}

#[inline(always)]
fn rest_of(frame: FrameRef, sent: &Value) -> Cont {
    if sent.is_none() { Cont::of(frame).other.get() } else { Cont::of(frame).landing.get() }
}

/// What the generator yields goes to this step's `landing`, and what it returns to its `done`.
#[inline(always)]
pub fn resume(at: At, generator: &Obj<Frame>, sends_none: bool, sent: impl FnOnce() -> Value) -> Option<Jump> {
    if !stack::is_ready(generator, sends_none) {
        return None;
    }
    let running = stack::resume(generator, Some(at.frame), at.step.landing.get().position())?;
    at.pause();
    let sent = sent();
    Some(Jump::to(at.step.foresee(rest_of(running, &sent)), running, sent).burning())
}

#[inline(always)]
fn suspend(at: At, value: Value) -> Jump {
    at.pause();
    let destination = stack::suspend(at.frame);
    Jump::leave(at.frame, destination, value, |_| Cont::at(destination.return_to)).storing_early()
}

pub fn yield_value(value: Operand) -> Unlinked {
    by_shape!(value => fast!(never(), |at| Some(suspend(at, value.take(at)))))
}

/// The `done` of `next(g)` and `g.send(v)`.
pub fn stop() -> Unlinked {
    Unlinked::general(|at| Err(stop_iteration(at.take_input())))
}

/// Links the delegate in `slot`, with `delegation` as the step that waits for it.
#[inline(always)]
fn link(at: At, delegation: Cont, slot: u32, sends_none: bool) -> Option<FrameRef> {
    let delegate = at.lend_slot(slot);
    let delegate = frame_of(&delegate).filter(|delegate| stack::is_ready(delegate, sends_none))?;
    let running = stack::link(delegate, at.frame, delegation.position())?;
    at.frame.position.set(delegation.position());
    Some(running)
}

/// Starts `yield from`, or `await` if there is an origin. Its `next` is a [`delegation`].
pub fn delegate_to(source: Operand, slot: u32, origin: Option<Awaited>) -> Unlinked {
    let subject = source.clone();
    let general = general(move |at| {
        let source = subject.take(at);
        at.slot(slot).set(match origin {
            None => ops::delegate_for(source, &at.frame)?,
            Some(Awaited::Next) => ops::async_next(&source)?,
            Some(origin) => ops::awaitable(source, origin)?,
        });
        Ok(Jump::to(at.step.next.get(), at.frame, Value::NONE))
    });
    if origin == Some(Awaited::Next) {
        return Unlinked::general(general);
    }
    fast!(general, |at| {
        source.with(at, |source| ops::is_own_delegate(source, origin.is_some())).then_some(())?;
        at.slot(slot).fill(source.take(at));
        let delegation = at.step.next.get();
        Some(
            link(at, delegation, slot, true).map_or_else(
                || Jump::to(delegation, at.frame, Value::NONE),
                |running| resumption(running, Value::NONE),
            ),
        )
    })
}

/// Sends its input to the delegate. It is its own continuation on being resumed, and `done` gets the result.
pub fn delegation(slot: u32) -> Unlinked {
    let general = general(move |at| {
        let sent = at.take_input();
        let outcome = match at.slot(slot).get().bound() {
            Some(delegate) => send_to(&delegate, sent)?,
            None => Resumed::Returned(sent),
        };
        Ok(match outcome {
            Resumed::Yielded(value) => suspend(at, value),
            Resumed::Returned(result) => Jump::to(at.step.done.get(), at.frame, result),
        })
    });
    fast!(general, |at| { Some(resumption(link(at, at.step, slot, at.lend_input().is_none())?, at.take_input())) })
}
