//! Arithmetic on complex numbers. A real operand has no imaginary part at all, so it cannot disturb a signed zero.

use super::Complex;
use super::float_arithmetic::real_operand;
use super::int_arithmetic::division_by_zero;
use crate::runtime::prelude::*;

const ONE: Complex = Complex::new(1.0, 0.0);

enum Operand {
    Real(f64),
    Complex(Complex),
}

impl Operand {
    #[inline]
    fn of(value: &Value) -> PyResult<Option<Operand>> {
        match value.cast::<Complex>() {
            Some(complex) => Ok(Some(Operand::Complex(**complex))),
            None => Ok(real_operand(value)?.map(Operand::Real)),
        }
    }

    fn widened(&self) -> Complex {
        match *self {
            Operand::Real(real) => Complex::new(real, 0.0),
            Operand::Complex(complex) => complex,
        }
    }
}

pub fn complex_binary(op: BinaryOp, left: &Value, right: &Value) -> PyResult {
    let (Some(left), Some(right)) = (Operand::of(left)?, Operand::of(right)?) else {
        return Ok(Value::NOT_IMPLEMENTED);
    };
    let (a, b) = (left.widened(), right.widened());
    let (left_is_real, right_is_real) = (matches!(left, Operand::Real(_)), matches!(right, Operand::Real(_)));
    let imaginary_sum = |second: f64| match (left_is_real, right_is_real) {
        (true, _) => second,
        (_, true) => a.imaginary,
        _ => a.imaginary + second,
    };
    Ok(Value::from(match op {
        BinaryOp::Add => Complex::new(a.real + b.real, imaginary_sum(b.imaginary)),
        BinaryOp::Subtract => Complex::new(a.real - b.real, imaginary_sum(-b.imaginary)),
        BinaryOp::Multiply if left_is_real => b.map(|part| part * a.real),
        BinaryOp::Multiply if right_is_real => a.map(|part| part * b.real),
        BinaryOp::Multiply => product(a, b),
        BinaryOp::TrueDivide if b.is_zero() => return Err(division_by_zero()),
        BinaryOp::TrueDivide if right_is_real => a.map(|part| part / b.real),
        BinaryOp::TrueDivide => quotient(a.real, (!left_is_real).then_some(a.imaginary), b),
        _ => complex_power(a, b)?,
    }))
}

impl Complex {
    pub(super) fn is_zero(self) -> bool {
        self.real == 0.0 && self.imaginary == 0.0
    }

    pub(super) fn is_infinite(self) -> bool {
        self.real.is_infinite() || self.imaginary.is_infinite()
    }

    fn is_lost(self) -> bool {
        self.real.is_nan() && self.imaginary.is_nan()
    }

    pub(super) fn map(self, change: impl Fn(f64) -> f64) -> Complex {
        Complex::new(change(self.real), change(self.imaginary))
    }

    /// A finite number that points the same way, which recovers the infinities that NaNs would swallow.
    fn direction(self) -> Complex {
        match self.is_infinite() {
            true => self.map(|part| f64::from(part.is_infinite()).copysign(part)),
            false => self.map(|part| if part.is_nan() { 0.0 } else { part }),
        }
    }

    pub(super) fn conjugate(self) -> Complex {
        Complex::new(self.real, -self.imaginary)
    }

    fn times(self, other: Complex) -> Complex {
        Complex::new(
            self.real * other.real - self.imaginary * other.imaginary,
            self.real * other.imaginary + self.imaginary * other.real,
        )
    }
}

fn product(a: Complex, b: Complex) -> Complex {
    let result = a.times(b);
    if result.is_lost() && (a.is_infinite() || b.is_infinite()) {
        return a.direction().times(b.direction()).map(|part| part * f64::INFINITY);
    }
    result
}

/// Smith's method: scaling by the divisor's larger part avoids needless overflow.
fn quotient(real: f64, imaginary: Option<f64>, divisor: Complex) -> Complex {
    let plus_imaginary = |term: f64, factor: f64| imaginary.map_or(term, |imaginary| term + imaginary * factor);
    let result = if divisor.real.abs() >= divisor.imaginary.abs() {
        let ratio = divisor.imaginary / divisor.real;
        let scale = divisor.real + divisor.imaginary * ratio;
        Complex::new(plus_imaginary(real, ratio), plus_imaginary(-real * ratio, 1.0)).map(|part| part / scale)
    } else {
        let ratio = divisor.real / divisor.imaginary;
        let scale = divisor.real * ratio + divisor.imaginary;
        Complex::new(plus_imaginary(real * ratio, 1.0), plus_imaginary(-real, ratio)).map(|part| part / scale)
    };
    let dividend = Complex::new(real, imaginary.unwrap_or(0.0));
    let is_finite = |number: Complex| number.real.is_finite() && number.imaginary.is_finite();
    let size = match result.is_lost() {
        true if dividend.is_infinite() && is_finite(divisor) => f64::INFINITY,
        true if divisor.is_infinite() && is_finite(dividend) => 0.0,
        _ => return result,
    };
    dividend.direction().times(divisor.direction().conjugate()).map(|part| part * size)
}

pub fn complex_power(base: Complex, exponent: Complex) -> PyResult<Complex> {
    let undefined = || Exc::ZeroDivisionError.raise("zero to a negative or complex power");
    let result = if exponent.imaginary == 0.0 && exponent.real.fract() == 0.0 && exponent.real.abs() <= 100.0 {
        match whole_power(base, exponent.real.abs() as u32) {
            power if exponent.real >= 0.0 => power,
            power if power.is_zero() => return Err(undefined()),
            power => quotient(1.0, Some(0.0), power),
        }
    } else if base.is_zero() {
        if exponent.imaginary != 0.0 || exponent.real < 0.0 {
            return Err(undefined());
        }
        Complex::new(0.0, 0.0)
    } else {
        let (radius, angle) = (base.real.hypot(base.imaginary), base.imaginary.atan2(base.real));
        let (mut length, mut phase) = (radius.powf(exponent.real), angle * exponent.real);
        if exponent.imaginary != 0.0 {
            length *= (-angle * exponent.imaginary).exp();
            phase += exponent.imaginary * radius.ln();
        }
        if phase.is_infinite() {
            return Err(undefined());
        }
        Complex::new(length * phase.cos(), length * phase.sin())
    };
    if result.is_infinite() {
        raise!(OverflowError, "complex exponentiation");
    }
    Ok(result)
}

fn whole_power(base: Complex, exponent: u32) -> Complex {
    let squares = std::iter::successors(Some(base), |&square| Some(product(square, square)));
    let bits = 0..u32::BITS - exponent.leading_zeros();
    bits.zip(squares).filter(|(bit, _)| exponent >> bit & 1 == 1).map(|(_, square)| square).fold(ONE, product)
}
