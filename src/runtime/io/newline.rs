//! The `newline` argument of text streams.

use std::borrow::Cow;

use memchr::{memchr, memchr2};

use crate::runtime::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Newline {
    /// `None`: any ending is read as `\n`.
    Universal,
    /// `""`: any ending ends a line, and is kept.
    Kept,
    Only(&'static str),
}

/// The start of some text, as one read takes it.
pub struct Piece<'a> {
    /// With its endings translated.
    pub text: Cow<'a, str>,
    /// How much of the original that was.
    pub bytes: usize,
    pub ends_line: bool,
}

impl Newline {
    pub fn parse(argument: Option<&str>) -> PyResult<Newline> {
        match argument {
            None => Ok(Newline::Universal),
            Some("") => Ok(Newline::Kept),
            Some(other) => match ["\n", "\r", "\r\n"].into_iter().find(|&ending| ending == other) {
                Some(ending) => Ok(Newline::Only(ending)),
                None => raise!(ValueError, "illegal newline value: {other}"),
            },
        }
    }

    /// Just past the first line's ending.
    #[inline]
    fn line_end(self, text: &str) -> Option<usize> {
        let bytes = text.as_bytes();
        match self {
            Newline::Only("\n") => memchr(b'\n', bytes).map(|at| at + 1),
            Newline::Only(ending) => text.find(ending).map(|at| at + ending.len()),
            _ => memchr2(b'\n', b'\r', bytes).map(|at| at + 1 + usize::from(bytes[at..].starts_with(b"\r\n"))),
        }
    }

    /// The first line, if the text holds all of it and it needs no translation.
    #[inline]
    pub fn plain_line(self, text: &str) -> Option<&str> {
        let line = &text[..self.line_end(text)?];
        (self != Newline::Universal || !(line.ends_with("\r\n") || line.ends_with('\r'))).then_some(line)
    }

    /// At most `limit` characters, and at most one line if `one_line`.
    pub fn take(self, text: &str, limit: Option<usize>, one_line: bool) -> Piece<'_> {
        let line_end = if one_line { self.line_end(text) } else { None };
        let mut bytes = line_end.unwrap_or(text.len());
        if let Some(limit) = limit.filter(|&limit| limit < bytes) {
            let is_joined = |at: usize, next| self == Newline::Universal && next == '\n' && text[..at].ends_with('\r');
            let mut starts = text[..bytes].char_indices().filter(|&(at, next)| !is_joined(at, next));
            bytes = starts.nth(limit).map_or(bytes, |(at, _)| at);
        }
        Piece { text: self.on_reading(&text[..bytes]), bytes, ends_line: line_end == Some(bytes) }
    }

    pub fn on_reading(self, text: &str) -> Cow<'_, str> {
        if self != Newline::Universal || memchr(b'\r', text.as_bytes()).is_none() {
            return text.into();
        }
        let mut pieces = text.split('\r');
        let mut translated = String::with_capacity(text.len());
        translated.extend(pieces.next());
        translated.extend(pieces.flat_map(|piece| ["\n", piece.strip_prefix('\n').unwrap_or(piece)]));
        translated.into()
    }

    #[inline]
    pub fn on_writing(self, text: &str) -> Cow<'_, str> {
        match self {
            Newline::Universal if cfg!(windows) => text.replace('\n', "\r\n").into(),
            Newline::Only(ending) if ending != "\n" => text.replace('\n', ending).into(),
            _ => text.into(),
        }
    }
}
