//! The pass before the grammar: indentation, brackets, comments, line joins and the extent of each token.

mod lines;
mod strings;
mod words;

pub use words::KEYWORDS;

use super::error::{Checked, Fault, fail};
use super::{Source, Span, limits};

/// How tokens other than keywords and operators are spelt in the grammar's input.
pub mod mark {
    pub const NAME: &str = "$";
    pub const NUMBER: &str = "0";
    pub const STRING: &str = "'";
    pub const ELLIPSIS: &str = "…";
    pub const FORMAT_START: &str = "«";
    pub const FORMAT_TEXT: &str = "¦";
    pub const FORMAT_END: &str = "»";
    pub const LINE_END: &str = "\n";
    pub const INDENT: &str = "→";
    pub const DEDENT: &str = "←";
    /// A character that is a token to CPython but has no place in the grammar.
    pub const STRAY: &str = "`";
    pub const END: &str = "";
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub span: Span,
    /// Where it is in the grammar's input.
    pub offset: u32,
}

/// Why the pass ended early.
#[derive(Debug)]
pub enum Stop {
    /// The input ends inside this bracket.
    Unclosed(Fault),
    /// The input ends inside a string or after a backslash.
    Unfinished(Fault),
    /// Bad indentation or line joining, which is reported only if the tokens before it parse.
    Line(Fault),
    /// A bad token, which is reported whatever comes before it.
    Token(Fault),
}

#[derive(Default)]
pub struct Layout {
    /// The grammar's input.
    pub text: String,
    /// The last is [`mark::END`].
    pub tokens: Vec<Token>,
    /// For each byte of `text` and for its end, the index of the token there.
    token_at: Vec<u32>,
    pub stop: Option<Stop>,
}

impl Layout {
    pub fn of(source: &Source) -> Layout {
        let mut scanner = Scanner {
            source,
            text: &source.text,
            at: 0,
            layout: Layout::default(),
            brackets: Vec::new(),
            indents: Vec::new(),
            quotes: Vec::new(),
            stop: Stop::Token,
        };
        let stop = scanner.scan().err().map(scanner.stop);
        let end = source.text.strip_suffix('\n').unwrap_or(&source.text).len();
        let mut layout = scanner.layout;
        layout.push(mark::END, Span::new(end, end));
        layout.token_at.push(layout.tokens.len() as u32 - 1);
        Layout { stop, ..layout }
    }

    fn push(&mut self, spelling: &str, span: Span) {
        self.token_at.extend(std::iter::repeat_n(self.tokens.len() as u32, spelling.len()));
        self.tokens.push(Token { span, offset: self.text.len() as u32 });
        self.text.push_str(spelling);
    }

    pub fn index_at(&self, offset: usize) -> usize {
        self.token_at[offset] as usize
    }

    /// Past the last token, it is [`mark::END`].
    pub fn spelling(&self, index: usize) -> &str {
        let offset = |index: usize| self.tokens.get(index).map_or(self.text.len(), |token| token.offset as usize);
        self.text[offset(index)..offset(index.saturating_add(1))].trim_start_matches(' ')
    }

    /// The source of a stretch of `text`, without any line ends and dedents that close it.
    pub fn span(&self, start: usize, end: usize) -> Span {
        let (first, mut last) = (self.index_at(start), self.index_at(end.max(start + 1) - 1));
        while last > first && matches!(self.spelling(last), mark::LINE_END | mark::DEDENT) {
            last -= 1;
        }
        self.tokens[first].span.to(self.tokens[last].span)
    }

    /// The index of the first token of the logical line that has this one.
    pub fn line_start(&self, index: usize) -> usize {
        let is_break = |&at: &usize| matches!(self.spelling(at), mark::LINE_END | mark::INDENT | mark::DEDENT);
        (0..index).rfind(is_break).map_or(0, |at| at + 1)
    }

    pub fn ends_in_compound_statement(&self) -> bool {
        const OPENERS: [&str; 13] =
            ["if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class", "async", "@"];
        self.text.ends_with(mark::DEDENT)
            || self.text.ends_with(":\n")
            || OPENERS.contains(&self.spelling(self.line_start(self.tokens.len().saturating_sub(2))))
    }
}

struct Bracket {
    at: usize,
    opener: u8,
    is_field: bool,
}

