//! Python's operators. Each tries the common built-in types directly, then the special methods.

mod arithmetic;
mod compare;
mod display;
mod hash;
mod item;
mod iterate;
mod sequence;
pub mod small;
mod statement;

pub use arithmetic::*;
pub use compare::*;
pub use display::*;
pub use hash::*;
pub use item::*;
pub use iterate::*;
pub use sequence::cannot_concatenate;
pub use statement::*;

use crate::heap::with_slice;
use crate::runtime::class::{bind_attribute, takes_receiver};
use crate::runtime::exec::{Function, run_function};
use crate::runtime::native::MethodDescriptor;
use crate::runtime::prelude::*;

/// Calls a special method, if the object's class has one other than `object`'s.
#[inline]
pub fn call_special<const N: usize>(object: &Value, special: Special, arguments: [&Value; N]) -> Option<PyResult> {
    Some(call_unbound(object.class().special(special)?, object, &arguments))
}

/// Calls a method as the class holds it.
#[inline]
pub fn call_unbound(method: Value, object: &Value, arguments: &[&Value]) -> PyResult {
    match *arguments {
        [] => call_with_receiver(&method, std::slice::from_ref(object)),
        [first] => with_slice([object, first], |values| call_with_receiver(&method, values)),
        [first, second] => with_slice([object, first, second], |values| call_with_receiver(&method, values)),
        _ => call_with_receiver(&method, &Vec::from_iter([object].iter().chain(arguments).map(|&it| it.clone()))),
    }
}

fn call_with_receiver(method: &Value, values: &[Value]) -> PyResult {
    if let Some(function) = method.exact::<Function>() {
        return run_function(function, Args::new(values));
    }
    guard_depth()?;
    match method.exact::<MethodDescriptor>().filter(|_| takes_receiver(method)) {
        Some(method) => method.def.invoke(Args::new(values)),
        None => call(&bind_attribute(method.clone(), Some(&values[0]), values[0].class())?, &values[1..]),
    }
}

/// Any method looked up on the class alone, as the language does for `__round__` or `__fspath__`, and bound.
pub fn bound_from_class(object: &Value, name: impl Into<Name>) -> PyResult<Option<Value>> {
    object.class().lookup(name).map(|method| bind_attribute(method, Some(object), object.class())).transpose()
}
