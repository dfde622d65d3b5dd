//! The methods of `dict`.

use super::dict_iterators::{Cursor, KeyIterator, ReverseKeyIterator};
use super::sequence::append_repr;
use super::{DictItems, DictKeys, DictValues};
use crate::runtime::prelude::*;

impl Dict {
    /// Walks the live entries, so the dictionary may change between steps.
    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let (at, key, value) = self.entry_from(from)?;
            from = at + 1;
            Some((key, value))
        })
    }

    /// `update` with a mapping or an iterable of pairs.
    pub fn update_from(&self, source: &Value) -> PyResult<()> {
        if let Some(dict) = source.exact::<Dict>() {
            return self.merge(dict);
        }
        if let Some(pairs) = ops::mapping_pairs(source)? {
            return pairs.into_iter().try_for_each(|(key, value)| self.set(key, value));
        }
        let mut position = 0..;
        ops::for_each(source, |element| {
            let (key, value) = split_pair(&element, position.next().unwrap_or(0))?;
            self.set(key, value)
        })
    }

    fn update(&self, source: Option<&Value>, keywords: Keywords) -> PyResult<()> {
        source.map_or(Ok(()), |source| self.update_from(source))?;
        keywords.into_iter().try_for_each(|(name, value)| self.set(name.clone(), value.clone()))
    }

    /// The same keys with equal values, in any order.
    pub fn equals(&self, other: &Dict) -> PyResult<bool> {
        if self.len() != other.len() {
            return Ok(false);
        }
        for (key, value) in self.entries() {
            if !other.has_item(&key, &value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn has_item(&self, key: &Value, value: &Value) -> PyResult<bool> {
        self.get(key)?.map_or(Ok(false), |found| ops::same_or_equal(value, &found))
    }

    fn show(&self) -> PyResult<String> {
        let mut text = String::from("{");
        for (key, value) in self.entries() {
            text.push_str(if text.len() == 1 { "" } else { ", " });
            append_repr(&mut text, &key)?;
            text.push_str(": ");
            append_repr(&mut text, &value)?;
        }
        Ok(text + "}")
    }
}

fn split_pair(element: &Value, position: usize) -> PyResult<(Value, Value)> {
    if let Some([key, value]) = element.exact::<Tuple>().map(Obj::items) {
        return Ok((key.clone(), value.clone()));
    }
    if !ops::is_iterable(element) {
        let error = Exc::TypeError.with(["object is not iterable".into()]);
        let note = format!("Cannot convert dictionary update sequence element #{position} to a sequence");
        call_method(&error, "add_note", &[note.into()])?;
        return Err(Raised::new(error));
    }
    match <[Value; 2]>::try_from(ops::collect(element)?) {
        Ok(pair) => Ok(pair.into()),
        Err(items) => {
            raise!(
                ValueError,
                "dictionary update sequence element #{position} has length {}; 2 is required",
                items.len()
            )
        }
    }
}

fn equality(this: &Dict, other: &Value, wanted: bool) -> PyResult {
    other.cast::<Dict>().map_or(Ok(Value::NOT_IMPLEMENTED), |other| Ok((this.equals(other)? == wanted).into()))
}

fn union(left: &Value, right: &Value) -> PyResult {
    let (Some(left), Some(_)) = (left.cast::<Dict>(), right.cast::<Dict>()) else { return Ok(Value::NOT_IMPLEMENTED) };
    let merged = Dict::clone(left);
    merged.update_from(right).map(|()| merged.into())
}

natives! { pub DICT for "dict":
    #[new]
    fn new(.._args) -> Dict {
        Dict::default()
    }

    fn __init__(this: &Dict, source: Option<&Value>, /, **keywords) -> PyResult<()> {
        this.update(source, keywords)
    }

    #[classmethod]
    fn __class_getitem__(class: &Value, arguments: &Value, /) -> Value {
        crate::runtime::objects::generic_alias(class, arguments)
    }

    fn __repr__(this: &Obj<Dict>) -> PyResult<String> {
        Ok(ops::unless_showing(&this.into(), || this.show())?.unwrap_or_else(|| "{...}".into()))
    }

    fn __len__(this: &Dict) -> usize {
        this.len()
    }

    fn __sizeof__(this: This<Dict>) -> usize {
        this.value.object_bytes() + this.buffer_bytes()
    }

    fn __iter__(this: &Obj<Dict>) -> KeyIterator {
        KeyIterator { cursor: Cursor::at_start(this) }
    }

    fn __reversed__(this: &Obj<Dict>) -> ReverseKeyIterator {
        ReverseKeyIterator { cursor: Cursor::at_end(this) }
    }

    fn __contains__(this: &Dict, key: &Value, /) -> PyResult<bool> {
        this.contains(key)
    }

    fn __getitem__(this: This<Dict>, key: &Value, /) -> PyResult {
        (this.get(key).transpose())
            .or_else(|| ops::call_special(this.value, Special::Missing, [key]))
            .unwrap_or_else(|| Err(Exc::KeyError.raise(key)))
    }

    fn __setitem__(this: &Dict, key: Value, value: Value, /) -> PyResult<()> {
        this.set(key, value)
    }

    fn __delitem__(this: &Dict, key: &Value, /) -> PyResult<()> {
        this.remove(key)?.map(drop).ok_or_else(|| Exc::KeyError.raise(key))
    }

    fn __eq__(this: &Dict, other: &Value, /) -> PyResult {
        equality(this, other, true)
    }

    fn __ne__(this: &Dict, other: &Value, /) -> PyResult {
        equality(this, other, false)
    }

    fn __or__(this: &Value, other: &Value, /) -> PyResult {
        union(this, other)
    }

    fn __ror__(this: &Value, other: &Value, /) -> PyResult {
        union(other, this)
    }

    fn __ior__(this: This<Dict>, other: &Value, /) -> PyResult {
        this.update_from(other).map(|()| this.value.clone())
    }

    /// The key's value, or `default` if it has none.
    fn get(this: &Dict, key: &Value, default: Value = Value::NONE, /) -> PyResult {
        Ok(this.get(key)?.unwrap_or(default))
    }

    /// The key's value, which is first set to `default` if it has none.
    fn setdefault(this: &Dict, key: &Value, default: Value = Value::NONE, /) -> PyResult {
        let hash = Dict::hash_key(key)?;
        Ok(this.find(key, hash)?.and_then(|at| this.value_at(at)).unwrap_or_else(|| {
            this.push_new(key.clone(), hash, default.clone());
            default
        }))
    }

    /// Removes a key and returns its value, or `default` if it has none.
    fn pop(this: &Dict, key: &Value, default: Option<Value>, /) -> PyResult {
        let found = if this.is_empty() { None } else { this.remove(key)? };
        found.or(default).ok_or_else(|| Exc::KeyError.raise(key))
    }

    /// Removes and returns the newest (key, value) pair.
    fn popitem(this: &Dict) -> PyResult<(Value, Value)> {
        let Some((at, ..)) = this.entry_before(usize::MAX) else { raise!(KeyError, "popitem(): dictionary is empty") };
        Ok(this.remove_at(at))
    }

    /// Sets the pairs of a mapping or an iterable, and then the keywords.
    fn update(this: &Dict, source: Option<&Value>, /, **keywords) -> PyResult<()> {
        this.update(source, keywords)
    }

    /// Removes every key.
    fn clear(this: &Dict) -> () {
        this.clear();
    }

    /// A new dictionary of the same keys and values.
    fn copy(this: &Dict) -> Dict {
        this.clone()
    }

    /// A new dictionary in which each item of the iterable is a key for `value`.
    #[classmethod]
    fn fromkeys(class: &Value, iterable: &Value, value: Value = Value::NONE, /) -> PyResult {
        let dict = call(class, &[])?;
        ops::for_each(iterable, |key| ops::set_item(&dict, &key, value.clone())).map(|()| dict)
    }

    /// A live view of the keys.
    fn keys(this: &Obj<Dict>) -> DictKeys {
        DictKeys { dict: this.to_gc() }
    }

    /// A live view of the values.
    fn values(this: &Obj<Dict>) -> DictValues {
        DictValues { dict: this.to_gc() }
    }

    /// A live view of the (key, value) pairs.
    fn items(this: &Obj<Dict>) -> DictItems {
        DictItems { dict: this.to_gc() }
    }
}