struct Scanner<'a> {
    source: &'a Source,
    text: &'a str,
    at: usize,
    layout: Layout,
    brackets: Vec<Bracket>,
    indents: Vec<lines::Indent>,
    /// Of the f-strings and t-strings that are open.
    quotes: Vec<strings::Quote>,
    /// What kind of stop the fault being returned is.
    stop: fn(Fault) -> Stop,
}

fn operator_length(text: &[u8]) -> usize {
    match text {
        [b'*', b'*', b'=', ..] | [b'/', b'/', b'=', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [b'*', b'*', ..] | [b'/', b'/', ..] | [b'<', b'<' | b'>', ..] | [b'>', b'>', ..] | [b'-', b'>', ..] => 2,
        [first, b'=', ..] if b"+-*/%@&|^<>=!:".contains(first) => 2,
        _ => 1,
    }
}

impl Scanner<'_> {
    fn scan(&mut self) -> Checked<()> {
        if self.text.len() > limits::SOURCE_BYTES {
            fail!(Span::default(), "source is too large");
        }
        if let Some(at) = memchr::memchr(0, self.text.as_bytes()) {
            fail!(Span::new(at, at), "source code cannot contain null bytes");
        }
        self.lines()
    }

    /// Zero past the end.
    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn here(&self) -> Span {
        Span::new(self.at, self.at)
    }

    fn halt<T>(&mut self, stop: fn(Fault) -> Stop, fault: Fault) -> Checked<T> {
        self.stop = stop;
        Err(fault)
    }

    /// Adds the token that began at `start` and ends here.
    fn emit(&mut self, spelling: &str, start: usize) {
        self.layout.push(spelling, Span::new(start, self.at));
    }

    fn take(&mut self, spelling: &str, length: usize) {
        self.at += length;
        self.emit(spelling, self.at - length);
    }

    fn token(&mut self) -> Checked<()> {
        match self.peek(0) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => self.word()?,
            b'0'..=b'9' => self.number()?,
            b'.' if self.peek(1).is_ascii_digit() => self.number()?,
            b'.' if self.text[self.at..].starts_with("...") => self.take(mark::ELLIPSIS, 3),
            b'"' | b'\'' => self.string(self.at)?,
            b'(' | b'[' | b'{' => self.open(false)?,
            b')' | b']' | b'}' => self.close()?,
            b'$' | b'?' | b'`' => self.take(mark::STRAY, 1),
            control @ (..b' ' | 0x7F) => fail!(self.here(), "invalid non-printable character U+{control:04X}"),
            _ => self.operator(),
        }
        Ok(())
    }

    fn operator(&mut self) {
        let rest = &self.text[self.at..];
        let spelling = &rest[..operator_length(rest.as_bytes())];
        match self.layout.text.as_bytes().last() {
            // `< =` must not read as `<=`. No rule takes the space, and no valid program has such a pair.
            Some(&before) if operator_length(&[before, self.peek(0)]) > 1 => {
                self.take(&format!(" {spelling}"), spelling.len());
            }
            _ => self.take(spelling, spelling.len()),
        }
    }

    fn open(&mut self, is_field: bool) -> Checked<()> {
        if self.brackets.len() >= limits::BRACKETS {
            fail!(self.here(), "too many nested parentheses");
        }
        self.brackets.push(Bracket { at: self.at, opener: self.peek(0), is_field });
        self.take(&self.text[self.at..=self.at], 1);
        Ok(())
    }

    fn close(&mut self) -> Checked<()> {
        let closer = self.peek(0) as char;
        let Some(bracket) = self.brackets.pop() else { fail!(self.here(), "unmatched '{closer}'") };
        let opener = bracket.opener as char;
        if !matches!((opener, closer), ('(', ')') | ('[', ']') | ('{', '}')) {
            if bracket.is_field {
                fail!(self.here(), "{}: unmatched '{closer}'", self.format_kind());
            }
            let line = self.source.line_of(bracket.at as u32);
            let place =
                if line == self.source.line_of(self.at as u32) { "".into() } else { format!(" on line {line}") };
            fail!(self.here(), "closing parenthesis '{closer}' does not match opening parenthesis '{opener}'{place}");
        }
        self.take(&self.text[self.at..=self.at], 1);
        Ok(())
    }
}
