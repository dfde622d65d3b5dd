//! How integers are held, and a borrowed view that covers both forms.

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use super::int_methods::INT_TABLES;
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

native_type! {
    /// An integer too large for the word. Smaller ones are never held this way.
    #[py("int", kind(kinds::INT), methods(INT_TABLES), subclassable, doc("An integer of any size."))]
    pub struct BigInteger { pub value: BigInt }
}

impl From<BigInt> for Value {
    fn from(value: BigInt) -> Value {
        value.to_i64().and_then(Value::try_small_int).unwrap_or_else(|| BigInteger { value }.into())
    }
}

/// An `int`, a `bool` or an instance of a subclass. `Small` has at most 63 bits, and `Big` has more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Int<'a> {
    Small(i64),
    Big(&'a Obj<BigInteger>),
}

impl PartialEq for Obj<BigInteger> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Obj<BigInteger> {}

impl<'a> Int<'a> {
    #[inline]
    pub fn of(value: &'a Value) -> Option<Int<'a>> {
        Int::exact(value.native()).or_else(|| value.as_bool().map(|truth| Int::Small(truth.into())))
    }

    /// Only an `int` itself, whose operators cannot have been overridden.
    #[inline]
    pub fn exact(value: &'a Value) -> Option<Int<'a>> {
        value.small_int().map(Int::Small).or_else(|| value.exact().map(Int::Big))
    }

    #[inline]
    pub fn big(self) -> Cow<'a, BigInt> {
        match self {
            Int::Small(number) => Cow::Owned(number.into()),
            Int::Big(big) => Cow::Borrowed(&big.value),
        }
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        matches!(self, Int::Small(0))
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        match self {
            Int::Small(number) => number < 0,
            Int::Big(big) => big.value.is_negative(),
        }
    }

    pub fn bit_length(self) -> u64 {
        match self {
            Int::Small(number) => u64::from(u64::BITS - number.unsigned_abs().leading_zeros()),
            Int::Big(big) => big.value.bits(),
        }
    }

    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        match self {
            Int::Small(number) => Some(number),
            Int::Big(big) => big.value.to_i64(),
        }
    }

    #[inline]
    pub fn clamped(self) -> i64 {
        self.to_i64().unwrap_or(if self.is_negative() { i64::MIN } else { i64::MAX })
    }

    #[inline]
    pub fn to_f64(self) -> PyResult<f64> {
        match self {
            Int::Small(number) => Ok(number as f64),
            Int::Big(big) => (big.value.to_f64().filter(|number| number.is_finite()))
                .ok_or_else(|| Exc::OverflowError.raise("int too large to convert to float")),
        }
    }

    pub fn order(self, other: Int) -> Ordering {
        match (self, other) {
            (Int::Big(left), Int::Big(right)) => left.value.cmp(&right.value),
            _ => self.clamped().cmp(&other.clamped()),
        }
    }

    /// Exact, where converting either side would round. `None` beside a NaN.
    pub fn order_with_float(self, other: f64) -> Option<Ordering> {
        match self {
            Int::Small(number) if number.unsigned_abs() <= 1 << 53 => (number as f64).partial_cmp(&other),
            // So large an integer can tie only with a float that has no fraction.
            _ => BigInt::from_f64(other).map(|whole| (*self.big()).cmp(&whole)).or_else(|| 0.0.partial_cmp(&other)),
        }
    }

    pub fn hash(self) -> i64 {
        ops::avoid_minus_one(match self {
            Int::Small(number) => number % ops::HASH_MODULUS,
            Int::Big(big) => {
                let fold = |rest: u128, digit: u64| (rest << 64 | u128::from(digit)) % ops::HASH_MODULUS as u128;
                big.value.iter_u64_digits().rev().fold(0, fold) as i64 * self.clamped().signum()
            }
        })
    }
}

impl From<Int<'_>> for Value {
    #[inline]
    fn from(int: Int) -> Value {
        match int {
            Int::Small(number) => number.into(),
            Int::Big(big) => big.into(),
        }
    }
}

impl<'a> FromArg<'a> for Int<'a> {
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        Int::of(value).ok_or(Mismatch::Expected("int"))
    }
}
