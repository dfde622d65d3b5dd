//! Operators on fractions. Beside a float or a complex number, a fraction becomes a float.

use super::{Fraction, power, sign};
use crate::modules::numeric::math::gcd;
use crate::runtime::numbers::{Complex, as_float, comparisons, operators};
use crate::runtime::prelude::*;

pub fn add(a: &Value, b: &Value) -> PyResult {
    ops::binary(BinaryOp::Add, a, b)
}

pub fn subtract(a: &Value, b: &Value) -> PyResult {
    ops::binary(BinaryOp::Subtract, a, b)
}

pub fn multiply(a: &Value, b: &Value) -> PyResult {
    if b.small_int() == Some(1) { Ok(a.clone()) } else { ops::binary(BinaryOp::Multiply, a, b) }
}

pub fn floor_divide(a: &Value, b: &Value) -> PyResult {
    if b.small_int() == Some(1) { Ok(a.clone()) } else { ops::binary(BinaryOp::FloorDivide, a, b) }
}

/// Two integers without their common factor, and that factor. They are not both zero.
fn cancel(a: &Value, b: &Value) -> PyResult<(Value, Value, Value)> {
    let common = gcd(a, b)?;
    Ok((floor_divide(a, &common)?, floor_divide(b, &common)?, common))
}

impl Fraction {
    /// Cancelling first keeps the numbers small (Knuth, 4.5.1).
    pub(super) fn plus(&self, other: &Fraction) -> PyResult<Fraction> {
        let (own, others, shared) = cancel(&self.denominator, &other.denominator)?;
        let sum = add(&multiply(&self.numerator, &others)?, &multiply(&other.numerator, &own)?)?;
        let (numerator, shared, _) = cancel(&sum, &shared)?;
        Ok(Fraction { numerator, denominator: multiply(&own, &multiply(&others, &shared)?)? })
    }

    pub(super) fn times(&self, other: &Fraction) -> PyResult<Fraction> {
        let (a, d, _) = cancel(&self.numerator, &other.denominator)?;
        let (c, b, _) = cancel(&other.numerator, &self.denominator)?;
        Ok(Fraction { numerator: multiply(&a, &c)?, denominator: multiply(&b, &d)? })
    }

    pub(super) fn over(&self, other: &Fraction) -> PyResult<Fraction> {
        let Fraction { numerator, denominator } = other.absolute()?;
        match sign(&other.numerator) {
            0 => raise!(ZeroDivisionError, "Fraction(1, 0)"),
            sign => self.times(&Fraction { numerator: multiply(&denominator, &sign.into())?, denominator: numerator }),
        }
    }

    /// The exponent is an integer.
    pub(super) fn to_the(&self, exponent: &Value) -> PyResult<Fraction> {
        if sign(exponent) < 0 {
            return Fraction::whole(1.into()).over(self)?.to_the(&subtract(&0.into(), exponent)?);
        }
        Ok(Fraction { numerator: power(&self.numerator, exponent)?, denominator: power(&self.denominator, exponent)? })
    }

    /// Both numerators, over the product of the denominators.
    pub(super) fn cross(&self, other: &Fraction) -> PyResult<(Value, Value)> {
        Ok((multiply(&self.numerator, &other.denominator)?, multiply(&other.numerator, &self.denominator)?))
    }

    pub(super) fn holds(&self, op: OrderOp, other: &Fraction) -> PyResult<bool> {
        self.cross(other).and_then(|(left, right)| ops::test(op, &left, &right))
    }
}

fn exact(op: BinaryOp, left: &Fraction, right: &Fraction) -> PyResult {
    Ok(Value::from(match op {
        BinaryOp::Add => left.plus(right)?,
        BinaryOp::Subtract => left.plus(&right.negated()?)?,
        BinaryOp::Multiply => left.times(right)?,
        BinaryOp::TrueDivide => left.over(right)?,
        BinaryOp::Power if right.is_whole() => left.to_the(&right.numerator)?,
        BinaryOp::Power => return power(&left.to_float()?, &right.to_float()?),
        _ => {
            let result = left.cross(right).and_then(|(a, b)| ops::binary(op, &a, &b))?;
            if op == BinaryOp::FloorDivide {
                return Ok(result);
            }
            Fraction::whole(result).over(&Fraction::whole(multiply(&left.denominator, &right.denominator)?))?
        }
    }))
}

fn arithmetic(op: BinaryOp, left: &Value, right: &Value) -> PyResult {
    let is_inexact = |value: &Value| as_float(value).is_some() || value.cast::<Complex>().is_some();
    match (Fraction::of(left)?, Fraction::of(right)?) {
        // An integer to a whole, non-negative power stays an integer.
        (_, Some(b))
            if op == BinaryOp::Power
                && left.cast::<Fraction>().is_none()
                && b.is_whole()
                && sign(&b.numerator) >= 0 =>
        {
            power(left, &b.numerator)
        }
        (Some(a), Some(b)) => exact(op, &a, &b),
        (Some(a), None) if is_inexact(right) => ops::binary(op, &a.to_float()?, right),
        (None, Some(b)) if is_inexact(left) => ops::binary(op, left, &b.to_float()?),
        _ => Ok(Value::NOT_IMPLEMENTED),
    }
}

fn quotient_and_remainder(left: &Value, right: &Value) -> PyResult {
    match arithmetic(BinaryOp::FloorDivide, left, right)? {
        refusal if refusal.is_not_implemented() => Ok(refusal),
        quotient => Ok((quotient, arithmetic(BinaryOp::Modulo, left, right)?).into()),
    }
}

fn compare(op: OrderOp, this: &Fraction, other: &Value) -> PyResult {
    let is_equality = matches!(op, OrderOp::Equal | OrderOp::NotEqual);
    let on_the_line = other.cast::<Complex>().filter(|it| is_equality && it.imaginary == 0.0).map(|it| it.real);
    let other = match as_float(other).or(on_the_line) {
        Some(number) if !number.is_finite() => return Ok(ops::small::holds(op, &0.0, &number).into()),
        Some(number) => Some(Fraction::from_float(number)?),
        None => Fraction::of(other)?,
    };
    other.map_or(Ok(Value::NOT_IMPLEMENTED), |other| this.holds(op, &other).map(Value::from))
}

comparisons!(pub COMPARISONS for "Fraction", &Fraction, compare);

operators! { pub OPERATORS for "Fraction", arithmetic;
    Add: __add__ __radd__, Subtract: __sub__ __rsub__, Multiply: __mul__ __rmul__, Modulo: __mod__ __rmod__,
    TrueDivide: __truediv__ __rtruediv__, FloorDivide: __floordiv__ __rfloordiv__, Power: __pow__ __rpow__,
}

natives! { pub METHODS for "Fraction":
    fn __divmod__(this: &Value, other: &Value, /) -> PyResult {
        quotient_and_remainder(this, other)
    }

    fn __rdivmod__(this: &Value, other: &Value, /) -> PyResult {
        quotient_and_remainder(other, this)
    }
}
