//! The rules of `raise` and `except`.

use super::ExceptionState;
use crate::runtime::exec;
use crate::runtime::native::NativeType;
use crate::runtime::prelude::*;

/// What `sys.exception()` gives. Each frame keeps its own, so a generator's travels with it at no cost.
#[inline]
pub fn handled_exception() -> Option<Value> {
    if exec::any_frame_is_handling() { exec::running_frames().find_map(|frame| frame.handled()) } else { None }
}

/// An exception object from what follows `raise` or `from`; `None` if that is neither one nor a class of them.
pub fn instantiate(raised: Value) -> PyResult<Option<Value>> {
    let Some(class) = raised.exact::<Class>().filter(|class| class.is_subclass(Exc::BaseException.class())) else {
        return Ok(raised.cast::<ExceptionState>().is_some().then_some(raised));
    };
    let exception = call(&raised, &[])?;
    if exception.cast::<ExceptionState>().is_none() {
        let (class, found) = (ops::repr(&class.into())?, ops::repr(&exception.class().into())?);
        raise!(TypeError, "calling {class} should have returned an instance of BaseException, not {found}");
    }
    Ok(Some(exception))
}

pub fn raise_statement(raised: Value, cause: Option<Value>) -> Raised {
    let prepare = || {
        let Some(exception) = instantiate(raised)? else {
            raise!(TypeError, "exceptions must derive from BaseException")
        };
        if let (Some(cause), Some(state)) = (cause, exception.cast::<ExceptionState>()) {
            let cause = if cause.is_none() { Some(cause) } else { instantiate(cause)? };
            let Some(cause) = cause else { raise!(TypeError, "exception causes must derive from BaseException") };
            state.set_cause(cause);
        }
        Ok(exception)
    };
    prepare().map_or_else(|raised| raised, Raised::new)
}

/// The exception for a bare `raise`, which adds no traceback entry.
pub fn raise_again() -> PyResult {
    handled_exception().ok_or_else(|| Exc::RuntimeError.raise("No active exception to reraise"))
}

/// Whether `except clause:` catches the exception.
pub fn matches_clause(exception: &Value, clause: &Value) -> PyResult<bool> {
    if let Some(class) = clause.exact::<Class>().filter(|class| std::ptr::eq(class.native, ExceptionState::spec())) {
        return Ok(exception.is_instance(class));
    }
    let classes = clause.native().exact::<Tuple>().map_or(std::slice::from_ref(clause), |tuple| tuple.items());
    classes.iter().try_fold(false, |caught, class| match class.exact::<Class>() {
        Some(class) if class.is_subclass(Exc::BaseException.class()) => Ok(caught || exception.is_instance(class)),
        _ => raise!(TypeError, "catching classes that do not inherit from BaseException is not allowed"),
    })
}
