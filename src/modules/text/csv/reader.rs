//! Lines to rows.

use super::dialect::{Dialect, Quoting};
use super::fail;
use crate::runtime::numbers::FLOAT;
use crate::runtime::prelude::*;

thread_local!(pub static FIELD_LIMIT: Cell<i64> = const { Cell::new(128 * 1024) });

native_type! {
    #[py("reader", module("_csv"), methods(&[READER]), iterator, copy)]
    #[derive(Clone)]
    pub struct Reader { lines: Iter, dialect: Dialect, line_number: Cell<usize> }
}

impl Reader {
    pub fn new(lines: Iter, dialect: Dialect) -> Reader {
        Reader { lines, dialect, line_number: Cell::new(0) }
    }
}

impl PyIterator for Reader {
    fn next(&self) -> PyResult<Option<Value>> {
        let mut row = Row { dialect: &self.dialect, fields: Vec::new(), field: String::new(), state: State::Start };
        while let Some(line) = self.lines.next()? {
            let Some(line) = line.as_str() else {
                let found = line.type_name();
                return fail(format!(
                    "iterator should return strings, not {found} (the file should be opened in text mode)"
                ));
            };
            self.line_number.update(|number| number + 1);
            if row.read_line(line)? {
                return Ok(Some(row.fields.into()));
            }
        }
        match row.state {
            State::Start => Ok(None),
            _ if self.dialect.is_strict => fail("unexpected end of data"),
            _ => row.end_field("").map(|()| Some(row.fields.into())),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Before a field.
    Start,
    Plain,
    InQuotes,
    /// In a field whose quotes have closed.
    PastQuotes,
}

/// A row that is being read. It may take several lines.
struct Row<'a> {
    dialect: &'a Dialect,
    fields: Vec<Value>,
    /// What has been read of the current field, where that is not simply a part of the line.
    field: String,
    state: State,
}

/// Splits at the first character that is wanted, which belongs to neither part.
#[inline]
fn split_at_first(text: &str, wanted: impl Fn(char) -> bool) -> (&str, Option<char>, &str) {
    match text.char_indices().find(|&(_, character)| wanted(character)) {
        Some((at, found)) => (&text[..at], Some(found), &text[at + found.len_utf8()..]),
        None => (text, None, ""),
    }
}

impl Row<'_> {
    /// Whether the row is complete.
    fn read_line(&mut self, mut line: &str) -> PyResult<bool> {
        let &Dialect { delimiter, escape, .. } = self.dialect;
        let quote = self.dialect.quote.filter(|_| self.dialect.quoting != Quoting::Never);
        if self.state == State::Start && (line.is_empty() || line.starts_with(['\r', '\n'])) {
            return end_of_line(line);
        }
        loop {
            if self.state == State::Start {
                line = if self.dialect.skips_spaces { line.trim_start_matches(' ') } else { line };
                let quoted = quote.and_then(|quote| line.strip_prefix(quote));
                (self.state, line) = quoted.map_or((State::Plain, line), |rest| (State::InQuotes, rest));
            }
            let (text, stop, rest) = match self.state {
                State::InQuotes => split_at_first(line, |it| Some(it) == quote || Some(it) == escape),
                _ => split_at_first(line, |it| it == delimiter || matches!(it, '\r' | '\n') || Some(it) == escape),
            };
            line = rest;
            if stop.is_some() && stop == escape {
                let (_, escaped, rest) = split_at_first(line, |_| true);
                self.field.push_str(text);
                self.field.push(escaped.unwrap_or('\n'));
                line = rest;
                if line.is_empty() && matches!(escaped, None | Some('\r' | '\n')) {
                    return Ok(false);
                }
            } else if self.state == State::InQuotes {
                self.field.push_str(text);
                let Some(quote) = stop else { return check_size(&self.field).map(|()| false) };
                line = self.after_quote(quote, line)?;
            } else {
                self.end_field(text)?;
                if stop != Some(delimiter) {
                    return end_of_line(line);
                }
            }
        }
    }

    /// Decides whether a quote has closed the field, and gives the rest of the line.
    fn after_quote<'a>(&mut self, quote: char, line: &'a str) -> PyResult<&'a str> {
        let &Dialect { delimiter, doubles_quotes, is_strict, .. } = self.dialect;
        if let Some(rest) = line.strip_prefix(quote).filter(|_| doubles_quotes) {
            self.field.push(quote);
            return Ok(rest);
        }
        if is_strict && doubles_quotes && !line.is_empty() && !line.starts_with([delimiter, '\r', '\n']) {
            return fail(format!("'{delimiter}' expected after '{quote}'"));
        }
        self.state = State::PastQuotes;
        Ok(line)
    }

    #[inline]
    fn end_field(&mut self, last_part: &str) -> PyResult<()> {
        let text = if self.field.is_empty() {
            last_part
        } else {
            self.field.push_str(last_part);
            &self.field
        };
        check_size(text)?;
        self.fields.push(match (self.state, self.dialect.quoting, text) {
            (State::Plain, Quoting::Strings | Quoting::NotNull, "") => Value::NONE,
            (State::Plain, Quoting::Strings | Quoting::NonNumeric, _) if !text.is_empty() => {
                call(&FLOAT.class().into(), &[text.into()])?
            }
            _ => text.into(),
        });
        self.field.clear();
        self.state = State::Start;
        Ok(())
    }
}

#[inline]
fn check_size(field: &str) -> PyResult<()> {
    let limit = FIELD_LIMIT.get();
    if field.len() as i64 > limit && field.chars().count() as i64 > limit.max(0) {
        return fail(format!("field larger than field limit ({limit})"));
    }
    reserve(field.len(), 1)
}

fn end_of_line(rest: &str) -> PyResult<bool> {
    if rest.bytes().all(|byte| matches!(byte, b'\r' | b'\n')) {
        return Ok(true);
    }
    fail("new-line character seen in unquoted field - do you need to open the file with newline=''?")
}

natives! { READER for "reader":
    #[getter]
    fn line_num(this: &Reader) -> usize {
        this.line_number.get()
    }

    #[getter]
    fn dialect(this: &Reader) -> Dialect {
        this.dialect.clone()
    }
}
