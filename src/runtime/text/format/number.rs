//! Laying out digits: sign, prefix, grouping and padding. Integers are spelt here too.

use std::iter::repeat_n;

use super::float;
use super::spec::Spec;
use crate::runtime::numbers::{BigInteger, to_clamped_i64, to_f64};
use crate::runtime::prelude::*;
use crate::runtime::text::builtins::to_character;

/// Writes a number whose magnitude is spelt in `body`, in ASCII.
pub fn lay_out(is_negative: bool, prefix: &str, body: &str, spec: &Spec, out: &mut String) -> PyResult<()> {
    let sign = match spec.sign {
        _ if is_negative => "-",
        Some('+') => "+",
        Some(' ') => " ",
        _ => "",
    };
    let head = if prefix.is_empty() { sign } else { &[sign, prefix].concat() };
    if spec.grouping.is_none() && spec.fraction_grouping.is_none() {
        return spec.pad(head, body, head.len() + body.len(), out);
    }
    let is_decimal = !matches!(spec.kind, 'b' | 'o' | 'x' | 'X');
    let (whole, rest) = body.split_at(if is_decimal { leading_digits(body) } else { body.len() });
    let rest = group_fraction(rest, spec.fraction_grouping);
    // Zeros that pad a number are grouped with its digits.
    let has_zeros = spec.fill == '0' && spec.align == '=' && !whole.is_empty();
    let least = if has_zeros { spec.width.saturating_sub(head.len() + rest.len()) } else { 0 };
    reserve(least, 2)?;
    let grouped = match spec.grouping {
        Some(separator) => group_whole(whole, separator, if is_decimal { 3 } else { 4 }, least) + &rest,
        None => [whole, &rest].concat(),
    };
    spec.pad(head, &grouped, head.len() + grouped.len(), out)
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Adds zeros in front until the result is at least `least` long.
fn group_whole(digits: &str, separator: char, size: usize, least: usize) -> String {
    let count = digits.len().max(least - least.saturating_sub(1) / (size + 1));
    let mut out = String::with_capacity(count * 2);
    for (at, digit) in repeat_n('0', count - digits.len()).chain(digits.chars()).enumerate() {
        if at > 0 && (count - at).is_multiple_of(size) {
            out.push(separator);
        }
        out.push(digit);
    }
    out
}

fn group_fraction(rest: &str, separator: Option<char>) -> String {
    let Some((fraction, separator)) = rest.strip_prefix('.').zip(separator) else { return rest.to_owned() };
    let (digits, suffix) = fraction.split_at(leading_digits(fraction));
    let mut out = String::from(".");
    for (at, digit) in digits.chars().enumerate() {
        out.extend((at > 0 && at.is_multiple_of(3)).then_some(separator));
        out.push(digit);
    }
    out + suffix
}

/// `int.__format__`
pub fn write_checked_integer(value: &Value, spec: &Spec, out: &mut String) -> PyResult<()> {
    let refused = match spec {
        Spec { kind: 'e'..='g' | 'E'..='G' | '%', .. } => return float::write_real(to_f64(value)?, spec, value, out),
        _ if !matches!(spec.kind, 'd' | 'n' | 'b' | 'o' | 'x' | 'X' | 'c') => return Err(spec.unknown_kind(value)),
        Spec { precision: Some(_), .. } => "Precision not allowed in integer format specifier",
        Spec { drops_negative_zero: true, .. } => "Negative zero coercion (z) not allowed in integer format specifier",
        Spec { kind: 'c', sign: Some(_), .. } => "Sign not allowed with integer format specifier 'c'",
        Spec { kind: 'c', is_alternate: true, .. } => {
            "Alternate form (#) not allowed with integer format specifier 'c'"
        }
        Spec { kind: 'c', .. } => return spec.pad("", character(value)?.encode_utf8(&mut [0; 4]), 1, out),
        _ => return write_integer(value, spec, out),
    };
    raise!(ValueError, "{refused}")
}

pub fn character(code_point: &Value) -> PyResult<char> {
    to_character(to_clamped_i64(code_point)?).ok_or_else(|| Exc::OverflowError.raise("%c arg not in range(0x110000)"))
}

/// Spells a number with `bits` bits to a digit.
fn binary_digits(number: u64, bits: u32, buffer: &mut [u8; 64]) -> &str {
    let digits = &mut buffer[..(number.checked_ilog2().unwrap_or(0) / bits + 1) as usize];
    for (digit, place) in digits.iter_mut().rev().zip(0..) {
        *digit = b"0123456789abcdef"[(number >> (place * bits)) as usize & ((1 << bits) - 1)];
    }
    str::from_utf8(digits).unwrap_or_default()
}

/// `value` is an `int`. A precision is the least number of digits.
pub fn write_integer(value: &Value, spec: &Spec, out: &mut String) -> PyResult<()> {
    let (radix, prefix) = match spec.kind {
        'b' => (2, "0b"),
        'o' => (8, "0o"),
        'x' => (16, "0x"),
        'X' => (16, "0X"),
        _ => (10, ""),
    };
    let mut write = |is_negative, digits: &str| {
        let zeros = spec.precision.map_or(0, |least| least.saturating_sub(digits.len()));
        reserve(zeros, 1)?;
        let digits = if zeros == 0 { digits } else { &("0".repeat(zeros) + digits) };
        let digits = if spec.kind == 'X' { &digits.to_ascii_uppercase() } else { digits };
        lay_out(is_negative, if spec.is_alternate { prefix } else { "" }, digits, spec, out)
    };
    let Some(big) = value.cast::<BigInteger>() else {
        let number = to_clamped_i64(value.native())?;
        return match radix {
            10 => write(number < 0, itoa::Buffer::new().format(number.unsigned_abs())),
            _ => write(number < 0, binary_digits(number.unsigned_abs(), u32::ilog2(radix), &mut [0; 64])),
        };
    };
    // `repr` keeps to the limit on decimal digits.
    let signed: &str = if radix == 10 { &ops::repr(&big.to_value())? } else { &big.value.to_str_radix(radix) };
    write(signed.starts_with('-'), signed.trim_start_matches('-'))
}
