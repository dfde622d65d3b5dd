//! The methods of `int` and `bool`.

use num_bigint::{BigInt, Sign};

use super::int_arithmetic::{divide, modular_power, round_to_tens};
use super::parse::{number_text, parse_int};
use super::{BigInteger, Int, comparisons, index, int_binary, int_repr, operators};
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;
use crate::runtime::report::warn;
use crate::runtime::text::{Bytes, NUMBER_FORMAT};

pub(super) const INT_TABLES: &[&[NativeDef]] = &[INT, INT_UNCHANGED, INT_OPERATORS, INT_COMPARISONS, NUMBER_FORMAT];

pub static BOOL: TypeSpec = TypeSpec::without_struct("bool", kinds::BOOL, &[BOOL_METHODS, BOOL_OPERATORS])
    .base(class_of::<BigInteger>)
    .doc("A truth value: True or False.");

#[inline]
fn with_ints(left: &Value, right: &Value, apply: impl FnOnce(Int, Int) -> PyResult) -> PyResult {
    Int::of(left).zip(Int::of(right)).map_or(Ok(Value::NOT_IMPLEMENTED), |(left, right)| apply(left, right))
}

fn arithmetic(op: BinaryOp, left: &Value, right: &Value) -> PyResult {
    with_ints(left, right, |left, right| int_binary(op, left, right))
}

fn power(base: &Value, exponent: &Value, modulus: Option<&Value>) -> PyResult {
    with_ints(base, exponent, |base, exponent| match modulus.map(Int::of) {
        None => int_binary(BinaryOp::Power, base, exponent),
        Some(Some(modulus)) => modular_power(base, exponent, modulus),
        Some(None) => Ok(Value::NOT_IMPLEMENTED),
    })
}

fn compare(op: OrderOp, this: Int, other: &Value) -> PyResult {
    let holds = |other| ops::small::holds(op, &this.order(other), &std::cmp::Ordering::Equal).into();
    Ok(Int::of(other).map_or(Value::NOT_IMPLEMENTED, holds))
}

fn negate(number: Int) -> PyResult {
    int_binary(BinaryOp::Subtract, Int::Small(0), number)
}

fn convert(value: &Value) -> PyResult {
    if let Some(number) = value.exact_float() {
        return super::truncate(number);
    }
    if value.exact_text().is_none() {
        if let Some(result) = ops::call_special(value, Special::Int, []) {
            return super::returned_int(&result?, "__int__").map(Value::from);
        }
        if super::has_index(value) {
            return index(value);
        }
    }
    from_text(value, 10).unwrap_or_else(|| {
        let found = value.type_name();
        raise!(TypeError, "int() argument must be a string, a bytes-like object or a real number, not '{found}'")
    })
}

fn from_text(value: &Value, base: u32) -> Option<PyResult> {
    let parsed = parse_int(&number_text(value)?, base).transpose();
    Some(parsed.unwrap_or_else(|| {
        raise!(ValueError, "invalid literal for int() with base {base}: {:.200}", ops::repr(value)?)
    }))
}

fn is_little_endian(byteorder: &str) -> PyResult<bool> {
    match byteorder {
        "little" | "big" => Ok(byteorder == "little"),
        _ => raise!(ValueError, "byteorder must be either 'little' or 'big'"),
    }
}

/// `bytes(source)`, but for the meanings that it gives to a count and a string.
fn bytes_from(source: &Value) -> PyResult<Vec<u8>> {
    if let Some(known) = source.exact::<Bytes>() {
        return Ok(known.bytes.to_vec());
    }
    if source.as_str().is_some() || !ops::is_iterable(source) && source.class().lookup("__bytes__").is_none() {
        raise!(TypeError, "cannot convert '{}' object to bytes", source.type_name());
    }
    let made = call(&class_of::<Bytes>().into(), std::slice::from_ref(source))?;
    Ok(made.cast::<Bytes>().map(|made| made.bytes.to_vec()).unwrap_or_default())
}

/// What an alternative constructor returns: a subclass is called with the plain number.
pub(super) fn as_instance_of(class: &Value, number: Value) -> PyResult {
    if class.is(&number.class().into()) { Ok(number) } else { call(class, &[number]) }
}

