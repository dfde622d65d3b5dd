//! Misspelt keywords.

use super::error::Fault;
use super::layout::{KEYWORDS, Layout, mark};
use super::{Source, Span, SyntaxError, parse};

/// Each guess parses the source again, up to the end of the line.
const MOST_BYTES: u32 = 1 << 16;
const MOST_NAMES: usize = 10;
const GUESSES: usize = 3;
const LEAST_LIKENESS: f32 = 0.5;

impl SyntaxError {
    /// What a report shows in its place, if the line would parse with a keyword instead of a name that is like it.
    pub fn as_keyword_typo(&self) -> Option<SyntaxError> {
        let is_vague = self.message == "invalid syntax" || self.message.ends_with("Perhaps you forgot a comma?");
        let source = &self.source;
        let end = source.line_start(source.line_of(self.span.end) + 1).unwrap_or(source.text.len() as u32);
        if !is_vague || end > MOST_BYTES {
            return None;
        }
        let layout = Layout::of(&Source::new("", source.slice(Span { start: 0, end })));
        let first = layout.line_start(layout.tokens.iter().position(|token| token.span.start >= self.span.start)?);
        let names = (first..layout.tokens.len()).filter(|&index| layout.spelling(index) == mark::NAME);
        names.take(MOST_NAMES).map(|index| layout.tokens[index].span).find_map(|name| {
            let (before, after) = (Span { start: 0, end: name.start }, Span { start: name.end, end });
            let guesses = similar::get_close_matches(source.slice(name), KEYWORDS, GUESSES, LEAST_LIKENESS);
            let keyword = guesses.into_iter().find(|keyword| {
                let mended = Source::new("", &[source.slice(before), keyword, source.slice(after)].concat());
                parse::is_valid_so_far(&mended, &Layout::of(&mended))
            })?;
            Some(Fault::new(format!("invalid syntax. Did you mean '{keyword}'?"), name).in_source(source.clone()))
        })
    }
}
