//! Conversions between values and the Rust types in a native function's signature.

use std::ops::Deref;

use super::NativeType;
use crate::runtime::prelude::*;

pub enum Mismatch {
    /// The conversion raised its own exception.
    Raised,
    /// The binder words the error: "must be str, not int".
    Expected(&'static str),
}

impl From<Raised> for Mismatch {
    fn from(_: Raised) -> Self {
        Self::Raised
    }
}

pub trait FromArg<'a>: Sized {
    const OPTIONAL: bool = false;
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch>;
    fn omitted() -> Result<Self, Mismatch> {
        Err(Mismatch::Expected("given"))
    }
}

/// The argument may be left out. Python's `None` is an argument like any other.
impl<'a, T: FromArg<'a>> FromArg<'a> for Option<T> {
    const OPTIONAL: bool = true;
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        T::from_arg(value).map(Some)
    }
    #[inline]
    fn omitted() -> Result<Self, Mismatch> {
        Ok(None)
    }
}

/// The argument may be left out or be `None`, which mean the same.
pub struct OrNone<T>(pub Option<T>);

impl<'a, T: FromArg<'a>> FromArg<'a> for OrNone<T> {
    const OPTIONAL: bool = true;
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        Ok(OrNone(if value.is_none() { None } else { Some(T::from_arg(value)?) }))
    }
    #[inline]
    fn omitted() -> Result<Self, Mismatch> {
        Ok(OrNone(None))
    }
}

/// A native object together with the value that it came in, which may be an instance of a subclass.
pub struct This<'a, T> {
    pub value: &'a Value,
    pub object: &'a Obj<T>,
}

impl<T> Deref for This<'_, T> {
    type Target = Obj<T>;
    fn deref(&self) -> &Obj<T> {
        self.object
    }
}

impl<'a, T: NativeType> FromArg<'a> for This<'a, T> {
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        Ok(This { value, object: FromArg::from_arg(value)? })
    }
}

impl<'a, T: NativeType> FromArg<'a> for &'a Obj<T> {
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        value.cast().ok_or(Mismatch::Expected(T::DECLARED.spec.name))
    }
}

impl<'a, T: NativeType> FromArg<'a> for &'a T {
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        <&Obj<T>>::from_arg(value).map(|object| &**object)
    }
}

/// Anything with `__index__`, clamped to 64 bits. An `i64` parameter raises `OverflowError` instead.
#[derive(Clone, Copy)]
pub struct Index(pub i64);

impl Index {
    /// The position in a sequence of `len` items, counting a negative index from the end.
    #[inline(always)]
    pub fn within(self, len: usize) -> Option<usize> {
        let at = if self.0 < 0 { self.0.wrapping_add(len as i64) } else { self.0 } as usize;
        (at < len).then_some(at)
    }

    /// The same, but moved to the nearer end if it is outside, as a slice's bounds are.
    #[inline]
    pub fn clamped(self, len: usize) -> usize {
        (if self.0 < 0 { self.0.saturating_add(len as i64).max(0) } else { self.0 } as usize).min(len)
    }
}

macro_rules! from_arg {
    ($($type:ty: |$value:ident| $conversion:expr;)*) => {$(
        impl<'a> FromArg<'a> for $type {
            #[inline]
            fn from_arg($value: &'a Value) -> Result<Self, Mismatch> {
                Ok($conversion)
            }
        }
    )*};
}
from_arg! {
    &'a Value: |value| value;
    Value: |value| value.clone();
    &'a Text: |value| value.as_text().ok_or(Mismatch::Expected("str"))?;
    &'a str: |value| value.as_str().ok_or(Mismatch::Expected("str"))?;
    Name: |value| <&Text>::from_arg(value)?.into();
    bool: |value| ops::is_true(value)?;
    i64: |value| crate::runtime::numbers::to_i64(value)?;
    Index: |value| Index(crate::runtime::numbers::to_clamped_i64(value)?);
    f64: |value| crate::runtime::numbers::to_f64(value)?;
    Iter: |value| Iter::new(value)?;
}

/// What a native function may return: anything that becomes a value, bare or in a `PyResult`.
pub trait Returned {
    fn into_result(self) -> PyResult;
}

impl<T: Into<Value>> Returned for T {
    #[inline(always)]
    fn into_result(self) -> PyResult {
        Ok(self.into())
    }
}

impl<T: Into<Value>> Returned for PyResult<T> {
    #[inline(always)]
    fn into_result(self) -> PyResult {
        self.map(Into::into)
    }
}

#[cold]
#[inline(never)]
fn beyond_the_word(number: i128) -> Value {
    num_bigint::BigInt::from(number).into()
}

macro_rules! into_value {
    ($($type:ty: |$it:pat_param| $conversion:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($it: $type) -> Value {
                $conversion
            }
        }
    )*};
}
into_value! {
    (): |()| Value::NONE;
    &Value: |value| value.clone();
    bool: |truth| Value::bool(truth);
    i64: |number| Value::try_small_int(number).unwrap_or_else(|| beyond_the_word(number.into()));
    i32: |number| Value::from_doubled(i64::from(number) * 2);
    u32: |number| Value::from_doubled(i64::from(number) * 2);
    usize: |number| if number >> 62 == 0 { Value::from_doubled(number as i64 * 2) } else { beyond_the_word(number as i128) };
    f64: |number| Value::float(number);
    char: |character| Text::from_char(character).into();
    &str: |text| Text::new(text).into();
    String: |text| Text::new(&text).into();
    &Text: |text| text.as_value().clone();
    Vec<Value>: |items| List::new(items).into();
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(option: Option<T>) -> Value {
        option.map_or(Value::NONE, Into::into)
    }
}

impl<A: Into<Value>, B: Into<Value>> From<(A, B)> for Value {
    #[inline]
    fn from((first, second): (A, B)) -> Value {
        Tuple::of([first.into(), second.into()])
    }
}

impl Value {
    /// The native object inside an instance of a native type's subclass; any other value as it is.
    #[inline(always)]
    pub fn native(&self) -> &Value {
        match self.exact::<Instance>() {
            Some(instance) if !instance.base.is_unbound() => &instance.base,
            _ => self,
        }
    }

    /// Like `isinstance`: it sees through subclasses, both Python's and native ones that declare `inner`.
    #[inline(always)]
    pub fn cast<T: NativeType>(&self) -> Option<&Obj<T>> {
        self.exact().or_else(|| self.native().exact()).or_else(|| self.derived_from())
    }

    #[inline(never)]
    fn derived_from<T: NativeType>(&self) -> Option<&Obj<T>> {
        let native = self.native();
        super::spec_of(native.kind()?).inner?(native)?.exact()
    }

    #[inline]
    pub fn as_text(&self) -> Option<&Text> {
        self.exact_text().or_else(|| self.native().exact_text())
    }

    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        self.as_text().map(Text::as_str)
    }
}
