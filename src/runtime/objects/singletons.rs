//! `None`, `Ellipsis` and `NotImplemented`.

use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

pub static NONE: TypeSpec =
    TypeSpec::without_struct("NoneType", kinds::NONE, &[NONE_METHODS]).doc("The type of the None singleton.");
pub static ELLIPSIS: TypeSpec = TypeSpec::without_struct("ellipsis", kinds::ELLIPSIS, &[ELLIPSIS_METHODS]);
pub static NOT_IMPLEMENTED: TypeSpec =
    TypeSpec::without_struct("NotImplementedType", kinds::NOT_IMPLEMENTED, &[NOT_IMPLEMENTED_METHODS]);

fn the_only(singleton: Value, args: Args) -> PyResult {
    if !args.values.is_empty() {
        raise!(TypeError, "{} takes no arguments", singleton.type_name());
    }
    Ok(singleton)
}

natives! { NONE_METHODS for "NoneType":
    #[new]
    fn new(..args) -> PyResult {
        the_only(Value::NONE, args)
    }

    fn __repr__(this: &Value) -> Text {
        if this.is_none() { Text::new("None") } else { ops::default_repr(this) }
    }

    fn __bool__(this: &Value) -> bool {
        !this.is_none()
    }

    /// The same in every run, as CPython's is.
    fn __hash__(this: &Value) -> i64 {
        if this.is_none() { 0xFCA8_6420 } else { ops::hash_identity(this) }
    }
}

natives! { ELLIPSIS_METHODS for "ellipsis":
    #[new]
    fn new(..args) -> PyResult {
        the_only(Value::ELLIPSIS, args)
    }

    fn __repr__(this: &Value) -> Text {
        if this.is(&Value::ELLIPSIS) { Text::new("Ellipsis") } else { ops::default_repr(this) }
    }

    fn __reduce__(this: &Value) -> PyResult<Text> {
        ops::repr(this)
    }
}

natives! { NOT_IMPLEMENTED_METHODS for "NotImplementedType":
    #[new]
    fn new(..args) -> PyResult {
        the_only(Value::NOT_IMPLEMENTED, args)
    }

    fn __repr__(this: &Value) -> Text {
        if this.is_not_implemented() { Text::new("NotImplemented") } else { ops::default_repr(this) }
    }

    fn __reduce__(this: &Value) -> PyResult<Text> {
        ops::repr(this)
    }

    fn __bool__(this: &Value) -> PyResult {
        raise!(TypeError, "{} should not be used in a boolean context", ops::repr(this)?)
    }
}
