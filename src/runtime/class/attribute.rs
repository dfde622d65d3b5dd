//! Getting, setting and deleting attributes.

use super::{bind_attribute, is_data_descriptor, takes_receiver, write_descriptor};
use crate::runtime::error::{ExceptionState, unless};
use crate::runtime::native::{MethodDescriptor, spec_of};

use crate::runtime::prelude::*;

#[inline]
pub fn get_attr(object: &Value, name: impl Into<Name>) -> PyResult {
    let name = name.into();
    search(object, name)?.ok_or_else(|| missing_attribute(object, name))
}

/// `None` where `get_attr` would raise `AttributeError`.
#[inline]
pub fn find_attr(object: &Value, name: impl Into<Name>) -> PyResult<Option<Value>> {
    unless(Exc::AttributeError, search(object, name.into())).map(Option::flatten)
}

#[inline]
pub fn set_attr(object: &Value, name: impl Into<Name>, value: impl Into<Value>) -> PyResult<()> {
    write(object, name.into(), Some(value.into()))
}

pub fn del_attr(object: &Value, name: impl Into<Name>) -> PyResult<()> {
    write(object, name.into(), None)
}

/// For `object.name(...)`: the callee, and whether it needs the object as its first argument.
pub fn find_method(object: &Value, name: Name) -> PyResult<(Value, bool)> {
    let class = object.class();
    if object.exact::<Class>().is_none()
        && !class.has_special(Special::GetAttribute)
        && let Some(method) = class.lookup(name).filter(takes_receiver)
        && own_attribute(object, name).is_none()
    {
        return Ok((method, true));
    }
    Ok((get_attr(object, name)?, false))
}

fn search(object: &Value, name: Name) -> PyResult<Option<Value>> {
    let class = object.class();
    let found = match object.exact::<Class>() {
        Some(object) if object.metaclass.is_none() => return class_attribute(object, name),
        Some(object)
            if class.special(Special::GetAttribute).is_none_or(|it| it.exact::<MethodDescriptor>().is_some()) =>
        {
            class_attribute(object, name)
        }
        _ => match ops::call_special(object, Special::GetAttribute, [name.as_value()]) {
            Some(result) => result.map(Some),
            None => generic_attribute(object, name),
        },
    };
    if matches!(found, Ok(Some(_))) || !class.has_special(Special::GetAttr) {
        return found;
    }
    unless(Exc::AttributeError, found)?;
    ops::call_special(object, Special::GetAttr, [name.as_value()]).transpose()
}

/// `object.__getattribute__`, with `None` for a plain miss.
pub fn generic_attribute(object: &Value, name: Name) -> PyResult<Option<Value>> {
    let class = object.class();
    let inherited = class.lookup(name);
    if !inherited.as_ref().is_some_and(overrides_reads)
        && let Some(own) = own_attribute(object, name)
    {
        return Ok(Some(own));
    }
    inherited.map(|attribute| bind_attribute(attribute, Some(object), class)).transpose()
}

fn overrides_reads(attribute: &Value) -> bool {
    is_data_descriptor(attribute) && (attribute.class().is_builtin || attribute.class().has_special(Special::Get))
}

/// `type.__getattribute__`, with `None` for a plain miss.
pub fn class_attribute(class: &Obj<Class>, name: Name) -> PyResult<Option<Value>> {
    let object = class.to_value();
    let from_metaclass = object.class().lookup(name);
    if !from_metaclass.as_ref().is_some_and(overrides_reads)
        && let Some(own) = class.lookup(name)
    {
        return bind_attribute(own, None, class).map(Some);
    }
    from_metaclass.map(|attribute| bind_attribute(attribute, Some(&object), object.class())).transpose()
}

fn native_dict(object: &Value) -> Option<Gc<Dict>> {
    let native = object.native();
    spec_of(native.kind()?).dict?(native)
}

/// The object's `__dict__`, if it has one. A class's is not reached this way.
pub fn dict_of(object: &Value) -> Option<Gc<Dict>> {
    native_dict(object).or_else(|| Some(object.exact::<Instance>().filter(|it| it.class.get().has_dict)?.dict()))
}

#[inline]
pub fn own_attribute(object: &Value, name: Name) -> Option<Value> {
    match object.exact::<Instance>() {
        Some(instance) if instance.class.get().native.dict.is_none() => instance.own(name),
        _ => native_dict(object)?.get_name(name),
    }
}

fn write(object: &Value, name: Name, value: Option<Value>) -> PyResult<()> {
    let custom = match &value {
        Some(value) => ops::call_special(object, Special::SetAttr, [name.as_value(), value]),
        None => ops::call_special(object, Special::DelAttr, [name.as_value()]),
    };
    custom.map_or_else(|| generic_write(object, name, value), |result| result.map(drop))
}

/// `object.__setattr__`, or `object.__delattr__` if there is no value.
pub fn generic_write(object: &Value, name: Name, value: Option<Value>) -> PyResult<()> {
    let class = object.class();
    let inherited = class.lookup(name);
    if let Some(descriptor) = inherited.as_ref().filter(|attribute| is_data_descriptor(attribute)) {
        return write_descriptor(descriptor, object, value);
    }
    if let Some(instance) = object.exact::<Instance>().filter(|_| class.has_dict && class.native.dict.is_none())
        && let Some(value) = value
    {
        instance.set_own(name, value);
        return Ok(());
    }
    match (dict_of(object), value) {
        (Some(dict), Some(value)) => dict.set_name(name, value),
        (Some(dict), None) => drop(dict.remove_name(name).ok_or_else(|| missing_attribute(object, name))?),
        (None, _) if inherited.is_some() => {
            raise!(AttributeError, "'{}' object attribute '{name}' is read-only", object.type_name())
        }
        (None, _) => raise!(
            AttributeError,
            "'{}' object has no attribute '{name}' and no __dict__ for setting new attributes",
            object.type_name()
        ),
    }
    Ok(())
}

#[cold]
pub fn missing_attribute(object: &Value, name: Name) -> Raised {
    let message = match object.exact::<Class>() {
        Some(class) => format!("type object '{}' has no attribute '{name}'", class.error_name()),
        None => format!("'{}' object has no attribute '{name}'", object.type_name()),
    };
    attribute_error(message, object, name)
}

/// An `AttributeError` that carries what "Did you mean" needs.
pub fn attribute_error(message: String, object: &Value, name: Name) -> Raised {
    let exception = Exc::AttributeError.with([message.into()]);
    if let Some(state) = exception.cast::<ExceptionState>() {
        state.set_detail("name", name);
        state.set_detail("obj", object);
    }
    Raised::new(exception)
}
