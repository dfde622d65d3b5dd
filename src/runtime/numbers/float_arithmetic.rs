//! Arithmetic on floats, with Python's signs and errors.

use super::complex_arithmetic::complex_power;
use super::int_arithmetic::{division_by_zero, round_to_tens};
use super::{Complex, Int, as_float, float_ratio};
use crate::runtime::error::unless;
use crate::runtime::prelude::*;

/// A float or an integer, which are what a float's operators take.
#[inline]
pub fn real_operand(value: &Value) -> PyResult<Option<f64>> {
    as_float(value).map(Ok).or_else(|| Int::of(value).map(Int::to_f64)).transpose()
}

#[inline]
pub fn with_floats(left: &Value, right: &Value, apply: impl FnOnce(f64, f64) -> PyResult) -> PyResult {
    real_operand(left)?.zip(real_operand(right)?).map_or(Ok(Value::NOT_IMPLEMENTED), |(a, b)| apply(a, b))
}

pub fn float_binary(op: BinaryOp, left: &Value, right: &Value) -> PyResult {
    with_floats(left, right, |a, b| {
        Ok(Value::float(match op {
            BinaryOp::Add => a + b,
            BinaryOp::Subtract => a - b,
            BinaryOp::Multiply => a * b,
            BinaryOp::TrueDivide if b == 0.0 => return Err(division_by_zero()),
            BinaryOp::TrueDivide => a / b,
            BinaryOp::FloorDivide => float_divide(a, b)?.0,
            BinaryOp::Modulo => float_divide(a, b)?.1,
            BinaryOp::Power => return float_power(a, b),
            _ => return Ok(Value::NOT_IMPLEMENTED),
        }))
    })
}

/// The floor of the quotient, and a remainder with the divisor's sign.
#[inline]
pub fn float_divide(dividend: f64, divisor: f64) -> PyResult<(f64, f64)> {
    if divisor == 0.0 {
        return Err(division_by_zero());
    }
    let rest = dividend % divisor;
    let wraps = rest != 0.0 && (rest < 0.0) != (divisor < 0.0);
    // The division can land just beside the whole number that it should give.
    let near = (dividend - rest) / divisor - f64::from(wraps);
    let quotient = if near - near.floor() > 0.5 { near.ceil() } else { near.floor() };
    Ok((quotient.copysign(dividend / divisor), if wraps { rest + divisor } else { rest.copysign(divisor) }))
}

pub fn float_power(base: f64, exponent: f64) -> PyResult {
    let result = base.powf(exponent);
    if result.is_finite() || !base.is_finite() || !exponent.is_finite() {
        return Ok(result.into());
    }
    if base == 0.0 {
        raise!(ZeroDivisionError, "zero to a negative power");
    }
    if result.is_nan() {
        return complex_power(Complex::new(base, 0.0), Complex::new(exponent, 0.0)).map(Value::from);
    }
    Err(Raised::new(Exc::OverflowError.with([libc::ERANGE.into(), "Numerical result out of range".into()])))
}

#[inline]
pub fn round_float(number: f64, digits: Option<i64>) -> PyResult {
    match digits {
        Some(digits) => round_to_digits(number, digits).map(Value::float),
        None => super::truncate(number.round_ties_even()),
    }
}

/// It rounds the float's exact value, not its shortest spelling.
fn round_to_digits(number: f64, digits: i64) -> PyResult<f64> {
    if !number.is_finite() || digits > 323 {
        return Ok(number);
    }
    if digits < 0 {
        let (numerator, denominator) = float_ratio(number)?;
        let rounded = Value::from(round_to_tens(&numerator, &denominator, digits.unsigned_abs()));
        return match unless(Exc::OverflowError, super::to_f64(&rounded))? {
            Some(rounded) => Ok(rounded.copysign(number)),
            None => raise!(OverflowError, "rounded value too large to represent"),
        };
    }
    if let Some(scale) = 10i64.checked_pow(digits as u32).map(|scale| scale as f64) {
        // Away from a tie, the error of scaling cannot change which way it rounds.
        let scaled = number * scale;
        if scaled.abs() < 1e12 && (scaled - scaled.round()).abs() < 0.499 {
            return Ok(scaled.round() / scale);
        }
    }
    Ok(format!("{number:.*}", digits as usize).parse().unwrap_or(number))
}