/// The methods that give a real number back as it is.
macro_rules! unchanged {
    ($table:ident: $($(#[$attribute:ident])? $name:ident)*) => {
        natives! { $table for "int": $(
            $(#[$attribute])?
            fn $name(this: Int<'_>) -> Value {
                this.into()
            }
        )* }
    };
}
unchanged! { INT_UNCHANGED:
    __int__ __index__ __pos__ __trunc__ __floor__ __ceil__ conjugate #[getter] real #[getter] numerator
}

comparisons!(INT_COMPARISONS for "int", Int<'_>, compare);

operators! { INT_OPERATORS for "int", arithmetic;
    Add: __add__ __radd__, Subtract: __sub__ __rsub__, Multiply: __mul__ __rmul__, Modulo: __mod__ __rmod__,
    TrueDivide: __truediv__ __rtruediv__, FloorDivide: __floordiv__ __rfloordiv__,
    ShiftLeft: __lshift__ __rlshift__, ShiftRight: __rshift__ __rrshift__,
    And: __and__ __rand__, Or: __or__ __ror__, Xor: __xor__ __rxor__,
}

natives! { INT for "int":
    #[new]
    fn new(value: Option<&Value>, /, base: Option<Index>) -> PyResult {
        match (value, base) {
            (None, None) => Ok(0.into()),
            (None, Some(_)) => raise!(TypeError, "int() missing string argument"),
            (Some(value), None) => convert(value),
            (Some(value), Some(Index(base @ (0 | 2..=36)))) => from_text(value, base as u32)
                .unwrap_or_else(|| raise!(TypeError, "int() can't convert non-string with explicit base")),
            _ => raise!(ValueError, "int() base must be >= 2 and <= 36, or 0"),
        }
    }

    fn __repr__(this: Int<'_>) -> PyResult<Text> {
        int_repr(this)
    }

    fn __hash__(this: Int<'_>) -> i64 {
        this.hash()
    }

    fn __bool__(this: Int<'_>) -> bool {
        !this.is_zero()
    }

    fn __float__(this: Int<'_>) -> PyResult<f64> {
        this.to_f64()
    }

    fn __neg__(this: Int<'_>) -> PyResult {
        negate(this)
    }

    fn __abs__(this: Int<'_>) -> PyResult {
        if this.is_negative() { negate(this) } else { Ok(this.into()) }
    }

    fn __invert__(this: Int<'_>) -> PyResult {
        int_binary(BinaryOp::Subtract, Int::Small(-1), this)
    }

    fn __divmod__(this: &Value, other: &Value, /) -> PyResult {
        with_ints(this, other, |left, right| divide(left, right).map(Value::from))
    }

    fn __rdivmod__(this: &Value, other: &Value, /) -> PyResult {
        with_ints(other, this, |left, right| divide(left, right).map(Value::from))
    }

    fn __pow__(this: &Value, other: &Value, modulus: OrNone<&Value>, /) -> PyResult {
        power(this, other, modulus.0)
    }

    fn __rpow__(this: &Value, other: &Value, modulus: OrNone<&Value>, /) -> PyResult {
        power(other, this, modulus.0)
    }

    fn __round__(this: Int<'_>, ndigits: OrNone<Index>, /) -> Value {
        match ndigits.0 {
            Some(Index(digits @ ..0)) => round_to_tens(&this.big(), &BigInt::from(1), digits.unsigned_abs()).into(),
            _ => this.into(),
        }
    }

    fn __sizeof__(this: Int<'_>) -> usize {
        let digits = if let Int::Big(big) = this { big.value.iter_u64_digits().len() } else { 0 };
        Value::from(this).object_bytes() + digits * size_of::<u64>()
    }

    fn __getnewargs__(this: Int<'_>) -> Value {
        Tuple::of([this.into()])
    }

    #[getter]
    fn imag(this: Int<'_>) -> i32 {
        let _ = this;
        0
    }

    #[getter]
    fn denominator(this: Int<'_>) -> i32 {
        let _ = this;
        1
    }

    /// Always true. It lets an int stand in for a float.
    fn is_integer(this: Int<'_>) -> bool {
        let _ = this;
        true
    }

    /// The pair (self, 1).
    fn as_integer_ratio(this: Int<'_>) -> Value {
        (this, 1).into()
    }

    /// How many binary digits the absolute value has.
    fn bit_length(this: Int<'_>) -> usize {
        this.bit_length() as usize
    }

    /// How many of the absolute value's binary digits are ones.
    fn bit_count(this: Int<'_>) -> usize {
        match this {
            Int::Small(number) => number.unsigned_abs().count_ones() as usize,
            Int::Big(big) => big.value.magnitude().count_ones() as usize,
        }
    }

    /// The number as `length` bytes, in two's complement if `signed`.
    fn to_bytes(this: Int<'_>, length: i64 = 1, byteorder: &str = "big", *, signed: bool = false) -> PyResult<Bytes> {
        let is_little = is_little_endian(byteorder)?;
        let Ok(length) = usize::try_from(length) else { raise!(ValueError, "length argument must be non-negative") };
        let mut bytes = match this {
            Int::Small(0) => Vec::new(),
            _ if signed => this.big().to_signed_bytes_le(),
            _ if this.is_negative() => raise!(OverflowError, "can't convert negative int to unsigned"),
            _ => this.big().to_bytes_le().1,
        };
        if bytes.len() > length {
            raise!(OverflowError, "int too big to convert");
        }
        reserve(length, 1)?;
        bytes.resize(length, if this.is_negative() { 0xff } else { 0 });
        if !is_little {
            bytes.reverse();
        }
        Ok(Bytes::new(bytes))
    }

    /// The number that the bytes spell, in two's complement if `signed`.
    #[classmethod]
    fn from_bytes(class: &Value, /, bytes: &Value, byteorder: &str = "big", *, signed: bool = false) -> PyResult {
        let (is_little, mut bytes) = (is_little_endian(byteorder)?, bytes_from(bytes)?);
        if !is_little {
            bytes.reverse();
        }
        let number =
            if signed { BigInt::from_signed_bytes_le(&bytes) } else { BigInt::from_bytes_le(Sign::Plus, &bytes) };
        as_instance_of(class, number.into())
    }
}

fn logic(op: BinaryOp, left: &Value, right: &Value) -> PyResult {
    let result = arithmetic(op, left, right)?;
    Ok(if left.as_bool().and(right.as_bool()).is_some() { (result.small_int() == Some(1)).into() } else { result })
}

operators!(BOOL_OPERATORS for "bool", logic; And: __and__ __rand__, Or: __or__ __ror__, Xor: __xor__ __rxor__);

natives! { BOOL_METHODS for "bool":
    #[new]
    fn new(value: bool = false, /) -> bool {
        value
    }

    fn __invert__(this: Int<'_>) -> PyResult {
        let advice = "Bitwise inversion '~' on bool is deprecated. It inverts the underlying int: use 'not' to negate.";
        warn(Exc::DeprecationWarning, advice)?;
        int_binary(BinaryOp::Subtract, Int::Small(-1), this)
    }

    fn __repr__(this: Int<'_>) -> &'static str {
        if this.is_zero() { "False" } else { "True" }
    }
}
