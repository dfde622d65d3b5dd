//! A whole report: an exception with its causes, and the members of groups in their boxes.

use super::summary::{group_members, summary_parts};
use super::{Entry, counted, format_stack, hints, limit_stack};
use crate::heap::Word;
use crate::runtime::error::ExceptionState;
use crate::runtime::objects::frames::traceback_entries;
use crate::runtime::prelude::*;

const CAUSED: &str = "\nThe above exception was the direct cause of the following exception:\n\n";
const INTERRUPTED: &str = "\nDuring handling of the above exception, another exception occurred:\n\n";

#[derive(Clone, Copy)]
pub struct Style {
    /// As for [`limit_stack`].
    pub limit: Option<i64>,
    pub chain: bool,
    pub locals: bool,
    pub hints: bool,
    pub group_width: usize,
    pub group_depth: usize,
}

impl Default for Style {
    fn default() -> Self {
        Self { limit: None, chain: true, locals: false, hints: false, group_width: 15, group_depth: 10 }
    }
}

/// The pieces that `traceback.format_exception` gives. `traceback` stands in for the exception's own.
pub fn render(exception: &Value, traceback: Value, style: Style) -> Vec<String> {
    let mut writer = Writer { style, pieces: Vec::new(), seen: Default::default(), depth: 0, box_is_open: false };
    writer.chain(exception, traceback);
    writer.pieces
}

pub(super) fn traceback_of(exception: &Value) -> Value {
    exception.cast::<ExceptionState>().map(|state| state.traceback.get()).into()
}

/// What led to an exception, and the sentence that joins the two.
fn predecessor(exception: &Value) -> Option<(Value, &'static str)> {
    let state = exception.cast::<ExceptionState>()?;
    let (cause, context) = (state.cause.get(), state.context.get());
    if !cause.is_none() {
        return Some((cause, CAUSED));
    }
    (!context.is_none() && !state.suppress_context.get()).then_some((context, INTERRUPTED))
}

struct Writer {
    style: Style,
    pieces: Vec<String>,
    seen: foldhash::HashSet<Word>,
    /// How many boxes the text is inside.
    depth: usize,
    /// A group that ends its parent's last box draws the bottom line for both.
    box_is_open: bool,
}

impl Writer {
    fn emit_with(&mut self, margin: char, text: &str) {
        let prefix = if self.depth == 0 { String::new() } else { format!("{}{margin} ", "  ".repeat(self.depth)) };
        self.pieces.push(text.split_inclusive('\n').flat_map(|line| [&prefix, line]).collect());
    }

    fn emit(&mut self, text: &str) {
        self.emit_with('|', text);
    }

    fn rule(&mut self, text: &str) {
        self.pieces.push(format!("{}{text}\n", "  ".repeat(self.depth)));
    }

    fn chain(&mut self, exception: &Value, traceback: Value) {
        self.seen.insert(exception.word());
        let mut earlier = Vec::new();
        let mut link = predecessor(exception).filter(|_| self.style.chain);
        while let Some((cause, sentence)) = link.filter(|(cause, _)| self.seen.insert(cause.word())) {
            link = predecessor(&cause);
            earlier.push((cause, sentence));
        }
        for (cause, sentence) in earlier.iter().rev() {
            self.exception(cause, traceback_of(cause), false);
            self.emit(sentence);
        }
        self.exception(exception, traceback, self.style.hints);
    }

    fn exception(&mut self, exception: &Value, traceback: Value, with_hint: bool) {
        let Some(members) = group_members(exception) else {
            self.stack(&traceback, '|', "Traceback");
            return self.summary(exception, &traceback, with_hint);
        };
        if self.depth > self.style.group_depth || super::attempt(guard_depth()).is_none() {
            return self.emit(&format!("... (max_group_depth is {})\n", self.style.group_depth));
        }
        let outer_depth = self.depth;
        self.depth = outer_depth.max(1);
        self.stack(&traceback, if outer_depth == 0 { '+' } else { '|' }, "Exception Group Traceback");
        self.summary(exception, &traceback, false);
        self.boxes(&members);
        self.depth = outer_depth;
    }

    fn stack(&mut self, traceback: &Value, margin: char, title: &str) {
        let steps = limit_stack(traceback_entries(traceback.clone()).collect(), self.style.limit);
        let entries = steps.iter().map(|step| {
            let entry = Entry::at(&step.frame, step.span());
            if self.style.locals { entry.with_locals(&step.frame) } else { entry }
        });
        let entries: Vec<_> = entries.collect();
        if !entries.is_empty() {
            self.emit_with(margin, &format!("{title} (most recent call last):\n"));
            format_stack(&entries).iter().for_each(|piece| self.emit(piece));
        }
    }

    fn summary(&mut self, exception: &Value, traceback: &Value, with_hint: bool) {
        let (location, message) = summary_parts(exception, traceback);
        let hint = with_hint.then(|| hints::hint(exception, traceback)).flatten();
        let hint = hint.map(|hint| format!("{}{}\n", hints::HEADING, hint.replace('\n', "\n        ")));
        location.into_iter().chain(hint).chain(message).for_each(|piece| self.emit(&piece));
    }

    fn boxes(&mut self, members: &[Value]) {
        let width = self.style.group_width;
        let count = members.len().min(width.saturating_add(1));
        for (at, member) in members.iter().take(count).enumerate() {
            let title = if at < width { (at + 1).to_string() } else { "...".to_owned() };
            self.rule(&format!("{}+---------------- {title} ----------------", if at == 0 { "+-" } else { "  " }));
            self.box_is_open = true;
            self.depth += 1;
            if at < width {
                self.chain(member, traceback_of(member));
            } else {
                self.emit(&format!("and {}\n", counted(members.len() - width, "more exception")));
            }
            if at + 1 == count && std::mem::take(&mut self.box_is_open) {
                self.rule("+------------------------------------");
            }
            self.depth -= 1;
        }
    }
}
