//! Types as annotations spell them: `list[int]` and `int | None`.

mod generic;
mod parameters;
mod union;

pub use generic::{CLASS_GETITEM, GenericAlias, generic_alias, instantiate};
pub use parameters::{Bindings, parameters_of, substitute};
pub use union::Union;

use super::join_with;
use crate::runtime::prelude::*;

/// A type as it appears inside an alias: `int`, not `<class 'int'>`.
pub fn type_repr(value: &Value) -> PyResult<String> {
    guard_depth()?;
    if let Some(class) = value.exact::<Class>() {
        return Ok(if class.is(Value::NONE.class()) { "None".into() } else { ops::qualified_name(class, true) });
    }
    if let Some(list) = value.exact::<List>() {
        let items = list.items.borrow().clone();
        return Ok(format!("[{}]", join_with(&items, ", ", type_repr)?));
    }
    Ok(if value.is(&Value::ELLIPSIS) { "...".into() } else { ops::repr(value)?.to_string() })
}
