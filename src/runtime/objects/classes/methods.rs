//! The attributes and methods of classes.

use super::checks::{inherits, is_plain_instance};
use super::create_class;
use super::layout::widest_base;
use crate::runtime::call::construct;
use crate::runtime::class::{bind_attribute, class_attribute, is_data_descriptor, missing_attribute, write_descriptor};
use crate::runtime::native::Getter;
use crate::runtime::objects::functions::{evaluate_annotations, require_annotate};
use crate::runtime::objects::object::attribute_name;
use crate::runtime::objects::{MappingProxy, Union, listing};
use crate::runtime::prelude::*;

natives! { pub TYPE for "type":
    /// Makes a class from a name, bases and a namespace.
    fn __new__(metaclass: &Value, ..args) -> PyResult {
        let Some(metaclass) = metaclass.exact::<Class>() else {
            raise!(TypeError, "type.__new__(X): X is not a type object ({})", metaclass.type_name());
        };
        if !metaclass.is_subclass(class_of::<Class>()) {
            raise!(TypeError, "type.__new__({0}): {0} is not a subtype of type", metaclass.name());
        }
        create_class(metaclass, args)
    }

    fn __init__(this: &Class, ..args) -> PyResult<()> {
        if !this.is_builtin && !matches!(args.positional().len(), 1 | 3) {
            raise!(TypeError, "type.__init__() takes 1 or 3 arguments");
        }
        Ok(())
    }

    /// The namespace in which a class's body runs.
    #[classmethod]
    fn __prepare__(_metaclass: &Value, .._args) -> Dict {
        Dict::default()
    }

    fn __call__(this: &Obj<Class>, ..args) -> PyResult {
        construct(this, args)
    }

    fn __repr__(this: &Obj<Class>) -> String {
        format!("<class '{}'>", ops::qualified_name(this, true))
    }

    fn __getattribute__(this: This<Class>, name: &Value, /) -> PyResult {
        let name = attribute_name(name)?;
        class_attribute(&this, name)?.ok_or_else(|| missing_attribute(this.value, name))
    }

    fn __setattr__(this: This<Class>, name: &Value, value: Value, /) -> PyResult<()> {
        write(&this, attribute_name(name)?, Some(value))
    }

    fn __delattr__(this: This<Class>, name: &Value, /) -> PyResult<()> {
        write(&this, attribute_name(name)?, None)
    }

    fn __instancecheck__(this: &Obj<Class>, object: &Value, /) -> PyResult<bool> {
        is_plain_instance(object, this)
    }

    fn __subclasscheck__(this: &Obj<Class>, candidate: &Value, /) -> PyResult<bool> {
        inherits(candidate, this)
    }

    /// The classes that derive directly from this one.
    fn __subclasses__(this: &Class) -> Vec<Value> {
        this.subclasses().into_iter().map(Value::from).collect()
    }

    /// The classes in which attributes are sought, in order.
    fn mro(this: &Obj<Class>) -> Vec<Value> {
        this.mro().map(Value::from).collect()
    }

    fn __dir__(this: &Obj<Class>) -> PyResult<Vec<Value>> {
        listing::names_with_inherited(Vec::new(), this)
    }

    fn __or__(this: &Value, other: &Value, /) -> PyResult {
        Union::operator(this, other)
    }

    fn __ror__(this: &Value, other: &Value, /) -> PyResult {
        Union::operator(other, this)
    }

    #[getter]
    fn __name__(this: &Class) -> Text {
        this.name()
    }

    #[setter]
    fn __name__(this: &Obj<Class>, name: &Value, /) -> PyResult<()> {
        new_name(this, "__name__", name).map(|name| this.rename(name))
    }

    #[getter]
    fn __qualname__(this: &Class) -> Text {
        this.qualname.borrow().clone()
    }

    #[setter]
    fn __qualname__(this: &Obj<Class>, name: &Value, /) -> PyResult<()> {
        new_name(this, "__qualname__", name).map(|name| drop(this.qualname.replace(name)))
    }

    #[getter]
    fn __module__(this: &Obj<Class>) -> PyResult {
        match own(this, "__module__") {
            None if this.is_builtin => Ok(this.native.module.into()),
            module => module.ok_or_else(|| Exc::AttributeError.raise("__module__")),
        }
    }

    #[setter]
    fn __module__(this: &Obj<Class>, module: Value, /) -> PyResult<()> {
        store(this, "__module__", Some(module))
    }

    #[getter]
    fn __doc__(this: &Obj<Class>) -> PyResult {
        own(this, "__doc__").map_or(Ok(Value::NONE), |doc| bind_attribute(doc, None, this))
    }

    #[setter]
    fn __doc__(this: &Obj<Class>, doc: Value, /) -> PyResult<()> {
        store(this, "__doc__", Some(doc))
    }

    #[getter]
    fn __dict__(this: &Class) -> MappingProxy {
        MappingProxy { mapping: this.dict().clone().into() }
    }

    #[getter]
    fn __bases__(this: &Class) -> Value {
        Tuple::from_fn(this.bases.len(), |at| this.bases[at].clone().into())
    }

    #[setter]
    fn __bases__(this: &Class, _bases: &Value, /) -> PyResult<()> {
        raise!(NotImplementedError, "pykont cannot change the __bases__ of '{}'", this.name())
    }

    #[getter]
    fn __base__(this: &Class) -> PyResult {
        match &this.bases[..] {
            [] => Ok(Value::NONE),
            [only] => Ok(only.clone().into()),
            bases => widest_base(bases).map(Value::from),
        }
    }

    #[getter]
    fn __mro__(this: &Obj<Class>) -> Value {
        Tuple::from_vec(this.mro().map(Value::from).collect())
    }

    #[getter]
    fn __abstractmethods__(this: &Obj<Class>) -> PyResult {
        own(this, "__abstractmethods__").ok_or_else(|| Exc::AttributeError.raise("__abstractmethods__"))
    }

    #[setter]
    fn __abstractmethods__(this: &Obj<Class>, names: Option<Value>, /) -> PyResult<()> {
        let is_abstract = names.as_ref().map_or(Ok(false), ops::is_true)?;
        store(this, "__abstractmethods__", names).map(|()| this.is_abstract.set(is_abstract))
    }

    #[getter]
    fn __type_params__(this: &Obj<Class>) -> Value {
        own(this, "__type_params__").unwrap_or_else(Tuple::empty)
    }

    #[setter]
    fn __type_params__(this: &Obj<Class>, parameters: Value, /) -> PyResult<()> {
        store(this, "__type_params__", Some(parameters))
    }

    #[getter]
    fn __annotate__(this: This<Class>) -> PyResult {
        require_annotatable(&this, "__annotate__")?;
        Ok(annotate_of(&this))
    }

    #[setter]
    fn __annotate__(this: &Obj<Class>, annotate: Value, /) -> PyResult<()> {
        store(this, "__annotate_func__", Some(require_annotate(annotate)?))?;
        this.set_own("__annotations_cache__", None);
        Ok(())
    }

    #[getter]
    fn __annotations__(this: This<Class>) -> PyResult {
        require_annotatable(&this, "__annotations__")?;
        if let Some(known) = own(&this, "__annotations__").or_else(|| own(&this, "__annotations_cache__")) {
            return bind_attribute(known, None, &this);
        }
        let annotations = evaluate_annotations(&annotate_of(&this))?;
        this.set_own("__annotations_cache__", Some(annotations.clone()));
        Ok(annotations)
    }

    #[setter]
    fn __annotations__(this: &Obj<Class>, annotations: Option<Value>, /) -> PyResult<()> {
        let name = if own(this, "__annotations__").is_some() { "__annotations__" } else { "__annotations_cache__" };
        store(this, name, annotations)?;
        this.set_own("__annotate_func__", None);
        this.set_own("__annotate__", None);
        Ok(())
    }
}

