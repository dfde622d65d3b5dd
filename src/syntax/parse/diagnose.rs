//! Says what is wrong where the grammar stopped.

use super::{Builder, Failure, TOO_DEEP, invalid_syntax};
use crate::syntax::error::Fault;
use crate::syntax::layout::Stop;

impl Builder<'_> {
    pub(super) fn explain(&mut self, failure: Failure, stop: Option<Stop>) -> Fault {
        let span = self.layout.tokens[failure.token].span;
        match stop {
            _ if failure.is_too_deep => Fault::new(TOO_DEEP, span),
            Some(Stop::Line(fault) | Stop::Unclosed(fault)) => fault,
            _ => invalid_syntax(span),
        }
    }
}
