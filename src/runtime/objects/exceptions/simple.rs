//! The exceptions that add only a field or two.

use super::base::reduce;
use super::with_fields;
use crate::runtime::error::{ExceptionState, stop_iteration_value};
use crate::runtime::prelude::*;

fn keyword_field(this: &ExceptionState, name: &str) -> Option<Value> {
    this.detail(name)
}

/// A field that defaults to the only argument, or to all of them.
fn exit_code(this: &ExceptionState, name: &str) -> Option<Value> {
    this.detail(name).or_else(|| if this.argument_count() > 1 { Some(this.args.get()) } else { this.argument(0) })
}

fn import_field(this: &ExceptionState, name: &str) -> Option<Value> {
    this.detail(name).or_else(|| this.argument(0).filter(|_| name == "msg" && this.argument_count() == 1))
}

fn initialise<const N: usize>(this: &ExceptionState, arguments: &[Value], fields: [(&str, Option<Value>); N]) {
    this.set_arguments(arguments);
    for (name, value) in fields {
        value.inspect(|value| this.set_detail(name, value));
    }
}

natives! { pub STOP_ITERATION for "StopIteration":
    /// What the generator returned.
    #[getter]
    fn value(this: This<ExceptionState>) -> Value {
        stop_iteration_value(this.value)
    }

    #[setter]
    fn value(this: &ExceptionState, value: Value = Value::NONE, /) -> () {
        this.set_detail("value", value);
    }
}

natives! { pub KEY_ERROR for "KeyError":
    fn __str__(this: &ExceptionState) -> PyResult<Text> {
        this.argument(0).filter(|_| this.argument_count() == 1).map_or_else(|| this.message(), |key| ops::repr(&key))
    }
}

with_fields! { SYSTEM_EXIT for "SystemExit", exit_code, [code]: }

with_fields! { NAME_ERROR for "NameError", keyword_field, [name]:
    fn __init__(this: &ExceptionState, *arguments, name: Option<Value>) -> () {
        initialise(this, arguments, [("name", name)]);
    }
}

with_fields! { ATTRIBUTE_ERROR for "AttributeError", keyword_field, [name obj]:
    fn __init__(this: &ExceptionState, *arguments, name: Option<Value>, obj: Option<Value>) -> () {
        initialise(this, arguments, [("name", name), ("obj", obj)]);
    }

    fn __reduce__(this: This<ExceptionState>) -> PyResult {
        reduce(&this, this.args.get(), &["name"])
    }
}

with_fields! { IMPORT_ERROR for "ImportError", import_field, [msg name path name_from]:
    fn __init__(
        this: &ExceptionState, *arguments, name: Option<Value>, path: Option<Value>, name_from: Option<Value>
    ) -> () {
        initialise(this, arguments, [("name", name), ("path", path), ("name_from", name_from)]);
    }

    fn __str__(this: &ExceptionState) -> PyResult<Text> {
        import_field(this, "msg").and_then(|message| message.into_text().ok()).map_or_else(|| this.message(), Ok)
    }

    fn __reduce__(this: This<ExceptionState>) -> PyResult {
        reduce(&this, this.args.get(), &["name", "path", "name_from"])
    }
}
