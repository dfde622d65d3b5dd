//! Running totals for `sum`, which keep numbers unboxed and floats accurate.

use super::float_arithmetic::real_operand;
use super::{Complex, Int, from_i128};
use crate::runtime::prelude::*;

/// Neumaier's sum: it carries what each addition rounds away.
#[derive(Clone, Copy, Default)]
pub struct CompensatedSum {
    rounded: f64,
    lost: f64,
}

impl CompensatedSum {
    pub fn new(start: f64) -> Self {
        Self { rounded: start, lost: 0.0 }
    }

    #[inline]
    pub fn add(&mut self, term: f64) {
        let (large, small) = if self.rounded.abs() >= term.abs() { (self.rounded, term) } else { (term, self.rounded) };
        self.rounded += term;
        self.lost += (large - self.rounded) + small;
    }

    pub fn value(self) -> f64 {
        if self.lost != 0.0 && self.lost.is_finite() { self.rounded + self.lost } else { self.rounded }
    }
}

/// It only ever moves down this list.
pub enum Total {
    Int(i128),
    Float(CompensatedSum),
    Complex(CompensatedSum, CompensatedSum),
    Other(Value),
}

impl Total {
    pub fn new(start: Value) -> Total {
        match (start.small_int(), start.exact_float(), start.exact::<Complex>()) {
            (Some(number), ..) => Total::Int(number.into()),
            (_, Some(number), _) => Total::Float(CompensatedSum::new(number)),
            (.., Some(it)) => Total::Complex(CompensatedSum::new(it.real), CompensatedSum::new(it.imaginary)),
            _ => Total::Other(start),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, term: &Value) -> PyResult<()> {
        match self {
            Total::Int(total) if let Some(term) = term.small_int() => *total += i128::from(term),
            Total::Float(total) if let Some(term) = term.exact_float() => total.add(term),
            _ => self.add_mixed(term)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn add_mixed(&mut self, term: &Value) -> PyResult<()> {
        match self {
            Total::Int(total) if let Some(truth) = term.as_bool() => *total += i128::from(truth),
            Total::Float(total) if let Some(term) = Int::of(term) => total.add(term.to_f64()?),
            Total::Complex(real, imaginary) if let Some(term) = term.exact::<Complex>() => {
                real.add(term.real);
                imaginary.add(term.imaginary);
            }
            Total::Complex(real, _) if let Some(term) = real_operand(term)? => real.add(term),
            Total::Other(total) => *total = ops::binary(BinaryOp::Add, total, term)?,
            _ => *self = Total::new(ops::binary(BinaryOp::Add, &self.value(), term)?),
        }
        Ok(())
    }

    pub fn value(&self) -> Value {
        match self {
            Total::Int(total) => from_i128(*total),
            Total::Float(total) => total.value().into(),
            Total::Complex(real, imaginary) => Complex::new(real.value(), imaginary.value()).into(),
            Total::Other(total) => total.clone(),
        }
    }
}
