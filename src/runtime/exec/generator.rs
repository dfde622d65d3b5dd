//! The state machine of generators, coroutines and asynchronous generators, written once.

use super::observe::{self, Event};
use super::{Frame, FrameRef, NATIVE_CALLER, State, engine, stack};
use crate::heap::{Owned, Room};
use crate::runtime::coroutine;
use crate::runtime::error::{ExceptionState, stop_iteration_value};
use crate::runtime::native::{Finalise, kinds};
use crate::runtime::objects::generators::GENERATOR;
use crate::runtime::prelude::*;
use crate::syntax::tree::Flavor;

traced! {
    /// The one reference to a frame that lets it be resumed.
    pub struct Resumable { frame: Owned<Frame> }
}

native_type! {
    #[py("generator", kind(kinds::GENERATOR), methods(&[GENERATOR]), iterator, finaliser)]
    pub struct Generator { pub frame: Resumable }
}

native_type! {
    #[py("coroutine", kind(kinds::COROUTINE), methods(&[coroutine::COROUTINE]), finaliser)]
    pub struct Coroutine { pub frame: Resumable }
}

pub enum Resumed {
    Yielded(Value),
    Returned(Value),
}

impl std::ops::Deref for Resumable {
    type Target = Obj<Frame>;
    #[inline(always)]
    fn deref(&self) -> &Obj<Frame> {
        &self.frame
    }
}

impl Drop for Resumable {
    #[inline(always)]
    fn drop(&mut self) {
        self.has_generator.set(false);
        self.unlink();
        // Resumers hold the generator, so this is a greenlet's abandoned stack, which still points at the frame.
        if matches!(self.state.get(), State::Running | State::Linked) {
            std::mem::forget(self.frame.clone());
        }
    }
}

impl Resumable {
    #[inline(always)]
    fn new(frame: Gc<Frame>) -> Resumable {
        frame.has_generator.set(true);
        Resumable { frame: frame.into() }
    }

    /// Whether closing it could run any code.
    #[inline]
    pub fn needs_closing(&self) -> bool {
        let code = self.code();
        self.state.get() == State::Suspended
            && (code.handled_slot.is_some() || code.delegate_slot.is_some() || self.is_observed.get())
    }
}

/// Makes the generator, coroutine or asynchronous generator that owns a frame.
#[inline(always)]
pub fn wrap(frame: Gc<Frame>) -> Value {
    if observe::is_tracing() {
        observe::created(&frame);
    }
    let frame = Resumable::new(frame);
    match frame.code().flavor.0 {
        Flavor::Coroutine => Coroutine { frame }.into(),
        Flavor::AsyncGenerator => coroutine::AsyncGenerator::new(frame).into(),
        Flavor::Generator | Flavor::Plain => Generator { frame }.into(),
    }
}

/// Room for what `wrap` would make, where making it takes no call.
pub enum Wrapper {
    Generator(Room<Generator>),
    Coroutine(Room<Coroutine>),
}

impl Wrapper {
    #[inline(always)]
    pub fn at_hand(flavor: Flavor) -> Option<Wrapper> {
        match flavor {
            _ if observe::is_tracing() => None,
            Flavor::Generator => Room::at_hand(0).map(Wrapper::Generator),
            Flavor::Coroutine => Room::at_hand(0).map(Wrapper::Coroutine),
            Flavor::AsyncGenerator | Flavor::Plain => None,
        }
    }

    #[inline(always)]
    pub fn wrap(self, frame: Gc<Frame>) -> Value {
        let frame = Resumable::new(frame);
        match self {
            Wrapper::Generator(room) => room.fill(Generator { frame }, 0, |_| Value::NONE).into(),
            Wrapper::Coroutine(room) => room.fill(Coroutine { frame }, 0, |_| Value::NONE).into(),
        }
    }
}

/// The frame of a generator or coroutine.
#[inline(always)]
pub fn frame_of(value: &Value) -> Option<&Obj<Frame>> {
    match value.exact::<Generator>() {
        Some(generator) => Some(&generator.frame),
        None => value.exact::<Coroutine>().map(|coroutine| &*coroutine.frame),
    }
}

pub fn noun(frame: &Frame) -> &'static str {
    match frame.code().flavor.0 {
        Flavor::Coroutine => "coroutine",
        Flavor::AsyncGenerator => "async generator",
        Flavor::Generator | Flavor::Plain => "generator",
    }
}

/// Raises if the generator is running, and otherwise readies it to be handled alone.
pub fn require_idle(frame: &Obj<Frame>) -> PyResult<()> {
    if frame.state() == State::Running {
        raise!(ValueError, "{} already executing", noun(frame));
    }
    frame.unlink();
    Ok(())
}

#[inline(always)]
fn enter(frame: &Obj<Frame>) -> PyResult<FrameRef> {
    guard_depth()?;
    stack::resume(frame, stack::top(), NATIVE_CALLER).ok_or_else(stack::too_deep)
}

