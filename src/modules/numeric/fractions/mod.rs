//! The `fractions` module.

mod arithmetic;
mod construct;

use num_bigint::BigInt;

use self::arithmetic::{add, floor_divide, multiply, subtract};
use crate::runtime::import::{ModuleDef, import};
use crate::runtime::numbers::{Int, as_float, index, truncate};
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef { classes: &[class_of::<Fraction>], ..ModuleDef::named("fractions") };

native_type! {
    /// Two exact integers with no common factor, the second positive.
    #[py("Fraction", module("fractions"), bare_name, subclassable, copy,
        doc("An exact ratio of two integers, in lowest terms."),
        methods(&[METHODS, construct::METHODS, arithmetic::METHODS, arithmetic::OPERATORS, arithmetic::COMPARISONS]))]
    #[derive(Clone)]
    pub struct Fraction { numerator: Value, denominator: Value }
}

fn sign(integer: &Value) -> i64 {
    Int::of(integer).map_or(0, |integer| integer.clamped().signum())
}

fn power(base: &Value, exponent: &Value) -> PyResult {
    ops::binary(BinaryOp::Power, base, exponent)
}

impl Fraction {
    fn whole(numerator: Value) -> Fraction {
        Fraction { numerator, denominator: 1.into() }
    }

    fn is_whole(&self) -> bool {
        self.denominator.small_int() == Some(1)
    }

    fn negated(&self) -> PyResult<Fraction> {
        Ok(Fraction { numerator: subtract(&0.into(), &self.numerator)?, ..self.clone() })
    }

    fn absolute(&self) -> PyResult<Fraction> {
        if sign(&self.numerator) < 0 { self.negated() } else { Ok(self.clone()) }
    }

    fn to_float(&self) -> PyResult {
        ops::binary(BinaryOp::TrueDivide, &self.numerator, &self.denominator)
    }

    fn floor(&self) -> PyResult {
        floor_divide(&self.numerator, &self.denominator)
    }

    fn ceil(&self) -> PyResult {
        add(&self.floor()?, &i32::from(!self.is_whole()).into())
    }

    fn truncated(&self) -> PyResult {
        if sign(&self.numerator) < 0 { self.ceil() } else { self.floor() }
    }

    /// The nearest integer. A tie goes to the even one.
    fn rounded(&self) -> PyResult {
        let half_up = self.plus(&Fraction { numerator: 1.into(), denominator: 2.into() })?.floor()?;
        let is_tie = self.denominator.small_int() == Some(2);
        if is_tie { ops::binary(BinaryOp::And, &half_up, &(-2).into()) } else { Ok(half_up) }
    }

    /// The nearest fraction with a denominator up to `limit`: the last convergent of the continued fraction
    /// that fits, or the largest step from there towards the next.
    fn limited(&self, limit: &Value) -> PyResult<Fraction> {
        let step = |from: &Fraction, along: &Fraction, count: &Value| -> PyResult<Fraction> {
            let numerator = add(&from.numerator, &multiply(count, &along.numerator)?)?;
            Ok(Fraction { numerator, denominator: add(&from.denominator, &multiply(count, &along.denominator)?)? })
        };
        let (mut earlier, mut latest) =
            (Fraction::whole(0.into()), Fraction { numerator: 1.into(), denominator: 0.into() });
        let (mut dividend, mut divisor) = (self.numerator.clone(), self.denominator.clone());
        while sign(&divisor) != 0 {
            let next = step(&earlier, &latest, &floor_divide(&dividend, &divisor)?)?;
            if ops::test(OrderOp::Greater, &next.denominator, limit)? {
                let room = floor_divide(&subtract(limit, &earlier.denominator)?, &latest.denominator)?;
                let rival = step(&earlier, &latest, &room)?;
                let error = |near: &Fraction| self.plus(&near.negated()?)?.absolute();
                return Ok(if error(&rival)?.holds(OrderOp::Less, &error(&latest)?)? { rival } else { latest });
            }
            (earlier, latest) = (latest, next);
            (dividend, divisor) = (divisor.clone(), ops::binary(BinaryOp::Modulo, &dividend, &divisor)?);
        }
        Ok(latest)
    }
}

