//! Backslash escapes in string literals.

use crate::syntax::error::{Checked, fail};
use crate::syntax::{Source, Span, surrogate};

#[derive(Clone, Copy)]
pub struct Style {
    pub is_raw: bool,
    pub is_bytes: bool,
    /// Braces are doubled.
    pub has_fields: bool,
}

enum Escape {
    Character(char),
    LineJoin,
    /// Too large for a byte, and warned of.
    LargeOctal(u32),
    /// The backslash stays, and is warned of.
    Unknown,
    Malformed(&'static str),
}

/// The text of `body`; for bytes, with a character for each byte. Errors point at `literal`.
pub fn unescape(source: &Source, body: Span, style: Style, literal: Span) -> Checked<String> {
    let text = source.slice(body);
    if style.is_bytes && !text.is_ascii() {
        fail!(literal, "bytes can only contain ASCII literal characters");
    }
    let is_special = |byte: u8| byte == b'\\' && !style.is_raw || style.has_fields && matches!(byte, b'{' | b'}');
    let (mut value, mut at, mut warning) = (String::with_capacity(text.len()), 0, None);
    while let Some(plain) = text[at..].bytes().position(is_special) {
        value.push_str(&text[at..at + plain]);
        at += plain;
        let rest = &text[at + 1..];
        let (escape, length) = match text.as_bytes()[at] {
            b'\\' => read_escape(rest, style.is_bytes),
            brace => (Escape::Character(brace as char), usize::from(rest.starts_with(brace as char))),
        };
        match escape {
            Escape::Character(character) => value.push(character),
            Escape::LineJoin => {}
            Escape::LargeOctal(code) => {
                value.extend(char::from_u32(code));
                warning = warning.or(Some((at, &rest[..length], "octal ")));
            }
            Escape::Unknown => {
                value.push('\\');
                warning = warning.or(rest.get(..1).map(|letter| (at, letter, "")));
            }
            Escape::Malformed(_) if style.is_bytes => {
                fail!(literal, "(value error) invalid \\x escape at position {at}")
            }
            Escape::Malformed(reason) => {
                // CPython counts each character outside ASCII as the ten of its `\U` escape.
                let width =
                    |end| text[..end].chars().map(|letter| if letter.is_ascii() { 1 } else { 10 }).sum::<usize>();
                let (first, last) = (width(at), width(at + 1 + length) - 1);
                fail!(
                    literal,
                    "(unicode error) 'unicodeescape' codec can't decode bytes in position {first}-{last}: {reason}"
                )
            }
        }
        at += 1 + length;
    }
    if let Some((at, escape, kind)) = warning {
        let message = format!(
            "\"\\{escape}\" is an invalid {kind}escape sequence. Such sequences will not work in the future. \
             Did you mean \"\\\\{escape}\"? A raw string is also an option."
        );
        let start = body.start as usize + at;
        source.warn(message, Span::new(start, start + 2));
    }
    value.push_str(&text[at..]);
    Ok(value)
}

/// What follows a backslash, and how many bytes that takes.
fn read_escape(text: &str, is_bytes: bool) -> (Escape, usize) {
    let character = match text.bytes().next().unwrap_or_default() {
        b'\n' => return (Escape::LineJoin, 1),
        same @ (b'\\' | b'\'' | b'"') => same as char,
        b'a' => '\x07',
        b'b' => '\x08',
        b'f' => '\x0C',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'v' => '\x0B',
        b'0'..=b'7' => {
            let (code, length) = read_digits(text, 8, 3);
            return (
                u8::try_from(code).map_or(Escape::LargeOctal(code), |byte| Escape::Character(byte as char)),
                length,
            );
        }
        b'x' => return read_hexadecimal(text, 2, "truncated \\xXX escape"),
        b'u' if !is_bytes => return read_hexadecimal(text, 4, "truncated \\uXXXX escape"),
        b'U' if !is_bytes => return read_hexadecimal(text, 8, "truncated \\UXXXXXXXX escape"),
        b'N' if !is_bytes => return read_name(text),
        _ => return (Escape::Unknown, 0),
    };
    (Escape::Character(character), 1)
}

fn read_digits(text: &str, radix: u32, most: usize) -> (u32, usize) {
    let digits = text.chars().take(most).map_while(|digit| digit.to_digit(radix));
    digits.fold((0, 0), |(code, length), digit| (code * radix + digit, length + 1))
}

fn read_hexadecimal(text: &str, count: usize, truncated: &'static str) -> (Escape, usize) {
    let (code, length) = read_digits(&text[1..], 16, count);
    let escape = match surrogate::to_char(code) {
        _ if length < count => Escape::Malformed(truncated),
        Some(character) => Escape::Character(character),
        None => Escape::Malformed("illegal Unicode character"),
    };
    (escape, 1 + length)
}

fn read_name(text: &str) -> (Escape, usize) {
    let malformed = Escape::Malformed("malformed \\N character escape");
    let Some(rest) = text.strip_prefix("N{") else { return (malformed, 1) };
    match rest.split_once('}') {
        None => (malformed, text.len()),
        Some(("", _)) => (malformed, "N{".len()),
        Some((name, _)) => {
            let unknown = Escape::Malformed("unknown Unicode character name");
            (unicode_names2::character(name).map_or(unknown, Escape::Character), "N{}".len() + name.len())
        }
    }
}
