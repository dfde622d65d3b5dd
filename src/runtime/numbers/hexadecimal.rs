//! `float.hex` and `float.fromhex`.

use num_bigint::BigInt;

use super::parse::split_sign;
use super::ratio_to_float;
use crate::runtime::error::unless;
use crate::runtime::prelude::*;

pub fn to_hex(number: f64) -> String {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    let (biased, fraction) = ((number.to_bits() >> 52 & 0x7ff) as i32, number.to_bits() & ((1 << 52) - 1));
    match (biased, fraction) {
        (0x7ff, _) => super::float_repr(number),
        (0, 0) => format!("{sign}0x0.0p+0"),
        (0, _) => format!("{sign}0x0.{fraction:013x}p-1022"),
        _ => format!("{sign}0x1.{fraction:013x}p{:+}", biased - 1023),
    }
}

pub fn from_hex(text: &str) -> PyResult<f64> {
    let text = text.trim_matches(|it: char| it.is_ascii() && it.is_whitespace()).to_ascii_lowercase();
    if let Some(special) = text.parse::<f64>().ok().filter(|_| text.contains('n')) {
        return Ok(special);
    }
    let (is_negative, unsigned) = split_sign(&text);
    let Some((digits, exponent)) = read(unsigned.strip_prefix("0x").unwrap_or(unsigned)) else {
        raise!(ValueError, "invalid hexadecimal floating-point string")
    };
    // Beyond these bounds the answer is zero or an overflow, whatever the digits are.
    let exponent = exponent.clamp(-1100 - digits.bits() as i64, 1100);
    let size = ratio_to_float(&(digits << exponent.max(0)), &(BigInt::from(1) << (-exponent).max(0)));
    match unless(Exc::OverflowError, size)? {
        Some(size) => Ok(if is_negative { -size } else { size }),
        None => raise!(OverflowError, "hexadecimal value too large to represent as a float"),
    }
}

/// All the digits as one integer, and the power of two that scales it.
fn read(text: &str) -> Option<(BigInt, i64)> {
    let (mantissa, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        || !split_sign(exponent).1.bytes().all(|digit| digit.is_ascii_digit())
    {
        return None;
    }
    let exponent = (exponent.parse::<f64>().ok()? as i64).saturating_sub(4 * fraction.len() as i64);
    Some((BigInt::parse_bytes(digits.as_bytes(), 16)?, exponent))
}
