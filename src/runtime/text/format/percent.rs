//! The `%` operator. Bytes are formatted as Latin-1 text.

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};

use super::spec::{Reader, Spec};
use super::{append, convert, float, number};
use crate::runtime::error::unless;
use crate::runtime::numbers::{BigInteger, to_clamped_i64, to_f64, to_i64};
use crate::runtime::prelude::*;
use crate::runtime::text::bytes::own_bytes;
use crate::runtime::text::{Bytes, BytesLike, build_text, to_text};
use crate::syntax::tree::Conversion;

pub fn percent_text(template: &str, values: &Value) -> PyResult<Text> {
    build_text(|out| Formatter::new(values, false).write(template, out))
}

pub fn percent_bytes(template: &[u8], values: &Value) -> PyResult<Vec<u8>> {
    let mut out = String::new();
    Formatter::new(values, true).write(&decode_latin1(template), &mut out)?;
    Ok(encode_latin1_lossy(&out).into_owned())
}

struct Formatter<'a> {
    operand: &'a Value,
    unused: &'a [Value],
    is_bytes: bool,
}

impl<'a> Formatter<'a> {
    fn new(operand: &'a Value, is_bytes: bool) -> Self {
        let unused = operand.cast::<Tuple>().map_or(std::slice::from_ref(operand), |tuple| tuple.items());
        Self { operand, unused, is_bytes }
    }

    fn has_mapping(&self) -> bool {
        let is_text = self.operand.as_text().is_some() || self.is_bytes && BytesLike::of(self.operand).is_some();
        !is_text && self.operand.cast::<Tuple>().is_none() && self.operand.class().special(Special::GetItem).is_some()
    }

    fn write(&mut self, template: &str, out: &mut String) -> PyResult<()> {
        let mut reader = Reader(template);
        while let Some(at) = reader.0.bytes().position(|byte| byte == b'%') {
            out.push_str(&reader.0[..at]);
            reader.0 = &reader.0[at + 1..];
            if reader.skip('%') {
                out.push('%');
                continue;
            }
            if let Some(value) = self.unused.first()
                && (!self.is_bytes && reader.skip('s') || value.small_int().is_some() && reader.skip('d'))
            {
                append(&ops::str(self.next_value()?)?, out)?;
                continue;
            }
            let keyed = self.keyed_value(&mut reader)?;
            let spec = self.spec(&mut reader)?;
            let value = keyed.as_ref().map_or_else(|| self.next_value(), Ok)?;
            self.write_value(value, spec, out).unwrap_or_else(|| {
                let (code, index) = (u32::from(spec.kind), template.chars().count() - reader.0.chars().count() - 1);
                let kind = if matches!(spec.kind, ' '..='~') { spec.kind } else { '?' };
                raise!(ValueError, "unsupported format character '{kind}' ({code:#x}) at index {index}")
            })?;
        }
        out.push_str(reader.0);
        if !self.unused.is_empty() && !self.has_mapping() {
            let kind = if self.is_bytes { "bytes" } else { "string" };
            raise!(TypeError, "not all arguments converted during {kind} formatting");
        }
        Ok(())
    }

