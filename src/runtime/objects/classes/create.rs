//! `type.__new__`: from a name, bases and a namespace to a class.

use super::layout::{Slots, linearise, most_derived_metaclass, widest_base};
use crate::runtime::class::{ClassMethod, ClassParts, SlotDescriptor, StaticMethod};
use crate::runtime::exec::{CellObject, Function, current_frame};
use crate::runtime::native::{MethodDescriptor, define_all};
use crate::runtime::objects::descriptors::Super;
use crate::runtime::objects::exceptions::add_note;
use crate::runtime::objects::object::{INSTANCE_DICT, WEAK_REFERENCES};
use crate::runtime::prelude::*;

/// `args` are the name, the bases and the namespace, and any keywords for `__init_subclass__`.
pub fn create_class(metaclass: &Obj<Class>, args: Args) -> PyResult {
    let (name, bases, namespace) = parse(metaclass, args)?;
    let winner = most_derived_metaclass(metaclass, bases)?;
    if !winner.is(metaclass) {
        let new = get_attr(winner.as_value(), "__new__")?;
        guard_depth()?;
        return args.with_first(winner.as_value(), |args| call_with(&new, args));
    }
    let class = assemble(metaclass, name, base_classes(bases)?, Gc::new(namespace.clone()))?;
    announce_names(&class)?;
    let hook = Super::attribute_after(&class, class.as_value(), &class, Name::new("__init_subclass__"))?;
    call_with(&hook.into(), Args { values: &args.values[3..], ..args })?;
    Ok(class.into())
}

fn parse<'a>(metaclass: &Obj<Class>, args: Args<'a>) -> PyResult<(&'a Text, &'a [Value], &'a Dict)> {
    let [name, bases, namespace] = args.positional() else {
        if metaclass.is(class_of::<Class>()) {
            raise!(TypeError, "type() takes 1 or 3 arguments");
        }
        raise!(TypeError, "type.__new__() takes exactly 3 arguments ({} given)", args.positional().len());
    };
    let wrong = |at: usize, wanted: &str, found: &Value| {
        let found = if found.is_none() { Text::new("None") } else { found.type_name() };
        Exc::TypeError.raise(format!("type.__new__() argument {at} must be {wanted}, not {found}"))
    };
    Ok((
        name.as_text().ok_or_else(|| wrong(1, "str", name))?,
        bases.cast::<Tuple>().ok_or_else(|| wrong(2, "tuple", bases))?.items(),
        namespace.cast::<Dict>().ok_or_else(|| wrong(3, "dict", namespace))?,
    ))
}

fn base_classes(bases: &[Value]) -> PyResult<Vec<Gc<Class>>> {
    if bases.is_empty() {
        return Ok(vec![Class::object().to_gc()]);
    }
    let as_class = |base: &Value| match base.exact::<Class>() {
        Some(class) => Ok(class.to_gc()),
        None if find_attr(base, "__mro_entries__")?.is_some() => {
            raise!(TypeError, "type() doesn't support MRO entry resolution; use types.new_class()")
        }
        None => raise!(TypeError, "bases must be types"),
    };
    bases.iter().map(as_class).collect()
}

fn assemble(metaclass: &Obj<Class>, name: &Text, bases: Vec<Gc<Class>>, dict: Gc<Dict>) -> PyResult<Gc<Class>> {
    if metaclass.lookup("mro").is_some_and(|mro| mro.exact::<MethodDescriptor>().is_none()) {
        raise!(NotImplementedError, "pykont does not support a metaclass that overrides mro()");
    }
    let base = widest_base(&bases)?.to_gc();
    let slots = Slots::declared(&dict, name, &base)?;
    let qualname = dict.remove_name("__qualname__").unwrap_or_else(|| name.into());
    let Some(qualname) = qualname.as_text().cloned() else {
        raise!(TypeError, "type __qualname__ must be a str, not {}", qualname.type_name());
    };
    let cells = [dict.remove_name("__classcell__"), dict.remove_name("__classdictcell__")];
    complete_namespace(&dict);
    let class = Class::create(ClassParts {
        name: name.clone(),
        qualname,
        metaclass: (!metaclass.is(class_of::<Class>())).then(|| metaclass.to_gc()),
        ancestors: linearise(&bases)?,
        has_dict: slots.has_dict || bases.iter().any(|base| base.has_dict),
        bases,
        dict,
        native: base.native,
        is_builtin: false,
        slot_count: base.slot_count + slots.names.len() as u32,
    });
    add_descriptors(&class, &slots, base.slot_count as usize);
    for (cell, content) in cells.iter().zip([class.as_value(), class.dict().as_value()]) {
        let Some(cell) = cell else { continue };
        let Some(cell) = cell.exact::<CellObject>() else {
            raise!(TypeError, "__classcell__ must be a nonlocal cell, not {}", ops::repr(&cell.class().into())?);
        };
        cell.content.set(content.clone());
    }
    Ok(class)
}

/// Supplies the module, and the decorators that three special methods get without asking.
fn complete_namespace(dict: &Dict) {
    if dict.get_name("__module__").is_none()
        && let Some(module) = current_frame().and_then(|frame| frame.function.globals.get_name("__name__"))
    {
        dict.set_name("__module__", module);
    }
    let function = |name| dict.get_name(name).filter(|it| it.exact::<Function>().is_some()).map(ValueCell::new);
    if let Some(function) = function("__new__") {
        dict.set_name("__new__", StaticMethod { function, ..Default::default() });
    }
    for name in ["__init_subclass__", "__class_getitem__"] {
        if let Some(function) = function(name) {
            dict.set_name(name, ClassMethod { function, ..Default::default() });
        }
    }
}

/// Nothing has been looked up in the class yet, so its dictionary can be written directly.
fn add_descriptors(class: &Obj<Class>, slots: &Slots, first_field: usize) {
    let dict = &class.dict();
    for (&name, field) in slots.names.iter().zip(first_field..) {
        dict.set_name(name, SlotDescriptor { name, field, owner: class.to_gc() });
    }
    let lacks = |name| class.mro().all(|class| class.dict().get_name(name).is_none());
    if class.has_dict && lacks("__dict__") {
        define_all(dict, INSTANCE_DICT, Some(class));
    }
    if slots.has_weak_references
        && lacks("__weakref__")
        && !matches!(class.native.name, "int" | "tuple" | "bytes" | "type")
    {
        define_all(dict, WEAK_REFERENCES, Some(class));
    }
    if dict.get_name("__doc__").is_none() {
        dict.set_name("__doc__", Value::NONE);
    }
    if dict.get_name("__eq__").is_some() && dict.get_name("__hash__").is_none() {
        dict.set_name("__hash__", Value::NONE);
    }
}

/// Calls each attribute's `__set_name__`.
fn announce_names(class: &Obj<Class>) -> PyResult<()> {
    let set_name = Name::new("__set_name__");
    for (name, attribute) in class.dict().pairs() {
        let Some(method) = ops::bound_from_class(&attribute, set_name)? else { continue };
        if let Err(raised) = call(&method, &[class.into(), name.clone()]) {
            let exception = raised.take();
            let (kind, name, owner) = (attribute.type_name(), ops::repr(&name)?, class.name());
            add_note(
                &exception,
                format!("Error calling __set_name__ on '{kind}' instance {name} in '{owner}'").into(),
            )?;
            return Err(Raised::again(exception));
        }
    }
    Ok(())
}
