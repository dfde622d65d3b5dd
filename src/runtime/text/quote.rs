//! Strings and bytes written as literals.

use super::unicode::is_printable;
use crate::syntax::surrogate;

pub fn str_repr(text: &str) -> String {
    let quote = quote_for(text.as_bytes());
    let mut out = String::with_capacity(text.len() + 2);
    out.push(quote);
    let mut rest = text;
    while let Some((at, special)) = rest.char_indices().find(|&(_, it)| it == quote || it == '\\' || !is_printable(it))
    {
        out.push_str(&rest[..at]);
        push_escape(special, &mut out);
        rest = &rest[at + special.len_utf8()..];
    }
    out.push_str(rest);
    out.push(quote);
    out
}

pub fn bytes_repr(bytes: &[u8]) -> String {
    let quote = quote_for(bytes);
    let mut out = String::with_capacity(bytes.len() + 3);
    out.extend(['b', quote]);
    for character in bytes.iter().map(|&byte| char::from(byte)) {
        if character == quote { push_escape(character, &mut out) } else { push_as_ascii(character, &mut out) }
    }
    out.push(quote);
    out
}

fn quote_for(bytes: &[u8]) -> char {
    if bytes.contains(&b'\'') && !bytes.contains(&b'"') { '"' } else { '\'' }
}

/// Escapes backslashes and all but printable ASCII.
pub fn push_as_ascii(character: char, out: &mut String) {
    if matches!(character, ' '..='~') && character != '\\' { out.push(character) } else { push_escape(character, out) }
}

/// The control character that `\n` or the like stands for.
pub fn control_character(letter: char) -> Option<char> {
    "abtnvfr".find(letter).map(|position| char::from(b'\x07' + position as u8))
}

fn push_escape(character: char, out: &mut String) {
    match character {
        '\t' => out.push_str("\\t"),
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        ' '..='~' => out.extend(['\\', character]),
        _ => push_code_escape(character, out),
    }
}

/// `\xe9`, `\u4e2d` or `\U0001f600`.
pub fn push_code_escape(character: char, out: &mut String) {
    let code = surrogate::to_code_point(character);
    let (marker, digits) = match code {
        ..0x100 => ('x', 2),
        0x100..0x10000 => ('u', 4),
        _ => ('U', 8),
    };
    out.extend(['\\', marker]);
    push_hex(code, digits, out);
}

#[inline]
pub fn push_hex(number: u32, digits: u32, out: &mut String) {
    out.extend((0..digits).rev().filter_map(|place| char::from_digit(number >> (place * 4) & 15, 16)));
}

/// Replaces each character from `limit` up with its escape.
pub fn escape_from(limit: char, text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|it| if it < limit { out.push(it) } else { push_code_escape(it, &mut out) });
    out
}

/// Spells out the characters that could drive a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                safe.extend(character.escape_default())
            }
            _ => safe.push(character),
        }
    }
    safe
}
