//! The protocols that turn any object into a number: `__index__`, `__int__` and `__float__`.

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::Int;
use crate::runtime::prelude::*;

/// Whether the value can stand for an integer.
#[inline]
pub fn has_index(value: &Value) -> bool {
    value.small_int().is_some() || value.class().special(Special::Index).is_some()
}

/// Runs `read` on the integer that the value stands for.
#[inline]
pub fn with_index<R>(value: &Value, read: impl FnOnce(Int) -> R) -> PyResult<R> {
    #[inline(never)]
    fn ask(value: &Value) -> PyResult {
        ops::call_special(value, Special::Index, [])
            .unwrap_or_else(|| raise!(TypeError, "'{}' object cannot be interpreted as an integer", value.type_name()))
    }
    if let Some(int) = Int::of(value) {
        return Ok(read(int));
    }
    returned_int(&ask(value)?, "__index__").map(read)
}

pub(super) fn returned_int<'a>(result: &'a Value, method: &str) -> PyResult<Int<'a>> {
    Int::of(result)
        .ok_or_else(|| Exc::TypeError.raise(format!("{method} returned non-int (type {})", result.type_name())))
}

/// An exact `int`, through `__index__`.
#[inline]
pub fn index(value: &Value) -> PyResult {
    with_index(value, |int| int.into())
}

/// Through `__index__`.
pub fn to_bigint(value: &Value) -> PyResult<BigInt> {
    with_index(value, |int| int.big().into_owned())
}

/// Through `__index__`; raises `OverflowError` beyond 64 bits.
#[inline]
pub fn to_i64(value: &Value) -> PyResult<i64> {
    #[inline(never)]
    fn general(value: &Value) -> PyResult<i64> {
        with_index(value, |int| int.to_i64())?
            .ok_or_else(|| Exc::OverflowError.raise("Python int too large to convert to C ssize_t"))
    }
    value.small_int().map_or_else(|| general(value), Ok)
}

/// Through `__index__`; saturates.
#[inline]
pub fn to_clamped_i64(value: &Value) -> PyResult<i64> {
    value.small_int().map_or_else(|| with_index(value, |int| int.clamped()), Ok)
}

/// A position or a count of items, through `__index__`; raises `overflow` beyond 64 bits.
#[inline]
pub fn to_size(value: &Value, overflow: Exc) -> PyResult<i64> {
    with_index(value, |int| int.to_i64())?
        .ok_or_else(|| overflow.raise(format!("cannot fit '{}' into an index-sized integer", value.type_name())))
}

/// A `float`, or an instance of a subclass.
#[inline]
pub fn as_float(value: &Value) -> Option<f64> {
    value.native().exact_float()
}

/// Through `__float__` or `__index__`.
#[inline]
pub fn to_f64(value: &Value) -> PyResult<f64> {
    match as_float(value).or_else(|| value.small_int().map(|number| number as f64)) {
        Some(number) => Ok(number),
        None => ask_for_float(value)?
            .ok_or_else(|| Exc::TypeError.raise(format!("must be real number, not {}", value.type_name()))),
    }
}

/// `None` if the value has neither `__float__` nor `__index__`.
pub(super) fn ask_for_float(value: &Value) -> PyResult<Option<f64>> {
    let Some(result) = ops::call_special(value, Special::Float, []).transpose()? else {
        return has_index(value).then(|| with_index(value, |int| int.to_f64())?).transpose();
    };
    if as_float(&result).is_none() {
        raise!(TypeError, "{}.__float__ returned non-float (type {})", value.type_name(), result.type_name());
    }
    Ok(as_float(&result))
}

/// The `int` that is left when a float's fraction is dropped.
#[inline]
pub fn truncate(number: f64) -> PyResult {
    if number.abs() < 4e18 {
        return Ok((number as i64).into());
    }
    match BigInt::from_f64(number) {
        Some(whole) => Ok(whole.into()),
        None if number.is_nan() => raise!(ValueError, "cannot convert float NaN to integer"),
        None => raise!(OverflowError, "cannot convert float infinity to integer"),
    }
}

#[inline]
pub fn from_i128(number: i128) -> Value {
    i64::try_from(number).map_or_else(|_| BigInt::from(number).into(), Value::from)
}
