//! `object`, and the attributes that a class gives its instances.

use super::classes::{change_class, new_object};
use super::{listing, reduce};
use crate::runtime::class::{dict_of, generic_attribute, generic_write, missing_attribute};
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

pub static OBJECT: TypeSpec = TypeSpec::without_struct("object", kinds::OBJECT, &[METHODS, ORDER, reduce::METHODS])
    .subclassable()
    .doc("The base of every class.");

pub(super) fn attribute_name(name: &Value) -> PyResult<Name> {
    let Some(text) = name.as_text() else {
        raise!(TypeError, "attribute name must be string, not '{}'", name.type_name())
    };
    Ok(text.into())
}

fn write(object: &Value, name: &Value, value: Option<Value>) -> PyResult<()> {
    if object.exact::<Class>().is_some() {
        let method = if value.is_some() { "__setattr__" } else { "__delattr__" };
        raise!(TypeError, "can't apply this {method} to {} object", object.type_name());
    }
    generic_write(object, attribute_name(name)?, value)
}

natives! { METHODS for "object":
    /// Makes a blank instance of a class.
    fn __new__(class: &Value, ..args) -> PyResult {
        let Some(class) = class.exact::<Class>() else {
            raise!(TypeError, "object.__new__(X): X is not a type object ({})", class.type_name());
        };
        if !std::ptr::eq(class.native, &OBJECT) && class.special(Special::New).is_some() {
            let native = class.native.name;
            raise!(TypeError, "object.__new__({}) is not safe, use {native}.__new__()", class.name());
        }
        if !args.values.is_empty() && class.special(Special::New).is_some() {
            raise!(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)");
        }
        new_object(class, args)
    }

    /// Initialises nothing.
    fn __init__(this: &Value, ..args) -> PyResult<()> {
        let class = this.class();
        let owner = match args.values {
            [] => return Ok(()),
            _ if class.special(Special::Init).is_some() => Text::new("object"),
            _ if class.special(Special::New).is_none() => class.name(),
            _ => return Ok(()),
        };
        raise!(TypeError, "{owner}.__init__() takes exactly one argument (the instance to initialize)")
    }

    /// Called when a subclass is made.
    #[classmethod]
    fn __init_subclass__(class: &Obj<Class>, ..args) -> PyResult<()> {
        let name = class.qualname.borrow().clone();
        match args.values.len() {
            0 => Ok(()),
            _ if !args.names.is_empty() => raise!(TypeError, "{name}.__init_subclass__() takes no keyword arguments"),
            given => raise!(TypeError, "{name}.__init_subclass__() takes no arguments ({given} given)"),
        }
    }

    /// Lets an abstract class decide what its subclasses are.
    #[classmethod]
    fn __subclasshook__(_class: &Value, _candidate: &Value, /) -> Value {
        Value::NOT_IMPLEMENTED
    }

    #[getter]
    fn __class__(this: &Value) -> Value {
        this.class().into()
    }

    #[setter]
    fn __class__(this: &Value, class: Option<&Value>, /) -> PyResult<()> {
        let Some(class) = class else { raise!(TypeError, "can't delete __class__ attribute") };
        change_class(this, class)
    }

    fn __repr__(this: &Value) -> Text {
        ops::default_repr(this)
    }

    fn __str__(this: &Value) -> PyResult<Text> {
        ops::repr(this)
    }

    fn __format__(this: &Value, spec: &str, /) -> PyResult<Text> {
        if !spec.is_empty() {
            raise!(TypeError, "unsupported format string passed to {}.__format__", this.type_name());
        }
        ops::str(this)
    }

    fn __hash__(this: &Value) -> i64 {
        ops::hash_identity(this)
    }

    fn __eq__(this: &Value, other: &Value, /) -> Value {
        super::equality(this.is(other).then_some(true))
    }

    fn __ne__(this: &Value, other: &Value, /) -> PyResult {
        ops::inverted_equality(this, other)
    }

    fn __getattribute__(this: &Value, name: &Value, /) -> PyResult {
        let name = attribute_name(name)?;
        generic_attribute(this, name)?.ok_or_else(|| missing_attribute(this, name))
    }

    fn __setattr__(this: &Value, name: &Value, value: Value, /) -> PyResult<()> {
        write(this, name, Some(value))
    }

    fn __delattr__(this: &Value, name: &Value, /) -> PyResult<()> {
        write(this, name, None)
    }

    fn __dir__(this: &Value) -> PyResult<Vec<Value>> {
        listing::attribute_names(this)
    }

    /// The size of the object itself, in bytes.
    fn __sizeof__(this: &Value) -> usize {
        this.object_bytes()
    }
}

macro_rules! unordered {
    ($($method:ident)*) => {
        natives! { ORDER for "object": $(
            fn $method(_this: &Value, _other: &Value, /) -> Value {
                Value::NOT_IMPLEMENTED
            }
        )* }
    };
}
unordered!(__lt__ __le__ __gt__ __ge__);

fn require_dict(object: &Value) -> PyResult<Gc<Dict>> {
    dict_of(object).ok_or_else(|| missing_attribute(object, Name::new("__dict__")))
}

/// The new value of a `__dict__`.
pub(super) fn as_namespace(value: &Value) -> PyResult<Gc<Dict>> {
    let Some(dict) = value.cast::<Dict>() else {
        raise!(TypeError, "__dict__ must be set to a dictionary, not a '{}'", value.type_name())
    };
    Ok(dict.to_gc())
}

natives! { pub INSTANCE_DICT for "object":
    /// The object's own attributes.
    #[getter]
    fn __dict__(this: &Value) -> PyResult<Gc<Dict>> {
        require_dict(this)
    }

    #[setter]
    fn __dict__(this: &Value, value: Option<&Value>, /) -> PyResult<()> {
        let old = require_dict(this)?;
        let new = value.map_or_else(|| Ok(Gc::new(Dict::default())), as_namespace)?;
        if let Some(instance) = this.exact::<Instance>().filter(|_| this.class().native.dict.is_none()) {
            Instance::replace_dict(instance, new);
            return Ok(());
        }
        // A native object keeps one dictionary for life, so it takes the contents.
        let pairs = new.pairs();
        old.clear();
        pairs.into_iter().try_for_each(|(name, value)| old.set(name, value))
    }
}

natives! { pub(super) WEAK_REFERENCES for "object":
    /// The oldest weak reference to the object.
    #[getter]
    fn __weakref__(this: &Value) -> Option<Value> {
        crate::heap::Weak::new(this)?.listeners().into_iter().next()
    }
}
