//! Reading numbers from text, as `int()`, `float()` and `complex()` do.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};

use super::Complex;
use super::decimal::check_digit_count;
use crate::runtime::prelude::*;
use crate::runtime::text::{BytesLike, decimal_digit};

/// The text of a `str`, `bytes` or `bytearray`.
pub(super) fn number_text(value: &Value) -> Option<Cow<'_, str>> {
    let ascii = |bytes: &[u8]| bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect();
    value.as_str().map(Cow::Borrowed).or_else(|| Some(Cow::Owned(ascii(&BytesLike::of(value)?))))
}

/// Without blanks at its ends, and with the digits of other scripts made ASCII.
fn normalise(text: &str) -> Cow<'_, str> {
    let to_ascii =
        |character| decimal_digit(character).and_then(|digit| char::from_digit(digit, 10)).unwrap_or(character);
    let text = text.trim();
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().map(to_ascii).collect() }
}

/// `None` if an underscore is anywhere but between two digits.
fn without_underscores(text: &str, base: u32) -> Option<Cow<'_, str>> {
    if !text.contains('_') {
        return Some(Cow::Borrowed(text));
    }
    let is_digit = |character: char| character.is_digit(base);
    let is_placed = |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    text.match_indices('_').all(is_placed).then(|| text.replace('_', "").into())
}

/// Whether there is a minus sign, and what follows any sign.
pub(super) fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// `int(text, base)`, or `None` if the text is no such number. A base of zero is read from the prefix.
pub fn parse_int(text: &str, base: u32) -> PyResult<Option<Value>> {
    if let (10, Ok(number)) = (base, text.parse::<i64>()) {
        return Ok(Some(number.into()));
    }
    let text = normalise(text);
    let (is_negative, unsigned) = split_sign(&text);
    let prefix = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => Some(16),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'b' | b'B', ..] => Some(2),
        _ => None,
    };
    let (base, digits) = match prefix.filter(|&prefix| base == 0 || base == prefix) {
        Some(base) => (base, unsigned[2..].strip_prefix('_').unwrap_or(&unsigned[2..])),
        None if base != 0 => (base, unsigned),
        None if unsigned.starts_with('0') && unsigned.contains(|digit| !matches!(digit, '0' | '_')) => return Ok(None),
        None => (10, unsigned),
    };
    let values = without_underscores(digits, base)
        .and_then(|digits| digits.chars().map(|digit| Some(digit.to_digit(base)? as u8)).collect::<Option<Vec<_>>>());
    let Some(values) = values.filter(|values| !values.is_empty()) else { return Ok(None) };
    if !base.is_power_of_two() {
        check_digit_count(values.len(), format_args!(": value has {} digits", values.len()))?;
    }
    Ok(BigInt::from_radix_be(if is_negative { Sign::Minus } else { Sign::Plus }, &values, base).map(Value::from))
}

/// `float(text)`, or `None` if the text is no number.
pub fn parse_float(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| without_underscores(&normalise(text), 10)?.parse().ok())
}

pub(super) fn parse_complex(text: &str) -> Option<Complex> {
    let text = normalise(text);
    let text = without_underscores(&text, 10)?;
    let text = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).map_or(&*text, str::trim);
    let Some(parts) = text.strip_suffix(['j', 'J']) else { return Some(Complex::new(text.parse().ok()?, 0.0)) };
    let joint = parts.rmatch_indices(['+', '-']).map(|(at, _)| at).find(|&at| !parts[..at].ends_with(['e', 'E']));
    let (real, imaginary) = parts.split_at(joint.unwrap_or(0));
    let imaginary = match imaginary {
        "" | "+" => 1.0,
        "-" => -1.0,
        digits => digits.parse().ok()?,
    };
    Some(Complex::new(if real.is_empty() { 0.0 } else { real.parse().ok()? }, imaginary))
}
