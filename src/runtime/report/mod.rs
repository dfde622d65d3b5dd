//! Showing exceptions and warnings in CPython's form. The `traceback` and `warnings` modules call into here.

pub mod colour;
mod excerpt;
mod hints;
mod hooks;
mod render;
mod stack;
mod suggest;
mod summary;
pub mod warnings;

pub use excerpt::{Excerpt, display_width};
pub use hooks::{HOOKS, report_uncaught, report_unraisable};
pub use render::{Style, render};
pub use stack::{Entry, format_stack, limit_stack};
pub use summary::{summarise, syntax_error};
pub use warnings::{warn, warn_at};

use crate::runtime::prelude::*;

/// Drops the error of a step that can be done without.
pub fn attempt<T>(result: PyResult<T>) -> Option<T> {
    result.map_err(Raised::take).ok()
}

/// "1 step", "2 steps"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// An attribute that can be read and is not `None`.
fn attribute(object: &Value, name: &str) -> Option<Value> {
    attempt(find_attr(object, name))?.filter(|value| !value.is_none())
}

/// `str(value)`, or a note of the failure that names the value's `role`.
fn safe_str(value: &Value, role: &str) -> String {
    attempt(ops::str(value)).map_or_else(|| format!("<{role} str() failed>"), |text| text.to_string())
}

/// `repr(value)`, or a note of the failure that names the value's `role`.
pub fn safe_repr(value: &Value, role: &str) -> String {
    attempt(ops::repr(value)).map_or_else(|| format!("<{role} repr() failed>"), |text| text.to_string())
}
