//! The operators of a sequence.

use super::Strand;
use crate::runtime::containers::{Slice, repeat_count};
use crate::runtime::numbers::to_clamped_i64;
use crate::runtime::prelude::*;

pub fn compare<'a, S: Strand<'a>>(this: &S, op: OrderOp, other: &'a Value) -> Value {
    // UTF-8 sorts as its code points do.
    S::of(other)
        .filter(|_| this.compares_with(other))
        .map_or(Value::NOT_IMPLEMENTED, |other| ops::small::holds(op, this.raw(), other.raw()).into())
}

/// `kind` names the type in the error.
pub fn concatenate<'a, S: Strand<'a>>(this: &S, other: &'a Value, kind: &str) -> PyResult {
    let Some(other) = S::of(other) else { return Err(ops::cannot_concatenate(kind, other)) };
    let mut out = S::buffer(this.size() + other.size())?;
    this.write_all(&mut out);
    other.write_all(&mut out);
    this.finish(out)
}

/// A subscript or a count. `None` if the value is no kind of integer.
#[inline]
pub fn as_index(value: &Value) -> PyResult<Option<Index>> {
    if let Some(number) = value.small_int() {
        return Ok(Some(Index(number)));
    }
    value.class().special(Special::Index).map(|_| to_clamped_i64(value).map(Index)).transpose()
}

/// How many times to repeat `size` bytes.
pub fn repetitions(size: usize, count: &Value) -> PyResult<usize> {
    let times = repeat_count(count)?;
    if (times as i64).checked_mul(size as i64).is_none() {
        raise!(OverflowError, "repeated string is too long");
    }
    reserve(times, size).map(|()| times)
}

#[inline]
pub fn slice<'a, S: Strand<'a>>(this: &S, slice: &Slice) -> PyResult {
    let (selection, raw) = (slice.select(|| this.unit_count())?, this.raw());
    let start = selection.start as usize;
    if selection.step == 1 {
        return Ok(this.part(this.offset_of(start)..this.offset_of(start + selection.count)));
    }
    if this.unit_count() == raw.len() {
        return Ok(this.finish_raw(match selection.step {
            -1 if selection.count == raw.len() => raw.iter().rev().copied().collect(),
            _ => selection.positions().map(|at| raw[at]).collect(),
        }));
    }
    let mut out = S::buffer(selection.count)?;
    if selection.step == -1 && selection.count == this.unit_count() {
        this.units().rev().for_each(|(_, unit)| S::push(unit, &mut out));
    } else {
        selection.positions().filter_map(|at| this.unit_at(at)).for_each(|unit| S::push(unit, &mut out));
    }
    this.finish(out)
}
