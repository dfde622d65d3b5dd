//! Everything in parentheses.

use super::{ASCII, Group, IGNORE_CASE, LOCALE, Piece, Translator, UNICODE, Width};
use crate::modules::text::raise_from;
use crate::modules::text::re::flags::of_letter;
use crate::runtime::prelude::*;
use crate::runtime::text::str_repr;

const KINDS_OF_TEXT: i64 = ASCII | UNICODE | LOCALE;

impl Translator<'_> {
    /// The parenthesis at `start` has been read.
    pub(super) fn group(&mut self, start: usize, is_at_start: bool) -> PyResult<Piece> {
        if !self.reader.skip('?') {
            return self.capture(None, start);
        }
        let width = match self.extension_letter()? {
            ':' => self.body("(?:", start)?,
            '>' => self.body("(?>", start)?,
            '=' => self.body("(?=", start).map(|_| Some(0))?,
            '!' => self.body("(?!", start).map(|_| Some(0))?,
            '<' => self.look_behind(start)?,
            '(' => self.condition(start)?,
            'P' => return self.named(start),
            '#' => {
                while self.reader.take_if(|next| next != ')').is_some() {}
                let is_closed = self.reader.skip(')');
                return if is_closed {
                    Ok(Piece::Nothing)
                } else {
                    self.reader.fail(start, "missing ), unterminated comment")
                };
            }
            letter if letter == '-' || of_letter(letter).is_some() => return self.flag_group(start, is_at_start),
            _ => return self.unknown_extension(start),
        };
        Ok(Piece::Repeatable(width))
    }

    fn extension_letter(&mut self) -> PyResult<char> {
        self.reader.take().map_or_else(|| self.reader.fail(self.reader.at, "unexpected end of pattern"), Ok)
    }

    fn unknown_extension<T>(&self, start: usize) -> PyResult<T> {
        self.reader.fail(start + 1, format!("unknown extension {}", self.reader.since(start + 1)))
    }

    fn body(&mut self, opening: &str, start: usize) -> PyResult<Width> {
        self.emit(opening);
        let width = self.alternatives(false)?;
        self.close(start).map(|()| width)
    }

    fn close(&mut self, start: usize) -> PyResult<()> {
        self.emit(")");
        if self.reader.skip(')') { Ok(()) } else { self.reader.fail(start, "missing ), unterminated subpattern") }
    }

    fn capture(&mut self, name: Option<String>, start: usize) -> PyResult<Piece> {
        let index = self.result.groups.len();
        self.result.groups.push(Group { name, ..Group::default() });
        let width = self.body("(", start)?;
        let group = &mut self.result.groups[index];
        (group.end, group.width) = (Some(self.reader.at), width);
        Ok(Piece::Repeatable(width))
    }

    fn look_behind(&mut self, start: usize) -> PyResult<Width> {
        let width = match self.extension_letter()? {
            '=' => self.body("(?<=", start)?,
            '!' => self.body("(?<!", start)?,
            _ => return self.unknown_extension(start),
        };
        if width.is_none() {
            return Err(raise_from("re", "PatternError", &["look-behind requires fixed-width pattern".into()]));
        }
        Ok(Some(0))
    }

    fn number_of(&self, name: &str) -> Option<usize> {
        self.result.groups.iter().position(|group| group.name.as_deref() == Some(name)).map(|index| index + 1)
    }

    fn known_group(&self, name: &str, at: usize) -> PyResult<usize> {
        self.reader.check_group_name(name, at)?;
        self.number_of(name).map_or_else(|| self.reader.fail(at, format!("unknown group name {}", str_repr(name))), Ok)
    }

    /// `(?P<name>...)` and `(?P=name)`.
    fn named(&mut self, start: usize) -> PyResult<Piece> {
        let (letter, at) = (self.extension_letter()?, self.reader.at);
        if letter == '=' {
            let name = self.reader.name(')', "group name")?;
            return self.back_reference(self.known_group(&name, at)?, at);
        }
        if letter != '<' {
            return self.unknown_extension(start);
        }
        let name = self.reader.name('>', "group name")?;
        self.reader.check_group_name(&name, at)?;
        if let Some(earlier) = self.number_of(&name) {
            let (name, number) = (str_repr(&name), self.result.groups.len() + 1);
            return self
                .reader
                .fail(at, format!("redefinition of group name {name} as group {number}; was group {earlier}"));
        }
        self.capture(Some(name), start)
    }

    pub(super) fn back_reference(&mut self, number: usize, at: usize) -> PyResult<Piece> {
        let Group { end: Some(_), width, .. } = self.result.groups[number - 1] else {
            return self.reader.fail(at, "cannot refer to an open group");
        };
        self.emit(&format!(r"(?:\{number})"));
        Ok(Piece::Repeatable(width))
    }

    /// `(?(group)yes|no)`
    fn condition(&mut self, start: usize) -> PyResult<Width> {
        guard_depth()?;
        let (at, name) = (self.reader.at, self.reader.name(')', "group name")?);
        let number = match name.parse() {
            Ok(0) => return self.reader.fail(at, "bad group number"),
            Ok(number) => number,
            Err(_) => self.known_group(&name, at)?,
        };
        self.last_condition = self.last_condition.max((number, at));
        self.emit(&format!("(?({number})(?:"));
        let if_matched = self.sequence(false)?;
        self.emit(")|(?:");
        let otherwise = if self.reader.skip('|') { self.sequence(false)? } else { Some(0) };
        if self.reader.peek() == Some('|') {
            return self.reader.fail(self.reader.at, "conditional backref with more than two branches");
        }
        self.emit(")");
        self.close(start).map(|()| if_matched.filter(|_| if_matched == otherwise))
    }

    fn flag_letters(&mut self) -> i64 {
        let letters = std::iter::from_fn(|| of_letter(self.reader.take_if(|next| of_letter(next).is_some())?));
        letters.fold(0, |flags, flag| flags | flag)
    }

    /// `(?i)` and `(?i-s:...)`. The first letter has been read.
    fn flag_group(&mut self, start: usize, is_at_start: bool) -> PyResult<Piece> {
        self.reader.at -= 1;
        let added = self.flag_letters();
        if self.reader.skip(')') {
            self.flags |= added;
            let misplaced = || self.reader.fail(start, "global flags not at the start of the expression");
            return if is_at_start { Ok(Piece::Nothing) } else { misplaced() };
        }
        let removed = self.reader.skip('-').then(|| self.flag_letters());
        if removed == Some(0) || !self.reader.skip(':') {
            let message = match removed {
                _ if self.reader.peek().is_some_and(char::is_alphabetic) => "unknown flag",
                Some(0) => "missing flag",
                Some(_) => "missing :",
                None => "missing -, : or )",
            };
            return self.reader.fail(self.reader.at, message);
        }
        let (outer, removed) = (self.flags, removed.unwrap_or(0));
        if removed & (added | KINDS_OF_TEXT) != 0 {
            return self.reader.fail(self.reader.at - 1, "bad inline flags: flag turned on and off");
        }
        let replaced = if added & KINDS_OF_TEXT == 0 { 0 } else { KINDS_OF_TEXT };
        self.flags = outer & !removed & !replaced | added;
        let width = self.body(if self.has(IGNORE_CASE) { "(?i:" } else { "(?-i:" }, start)?;
        self.flags = outer;
        Ok(Piece::Repeatable(width))
    }
}
