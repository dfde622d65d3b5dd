//! Bytes to text, a piece at a time.

use encoding_rs::mem::decode_latin1;

use super::{Codec, Fault, Form, Handler, escapes};
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::runtime::text::quote::push_code_escape;
use crate::syntax::surrogate;

#[derive(Clone)]
pub struct Decoder {
    codec: Codec,
    handler: Handler,
    expects_mark: bool,
    /// A stream of UTF-16 or UTF-32 has to say its byte order. Bytes that are decoded at once need not.
    requires_mark: bool,
    /// The start of a character whose end has not arrived.
    pending: Vec<u8>,
}
holds_no_values!(Decoder);

impl Decoder {
    pub fn new(codec: Codec, errors: &str) -> Decoder {
        let (handler, requires_mark) = (Handler::named(errors), matches!(codec.form, Form::Wide { .. }));
        Decoder { codec, handler, expects_mark: codec.has_mark, requires_mark, pending: Vec::new() }
    }

    pub(super) fn for_whole_input(codec: Codec, errors: &str) -> Decoder {
        Decoder { requires_mark: false, ..Decoder::new(codec, errors) }
    }

    /// How many bytes have been taken but not yet decoded.
    pub fn pending_len(&self) -> usize {
        self.pending.len()
    }

    /// For when the input has moved elsewhere.
    pub fn reset(&mut self, at_start: bool) {
        self.pending.clear();
        self.expects_mark = at_start && self.codec.has_mark;
    }

    pub fn decode(&mut self, bytes: &[u8], is_last: bool, out: &mut String) -> PyResult<()> {
        let mut joined = std::mem::take(&mut self.pending);
        if !joined.is_empty() {
            joined.extend_from_slice(bytes);
        }
        let bytes = if joined.is_empty() { bytes } else { &joined };
        let needs_mark = self.expects_mark && self.requires_mark;
        let Some(mut at) = self.mark_length(bytes, is_last) else {
            self.pending = bytes.to_vec();
            return Ok(());
        };
        if let Form::Wide { unit, .. } = self.codec.form
            && needs_mark
            && at == 0
            && bytes.len() >= unit
        {
            let (object, reason) = (Bytes::new(bytes.to_vec()).into(), "Stream does not start with BOM");
            return Err(Handler::Strict.refuse(Exc::UnicodeDecodeError, self.codec.name, object, 0..unit, reason));
        }
        while let Err(mut fault) = decode_until_fault(self.codec.form, &bytes[at..], out) {
            fault.range = at + fault.range.start..at + fault.range.end;
            if fault.is_cut_short && !is_last {
                self.pending = bytes[fault.range.start..].to_vec();
                break;
            }
            at = self.mend(bytes, fault, out)?;
        }
        Ok(())
    }

    /// Reads any byte order mark. `None` if it is too soon to tell.
    fn mark_length(&mut self, bytes: &[u8], is_last: bool) -> Option<usize> {
        if !self.expects_mark {
            return Some(0);
        }
        let marks: &[&[u8]] = match self.codec.form {
            Form::Wide { unit: 2, .. } => &[b"\xff\xfe", b"\xfe\xff"],
            Form::Wide { .. } => &[b"\xff\xfe\0\0", b"\0\0\xfe\xff"],
            _ => &[b"\xef\xbb\xbf"],
        };
        if !is_last
            && marks.iter().any(|mark| mark.len() > bytes.len() && (self.requires_mark || mark.starts_with(bytes)))
        {
            return None;
        }
        self.expects_mark = false;
        let found = marks.iter().position(|mark| bytes.starts_with(mark));
        if let Form::Wide { is_big_endian, .. } = &mut self.codec.form {
            *is_big_endian = found == Some(1);
        }
        Some(found.map_or(0, |at| marks[at].len()))
    }

