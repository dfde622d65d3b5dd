//! Spelling floats and complex numbers.

use std::iter::repeat_n;

use super::number::lay_out;
use super::spec::{NO_KIND, Spec};
use crate::runtime::numbers::{Complex, float_repr};
use crate::runtime::prelude::*;

/// Every digit of a float beyond this many is zero.
const MOST_DIGITS: usize = 1100;

/// `number` times ten to the `places`, rounded half to even. It is exact, and quicker than the general way.
fn scaled(number: f64, places: usize) -> Option<u64> {
    let (exponent, fraction) = (number.to_bits() >> 52, number.to_bits() & ((1 << 52) - 1));
    let shift = 1075u64.checked_sub(exponent).filter(|shift| (1..128).contains(shift))?;
    let product = u128::from(fraction | 1 << 52) * u128::from(10u64.checked_pow(places.try_into().ok()?)?);
    let (whole, remainder, half) = (product >> shift, product & ((1 << shift) - 1), 1u128 << (shift - 1));
    (whole + u128::from(remainder > half || remainder == half && whole & 1 == 1)).try_into().ok()
}

/// Puts a point before the last `places` digits.
fn with_point(number: u64, places: usize) -> String {
    let (mut out, mut buffer) = (String::with_capacity(24), itoa::Buffer::new());
    let digits = buffer.format(number);
    out.extend(repeat_n('0', (places + 1).saturating_sub(digits.len())));
    out.push_str(digits);
    if places > 0 {
        out.insert(out.len() - places, '.');
    }
    out
}

fn fixed(number: f64, places: usize) -> String {
    match scaled(number, places) {
        Some(digits) => with_point(digits, places),
        None => format!("{number:.*}", places.min(MOST_DIGITS)) + &"0".repeat(places.saturating_sub(MOST_DIGITS)),
    }
}

/// The mantissa, with `places` digits after the point, and the exponent.
fn scientific(number: f64, places: usize) -> (String, i64) {
    // Up to this many places, a logarithm that is a little out shows as a wrong number of digits.
    const SAFE_PLACES: usize = 12;
    let exponent = number.log10().floor().clamp(-400.0, 400.0) as i64;
    if let Ok(shift @ ..20) = usize::try_from(places as i64 - exponent)
        && let Some(digits) = scaled(number, shift).filter(|_| places <= SAFE_PLACES)
        && digits.checked_ilog10() == Some(places as u32)
    {
        return (with_point(digits, places), exponent);
    }
    let mut mantissa = format!("{number:.*e}", places.min(MOST_DIGITS));
    let end = mantissa.rfind('e').unwrap_or(mantissa.len());
    let exponent = mantissa.get(end + 1..).and_then(|exponent| exponent.parse().ok()).unwrap_or(0);
    mantissa.truncate(end);
    mantissa.extend(repeat_n('0', places.saturating_sub(MOST_DIGITS)));
    (mantissa, exponent)
}

/// `g`. With `keeps_point`, a whole number ends in `.0`, and so the exponent appears one digit sooner.
fn general(number: f64, digits: usize, keeps_zeros: bool, keeps_point: bool) -> (String, Option<i64>) {
    let digits = if keeps_zeros { digits.max(1) } else { digits.clamp(1, MOST_DIGITS) };
    let (mantissa, exponent) = scientific(number, digits - 1);
    let is_fixed = (-4..digits as i64 - i64::from(keeps_point)).contains(&exponent);
    let mut out = if is_fixed { fixed(number, (digits as i64 - 1 - exponent) as usize) } else { mantissa };
    if !keeps_zeros && out.contains('.') {
        out.truncate(out.trim_end_matches('0').trim_end_matches('.').len());
    }
    if is_fixed && keeps_point && !out.contains('.') {
        out.push_str(".0");
    }
    (out, (!is_fixed).then_some(exponent))
}

fn shortest(number: f64, keeps_point: bool) -> (String, Option<i64>) {
    let repr = float_repr(number);
    match repr.split_once('e') {
        Some((mantissa, exponent)) => (mantissa.to_owned(), exponent.parse().ok()),
        None if keeps_point => (repr, None),
        None => (repr.trim_end_matches(".0").to_owned(), None),
    }
}

/// Spells a number that is not negative.
fn magnitude(number: f64, spec: &Spec, keeps_point: bool) -> String {
    let (number, places) = (if spec.kind == '%' { number * 100.0 } else { number }, spec.precision.unwrap_or(6));
    let (mut out, exponent) = match spec.kind {
        _ if number.is_nan() => ("nan".to_owned(), None),
        _ if number.is_infinite() => ("inf".to_owned(), None),
        'f' | 'F' | '%' => (fixed(number, places), None),
        'e' | 'E' => {
            let (mantissa, exponent) = scientific(number, places);
            (mantissa, Some(exponent))
        }
        NO_KIND if spec.precision.is_none() => shortest(number, keeps_point),
        kind => general(number, places, spec.is_alternate, keeps_point && kind == NO_KIND),
    };
    if spec.is_alternate && number.is_finite() && !out.contains('.') {
        out.push('.');
    }
    if let Some(exponent) = exponent {
        out.push_str(if exponent < 0 { "e-" } else { "e+" });
        out.extend((exponent.abs() < 10).then_some('0'));
        out.push_str(itoa::Buffer::new().format(exponent.abs()));
    }
    match spec.kind {
        '%' => out.push('%'),
        'E'..='G' => out.make_ascii_uppercase(),
        _ => {}
    }
    out
}

fn write_part(number: f64, spec: &Spec, keeps_point: bool, out: &mut String) -> PyResult<()> {
    if spec.precision.is_some_and(|precision| precision > i32::MAX as usize) {
        raise!(ValueError, "precision too big");
    }
    let body = magnitude(number.abs(), spec, keeps_point);
    let is_zero = || number.is_finite() && !body.bytes().any(|digit| matches!(digit, b'1'..=b'9'));
    let is_negative = number.is_sign_negative() && !number.is_nan() && !(spec.drops_negative_zero && is_zero());
    lay_out(is_negative, "", &body, spec, out)
}

/// `value` is only for error messages.
pub fn write_real(number: f64, spec: &Spec, value: &Value, out: &mut String) -> PyResult<()> {
    if !matches!(spec.kind, 'e'..='g' | 'E'..='G' | 'n' | '%' | NO_KIND) {
        return Err(spec.unknown_kind(value));
    }
    write_part(number, spec, true, out)
}

pub fn write_complex(number: &Complex, spec: &Spec, value: &Value, out: &mut String) -> PyResult<()> {
    match spec {
        _ if !matches!(spec.kind, 'e'..='g' | 'E'..='G' | 'n' | NO_KIND) => return Err(spec.unknown_kind(value)),
        Spec { fill: '0', .. } => raise!(ValueError, "Zero padding is not allowed in complex format specifier"),
        Spec { align: '=', .. } => raise!(ValueError, "'=' alignment flag is not allowed in complex format specifier"),
        _ => {}
    }
    let (mut part, mut body) = (Spec { width: 0, ..*spec }, String::new());
    let has_real_part = spec.kind != NO_KIND || number.real.to_bits() != 0;
    if has_real_part {
        write_part(number.real, &part, false, &mut body)?;
        part.sign = Some('+');
    }
    write_part(number.imaginary, &part, false, &mut body)?;
    let body = if has_real_part && spec.kind == NO_KIND { format!("({body}j)") } else { body + "j" };
    spec.pad("", &body, body.len(), out)
}
