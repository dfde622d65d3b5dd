//! Automatic indentation, which gives way to anyone who types their own.

use std::sync::{Arc, Mutex};

use rustyline::history::History;
use rustyline::{
    Cmd, ConditionalEventHandler, Editor, Event, EventContext, EventHandler, Helper, KeyCode, KeyEvent, Modifiers,
    Movement, RepeatCount,
};

use super::colour::{Kind, tokens};
use crate::repl::input::{CLAUSES, first_word, indent_of, starts_with_prompt};

pub const STEP: &str = "    ";

/// The indentation for the line after `text`.
fn next_indent(text: &str) -> String {
    let Some(line) = text.lines().rfind(|line| !line.trim().is_empty()) else { return String::new() };
    let last = tokens(text).filter(|token| !matches!(token.kind, Kind::Space | Kind::Comment)).last();
    let indent = indent_of(line);
    match last.map(|token| (token.kind, &text[token.bytes])) {
        Some((Kind::OpenString, _)) => String::new(),
        Some((_, ":" | "(" | "[" | "{")) => format!("{indent}{STEP}"),
        _ if ["return", "raise", "break", "continue", "pass"].contains(&first_word(line)) => {
            indent.strip_suffix(STEP).unwrap_or(indent).to_owned()
        }
        _ => indent.to_owned(),
    }
}

/// The indentation of the statement that a clause such as `else` belongs to.
fn clause_indent<'a>(text: &'a str, clause: &str) -> Option<&'a str> {
    let openers: &[&str] = match clause {
        "elif" => &["if", "elif"],
        "else" => &["if", "elif", "for", "while", "except"],
        _ => &["try"],
    };
    // Only the headers of blocks that are still open count, and `try` is open through its other clauses.
    let mut limit = usize::MAX;
    text.lines().rev().filter(|line| !line.trim().is_empty()).find_map(|line| {
        let (indent, word) = (indent_of(line), first_word(line));
        let is_open = indent.len() < limit;
        limit = limit.min(indent.len() + usize::from(openers == ["try"] && CLAUSES.contains(&word)));
        (is_open && openers.contains(&word)).then_some(indent)
    })
}

/// A block pasted after the offered indentation brings its own.
pub fn without_offer(line: String, offered: &str) -> String {
    match line.strip_prefix(offered) {
        Some(pasted) if pasted.contains('\n') && pasted.starts_with([' ', '\t']) => pasted.to_owned(),
        _ => line,
    }
}

#[derive(Default)]
struct Offer {
    earlier: String,
    /// Until the user changes it.
    indent: Option<String>,
}

/// Key handlers must be `Send`, hence the lock.
#[derive(Clone, Default)]
pub struct Indenter(Arc<Mutex<Offer>>);

impl Indenter {
    pub fn install<H: Helper, I: History>(editor: &mut Editor<H, I>) -> Self {
        let indenter = Indenter::default();
        for key in [KeyCode::Char(' '), KeyCode::Char(':'), KeyCode::Tab, KeyCode::Backspace, KeyCode::Enter] {
            editor.bind_sequence(KeyEvent(key, Modifiers::NONE), EventHandler::Conditional(Box::new(indenter.clone())));
        }
        indenter
    }

    /// The indentation to start the next line with.
    pub fn offer(&self, earlier: &str) -> String {
        let indent = if starts_with_prompt(earlier) { String::new() } else { next_indent(earlier) };
        if let Ok(mut offer) = self.0.lock() {
            *offer = Offer { earlier: earlier.to_owned(), indent: Some(indent.clone()).filter(|it| !it.is_empty()) };
        }
        indent
    }
}

impl ConditionalEventHandler for Indenter {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let (before, after) = context.line().split_at_checked(context.pos())?;
        let line = before.rsplit('\n').next()?;
        let in_margin = line.bytes().all(|byte| byte == b' ');
        let mut offer = self.0.lock().ok()?;
        let offered = if in_margin { offer.indent.take() } else { offer.indent.clone() };
        let is_as_offered = after.is_empty() && offered.as_deref() == Some(indent_of(before));
        let replace_line = |text: String| Some(Cmd::Replace(Movement::BeginningOfLine, Some(text)));
        match event.get(0)?.0 {
            KeyCode::Char(' ') if in_margin && is_as_offered => replace_line(" ".to_owned()),
            KeyCode::Char(':') if is_as_offered && CLAUSES.contains(&first_word(line)) => {
                offer.indent = None;
                replace_line(format!("{}{}:", clause_indent(&offer.earlier, first_word(line))?, line.trim_start()))
            }
            KeyCode::Tab if in_margin => Some(Cmd::Insert(1, STEP.to_owned())),
            KeyCode::Backspace if in_margin && !line.is_empty() => {
                Some(Cmd::Kill(Movement::BackwardChar(((line.len() - 1) % STEP.len() + 1) as RepeatCount)))
            }
            // In a block that was recalled or pasted, Enter above the last line adds a line.
            KeyCode::Enter if after.contains('\n') => Some(Cmd::Insert(1, format!("\n{}", next_indent(before)))),
            _ => None,
        }
    }
}
