//! How `object` describes an instance, so that `copy` can rebuild it.

use crate::runtime::call::OwnedArgs;
use crate::runtime::class::{SlotDescriptor, dict_of};
use crate::runtime::native::{BuiltinFunction, MethodDescriptor};
use crate::runtime::prelude::*;

natives! { pub(super) METHODS for "object":
    /// Describes how to rebuild the object.
    fn __reduce__(this: &Value) -> PyResult {
        describe(this)
    }

    /// Describes how to rebuild the object, through `__reduce__` if its class has one.
    fn __reduce_ex__(this: &Value, _protocol: i64, /) -> PyResult {
        let is_default = |method: Value| {
            method.exact::<MethodDescriptor>().is_some_and(|method| method.def.signature.owner == "object")
        };
        match this.class().lookup("__reduce__").is_some_and(is_default) {
            true => describe(this),
            false => call_method(this, "__reduce__", &[]),
        }
    }

    /// The object's attributes, paired with its slots if any are filled.
    fn __getstate__(this: &Value) -> Value {
        let attributes = own_attributes(this).filter(|dict| !dict.is_empty()).into();
        let slots = filled_slots(this);
        if slots.is_empty() { attributes } else { (attributes, slots).into() }
    }
}

natives! { REBUILDERS for "copyreg":
    fn __newobj__(class: &Value, ..args) -> PyResult {
        let new = get_attr(class, "__new__")?;
        args.with_first(class, |args| call_with(&new, args))
    }

    fn __newobj_ex__(class: Value, positional: &Obj<Tuple>, keywords: &Dict, /) -> PyResult {
        let new = get_attr(&class, "__new__")?;
        call_with(&new, OwnedArgs::new([&[class], positional.items()].concat(), Some(keywords))?.borrow())
    }
}

fn own_attributes(object: &Value) -> Option<Dict> {
    let Some(instance) = object.exact::<Instance>().filter(|it| it.has_shape() && object.class().native.dict.is_none())
    else {
        return dict_of(object).map(|dict| Dict::clone(&dict));
    };
    let dict = Dict::default();
    for (name, value) in instance.attributes() {
        dict.set_name(name.as_text()?, value);
    }
    Some(dict)
}

fn filled_slots(object: &Value) -> Dict {
    let slots = Dict::default();
    let Some(instance) = object.exact::<Instance>() else { return slots };
    for (_, attribute) in object.class().mro().filter(|class| class.slot_count > 0).flat_map(|it| it.dict().pairs()) {
        if let Some(slot) = attribute.exact::<SlotDescriptor>().filter(|slot| object.is_instance(&slot.owner))
            && let Some(value) = instance.field(slot.field).bound()
        {
            slots.set_name(slot.name, value);
        }
    }
    slots
}

/// The function that makes a blank object, and its arguments.
fn constructor(object: &Value) -> PyResult<(&'static NativeDef, Value)> {
    let class = object.class();
    if let Some(method) = ops::bound_from_class(object, "__getnewargs_ex__")? {
        let [positional, keywords] = ops::unpack_array(&call(&method, &[])?)?;
        return Ok((&REBUILDERS[1], Tuple::of([class.into(), positional, keywords])));
    }
    let mut arguments = vec![class.into()];
    if let Some(method) = ops::bound_from_class(object, "__getnewargs__")? {
        let given = call(&method, &[])?;
        let Some(given) = given.cast::<Tuple>() else {
            raise!(TypeError, "__getnewargs__ should return a tuple, not '{}'", given.type_name())
        };
        arguments.extend_from_slice(given.items());
    } else if !std::ptr::eq(class.native, &super::OBJECT)
        && object.cast::<List>().is_none()
        && object.cast::<Dict>().is_none()
    {
        raise!(TypeError, "cannot pickle '{}' object", object.type_name());
    }
    Ok((&REBUILDERS[0], Tuple::from_vec(arguments)))
}

fn describe(object: &Value) -> PyResult {
    let (def, arguments) = constructor(object)?;
    let state = call_method(object, "__getstate__", &[])?;
    let items = object.cast::<List>().map(|_| ops::iter(object)).transpose()?;
    let pairs = object.cast::<Dict>().map(|_| ops::iter(&call_method(object, "items", &[])?)).transpose()?;
    let rebuild = BuiltinFunction { def, receiver: Value::UNBOUND }.into();
    Ok(Tuple::of([rebuild, arguments, state, items.into(), pairs.into()]))
}
