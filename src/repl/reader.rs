//! Where lines come from: a terminal's line editor, or a pipe.

use std::io::{BufRead, IsTerminal, Write};

use super::editor::LineEditor;

pub enum Line {
    Text(String),
    Interrupted,
    End,
}

pub struct Reader {
    editor: Option<LineEditor>,
}

impl Reader {
    pub fn new() -> Self {
        let is_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        Self { editor: is_terminal.then(LineEditor::new).flatten() }
    }

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// `earlier` is the part of the statement that has been read already.
    pub fn read(&mut self, prompt: &str, earlier: &str) -> Line {
        self.editor.as_mut().map_or_else(|| read_plain(prompt), |editor| editor.read(prompt, earlier))
    }

    pub fn start_fresh_line(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.start_fresh_line();
        }
    }

    pub fn remember(&mut self, input: &str) {
        if let Some(editor) = &mut self.editor {
            editor.remember(input);
        }
    }
}

/// Prompts go to standard error, as CPython's do, so that output can be piped on.
fn read_plain(prompt: &str) -> Line {
    let mut stderr = std::io::stderr();
    stderr.write_all(prompt.as_bytes()).ok();
    let mut bytes = Vec::new();
    if std::io::stdin().lock().read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
        stderr.write_all(b"\n").ok();
        return Line::End;
    }
    Line::Text(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned())
}
