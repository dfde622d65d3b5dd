//! Syntax errors, and hints for the slips that come from pasting.

use std::rc::Rc;

use super::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    Indentation,
    Tab,
}

#[derive(Debug)]
pub struct SyntaxError {
    pub kind: ErrorKind,
    pub message: String,
    /// Empty where CPython gives a position and no end.
    pub span: Span,
    pub source: Rc<Source>,
    /// Advice to show above the message.
    pub hint: Option<String>,
}

/// A syntax error on its way out of a pass.
#[derive(Debug)]
pub struct Fault {
    pub kind: ErrorKind,
    pub message: String,
    pub span: Span,
}

pub type Checked<T> = Result<T, Fault>;

macro_rules! fail {
    ($span:expr, $($message:tt)+) => {
        return Err($crate::syntax::error::Fault::new(format!($($message)+), $span))
    };
}
pub(super) use fail;

impl Fault {
    pub fn new(message: impl Into<String>, span: Span) -> Self {
        Self { kind: ErrorKind::Syntax, message: message.into(), span }
    }

    pub fn indentation(message: impl Into<String>, span: Span) -> Self {
        Self { kind: ErrorKind::Indentation, ..Self::new(message, span) }
    }

    pub fn in_source(self, source: Rc<Source>) -> SyntaxError {
        SyntaxError { hint: self.hint(&source), kind: self.kind, message: self.message, span: self.span, source }
    }

    fn hint(&self, source: &Source) -> Option<String> {
        let line = source.line(source.line_of(self.span.start))?;
        if line.trim_start().starts_with(">>>") {
            return Some("'>>>' is the interactive prompt, not part of the program: remove it".into());
        }
        if self.message.starts_with("(unicode error) 'unicodeescape'") && line.contains(":\\") {
            return Some("a backslash starts an escape: write a Windows path as r\"C:\\...\" or with '/'".into());
        }
        if self.message.starts_with("unterminated string") && line.contains(['“', '”', '‘', '’']) {
            return Some("a curly quote does not end a string: use a straight one".into());
        }
        let culprit = source.text.get(self.span.start as usize..)?.chars().next()?;
        self.message.starts_with("invalid ").then(|| character_hint(culprit))?
    }
}

fn character_hint(character: char) -> Option<String> {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    let (kind, plain) = match character {
        '“' | '”' => ("a curly quote", '"'),
        '‘' | '’' => ("a curly quote", '\''),
        '–' | '—' | '−' => ("a typographic dash", '-'),
        '。' => ("full-width punctuation", '.'),
        '、' => ("full-width punctuation", ','),
        '【' => ("full-width punctuation", '['),
        '】' => ("full-width punctuation", ']'),
        '《' => ("full-width punctuation", '<'),
        '》' => ("full-width punctuation", '>'),
        '！'..='～' => ("a full-width character", char::from_u32(character as u32 - FULL_WIDTH_OFFSET)?),
        '\u{A0}' => return Some("this is a no-break space, as web pages have: type an ordinary space".into()),
        '\u{3000}' => return Some("this is a full-width space: type an ordinary space".into()),
        '\u{200B}' | '\u{FEFF}' => return Some("there is an invisible character here: delete it".into()),
        _ => return None,
    };
    Some(format!("{character} is {kind}: type {plain} instead"))
}
