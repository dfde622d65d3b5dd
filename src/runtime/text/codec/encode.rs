//! Text to bytes, a piece at a time.

use std::ops::Range;

use encoding_rs::mem::{encode_latin1_lossy, str_latin1_up_to};

use super::{Codec, Form, Handler};
use crate::runtime::prelude::*;
use crate::runtime::text::quote::{escape_from, push_as_ascii, push_code_escape};
use crate::runtime::text::unicode::is_surrogate;
use crate::syntax::surrogate;

#[derive(Clone)]
pub struct Encoder {
    codec: Codec,
    handler: Handler,
    owes_mark: bool,
}
holds_no_values!(Encoder);

impl Encoder {
    pub fn new(codec: Codec, errors: &str) -> Encoder {
        Encoder { codec, handler: Handler::named(errors), owes_mark: codec.has_mark }
    }

    /// For output that does not begin at the start of its file.
    pub fn skip_bom(&mut self) {
        self.owes_mark = false;
    }

    pub fn encode(&mut self, text: &str, out: &mut Vec<u8>) -> PyResult<()> {
        let form = self.codec.form;
        if std::mem::take(&mut self.owes_mark) {
            encode_until_fault(form, "\u{FEFF}", out);
        }
        let mut at = encode_until_fault(form, text, out);
        while at < text.len() {
            let end = at + fault_length(form, &text[at..]);
            if !text[at..end].chars().all(|character| self.mend(character, out)) {
                return Err(self.refuse(text, at..end));
            }
            at = end + encode_until_fault(form, &text[end..], out);
        }
        Ok(())
    }

    /// Whether the handler has a way to write the character.
    fn mend(&self, character: char, out: &mut Vec<u8>) -> bool {
        let (code_point, mut replacement) = (surrogate::to_code_point(character), String::new());
        match (&self.handler, self.codec.form) {
            (Handler::Ignore, _) => {}
            (Handler::Replace, _) => replacement.push('?'),
            (Handler::BackslashReplace, _) => push_code_escape(character, &mut replacement),
            (Handler::XmlCharRefReplace, _) => replacement = format!("&#{code_point};"),
            (Handler::NameReplace, _) => match unicode_names2::name(character) {
                Some(name) => replacement = format!("\\N{{{name}}}"),
                None => push_code_escape(character, &mut replacement),
            },
            (Handler::SurrogatePass, Form::Wide { unit, is_big_endian }) => {
                write_unit(code_point, unit, is_big_endian, out)
            }
            (Handler::SurrogatePass, Form::Utf8) => {
                out.extend([0xED, 0x80 | (code_point >> 6 & 0x3F) as u8, 0x80 | (code_point & 0x3F) as u8]);
            }
            (_, Form::Wide { .. }) => return false,
            (Handler::SurrogateEscape, _) if (0xDC80..=0xDCFF).contains(&code_point) => out.push(code_point as u8),
            _ => return false,
        }
        encode_until_fault(self.codec.form, &replacement, out);
        true
    }

    fn refuse(&self, text: &str, offsets: Range<usize>) -> Raised {
        let form = self.codec.form;
        let (label, reason) = match form {
            Form::Ascii => (form.label(), "ordinal not in range(128)"),
            Form::Latin1 => (form.label(), "ordinal not in range(256)"),
            Form::Legacy(legacy) => (form.label(), legacy.reason()),
            Form::Wide { .. } => (self.codec.name, "surrogates not allowed"),
            _ => (form.label(), "surrogates not allowed"),
        };
        let indices = text[..offsets.start].chars().count()..text[..offsets.end].chars().count();
        self.handler.refuse(Exc::UnicodeEncodeError, label, text.into(), indices, reason)
    }
}

/// How much of `text`, which starts with a character that cannot be encoded, belongs to one error.
fn fault_length(form: Form, text: &str) -> usize {
    let continues = |character: char| match form {
        Form::Wide { .. } => false,
        Form::Legacy(legacy) if !legacy.is_single_byte() => false,
        _ => encode_until_fault(form, character.encode_utf8(&mut [0; 4]), &mut Vec::new()) == 0,
    };
    text.char_indices().skip(1).find(|&(_, character)| !continues(character)).map_or(text.len(), |(at, _)| at)
}

/// Gives how many bytes of `text` were encoded.
fn encode_until_fault(form: Form, text: &str, out: &mut Vec<u8>) -> usize {
    let valid = &text[..match form {
        Form::Legacy(legacy) if legacy.has_every_character() => {
            return legacy.encode(&text[..first_surrogate(text).unwrap_or(text.len())], out);
        }
        Form::Legacy(legacy) => return legacy.encode(text, out),
        Form::Ascii => encoding_rs::Encoding::ascii_valid_up_to(text.as_bytes()),
        Form::Latin1 => str_latin1_up_to(text),
        Form::Utf8 | Form::Wide { .. } => first_surrogate(text).unwrap_or(text.len()),
        Form::Escapes { .. } => text.len(),
    }];
    match form {
        Form::Latin1 => out.extend_from_slice(&encode_latin1_lossy(valid)),
        Form::Wide { unit: 2, is_big_endian } => {
            valid.encode_utf16().for_each(|it| write_unit(it.into(), 2, is_big_endian, out))
        }
        Form::Wide { unit, is_big_endian } => {
            valid.chars().for_each(|it| write_unit(it.into(), unit, is_big_endian, out))
        }
        Form::Escapes { is_raw: true } => out.extend_from_slice(&encode_latin1_lossy(&escape_from('\u{100}', valid))),
        Form::Escapes { is_raw: false } => {
            let mut escaped = String::with_capacity(valid.len());
            valid.chars().for_each(|character| push_as_ascii(character, &mut escaped));
            out.extend_from_slice(escaped.as_bytes());
        }
        _ => out.extend_from_slice(valid.as_bytes()),
    }
    valid.len()
}

fn first_surrogate(text: &str) -> Option<usize> {
    // The stand-ins are in the last plane, where every character starts with this byte.
    memchr::memchr_iter(0xF4, text.as_bytes()).find(|&at| text[at..].starts_with(is_surrogate))
}

#[inline]
fn write_unit(number: u32, unit: usize, is_big_endian: bool, out: &mut Vec<u8>) {
    match (unit, is_big_endian) {
        (2, true) => out.extend((number as u16).to_be_bytes()),
        (2, false) => out.extend((number as u16).to_le_bytes()),
        (_, true) => out.extend(number.to_be_bytes()),
        (_, false) => out.extend(number.to_le_bytes()),
    }
}
