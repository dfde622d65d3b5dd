//! Taking apart and putting together.

use std::ops::Range;

use super::{Side, Strand, search};
use crate::runtime::prelude::*;

fn not_empty<'a, S: Strand<'a>>(separator: &'a Value) -> PyResult<S> {
    let separator = S::require(separator)?;
    if separator.size() == 0 {
        raise!(ValueError, "empty separator");
    }
    Ok(separator)
}

/// `split` and `rsplit`, which start from the given side.
pub fn split<'a, S: Strand<'a>>(
    this: &S,
    side: Side,
    separator: Option<&'a Value>,
    limit: i64,
) -> PyResult<Vec<Value>> {
    let limit = usize::try_from(limit).unwrap_or(usize::MAX);
    let mut parts = match separator {
        None if side == Side::Left => words(this, this.units(), limit, side),
        None => words(this, this.units().rev(), limit, side),
        Some(other) if S::IS_STR && S::of(other).is_none() => {
            raise!(TypeError, "must be str or None, not {}", other.type_name())
        }
        Some(separator) if side == Side::Left => fields(this, not_empty::<S>(separator)?.raw(), limit),
        Some(separator) => fields_backwards(this, not_empty::<S>(separator)?.raw(), limit),
    };
    if side == Side::Right {
        parts.reverse();
    }
    Ok(parts)
}

/// Enough for a typical line, so that the list need not grow.
const EXPECTED_PARTS: usize = 8;

#[inline]
fn words<'a, S: Strand<'a>>(
    this: &S,
    mut units: impl Iterator<Item = (Range<usize>, char)>,
    limit: usize,
    side: Side,
) -> Vec<Value> {
    let mut parts = Vec::with_capacity(EXPECTED_PARTS);
    while let Some((first, _)) = units.find(|&(_, unit)| !S::is_space(unit)) {
        let space = if parts.len() < limit { units.find(|&(_, unit)| S::is_space(unit)) } else { None };
        parts.push(this.part(match side {
            Side::Left => first.start..space.as_ref().map_or(this.size(), |(space, _)| space.start),
            _ => space.as_ref().map_or(0, |(space, _)| space.end)..first.end,
        }));
        if space.is_none() {
            break;
        }
    }
    parts
}

fn fields<'a>(this: &impl Strand<'a>, separator: &[u8], limit: usize) -> Vec<Value> {
    let (mut parts, mut from) = (Vec::with_capacity(EXPECTED_PARTS), 0);
    for at in search::occurrences(this.raw(), separator).take(limit) {
        parts.push(this.part(from..at));
        from = at + separator.len();
    }
    parts.push(this.part(from..this.size()));
    parts
}

fn fields_backwards<'a>(this: &impl Strand<'a>, separator: &[u8], limit: usize) -> Vec<Value> {
    let (mut parts, mut end) = (Vec::new(), this.size());
    while parts.len() < limit
        && let Some(at) = search::last(&this.raw()[..end], separator)
    {
        parts.push(this.part(at + separator.len()..end));
        end = at;
    }
    parts.push(this.part(0..end));
    parts
}

/// How many bytes the line break at the start takes, if there is one.
#[inline]
fn line_break(rest: &[u8], is_str: bool) -> Option<usize> {
    match rest {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ if !is_str => None,
        [0x0B | 0x0C | 0x1C..=0x1E, ..] => Some(1),
        // U+0085, U+2028 and U+2029.
        [0xC2, 0x85, ..] => Some(2),
        [0xE2, 0x80, 0xA8 | 0xA9, ..] => Some(3),
        _ => None,
    }
}

pub fn lines<'a, S: Strand<'a>>(this: &S, keep_ends: bool) -> Vec<Value> {
    let (raw, mut lines, mut from) = (this.raw(), Vec::new(), 0);
    while from < raw.len() {
        let candidates = raw[from..].iter().zip(from..).filter(|(byte, _)| matches!(byte, ..0x1F | 0xC2 | 0xE2));
        let mut breaks = candidates.filter_map(|(_, at)| Some((at, at + line_break(&raw[at..], S::IS_STR)?)));
        let (end, next) = breaks.next().unwrap_or((raw.len(), raw.len()));
        lines.push(this.part(from..if keep_ends { next } else { end }));
        from = next;
    }
    lines
}

pub fn partition<'a, S: Strand<'a>>(this: &S, side: Side, separator: &'a Value) -> PyResult {
    let (separator, size) = (not_empty::<S>(separator)?, this.size());
    let span = |at| at..at + separator.size();
    let middle = match side {
        Side::Left => search::first(this.raw(), separator.raw()).map_or(size..size, span),
        _ => search::last(this.raw(), separator.raw()).map_or(0..0, span),
    };
    Ok(Tuple::of([0..middle.start, middle.clone(), middle.end..size].map(|range| this.part(range))))
}

pub fn strip<'a, S: Strand<'a>>(this: &S, side: Side, unwanted: Option<&'a Value>) -> PyResult {
    let Some(unwanted) = unwanted else { return Ok(trim(this, side, S::is_space)) };
    if S::IS_STR && S::of(unwanted).is_none() {
        raise!(TypeError, "{} arg must be None or str", ["lstrip", "rstrip", "strip"][side as usize]);
    }
    let unwanted = S::require(unwanted)?;
    Ok(trim(this, side, |unit| unwanted.units().any(|(_, other)| other == unit)))
}

#[inline]
fn trim<'a>(this: &impl Strand<'a>, side: Side, is_unwanted: impl Fn(char) -> bool) -> Value {
    let is_kept = |(_, unit): &(Range<usize>, char)| !is_unwanted(*unit);
    let start = if side == Side::Right { Some(0) } else { this.units().find(is_kept).map(|(first, _)| first.start) };
    let end =
        || if side == Side::Left { Some(this.size()) } else { this.units().rfind(is_kept).map(|(last, _)| last.end) };
    this.part(start.and_then(|start| Some(start..end()?)).unwrap_or(0..0))
}

/// Runs `join`, which must not run Python, on the items. Those of a list are not copied first.
#[inline]
pub fn with_items(iterable: &Value, join: impl FnOnce(&[Value]) -> PyResult) -> PyResult {
    match iterable.exact::<List>() {
        Some(list) => join(&list.items.borrow()),
        // CPython asks for an iterator and then makes a list of that, so `__iter__` is seen to run twice.
        None if iterable.exact::<Instance>().is_some() && ops::is_iterable(iterable) => {
            join(&ops::collect(&ops::iter(iterable)?)?)
        }
        None if ops::is_iterable(iterable) => join(&ops::collect(iterable)?),
        None => raise!(TypeError, "can only join an iterable"),
    }
}

pub fn join<'a, S: Strand<'a>>(separator: &S, items: &'a [Value]) -> PyResult {
    let mut size = separator.size().saturating_mul(items.len().saturating_sub(1));
    for (at, item) in items.iter().enumerate() {
        let Some(item) = S::of(item) else {
            let expected = if S::IS_STR { "str instance" } else { "a bytes-like object" };
            raise!(TypeError, "sequence item {at}: expected {expected}, {} found", item.type_name());
        };
        size = size.saturating_add(item.size());
    }
    let mut out = S::buffer(size)?;
    for (at, item) in items.iter().filter_map(S::of).enumerate() {
        if at > 0 && separator.size() > 0 {
            separator.write_all(&mut out);
        }
        item.write_all(&mut out);
    }
    separator.finish(out)
}
