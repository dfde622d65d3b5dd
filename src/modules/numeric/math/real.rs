//! The functions of `math` on floats.

use std::f64::consts::PI;

use num_bigint::BigInt;

use crate::runtime::numbers::{Int, float_repr, ratio_to_float, to_f64, truncate};
use crate::runtime::prelude::*;

const POSITIVE: &str = "a positive input";

#[cold]
fn outside_domain(expected: &str, x: f64) -> Raised {
    Exc::ValueError.raise(format!("expected {expected}, got {}", float_repr(x)))
}

/// Turns a NaN or an infinity into an error, unless the inputs explain it.
#[inline]
fn checked<const N: usize>(result: f64, inputs: [f64; N]) -> PyResult<f64> {
    if result.is_nan() && !inputs.iter().any(|input| input.is_nan()) {
        raise!(ValueError, "math domain error");
    }
    if result.is_infinite() && inputs.iter().all(|input| input.is_finite()) {
        raise!(OverflowError, "math range error");
    }
    Ok(result)
}

/// Functions of one float: the formula, then the inputs that are refused and what was expected in their place.
macro_rules! one_argument {
    ($x:ident; $(#[doc = $doc:literal] $name:ident = $formula:expr $(, unless $refused:expr => $expected:expr)?;)*) => {
        natives! { pub ONE_ARGUMENT for "math": $(
            #[doc = $doc]
            fn $name($x: f64, /) -> PyResult<f64> {
                $(if $refused {
                    return Err(outside_domain($expected, $x));
                })?
                checked($formula, [$x])
            }
        )* }
    };
}

one_argument! { x;
    /// The square root.
    sqrt = x.sqrt(), unless x < 0.0 => "a nonnegative input";
    /// The cube root.
    cbrt = x.cbrt();
    /// e to the power x.
    exp = x.exp();
    /// 2 to the power x.
    exp2 = x.exp2();
    /// exp(x) - 1, accurate for small x.
    expm1 = x.exp_m1();
    /// log(1 + x), accurate for small x.
    log1p = x.ln_1p(), unless x <= -1.0 => "argument value > -1";
    /// The sine of x radians.
    sin = x.sin(), unless x.is_infinite() => "a finite input";
    /// The cosine of x radians.
    cos = x.cos(), unless x.is_infinite() => "a finite input";
    /// The tangent of x radians.
    tan = x.tan(), unless x.is_infinite() => "a finite input";
    /// The angle in radians whose sine is x.
    asin = x.asin(), unless x.abs() > 1.0 => "a number in range from -1 up to 1";
    /// The angle in radians whose cosine is x.
    acos = x.acos(), unless x.abs() > 1.0 => "a number in range from -1 up to 1";
    /// The angle in radians whose tangent is x.
    atan = x.atan();
    /// The hyperbolic sine.
    sinh = x.sinh();
    /// The hyperbolic cosine.
    cosh = x.cosh();
    /// The hyperbolic tangent.
    tanh = x.tanh();
    /// The inverse of sinh.
    asinh = libm::asinh(x);
    /// The inverse of cosh.
    acosh = libm::acosh(x), unless x < 1.0 => "argument value not less than 1";
    /// The inverse of tanh.
    atanh = libm::atanh(x), unless x.abs() >= 1.0 => "a number between -1 and 1";
    /// The error function.
    erf = libm::erf(x);
    /// 1 - erf(x), accurate for large x.
    erfc = libm::erfc(x);
    /// The gamma function, which is (x - 1)! for whole numbers.
    gamma = libm::tgamma(x), unless x <= 0.0 && x == x.floor() => "a noninteger or positive integer";
    /// The logarithm of the gamma function's absolute value.
    lgamma = libm::lgamma(x), unless x <= 0.0 && x.fract() == 0.0 => "a noninteger or positive integer";
    /// The absolute value, as a float.
    fabs = x.abs();
}

/// An integer may be too large for a float, and still have a logarithm.
fn logarithm(number: &Value, log: impl Fn(f64) -> f64) -> PyResult<f64> {
    match Int::of(number) {
        Some(int) if int.clamped() <= 0 => raise!(ValueError, "expected {POSITIVE}"),
        Some(Int::Big(big)) if big.value.bits() >= 1024 => {
            let bits = big.value.bits();
            Ok(log(ratio_to_float(&big.value, &(BigInt::from(1) << bits))?) + log(2.0) * bits as f64)
        }
        _ => to_f64(number).and_then(|x| if x <= 0.0 { Err(outside_domain(POSITIVE, x)) } else { Ok(log(x)) }),
    }
}

#[inline]
fn to_whole(number: &Value, method: &str, round: impl Fn(f64) -> f64) -> PyResult {
    if number.exact_float().is_none()
        && let Some(method) = number.class().lookup(method)
    {
        return ops::call_unbound(method, number, &[]);
    }
    truncate(round(to_f64(number)?))
}

/// Numbers the floats in order, so that neighbours differ by one.
fn ordinal(x: f64) -> i128 {
    i128::from(x.abs().to_bits()) * x.signum() as i128
}

natives! { pub FUNCTIONS for "math":
    /// The logarithm to `base`, which is e by default.
    fn log(x: &Value, base: Option<&Value>, /) -> PyResult {
        let natural = logarithm(x, f64::ln)?.into();
        let Some(base) = base else { return Ok(natural) };
        ops::binary(BinaryOp::TrueDivide, &natural, &logarithm(base, f64::ln)?.into())
    }

    /// The logarithm to base 2.
    fn log2(x: &Value, /) -> PyResult<f64> {
        logarithm(x, f64::log2)
    }

    /// The logarithm to base 10.
    fn log10(x: &Value, /) -> PyResult<f64> {
        logarithm(x, f64::log10)
    }

    /// The largest integer that is not above x.
    fn floor(x: &Value, /) -> PyResult {
        to_whole(x, "__floor__", f64::floor)
    }

    /// The smallest integer that is not below x.
    fn ceil(x: &Value, /) -> PyResult {
        to_whole(x, "__ceil__", f64::ceil)
    }

    /// x without its fraction, as an integer.
    fn trunc(x: &Value, /) -> PyResult {
        if x.exact_float().is_none() && x.class().lookup("__trunc__").is_none() {
            raise!(TypeError, "type {} doesn't define __trunc__ method", x.type_name());
        }
        to_whole(x, "__trunc__", f64::trunc)
    }

    /// Converts radians to degrees.
    fn degrees(x: f64, /) -> f64 {
        x * (180.0 / PI)
    }

    /// Converts degrees to radians.
    fn radians(x: f64, /) -> f64 {
        x * (PI / 180.0)
    }

    /// x to the power y, as a float.
    fn pow(x: f64, y: f64, /) -> PyResult<f64> {
        checked(if x == 0.0 && y < 0.0 && y.is_finite() { f64::NAN } else { x.powf(y) }, [x, y])
    }

    /// The angle in radians of the point (x, y).
    fn atan2(y: f64, x: f64, /) -> f64 {
        y.atan2(x)
    }

    /// x with the sign of y.
    fn copysign(x: f64, y: f64, /) -> f64 {
        x.copysign(y)
    }

    /// The remainder of x / y, with the sign of x.
    fn fmod(x: f64, y: f64, /) -> PyResult<f64> {
        checked(x % y, [x, y])
    }

    /// How far x is from the nearest multiple of y.
    fn remainder(x: f64, y: f64, /) -> PyResult<f64> {
        checked(libm::remainder(x, y), [x, y])
    }

    /// x * y + z, rounded only once.
    fn fma(x: f64, y: f64, z: f64, /) -> PyResult<f64> {
        checked(x.mul_add(y, z), [x, y, z]).or_else(|raised| {
            if raised.take().is_instance(Exc::ValueError.class()) {
                raise!(ValueError, "invalid operation in fma");
            }
            raise!(OverflowError, "overflow in fma")
        })
    }

    /// The pair (m, e) for which x is m * 2 ** e.
    fn frexp(x: f64, /) -> (f64, i32) {
        libm::frexp(x)
    }

    /// x * 2 ** i.
    fn ldexp(x: f64, i: &Value, /) -> PyResult<f64> {
        let Some(exponent) = Int::of(i) else { raise!(TypeError, "Expected an int as second argument to ldexp.") };
        checked(libm::scalbn(x, exponent.clamped().clamp(-5000, 5000) as i32), [x])
    }

    /// The fraction and the whole part of x, both with its sign.
    fn modf(x: f64, /) -> (f64, f64) {
        libm::modf(x)
    }

    /// Whether x is neither infinite nor a NaN.
    fn isfinite(x: f64, /) -> bool {
        x.is_finite()
    }

    /// Whether x is infinite.
    fn isinf(x: f64, /) -> bool {
        x.is_infinite()
    }

    /// Whether x is a NaN.
    fn isnan(x: f64, /) -> bool {
        x.is_nan()
    }

    /// Whether the difference is within `rel_tol` times the larger number, or within `abs_tol`.
    fn isclose(a: f64, b: f64, *, rel_tol: f64 = 1e-9, abs_tol: f64 = 0.0) -> PyResult<bool> {
        if rel_tol < 0.0 || abs_tol < 0.0 {
            raise!(ValueError, "tolerances must be non-negative");
        }
        Ok(a == b || a.is_finite() && b.is_finite() && (a - b).abs() <= abs_tol.max(rel_tol * a.abs().max(b.abs())))
    }

    /// The float that is `steps` floats from x towards y.
    fn nextafter(x: f64, y: f64, /, *, steps: OrNone<&Value>) -> PyResult<f64> {
        let steps = steps.0.map(crate::runtime::numbers::to_bigint).transpose()?.unwrap_or(1.into());
        if steps < BigInt::ZERO {
            raise!(ValueError, "steps must be a non-negative integer");
        }
        let (steps, distance) = (i128::try_from(steps).unwrap_or(i128::MAX), ordinal(y) - ordinal(x));
        Ok(match steps {
            0 => x,
            _ if x.is_nan() || y.is_nan() => f64::NAN,
            _ if steps > distance.abs() => y,
            _ => {
                let reached = ordinal(x) + steps * distance.signum();
                f64::from_bits(reached.unsigned_abs() as u64).copysign(if reached == 0 { x } else { reached as f64 })
            }
        })
    }

    /// The worth of the last binary digit of x.
    fn ulp(x: f64, /) -> f64 {
        match x.abs() {
            f64::MAX => f64::MAX - f64::MAX.next_down(),
            size if size.is_finite() => size.next_up() - size,
            size => size,
        }
    }
}
