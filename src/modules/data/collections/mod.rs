//! `collections`

mod counter;
mod default_dict;
mod deque;
mod named_tuple;
mod ordered_dict;

pub use deque::Deque;
pub use named_tuple::named_tuple_class;

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

const WRAPPER_NAMES: &[&str] = &["ChainMap", "UserDict", "UserList", "UserString"];

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[named_tuple::FUNCTIONS],
    classes: &[class_of::<Deque>, class_of::<default_dict::DefaultDict>, counter::class, ordered_dict::class],
    lazy: &[(WRAPPER_NAMES, WRAPPERS.name), (&["abc"], "collections.abc")],
    ..ModuleDef::named("collections")
};

pub const WRAPPERS: ModuleDef = ModuleDef::python("collections._wrappers", include_str!("_wrappers.py"));

/// Calls `dict`'s own method, whatever the object's class makes of that name.
fn dict_method(name: &str, object: &Value, args: Args) -> PyResult {
    args.with_first(object, |args| call_with(&class_of::<Dict>().lookup(name).into(), args))
}

/// Whether the object's class leaves this method as `dict` has it, so that its table can be used directly.
fn inherits_from_dict(object: &Value, special: Special) -> bool {
    object.class().special(special).zip(class_of::<Dict>().special(special)).is_some_and(|(own, plain)| own.is(&plain))
}

/// What `__reduce__` gives for a dictionary that is rebuilt by calling its class and then setting its items.
fn reduce_with_items(object: &Value, arguments: Value) -> PyResult {
    let (state, items) = (super::support::instance_state(object), ops::iter(&call_method(object, "items", &[])?)?);
    Ok(Tuple::of([object.class().into(), arguments, state, Value::NONE, items]))
}

/// `left | right`, in a new dictionary that `make` builds from `left`.
fn union(left: &Value, right: &Value, make: impl FnOnce(&Value) -> PyResult) -> PyResult {
    if left.cast::<Dict>().is_none() || right.cast::<Dict>().is_none() {
        return Ok(Value::NOT_IMPLEMENTED);
    }
    ops::in_place(BinaryOp::Or, make(left)?, right)
}
