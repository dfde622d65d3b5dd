//! Source text, and positions in it.

use std::cell::RefCell;

/// Byte offsets into a [`Source`]'s text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// A `SyntaxWarning`.
#[derive(Debug)]
pub struct Warning {
    pub message: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Source {
    pub name: String,
    /// Every line ends in `\n`, whatever the file had.
    pub text: String,
    line_starts: Vec<u32>,
    warnings: RefCell<Vec<Warning>>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let after_newlines = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        Self { name: name.to_owned(), line_starts, text, warnings: RefCell::default() }
    }

    pub(super) fn warn(&self, message: String, span: Span) {
        self.warnings.borrow_mut().push(Warning { message, span });
    }

    /// What compiling this source has warned of, whether or not that succeeded.
    pub fn take_warnings(&self) -> Vec<Warning> {
        self.warnings.take()
    }

    /// Counts from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    pub fn line_start(&self, line: u32) -> Option<u32> {
        self.line_starts.get(line.checked_sub(1)? as usize).copied()
    }

    /// Without its newline.
    pub fn line(&self, line: u32) -> Option<&str> {
        self.text[self.line_start(line)? as usize..].split('\n').next()
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }
}

/// Strings are UTF-8, which has no lone surrogates, so 2,048 private-use characters stand in for them.
pub mod surrogate {
    const SURROGATES: u32 = 0xD800;
    const STAND_INS: u32 = 0x10_E000;
    const COUNT: u32 = 0x800;

    pub fn to_char(code_point: u32) -> Option<char> {
        let offset = code_point.wrapping_sub(SURROGATES);
        char::from_u32(if offset < COUNT { STAND_INS + offset } else { code_point })
    }

    pub fn to_code_point(character: char) -> u32 {
        let offset = (character as u32).wrapping_sub(STAND_INS);
        if offset < COUNT { SURROGATES + offset } else { character as u32 }
    }
}
