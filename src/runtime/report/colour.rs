//! Colours for terminals.

use super::attempt;
use crate::runtime::import::sys_attribute;
use crate::runtime::prelude::*;

pub const BOLD: &str = "1";
pub const GREY: &str = "90";
pub const GREEN: &str = "32";
pub const YELLOW: &str = "33";
pub const CYAN: &str = "36";
pub const BOLD_BLUE: &str = "1;34";
pub const BOLD_MAGENTA: &str = "1;35";
const BOLD_RED: &str = "1;31";

/// Whether the user lets a terminal show colours.
pub fn is_allowed() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
        && std::env::var_os("TERM").is_none_or(|it| it != "dumb")
}

/// Whether colours can be written straight to a standard stream. A Windows console may show the codes instead.
pub fn can_write_to(stream: &str) -> bool {
    let is_terminal = || attempt(call_method(&sys_attribute(stream)?, "isatty", &[]))?.as_bool();
    !cfg!(windows) && is_allowed() && is_terminal() == Some(true)
}

/// Each line is painted alone, so that a prompt can be put before it.
pub fn painted(text: &str, style: &str) -> String {
    let paint = |line: &str| if line.is_empty() { String::new() } else { format!("\x1b[{style}m{line}\x1b[0m") };
    text.split('\n').map(paint).collect::<Vec<_>>().join("\n")
}

/// Picks out the hint and the carets in a piece of a report.
pub(super) fn paint_piece(piece: &str) -> String {
    if piece.starts_with(super::hints::HEADING) {
        return painted(piece, YELLOW);
    }
    let is_carets = |line: &str| line.trim().chars().all(|mark| "~^".contains(mark));
    piece
        .split_inclusive('\n')
        .map(|line| if is_carets(line) { painted(line, BOLD_RED) } else { line.into() })
        .collect()
}
