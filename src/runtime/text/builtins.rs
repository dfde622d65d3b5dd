//! The built-in names that deal in text.

use super::format::{convert, format_field};
use super::memory_view::MemoryView;
use super::{ByteArray, Bytes, BytesLike, STR};
use crate::runtime::native::define_all;
use crate::runtime::prelude::*;
use crate::syntax::surrogate;
use crate::syntax::tree::Conversion;

pub fn define_builtins(namespace: &Dict) {
    define_all(namespace, FUNCTIONS, None);
    namespace.set_name("str", STR.class());
    namespace.set_name("bytes", class_of::<Bytes>());
    namespace.set_name("bytearray", class_of::<ByteArray>());
    namespace.set_name("memoryview", class_of::<MemoryView>());
}

/// The character with this code point, which may be a lone surrogate's.
pub fn to_character(code_point: i64) -> Option<char> {
    surrogate::to_char(code_point.try_into().ok()?)
}

natives! { FUNCTIONS for "":
    /// Like repr(), but with escapes for all characters outside ASCII.
    fn ascii(object: &Value, /) -> PyResult<Text> {
        convert(object, Conversion::Ascii)
    }

    /// The character with this code point.
    fn chr(code_point: Index, /) -> PyResult<char> {
        to_character(code_point.0).ok_or_else(|| Exc::ValueError.raise("chr() arg not in range(0x110000)"))
    }

    /// The value as text, laid out as the format specification says.
    fn format(value: &Value, format_spec: Option<&Text>, /) -> PyResult<Text> {
        format_field(value, None, format_spec.map(Text::as_value))
    }

    /// The code point of a character.
    fn ord(character: &Value, /) -> PyResult<u32> {
        let (first, count) = if let Some(text) = character.as_text() {
            (text.chars().next().map(surrogate::to_code_point), text.char_count())
        } else if let Some(bytes) = BytesLike::of(character) {
            (bytes.first().map(|&byte| byte.into()), bytes.len())
        } else {
            raise!(TypeError, "ord() expected string of length 1, but {} found", character.type_name());
        };
        match first {
            Some(code_point) if count == 1 => Ok(code_point),
            _ => raise!(TypeError, "ord() expected a character, but string of length {count} found"),
        }
    }

    /// The object as a programmer would write it.
    fn repr(object: &Value, /) -> PyResult<Text> {
        ops::repr(object)
    }
}
