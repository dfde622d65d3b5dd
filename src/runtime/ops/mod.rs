//! Python's operators. Each tries the common built-in types directly, then the special methods.

mod arithmetic;
mod compare;
mod display;
mod hash;
mod item;
mod iterate;
pub mod small;
mod statement;

pub use arithmetic::*;
pub use compare::*;
pub use display::*;
pub use hash::*;
pub use item::*;
pub use iterate::*;
pub use statement::*;

use crate::runtime::class::{bind_attribute, takes_receiver};
use crate::runtime::prelude::*;

/// Calls a special method, if the object's class has one other than `object`'s.
#[inline]
pub fn call_special<const N: usize>(object: &Value, special: Special, arguments: [&Value; N]) -> Option<PyResult> {
    Some(call_unbound(object.class().special(special)?, object, &arguments))
}

/// Calls a method as the class holds it.
pub fn call_unbound(method: Value, object: &Value, arguments: &[&Value]) -> PyResult {
    guard_depth()?;
    match (takes_receiver(&method), arguments) {
        (true, []) => call(&method, std::slice::from_ref(object)),
        (true, &[first]) => call(&method, &[object.clone(), first.clone()]),
        (true, &[first, second]) => call(&method, &[object.clone(), first.clone(), second.clone()]),
        _ => {
            let arguments: Vec<_> = arguments.iter().map(|&argument| argument.clone()).collect();
            call(&bind_attribute(method, Some(object), object.class())?, &arguments)
        }
    }
}

/// Any method looked up on the class alone, as the language does for `__round__` or `__fspath__`, and bound.
pub fn bound_from_class(object: &Value, name: impl Into<Name>) -> PyResult<Option<Value>> {
    object.class().lookup(name).map(|method| bind_attribute(method, Some(object), object.class())).transpose()
}
