//! Automatic indentation, which gives way to anyone who types their own.

use std::sync::{Arc, Mutex};

use rustyline::history::History;
use rustyline::{
    Cmd, ConditionalEventHandler, Editor, Event, EventContext, EventHandler, Helper, KeyCode, KeyEvent, Modifiers,
    RepeatCount,
};

use super::colour::{Kind, Token, tokens};
use crate::repl::input::{CLAUSES, first_word, indent_of, starts_with_prompt};

const STEP: &str = "    ";

/// The indentation for the line after `text`.
fn next_indent(text: &str) -> String {
    let text = text.trim_end();
    // Where the last statement starts, how many brackets are open in it, and how it ends.
    let (mut start, mut depth, mut last) = (0, 0usize, "");
    for Token { kind, bytes } in tokens(text) {
        let token = &text[bytes.clone()];
        match (kind, token) {
            (Kind::OpenString, _) if bytes.end == text.len() => return String::new(),
            (Kind::Space, _) if depth == 0 && last != "\\" => {
                start = token.rfind('\n').map_or(start, |at| bytes.start + at + 1);
            }
            (_, "(" | "[" | "{") => depth += 1,
            (_, ")" | "]" | "}") => depth = depth.saturating_sub(1),
            _ => {}
        }
        if !matches!(kind, Kind::Space | Kind::Comment) {
            last = token;
        }
    }
    let line = if depth == 0 { &text[start..] } else { text.rsplit('\n').next().unwrap_or_default() };
    let indent = indent_of(line);
    if [":", "(", "[", "{"].contains(&last) {
        format!("{indent}{STEP}")
    } else if depth == 0 && ["return", "raise", "break", "continue", "pass"].contains(&first_word(line)) {
        indent.strip_suffix(STEP).unwrap_or(indent).to_owned()
    } else {
        indent.to_owned()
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
    /// What the line before the cursor is to become. Of the editor's commands, only completion can both
    /// replace text and leave the cursor after it, so a key that needs that goes through the completer.
    rewrite: Option<String>,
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
            *offer = Offer {
                earlier: earlier.to_owned(),
                indent: Some(indent.clone()).filter(|it| !it.is_empty()),
                rewrite: None,
            };
        }
        indent
    }

    pub fn take_rewrite(&self) -> Option<String> {
        self.0.lock().ok()?.rewrite.take()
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
        offer.rewrite = None;
        offer.rewrite = Some(match event.get(0)?.0 {
            KeyCode::Char(' ') if in_margin && is_as_offered => " ".to_owned(),
            KeyCode::Char(':') if is_as_offered && CLAUSES.contains(&first_word(line)) => {
                offer.indent = None;
                format!("{}{}:", clause_indent(&offer.earlier, first_word(line))?, line.trim_start())
            }
            KeyCode::Tab if in_margin => format!("{line}{STEP}"),
            KeyCode::Backspace if in_margin => STEP.repeat(line.len().checked_sub(1)? / STEP.len()),
            // In a block that was recalled or pasted, Enter above the last line adds a line.
            KeyCode::Enter if after.contains('\n') => format!("{line}\n{}", next_indent(before)),
            _ => return None,
        });
        Some(Cmd::Complete)
    }
}
