//! Copying objects, generators among them. Native types copy themselves field by field; a class can take over
//! with `__copy__`, `__deepcopy__` or the reduce protocol.

mod deep;
mod reduce;
mod shallow;

pub use deep::{Copier, deep_copy};
pub use shallow::shallow_copy;

use crate::runtime::exec::Function;
use crate::runtime::native::{BuiltinFunction, spec_of};
use crate::runtime::prelude::*;

/// Data that cannot change, all the way down.
fn is_constant(value: &Value) -> bool {
    use crate::runtime::native::kinds::{FLOAT, INT, STR};
    value.is_known_immutable()
        || matches!(value.kind(), Some(STR | FLOAT | INT))
        || value.exact::<crate::runtime::text::Bytes>().is_some()
        || value.exact::<crate::runtime::numbers::Complex>().is_some()
}

/// Whether a copy of the value is the value itself: it is a constant, or part of the program.
fn is_atomic(value: &Value) -> bool {
    is_constant(value)
        || value.exact::<Function>().is_some()
        || value.exact::<BuiltinFunction>().is_some_and(|function| function.receiver.is_unbound())
        || value.kind().is_some_and(|kind| spec_of(kind).shared)
}

fn cannot_copy(value: &Value) -> Raised {
    Exc::TypeError.raise(format!("cannot pickle '{}' object", value.type_name()))
}

/// A new object that holds the same values.
fn twin(value: &Value) -> PyResult {
    value.kind().and_then(|kind| spec_of(kind).copy).map(|copy| copy(value)).ok_or_else(|| cannot_copy(value))
}

fn referents(value: &Value) -> Vec<Value> {
    let mut referents = Vec::new();
    value.for_each_referent(&mut |referent| referents.extend(Some(referent).filter(|it| !is_constant(it)).cloned()));
    referents
}

/// Whether it holds the same objects for life, so that a copy with the same ones would be no different.
fn is_frozen(value: &Value) -> bool {
    value.exact::<Tuple>().is_some()
        || value.exact::<crate::runtime::containers::FrozenSet>().is_some()
        || value.exact::<crate::runtime::containers::Slice>().is_some()
}