#[inline]
fn outcome(frame: &Frame, value: Value) -> Resumed {
    if frame.state.get() == State::Finished { Resumed::Returned(value) } else { Resumed::Yielded(value) }
}

fn reuse_error(frame: &Frame) -> PyResult<()> {
    if frame.code().flavor.0 == Flavor::Coroutine {
        raise!(RuntimeError, "cannot reuse already awaited coroutine");
    }
    Ok(())
}

#[inline(always)]
pub fn send(frame: &Obj<Frame>, value: Value) -> PyResult<Resumed> {
    if !stack::is_ready(frame, value.is_none()) {
        return send_with_checks(frame, value);
    }
    let innermost = enter(frame)?;
    Ok(outcome(frame, engine().run(innermost, Ok(value))?))
}

#[inline(never)]
fn send_with_checks(frame: &Obj<Frame>, value: Value) -> PyResult<Resumed> {
    require_idle(frame)?;
    match frame.state.get() {
        State::Finished => return reuse_error(frame).map(|()| Resumed::Returned(Value::NONE)),
        State::Created if !value.is_none() => {
            raise!(TypeError, "can't send non-None value to a just-started {}", noun(frame))
        }
        _ => {}
    }
    let innermost = enter(frame)?;
    observe::report(frame, Event::Resumed(&value));
    observe::report_outcome(frame, engine().run(innermost, Ok(value)).map(|value| outcome(frame, value)))
}

/// Raises an exception object where the generator is paused.
pub fn throw(frame: &Obj<Frame>, exception: Value) -> PyResult<Resumed> {
    inject(frame, exception, true)
}

/// `throw`, with the choice of whether `GeneratorExit` closes a delegate or is thrown into it like any other.
pub fn inject(frame: &Obj<Frame>, exception: Value, closes_delegate: bool) -> PyResult<Resumed> {
    require_idle(frame)?;
    if frame.state.get() == State::Finished {
        reuse_error(frame)?;
        return Err(Raised::again(exception));
    }
    let running = enter(frame)?;
    observe::report(frame, Event::Thrown(&exception));
    let input = match frame.delegate() {
        Some(delegate) => {
            // The delegate runs as if its thrower had called it, and does not see what this frame is handling.
            let handled = frame.replace_handled(Value::UNBOUND);
            let outcome = throw_to_delegate(&delegate, exception, closes_delegate);
            frame.replace_handled(handled);
            outcome.or_else(|raised| from_protocol(Err(raised)))
        }
        None => Err(Raised::again(exception)),
    };
    let input = match input {
        Ok(Resumed::Yielded(value)) => {
            stack::suspend(running);
            return observe::report_outcome(frame, Ok(Resumed::Yielded(value)));
        }
        Ok(Resumed::Returned(value)) => Ok(value),
        Err(raised) => {
            if let (Some(handled), Some(state)) = (frame.handled(), raised.peek().cast::<ExceptionState>()) {
                state.chain_to(handled);
            }
            Err(raised)
        }
    };
    frame.delegate_cell().map(ValueCell::take);
    observe::report_outcome(frame, engine().run(running, input).map(|value| outcome(frame, value)))
}

fn throw_to_delegate(delegate: &Value, exception: Value, closes: bool) -> PyResult<Resumed> {
    if closes && exception.is_instance(Exc::GeneratorExit.class()) {
        match frame_of(delegate) {
            Some(inner) => drop(close(inner)?),
            None => match find_attr(delegate, "close") {
                Ok(method) => drop(method.map(|close| call(&close, &[])).transpose()?),
                Err(raised) => crate::runtime::report::report_unraisable(
                    raised,
                    "Exception ignored while closing generator",
                    delegate,
                ),
            },
        }
        return Err(Raised::again(exception));
    }
    if let Some(inner) = frame_of(delegate) {
        return inject(inner, exception, closes);
    }
    match find_attr(delegate, "throw")? {
        Some(throw) => from_protocol(call(&throw, &[exception])),
        None => Err(Raised::again(exception)),
    }
}

/// Gives what the generator returned, if it caught `GeneratorExit` and did.
pub fn close(frame: &Obj<Frame>) -> PyResult {
    require_idle(frame)?;
    let runs_nothing = frame.code().handled_slot.is_none() && frame.code().delegate_slot.is_none();
    if frame.state.get() != State::Suspended || runs_nothing {
        if frame.state.replace(State::Finished) != State::Finished {
            observe::report(frame, Event::Closed);
            frame.clear_slots();
        }
        return Ok(Value::NONE);
    }
    match throw(frame, Exc::GeneratorExit.with([])) {
        Ok(Resumed::Returned(value)) => Ok(value),
        Ok(Resumed::Yielded(_)) => raise!(RuntimeError, "{} ignored GeneratorExit", noun(frame)),
        Err(raised) => raised.catch(Exc::GeneratorExit).map(|_| Value::NONE),
    }
}