natives! { METHODS for "Fraction":
    fn __repr__(this: This<Fraction>) -> PyResult<String> {
        Ok(format!("{}({}, {})", this.value.class().name(), ops::str(&this.numerator)?, ops::str(&this.denominator)?))
    }

    fn __str__(this: &Fraction) -> PyResult {
        let numerator = ops::str(&this.numerator)?;
        let denominator = ops::str(&this.denominator)?;
        Ok(if this.is_whole() { numerator.into() } else { format!("{numerator}/{denominator}").into() })
    }

    fn __format__(this: &Value, format_spec: &Text, /) -> PyResult {
        if format_spec.is_empty() {
            return ops::str(this).map(Value::from);
        }
        call_method(&import("_fraction_format")?, "format_fraction", &[this.clone(), format_spec.into()])
    }

    fn __hash__(this: &Fraction) -> PyResult<i64> {
        // Division modulo the prime, which makes equal integers and floats hash alike.
        let Some(inverse) = BigInt::from(ops::hash(&this.denominator)?).modinv(&ops::HASH_MODULUS.into()) else {
            return ops::hash(&(f64::INFINITY * sign(&this.numerator) as f64).into());
        };
        ops::hash(&multiply(&this.numerator, &inverse.into())?)
    }

    fn __bool__(this: &Fraction) -> bool {
        sign(&this.numerator) != 0
    }

    fn __pos__(this: &Obj<Fraction>) -> Value {
        this.into()
    }

    fn __neg__(this: &Fraction) -> PyResult<Fraction> {
        this.negated()
    }

    fn __abs__(this: &Fraction) -> PyResult<Fraction> {
        this.absolute()
    }

    fn __float__(this: &Fraction) -> PyResult {
        this.to_float()
    }

    fn __int__(this: &Fraction) -> PyResult {
        this.truncated()
    }

    fn __trunc__(this: &Fraction) -> PyResult {
        this.truncated()
    }

    fn __floor__(this: &Fraction) -> PyResult {
        this.floor()
    }

    fn __ceil__(this: &Fraction) -> PyResult {
        this.ceil()
    }

    fn __round__(this: &Fraction, ndigits: OrNone<Int<'_>>) -> PyResult {
        let Some(digits) = ndigits.0 else { return this.rounded() };
        let scale = Fraction::whole(10.into()).to_the(&digits.into())?;
        Ok(Fraction::whole(this.times(&scale)?.rounded()?).over(&scale)?.into())
    }

    #[getter]
    fn numerator(this: &Fraction) -> Value {
        this.numerator.clone()
    }

    #[getter]
    fn denominator(this: &Fraction) -> Value {
        this.denominator.clone()
    }

    #[getter]
    fn real(this: &Obj<Fraction>) -> Value {
        this.into()
    }

    #[getter]
    fn imag(this: &Fraction) -> i32 {
        let _ = this;
        0
    }

    /// The number itself, as it has no imaginary part.
    fn conjugate(this: &Obj<Fraction>) -> Value {
        this.into()
    }

    /// Whether the denominator is 1.
    fn is_integer(this: &Fraction) -> bool {
        this.is_whole()
    }

    /// The pair (numerator, denominator).
    fn as_integer_ratio(this: &Fraction) -> Value {
        (&this.numerator, &this.denominator).into()
    }

    /// The nearest fraction whose denominator is at most `max_denominator`.
    fn limit_denominator(this: &Fraction, max_denominator: Value = 1_000_000.into()) -> PyResult<Fraction> {
        let limit = as_float(&max_denominator).map_or_else(|| index(&max_denominator), truncate)?;
        if sign(&limit) < 1 {
            raise!(ValueError, "max_denominator should be at least 1");
        }
        this.limited(&limit)
    }
}
