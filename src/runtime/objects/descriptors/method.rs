//! Bound methods.

use crate::runtime::builtins::builtins;
use crate::runtime::call::is_callable;
use crate::runtime::class::BoundMethod;
use crate::runtime::prelude::*;

/// A `__reduce__` result that fetches an attribute again.
pub fn reduce_to_attribute(object: Value, name: Value) -> Value {
    (builtins().get_name("getattr"), (object, name)).into()
}

natives! { pub METHOD for "method":
    #[new]
    fn new(function: Value, receiver: Value, /) -> PyResult<BoundMethod> {
        if !is_callable(&function) {
            raise!(TypeError, "first argument must be callable");
        }
        if receiver.is_none() {
            raise!(TypeError, "instance must not be None");
        }
        Ok(BoundMethod { function, receiver })
    }

    fn __call__(this: This<BoundMethod>, ..args) -> PyResult {
        call_with(this.value, args)
    }

    fn __getattr__(this: &BoundMethod, name: Name, /) -> PyResult {
        get_attr(&this.function, name)
    }

    fn __repr__(this: &BoundMethod) -> PyResult<String> {
        let name = match find_attr(&this.function, "__qualname__")? {
            None => find_attr(&this.function, "__name__")?,
            qualname => qualname,
        };
        let name = name.as_ref().and_then(Value::as_str).unwrap_or("?");
        Ok(format!("<bound method {name} of {}>", ops::repr(&this.receiver)?))
    }

    fn __eq__(this: &BoundMethod, other: &Value, /) -> PyResult {
        let Some(other) = other.exact::<BoundMethod>() else { return Ok(Value::NOT_IMPLEMENTED) };
        Ok((this.receiver.is(&other.receiver) && ops::same_or_equal(&this.function, &other.function)?).into())
    }

    fn __hash__(this: &BoundMethod) -> PyResult<i64> {
        Ok(ops::hash_identity(&this.receiver) ^ ops::hash(&this.function)?)
    }

    fn __reduce__(this: &BoundMethod) -> PyResult {
        Ok(reduce_to_attribute(this.receiver.clone(), get_attr(&this.function, "__name__")?))
    }

    #[getter]
    fn __func__(this: &BoundMethod) -> Value {
        this.function.clone()
    }

    #[getter]
    fn __self__(this: &BoundMethod) -> Value {
        this.receiver.clone()
    }

    #[getter]
    fn __doc__(this: &BoundMethod) -> PyResult {
        guard_depth().and_then(|()| get_attr(&this.function, "__doc__"))
    }
}
