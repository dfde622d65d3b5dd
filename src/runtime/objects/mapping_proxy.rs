//! `mappingproxy`: a view of a mapping through which it cannot be changed.

use super::CLASS_GETITEM;
use crate::runtime::prelude::*;

native_type! {
    #[py("mappingproxy", methods(&[METHODS, CLASS_GETITEM]), doc("A read-only view of a mapping."), copy)]
    #[derive(Clone)]
    pub struct MappingProxy { pub mapping: Value }
}

impl MappingProxy {
    /// Proxies can be nested to any depth.
    fn inner(&self) -> PyResult<&Value> {
        guard_depth().map(|()| &self.mapping)
    }

    /// The operand to hand to another object's method, which must not get hold of a class's own dictionary.
    fn exposed(&self) -> Value {
        self.mapping.exact::<Dict>().map_or_else(|| self.mapping.clone(), |dict| Dict::clone(dict).into())
    }
}

natives! { METHODS for "mappingproxy":
    #[new]
    fn new(mapping: Value) -> PyResult<MappingProxy> {
        let is_sequence = mapping.cast::<List>().is_some() || mapping.cast::<Tuple>().is_some();
        if is_sequence || mapping.class().special(Special::GetItem).is_none() {
            raise!(TypeError, "mappingproxy() argument must be a mapping, not {}", mapping.type_name());
        }
        Ok(MappingProxy { mapping })
    }

    fn __getitem__(this: &MappingProxy, key: &Value, /) -> PyResult {
        ops::get_item(this.inner()?, key)
    }

    fn __contains__(this: &MappingProxy, key: &Value, /) -> PyResult<bool> {
        ops::contains(this.inner()?, key)
    }

    fn __len__(this: &MappingProxy) -> PyResult<usize> {
        ops::len(this.inner()?)
    }

    fn __iter__(this: &MappingProxy) -> PyResult {
        ops::iter(this.inner()?)
    }

    fn __reversed__(this: &MappingProxy) -> PyResult {
        call_method(this.inner()?, "__reversed__", &[])
    }

    /// The value for a key, or the default.
    fn get(this: &MappingProxy, key: Value, default: Value = Value::NONE, /) -> PyResult {
        call_method(this.inner()?, "get", &[key, default])
    }

    /// A view of the keys.
    fn keys(this: &MappingProxy) -> PyResult {
        call_method(this.inner()?, "keys", &[])
    }

    /// A view of the values.
    fn values(this: &MappingProxy) -> PyResult {
        call_method(this.inner()?, "values", &[])
    }

    /// A view of the pairs of key and value.
    fn items(this: &MappingProxy) -> PyResult {
        call_method(this.inner()?, "items", &[])
    }

    /// A shallow copy of the mapping.
    fn copy(this: &MappingProxy) -> PyResult {
        call_method(this.inner()?, "copy", &[])
    }

    fn __eq__(this: &MappingProxy, other: &Value, /) -> PyResult {
        ops::compare(OrderOp::Equal, &this.exposed(), other)
    }

    fn __hash__(this: &MappingProxy) -> PyResult<i64> {
        ops::hash(this.inner()?)
    }

    fn __or__(this: &MappingProxy, other: &Value, /) -> PyResult {
        ops::binary(BinaryOp::Or, &this.exposed(), other)
    }

    fn __ror__(this: &MappingProxy, other: &Value, /) -> PyResult {
        ops::binary(BinaryOp::Or, other, &this.exposed())
    }

    fn __ior__(this: &Value, _other: &Value, /) -> PyResult {
        raise!(TypeError, "'|=' is not supported by {}; use '|' instead", this.type_name())
    }

    fn __repr__(this: &MappingProxy) -> PyResult<String> {
        Ok(format!("mappingproxy({})", ops::repr(&this.mapping)?))
    }

    fn __str__(this: &MappingProxy) -> PyResult<Text> {
        ops::str(&this.mapping)
    }
}
