//! `bytes`

use std::hash::BuildHasher;

use super::bytes_like::binary_methods;
use super::shared::shared_methods;
use super::{BytesLike, Codec, bytes_repr, to_text};
use crate::runtime::numbers::{to_clamped_i64, to_i64};
use crate::runtime::prelude::*;

native_type! {
    #[py("bytes", methods(&[SHARED, BINARY, OWN]), sequence, subclassable, shared,
         doc("An immutable sequence of integers from 0 to 255."))]
    pub struct Bytes { pub bytes: Box<[u8]> }
}

impl Bytes {
    pub fn new(bytes: Vec<u8>) -> Bytes {
        Bytes { bytes: bytes.into() }
    }
}

pub(super) fn to_byte(value: &Value) -> PyResult<u8> {
    checked_byte(value, "byte")
}

fn checked_byte(value: &Value, subject: &str) -> PyResult<u8> {
    to_clamped_i64(value)?.try_into().map_err(|_| Exc::ValueError.raise(format!("{subject} must be in range(0, 256)")))
}

/// The bytes of a bytes-like object, or of an iterable of integers. `owner` is the type that wants them.
pub(super) fn collect_bytes(source: &Value, owner: &str) -> PyResult<Vec<u8>> {
    if let Some(bytes) = BytesLike::of(source) {
        return Ok(bytes.to_vec());
    }
    if !ops::is_iterable(source) {
        raise!(TypeError, "cannot convert '{}' object to {owner}", source.type_name());
    }
    let (mut bytes, subject) = (Vec::new(), if owner == "bytes" { "bytes" } else { "byte" });
    ops::for_each(source, |item| {
        bytes.push(checked_byte(&item, subject)?);
        reserve(bytes.len(), 1)
    })?;
    Ok(bytes)
}

/// What the arguments of `bytes()` or `bytearray()` stand for.
pub(super) fn initial_bytes(
    owner: &str,
    source: Option<&Value>,
    encoding: Option<&str>,
    errors: Option<&str>,
) -> PyResult<Vec<u8>> {
    match (source.and_then(Value::as_str), encoding, errors) {
        (Some(text), Some(encoding), _) => return Codec::lookup(encoding)?.encode(text, errors.unwrap_or("strict")),
        (Some(_), None, _) => raise!(TypeError, "string argument without an encoding"),
        (None, Some(_), _) => raise!(TypeError, "encoding without a string argument"),
        (None, None, Some(_)) => raise!(TypeError, "errors without a string argument"),
        (None, None, None) => {}
    }
    match source {
        None => Ok(Vec::new()),
        Some(count) if count.class().special(Special::Index).is_some() => {
            let Ok(count) = usize::try_from(to_i64(count)?) else { raise!(ValueError, "negative count") };
            reserve(count, 1).map(|()| vec![0; count])
        }
        Some(source) => collect_bytes(source, owner),
    }
}

/// The result of an object's `__bytes__`, if it has that method.
pub(super) fn own_bytes(object: &Value) -> PyResult<Option<Gc<Bytes>>> {
    let Some(method) = ops::bound_from_class(object, "__bytes__")? else { return Ok(None) };
    let result = call(&method, &[])?;
    match result.cast::<Bytes>() {
        Some(bytes) => Ok(Some(bytes.to_gc())),
        None => raise!(TypeError, "__bytes__ returned non-bytes (type {})", result.type_name()),
    }
}

shared_methods!(SHARED for "bytes" as BytesLike);
binary_methods!(BINARY for "bytes" as Bytes);

natives! { OWN for "bytes":
    #[new]
    fn new(source: Option<&Value>, encoding: Option<&str>, errors: Option<&str>) -> PyResult<Gc<Bytes>> {
        if let (Some(source), None, None) = (source, encoding, errors)
            && let Some(bytes) = own_bytes(source)?
        {
            return Ok(bytes);
        }
        Ok(Gc::new(Bytes::new(initial_bytes("bytes", source, encoding, errors)?)))
    }

    fn __repr__(this: &Bytes) -> PyResult<Text> {
        to_text(&bytes_repr(&this.bytes))
    }

    fn __str__(this: &Bytes) -> PyResult<Text> {
        to_text(&bytes_repr(&this.bytes))
    }

    fn __hash__(this: &Bytes) -> i64 {
        (foldhash::quality::FixedState::default().hash_one(&this.bytes) >> 2) as i64
    }

    fn __sizeof__(this: This<Bytes>) -> usize {
        this.value.native().object_bytes() + this.bytes.len()
    }

    fn __bytes__(this: &Obj<Bytes>) -> Value {
        this.to_value()
    }

    fn __getnewargs__(this: &Obj<Bytes>) -> Value {
        Tuple::of([this.to_value()])
    }
}