    /// Gives the offset to go on from.
    fn mend(&self, bytes: &[u8], fault: Fault, out: &mut String) -> PyResult<usize> {
        let bad = &bytes[fault.range.clone()];
        match self.handler {
            Handler::Ignore => {}
            Handler::Replace => out.push(char::REPLACEMENT_CHARACTER),
            Handler::BackslashReplace => bad.iter().for_each(|&byte| push_code_escape(byte.into(), out)),
            Handler::SurrogateEscape if !bad[0].is_ascii() => {
                let count = bad.iter().take_while(|byte| !byte.is_ascii()).count();
                out.extend(bad[..count].iter().filter_map(|&byte| surrogate::to_char(0xDC00 + u32::from(byte))));
                return Ok(fault.range.start + count);
            }
            Handler::XmlCharRefReplace | Handler::NameReplace => {
                raise!(TypeError, "don't know how to handle UnicodeDecodeError in error callback")
            }
            _ => {
                let (form, start) = (self.codec.form, fault.range.start);
                let passed = lone_surrogate(form, &bytes[start..]).filter(|_| self.handler == Handler::SurrogatePass);
                let Some((code_point, width)) = passed else {
                    let object = Bytes::new(bytes.to_vec()).into();
                    return Err(self.handler.refuse(
                        Exc::UnicodeDecodeError,
                        form.label(),
                        object,
                        fault.range,
                        fault.reason,
                    ));
                };
                out.extend(surrogate::to_char(code_point));
                return Ok(start + width);
            }
        }
        Ok(fault.range.end)
    }
}

/// The surrogate that the bytes start with, and how many of them it takes.
fn lone_surrogate(form: Form, bytes: &[u8]) -> Option<(u32, usize)> {
    let found = match (form, bytes) {
        (Form::Utf8, &[0xED, second @ 0xA0..=0xBF, third @ 0x80..=0xBF, ..]) => {
            (0xD000 | u32::from(second & 0x3F) << 6 | u32::from(third & 0x3F), 3)
        }
        (Form::Wide { unit, is_big_endian }, _) => (read_unit(bytes.get(..unit)?, is_big_endian), unit),
        _ => return None,
    };
    (0xD800..0xE000).contains(&found.0).then_some(found)
}

fn decode_until_fault(form: Form, bytes: &[u8], out: &mut String) -> Result<(), Fault> {
    match form {
        Form::Utf8 => return utf8(bytes, out),
        Form::Wide { unit, is_big_endian } => return wide(bytes, unit, is_big_endian, out),
        Form::Escapes { is_raw } => return escapes::decode(bytes, is_raw, out),
        Form::Legacy(legacy) => return legacy.decode(bytes, out),
        Form::Latin1 => out.push_str(&decode_latin1(bytes)),
        Form::Ascii => {
            let valid = encoding_rs::Encoding::ascii_valid_up_to(bytes);
            out.push_str(&decode_latin1(&bytes[..valid]));
            if valid < bytes.len() {
                return Fault::invalid(valid, 1, "ordinal not in range(128)");
            }
        }
    }
    Ok(())
}

fn utf8(bytes: &[u8], out: &mut String) -> Result<(), Fault> {
    let Err(error) = str::from_utf8(bytes).map(|text| out.push_str(text)) else { return Ok(()) };
    let start = error.valid_up_to();
    out.push_str(str::from_utf8(&bytes[..start]).unwrap_or_default());
    match (error.error_len(), bytes[start]) {
        (None, _) => Fault::cut_short(start..bytes.len(), "unexpected end of data"),
        (Some(len), 0xC2..=0xF4) => Fault::invalid(start, len, "invalid continuation byte"),
        (Some(len), _) => Fault::invalid(start, len, "invalid start byte"),
    }
}

#[inline]
fn read_unit(bytes: &[u8], is_big_endian: bool) -> u32 {
    let add = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
    if is_big_endian { bytes.iter().fold(0, add) } else { bytes.iter().rev().fold(0, add) }
}

fn wide(bytes: &[u8], unit: usize, is_big_endian: bool, out: &mut String) -> Result<(), Fault> {
    let unit_at = |at: usize| bytes.get(at..at + unit).map(|unit| read_unit(unit, is_big_endian));
    let mut at = 0;
    while let Some(first) = unit_at(at) {
        let (code_point, width) = match first {
            0xD800..0xE000 if unit == 4 => {
                return Fault::invalid(at, unit, "code point in surrogate code point range(0xd800, 0xe000)");
            }
            0xD800..0xDC00 => match unit_at(at + unit) {
                Some(second @ 0xDC00..0xE000) => (0x10000 + ((first & 0x3FF) << 10 | second & 0x3FF), 2 * unit),
                Some(_) => return Fault::invalid(at, unit, "illegal UTF-16 surrogate"),
                None => return Fault::cut_short(at..bytes.len(), "unexpected end of data"),
            },
            0xDC00..0xE000 => return Fault::invalid(at, unit, "illegal encoding"),
            0x11_0000.. => return Fault::invalid(at, unit, "code point not in range(0x110000)"),
            _ => (first, unit),
        };
        out.extend(char::from_u32(code_point));
        at += width;
    }
    if at < bytes.len() { Fault::cut_short(at..bytes.len(), "truncated data") } else { Ok(()) }
}
