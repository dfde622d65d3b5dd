//! Logical lines and their indentation.

use super::{Scanner, Stop, mark};
use crate::syntax::error::{Checked, Fault};
use crate::syntax::{ErrorKind, Span, limits};

/// Measured twice, so that indentation whose meaning depends on the width of a tab is refused.
#[derive(Clone, Copy, Default)]
pub struct Indent {
    columns: usize,
    characters: usize,
}

impl Scanner<'_> {
    pub(super) fn lines(&mut self) -> Checked<()> {
        while self.at < self.text.len() {
            let indent = self.measure_indent();
            self.skip_blanks()?;
            if !self.at_line_end() {
                self.change_indent(indent)?;
                let mut code_end = self.at;
                while !self.at_line_end() {
                    self.token()?;
                    code_end = self.at;
                    self.skip_blanks()?;
                }
                let comment = self.text[code_end..self.at].find('#').map(|at| code_end + at);
                self.emit(mark::LINE_END, comment.unwrap_or(self.at));
            }
            self.at += 1;
        }
        self.at = self.text.strip_suffix('\n').unwrap_or(self.text).len();
        while self.indents.pop().is_some() {
            self.emit(mark::DEDENT, self.at);
        }
        Ok(())
    }

    fn at_line_end(&self) -> bool {
        matches!(self.peek(0), b'\n' | 0)
    }

    fn end_of_line(&self) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[self.at..]).map_or(self.text.len(), |length| self.at + length)
    }

    fn measure_indent(&mut self) -> Indent {
        let mut indent = Indent::default();
        loop {
            indent = match self.peek(0) {
                b' ' => Indent { columns: indent.columns + 1, characters: indent.characters + 1 },
                b'\t' => Indent { columns: (indent.columns / 8 + 1) * 8, characters: indent.characters + 1 },
                b'\x0C' => Indent::default(),
                _ => return indent,
            };
            self.at += 1;
        }
    }

    fn change_indent(&mut self, indent: Indent) -> Checked<()> {
        let current = |indents: &[Indent]| indents.last().copied().unwrap_or_default();
        let outer = current(&self.indents);
        if indent.columns > outer.columns {
            if self.indents.len() + 1 >= limits::INDENTS {
                return self.halt(Stop::Line, Fault::indentation("too many levels of indentation", self.line_head()));
            }
            self.check_tabs(indent.characters > outer.characters)?;
            self.indents.push(indent);
            self.layout.push(mark::INDENT, Span::new(self.at - 1, self.at - 1));
            return Ok(());
        }
        let kept = self.indents.partition_point(|open| open.columns <= indent.columns);
        let outer = current(&self.indents[..kept]);
        if indent.columns != outer.columns {
            let (message, end) = ("unindent does not match any outer indentation level", self.end_of_line());
            return self.halt(Stop::Line, Fault::indentation(message, Span::new(end, end)));
        }
        self.check_tabs(indent.characters == outer.characters)?;
        for _ in self.indents.split_off(kept) {
            self.emit(mark::DEDENT, self.at);
        }
        Ok(())
    }

    fn line_head(&self) -> Span {
        let start = self.text[..self.at].rfind('\n').map_or(0, |at| at + 1);
        Span::new(start, start)
    }

    fn check_tabs(&mut self, is_consistent: bool) -> Checked<()> {
        if is_consistent {
            return Ok(());
        }
        let fault = Fault::new("inconsistent use of tabs and spaces in indentation", self.line_head());
        self.halt(Stop::Line, Fault { kind: ErrorKind::Tab, ..fault })
    }

    /// Goes on to the next token or to the end of the logical line.
    pub(super) fn skip_blanks(&mut self) -> Checked<()> {
        loop {
            match (self.peek(0), self.brackets.last()) {
                (b' ' | b'\t' | b'\x0C', _) | (b'\n', Some(_)) => self.at += 1,
                (b'#', _) => self.at = self.end_of_line(),
                (b'\\', _) => self.join_lines()?,
                (0, Some(bracket)) => {
                    let message = format!("'{}' was never closed", bracket.opener as char);
                    return self.halt(Stop::Unclosed, Fault::new(message, Span::new(bracket.at, bracket.at)));
                }
                _ => return Ok(()),
            }
        }
    }

    fn join_lines(&mut self) -> Checked<()> {
        self.at += 1;
        if !self.at_line_end() {
            let message = "unexpected character after line continuation character";
            return self.halt(Stop::Line, Fault::new(message, self.here()));
        }
        if self.at + 1 >= self.text.len() && self.brackets.is_empty() {
            return self.halt(Stop::Unfinished, Fault::new("unexpected EOF while parsing", self.here()));
        }
        self.at = self.text.len().min(self.at + 1);
        Ok(())
    }
}
