//! Reading a pattern or a template, and reporting a mistake in one.

use super::subject::Subject;
use crate::modules::text::raise_from;
use crate::runtime::prelude::*;
use crate::runtime::text::str_repr;
use crate::runtime::text::unicode::is_identifier;

/// Bytes are read as Latin-1.
pub struct Reader<'a> {
    source: &'a Value,
    characters: Vec<char>,
    pub at: usize,
    pub is_bytes: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Value) -> PyResult<Self> {
        let subject = Subject::of(source)?;
        let characters = match &subject {
            Subject::Text(text) => text.chars().collect(),
            Subject::Bytes(bytes) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        };
        Ok(Self { source, characters, at: 0, is_bytes: subject.is_bytes() })
    }

    pub fn peek(&self) -> Option<char> {
        self.characters.get(self.at).copied()
    }

    pub fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        self.peek().filter(|&next| wanted(next)).inspect(|_| self.at += 1)
    }

    pub fn take(&mut self) -> Option<char> {
        self.take_if(|_| true)
    }

    pub fn skip(&mut self, wanted: char) -> bool {
        self.take_if(|next| next == wanted).is_some()
    }

    pub fn since(&self, start: usize) -> String {
        self.characters[start..self.at].iter().collect()
    }

    /// At most `most` digits. A number that is too large saturates.
    pub fn number(&mut self, radix: u32, most: usize) -> Option<u32> {
        let digits = std::iter::from_fn(|| self.take_if(|next| next.is_digit(radix))?.to_digit(radix));
        digits.take(most).reduce(|number, digit| number.saturating_mul(radix).saturating_add(digit))
    }

    pub fn fail<T>(&self, at: usize, message: impl Into<String>) -> PyResult<T> {
        Err(raise_from("re", "PatternError", &[message.into().into(), self.source.clone(), at.into()]))
    }

    /// For the escape that starts at `start` and has just been read.
    pub fn bad_escape<T>(&self, start: usize) -> PyResult<T> {
        self.fail(start, format!("bad escape {}", self.since(start)))
    }

    /// The character after a backslash.
    pub fn escaped(&mut self) -> PyResult<char> {
        self.take().map_or_else(|| self.fail(self.at - 1, "bad escape (end of pattern)"), Ok)
    }

    /// Whether the digit after the backslash at `start` begins an octal escape, and not a group's number.
    pub fn is_octal_escape(&self, start: usize) -> bool {
        matches!(self.characters[start + 1..], ['0', ..] | ['0'..='7', '0'..='7', '0'..='7', ..])
    }

    pub fn octal_escape(&mut self, start: usize) -> PyResult<char> {
        self.at = start + 1;
        match self.number(8, 3).map(u8::try_from) {
            Some(Ok(byte)) => Ok(byte.into()),
            _ => self.fail(start, format!("octal escape value {} outside of range 0-0o377", self.since(start))),
        }
    }

    /// A name and the character that ends it. `what` is the kind of name.
    pub fn name(&mut self, end: char, what: &str) -> PyResult<String> {
        let start = self.at;
        while self.take_if(|next| next != end).is_some() {}
        match (self.since(start), self.skip(end)) {
            (name, _) if name.is_empty() => self.fail(start, format!("missing {what}")),
            (_, false) => self.fail(start, format!("missing {end}, unterminated name")),
            (name, true) => Ok(name),
        }
    }

    pub fn check_group_name(&self, name: &str, start: usize) -> PyResult<()> {
        if is_identifier(name) && (name.is_ascii() || !self.is_bytes) {
            return Ok(());
        }
        self.fail(start, format!("bad character in group name {}", str_repr(name)))
    }
}
