//! The functions of `math` on integers.

use num_bigint::BigInt;
use num_integer::Integer;

use crate::runtime::numbers::{Int, index, to_clamped_i64, with_index};
use crate::runtime::prelude::*;

/// The greatest common divisor of two values that stand for integers.
#[inline]
pub fn gcd(a: &Value, b: &Value) -> PyResult {
    match (a.small_int(), b.small_int()) {
        (Some(a), Some(b)) => Ok(a.gcd(&b).into()),
        _ => with_index(a, |a| with_index(b, |b| big_gcd(&a.big(), &b.big())))??.map(Value::from),
    }
}

/// Lehmer's method: the leading words alone decide many of Euclid's steps, which are then applied at once.
fn big_gcd(a: &BigInt, b: &BigInt) -> PyResult<BigInt> {
    let (a, b) = (a.magnitude(), b.magnitude());
    let (mut large, mut small) = (BigInt::from(a.max(b).clone()), BigInt::from(a.min(b).clone()));
    while small.bits() > 63 {
        tick()?;
        let leading = |number: &BigInt| i64::try_from(number >> (large.bits() - 62)).unwrap_or(0);
        let (mut x, mut y, mut upper, mut lower) = (leading(&large), leading(&small), (1, 0), (0, 1));
        while y + lower.0 > 0 && y + lower.1 > 0 {
            let quotient = (x + upper.0) / (y + lower.0);
            if quotient != (x + upper.1) / (y + lower.1) {
                break;
            }
            (upper, lower) = (lower, (upper.0 - quotient * lower.0, upper.1 - quotient * lower.1));
            (x, y) = (y, x - quotient * y);
        }
        let combine = |(first, second): (i64, i64)| &large * first + &small * second;
        (large, small) = if upper.1 == 0 { (small.clone(), &large % &small) } else { (combine(upper), combine(lower)) };
    }
    Ok(match u64::try_from(&small).unwrap_or(0) {
        0 => large,
        small => u64::try_from(large % small).unwrap_or(0).gcd(&small).into(),
    })
}

/// `top * (top - 1) * ...`, with `count` factors.
fn falling_product(top: &Value, count: i64) -> PyResult {
    /// Halving keeps the two sides of each multiplication alike in size, which is far faster.
    fn multiply(top: &Value, offsets: std::ops::Range<i64>) -> PyResult {
        if offsets.end - offsets.start <= 16 {
            let factors = offsets.map(|offset| ops::binary(BinaryOp::Subtract, top, &offset.into()));
            return factors
                .into_iter()
                .try_fold(1.into(), |product, it| ops::binary(BinaryOp::Multiply, &product, &it?));
        }
        tick()?;
        let middle = offsets.start.midpoint(offsets.end);
        ops::binary(BinaryOp::Multiply, &multiply(top, offsets.start..middle)?, &multiply(top, middle..offsets.end)?)
    }
    reserve(count as usize, Int::of(top).map_or(0, Int::bit_length).div_ceil(8) as usize)?;
    multiply(top, 0..count)
}

/// `what` begins the complaint about a count beyond 64 bits.
fn factor_count(count: &Value, what: &str) -> PyResult<i64> {
    with_index(count, |count| count.to_i64())?
        .ok_or_else(|| Exc::OverflowError.raise(format!("{what} not exceed {}", i64::MAX)))
}

fn factorial(n: &Value) -> PyResult {
    let n = index(n)?;
    if to_clamped_i64(&n)? < 0 {
        raise!(ValueError, "factorial() not defined for negative values");
    }
    falling_product(&n, factor_count(&n, "factorial() argument should")?)
}

/// The arguments of `perm` and `comb`, or `None` if there are not `k` things to choose.
fn choosing(n: &Value, k: &Value) -> PyResult<Option<(Value, Value)>> {
    let (n, k) = (index(n)?, index(k)?);
    for (name, number) in [("n", &n), ("k", &k)] {
        if to_clamped_i64(number)? < 0 {
            raise!(ValueError, "{name} must be a non-negative integer");
        }
    }
    Ok(ops::test(OrderOp::LessEqual, &k, &n)?.then_some((n, k)))
}

natives! { pub FUNCTIONS for "math":
    /// The greatest common divisor.
    fn gcd(*integers) -> PyResult {
        match integers {
            [first, second] => gcd(first, second),
            _ => integers.iter().try_fold(0.into(), |divisor, integer| gcd(&divisor, integer)),
        }
    }

    /// The least common multiple.
    fn lcm(*integers) -> PyResult {
        integers.iter().try_fold(1.into(), |multiple: Value, integer| {
            let size = gcd(&0.into(), integer)?;
            if size.small_int() == Some(0) {
                return Ok(size);
            }
            let missing = ops::binary(BinaryOp::FloorDivide, &size, &gcd(&multiple, &size)?)?;
            ops::binary(BinaryOp::Multiply, &multiple, &missing)
        })
    }

    /// The square root, rounded down.
    fn isqrt(n: &Value, /) -> PyResult {
        with_index(n, |n| match n {
            _ if n.is_negative() => raise!(ValueError, "isqrt() argument must be nonnegative"),
            Int::Small(n) => Ok(n.isqrt().into()),
            Int::Big(n) => Ok(n.value.sqrt().into()),
        })?
    }

    /// 1 * 2 * ... * n.
    fn factorial(n: &Value, /) -> PyResult {
        factorial(n)
    }

    /// How many ways there are to choose k of n things in order.
    fn perm(n: &Value, k: OrNone<&Value>, /) -> PyResult {
        let Some(k) = k.0 else { return factorial(n) };
        choosing(n, k)?.map_or(Ok(0.into()), |(n, k)| falling_product(&n, factor_count(&k, "k must")?))
    }

    /// How many ways there are to choose k of n things in no order.
    fn comb(n: &Value, k: &Value, /) -> PyResult {
        let Some((n, k)) = choosing(n, k)? else { return Ok(0.into()) };
        let rest = ops::binary(BinaryOp::Subtract, &n, &k)?;
        let fewer = factor_count(if ops::test(OrderOp::Less, &rest, &k)? { &rest } else { &k }, "min(n - k, k) must")?;
        let in_a_word = |n: i64| (0..fewer).try_fold(1i64, |ways, at| Some(ways.checked_mul(n - at)? / (at + 1)));
        match n.small_int().and_then(in_a_word) {
            Some(ways) => Ok(ways.into()),
            None => ops::binary(BinaryOp::FloorDivide, &falling_product(&n, fewer)?, &factorial(&fewer.into())?),
        }
    }
}
