//! Rows to lines.

use super::dialect::{Dialect, Quoting};
use super::fail;
use crate::runtime::numbers::Complex;
use crate::runtime::prelude::*;
use crate::runtime::text::build_text;

native_type! {
    #[py("writer", module("_csv"), methods(&[WRITER]), copy)]
    #[derive(Clone)]
    pub struct Writer { write: Value, dialect: Dialect }
}

fn is_number(value: &Value) -> bool {
    let has = |special| value.class().special(special).is_some();
    has(Special::Index) || has(Special::Int) || has(Special::Float) || value.cast::<Complex>().is_some()
}

impl Writer {
    pub fn new(write: Value, dialect: Dialect) -> Writer {
        Writer { write, dialect }
    }

    fn write_row(&self, row: &Value) -> PyResult {
        if !ops::is_iterable(row) {
            return fail(format!("iterable expected, not {}", row.type_name()));
        }
        let line = build_text(|out| {
            let (mut count, mut last) = (0, Value::NONE);
            ops::for_each(row, |field| {
                out.extend((count > 0).then_some(self.dialect.delimiter));
                (count, last) = (count + 1, field);
                self.write_field(&last, out)
            })?;
            // Without quotes it would be read as a row with no fields.
            if count == 1 && out.is_empty() {
                self.write_empty(&last, "single empty field record must be quoted", out)?;
            }
            out.push_str(&self.dialect.line_end);
            Ok(())
        })?;
        call(&self.write, &[line.into()])
    }

    /// Writes two quotes, unless the dialect forbids them for this value.
    fn write_empty(&self, value: &Value, complaint: &str, out: &mut String) -> PyResult<()> {
        match self.dialect.quoting {
            Quoting::Never => return fail(complaint),
            Quoting::Strings | Quoting::NotNull if value.is_none() => return fail(complaint),
            _ => out.extend([self.dialect.quote; 2].into_iter().flatten()),
        }
        Ok(())
    }

    fn write_field(&self, value: &Value, out: &mut String) -> PyResult<()> {
        let Dialect { delimiter, escape, quote, quoting, ref line_end, .. } = self.dialect;
        let text = match value.as_text() {
            Some(text) => text.clone(),
            None if value.is_none() => Text::new(""),
            None => ops::str(value)?,
        };
        let mut is_quoted = match quoting {
            Quoting::All => true,
            Quoting::NonNumeric => !is_number(value),
            Quoting::Strings => value.as_text().is_some(),
            Quoting::NotNull => !value.is_none(),
            Quoting::Minimal | Quoting::Never => false,
        };
        if text.is_empty() && !is_quoted && delimiter == ' ' && self.dialect.skips_spaces {
            return self.write_empty(
                value,
                "empty field must be quoted if delimiter is a space and skipinitialspace is true",
                out,
            );
        }
        let (start, has_usual_end) = (out.len(), matches!(line_end.as_str(), "\r\n" | "\n"));
        for character in text.chars() {
            let (is_quote, is_escape) = (Some(character) == quote, Some(character) == escape);
            let ends_line = matches!(character, '\r' | '\n') || !has_usual_end && line_end.contains(character);
            if is_quote || is_escape || ends_line || character == delimiter {
                if quoting == Quoting::Never || is_escape || is_quote && !self.dialect.doubles_quotes {
                    out.push(escape.map_or_else(|| fail("need to escape, but no escapechar set"), Ok)?);
                } else {
                    out.extend(quote.filter(|_| is_quote));
                    is_quoted = true;
                }
            }
            out.push(character);
        }
        if let Some(quote) = quote.filter(|_| is_quoted) {
            out.insert(start, quote);
            out.push(quote);
        }
        reserve(out.len(), 1)
    }
}

natives! { WRITER for "writer":
    /// Writes one row, and returns what the file's write() does.
    fn writerow(this: &Writer, row: &Value, /) -> PyResult {
        this.write_row(row)
    }

    /// Writes each row of an iterable.
    fn writerows(this: &Writer, rows: &Value, /) -> PyResult<()> {
        ops::for_each(rows, |row| this.write_row(&row).map(drop))
    }

    #[getter]
    fn dialect(this: &Writer) -> Dialect {
        this.dialect.clone()
    }
}
