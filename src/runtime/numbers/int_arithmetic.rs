//! Arithmetic on integers of any size.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use super::float_arithmetic::float_power;
use super::{Int, from_i128};
use crate::runtime::prelude::*;

pub(super) fn division_by_zero() -> Raised {
    Exc::ZeroDivisionError.raise("division by zero")
}

/// Mixed operands use the crate's forms for a machine word, which need no second buffer.
macro_rules! apply {
    ($left:ident $operator:tt $right:ident) => {
        match ($left, $right) {
            (Int::Small(a), Int::Small(b)) => from_i128(i128::from(a) $operator i128::from(b)),
            (Int::Small(a), Int::Big(b)) => (a $operator &b.value).into(),
            (Int::Big(a), Int::Small(b)) => (&a.value $operator b).into(),
            (Int::Big(a), Int::Big(b)) => (&a.value $operator &b.value).into(),
        }
    };
}

pub fn int_binary(op: BinaryOp, left: Int, right: Int) -> PyResult {
    if let (Int::Small(_), Int::Small(_)) = (left, right)
        && let Some(result) = ops::small::binary(op, Value::from(left).word(), Value::from(right).word())
    {
        return Ok(result);
    }
    Ok(match op {
        BinaryOp::Add => apply!(left + right),
        BinaryOp::Subtract => apply!(left - right),
        BinaryOp::Multiply => {
            reserve_bits(left.bit_length() + right.bit_length())?;
            apply!(left * right)
        }
        BinaryOp::TrueDivide | BinaryOp::FloorDivide | BinaryOp::Modulo if right.is_zero() => {
            return Err(division_by_zero());
        }
        BinaryOp::TrueDivide => ratio_to_float(&left.big(), &right.big())?.into(),
        BinaryOp::FloorDivide if matches!(right, Int::Small(_)) && left.is_negative() == right.is_negative() => {
            apply!(left / right)
        }
        BinaryOp::FloorDivide => divide(left, right)?.0,
        BinaryOp::Modulo => remainder(left, right)?,
        BinaryOp::Power => power(left, right)?,
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight if right.is_negative() => raise!(ValueError, "negative shift count"),
        BinaryOp::ShiftLeft => shift_left(left, right)?,
        BinaryOp::ShiftRight => (&*left.big() >> right.clamped()).into(),
        BinaryOp::And => mask(left, right),
        BinaryOp::Or => (&*left.big() | &*right.big()).into(),
        BinaryOp::Xor => (&*left.big() ^ &*right.big()).into(),
        _ => Value::NOT_IMPLEMENTED,
    })
}

fn reserve_bits(bits: u64) -> PyResult<()> {
    reserve((bits / 8) as usize, 1)
}

/// The floor of the quotient, and the remainder.
pub(super) fn divide(left: Int, right: Int) -> PyResult<(Value, Value)> {
    match (left, right) {
        (_, Int::Small(0)) => Err(division_by_zero()),
        (Int::Small(a), Int::Small(b)) => {
            let (quotient, remainder) = a.div_mod_floor(&b);
            Ok((quotient.into(), remainder.into()))
        }
        _ => {
            let (quotient, remainder) = divide_big(&left.big(), &right.big());
            Ok((quotient.into(), remainder.into()))
        }
    }
}

/// The library's division takes as long for a quotient of one word as for a long one.
fn divide_big(dividend: &BigInt, divisor: &BigInt) -> (BigInt, BigInt) {
    const LEADING_BITS: u64 = 128;
    if divisor.bits() < 16 * LEADING_BITS || dividend.bits() > divisor.bits() + LEADING_BITS / 2 {
        return dividend.div_mod_floor(divisor);
    }
    // The leading bits give a quotient that is wrong by one at most.
    let dropped = divisor.bits() - LEADING_BITS;
    let quotient = (dividend >> dropped).div_floor(&(divisor >> dropped));
    let rest = dividend - divisor * &quotient;
    if rest.sign() == -divisor.sign() {
        (quotient - 1, rest + divisor)
    } else if rest.magnitude() >= divisor.magnitude() {
        (quotient + 1, rest - divisor)
    } else {
        (quotient, rest)
    }
}

fn remainder(left: Int, right: Int) -> PyResult {
    let (Int::Big(big), Int::Small(divisor @ 1..)) = (left, right) else { return Ok(divide(left, right)?.1) };
    let fold = |rest: u128, digit: u64| (rest << 64 | u128::from(digit)) % divisor as u128;
    let rest = big.value.iter_u64_digits().rev().fold(0, fold) as i64;
    Ok((if left.is_negative() && rest != 0 { divisor - rest } else { rest }).into())
}

