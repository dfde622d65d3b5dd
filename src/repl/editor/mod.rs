//! The line editor for terminals: colours, completion, indentation and history.

mod colour;
mod complete;
mod indent;

use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, Helper};

use super::reader::Line;

const HISTORY_SIZE: usize = 2000;

pub struct LineEditor {
    editor: Editor<Assistant, FileHistory>,
    indenter: indent::Indenter,
    /// `None` once the file has failed.
    history_file: Option<PathBuf>,
}

struct Assistant {
    uses_colour: bool,
    /// The statement's earlier lines, which may have opened a string.
    earlier: String,
}

impl Helper for Assistant {}
impl rustyline::validate::Validator for Assistant {}
impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        if self.uses_colour { colour::paint(&self.earlier, line).into() } else { line.into() }
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _is_default: bool) -> Cow<'b, str> {
        if self.uses_colour { colour::paint_prompt(prompt).into() } else { prompt.into() }
    }

    fn highlight_char(&self, _line: &str, _cursor: usize, kind: CmdKind) -> bool {
        self.uses_colour && kind != CmdKind::MoveCursor
    }
}

fn history_file() -> Option<PathBuf> {
    let chosen = std::env::var_os("PYKONT_HISTORY").map(PathBuf::from);
    chosen.or_else(|| Some(std::env::home_dir()?.join(".pykont_history"))).filter(|path| !path.as_os_str().is_empty())
}

impl LineEditor {
    pub fn new() -> Option<Self> {
        let terminal = std::env::var("TERM").unwrap_or_default();
        let uses_colour = std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty()) && terminal != "dumb";
        let config = Config::builder().completion_type(CompletionType::List).indent_size(indent::STEP.len() as u8);
        let mut editor = Editor::with_config(config.max_history_size(HISTORY_SIZE).ok()?.build()).ok()?;
        editor.set_helper(Some(Assistant { uses_colour, earlier: String::new() }));
        let indenter = indent::Indenter::install(&mut editor);
        let mut this = Self { editor, indenter, history_file: history_file() };
        this.use_history_file("read", |editor, path| match editor.load_history(path) {
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(()),
            loaded => loaded,
        });
        Some(this)
    }

    /// After one failure and one message, history lasts only for this session.
    fn use_history_file(
        &mut self,
        verb: &str,
        work: fn(&mut Editor<Assistant, FileHistory>, &PathBuf) -> rustyline::Result<()>,
    ) {
        let Some(path) = self.history_file.take() else { return };
        match work(&mut self.editor, &path) {
            Ok(()) => self.history_file = Some(path),
            Err(error) => {
                drop(writeln!(std::io::stderr(), "pykont: can't {verb} history file {}: {error}", path.display()))
            }
        }
    }

    pub fn remember(&mut self, input: &str) {
        if self.editor.add_history_entry(input).unwrap_or(false) {
            self.use_history_file("write", |editor, path| editor.append_history(path));
        }
    }

    pub fn coloured(&self, code: &str) -> String {
        let uses_colour = self.editor.helper().is_some_and(|assistant| assistant.uses_colour);
        if uses_colour { colour::paint("", code) } else { code.to_owned() }
    }

    pub fn read(&mut self, prompt: &str, earlier: &str) -> Line {
        if let Some(assistant) = self.editor.helper_mut() {
            earlier.clone_into(&mut assistant.earlier);
        }
        let offered = self.indenter.offer(earlier);
        match self.editor.readline_with_initial(prompt, (&offered, "")) {
            Ok(line) => Line::Text(indent::without_offer(line, &offered)),
            Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => Line::Interrupted,
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                writeln!(std::io::stderr(), "\npykont: that input is not UTF-8; check the terminal's encoding").ok();
                Line::Interrupted
            }
            Err(_) => Line::End,
        }
    }
}
