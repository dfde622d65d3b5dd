//! `str`, `bytes` and `bytearray`, formatting and encodings.

use crate::runtime::native::kinds;
use crate::runtime::prelude::*;
use crate::syntax::tree::Conversion;

pub static STR: TypeSpec = TypeSpec::without_struct("str", kinds::STR, &[]).subclassable();

native_type! {
    #[py("bytes", subclassable)]
    pub struct Bytes { pub bytes: Box<[u8]> }
}

impl Bytes {
    pub fn new(bytes: Vec<u8>) -> Bytes {
        Bytes { bytes: bytes.into() }
    }
}

/// One field of an f-string, or `format(value, spec)`. `spec` is a string.
pub fn format_field(value: &Value, _conversion: Option<Conversion>, _spec: Option<&Value>) -> PyResult<Text> {
    ops::str(value)
}

/// Joins the strings of an f-string.
pub fn join_pieces(pieces: &[Value]) -> PyResult {
    Ok(pieces.iter().filter_map(Value::as_str).collect::<String>().into())
}

/// The candidate that "Did you mean" suggests.
pub fn closest_name<'a>(_wrong: &str, _candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    None
}

pub fn define_builtins(_namespace: &Dict) {}
