//! `set`

use crate::runtime::prelude::*;

native_type! {
    #[py("set", subclassable, unhashable, copy)]
    #[derive(Clone, Default)]
    pub struct Set {}
}

impl Set {
    pub fn add(&self, _item: Value) -> PyResult<()> {
        raise!(NotImplementedError, "sets are not built yet")
    }

    pub fn extend_from(&self, iterable: &Value) -> PyResult<()> {
        ops::for_each(iterable, |item| self.add(item))
    }

    /// The set for a display of three or more constants. CPython builds it from a frozenset, which affects its order.
    pub fn from_constants(constants: &[Value]) -> PyResult<Set> {
        let set = Set::default();
        constants.iter().try_for_each(|item| set.add(item.clone()))?;
        Ok(set)
    }
}
