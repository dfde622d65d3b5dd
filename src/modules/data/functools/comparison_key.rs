//! `cmp_to_key`

use crate::modules::data::support::comparison_natives;
use crate::runtime::prelude::*;

natives! { pub FUNCTIONS for "functools":
    /// Turns a function that compares two objects into a key for sorting.
    fn cmp_to_key(mycmp: Value) -> Key {
        Key { compare: mycmp, object: None }
    }
}

native_type! {
    /// Without an object, it is the function that makes the others.
    #[py("KeyWrapper", module("functools"), methods(&[KEY, COMPARISONS]), unhashable, copy)]
    #[derive(Clone)]
    struct Key { compare: Value, object: Option<Value> }
}

natives! { KEY for "KeyWrapper":
    fn __call__(this: &Key, obj: Value) -> Key {
        Key { compare: this.compare.clone(), object: Some(obj) }
    }

    #[getter]
    fn obj(this: &Key) -> Option<Value> {
        this.object.clone()
    }
}

fn compare(op: OrderOp, this: &Key, other: &Value) -> PyResult {
    let Some(other) = other.exact::<Key>() else { raise!(TypeError, "other argument must be K instance") };
    let (Some(left), Some(right)) = (this.object.clone(), other.object.clone()) else {
        raise!(AttributeError, "object")
    };
    ops::compare(op, &call(&this.compare, &[left, right])?, &0.into())
}

comparison_natives!(COMPARISONS for "KeyWrapper", &Key, compare);
