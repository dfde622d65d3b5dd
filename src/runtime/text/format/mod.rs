//! The three kinds of formatting, which share the layout of numbers and text.

pub mod fields;
mod float;
mod number;
mod percent;
mod spec;

pub use percent::{percent_bytes, percent_text};
use spec::Spec;

use super::quote::escape_from;
use super::{build_text, to_text};
use crate::runtime::numbers::{BigInteger, Complex};
use crate::runtime::prelude::*;
use crate::syntax::tree::Conversion;

/// One field of an f-string, or `format(value, spec)`. `spec` is a string.
#[inline]
pub fn format_field(value: &Value, conversion: Option<Conversion>, spec: Option<&Value>) -> PyResult<Text> {
    match (conversion, spec.and_then(Value::as_str).unwrap_or_default()) {
        (Some(conversion), "") => convert(value, conversion),
        (Some(conversion), spec) => format_builtin(convert(value, conversion)?.as_value(), spec),
        (None, "") if value.small_int().is_some() => ops::repr(value),
        (None, "") if is_plain(value) => ops::str(value),
        (None, spec) if is_plain(value) => format_builtin(value, spec),
        (None, spec) => format_object(value, spec),
    }
}

/// Joins the strings of an f-string.
pub fn join_pieces(pieces: &[Value]) -> PyResult {
    if let [only] = pieces {
        return Ok(only.clone());
    }
    let bytes = pieces.iter().filter_map(Value::exact_text).map(|piece| piece.len()).sum();
    reserve(bytes, 1).map(|()| Text::joined(pieces, bytes).into())
}

#[inline]
fn append(piece: &str, out: &mut String) -> PyResult<()> {
    reserve(out.len() + piece.len(), 1).map(|()| out.push_str(piece))
}

/// `!s`, `!r` or `!a`.
pub fn convert(value: &Value, conversion: Conversion) -> PyResult<Text> {
    match conversion {
        Conversion::Str => ops::str(value),
        Conversion::Repr => ops::repr(value),
        Conversion::Ascii => to_text(&escape_from('\u{80}', &ops::repr(value)?)),
    }
}

/// Whether no `__format__` need be looked up.
#[inline]
fn is_plain(value: &Value) -> bool {
    value.small_int().is_some() || value.exact_text().is_some() || value.exact_float().is_some()
}

fn format_object(value: &Value, spec: &str) -> PyResult<Text> {
    let Some(result) = ops::call_special(value, Special::Format, [&spec.into()]).transpose()? else {
        if !spec.is_empty() {
            raise!(TypeError, "unsupported format string passed to {}.__format__", value.type_name());
        }
        return ops::str(value);
    };
    match result.as_text() {
        Some(text) => Ok(text.clone()),
        None => raise!(TypeError, "__format__ must return a str, not {}", result.type_name()),
    }
}

/// `__format__` of a string or a number.
pub fn format_builtin(value: &Value, spec: &str) -> PyResult<Text> {
    if spec.is_empty() { ops::str(value) } else { build_text(|out| write_builtin(value, spec, out)) }
}

fn write_builtin(value: &Value, spec: &str, out: &mut String) -> PyResult<()> {
    let native = value.native();
    if let Some(text) = native.exact_text() {
        return Spec::parse(spec, value, 's')?.checked_for_text(value)?.write_text(text, out);
    }
    if let Some(number) = native.exact_float() {
        return float::write_real(number, &Spec::parse(spec, value, spec::NO_KIND)?, value, out);
    }
    if native.small_int().is_some() || native.as_bool().is_some() || native.exact::<BigInteger>().is_some() {
        return number::write_checked_integer(value, &Spec::parse(spec, value, 'd')?, out);
    }
    match native.exact::<Complex>() {
        Some(number) => float::write_complex(number, &Spec::parse(spec, value, spec::NO_KIND)?, value, out),
        None => raise!(TypeError, "descriptor '__format__' doesn't apply to a '{}' object", value.type_name()),
    }
}

natives! { pub NUMBER_FORMAT for "int":
    fn __format__(this: &Value, format_spec: &str, /) -> PyResult<Text> {
        format_builtin(this, format_spec)
    }
}
