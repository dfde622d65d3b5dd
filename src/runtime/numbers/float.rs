//! The methods of `float`.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::float_arithmetic::{float_binary, float_divide, round_float, with_floats};
use super::int_methods::as_instance_of;
use super::parse::number_text;
use super::{Int, as_float, comparisons, hexadecimal, operators, truncate};
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;
use crate::runtime::text::NUMBER_FORMAT;

pub static FLOAT: TypeSpec =
    TypeSpec::without_struct("float", kinds::FLOAT, &[METHODS, OPERATORS, COMPARISONS, NUMBER_FORMAT])
        .subclassable()
        .doc("A double-precision floating-point number.");

/// A method's receiver, which unlike an `f64` parameter must really be a float.
struct Float(f64);

impl FromArg<'_> for Float {
    #[inline]
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        as_float(value).map(Float).ok_or(Mismatch::Expected("float"))
    }
}

/// A finite float as `odd * 2 ** exponent`, or two zeros.
fn decompose(number: f64) -> (i64, i32) {
    if number == 0.0 {
        return (0, 0);
    }
    let (mantissa, exponent, sign) = num_traits::Float::integer_decode(number);
    let twos = mantissa.trailing_zeros();
    ((mantissa >> twos) as i64 * i64::from(sign), i32::from(exponent) + twos as i32)
}

/// A float as a fraction in lowest terms.
pub fn float_ratio(number: f64) -> PyResult<(BigInt, BigInt)> {
    if number.is_nan() {
        raise!(ValueError, "cannot convert NaN to integer ratio");
    }
    if number.is_infinite() {
        raise!(OverflowError, "cannot convert Infinity to integer ratio");
    }
    let (odd, exponent) = decompose(number);
    Ok((BigInt::from(odd) << exponent.max(0), BigInt::from(1) << (-exponent).max(0)))
}

/// A NaN equals nothing, so it hashes as the object that holds it.
pub(super) fn hash_float(number: f64, holder: &Value) -> i64 {
    if !number.is_finite() {
        return if number.is_nan() { ops::hash_identity(holder) } else { 314_159 * number.signum() as i64 };
    }
    // 2 ** 61 is one modulo the prime, so multiplying by a power of two rotates 61 bits.
    let (odd, exponent) = decompose(number);
    let (size, turn) = (odd.abs(), exponent.rem_euclid(61));
    ops::avoid_minus_one((size << turn & ops::HASH_MODULUS | size >> (61 - turn)) * odd.signum())
}

fn compare(op: OrderOp, Float(this): Float, other: &Value) -> PyResult {
    let order = match (as_float(other), Int::of(other)) {
        (Some(other), _) => this.partial_cmp(&other),
        (_, Some(other)) => other.order_with_float(this).map(Ordering::reverse),
        _ => return Ok(Value::NOT_IMPLEMENTED),
    };
    Ok(order.map_or(op == OrderOp::NotEqual, |order| ops::small::holds(op, &order, &Ordering::Equal)).into())
}

fn power(base: &Value, exponent: &Value, modulus: Option<&Value>) -> PyResult {
    if modulus.is_some() {
        raise!(TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
    }
    float_binary(BinaryOp::Power, base, exponent)
}

fn convert(value: &Value) -> PyResult<f64> {
    if let Some(number) = value.small_int() {
        return Ok(number as f64);
    }
    if value.exact_text().is_none()
        && let Some(number) = super::ask_for_float(value)?
    {
        return Ok(number);
    }
    match number_text(value).map(|text| super::parse_float(&text)) {
        Some(Some(number)) => Ok(number),
        Some(None) => raise!(ValueError, "could not convert string to float: {}", ops::repr(value)?),
        None => raise!(TypeError, "float() argument must be a string or a real number, not '{}'", value.type_name()),
    }
}

comparisons!(COMPARISONS for "float", Float, compare);

operators! { OPERATORS for "float", float_binary;
    Add: __add__ __radd__, Subtract: __sub__ __rsub__, Multiply: __mul__ __rmul__, Modulo: __mod__ __rmod__,
    TrueDivide: __truediv__ __rtruediv__, FloorDivide: __floordiv__ __rfloordiv__,
}

natives! { METHODS for "float":
    #[new]
    fn new(value: Option<&Value>, /) -> PyResult {
        match value {
            Some(value) if value.exact_float().is_some() => Ok(value.clone()),
            _ => value.map_or(Ok(0.0), convert).map(Value::float),
        }
    }

    fn __repr__(this: Float) -> String {
        super::float_repr(this.0)
    }

    fn __hash__(this: &Value) -> PyResult<i64> {
        Ok(hash_float(super::to_f64(this)?, this))
    }

    fn __bool__(this: Float) -> bool {
        this.0 != 0.0
    }

    fn __float__(this: Float) -> f64 {
        this.0
    }

    fn __pos__(this: Float) -> f64 {
        this.0
    }

    fn __neg__(this: Float) -> f64 {
        -this.0
    }

    fn __abs__(this: Float) -> f64 {
        this.0.abs()
    }

    fn __int__(this: Float) -> PyResult {
        truncate(this.0)
    }

    fn __trunc__(this: Float) -> PyResult {
        truncate(this.0)
    }

    fn __floor__(this: Float) -> PyResult {
        truncate(this.0.floor())
    }

    fn __ceil__(this: Float) -> PyResult {
        truncate(this.0.ceil())
    }

    fn __round__(this: Float, ndigits: OrNone<Index>, /) -> PyResult {
        round_float(this.0, ndigits.0.map(|digits| digits.0))
    }

    fn __divmod__(this: &Value, other: &Value, /) -> PyResult {
        with_floats(this, other, |a, b| float_divide(a, b).map(Value::from))
    }

    fn __rdivmod__(this: &Value, other: &Value, /) -> PyResult {
        with_floats(other, this, |a, b| float_divide(a, b).map(Value::from))
    }

    fn __pow__(this: &Value, other: &Value, modulus: OrNone<&Value>, /) -> PyResult {
        power(this, other, modulus.0)
    }

    fn __rpow__(this: &Value, other: &Value, modulus: OrNone<&Value>, /) -> PyResult {
        power(other, this, modulus.0)
    }

    fn __getnewargs__(this: Float) -> Value {
        Tuple::of([this.0.into()])
    }

    #[getter]
    fn real(this: Float) -> f64 {
        this.0
    }

    #[getter]
    fn imag(this: Float) -> f64 {
        let _ = this;
        0.0
    }

    /// The number itself, as it has no imaginary part.
    fn conjugate(this: Float) -> f64 {
        this.0
    }

    /// Whether it is a whole number.
    fn is_integer(this: Float) -> bool {
        this.0.fract() == 0.0
    }

    /// Its exact value, as a numerator and a positive denominator in lowest terms.
    fn as_integer_ratio(this: Float) -> PyResult<(BigInt, BigInt)> {
        float_ratio(this.0)
    }

    /// Its exact value, in hexadecimal.
    fn hex(this: Float) -> String {
        hexadecimal::to_hex(this.0)
    }

    /// Reads what `hex` writes.
    #[classmethod]
    fn fromhex(class: &Value, string: &str, /) -> PyResult {
        as_instance_of(class, hexadecimal::from_hex(string)?.into())
    }

    /// Converts a real number. Unlike `float()`, it refuses text.
    #[classmethod]
    fn from_number(class: &Value, number: f64, /) -> PyResult {
        as_instance_of(class, number.into())
    }
}
