//! What the containers share: subscripts, repetition, searching and reprs.

use super::{Selection, Slice};
use crate::runtime::numbers::{has_index, to_clamped_i64, to_size};
use crate::runtime::prelude::*;

/// What stands between a sequence's brackets.
pub enum Subscript<'a> {
    Item(Index),
    Slice(&'a Slice),
}

impl<'a> Subscript<'a> {
    /// `owner` names the sequence's type in the error.
    #[inline]
    pub fn parse(key: &'a Value, owner: &str) -> PyResult<Self> {
        match key.exact::<Slice>() {
            Some(slice) => Ok(Subscript::Slice(slice)),
            None if has_index(key) => Ok(Subscript::Item(Index(to_size(key, Exc::IndexError)?))),
            None => raise!(TypeError, "{owner} indices must be integers or slices, not {}", key.type_name()),
        }
    }
}

impl Selection {
    /// The positions as one range, if they are neighbours in rising order.
    #[inline]
    pub fn contiguous(self) -> Option<std::ops::Range<usize>> {
        (self.step == 1).then(|| self.start as usize..self.start as usize + self.count)
    }
}

/// How often `sequence * count` repeats.
pub fn repeat_count(count: &Value) -> PyResult<usize> {
    Ok(to_size(count, Exc::OverflowError)?.max(0) as usize)
}

pub(super) fn repeated(items: &[Value], times: usize) -> PyResult<Vec<Value>> {
    let total = items.len().saturating_mul(times);
    reserve(total, size_of::<Value>())?;
    if let [only] = items {
        return Ok(vec![only.clone(); times]);
    }
    let mut result = Vec::with_capacity(total);
    while result.len() < total {
        result.extend_from_slice(items);
    }
    Ok(result)
}

/// The first position in `range` that holds `wanted`. `items` lends the items afresh after any comparison
/// that could have changed them.
#[inline]
pub(super) fn search<Items: std::ops::Deref<Target = [Value]>>(
    items: impl Fn() -> Items,
    wanted: &Value,
    mut range: std::ops::Range<usize>,
) -> PyResult<Option<usize>> {
    // Such a value has one spelling, so it differs from any other word of its kind.
    let (is_int, is_short_text) = (wanted.small_int().is_some(), wanted.word().is_short_text());
    let may_match = |item: &Value| match item {
        _ if is_int && item.small_int().is_some() || is_short_text && item.word().is_short_text() => item.is(wanted),
        _ => ops::quick_equal(item, wanted) != Some(false),
    };
    loop {
        let (at, candidate) = {
            let items = items();
            let rest = items.get(range.start..range.end.min(items.len())).unwrap_or_default();
            let Some(offset) = rest.iter().position(may_match) else { return Ok(None) };
            (range.start + offset, rest[offset].clone())
        };
        if ops::same_or_equal(&candidate, wanted)? {
            return Ok(Some(at));
        }
        tick()?;
        range.start = at + 1;
    }
}

/// Counts the matches that `search_from` finds.
pub fn count(search_from: impl Fn(usize) -> PyResult<Option<usize>>) -> PyResult<usize> {
    let (mut total, mut from) = (0, 0);
    while let Some(at) = search_from(from)? {
        (total, from) = (total + 1, at + 1);
    }
    Ok(total)
}

/// The `start` or `stop` of an `index` method.
pub(super) struct SearchBound(pub i64);

impl SearchBound {
    pub fn position(self, len: usize) -> usize {
        if self.0 < 0 { Index(self.0).clamped(len) } else { self.0 as usize }
    }
}

impl FromArg<'_> for SearchBound {
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        if !has_index(value) {
            return Err(Exc::TypeError.raise("slice indices must be integers or have an __index__ method").into());
        }
        Ok(SearchBound(to_clamped_i64(value)?))
    }
}

/// The items' reprs, with commas between them, inside `open` and `close`.
pub fn join_reprs(open: &str, items: impl Iterator<Item = Value>, close: &str) -> PyResult<String> {
    let mut text = String::from(open);
    for (at, item) in items.enumerate() {
        tick()?;
        text.push_str(if at == 0 { "" } else { ", " });
        append_repr(&mut text, &item)?;
    }
    Ok(text + close)
}

pub(super) fn append_repr(text: &mut String, item: &Value) -> PyResult<()> {
    let shown = ops::repr(item)?;
    reserve(text.len() + shown.len(), 2)?;
    text.push_str(&shown);
    Ok(())
}
