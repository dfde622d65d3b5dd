//! What programs see of bound methods, `property`, `classmethod`, `staticmethod`, slots, tuple fields and `super`.

mod method;
mod property;
mod slot;
mod super_object;
mod tuple_field;
mod wrappers;

pub use method::METHOD;
pub(super) use method::reduce_to_attribute;
pub use property::PROPERTY;
pub use slot::SLOT;
pub use super_object::Super;
pub use tuple_field::TupleField;
pub use wrappers::{CLASS_METHOD, STATIC_METHOD};

use crate::runtime::prelude::*;

/// Whether `abstractmethod` has marked it.
pub fn is_abstract(attribute: &Value) -> PyResult<bool> {
    guard_depth()?;
    find_attr(attribute, super::name!("__isabstractmethod__"))?.map_or(Ok(false), |flag| ops::is_true(&flag))
}