fn mask(left: Int, right: Int) -> Value {
    match (left, right) {
        (Int::Big(big), Int::Small(mask @ 0..)) | (Int::Small(mask @ 0..), Int::Big(big)) => {
            let low = big.value.iter_u64_digits().next().unwrap_or(0) as i64;
            (mask & if big.value.is_negative() { low.wrapping_neg() } else { low }).into()
        }
        _ => (&*left.big() & &*right.big()).into(),
    }
}

fn shift_left(number: Int, count: Int) -> PyResult {
    match (number, count) {
        (Int::Small(0), _) => Ok(0.into()),
        (Int::Small(number), Int::Small(count @ ..64)) => Ok(from_i128(i128::from(number) << count)),
        (_, Int::Big(count)) if count.value.bits() > 66 => raise!(OverflowError, "too many digits in integer"),
        _ => {
            reserve_bits(number.bit_length() + count.clamped() as u64)?;
            Ok((&*number.big() << count.clamped()).into())
        }
    }
}

fn power(base: Int, exponent: Int) -> PyResult {
    if exponent.is_negative() {
        return float_power(base.to_f64()?, exponent.to_f64()?);
    }
    if let (Int::Small(base), Ok(exponent)) = (base, u32::try_from(exponent.clamped()))
        && let Some(result) = base.checked_pow(exponent)
    {
        return Ok(result.into());
    }
    if let Int::Small(unit @ -1..=1) = base {
        return Ok((if exponent.big().is_odd() { unit } else { unit.abs() }).into());
    }
    let (base, exponent) = (base.big(), exponent.clamped() as u64);
    reserve_bits(base.bits().saturating_mul(exponent))?;
    // Factors of two need only a shift.
    let twos = base.trailing_zeros().unwrap_or(0);
    Ok((Pow::pow(&*base >> twos, exponent) << (twos * exponent)).into())
}

/// `pow` with three arguments.
pub(super) fn modular_power(base: Int, exponent: Int, modulus: Int) -> PyResult {
    match (base, exponent, modulus) {
        (.., Int::Small(0)) => raise!(ValueError, "pow() 3rd argument cannot be 0"),
        (Int::Small(base), Int::Small(exponent @ 0..), Int::Small(modulus @ 1..)) => {
            let multiply = |a: i64, b: i64| (a as u128 * b as u128 % modulus as u128) as i64;
            let (mut result, mut square, mut bits) = (1 % modulus, base.rem_euclid(modulus), exponent);
            while bits != 0 {
                if bits & 1 == 1 {
                    result = multiply(result, square);
                }
                (square, bits) = (multiply(square, square), bits >> 1);
            }
            Ok(result.into())
        }
        _ if exponent.is_negative() => match base.big().modinv(&modulus.big().abs()) {
            Some(inverse) => Ok(inverse.modpow(&exponent.big().abs(), &modulus.big()).into()),
            None => raise!(ValueError, "base is not invertible for the given modulus"),
        },
        _ => Ok(base.big().modpow(&exponent.big(), &modulus.big()).into()),
    }
}

/// The float nearest to a quotient. The denominator must not be zero.
pub fn ratio_to_float(numerator: &BigInt, denominator: &BigInt) -> PyResult<f64> {
    const SMALLEST_UNIT: i64 = -1074;
    let (top, bottom) = (numerator.magnitude(), denominator.magnitude());
    // The quotient is taken in units of 2 ** scale, which leaves two or three bits to round away.
    let scale = (top.bits() as i64 - bottom.bits() as i64 - 55).max(SMALLEST_UNIT - 2);
    let (quotient, rest) = if scale < 0 { (top << -scale).div_rem(bottom) } else { top.div_rem(&(bottom << scale)) };
    let spare = quotient.bits().saturating_sub(53).max(2);
    let units = quotient.to_u64().unwrap_or(0) | u64::from(!rest.is_zero());
    let rounded = (units + (1 << (spare - 1)) - 1 + (units >> spare & 1)) >> spare;
    let size = libm::scalbn(rounded as f64, (scale + spare as i64).min(2000) as i32);
    if size.is_infinite() {
        raise!(OverflowError, "integer division result too large for a float");
    }
    Ok(if numerator.is_negative() == denominator.is_negative() { size } else { -size })
}

/// The multiple of `10 ** zeros` nearest to `numerator / denominator`, with ties going to the even one.
pub(super) fn round_to_tens(numerator: &BigInt, denominator: &BigInt, zeros: u64) -> BigInt {
    if zeros > numerator.bits() {
        return BigInt::zero();
    }
    let unit = Pow::pow(BigInt::from(10), zeros);
    let divisor = denominator * &unit;
    let (quotient, rest) = numerator.div_mod_floor(&divisor);
    match (rest << 1u8).cmp(&divisor) {
        Ordering::Less => quotient * unit,
        Ordering::Equal if quotient.is_even() => quotient * unit,
        _ => (quotient + BigInt::one()) * unit,
    }
}
