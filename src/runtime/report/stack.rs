//! The `File "...", line N, in name` entries of a traceback or call stack.

use super::{Excerpt, counted, safe_repr};
use crate::runtime::exec::Frame;
use crate::runtime::import::sys_attribute;
use crate::runtime::prelude::*;
use crate::syntax::Span;

const REPEATS_SHOWN: usize = 3;

pub struct Entry {
    pub file: String,
    pub line: i64,
    pub name: String,
    pub excerpt: Option<Excerpt>,
    /// Names and reprs.
    pub locals: Vec<(String, String)>,
}

/// Like CPython, it quotes files and what was typed, but not the strings given to `exec`.
fn is_quotable(file: &str) -> bool {
    let ran_a_command = || {
        let first = sys_attribute("argv").and_then(|argv| argv.cast::<List>()?.get(0));
        first.as_ref().and_then(Value::as_str) == Some("-c")
    };
    !(file.starts_with('<') && file.ends_with('>'))
        || ["<python-input-", "<doctest "].iter().any(|prefix| file.starts_with(prefix))
        || file == "<string>" && ran_a_command()
}

impl Entry {
    pub fn at(frame: &Frame, span: Span) -> Entry {
        let unit = &frame.code().unit;
        Entry {
            file: unit.source.name.clone(),
            line: unit.source.line_of(span.start).into(),
            name: unit.name.to_string(),
            excerpt: is_quotable(&unit.source.name).then(|| Excerpt::at(&unit.source, span)).flatten(),
            locals: Vec::new(),
        }
    }

    pub(super) fn with_locals(mut self, frame: &Obj<Frame>) -> Entry {
        let mapping = crate::runtime::objects::frames::locals_of(frame);
        let pairs = super::attempt(mapping.and_then(|mapping| ops::mapping_pairs(&mapping))).flatten();
        let shown = |(name, value): (Value, Value)| Some((name.as_str()?.to_owned(), safe_repr(&value, "local")));
        self.locals = pairs.unwrap_or_default().into_iter().filter_map(shown).collect();
        self
    }

    pub fn render(&self) -> String {
        let mut shown = format!("  File \"{}\", line {}, in {}\n", self.file, self.line, self.name);
        shown.extend(self.excerpt.as_ref().map(Excerpt::render));
        let mut locals: Vec<_> = self.locals.iter().collect();
        locals.sort();
        shown.extend(locals.into_iter().map(|(name, value)| format!("    {name} = {value}\n")));
        shown
    }
}

/// Keeps the first `limit` items, or the last ones if it is negative.
pub fn limit_stack<T>(mut items: Vec<T>, limit: Option<i64>) -> Vec<T> {
    match limit {
        Some(first @ 0..) => items.truncate(first as usize),
        Some(last) => drop(items.drain(..items.len().saturating_sub(last.unsigned_abs() as usize))),
        None => {}
    }
    items
}

/// One string for each entry, with a long run of the same line folded.
pub fn format_stack(entries: &[Entry]) -> Vec<String> {
    let mut shown = Vec::new();
    for run in entries.chunk_by(|a, b| (&a.file, a.line, &a.name) == (&b.file, b.line, &b.name)) {
        shown.extend(run.iter().take(REPEATS_SHOWN).map(Entry::render));
        if run.len() > REPEATS_SHOWN {
            shown.push(format!("  [Previous line repeated {}]\n", counted(run.len() - REPEATS_SHOWN, "more time")));
        }
    }
    shown
}
