//! Subscripts, `len` and `in`.

use super::{call_special, call_unbound};
use crate::heap::Word;
use crate::runtime::containers::{Set, Slice};
use crate::runtime::numbers::to_i64;
use crate::runtime::prelude::*;
use crate::runtime::text::{contains_text, slice_text};

/// The item of an exact list or tuple at a small integer, if it is there.
#[inline(always)]
pub fn quick_item(container: &Value, key: &Value) -> Option<Value> {
    let index = Index(key.small_int()?);
    if let Some(list) = container.exact::<List>() {
        return crate::heap::item_in(&list.items, |len| index.within(len));
    }
    let items = container.exact::<Tuple>()?.items();
    items.get(index.within(items.len())?).cloned()
}

/// The same for a string, or for a dictionary that has this very key.
#[inline(always)]
pub fn quick_lookup(container: &Value, key: Word) -> Option<Value> {
    match container.exact::<Dict>() {
        Some(dict) => dict.value_at(dict.find_identical(key)?),
        None => container.exact_text()?.quick_char(key.small_int()? as usize).map(Value::from),
    }
}

/// Replaces the item of an exact list, if it is there, and gives the old one.
#[inline(always)]
pub fn quick_replace(container: &Value, index: Index, item: impl FnOnce() -> Value) -> Option<Value> {
    let mut items = container.exact::<List>()?.items.try_borrow_mut().ok()?;
    let at = index.within(items.len())?;
    Some(std::mem::replace(&mut items[at], item()))
}

#[inline]
pub fn get_item(container: &Value, key: &Value) -> PyResult {
    quick_item(container, key).map_or_else(|| general_item(container, key), Ok)
}

#[inline(never)]
fn general_item(container: &Value, key: &Value) -> PyResult {
    if let Some(dict) = container.exact::<Dict>() {
        return dict.get(key)?.ok_or_else(|| Exc::KeyError.raise(key));
    }
    if let (Some(text), Some(index)) = (container.exact_text(), key.small_int())
        && let Some(character) = Index(index).within(text.char_count()).and_then(|at| text.char_at(at))
    {
        return Ok(character.into());
    }
    if let Some(part) = key.exact::<Slice>().and_then(|slice| builtin_slice(container, slice)) {
        return part;
    }
    if let Some(method) = container.class().special(Special::GetItem).filter(|method| !method.is_none()) {
        return call_unbound(method, container, &[key]);
    }
    let Some(class) = container.exact::<Class>() else {
        raise!(TypeError, "'{}' object is not subscriptable", container.type_name());
    };
    if class.is(class_of::<Class>()) {
        return Ok(crate::runtime::objects::generic_alias(container, key));
    }
    match find_attr(container, "__class_getitem__")?.filter(|method| !method.is_none()) {
        Some(method) => call(&method, std::slice::from_ref(key)),
        None => raise!(TypeError, "type '{}' is not subscriptable", class.name()),
    }
}

/// `container[start:stop:step]`, which makes a slice object only for a type that needs one.
#[inline]
pub fn get_slice(container: &Value, slice: Slice) -> PyResult {
    builtin_slice(container, &slice).unwrap_or_else(|| general_item(container, &slice.into()))
}

#[inline(always)]
fn builtin_slice(container: &Value, slice: &Slice) -> Option<PyResult> {
    if let Some(list) = container.exact::<List>() {
        return Some(list.slice(slice).map(Value::from));
    }
    match container.exact_text() {
        Some(text) => Some(slice_text(text, slice)),
        None => container.exact::<Tuple>().map(|tuple| tuple.slice(slice)),
    }
}

#[inline]
pub fn set_item(container: &Value, key: &Value, value: Value) -> PyResult<()> {
    if key.small_int().and_then(|index| quick_replace(container, Index(index), || value.clone())).is_some() {
        return Ok(());
    }
    if let Some(dict) = container.exact::<Dict>() {
        return dict.set(key.clone(), value);
    }
    match call_special(container, Special::SetItem, [key, &value]) {
        Some(result) => result.map(drop),
        None => raise!(TypeError, "'{}' object does not support item assignment", container.type_name()),
    }
}

pub fn del_item(container: &Value, key: &Value) -> PyResult<()> {
    match call_special(container, Special::DelItem, [key]) {
        Some(result) => result.map(drop),
        None if key.small_int().is_some()
            && (container.class().has_special(Special::Len) || !container.class().is_builtin) =>
        {
            raise!(TypeError, "'{}' object doesn't support item deletion", container.type_name())
        }
        None => raise!(TypeError, "'{}' object does not support item deletion", container.type_name()),
    }
}

#[inline(always)]
pub(super) fn container_len(value: &Value) -> Option<usize> {
    if let Some(list) = value.exact::<List>() {
        return Some(list.items.try_borrow().ok()?.len());
    }
    match value.exact::<Tuple>() {
        Some(tuple) => Some(tuple.items().len()),
        None => value.exact::<Dict>().map(|dict| dict.len()),
    }
}

/// The length of an exact list, tuple, string or dictionary.
#[inline(always)]
pub fn builtin_len(value: &Value) -> Option<usize> {
    match value.exact_text() {
        Some(text) => Some(text.char_count()),
        None => container_len(value),
    }
}

#[inline]
pub fn len(value: &Value) -> PyResult<usize> {
    if let Some(len) = builtin_len(value) {
        return Ok(len);
    }
    let Some(result) = call_special(value, Special::Len, []) else {
        raise!(TypeError, "object of type '{}' has no len()", value.type_name());
    };
    usize::try_from(to_i64(&result?)?).map_err(|_| Exc::ValueError.raise("__len__() should return >= 0"))
}

pub fn contains(container: &Value, item: &Value) -> PyResult<bool> {
    if let Some(dict) = container.exact::<Dict>() {
        return dict.contains(item);
    }
    if let Some(set) = container.exact::<Set>().filter(|_| item.cast::<Set>().is_none()) {
        return set.contains(item);
    }
    if let (Some(text), Some(part)) = (container.exact_text(), item.exact_text()) {
        return Ok(contains_text(text, part));
    }
    match container.class().special(Special::Contains) {
        Some(method) if method.is_none() => raise!(TypeError, "'{}' object is not a container", container.type_name()),
        Some(method) => super::is_true(&call_unbound(method, container, &[item])?),
        None if !super::is_iterable(container) => {
            raise!(TypeError, "argument of type '{}' is not a container or iterable", container.type_name())
        }
        None => {
            let candidates = Iter::new(container)?;
            while let Some(candidate) = candidates.next()? {
                if super::same_or_equal(&candidate, item)? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
    }
}

/// The keys and values of anything with `keys()`; `None` for other objects.
pub fn mapping_pairs(mapping: &Value) -> PyResult<Option<Vec<(Value, Value)>>> {
    let iterates_as_dict =
        |_: &&Obj<Dict>| match (mapping.class().special(Special::Iter), class_of::<Dict>().special(Special::Iter)) {
            (Some(own), Some(plain)) => own.is(&plain),
            _ => true,
        };
    if let Some(dict) = mapping.cast::<Dict>().filter(iterates_as_dict) {
        return Ok(Some(dict.pairs()));
    }
    let Some(keys) = find_attr(mapping, "keys")? else { return Ok(None) };
    let keys = super::collect(&call(&keys, &[])?)?;
    keys.into_iter().map(|key| get_item(mapping, &key).map(|value| (key, value))).collect::<PyResult<_>>().map(Some)
}
