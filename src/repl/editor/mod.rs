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

pub use colour::paint;

use super::reader::Line;

const HISTORY_SIZE: usize = 2000;

pub struct LineEditor {
    editor: Editor<Assistant, FileHistory>,
    /// `None` once the file has failed.
    history_file: Option<PathBuf>,
}

struct Assistant {
    uses_colour: bool,
    indenter: indent::Indenter,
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
        let uses_colour = crate::runtime::report::colour::is_allowed();
        let config = Config::builder().completion_type(CompletionType::List);
        let mut editor = Editor::with_config(config.max_history_size(HISTORY_SIZE).ok()?.build()).ok()?;
        let indenter = indent::Indenter::install(&mut editor);
        editor.set_helper(Some(Assistant { uses_colour, indenter, earlier: String::new() }));
        let mut this = Self { editor, history_file: history_file() };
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

    /// A screen's width of spaces wraps only if the line has text on it. A newline would leave an empty
    /// line where the Enter that answered `input()` had already ended it.
    pub fn start_fresh_line(&mut self) {
        let filler = self.editor.dimensions().map_or("\n".to_owned(), |(columns, _)| " ".repeat(columns.into()));
        let mut stdout = std::io::stdout();
        write!(stdout, "{filler}\r").and_then(|()| stdout.flush()).ok();
    }

    pub fn read(&mut self, prompt: &str, earlier: &str) -> Line {
        let Some(assistant) = self.editor.helper_mut() else { return Line::End };
        earlier.clone_into(&mut assistant.earlier);
        let offered = assistant.indenter.offer(earlier);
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
