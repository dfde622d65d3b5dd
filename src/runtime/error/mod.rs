//! Raising and catching. The exception in flight lives here, so an error costs a `Result` no space.

mod exception;
mod handling;
mod kinds;
mod traceback;

pub use exception::{ExceptionState, new_exception, stop_iteration_value};
pub use handling::{handled_exception, instantiate, matches_clause, raise_again, raise_statement};
pub use kinds::Exc;
pub use traceback::{Traceback, add_traceback};

use crate::runtime::prelude::*;

/// Says that an exception is pending. Take it with one of the methods, or pass it on with `?`.
#[derive(Debug)]
#[must_use]
pub struct Raised;

pub type PyResult<T = Value> = Result<T, Raised>;

thread_local! {
    static PENDING: std::mem::ManuallyDrop<ValueCell> = const { std::mem::ManuallyDrop::new(ValueCell::unbound()) };
}

/// Returns from the function with a new exception: `raise!(TypeError, "bad {thing}")`.
macro_rules! raise {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::runtime::error::Exc::$kind.raise_formatted(format_args!($($message)+)))
    };
}
pub(crate) use raise;

impl Raised {
    /// Raises an exception object, with the one being handled as its context.
    pub fn new(exception: Value) -> Raised {
        if let (Some(state), Some(handled)) = (exception.cast::<ExceptionState>(), handled_exception()) {
            state.chain_to(handled);
        }
        Raised::again(exception)
    }

    /// Puts an exception in flight just as it is.
    #[inline]
    pub fn again(exception: Value) -> Raised {
        PENDING.with(|pending| pending.set(exception));
        Raised
    }

    #[inline]
    pub fn take(self) -> Value {
        let lost = || new_exception(Exc::SystemError.class(), Tuple::of(["error return without exception set".into()]));
        PENDING.with(|pending| pending.take()).bound().unwrap_or_else(lost)
    }

    pub fn peek(&self) -> Value {
        PENDING.with(|pending| pending.get()).bound().unwrap_or_default()
    }

    pub fn is(&self, kind: Exc) -> bool {
        PENDING.with(|pending| {
            pending.get().exact::<Instance>().is_some_and(|it| it.class.get().is_subclass(kind.class()))
        })
    }

    /// Takes the exception if it is a `kind`, and otherwise leaves it in flight.
    pub fn catch(self, kind: Exc) -> PyResult {
        if self.is(kind) { Ok(self.take()) } else { Err(self) }
    }

    /// `raise replacement from <the pending exception>`
    pub fn causing(self, replacement: Value) -> Raised {
        let cause = self.take();
        if let Some(state) = replacement.cast::<ExceptionState>() {
            state.chain_to(cause.clone());
            state.set_cause(cause);
        }
        Raised::again(replacement)
    }
}

/// `None` if the operation raised a `kind`.
#[inline]
pub fn unless<T>(kind: Exc, result: PyResult<T>) -> PyResult<Option<T>> {
    result.map(Some).or_else(|raised| raised.catch(kind).map(|_| None))
}

/// Runs `work` with any exception in flight set aside.
pub fn keeping_pending<R>(work: impl FnOnce() -> R) -> R {
    let saved = PENDING.with(|pending| pending.take());
    let result = work();
    PENDING.with(|pending| pending.set(saved));
    result
}
