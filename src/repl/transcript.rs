//! The record of a session that `:save` writes, in the form that `pykont check` reads.

use std::collections::VecDeque;
use std::fs::OpenOptions;
use std::io::{ErrorKind, Write};
use std::rc::Rc;

use super::commands::unquoted;
use super::input::{indent_of, with_prompts};
use crate::runtime::io::{Intercept, Stream, describe_os_error, intercept};
use crate::runtime::prelude::*;
use crate::runtime::report::{attempt, counted, summarise};

/// Older inputs are dropped past this size, so that an endless session runs in flat memory.
const BYTES_KEPT: usize = 1 << 20;
const OUTPUT_BYTES_KEPT: usize = BYTES_KEPT / 8;

#[derive(Default)]
struct Output {
    text: String,
    is_mid_line: bool,
}

pub struct Transcript {
    entries: VecDeque<String>,
    bytes: usize,
    dropped: usize,
    input: String,
    output: Rc<RefCell<Output>>,
}

impl Transcript {
    pub fn start() -> Self {
        let output = Rc::<RefCell<Output>>::default();
        let shared = output.clone();
        let listener = move |stream, text: &str| {
            let mut output = shared.borrow_mut();
            output.is_mid_line = text.chars().next_back().map_or(output.is_mid_line, |last| last != '\n');
            if stream == Stream::Stdout {
                let room = (OUTPUT_BYTES_KEPT + 4).saturating_sub(output.text.len());
                output.text += &text[..text.floor_char_boundary(room)];
            }
        };
        intercept(Intercept::Copy, Box::new(listener));
        Self { entries: VecDeque::new(), bytes: 0, dropped: 0, input: String::new(), output }
    }

    /// Whether the last output left its line open, which the caller will now end.
    pub fn finish_line(&self) -> bool {
        std::mem::take(&mut self.output.borrow_mut().is_mid_line)
    }

    pub fn begin(&mut self, statement: &str) {
        self.input = statement.to_owned();
        self.output.borrow_mut().text.clear();
    }

    pub fn end(&mut self, exception: Option<&Value>) {
        let mut output = std::mem::take(&mut self.output.borrow_mut().text);
        let mut entry = with_prompts(&self.input);
        let is_unrepeatable = exception.is_some_and(|it| it.is_instance(Exc::KeyboardInterrupt.class()));
        if is_unrepeatable || output.len() > OUTPUT_BYTES_KEPT {
            // The directive is on a line of its own, so that it cannot land inside a string or a command.
            entry += "... # doctest: +SKIP\n";
            output.clear();
        } else if self.input.trim_end().lines().last().is_some_and(|line| !indent_of(line).is_empty()) {
            entry += "...\n";
        }
        if let Some(exception) = exception {
            let summary = attempt(summarise(exception, false)).unwrap_or_default();
            output += if output.is_empty() || output.ends_with('\n') { "" } else { "\n" };
            output += "Traceback (most recent call last):\n  ...\n";
            output.extend(summary.into_iter().skip_while(|line| line.starts_with("  ")));
        }
        entry.extend(output.lines().flat_map(|line| [if line.trim().is_empty() { "<BLANKLINE>" } else { line }, "\n"]));
        self.bytes += entry.len();
        self.entries.push_back(entry);
        while self.bytes > BYTES_KEPT && self.entries.len() > 1 {
            self.bytes -= self.entries.pop_front().map_or(0, |oldest| oldest.len());
            self.dropped += 1;
        }
    }

    /// Carries out `:save FILE` or `:save! FILE`, and gives the message to show.
    pub fn save(&self, command: &str) -> String {
        let (name, path) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        let (overwrites, path) = (name.ends_with('!'), unquoted(path.trim()));
        if path.is_empty() {
            return "Usage: :save FILE\n".to_owned();
        }
        let file = OpenOptions::new().write(true).create(true).truncate(true).create_new(!overwrites).open(path);
        let text: String = self.entries.iter().map(String::as_str).collect();
        let count = self.entries.len();
        match file.and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) if self.dropped > 0 => {
                format!("Saved the last {count} inputs to {path}. The {} before them were not kept.\n", self.dropped)
            }
            Ok(()) => format!("Saved {} to {path}\n", counted(count, "input")),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                format!("{path} already exists. To overwrite it: :save! {path}\n")
            }
            Err(error) => format!("Cannot write {path}: {}\n", describe_os_error(&error)),
        }
    }
}