    fn next_value(&mut self) -> PyResult<&'a Value> {
        self.unused.split_off_first().ok_or_else(|| Exc::TypeError.raise("not enough arguments for format string"))
    }

    /// `(key)`, in which parentheses may nest.
    fn keyed_value(&mut self, reader: &mut Reader) -> PyResult<Option<Value>> {
        if !reader.skip('(') {
            return Ok(None);
        }
        if !self.has_mapping() {
            raise!(TypeError, "format requires a mapping");
        }
        let mut depth = 1;
        let end = reader.0.bytes().position(|byte| {
            depth += i64::from(byte == b'(') - i64::from(byte == b')');
            depth == 0
        });
        let Some(end) = end else { raise!(ValueError, "incomplete format key") };
        let key = &reader.0[..end];
        (reader.0, self.unused) = (&reader.0[end + 1..], &[]);
        let key = if self.is_bytes { Bytes::new(encode_latin1_lossy(key).into_owned()).into() } else { key.into() };
        ops::get_item(self.operand, &key).map(Some)
    }

    /// A width or precision, written out or as `*`.
    fn size(&mut self, reader: &mut Reader, what: &str) -> PyResult<i64> {
        if reader.skip('*') {
            let size = self.next_value()?;
            return if is_int(size) { to_i64(size) } else { raise!(TypeError, "* wants int") };
        }
        match unless(Exc::ValueError, reader.number())? {
            Some(size) => Ok(size.unwrap_or(0) as i64),
            None => raise!(ValueError, "{what} too big"),
        }
    }

    fn spec(&mut self, reader: &mut Reader) -> PyResult<Spec> {
        let (mut spec, mut is_left, mut has_zeros) = (Spec::of_kind('s'), false, false);
        while let Some(flag) = reader.take_if(|next| matches!(next, '-' | '+' | ' ' | '#' | '0')) {
            match flag {
                '-' => is_left = true,
                '0' => has_zeros = true,
                '#' => spec.is_alternate = true,
                _ => spec.sign = spec.sign.max(Some(flag)),
            }
        }
        let width = self.size(reader, "width")?;
        spec.width = width.unsigned_abs() as usize;
        if reader.skip('.') {
            let Ok(precision) = i32::try_from(self.size(reader, "precision")?.max(0)) else {
                raise!(ValueError, "precision too big");
            };
            spec.precision = Some(precision as usize);
        }
        reader.take_if(|next| matches!(next, 'h' | 'l' | 'L'));
        let Some(kind) = reader.take_if(|_| true) else { raise!(ValueError, "incomplete format") };
        spec.kind = kind;
        if is_left || width < 0 {
            spec.align = '<';
        } else if has_zeros && !matches!(kind, 's' | 'r' | 'a' | 'b' | 'c') {
            (spec.fill, spec.align) = ('0', '=');
        }
        Ok(spec)
    }

    /// `None` if there is no such kind.
    fn write_value(&self, value: &Value, spec: Spec, out: &mut String) -> Option<PyResult<()>> {
        let text = match spec.kind {
            's' | 'b' if self.is_bytes => bytes_as_text(value),
            's' => ops::str(value),
            'r' if !self.is_bytes => ops::repr(value),
            'r' | 'a' => convert(value, Conversion::Ascii),
            'c' => {
                let character = if self.is_bytes { byte(value) } else { character(value) };
                return Some(character.and_then(|it| spec.pad("", it.encode_utf8(&mut [0; 4]), 1, out)));
            }
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
                return Some(integer(value, spec.kind).and_then(|it| number::write_integer(&it, &spec, out)));
            }
            'e'..='g' | 'E'..='G' => {
                return Some(to_f64(value).and_then(|it| float::write_real(it, &spec, value, out)));
            }
            _ => return None,
        };
        Some(text.and_then(|text| spec.write_text(&text, out)))
    }
}

fn is_int(value: &Value) -> bool {
    value.small_int().is_some() || value.is_instance(class_of::<BigInteger>())
}

fn integer(value: &Value, kind: char) -> PyResult {
    if is_int(value) {
        return Ok(value.clone());
    }
    let (has, truncates) = (|special| value.class().special(special).is_some(), matches!(kind, 'd' | 'i' | 'u'));
    if has(Special::Index) || truncates && has(Special::Int) {
        return call(&class_of::<BigInteger>().into(), std::slice::from_ref(value));
    }
    let expected = if truncates { "a real number" } else { "an integer" };
    raise!(TypeError, "%{kind} format: {expected} is required, not {}", value.type_name())
}

fn character(value: &Value) -> PyResult<char> {
    const EXPECTED: &str = "%c requires an int or a unicode character";
    match value.as_text().map(|text| (text.chars().next(), text.char_count())) {
        Some((Some(only), 1)) => Ok(only),
        Some((_, count)) => raise!(TypeError, "{EXPECTED}, not a string of length {count}"),
        None if value.class().special(Special::Index).is_some() => number::character(value),
        None => raise!(TypeError, "{EXPECTED}, not {}", value.type_name()),
    }
}

fn byte(value: &Value) -> PyResult<char> {
    const EXPECTED: &str = "%c requires an integer in range(256) or a single byte";
    match BytesLike::of(value).as_deref() {
        Some(&[only]) => Ok(only.into()),
        Some(bytes) => raise!(TypeError, "{EXPECTED}, not a {} object of length {}", value.type_name(), bytes.len()),
        None if value.class().special(Special::Index).is_some() => match u8::try_from(to_clamped_i64(value)?) {
            Ok(byte) => Ok(byte.into()),
            Err(_) => raise!(OverflowError, "%c arg not in range(256)"),
        },
        None => raise!(TypeError, "{EXPECTED}, not {}", value.type_name()),
    }
}

fn bytes_as_text(value: &Value) -> PyResult<Text> {
    if let Some(bytes) = BytesLike::of(value) {
        return to_text(&decode_latin1(&bytes));
    }
    let Some(bytes) = own_bytes(value)? else {
        let found = value.type_name();
        raise!(TypeError, "%b requires a bytes-like object, or an object that implements __bytes__, not '{found}'");
    };
    to_text(&decode_latin1(&bytes.bytes))
}
