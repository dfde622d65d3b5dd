//! `defaultdict`

use super::{dict_method, reduce_with_items, union};
use crate::modules::data::support::guarded_repr;
use crate::runtime::call::is_callable;
use crate::runtime::prelude::*;

native_type! {
    #[py(
        "defaultdict", module("collections"), doc("A dict that calls a factory to fill in a missing key."),
        methods(&[DEFAULT_DICT]), base(class_of::<Dict>), inner(table_of), subclassable, unhashable, copy,
    )]
    pub struct DefaultDict { table: Gc<Dict>, factory: ValueCell }
}

fn table_of(object: &Value) -> Option<&Value> {
    Some(object.exact::<DefaultDict>()?.table.as_value())
}

impl Clone for DefaultDict {
    fn clone(&self) -> Self {
        DefaultDict { table: self.table.shallow_copy(), factory: self.factory.clone() }
    }
}

/// An object of the same class and with the same factory, holding `items`.
fn sibling(this: &This<DefaultDict>, items: &Value) -> PyResult {
    call(&this.value.class().into(), &[this.factory.get(), items.clone()])
}

natives! { DEFAULT_DICT for "defaultdict":
    #[new]
    fn new(.._args) -> DefaultDict {
        DefaultDict { table: Gc::new(Dict::default()), factory: ValueCell::default() }
    }

    fn __init__(this: &DefaultDict, factory: Value = Value::NONE, ..args) -> PyResult {
        if !factory.is_none() && !is_callable(&factory) {
            raise!(TypeError, "first argument must be callable or None");
        }
        this.factory.set(factory);
        dict_method("__init__", this.table.as_value(), args)
    }

    fn __missing__(this: This<DefaultDict>, key: &Value, /) -> PyResult {
        let factory = this.factory.get();
        if factory.is_none() {
            return Err(Exc::KeyError.raise(key));
        }
        let value = call(&factory, &[])?;
        let target = if this.value.exact::<DefaultDict>().is_some() { this.table.as_value() } else { this.value };
        ops::set_item(target, key, value.clone()).map(|()| value)
    }

    #[getter]
    fn default_factory(this: &DefaultDict) -> Value {
        this.factory.get()
    }

    #[setter]
    fn default_factory(this: &DefaultDict, factory: Option<Value>, /) -> () {
        this.factory.set(factory.into());
    }

    fn copy(this: This<DefaultDict>) -> PyResult {
        sibling(&this, this.value)
    }

    fn __copy__(this: This<DefaultDict>) -> PyResult {
        sibling(&this, this.value)
    }

    fn __or__(this: This<DefaultDict>, other: &Value, /) -> PyResult {
        union(this.value, other, |items| sibling(&this, items))
    }

    fn __ror__(this: This<DefaultDict>, other: &Value, /) -> PyResult {
        union(other, this.value, |items| sibling(&this, items))
    }

    fn __reduce__(this: This<DefaultDict>) -> PyResult {
        reduce_with_items(this.value, Tuple::of([this.factory.get()]))
    }

    fn __repr__(this: This<DefaultDict>) -> PyResult<String> {
        let factory = this.factory.get();
        let factory = guarded_repr(&factory, "...", || Ok(ops::repr(&factory)?.to_string()))?;
        Ok(format!("{}({factory}, {})", this.value.class().name(), ops::repr(this.table.as_value())?))
    }
}
