//! Whether the prompt should ask for another line.

use super::layout::{Layout, Stop};
use super::{Source, parse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completeness {
    /// Ready to compile, which may find that it is wrong.
    Complete,
    /// A bracket, string, continued line or block is open.
    Incomplete,
}

/// `text` is the lines typed so far, joined by newlines. A blank last line ends a block.
pub fn completeness(text: &str) -> Completeness {
    let source = Source::new("", text);
    let layout = Layout::of(&source);
    let ends_blank = source.text.rsplit('\n').next().is_some_and(|line| line.trim().is_empty());
    let may_go_on = match layout.stop {
        Some(Stop::Unclosed(_) | Stop::Unfinished(_)) => true,
        Some(_) => false,
        None => !ends_blank && layout.ends_in_compound_statement(),
    };
    if may_go_on && parse::is_valid_so_far(&source, &layout) {
        Completeness::Incomplete
    } else {
        Completeness::Complete
    }
}
