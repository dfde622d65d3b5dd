//! The methods of `complex`.

use super::complex_arithmetic::complex_binary;
use super::float::hash_float;
use super::int_methods::as_instance_of;
use super::parse::parse_complex;
use super::{Int, as_float, ask_for_float, comparisons, float_repr, operators};
use crate::runtime::prelude::*;
use crate::runtime::text::NUMBER_FORMAT;

native_type! {
    #[py("complex", methods(&[METHODS, OPERATORS, EQUALITY, NUMBER_FORMAT]), subclassable,
        doc("A complex number."))]
    #[derive(Clone, Copy, PartialEq)]
    pub struct Complex { pub real: f64, pub imaginary: f64 }
}

impl Complex {
    pub const fn new(real: f64, imaginary: f64) -> Complex {
        Complex { real, imaginary }
    }

    /// A complex number, or anything with `__complex__`.
    fn ask(value: &Value) -> PyResult<Option<Complex>> {
        if value.small_int().is_some() || value.exact_float().is_some() {
            return Ok(None);
        }
        let Some(method) = ops::bound_from_class(value, "__complex__")? else { return Ok(None) };
        let result = call(&method, &[])?;
        match result.cast::<Complex>() {
            Some(complex) => Ok(Some(**complex)),
            None => raise!(TypeError, "__complex__ returned non-complex (type {})", result.type_name()),
        }
    }
}

/// An argument of `complex()`: its real part, and its imaginary part if it has one.
fn parts(value: &Value, complaint: &str) -> PyResult<(f64, Option<f64>)> {
    if let Some(complex) = Complex::ask(value)? {
        return Ok((complex.real, Some(complex.imaginary)));
    }
    match value.exact_float().map_or_else(|| ask_for_float(value), |real| Ok(Some(real)))? {
        Some(real) => Ok((real, None)),
        None => raise!(TypeError, "{complaint}, not {}", value.type_name()),
    }
}

fn convert(value: &Value, complaint: &str) -> PyResult<Complex> {
    parts(value, complaint).map(|(real, imaginary)| Complex::new(real, imaginary.unwrap_or(0.0)))
}

fn equality(op: OrderOp, this: &Complex, other: &Value) -> PyResult {
    let is_equal = match (other.cast::<Complex>(), as_float(other), Int::of(other)) {
        (Some(other), ..) => *this == **other,
        (_, Some(other), _) => *this == Complex::new(other, 0.0),
        (.., Some(other)) => this.imaginary == 0.0 && other.order_with_float(this.real).is_some_and(|it| it.is_eq()),
        _ => return Ok(Value::NOT_IMPLEMENTED),
    };
    Ok((is_equal == (op == OrderOp::Equal)).into())
}

fn power(base: &Value, exponent: &Value, modulus: Option<&Value>) -> PyResult {
    if modulus.is_some() {
        raise!(ValueError, "complex modulo");
    }
    complex_binary(BinaryOp::Power, base, exponent)
}

comparisons!(EQUALITY for "complex", &Complex, equality; __eq__ Equal __ne__ NotEqual);

operators! { OPERATORS for "complex", complex_binary;
    Add: __add__ __radd__, Subtract: __sub__ __rsub__, Multiply: __mul__ __rmul__, TrueDivide: __truediv__ __rtruediv__,
}

natives! { METHODS for "complex":
    #[new]
    fn new(real: Option<&Value>, imag: Option<&Value>) -> PyResult<Complex> {
        let Some(imag) = imag else {
            let Some(only) = real else { return Ok(Complex::new(0.0, 0.0)) };
            return match only.as_str() {
                Some(text) => parse_complex(text)
                    .ok_or_else(|| Exc::ValueError.raise("complex() arg is a malformed string")),
                None => convert(only, "complex() argument must be a string or a number"),
            };
        };
        let first =
            real.map_or(Ok((0.0, None)), |real| parts(real, "complex() argument 'real' must be a real number"))?;
        let second = parts(imag, "complex() argument 'imag' must be a real number")?;
        Ok(Complex::new(second.1.map_or(first.0, |it| first.0 - it), first.1.map_or(second.0, |it| second.0 + it)))
    }

    /// Converts a number. Unlike `complex()`, it refuses text.
    #[classmethod]
    fn from_number(class: &Value, number: &Value, /) -> PyResult {
        as_instance_of(class, convert(number, "must be real number")?.into())
    }

    fn __repr__(this: &Complex) -> String {
        let (real, imaginary) = (float_repr(this.real), float_repr(this.imaginary));
        let (real, imaginary) = (real.trim_end_matches(".0"), imaginary.trim_end_matches(".0"));
        match real {
            "0" => format!("{imaginary}j"),
            _ => format!("({real}{}{imaginary}j)", if imaginary.starts_with('-') { "" } else { "+" }),
        }
    }

    fn __hash__(this: This<Complex>) -> i64 {
        let (real, imaginary) = (hash_float(this.real, this.value), hash_float(this.imaginary, this.value));
        ops::avoid_minus_one(real.wrapping_add(imaginary.wrapping_mul(1_000_003)))
    }

    fn __bool__(this: &Complex) -> bool {
        !this.is_zero()
    }

    fn __complex__(this: &Obj<Complex>) -> Value {
        this.into()
    }

    fn __pos__(this: &Obj<Complex>) -> Value {
        this.into()
    }

    fn __neg__(this: &Complex) -> Complex {
        this.map(|part| -part)
    }

    fn __abs__(this: &Complex) -> PyResult<f64> {
        let length = this.real.hypot(this.imaginary);
        if length.is_infinite() && !this.is_infinite() {
            raise!(OverflowError, "absolute value too large");
        }
        Ok(length)
    }

    fn __pow__(this: &Value, other: &Value, modulus: OrNone<&Value>, /) -> PyResult {
        power(this, other, modulus.0)
    }

    fn __rpow__(this: &Value, other: &Value, modulus: OrNone<&Value>, /) -> PyResult {
        power(other, this, modulus.0)
    }

    fn __getnewargs__(this: &Complex) -> (f64, f64) {
        (this.real, this.imaginary)
    }

    #[getter]
    fn real(this: &Complex) -> f64 {
        this.real
    }

    #[getter]
    fn imag(this: &Complex) -> f64 {
        this.imaginary
    }

    /// The number with its imaginary part negated.
    fn conjugate(this: &Complex) -> Complex {
        this.conjugate()
    }
}
