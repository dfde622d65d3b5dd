//! The awaitables that run an asynchronous generator as far as its next `yield`.

use super::delegate::SELF_AWAITING;
use super::{AsyncGenerator, Delegate, delegate_natives, send_slot};
use crate::runtime::exec::{Resumed, State, generator};
use crate::runtime::native::Finalise;
use crate::runtime::objects::generators::{exception_from_parts, qualname_of};
use crate::runtime::prelude::*;
use crate::runtime::report::warn;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Send,
    Throw,
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Fresh,
    Underway,
    Over,
}

traced! {
    pub struct Step {
        generator: Gc<AsyncGenerator>,
        operation: Plain<Operation>,
        /// The value to send, or the three arguments of `athrow`.
        argument: Value,
        phase: Cell<Phase>,
    }
}

impl Step {
    pub fn awaitable(generator: &Obj<AsyncGenerator>, operation: Operation, argument: Value) -> Value {
        let step = Step {
            generator: generator.to_gc(),
            operation: Plain(operation),
            argument,
            phase: Cell::new(Phase::Fresh),
        };
        if operation == Operation::Send { SendStep { step }.into() } else { ThrowStep { step }.into() }
    }

    fn method_name(&self) -> &'static str {
        ["asend", "athrow", "aclose"][self.operation.0 as usize]
    }

    /// A step is awaited once, and only one step of a generator is under way at a time.
    #[inline]
    fn require_usable(&self) -> PyResult<()> {
        let is_send = self.operation.0 == Operation::Send;
        match self.phase.get() {
            Phase::Over if is_send => raise!(RuntimeError, "cannot reuse already awaited __anext__()/asend()"),
            Phase::Over => raise!(RuntimeError, "cannot reuse already awaited aclose()/athrow()"),
            Phase::Fresh if self.generator.is_stepping.get() => {
                self.phase.set(Phase::Over);
                let method = if is_send { "anext" } else { self.method_name() };
                raise!(RuntimeError, "{method}(): asynchronous generator is already running")
            }
            _ => Ok(()),
        }
    }

    /// Resumes the generator. Its `await`s pass through, and its `yield` is this step's result.
    #[inline]
    fn run(&self, resume: impl FnOnce() -> PyResult<Resumed>) -> PyResult<Resumed> {
        let (generator, is_closing) = (&self.generator, self.operation.0 == Operation::Close);
        self.phase.set(Phase::Underway);
        generator.is_stepping.set(true);
        let outcome = resume();
        if matches!(outcome, Ok(Resumed::Yielded(_))) && generator.frame.delegate().is_some() {
            return outcome;
        }
        self.phase.set(Phase::Over);
        generator.is_stepping.set(false);
        let raised = match outcome {
            Ok(Resumed::Yielded(_)) if is_closing => raise!(RuntimeError, "async generator ignored GeneratorExit"),
            Ok(Resumed::Yielded(value)) => return Ok(Resumed::Returned(value)),
            Ok(Resumed::Returned(_)) => Exc::StopAsyncIteration.raise_bare(),
            Err(raised) if is_ending(&raised) => raised,
            Err(raised) => return Err(raised),
        };
        generator.is_closed.set(true);
        if !is_closing {
            return Err(raised);
        }
        raised.take();
        Ok(Resumed::Returned(Value::NONE))
    }

    #[inline]
    fn send(&self, value: Value) -> PyResult<Resumed> {
        let (frame, is_fresh) = (&self.generator.frame, self.phase.get() == Phase::Fresh);
        let throws = self.operation.0 != Operation::Send;
        if throws && frame.state() == State::Finished && self.phase.replace(Phase::Over) != Phase::Over {
            return Ok(Resumed::Returned(Value::NONE));
        }
        self.require_usable()?;
        if throws && is_fresh {
            return self.start_throwing(&value);
        }
        self.run(|| generator::send(frame, if is_fresh && value.is_none() { self.argument.clone() } else { value }))
    }

    fn start_throwing(&self, sent: &Value) -> PyResult<Resumed> {
        if self.generator.is_closed.get() {
            self.phase.set(Phase::Over);
            return Err(Exc::StopAsyncIteration.raise_bare());
        }
        if !sent.is_none() {
            raise!(RuntimeError, "can't send non-None value to a just-started coroutine");
        }
        self.run(|| {
            let exception = match self.argument.exact::<Tuple>().map(|parts| parts.items()) {
                Some([kind, value, traceback]) => exception_from_parts(kind, value, traceback)?,
                _ => {
                    self.generator.is_closed.set(true);
                    Exc::GeneratorExit.with([])
                }
            };
            generator::inject(&self.generator.frame, exception, false)
        })
    }

    fn throw(&self, exception: Value) -> PyResult<Resumed> {
        self.require_usable()?;
        self.run(|| generator::throw(&self.generator.frame, exception))
    }

    fn close(&self) -> PyResult {
        if self.phase.get() != Phase::Over {
            match self.throw(Exc::GeneratorExit.with([])) {
                Ok(Resumed::Yielded(_)) => raise!(RuntimeError, "coroutine ignored GeneratorExit"),
                Ok(Resumed::Returned(_)) => {}
                Err(raised) if is_ending(&raised) => drop(raised.take()),
                Err(raised) => return Err(raised),
            }
        }
        Ok(Value::NONE)
    }

    fn warn_never_awaited(&self) -> PyResult<()> {
        let (method, name) = (self.method_name(), qualname_of(&self.generator.frame));
        warn(Exc::RuntimeWarning, &format!("coroutine method '{method}' of '{name}' was never awaited"))
    }
}

fn is_ending(raised: &Raised) -> bool {
    raised.is(Exc::StopAsyncIteration) || raised.is(Exc::GeneratorExit)
}

/// Python shows the one kind of step as two types.
macro_rules! step_type {
    ($type:ident, $table:ident, $name:literal) => {
        native_type! {
            #[py($name, methods(&[$table, SELF_AWAITING]), iterator, send(send_slot::<$type>), finaliser)]
            pub struct $type { step: Step }
        }

        delegate_natives! { $table for $name, $type: }

        impl Delegate for $type {
            #[inline]
            fn send(&self, value: Value) -> PyResult<Resumed> {
                self.step.send(value)
            }

            fn throw(&self, exception: Value) -> PyResult<Resumed> {
                self.step.throw(exception)
            }

            fn close(&self) -> PyResult {
                self.step.close()
            }
        }

        impl Finalise for $type {
            fn wants_finaliser(this: &Obj<Self>) -> bool {
                this.step.phase.get() == Phase::Fresh
            }

            fn finalise(this: &Obj<Self>) -> PyResult<()> {
                this.step.warn_never_awaited()
            }
        }
    };
}
step_type!(SendStep, SEND_STEP, "async_generator_asend");
step_type!(ThrowStep, THROW_STEP, "async_generator_athrow");
