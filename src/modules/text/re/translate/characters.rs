//! Literals, escapes and sets.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::{ASCII, Piece, Translator};
use crate::runtime::prelude::*;
use crate::runtime::text::{control_character, str_repr};
use crate::syntax::surrogate::{to_char, to_code_point};

enum Member {
    One(char),
    /// The letter of `\d` or the like.
    Class(char),
}

impl Translator<'_> {
    fn is_ascii_only(&self) -> bool {
        self.has(ASCII) || self.reader.is_bytes
    }

    /// The last character that the target can hold.
    fn highest(&self) -> u32 {
        if self.target.is_wide { char::MAX.into() } else { u8::MAX.into() }
    }

    pub(super) fn literal(&mut self, character: char) {
        if character.is_ascii_alphanumeric() || self.target.is_wide && !character.is_ascii() {
            self.result.text.push(character);
        } else if character.is_ascii() {
            _ = write!(self.result.text, r"\x{:02X}", u32::from(character));
        } else {
            let mut members = String::new();
            self.add_range(character..=character, &mut members);
            self.emit_set(false, &members);
        }
    }

    /// The backslash at `start` has been read.
    pub(super) fn escape(&mut self, start: usize) -> PyResult<Piece> {
        let letter = self.reader.escaped()?;
        match letter {
            'A' => return Ok(self.anchor(r"\A")),
            'Z' | 'z' => return Ok(self.anchor(r"\z")),
            'b' | 'B' if self.has(ASCII) && self.target.is_wide => {
                let (word, [same, other]) = ("[0-9A-Za-z_]", if letter == 'b' { ['!', '='] } else { ['=', '!'] });
                return Ok(self.anchor(&format!("(?:(?<={word})(?{same}{word})|(?<!{word})(?{other}{word}))")));
            }
            'b' | 'B' => return Ok(self.anchor(&format!(r"\{letter}"))),
            '1'..='9' if !self.reader.is_octal_escape(start) => {
                self.reader.at -= 1;
                let group = self.reader.number(10, 2).unwrap_or(0) as usize;
                if group > self.result.groups.len() {
                    return self.reader.fail(start + 1, format!("invalid group reference {group}"));
                }
                return self.back_reference(group, start);
            }
            _ => {}
        }
        match self.escaped_member(letter, start)? {
            Member::One(character) => self.literal(character),
            Member::Class(letter) => self.emit_set(letter.is_ascii_uppercase(), self.class_members(letter)),
        }
        Ok(Piece::Repeatable(Some(1)))
    }

    /// The escapes that mean the same inside and outside a set.
    fn escaped_member(&mut self, letter: char, start: usize) -> PyResult<Member> {
        let takes_unicode = !self.reader.is_bytes;
        Ok(Member::One(match letter {
            'd' | 'D' | 's' | 'S' | 'w' | 'W' => return Ok(Member::Class(letter)),
            'x' => self.hexadecimal(2, start)?,
            'u' if takes_unicode => self.hexadecimal(4, start)?,
            'U' if takes_unicode => self.hexadecimal(8, start)?,
            'N' if takes_unicode => self.named_character(start)?,
            '0'..='7' => self.reader.octal_escape(start)?,
            _ if !letter.is_ascii_alphanumeric() => letter,
            _ => control_character(letter).map_or_else(|| self.reader.bad_escape(start), Ok)?,
        }))
    }

    fn hexadecimal(&mut self, digits: usize, start: usize) -> PyResult<char> {
        match self.reader.number(16, digits).filter(|_| self.reader.at == start + 2 + digits) {
            Some(code_point) => to_char(code_point).map_or_else(|| self.reader.bad_escape(start), Ok),
            None => self.reader.fail(start, format!("incomplete escape {}", self.reader.since(start))),
        }
    }

    fn named_character(&mut self, start: usize) -> PyResult<char> {
        if !self.reader.skip('{') {
            return self.reader.fail(self.reader.at, "missing {");
        }
        let name = self.reader.name('}', "character name")?;
        let undefined = || self.reader.fail(start, format!("undefined character name {}", str_repr(&name)));
        unicode_names2::character(&name).map_or_else(undefined, Ok)
    }

    fn class_members(&self, letter: char) -> &'static str {
        match (letter.to_ascii_lowercase(), self.target.is_wide && !self.is_ascii_only()) {
            ('d', true) => r"\p{Nd}",
            ('d', false) => "0-9",
            ('w', true) => r"\p{L}\p{N}_",
            ('w', false) => "0-9A-Za-z_",
            (_, true) => r"\s\x1C-\x1F",
            _ if self.is_ascii_only() => r"\x09-\x0D\x20",
            _ => r"\x09-\x0D\x1C-\x20",
        }
    }

    /// The bracket at `start` has been read.
    pub(super) fn set(&mut self, start: usize) -> PyResult<()> {
        let (is_negated, mut members) = (self.reader.skip('^'), String::new());
        let first = self.reader.at;
        while self.reader.at == first || !self.reader.skip(']') {
            let (member_start, low) = (self.reader.at, self.member(start)?);
            let has_dash = self.reader.skip('-');
            let is_range = has_dash && self.reader.peek() != Some(']');
            self.reader.at -= usize::from(has_dash && !is_range);
            match (low, is_range.then(|| self.member(start)).transpose()?) {
                (Member::One(only), None) => self.add_range(only..=only, &mut members),
                (Member::One(low), Some(Member::One(high))) if to_code_point(low) <= to_code_point(high) => {
                    self.add_range(low..=high, &mut members);
                }
                (Member::Class(letter @ 'a'..), None) => members.push_str(self.class_members(letter)),
                (Member::Class(letter), None) => _ = write!(members, "[^{}]", self.class_members(letter)),
                _ => {
                    let range = self.reader.since(member_start);
                    return self.reader.fail(member_start, format!("bad character range {range}"));
                }
            }
        }
        self.emit_set(is_negated, &members);
        Ok(())
    }

    fn member(&mut self, set_start: usize) -> PyResult<Member> {
        let start = self.reader.at;
        match self.reader.take() {
            Some('\\') => self.reader.escaped().and_then(|letter| self.escaped_member(letter, start)),
            Some(character) => Ok(Member::One(character)),
            None => self.reader.fail(set_start, "unterminated character set"),
        }
    }

    /// Leaves out what the target cannot hold. Surrogates go apart, since their stand-ins lie elsewhere.
    fn add_range(&self, range: RangeInclusive<char>, members: &mut String) {
        let (low, high) = (to_code_point(*range.start()), to_code_point(*range.end()).min(self.highest()));
        for (first, last) in [(0, 0xD7FF), (0xD800, 0xDFFF), (0xE000, u32::MAX)] {
            let (low, high) = (low.max(first), high.min(last));
            if let (Some(from), Some(to), true) = (to_char(low), to_char(high), low <= high) {
                members.push_str(&format!("{}-{}", self.code(from), self.code(to)));
            }
        }
    }

    /// Only the short form can stand for a byte.
    fn code(&self, character: char) -> String {
        match u32::from(character) {
            code @ ..0x100 => format!(r"\x{code:02X}"),
            code => format!(r"\x{{{code:X}}}"),
        }
    }

    fn emit_set(&mut self, is_negated: bool, members: &str) {
        if members.is_empty() {
            let mut everything = String::new();
            self.add_range('\0'..=char::MAX, &mut everything);
            return self.emit_set(!is_negated, &everything);
        }
        _ = write!(self.result.text, "[{}{members}]", if is_negated { "^" } else { "" });
    }
}
