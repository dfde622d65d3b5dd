//! Making a blank instance, and moving an instance to another class.

use super::layout::same_layout;
use crate::runtime::objects::OBJECT;
use crate::runtime::prelude::*;

/// Calling a class whose `__new__` is `object`'s.
#[inline]
pub fn new_object(class: &Obj<Class>, args: Args) -> PyResult {
    if !std::ptr::eq(class.native, &OBJECT) {
        raise!(TypeError, "cannot create '{}' instances", ops::qualified_name(class, false));
    }
    if !args.values.is_empty() && class.special(Special::Init).is_none() {
        raise!(TypeError, "{}() takes no arguments", class.name());
    }
    if class.is_abstract.get() {
        return refuse_abstract(class);
    }
    Ok(Instance::blank(class))
}

#[cold]
fn refuse_abstract(class: &Obj<Class>) -> PyResult {
    let names = ops::collect(&class.dict().get_name("__abstractmethods__").into())?;
    let mut names: Vec<&str> = names.iter().filter_map(Value::as_str).collect();
    names.sort_unstable();
    let (name, plural, names) = (class.name(), if names.len() == 1 { "" } else { "s" }, names.join("', '"));
    raise!(
        TypeError,
        "Can't instantiate abstract class {name} without an implementation for abstract method{plural} '{names}'"
    )
}

/// `object.__class__ = new`
pub fn change_class(object: &Value, new: &Value) -> PyResult<()> {
    let Some(new) = new.exact::<Class>() else {
        raise!(TypeError, "__class__ must be set to a class, not '{}' object", new.type_name());
    };
    let old = object.class();
    if old.is_builtin || new.is_builtin {
        raise!(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses");
    }
    if !same_layout(old, new) {
        raise!(TypeError, "__class__ assignment: '{}' object layout differs from '{}'", new.name(), old.name());
    }
    if let Some(instance) = object.exact::<Instance>() {
        instance.change_class(new);
    } else if let Some(metaclass) = object.exact::<Class>().and_then(|class| class.metaclass.as_ref()) {
        metaclass.set(new.to_gc());
    }
    Ok(())
}
