//! `:show`, and the descriptions that the stepping commands share with it.

use super::{Context, Outcome};
use crate::runtime::exec::{Frame, State};
use crate::runtime::io::write_stdout;
use crate::runtime::objects::frames::resumable_frame;
use crate::runtime::prelude::*;
use crate::runtime::report::{display_width, safe_repr};

const LONGEST_VALUE: usize = 100;
/// Lines of source on each side of the paused one.
const LINES_AROUND: u32 = 15;
/// Generators at each end of a delegation chain.
const CHAIN_ENDS: usize = 4;

/// A repr on one line, cut if it is long.
pub fn brief(value: &Value) -> String {
    let text = safe_repr(value, "value").replace('\n', " ");
    text.char_indices().nth(LONGEST_VALUE).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// Names and brief values. A generator expression's `.0` is no variable of the program's.
pub fn variables(frame: &Obj<Frame>) -> Vec<(Name, String)> {
    let bound: Vec<_> = frame.variables().filter(|(name, _)| !name.starts_with('.')).collect();
    bound.into_iter().map(|(name, value)| (name, brief(&value))).collect()
}

/// The frame, and those that it waits for through `yield from` or `await`.
pub fn chain(outermost: &Obj<Frame>) -> Vec<Gc<Frame>> {
    let inner = |frame: &Gc<Frame>| resumable_frame(&frame.delegate()?).map(Obj::to_gc);
    std::iter::successors(Some(outermost.to_gc()), inner).collect()
}

/// "at line 3 of countdown: yield n", for the innermost frame.
pub fn place(outermost: &Obj<Frame>) -> String {
    let frame = chain(outermost).pop().unwrap_or_else(|| outermost.to_gc());
    let (unit, line) = (&frame.code().unit, frame.line());
    if frame.has_started() {
        format!("at line {line} of {}: {}", unit.name, unit.source.line(line).unwrap_or_default().trim())
    } else {
        format!("at the start of {}", unit.name)
    }
}

pub(super) fn show(context: &Context, expression: &str) -> Outcome {
    let frames = chain(&context.generator(expression)?.1);
    let mut text = String::new();
    for (depth, frame) in frames.iter().enumerate() {
        if (CHAIN_ENDS..frames.len().saturating_sub(CHAIN_ENDS)).contains(&depth) {
            if depth == CHAIN_ENDS {
                text += &format!("delegating through {} more\n", frames.len() - 2 * CHAIN_ENDS);
            }
            continue;
        }
        let lead = if depth == 0 { "" } else { "delegating to " };
        text += &format!("{lead}{}: {}\n{}", frame.code().unit.qualname, state(frame), listing(frame));
        if frame.state() != State::Finished {
            text.extend(variables(frame).into_iter().map(|(name, value)| format!("  {name} = {value}\n")));
        }
    }
    if let Some(iterator) = frames.last().and_then(|innermost| innermost.delegate()) {
        text += &format!("delegating to {}\n", brief(&iterator));
    }
    Ok(write_stdout(&text)?)
}

fn state(frame: &Obj<Frame>) -> String {
    match frame.state() {
        State::Created => "created, not yet started".to_owned(),
        State::Suspended => format!("suspended at line {}", frame.line()),
        State::Running | State::Linked => format!("running at line {}", frame.line()),
        State::Finished if frame.has_started() => format!("finished at line {}", frame.line()),
        State::Finished => "closed before it started".to_owned(),
    }
}

/// The numbered source, with the paused expression underlined.
fn listing(frame: &Obj<Frame>) -> String {
    let (unit, span, current) = (&frame.code().unit, frame.span(), frame.line());
    let source = &unit.source;
    let last = source.line_of(unit.span.start + source.slice(unit.span).trim_end().len() as u32);
    let lines = frame.code().first_line().max(current.saturating_sub(LINES_AROUND))..=last.min(current + LINES_AROUND);
    let width = lines.end().to_string().len();
    let mut text = String::new();
    for number in lines {
        let line = source.line(number).unwrap_or_default();
        let is_paused = number == current && frame.state() == State::Suspended;
        let row = format!("{} {number:width$} | {}", if is_paused { '>' } else { ' ' }, line.replace('\t', "    "));
        text.extend([row.trim_end(), "\n"]);
        if is_paused {
            let column = span.start - source.line_start(number).unwrap_or(span.start);
            let before = display_width(&line.get(..column as usize).unwrap_or_default().replace('\t', "    "));
            let marked = display_width(source.slice(span).lines().next().unwrap_or_default());
            text += &format!("  {:width$} | {}{}\n", "", " ".repeat(before), "^".repeat(marked.max(1)));
        }
    }
    text
}
