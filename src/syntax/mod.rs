//! The front end: source text in, a resolved tree out. It knows nothing of values.

mod source;
pub mod tree;

use std::rc::Rc;

pub use source::{Source, Span, surrogate};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// `(value)`: echoes an expression statement's value at the prompt.
    Display,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Exec,
    /// The unit returns the expression's value.
    Eval,
    /// Expression statements are echoed.
    Interactive,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub mode: Mode,
    /// Allows `await` at the top level; a unit that uses it is a coroutine.
    pub top_level_await: bool,
}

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
    pub span: Span,
    pub source: Rc<Source>,
}

pub fn compile(source: Rc<Source>, _options: Options) -> Result<Rc<tree::Unit>, SyntaxError> {
    Err(SyntaxError {
        kind: ErrorKind::Syntax,
        message: "the parser is not built yet".into(),
        span: Span::default(),
        source,
    })
}
