//! `isinstance` and `issubclass`.

use crate::runtime::native::Getter;
use crate::runtime::objects::{Union, name};
use crate::runtime::prelude::*;

natives! { pub CHECKS for "":
    /// Whether an object is an instance of a class, or of any in a tuple or union.
    fn isinstance(object: &Value, class: &Value, /) -> PyResult<bool> {
        is_instance(object, class)
    }

    /// Whether a class derives from another, or from any in a tuple or union.
    fn issubclass(candidate: &Value, class: &Value, /) -> PyResult<bool> {
        is_subclass(candidate, class)
    }
}

#[inline]
pub fn is_instance(object: &Value, class: &Value) -> PyResult<bool> {
    match class.exact::<Class>() {
        Some(class) if class.metaclass.is_none() => is_plain_instance(object, class),
        Some(class) if object.class().is(class) => Ok(true),
        _ => ask(object, class, Special::InstanceCheck, is_instance)?
            .ok_or_else(|| Exc::TypeError.raise("isinstance() arg 2 must be a type, a tuple of types, or a union")),
    }
}

pub fn is_subclass(candidate: &Value, class: &Value) -> PyResult<bool> {
    match class.exact::<Class>() {
        Some(class) if class.metaclass.is_none() => inherits(candidate, class),
        _ => ask(candidate, class, Special::SubclassCheck, is_subclass)?.ok_or_else(|| {
            Exc::TypeError.raise(match candidate.exact::<Class>() {
                Some(_) => "issubclass() arg 2 must be a class, a tuple of classes, or a union",
                None => "issubclass() arg 1 must be a class",
            })
        }),
    }
}

/// Puts the question to each of several classes, or to the class's metaclass. `None` if it is no kind of class.
fn ask(
    subject: &Value,
    class: &Value,
    hook: Special,
    check: fn(&Value, &Value) -> PyResult<bool>,
) -> PyResult<Option<bool>> {
    let Some(choices) = class.exact::<Union>().map_or(class, |union| &union.members).cast::<Tuple>() else {
        return ops::call_special(class, hook, [subject]).map(|answer| ops::is_true(&answer?)).transpose();
    };
    guard_depth()?;
    for choice in choices.items() {
        if check(subject, choice)? {
            return Ok(Some(true));
        }
    }
    Ok(Some(false))
}

/// `type.__instancecheck__`, which believes an object that claims another `__class__`.
#[inline(always)]
pub(super) fn is_plain_instance(object: &Value, class: &Obj<Class>) -> PyResult<bool> {
    let actual = object.class();
    if actual.is_subclass(class) {
        return Ok(true);
    }
    Ok((!actual.is_builtin || actual.has_special(Special::GetAttribute))
        && claimed_class(object)?.is_some_and(|claimed| claimed.is_subclass(class)))
}

/// The object's `__class__`, if its class has a say in that.
#[inline]
pub fn claimed_class(object: &Value) -> PyResult<Option<Gc<Class>>> {
    let actual = object.class();
    let is_honest = !actual.has_special(Special::GetAttribute)
        && (actual.is_builtin || actual.lookup(name!("__class__")).is_none_or(|it| it.exact::<Getter>().is_some()));
    if is_honest {
        return Ok(None);
    }
    Ok(find_attr(object, name!("__class__"))?.and_then(|claimed| claimed.into_exact().ok()))
}

/// `type.__subclasscheck__`
pub(super) fn inherits(candidate: &Value, class: &Obj<Class>) -> PyResult<bool> {
    let Some(candidate) = candidate.exact::<Class>() else { raise!(TypeError, "issubclass() arg 1 must be a class") };
    Ok(candidate.is_subclass(class))
}