/// Finishes an idle generator without running any of it, or of the generators that only it holds.
pub fn abandon(frame: &Obj<Frame>) {
    crate::runtime::exec::run_finalisers();
    frame.state.set(State::Finished);
    frame.clear_slots();
    // What has just been queued died with it.
    while crate::heap::next_to_finalise().is_some() {}
}

/// One step of `yield from` or `await`, for a delegate that the engine could not link.
pub fn send_to(delegate: &Value, value: Value) -> PyResult<Resumed> {
    if let Some(frame) = frame_of(delegate) {
        return send(frame, value);
    }
    let spec = delegate.kind().map(crate::runtime::native::spec_of);
    if let Some(send) = spec.and_then(|spec| spec.send) {
        return send(delegate, value);
    }
    if !value.is_none() || !delegate.class().has_special(Special::Next) {
        return from_protocol(call_method(delegate, "send", &[value]));
    }
    match spec.and_then(|spec| spec.next) {
        Some(next) => match next(delegate) {
            Ok(item) => Ok(item.map_or(Resumed::Returned(Value::NONE), Resumed::Yielded)),
            Err(raised) => from_protocol(Err(raised)),
        },
        None => from_protocol(ops::call_special(delegate, Special::Next, []).unwrap_or(Ok(Value::NONE))),
    }
}

/// Reads the result of a `send` or `throw` method.
pub fn from_protocol(result: PyResult) -> PyResult<Resumed> {
    match result {
        Ok(value) => Ok(Resumed::Yielded(value)),
        Err(raised) => Ok(Resumed::Returned(stop_iteration_value(&raised.catch(Exc::StopIteration)?))),
    }
}

impl Resumed {
    /// As `send` and `__next__` give it.
    #[inline]
    pub fn into_protocol(self) -> PyResult {
        match self {
            Resumed::Yielded(value) => Ok(value),
            Resumed::Returned(value) => Err(stop_iteration(value)),
        }
    }
}

pub fn stop_iteration(returned: Value) -> Raised {
    if returned.is_none() { Exc::StopIteration.raise_bare() } else { Raised::new(Exc::StopIteration.with([returned])) }
}

/// PEP 479: what an exception becomes on leaving a generator's frame. Engines call it after `finish_generator`.
pub fn escaping(frame: &Frame, raised: Raised) -> Raised {
    let stop = match frame.code().flavor.0 {
        _ if !frame.has_started() => return raised,
        _ if raised.is(Exc::StopIteration) => "StopIteration",
        Flavor::AsyncGenerator if raised.is(Exc::StopAsyncIteration) => "StopAsyncIteration",
        _ => return raised,
    };
    raised.causing(Exc::RuntimeError.with([format!("{} raised {stop}", noun(frame)).into()]))
}

impl PyIterator for Generator {
    #[inline(always)]
    fn next(&self) -> PyResult<Option<Value>> {
        Ok(match send(&self.frame, Value::NONE)? {
            Resumed::Yielded(value) => Some(value),
            Resumed::Returned(_) => None,
        })
    }
}

impl Generator {
    /// Calls `each` on what the generator yields until it gives an answer. The same as a loop over `next`.
    #[inline(always)]
    pub fn find<T>(&self, mut each: impl FnMut(Value) -> PyResult<Option<T>>) -> PyResult<Option<T>> {
        let (frame, engine, caller) = (&*self.frame, engine(), stack::top());
        loop {
            tick()?;
            let running = stack::is_ready(frame, true).then(|| stack::resume(frame, caller, NATIVE_CALLER));
            let resumed = match running.flatten() {
                Some(running) => outcome(frame, engine.run(running, Ok(Value::NONE))?),
                None => send_with_checks(frame, Value::NONE)?,
            };
            let Resumed::Yielded(item) = resumed else { return Ok(None) };
            if let Some(answer) = each(item)? {
                return Ok(Some(answer));
            }
        }
    }
}

fn close_for_good(frame: &Obj<Frame>) -> PyResult<()> {
    // One that ignores `GeneratorExit` is still handling it, and the exception's traceback would keep the frame.
    close(frame).map(drop).inspect_err(|_| drop(frame.replace_handled(Value::UNBOUND)))
}

impl Finalise for Generator {
    #[inline]
    fn wants_finaliser(this: &Obj<Self>) -> bool {
        this.frame.needs_closing()
    }

    fn finalise(this: &Obj<Self>) -> PyResult<()> {
        close_for_good(&this.frame)
    }
}

impl Finalise for Coroutine {
    #[inline]
    fn wants_finaliser(this: &Obj<Self>) -> bool {
        this.frame.state.get() == State::Created || this.frame.needs_closing()
    }

    fn finalise(this: &Obj<Self>) -> PyResult<()> {
        if this.frame.state.get() == State::Created {
            coroutine::warn_never_awaited(&this.frame)
        } else {
            close_for_good(&this.frame)
        }
    }
}
