//! What programs see of generators, and the part of it that coroutines and asynchronous generators share.

use crate::runtime::error::{ExceptionState, Traceback};
use crate::runtime::exec::{Frame, Generator, State, generator};
use crate::runtime::prelude::*;
use crate::runtime::report::warn;

/// Declares the table of a type that has a `frame`: the attributes common to all three, then its own.
macro_rules! resumable_natives {
    ($table:ident for $owner:literal, $type:ident,
     [$frame:literal, $code:literal, $suspended:literal, $delegate:literal]: $($own:tt)*) => {
        natives! { pub $table for $owner:
            fn __repr__(this: This<$type>) -> String {
                let qualname = $crate::runtime::objects::generators::qualname_of(&this.frame);
                format!("<{} object {qualname} at {}>", $owner, ops::address(this.value))
            }

            #[classmethod]
            fn __class_getitem__(class: &Value, arguments: &Value, /) -> Value {
                $crate::runtime::objects::generic_alias(class, arguments)
            }

            fn __del__(this: &Obj<$type>) -> PyResult<()> {
                $crate::runtime::native::Finalise::finalise(this)
            }

            #[getter]
            fn __name__(this: &$type) -> Text {
                $crate::runtime::objects::generators::name_of(&this.frame)
            }

            #[setter]
            fn __name__(this: &$type, name: Option<&Value>, /) -> PyResult<()> {
                $crate::runtime::objects::generators::rename(&this.frame.extra().name, "__name__", name)
            }

            #[getter]
            fn __qualname__(this: &$type) -> Text {
                $crate::runtime::objects::generators::qualname_of(&this.frame)
            }

            #[setter]
            fn __qualname__(this: &$type, name: Option<&Value>, /) -> PyResult<()> {
                $crate::runtime::objects::generators::rename(&this.frame.extra().qualname, "__qualname__", name)
            }

            #[getter]
            #[name = $frame]
            fn frame(this: &$type) -> Option<Value> {
                (this.frame.state() != State::Finished).then(|| this.frame.to_value())
            }

            #[getter]
            #[name = $code]
            fn code(this: &$type) -> Value {
                this.frame.code().to_value()
            }

            #[getter]
            #[name = $suspended]
            fn suspended(this: &$type) -> bool {
                this.frame.state() == State::Suspended
            }

            #[getter]
            #[name = $delegate]
            fn delegate(this: &$type) -> Option<Value> {
                this.frame.delegate().filter(|_| this.frame.state() == State::Suspended)
            }

            $($own)*
        }
    };
}
pub(crate) use resumable_natives;

resumable_natives! { GENERATOR for "generator", Generator, ["gi_frame", "gi_code", "gi_suspended", "gi_yieldfrom"]:
    fn __next__(this: &Generator) -> PyResult {
        generator::send(&this.frame, Value::NONE)?.into_protocol()
    }

    /// Resumes the generator, with `value` as the result of its `yield`, and returns what it yields next.
    fn send(this: &Generator, value: Value, /) -> PyResult {
        generator::send(&this.frame, value)?.into_protocol()
    }

    /// Raises an exception where the generator is paused, and returns what it yields next.
    fn throw(this: &Generator, kind: &Value, value: Option<&Value>, traceback: Option<&Value>, /) -> PyResult {
        generator::throw(&this.frame, thrown(kind, value, traceback)?)?.into_protocol()
    }

    /// Raises GeneratorExit where the generator is paused, so that it can clean up.
    fn close(this: &Generator) -> PyResult {
        generator::close(&this.frame)
    }

    #[getter]
    fn gi_running(this: &Generator) -> bool {
        this.frame.state() == State::Running
    }
}

pub fn name_of(frame: &Frame) -> Text {
    frame.existing_extra().and_then(|extra| extra.name.get().into_text().ok()).unwrap_or_else(|| frame.function.name())
}

pub fn qualname_of(frame: &Frame) -> Text {
    let assigned = frame.existing_extra().and_then(|extra| extra.qualname.get().into_text().ok());
    assigned.unwrap_or_else(|| frame.function.qualname())
}

pub fn rename(place: &ValueCell, attribute: &str, name: Option<&Value>) -> PyResult<()> {
    place.set(super::require_text(name, attribute)?.into());
    Ok(())
}

/// The exception object that the arguments of a `throw` method stand for.
pub fn thrown(kind: &Value, value: Option<&Value>, traceback: Option<&Value>) -> PyResult {
    if value.is_some() {
        warn_of_long_form("throw")?;
    }
    exception_from_parts(kind, value.unwrap_or(&Value::NONE), traceback.unwrap_or(&Value::NONE))
}

pub fn warn_of_long_form(method: &str) -> PyResult<()> {
    let advice = "use the single-arg signature instead.";
    warn(Exc::DeprecationWarning, &format!("the (type, exc, tb) signature of {method}() is deprecated, {advice}"))
}

pub fn exception_from_parts(kind: &Value, value: &Value, traceback: &Value) -> PyResult {
    if !traceback.is_none() && traceback.exact::<Traceback>().is_none() {
        raise!(TypeError, "throw() third argument must be a traceback object");
    }
    let exception = match kind.exact::<Class>().filter(|class| class.is_subclass(Exc::BaseException.class())) {
        // If making the exception fails, that failure is what gets thrown.
        Some(class) => instance_of(class, value).unwrap_or_else(Raised::take),
        None if kind.cast::<ExceptionState>().is_none() => {
            let found = kind.type_name();
            raise!(TypeError, "exceptions must be classes or instances deriving from BaseException, not {found}")
        }
        None if !value.is_none() => raise!(TypeError, "instance exception may not have a separate value"),
        None => kind.clone(),
    };
    if let Some(state) = exception.cast::<ExceptionState>().filter(|_| !traceback.is_none()) {
        state.traceback.set(traceback.clone());
    }
    Ok(exception)
}

fn instance_of(class: &Obj<Class>, value: &Value) -> PyResult {
    let arguments = match value.cast::<Tuple>() {
        _ if value.is_instance(class) => return Ok(value.clone()),
        _ if value.is_none() => &[],
        Some(tuple) => tuple.items(),
        None => std::slice::from_ref(value),
    };
    let exception = call(&class.into(), arguments)?;
    if exception.cast::<ExceptionState>().is_none() {
        let (class, found) = (ops::repr(&class.into())?, exception.type_name());
        raise!(TypeError, "calling {class} should have returned an instance of BaseException, not {found}");
    }
    Ok(exception)
}
