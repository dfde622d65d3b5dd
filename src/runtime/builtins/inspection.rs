//! The built-in functions that ask about any object, or reach its attributes by name.

use crate::runtime::call::is_callable;
use crate::runtime::prelude::*;

fn attribute_name(name: &Value) -> PyResult<Name> {
    match name.as_text() {
        Some(text) => Ok(text.into()),
        None => raise!(TypeError, "attribute name must be string, not '{}'", name.type_name()),
    }
}

natives! { pub FUNCTIONS for "":
    /// How many items a container has.
    fn len(obj: &Value, /) -> PyResult<usize> {
        ops::len(obj)
    }

    /// The number by which sets and dictionaries file the object. Equal objects have equal hashes.
    fn hash(obj: &Value, /) -> PyResult<i64> {
        ops::hash(obj)
    }

    /// A number that no other living object has.
    fn id(obj: &Value, /) -> usize {
        obj.word().bits() as usize
    }

    /// Whether the object can be called.
    fn callable(obj: &Value, /) -> bool {
        is_callable(obj)
    }

    /// The attribute with this name, or `default` if there is none.
    fn getattr(object: &Value, name: &Value, default: Option<Value>, /) -> PyResult {
        match default {
            Some(default) => Ok(find_attr(object, attribute_name(name)?)?.unwrap_or(default)),
            None => get_attr(object, attribute_name(name)?),
        }
    }

    /// Whether getting the attribute succeeds.
    fn hasattr(obj: &Value, name: &Value, /) -> PyResult<bool> {
        Ok(find_attr(obj, attribute_name(name)?)?.is_some())
    }

    /// Sets the attribute with this name.
    fn setattr(obj: &Value, name: &Value, value: Value, /) -> PyResult<()> {
        set_attr(obj, attribute_name(name)?, value)
    }

    /// Deletes the attribute with this name.
    fn delattr(obj: &Value, name: &Value, /) -> PyResult<()> {
        del_attr(obj, attribute_name(name)?)
    }
}
