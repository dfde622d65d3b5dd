//! Making fractions from numbers and from text.

use super::Fraction;
use crate::runtime::import::{import, sys_attribute};
use crate::runtime::numbers::{Int, as_float, float_ratio, index, parse_int};
use crate::runtime::objects::is_instance;
use crate::runtime::prelude::*;

/// Only a program that has imported `numbers` can have rationals of its own.
fn is_other_rational(value: &Value) -> PyResult<bool> {
    let numbers = sys_attribute("modules").and_then(|modules| modules.cast::<Dict>()?.get_name("numbers"));
    let rational = numbers.map(|numbers| find_attr(&numbers, "Rational")).transpose()?.flatten();
    rational.map_or(Ok(false), |rational| is_instance(value, &rational))
}

/// Digits with no sign or blanks around them.
fn unsigned(digits: &str) -> PyResult<Option<Value>> {
    let is_bare = digits.starts_with(char::is_numeric) && digits.ends_with(char::is_numeric);
    if is_bare { parse_int(digits, 10) } else { Ok(None) }
}

impl Fraction {
    fn reduced(numerator: &Value, denominator: &Value) -> PyResult<Fraction> {
        if super::sign(denominator) == 0 {
            raise!(ZeroDivisionError, "Fraction({}, 0)", ops::str(numerator)?);
        }
        Fraction::whole(index(numerator)?).over(&Fraction::whole(index(denominator)?))
    }

    pub(super) fn from_float(number: f64) -> PyResult<Fraction> {
        let (numerator, denominator) = float_ratio(number)?;
        Ok(Fraction { numerator: numerator.into(), denominator: denominator.into() })
    }

    /// A fraction, an integer or any other `numbers.Rational`.
    #[inline]
    pub(super) fn of(value: &Value) -> PyResult<Option<Fraction>> {
        match (value.cast::<Fraction>(), Int::of(value)) {
            (Some(fraction), _) => Ok(Some(Fraction::clone(fraction))),
            (_, Some(integer)) => Ok(Some(Fraction::whole(integer.into()))),
            _ if value.class().is_builtin || !is_other_rational(value)? => Ok(None),
            _ => Fraction::reduced(&get_attr(value, "numerator")?, &get_attr(value, "denominator")?).map(Some),
        }
    }

    /// `also` names what else the caller would have taken.
    fn from_number(number: &Value, also: &str) -> PyResult<Fraction> {
        if let Some(rational) = Fraction::of(number)? {
            return Ok(rational);
        }
        let Some(method) = ops::bound_from_class(number, "as_integer_ratio")? else {
            raise!(TypeError, "argument should be {also}a Rational instance or have the as_integer_ratio() method")
        };
        let [numerator, denominator] = ops::unpack_array(&call(&method, &[])?)?;
        Fraction::reduced(&numerator, &denominator)
    }

    /// Reads `3/4`, `0.75` or `75e-2`, with no sign.
    fn parse(text: &str) -> PyResult<Option<Fraction>> {
        if let Some((top, bottom)) = text.split_once('/') {
            let parts = unsigned(top.trim_end())?.zip(unsigned(bottom.trim_start())?);
            return parts.map(|(top, bottom)| Fraction::reduced(&top, &bottom)).transpose();
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        if mantissa.contains("._") || mantissa.contains("_.") || exponent.starts_with(char::is_whitespace) {
            return Ok(None);
        }
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (Some(digits), Some(exponent)) = (unsigned(&[whole, decimals].concat())?, parse_int(exponent, 10)?) else {
            return Ok(None);
        };
        let exponent = super::subtract(&exponent, &decimals.matches(char::is_numeric).count().into())?;
        Fraction::whole(digits).times(&Fraction::whole(10.into()).to_the(&exponent)?).map(Some)
    }

    fn from_text(source: &Value, text: &str) -> PyResult<Fraction> {
        match Fraction::parse(text.strip_prefix(['+', '-']).unwrap_or(text))? {
            Some(size) if text.starts_with('-') => size.negated(),
            Some(size) => Ok(size),
            None => raise!(ValueError, "Invalid literal for Fraction: {}", ops::repr(source)?),
        }
    }
}

natives! { pub METHODS for "Fraction":
    #[new]
    fn new(numerator: Value = 0.into(), denominator: OrNone<&Value>) -> PyResult<Fraction> {
        match (denominator.0, numerator.as_str()) {
            (None, Some(text)) => Fraction::from_text(&numerator, text.trim()),
            (None, None) => Fraction::from_number(&numerator, "a string or "),
            (Some(denominator), _) => match Fraction::of(&numerator)?.zip(Fraction::of(denominator)?) {
                Some((top, bottom)) => top.cross(&bottom).and_then(|(top, bottom)| Fraction::reduced(&top, &bottom)),
                None => raise!(TypeError, "both arguments should be Rational instances"),
            },
        }
    }

    /// Converts a number exactly. Unlike `Fraction()`, it refuses text.
    #[classmethod]
    fn from_number(class: &Value, number: &Value) -> PyResult {
        call(class, &[Fraction::from_number(number, "")?.into()])
    }

    /// Converts a `Decimal` exactly.
    #[classmethod]
    fn from_decimal(class: &Obj<Class>, dec: &Value) -> PyResult {
        if Int::of(dec).is_none() && !is_instance(dec, &get_attr(&import("decimal")?, "Decimal")?)? {
            let (shown, found) = (ops::repr(dec)?, dec.type_name());
            raise!(TypeError, "{}.from_decimal() only takes Decimals, not {shown} ({found})", class.name());
        }
        call(&class.into(), std::slice::from_ref(dec))
    }

    /// Converts a float exactly, so 0.1 does not become 1/10.
    #[classmethod]
    fn from_float(class: &Obj<Class>, f: &Value) -> PyResult {
        if as_float(f).is_none() && Int::of(f).is_none() {
            let (shown, found) = (ops::repr(f)?, f.type_name());
            raise!(TypeError, "{}.from_float() only takes floats, not {shown} ({found})", class.name());
        }
        call(&class.into(), std::slice::from_ref(f))
    }
}
