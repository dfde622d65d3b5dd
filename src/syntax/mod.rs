//! The front end: source text in, a resolved tree out. It knows nothing of values.
//!
//! `layout` makes tokens, `parse` runs `grammar.pest` over them and builds the `ast`, and `lower` turns that into
//! the `tree`, with the help of `scopes`.

mod ast;
mod completeness;
mod decode;
mod error;
mod intrinsic;
mod layout;
mod limits;
mod lower;
mod parse;
mod rest;
mod scopes;
mod source;
pub mod tree;
mod typos;

use std::rc::Rc;

pub use completeness::{Completeness, completeness};
pub use decode::decode_source;
pub use error::{ErrorKind, SyntaxError};
pub use intrinsic::Intrinsic;
pub use layout::KEYWORDS;
pub use rest::rest;
pub use source::{Source, Span, surrogate};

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

/// Leaves any warnings with the source: see [`Source::take_warnings`].
pub fn compile(source: Rc<Source>, options: Options) -> Result<Rc<tree::Unit>, SyntaxError> {
    parse::parse(&source, options.mode)
        .and_then(|module| lower::lower(&module, &source, options))
        .map_err(|fault| fault.in_source(source))
}
