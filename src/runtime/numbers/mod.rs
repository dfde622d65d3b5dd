//! `int`, `bool`, `float` and `complex`.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

native_type! {
    /// An integer too large for the word. Smaller ones are never held this way.
    #[py("int", kind(kinds::INT), subclassable)]
    pub struct BigInteger { pub value: BigInt }
}

native_type! {
    #[py("complex", subclassable)]
    pub struct Complex { pub real: f64, pub imaginary: f64 }
}

pub static BOOL: TypeSpec = TypeSpec::without_struct("bool", kinds::BOOL, &[]).base(class_of::<BigInteger>);
pub static FLOAT: TypeSpec = TypeSpec::without_struct("float", kinds::FLOAT, &[]).subclassable();

impl From<BigInt> for Value {
    fn from(value: BigInt) -> Value {
        value.to_i64().and_then(Value::try_small_int).unwrap_or_else(|| BigInteger { value }.into())
    }
}

/// Through `__index__`; raises `OverflowError` beyond 64 bits.
pub fn to_i64(value: &Value) -> PyResult<i64> {
    value.small_int().ok_or_else(|| Exc::NotImplementedError.raise("not built yet"))
}

/// Through `__index__`; saturates.
pub fn to_clamped_i64(value: &Value) -> PyResult<i64> {
    to_i64(value)
}

/// Through `__float__` or `__index__`.
pub fn to_f64(value: &Value) -> PyResult<f64> {
    value.exact_float().ok_or_else(|| Exc::NotImplementedError.raise("not built yet"))
}

/// `repr` of a float.
pub fn float_repr(number: f64) -> String {
    format!("{number:?}")
}
