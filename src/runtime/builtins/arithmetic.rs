//! The built-in functions on numbers.

use crate::runtime::numbers::{Int, round_float, to_clamped_i64, with_index};
use crate::runtime::prelude::*;

/// An integer as a literal, with `width` bits to each digit.
fn literal(number: &Value, prefix: &str, width: u64) -> PyResult<String> {
    with_index(number, |int| {
        let count = int.bit_length().div_ceil(width).max(1);
        let mut text = String::with_capacity(count as usize + 3);
        text.extend([if int.is_negative() { "-" } else { "" }, prefix]);
        match int {
            Int::Big(big) => text.push_str(&big.value.magnitude().to_str_radix(1 << width)),
            Int::Small(small) => {
                let digit = |place: u64| (small.unsigned_abs() >> (place * width)) as u32 & ((1 << width) - 1);
                text.extend((0..count).rev().filter_map(|place| char::from_digit(digit(place), 16)));
            }
        }
        text
    })
}

fn modular_power(base: &Value, exponent: &Value, modulus: &Value) -> PyResult {
    let mut attempts = [(base, Special::Pow, exponent), (exponent, Special::RPow, base)];
    let reflected = |operand: &Value| operand.class().special(Special::RPow).unwrap_or_default();
    if exponent.is_instance(base.class()) && !reflected(exponent).is(&reflected(base)) {
        attempts.reverse();
    }
    for (object, method, other) in attempts {
        match ops::call_special(object, method, [other, modulus]).transpose()? {
            Some(result) if !result.is_not_implemented() => return Ok(result),
            _ => {}
        }
    }
    if modulus.exact_float().is_some() {
        raise!(TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
    }
    let [base, exponent, modulus] = [base, exponent, modulus].map(Value::type_name);
    raise!(TypeError, "unsupported operand type(s) for ** or pow(): '{base}', '{exponent}', '{modulus}'")
}

natives! { pub FUNCTIONS for "":
    /// The absolute value.
    fn abs(x: &Value, /) -> PyResult {
        match (x.small_int(), x.exact_float()) {
            (Some(number), _) => Ok(number.abs().into()),
            (_, Some(number)) => Ok(number.abs().into()),
            _ => ops::call_special(x, Special::Abs, [])
                .unwrap_or_else(|| raise!(TypeError, "bad operand type for abs(): '{}'", x.type_name())),
        }
    }

    /// The pair (x // y, x % y).
    fn divmod(x: &Value, y: &Value, /) -> PyResult {
        if let (Some(x), Some(y @ 1..)) = (x.small_int(), y.small_int()) {
            return Ok((x.div_euclid(y), x.rem_euclid(y)).into());
        }
        match ops::dispatch(Special::DivMod, Special::RDivMod, x, y)? {
            Some(pair) => Ok(pair),
            None => {
                let (left, right) = (x.type_name(), y.type_name());
                raise!(TypeError, "unsupported operand type(s) for divmod(): '{left}' and '{right}'")
            }
        }
    }

    /// `base ** exp`, reduced by `mod` if that is given.
    fn pow(base: &Value, exp: &Value, r#mod: OrNone<&Value>) -> PyResult {
        r#mod.0.map_or_else(|| ops::binary(BinaryOp::Power, base, exp), |modulus| modular_power(base, exp, modulus))
    }

    /// Rounds to `ndigits` decimal places, or to an integer. A tie goes to the even neighbour.
    fn round(number: &Value, ndigits: OrNone<&Value>) -> PyResult {
        if let Some(number) = number.exact_float() {
            return round_float(number, ndigits.0.map(to_clamped_i64).transpose()?);
        }
        match number.class().lookup("__round__") {
            Some(method) => ops::call_unbound(method, number, ndigits.0.as_slice()),
            None => raise!(TypeError, "type {} doesn't define __round__ method", number.type_name()),
        }
    }

    /// An integer in binary, such as '0b101'.
    fn bin(number: &Value, /) -> PyResult<String> {
        literal(number, "0b", 1)
    }

    /// An integer in octal, such as '0o17'.
    fn oct(number: &Value, /) -> PyResult<String> {
        literal(number, "0o", 3)
    }

    /// An integer in hexadecimal, such as '0xff'.
    fn hex(number: &Value, /) -> PyResult<String> {
        literal(number, "0x", 4)
    }
}
