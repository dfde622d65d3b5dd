//! The extent of strings. The fields of f-strings and t-strings hold ordinary tokens, more strings among them.

use super::{Scanner, Stop, mark};
use crate::syntax::error::{Checked, Fault, fail};
use crate::syntax::{Span, limits};

#[derive(Clone, Copy)]
pub struct Quote {
    start: usize,
    delimiter: &'static str,
    is_raw: bool,
    /// What messages call it.
    kind: &'static str,
}

impl Quote {
    fn is_triple(self) -> bool {
        self.delimiter.len() == 3
    }
}

impl Scanner<'_> {
    /// Whether the word that began at `start` belongs to the string that follows.
    pub(super) fn is_string_prefix(&self, start: usize) -> Checked<bool> {
        let word = self.text[start..self.at].to_ascii_lowercase();
        if "bfrtu".chars().filter(|&letter| word.contains(letter)).count() < word.len() {
            return Ok(false);
        }
        let clashes = [('u', 'b'), ('u', 'r'), ('u', 'f'), ('u', 't'), ('b', 'f'), ('b', 't'), ('f', 't')];
        match clashes.into_iter().find(|&(one, other)| word.contains(one) && word.contains(other)) {
            Some((one, other)) => fail!(Span::new(start, self.at), "'{one}' and '{other}' prefixes are incompatible"),
            None => Ok(true),
        }
    }

    pub(super) fn format_kind(&self) -> &'static str {
        self.quotes.last().map_or("string", |quote| quote.kind)
    }

    /// From its opening quote. Any prefix began at `start`.
    pub(super) fn string(&mut self, start: usize) -> Checked<()> {
        let (prefix, rest) = (&self.text[start..self.at], &self.text[self.at..]);
        let delimiter = ["\"\"\"", "'''", "\""].into_iter().find(|quote| rest.starts_with(quote)).unwrap_or("'");
        self.at += delimiter.len();
        let quote = Quote { start, delimiter, is_raw: prefix.contains(['r', 'R']), kind: "string" };
        if prefix.contains(['f', 'F']) {
            self.formatted(Quote { kind: "f-string", ..quote })
        } else if prefix.contains(['t', 'T']) {
            self.formatted(Quote { kind: "t-string", ..quote })
        } else {
            self.plain(quote)
        }
    }

    fn at_closing(&self, quote: Quote) -> bool {
        self.text.as_bytes()[self.at..].starts_with(quote.delimiter.as_bytes())
    }

    fn skip_escape(&mut self) {
        self.at = self.text.len().min(self.at + 2);
    }

    fn plain(&mut self, quote: Quote) -> Checked<()> {
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            self.at += memchr::memchr3(quote.delimiter.as_bytes()[0], b'\\', b'\n', rest).unwrap_or(rest.len());
            match self.peek(0) {
                b'\\' => self.skip_escape(),
                0 => return self.unterminated(quote),
                b'\n' if !quote.is_triple() => return self.unterminated(quote),
                _ if self.at_closing(quote) => break,
                _ => self.at += 1,
            }
        }
        self.at += quote.delimiter.len();
        self.emit(mark::STRING, quote.start);
        Ok(())
    }

    fn unterminated(&mut self, quote: Quote) -> Checked<()> {
        let span = Span::new(quote.start, quote.start);
        let is_plain = quote.kind == "string";
        if is_plain && self.quotes.last().is_some_and(|outer| outer.delimiter == quote.delimiter) {
            fail!(span, "{}: expecting '}}'", self.format_kind());
        }
        let body = &self.text[quote.start..self.at];
        let line = self.source.line_of(self.at.min(self.text.len() - 1) as u32);
        let size = if quote.is_triple() { "triple-quoted " } else { "" };
        let mut message = format!("unterminated {size}{} literal (detected at line {line})", quote.kind);
        if is_plain && !quote.is_triple() && body.contains(&format!("\\{}", quote.delimiter)) {
            message += "; perhaps you escaped the end quote?";
        }
        let may_go_on = quote.is_triple() || body.ends_with('\\');
        self.halt(if may_go_on { Stop::Unfinished } else { Stop::Token }, Fault::new(message, span))
    }

    fn formatted(&mut self, quote: Quote) -> Checked<()> {
        if self.quotes.len() + 1 >= limits::FORMAT_STRINGS {
            fail!(self.here(), "too many nested f-strings or t-strings");
        }
        self.quotes.push(quote);
        self.emit(mark::FORMAT_START, quote.start);
        self.format_parts(quote, 0)?;
        if self.peek(0) == b'}' {
            fail!(self.here(), "{}: single '}}' is not allowed", quote.kind);
        }
        self.take(mark::FORMAT_END, quote.delimiter.len());
        self.quotes.pop();
        Ok(())
    }

    /// Text and fields, up to the closing quote or a `}`. `specs` counts the format specs that they are in.
    fn format_parts(&mut self, quote: Quote, specs: usize) -> Checked<()> {
        loop {
            let start = self.at;
            self.format_text(quote, specs > 0)?;
            if self.at > start {
                self.emit(mark::FORMAT_TEXT, start);
            }
            if self.peek(0) != b'{' {
                return Ok(());
            }
            if specs > limits::FORMAT_SPECS {
                fail!(Span::new(self.at - 1, self.at - 1), "{}: expressions nested too deeply", quote.kind);
            }
            self.field(quote, specs)?;
        }
    }

    fn format_text(&mut self, quote: Quote, in_spec: bool) -> Checked<()> {
        let mut in_character_name = false;
        while !self.at_closing(quote) {
            match (self.peek(0), self.peek(1)) {
                (b'\n', _) if in_spec && !quote.is_triple() => {
                    let kind = quote.kind;
                    fail!(
                        self.here(),
                        "{kind}: newlines are not allowed in format specifiers for single quoted {kind}s"
                    )
                }
                (b'\n', _) if !quote.is_triple() => return self.unterminated(quote),
                (0, _) => return self.unterminated(quote),
                (b'\\', b'N') if !quote.is_raw && self.peek(2) == b'{' => {
                    in_character_name = true;
                    self.at += 3;
                }
                (b'\\', next) if next != b'{' && next != b'}' => self.skip_escape(),
                (b'}', _) if std::mem::take(&mut in_character_name) => self.at += 1,
                (b'{', b'{') | (b'}', b'}') if !in_spec => self.at += 2,
                (b'{' | b'}', _) => break,
                _ => self.at += 1,
            }
        }
        Ok(())
    }

    fn field(&mut self, quote: Quote, specs: usize) -> Checked<()> {
        self.open(true)?;
        let depth = self.brackets.len();
        while self.brackets.len() >= depth {
            self.skip_blanks()?;
            if self.peek(0) == b':' && self.brackets.len() == depth {
                self.take(":", 1);
                self.format_parts(quote, specs + 1)?;
                if self.peek(0) != b'}' {
                    fail!(self.here(), "{}: expecting '}}', or format specs", quote.kind);
                }
            }
            self.token()?;
        }
        Ok(())
    }
}
