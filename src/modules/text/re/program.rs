//! Runs a pattern. An engine is built for each kind of text and of search that the pattern meets.

use std::ops::Range;

use fancy_regex::{BytesMode, CompileError, Error, Regex, RegexBuilder, RegexInput};
use smallvec::SmallVec;

use super::subject::Subject;
use super::translate::{Ending, Target, translate};
use crate::modules::text::raise_from;
use crate::runtime::prelude::*;

/// The byte offsets of the match and then of each group.
pub type Spans = SmallVec<Option<Range<usize>>, 4>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Anywhere,
    Here,
    /// From here to the end.
    Whole,
    /// Here, but not an empty match.
    Onward,
}

const BACKTRACK_LIMIT: usize = 1 << 30;
const SIZE_LIMIT: usize = 1 << 28;

/// `None` for a pattern that can never match.
type Engine = Option<Box<Regex>>;

/// By the width of the text, its ending and the aim.
#[derive(Default)]
pub struct Program([[[OnceCell<Engine>; 3]; 3]; 2]);
holds_no_values!(Program);

pub struct Search<'a> {
    pub subject: Subject<'a>,
    /// The offset of `endpos`.
    pub end: usize,
    pub target: Target,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(subject: Subject<'a>, end: usize, depends_on_ending: bool) -> Self {
        let ending = match subject.slice(0..end) {
            [before @ .., b'\n'] if depends_on_ending => {
                memchr::memchr(b'\n', before).map_or(Ending::OnlyNewline, |_| Ending::LastOfManyNewlines)
            }
            _ => Ending::NoNewline,
        };
        Search { target: Target { is_wide: subject.wide().is_some(), ending }, subject, end }
    }
}

fn build(source: &Value, flags: i64, target: Target, aim: Aim) -> PyResult<Engine> {
    let text = translate(source, flags, target)?.text;
    let built = RegexBuilder::new(&if aim == Aim::Whole { format!(r"(?:{text})\z") } else { text })
        .bytes_mode(if target.is_wide { BytesMode::Unicode } else { BytesMode::Ascii })
        .find_not_empty(aim == Aim::Onward)
        .backtrack_limit(BACKTRACK_LIMIT)
        .delegate_size_limit(SIZE_LIMIT)
        .build();
    match built {
        Ok(regex) => Ok(Some(Box::new(regex))),
        Err(Error::CompileError(error)) if matches!(*error, CompileError::PatternCanNeverMatch) => Ok(None),
        Err(error) => Err(raise_from("re", "PatternError", &[format!("unsupported pattern ({error})").into()])),
    }
}

impl Program {
    #[inline]
    pub fn engine(&self, source: &Value, flags: i64, target: Target, aim: Aim) -> PyResult<Option<&Regex>> {
        // One engine serves both `Anywhere` and `Here`.
        let slot = &self.0[usize::from(target.is_wide)][target.ending as usize][(aim as usize).saturating_sub(1)];
        if let Some(engine) = slot.get() {
            return Ok(engine.as_deref());
        }
        let engine = build(source, flags, target, aim)?;
        Ok(slot.get_or_init(|| engine).as_deref())
    }
}

/// Finding groups is slower, so it is done only `with_groups`.
#[inline]
pub fn run(regex: &Regex, search: &Search, from: usize, aim: Aim, with_groups: bool) -> PyResult<Option<Spans>> {
    let input = RegexInput::new(search.subject.slice(0..search.end)).from_pos(from).anchored(aim != Aim::Anywhere);
    let found = match with_groups {
        true => regex.captures_input(input).map(|found| {
            found.map(|groups| groups.iter().map(|group| group.map(|group| group.start()..group.end())).collect())
        }),
        false => regex.find_input(input).map(|found| found.map(|it| Spans::from_iter([Some(it.start()..it.end())]))),
    };
    found.or_else(|_| raise!(RuntimeError, "the regular expression backtracks too much on this text"))
}
