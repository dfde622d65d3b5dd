//! Taking all the items of a built-in container at once, which needs no iterator and runs no Python.

use super::set_algebra::AnySet;
use super::{DictKeys, DictValues, Range};
use crate::runtime::prelude::*;

/// Appends the iterable's items if it is such a container, and tells whether it was.
#[inline]
pub fn gather(items: &mut Vec<Value>, iterable: &Value) -> PyResult<bool> {
    let keyed = iterable.exact::<Dict>().or_else(|| Some(&iterable.exact::<DictKeys>()?.dict));
    if let Some(list) = iterable.exact::<List>() {
        with_room(items, list.len())?.extend_from_slice(&list.items.borrow());
    } else if let Some(tuple) = iterable.exact::<Tuple>() {
        with_room(items, tuple.items().len())?.extend_from_slice(tuple.items());
    } else if let Some(range) = iterable.exact::<Range>() {
        range.append_to(items)?;
    } else if let Some(dict) = keyed {
        with_room(items, dict.len())?.extend(dict.entries().map(|(key, _)| key));
    } else if let Some(DictValues { dict }) = iterable.exact::<DictValues>().map(|view| &**view) {
        with_room(items, dict.len())?.extend(dict.entries().map(|(_, value)| value));
    } else if let Some(AnySet { set, .. }) = AnySet::of(iterable).filter(|_| iterable.exact::<Instance>().is_none()) {
        set.append_to(with_room(items, set.len())?);
    } else {
        return Ok(false);
    }
    Ok(true)
}

#[inline]
fn with_room(items: &mut Vec<Value>, more: usize) -> PyResult<&mut Vec<Value>> {
    reserve(items.len() + more, size_of::<Value>())?;
    items.reserve(more);
    Ok(items)
}