/// What the class itself holds under a name. A built-in class's getters describe its instances, and don't count.
fn own(class: &Obj<Class>, name: &str) -> Option<Value> {
    class.dict().get_name(name).filter(|value| !class.is_builtin || value.exact::<Getter>().is_none())
}

fn annotate_of(class: &Obj<Class>) -> Value {
    own(class, "__annotate__").or_else(|| own(class, "__annotate_func__")).into()
}

fn require_annotatable(class: &This<Class>, attribute: &str) -> PyResult<()> {
    if class.is_builtin { Err(missing_attribute(class.value, attribute.into())) } else { Ok(()) }
}

fn require_mutable(class: &Obj<Class>, attribute: &str) -> PyResult<()> {
    if class.is_builtin {
        raise!(
            TypeError,
            "cannot set '{attribute}' attribute of immutable type '{}'",
            ops::qualified_name(class, false)
        );
    }
    Ok(())
}

fn new_name(class: &Obj<Class>, attribute: &str, name: &Value) -> PyResult<Text> {
    require_mutable(class, attribute)?;
    let Some(text) = name.as_text() else {
        raise!(TypeError, "can only assign string to {}.{attribute}, not '{}'", class.name(), name.type_name());
    };
    Ok(text.clone())
}

fn store(class: &Obj<Class>, name: impl Into<Name>, value: Option<Value>) -> PyResult<()> {
    let (name, is_deletion) = (name.into(), value.is_none());
    require_mutable(class, &name)?;
    match class.set_own(name, value) {
        None if is_deletion => Err(missing_attribute(&class.into(), name)),
        _ => Ok(()),
    }
}

fn write(class: &This<Class>, name: Name, value: Option<Value>) -> PyResult<()> {
    require_mutable(class, &name)?;
    match class.value.class().lookup(name).filter(is_data_descriptor) {
        Some(descriptor) => write_descriptor(&descriptor, class.value, value),
        None => store(class, name, value),
    }
}
