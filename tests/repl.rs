//! The prompt, through a real pseudo-terminal.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

const PATIENCE_MS: u64 = 60_000;
/// The editor turns bracketed paste on when it starts to read a line.
const READY: &str = "\x1b[?2004h";
const UP: &str = "\x1b[A";
const BACKSPACE: &str = "\x7f";

struct Terminal(PtySession);

impl Terminal {
    fn open(history: &Path, no_colour: &str) -> Terminal {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pykont"));
        command.env("TERM", "xterm").env("PYKONT_HISTORY", history).env("NO_COLOR", no_colour);
        let mut terminal = Terminal(spawn_command(command, Some(PATIENCE_MS)).unwrap());
        terminal.until(READY);
        terminal
    }

    fn plain() -> Terminal {
        Terminal::open(Path::new(""), "1")
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    fn until(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    /// Types the keys and Enter, and gives what was printed before the next prompt.
    fn enter(&mut self, keys: &str) -> String {
        self.press(&format!("{keys}\r"));
        self.until("\x1b[?2004l");
        self.until(READY).replace('\r', "").trim_start_matches('\n').to_owned()
    }

    fn enter_all(&mut self, lines: &[&str]) -> String {
        lines.iter().map(|line| self.enter(line)).collect()
    }

    fn paste(&mut self, text: &str) -> String {
        self.enter(&format!("\x1b[200~{text}\x1b[201~"))
    }
}

#[test]
fn blocks_indent_themselves() {
    let mut terminal = Terminal::plain();
    let last = format!("{BACKSPACE}yield 'end'");
    terminal.enter_all(&["def g():", "for n in range(2):", "if n:", "yield 'odd'", "else: yield 'even'", &last, ""]);
    assert_eq!(terminal.enter("list(g())"), "['even', 'odd', 'end']\n");
}

#[test]
fn typed_indentation_replaces_the_offered() {
    let mut terminal = Terminal::plain();
    terminal.enter_all(&["def g():", "  for n in 'ab':", "    yield n", "  yield 'end'", ""]);
    assert_eq!(terminal.enter("list(g())"), "['a', 'b', 'end']\n");
}

#[test]
fn errors_and_interrupts_keep_the_session() {
    let mut terminal = Terminal::plain();
    terminal.enter("kept = 7");
    assert!(terminal.enter("kept / 0").ends_with("    ~~~~~^~~\nZeroDivisionError: division by zero\n"));
    terminal.press("print('looping'.upper()); sum(iter(int, 1))\r");
    terminal.until("LOOPING");
    terminal.press("\x03");
    assert!(terminal.until(READY).contains("KeyboardInterrupt"));
    terminal.enter("if kept:");
    terminal.press("\x03");
    terminal.until(READY);
    assert_eq!(terminal.enter_all(&["kept", "_ + 1"]), "7\n8\n");
}

#[test]
fn pasted_code_may_have_blank_lines_and_prompts() {
    let mut terminal = Terminal::plain();
    assert_eq!(terminal.paste("  def g():\n      n = 1\n\n      yield n\n  list(g())\n"), "[1]\n");
    assert_eq!(terminal.paste(">>> for n in g():\n...     n + 1\n...\n2\n>>> 'done'\n'done'"), "2\n'done'\n");
}

#[test]
fn tab_completes_names_attributes_and_commands() {
    let mut terminal = Terminal::plain();
    terminal.enter("numbers = (n for n in range(3))");
    assert_eq!(terminal.enter("numb\t.gi_co\t.co_qu\t"), "'<genexpr>'\n");
    assert!(terminal.enter(":ste\t numb\t").starts_with("yielded 0"));
}

#[test]
fn the_cursor_allows_for_wide_characters() {
    let mut terminal = Terminal::plain();
    terminal.press("'你好'\x01\x05");
    terminal.until("\x1b[6C");
}

#[test]
fn history_keeps_whole_blocks_across_sessions() {
    let folder = tempfile::tempdir().unwrap();
    let history = folder.path().join("history");
    let mut first = Terminal::open(&history, "1");
    first.enter_all(&["for n in range(2):", "print(n * 5)", ""]);
    first.press("exit\r");
    first.0.exp_eof().unwrap();
    assert_eq!(Terminal::open(&history, "1").enter(&UP.repeat(2)), "0\n5\n");
}

#[test]
fn an_unwritable_history_is_mentioned_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(&folder.path().join("missing/history"), "1");
    assert!(terminal.enter("1").starts_with("pykont: can't write history file"));
    assert_eq!(terminal.enter("2"), "2\n");
}

#[test]
fn colour_can_be_turned_off() {
    for (no_colour, is_coloured) in [("", true), ("1", false)] {
        let mut terminal = Terminal::open(Path::new(""), no_colour);
        terminal.press("not 12\r");
        assert_eq!(terminal.until("False").contains("\x1b[1;34mnot"), is_coloured);
    }
}

#[test]
fn a_loaded_script_can_be_stepped_and_rewound() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script.py");
    fs::write(&script, "def count():\n    yield from range(5)\ng = count()\n").unwrap();
    let mut terminal = Terminal::plain();
    terminal.enter_all(&[&format!(":load {}", script.display()), ":step g 3", ":back g 2"]);
    assert_eq!(terminal.enter("list(g)"), "[1, 2, 3, 4]\n");
    terminal.press("\x04");
    terminal.0.exp_eof().unwrap();
}
