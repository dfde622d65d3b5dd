//! Padding to a width.

use super::{Side, Strand, search};
use crate::runtime::prelude::*;

fn fill_unit<'a, S: Strand<'a>>(method: &str, fill: &'a Value) -> PyResult<char> {
    let (expected, found) = ("argument 2 must be a byte string of length 1", fill.type_name());
    let Some(fill) = S::of(fill) else {
        match S::IS_STR {
            true => raise!(TypeError, "The fill character must be a unicode character, not {found}"),
            false => raise!(TypeError, "{method}() {expected}, not {found}"),
        }
    };
    match (fill.units().next(), fill.unit_count()) {
        (Some((_, unit)), 1) => Ok(unit),
        _ if S::IS_STR => raise!(TypeError, "The fill character must be exactly one character long"),
        (_, count) => raise!(TypeError, "{method}(): {expected}, not a {found} object of length {count}"),
    }
}

fn shortfall<'a>(this: &impl Strand<'a>, width: i64) -> usize {
    (width.max(0) as usize).saturating_sub(this.unit_count())
}

/// `ljust`, `rjust` and `center`. The text keeps to the given side.
pub fn justify<'a, S: Strand<'a>>(this: &S, side: Side, width: i64, fill: Option<&'a Value>) -> PyResult {
    let fill = fill.map_or(Ok(' '), |fill| fill_unit::<S>(["ljust", "rjust", "center"][side as usize], fill))?;
    let missing = shortfall(this, width);
    if missing == 0 {
        return Ok(this.whole());
    }
    let before = match side {
        Side::Left => 0,
        Side::Right => missing,
        // An odd one out goes in front only if the width is odd.
        Side::Both => missing / 2 + (missing & width as usize & 1),
    };
    let mut out = S::buffer(missing.saturating_mul(fill.len_utf8()).saturating_add(this.size()))?;
    (0..before).for_each(|_| S::push(fill, &mut out));
    this.write_all(&mut out);
    (before..missing).for_each(|_| S::push(fill, &mut out));
    this.finish(out)
}

pub fn zero_fill<'a, S: Strand<'a>>(this: &S, width: i64) -> PyResult {
    let (missing, sign) = (shortfall(this, width), usize::from(matches!(this.raw(), [b'+' | b'-', ..])));
    let mut out = S::buffer(missing + this.size())?;
    this.write(0..sign, &mut out);
    (0..missing).for_each(|_| S::push('0', &mut out));
    this.write(sign..this.size(), &mut out);
    this.finish(out)
}

pub fn expand_tabs<'a, S: Strand<'a>>(this: &S, tab_size: i64) -> PyResult {
    if search::first(this.raw(), b"\t").is_none() {
        return Ok(this.whole());
    }
    let (mut out, mut column, mut size) = (S::buffer(this.size())?, 0, this.size());
    for (_, unit) in this.units() {
        if unit != '\t' {
            S::push(unit, &mut out);
            column = if matches!(unit, '\n' | '\r') { 0 } else { column + 1 };
        } else if tab_size > 0 {
            let spaces = tab_size as usize - column % tab_size as usize;
            size += spaces;
            reserve(size, 1)?;
            (0..spaces).for_each(|_| S::push(' ', &mut out));
            column += spaces;
        }
    }
    this.finish(out)
}
