//! Finding, counting and replacing.

use std::ops::Range;

use memchr::memmem;

use super::{Side, Strand};
use crate::runtime::containers::Slice;
use crate::runtime::prelude::*;
use crate::runtime::text::bytes::to_byte;

/// Below this size, preparing a fast search costs more than it saves.
const SHORT_HAYSTACK: usize = 64;

#[inline]
pub fn first(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    match needle {
        [byte] => memchr::memchr(*byte, haystack),
        [head, ..] if haystack.len() < SHORT_HAYSTACK => {
            haystack.windows(needle.len()).position(|window| window[0] == *head && window == needle)
        }
        _ => memmem::find(haystack, needle),
    }
}

#[inline]
pub fn last(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    if let [byte] = needle { memchr::memrchr(*byte, haystack) } else { memmem::rfind(haystack, needle) }
}

/// Where a needle that is not empty occurs, without overlaps.
pub fn occurrences<'a>(haystack: &'a [u8], needle: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    let finder = (needle.len() > 1 && haystack.len() >= SHORT_HAYSTACK).then(|| Box::new(memmem::Finder::new(needle)));
    let mut from = 0;
    std::iter::from_fn(move || {
        let rest = &haystack[from..];
        let at = from + finder.as_ref().map_or_else(|| first(rest, needle), |finder| finder.find(rest))?;
        from = at + needle.len();
        Some(at)
    })
}

/// The optional `start` and `end` of a method.
pub struct Bounds<'a>(pub Option<&'a Value>, pub Option<&'a Value>);

impl Bounds<'_> {
    /// `None` if they cross, in which case not even an empty string is found.
    #[inline]
    fn offsets<'a>(&self, this: &impl Strand<'a>) -> PyResult<Option<Range<usize>>> {
        if let Bounds(None, None) = self {
            return Ok(Some(0..this.size()));
        }
        let read = |bound: Option<&Value>| bound.map_or(Ok(None), Slice::bound);
        let (start, end, count) = (read(self.0)?.unwrap_or(0), read(self.1)?, this.unit_count());
        let (from, to) = (Index(start).clamped(count), end.map_or(count, |end| Index(end).clamped(count)));
        Ok((start <= count as i64 && from <= to).then(|| this.offset_of(from)..this.offset_of(to)))
    }
}

/// Runs `search` on what is sought, which in bytes may be given as a number.
#[inline]
pub fn with_needle<'a, S: Strand<'a>, R>(
    method: &str,
    sought: &'a Value,
    search: impl FnOnce(&[u8]) -> R,
) -> PyResult<R> {
    match S::of(sought) {
        Some(needle) => Ok(search(needle.raw())),
        None if S::IS_STR => raise!(TypeError, "{method}() argument 1 must be str, not {}", describe(sought)),
        None if sought.class().special(Special::Index).is_some() => Ok(search(&[to_byte(sought)?])),
        None => raise!(TypeError, "argument should be integer or bytes-like object, not '{}'", sought.type_name()),
    }
}

fn describe(argument: &Value) -> Text {
    if argument.is_none() { Text::new("None") } else { argument.type_name() }
}

pub fn find<'a, S: Strand<'a>>(this: &S, method: &str, side: Side, sought: &'a Value, bounds: Bounds) -> PyResult<i64> {
    let range = bounds.offsets(this)?;
    let offset = with_needle::<S, _>(method, sought, |needle| {
        let range = range?;
        let haystack = &this.raw()[range.clone()];
        Some(range.start + if side == Side::Left { first(haystack, needle) } else { last(haystack, needle) }?)
    })?;
    Ok(offset.map_or(-1, |offset| this.index_at(offset) as i64))
}

pub fn index<'a, S: Strand<'a>>(
    this: &S,
    method: &str,
    side: Side,
    sought: &'a Value,
    bounds: Bounds,
) -> PyResult<i64> {
    match find(this, method, side, sought, bounds)? {
        -1 => raise!(ValueError, "{} not found", if S::IS_STR { "substring" } else { "subsection" }),
        index => Ok(index),
    }
}

pub fn count<'a, S: Strand<'a>>(this: &S, sought: &'a Value, bounds: Bounds) -> PyResult<usize> {
    let range = bounds.offsets(this)?;
    with_needle::<S, _>("count", sought, |needle| match (range, needle) {
        (None, _) => 0,
        (Some(range), []) => this.index_at(range.end) - this.index_at(range.start) + 1,
        (Some(range), [byte]) => memchr::memchr_iter(*byte, &this.raw()[range]).count(),
        (Some(range), _) => occurrences(&this.raw()[range], needle).count(),
    })
}

/// `startswith` and `endswith`.
#[inline]
pub fn has_affix<'a, S: Strand<'a>>(this: &S, side: Side, affixes: &'a Value, bounds: Bounds) -> PyResult<bool> {
    let haystack = bounds.offsets(this)?.map(|range| &this.raw()[range]);
    let fits = |affix: S| {
        haystack
            .is_some_and(|it| if side == Side::Left { it.starts_with(affix.raw()) } else { it.ends_with(affix.raw()) })
    };
    if let Some(affix) = S::of(affixes) {
        return Ok(fits(affix));
    }
    let method = if side == Side::Left { "startswith" } else { "endswith" };
    let Some(tuple) = affixes.cast::<Tuple>() else {
        let kind = if S::IS_STR { "str" } else { "bytes" };
        raise!(TypeError, "{method} first arg must be {kind} or a tuple of {kind}, not {}", affixes.type_name());
    };
    for affix in tuple.items() {
        if S::IS_STR && S::of(affix).is_none() {
            raise!(TypeError, "tuple for {method} must only contain str, not {}", affix.type_name());
        }
        if fits(S::require(affix)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn replace<'a, S: Strand<'a>>(this: &S, old: &S, new: &S, limit: i64) -> PyResult {
    let limit = usize::try_from(limit).unwrap_or(usize::MAX);
    if old.size() == 0 {
        let gaps = std::iter::once(0).chain(this.units().map(|(range, _)| range.end));
        return replace_at(this, gaps.take(limit), 0, new);
    }
    if let (&[old], &[new], usize::MAX) = (old.raw(), new.raw(), limit) {
        return Ok(this.finish_raw(this.raw().iter().map(|&byte| if byte == old { new } else { byte }).collect()));
    }
    replace_at(this, occurrences(this.raw(), old.raw()).take(limit), old.size(), new)
}

fn replace_at<'a, S: Strand<'a>>(this: &S, places: impl Iterator<Item = usize>, width: usize, new: &S) -> PyResult {
    let mut places = places.peekable();
    if places.peek().is_none() {
        return Ok(this.whole());
    }
    let (mut out, mut from, mut added) = (S::buffer(this.size() + new.size())?, 0, 0);
    for at in places {
        added += new.size();
        reserve(this.size() + added, 1)?;
        this.write(from..at, &mut out);
        new.write_all(&mut out);
        from = at + width;
    }
    this.write(from..this.size(), &mut out);
    this.finish(out)
}
