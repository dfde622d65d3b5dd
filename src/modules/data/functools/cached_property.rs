//! `cached_property`

use crate::runtime::class::LazyDict;
use crate::runtime::native::HasDict;
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

native_type! {
    #[py(
        "cached_property", module("functools"), doc("A property that is computed once and then kept in the instance."),
        methods(&[CACHED_PROPERTY, CLASS_GETITEM]), subclassable, dict, bare_name, shared,
    )]
    #[derive(Default)]
    pub struct CachedProperty { function: ValueCell, name: ValueCell, dict: LazyDict }
}

impl HasDict for CachedProperty {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

natives! { CACHED_PROPERTY for "cached_property":
    #[new]
    fn new(.._args) -> CachedProperty {
        CachedProperty::default()
    }

    fn __init__(this: &CachedProperty, func: Value) -> PyResult<()> {
        for name in ["__doc__", "__module__"] {
            this.dict().set_name(name, find_attr(&func, name)?);
        }
        this.function.set(func);
        Ok(())
    }

    fn __set_name__(this: &CachedProperty, _owner: &Value, name: &Value, /) -> PyResult<()> {
        let known = this.name.get();
        if !known.is_none() && !ops::same_or_equal(&known, name)? {
            let (known, name) = (ops::repr(&known)?, ops::repr(name)?);
            raise!(TypeError, "Cannot assign the same cached_property to two different names ({known} and {name}).");
        }
        this.name.set(name.clone());
        Ok(())
    }

    fn __get__(this: This<CachedProperty>, instance: &Value, _owner: Option<&Value>, /) -> PyResult {
        if instance.is_none() {
            return Ok(this.value.clone());
        }
        let name = this.name.get();
        if name.is_none() {
            raise!(TypeError, "Cannot use cached_property instance without calling __set_name__ on it.");
        }
        let Some(attributes) = find_attr(instance, "__dict__")? else {
            let (class, name) = (instance.class().name(), ops::repr(&name)?);
            raise!(TypeError, "No '__dict__' attribute on '{class}' instance to cache {name} property.");
        };
        if ops::contains(&attributes, &name)? {
            return ops::get_item(&attributes, &name);
        }
        let value = call(&this.function.get(), std::slice::from_ref(instance))?;
        ops::set_item(&attributes, &name, value.clone()).map(|()| value)
    }

    #[getter]
    fn func(this: &CachedProperty) -> Value {
        this.function.get()
    }

    #[getter]
    fn attrname(this: &CachedProperty) -> Value {
        this.name.get()
    }
}
