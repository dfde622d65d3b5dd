//! The interactive prompt.

mod commands;
mod editor;
mod input;
mod reader;
mod session;
mod timeline;
mod transcript;

pub use input::{is_typed, split_statements, without_prompts};
pub use session::Session;

use input::with_prompts;
use reader::{Line, Reader};
use transcript::Transcript;

use crate::interpreter::exit_status;
use crate::runtime::error::ExceptionState;
use crate::runtime::exec::{check_interrupt, engine, run_finalisers};
use crate::runtime::import::{main_namespace, sys_attribute, sys_namespace};
use crate::runtime::io::{flush_stdout, write_stderr, write_stdout};
use crate::runtime::prelude::*;
use crate::runtime::report::{attempt, colour, report_uncaught};

/// Reads and runs input in `__main__` until it ends. Gives the exit status.
pub fn run() -> u8 {
    let prompt = Prompt::new();
    if prompt.is_terminal() {
        let (version, engine) = (env!("CARGO_PKG_VERSION"), engine().name());
        prompt
            .say(&format!("pykont {version} (Python 3.14, {engine} engine)\nType :help for the commands, or exit.\n"));
    }
    prompt.run_to_end()
}

/// Why the prompt stops reading.
pub enum Stop {
    EndOfInput,
    Exit(u8),
}

pub struct Prompt {
    session: Gc<Session>,
    reader: Reader,
    transcript: Transcript,
    inputs: usize,
}

impl Prompt {
    pub fn new() -> Self {
        sys_namespace().set_name("ps1", input::FIRST_PROMPT);
        sys_namespace().set_name("ps2", input::NEXT_PROMPT);
        Self { session: Gc::new(Session::default()), reader: Reader::new(), transcript: Transcript::start(), inputs: 0 }
    }

    pub fn is_terminal(&self) -> bool {
        self.reader.is_terminal()
    }

    /// Writes a message of the prompt's own, which is no part of the session.
    fn say(&self, text: &str) {
        attempt(write_stderr(text));
    }

    fn end_open_line(&mut self) {
        if self.transcript.finish_line() {
            self.reader.start_fresh_line();
        }
    }

    /// Shows a statement as if it had been typed, and runs it.
    pub fn demonstrate(&mut self, statement: &str) -> Result<(), Stop> {
        let shown = if colour::can_write_to("stdout") { editor::paint("", statement) } else { statement.to_owned() };
        let line_end = if self.transcript.finish_line() { "\n" } else { "" };
        attempt(write_stdout(&format!("{line_end}{}", with_prompts(&shown))));
        self.run_statement(statement).map(drop)
    }

    pub fn run_to_end(mut self) -> u8 {
        loop {
            match self.run_to_empty_line() {
                Ok(()) => {}
                Err(Stop::EndOfInput) => return 0,
                Err(Stop::Exit(status)) => return status,
            }
        }
    }

    pub fn run_to_empty_line(&mut self) -> Result<(), Stop> {
        loop {
            let text = self.read_input()?;
            if text.trim().is_empty() {
                return Ok(());
            }
            self.reader.remember(text.trim_end());
            // A transcript goes on after an error, as its author did. Other code stops there, like a script.
            let is_transcript = input::starts_with_prompt(&text);
            for statement in split_statements(&if is_transcript { without_prompts(&text) } else { text }) {
                if !self.run_statement(&statement)? && !is_transcript {
                    break;
                }
            }
        }
    }

    /// Reads lines until they make whole statements. Ctrl-C starts afresh.
    fn read_input(&mut self) -> Result<String, Stop> {
        let mut text = String::new();
        loop {
            attempt(flush_stdout());
            self.end_open_line();
            let (name, default) =
                if text.is_empty() { ("ps1", input::FIRST_PROMPT) } else { ("ps2", input::NEXT_PROMPT) };
            let prompt = sys_attribute(name).and_then(|prompt| attempt(ops::str(&prompt)));
            match self.reader.read(prompt.as_deref().unwrap_or(default), &text) {
                Line::Text(line) => {
                    if input::extend(&mut text, &line) {
                        return Ok(text);
                    }
                }
                Line::Interrupted => {
                    self.say("KeyboardInterrupt\n");
                    text.clear();
                }
                Line::End if text.is_empty() => return Err(Stop::EndOfInput),
                Line::End => return Ok(text),
            }
        }
    }

    /// Runs one statement or command, and reports an error. Gives whether it went well.
    fn run_statement(&mut self, statement: &str) -> Result<bool, Stop> {
        let namespace = main_namespace();
        match statement.trim() {
            word @ ("exit" | "quit") if namespace.get_name(word).is_none() => return Err(Stop::Exit(0)),
            "help" if namespace.get_name("help").is_none() => return self.run_statement(":help"),
            command if commands::is_save(command) => {
                self.say(&self.transcript.save(command));
                return Ok(true);
            }
            _ => {}
        }
        // A Ctrl-C that came while nothing ran is not for this statement.
        attempt(check_interrupt());
        let name = format!("<python-input-{}>", self.inputs);
        self.inputs += 1;
        self.transcript.begin(statement);
        let outcome = self.session.execute(statement, &name, &namespace).map_err(Raised::take);
        run_finalisers();
        self.transcript.end(outcome.as_ref().err());
        let Err(exception) = outcome else { return Ok(true) };
        if let Some(status) = exit_status(&exception) {
            return Err(Stop::Exit(status));
        }
        remember_last(&exception);
        self.end_open_line();
        if exception.is_instance(Exc::KeyboardInterrupt.class()) {
            // The terminal has echoed ^C.
            self.say("\n");
        }
        report_uncaught(&exception);
        Ok(false)
    }
}

fn remember_last(exception: &Value) {
    let sys = sys_namespace();
    sys.set_name("last_exc", exception);
    sys.set_name("last_value", exception);
    sys.set_name("last_type", exception.class());
    sys.set_name("last_traceback", exception.cast::<ExceptionState>().map(|state| state.traceback.get()));
    run_finalisers();
}
