//! Taking all the items of a built-in container at once, which needs no iterator and runs no Python.

use super::set_algebra::AnySet;
use super::{DictKeys, DictValues, Range};
use crate::runtime::prelude::*;
use crate::runtime::text::{Bytes, BytesLike};

/// Appends the iterable's items if it is such a container, and tells whether it was.
#[inline]
pub fn gather(items: &mut Vec<Value>, iterable: &Value) -> PyResult<bool> {
    if iterable.kind().is_some_and(|kind| crate::runtime::native::spec_of(kind).is_own_iterator) {
        return Ok(false);
    }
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
    } else if let Some(text) = iterable.exact_text() {
        with_room(items, text.char_count())?.extend(text.chars().map(Value::from));
    } else if let Some(bytes) = iterable.exact::<Bytes>().and_then(|_| BytesLike::of(iterable)) {
        with_room(items, bytes.len())?.extend(bytes.iter().map(|&byte| Value::from(u32::from(byte))));
    } else {
        return Ok(false);
    }
    Ok(true)
}

#[inline(always)]
fn with_room(items: &mut Vec<Value>, more: usize) -> PyResult<&mut Vec<Value>> {
    reserve(items.len() + more, size_of::<Value>())?;
    if items.capacity() == 0 {
        *items = Vec::with_capacity(more);
    }
    items.reserve(more);
    Ok(items)
}
