//! What programs see of the object model: the attributes and methods of classes, functions, frames and the rest.

pub mod aliases;
pub mod classes;
pub mod descriptors;
pub mod exceptions;
pub mod frames;
pub mod functions;
pub mod generators;
mod listing;
mod mapping_proxy;
mod namespace;
pub mod native_functions;
mod object;
mod reduce;
mod singletons;

pub use aliases::{CLASS_GETITEM, GenericAlias, Union, generic_alias};
pub use classes::{is_instance, is_subclass};
pub use listing::dir;
pub use mapping_proxy::MappingProxy;
pub use namespace::SimpleNamespace;
pub use object::{INSTANCE_DICT, OBJECT};
pub use singletons::{ELLIPSIS, NONE, NOT_IMPLEMENTED};

use crate::runtime::class::{ClassMethod, Property, StaticMethod};
use crate::runtime::native::define_all;
use crate::runtime::prelude::*;

/// A constant [`Name`] for a hot path, interned once.
macro_rules! name {
    ($text:expr) => {{
        thread_local!(static NAME: $crate::heap::Name = $crate::heap::Name::new($text));
        NAME.with(|name| *name)
    }};
}
pub(crate) use name;

pub fn define_builtins(namespace: &Dict) {
    for table in [classes::CHECKS, classes::BUILD_CLASS, listing::FUNCTIONS] {
        define_all(namespace, table, None);
    }
    for class in [
        Class::object(),
        class_of::<Class>(),
        class_of::<descriptors::Super>(),
        class_of::<Property>(),
        class_of::<ClassMethod>(),
        class_of::<StaticMethod>(),
    ] {
        namespace.set_name(&class.name(), class);
    }
}

/// The result of `__eq__`, where `None` means that the operands cannot be compared.
pub fn equality(equal: Option<bool>) -> Value {
    equal.map_or(Value::NOT_IMPLEMENTED, Value::from)
}

/// Each item as `show` gives it, with `separator` between them.
pub fn join_with<T: std::fmt::Display>(
    items: &[Value],
    separator: &str,
    show: impl Fn(&Value) -> PyResult<T>,
) -> PyResult<String> {
    let shown: PyResult<Vec<String>> = items.iter().map(|item| Ok(show(item)?.to_string())).collect();
    Ok(shown?.join(separator))
}

/// A tuple's items, or the value alone.
pub fn items_or_self(value: &Value) -> &[Value] {
    value.cast::<Tuple>().map_or(std::slice::from_ref(value), |tuple| tuple.items())
}

/// The new value of an attribute that must be a string.
fn require_text<'a>(value: Option<&'a Value>, attribute: &str) -> PyResult<&'a Text> {
    let Some(text) = value.and_then(Value::as_text) else {
        raise!(TypeError, "{attribute} must be set to a string object")
    };
    Ok(text)
}
