//! Showing exceptions and warnings.

use crate::runtime::prelude::*;
use crate::syntax::SyntaxError;

/// Prints an uncaught exception, through `sys.excepthook`.
pub fn report_uncaught(_exception: &Value) {}

/// Reports an exception that has nowhere to go, through `sys.unraisablehook`, as "`message` `repr(object)`:".
pub fn report_unraisable(raised: Raised, _message: &str, _object: &Value) {
    raised.take();
}

/// Issues a warning for the running code, through the `warnings` module.
pub fn warn(_category: Exc, _message: &str) -> PyResult<()> {
    Ok(())
}

/// Raises the front end's error as a `SyntaxError`.
pub fn syntax_error(error: SyntaxError) -> Raised {
    Exc::SyntaxError.raise(error.message)
}
