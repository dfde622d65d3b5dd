//! Asynchronous generators. Their methods only make awaitables; `async_step.rs` does the resuming.

use super::Hooks;
use super::async_step::{Operation, Step};
use crate::runtime::exec::State;
use crate::runtime::exec::generator::{self, Resumable};
use crate::runtime::native::Finalise;
use crate::runtime::objects::generators::{resumable_natives, warn_of_long_form};
use crate::runtime::prelude::*;

native_type! {
    #[py("async_generator", methods(&[ASYNC_GENERATOR]), finaliser)]
    pub struct AsyncGenerator {
        pub frame: Resumable,
        /// The hook in force at its first use; unbound until then.
        finaliser: ValueCell,
        /// Between the start and end of one step, including while it waits in an `await`.
        pub(super) is_stepping: Cell<bool>,
        pub(super) is_closed: Cell<bool>,
    }
}

impl AsyncGenerator {
    pub fn new(frame: Resumable) -> Self {
        Self { frame, finaliser: ValueCell::unbound(), is_stepping: Cell::new(false), is_closed: Cell::new(false) }
    }

    /// The hook that should close it, if it is unfinished and has one.
    fn pending_finaliser(&self) -> Option<Value> {
        let is_open = !self.is_closed.get() && self.frame.state() != State::Finished;
        self.finaliser.get().bound().filter(|hook| is_open && !hook.is_none())
    }
}

fn step(generator: &Obj<AsyncGenerator>, operation: Operation, argument: Value) -> PyResult {
    if generator.finaliser.is_unbound() {
        let hooks = Hooks::current();
        generator.finaliser.set(hooks.finaliser);
        if !hooks.first_iteration.is_none() {
            call(&hooks.first_iteration, &[generator.into()])?;
        }
    }
    Ok(Step::awaitable(generator, operation, argument))
}

resumable_natives! {
    ASYNC_GENERATOR for "async_generator", AsyncGenerator, ["ag_frame", "ag_code", "ag_suspended", "ag_await"]:

    fn __aiter__(this: &Obj<AsyncGenerator>) -> Value {
        this.into()
    }

    fn __anext__(this: &Obj<AsyncGenerator>) -> PyResult {
        step(this, Operation::Send, Value::NONE)
    }

    /// Returns an awaitable that resumes the generator with `value`.
    fn asend(this: &Obj<AsyncGenerator>, value: Value, /) -> PyResult {
        step(this, Operation::Send, value)
    }

    /// Returns an awaitable that raises an exception where the generator is paused.
    fn athrow(this: &Obj<AsyncGenerator>, kind: Value, value: Option<Value>, traceback: Option<Value>, /) -> PyResult {
        if value.is_some() {
            warn_of_long_form("athrow")?;
        }
        step(this, Operation::Throw, Tuple::of([kind, value.into(), traceback.into()]))
    }

    /// Returns an awaitable that raises GeneratorExit where the generator is paused.
    fn aclose(this: &Obj<AsyncGenerator>) -> PyResult {
        step(this, Operation::Close, Value::NONE)
    }

    #[getter]
    fn ag_running(this: &AsyncGenerator) -> bool {
        this.is_stepping.get()
    }
}

impl Finalise for AsyncGenerator {
    fn wants_finaliser(this: &Obj<Self>) -> bool {
        this.frame.needs_closing() || this.pending_finaliser().is_some()
    }

    fn finalise(this: &Obj<Self>) -> PyResult<()> {
        match this.pending_finaliser() {
            Some(hook) => call(&hook, &[this.into()]).map(drop),
            None => generator::close(&this.frame).map(drop),
        }
    }
}
