//! `property`

use super::is_abstract;
use crate::runtime::class::{Property, dict_of};
use crate::runtime::prelude::*;

impl Property {
    fn known_name(&self) -> PyResult<Option<Value>> {
        match (self.name.get(), self.get.get()) {
            (name, _) if !name.is_none() => Ok(Some(name)),
            (_, getter) => guard_depth().and_then(|()| find_attr(&getter, "__name__")),
        }
    }

    fn accessor(&self, accessor: &ValueCell, role: &str, object: &Value) -> PyResult {
        let accessor = accessor.get();
        if !accessor.is_none() {
            return Ok(accessor);
        }
        let class = object.class().qualname.borrow().clone();
        match self.known_name()? {
            Some(name) => raise!(AttributeError, "property {} of '{class}' object has no {role}", ops::repr(&name)?),
            None => raise!(AttributeError, "property of '{class}' object has no {role}"),
        }
    }
}

fn doc_of(getter: &Value) -> PyResult {
    if getter.is_none() { Ok(Value::NONE) } else { find_attr(getter, "__doc__").map(Value::from) }
}

/// A copy with the accessor at `position` replaced.
fn with_accessor(this: &This<Property>, position: usize, accessor: Value) -> PyResult {
    let mut arguments = [this.get.get(), this.set.get(), this.delete.get(), this.doc.get()];
    // A docstring that came from the getter follows the getter.
    if ops::same_or_equal(&doc_of(&arguments[0])?, &arguments[3])? {
        arguments[3] = Value::NONE;
    }
    if !accessor.is_none() {
        arguments[position] = accessor;
    }
    let copy = call(&this.value.class().into(), &arguments)?;
    copy.cast::<Property>().inspect(|copy| copy.name.set(this.name.get()));
    Ok(copy)
}

natives! { pub PROPERTY for "property":
    #[new]
    fn new(.._args) -> Property {
        Property::default()
    }

    fn __init__(
        this: This<Property>, fget: Value = Value::NONE, fset: Value = Value::NONE, fdel: Value = Value::NONE,
        doc: Value = Value::NONE
    ) -> PyResult<()> {
        let doc = if doc.is_none() { doc_of(&fget)? } else { doc };
        // A subclass's own docstring would hide the getter for `__doc__`.
        dict_of(this.value).inspect(|dict| dict.set_name("__doc__", &doc));
        for (cell, value) in [(&this.get, fget), (&this.set, fset), (&this.delete, fdel), (&this.doc, doc)] {
            cell.set(value);
        }
        Ok(())
    }

    fn __get__(this: This<Property>, object: &Value, _owner: Option<&Value>, /) -> PyResult {
        if object.is_none() {
            return Ok(this.value.clone());
        }
        call(&this.accessor(&this.get, "getter", object)?, std::slice::from_ref(object))
    }

    fn __set__(this: &Property, object: &Value, value: Value, /) -> PyResult<()> {
        call(&this.accessor(&this.set, "setter", object)?, &[object.clone(), value]).map(drop)
    }

    fn __delete__(this: &Property, object: &Value, /) -> PyResult<()> {
        call(&this.accessor(&this.delete, "deleter", object)?, std::slice::from_ref(object)).map(drop)
    }

    fn __set_name__(this: &Property, _owner: &Value, name: Value, /) -> () {
        this.name.set(name);
    }

    /// A copy of the property with another getter.
    fn getter(this: This<Property>, function: Value, /) -> PyResult {
        with_accessor(&this, 0, function)
    }

    /// A copy of the property with another setter.
    fn setter(this: This<Property>, function: Value, /) -> PyResult {
        with_accessor(&this, 1, function)
    }

    /// A copy of the property with another deleter.
    fn deleter(this: This<Property>, function: Value, /) -> PyResult {
        with_accessor(&this, 2, function)
    }

    #[getter]
    fn fget(this: &Property) -> Value {
        this.get.get()
    }

    #[getter]
    fn fset(this: &Property) -> Value {
        this.set.get()
    }

    #[getter]
    fn fdel(this: &Property) -> Value {
        this.delete.get()
    }

    #[getter]
    fn __doc__(this: &Property) -> Value {
        this.doc.get()
    }

    #[setter]
    fn __doc__(this: &Property, doc: Value = Value::NONE, /) -> () {
        this.doc.set(doc);
    }

    #[getter]
    fn __name__(this: &Property) -> PyResult {
        this.known_name()?.ok_or_else(|| Exc::AttributeError.raise("'property' object has no attribute '__name__'"))
    }

    #[setter]
    fn __name__(this: &Property, name: Value = Value::NONE, /) -> () {
        this.name.set(name);
    }

    #[getter]
    fn __isabstractmethod__(this: &Property) -> PyResult<bool> {
        Ok(is_abstract(&this.get.get())? || is_abstract(&this.set.get())? || is_abstract(&this.delete.get())?)
    }
}
