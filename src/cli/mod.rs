//! The command line.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use lexopt::prelude::*;

use crate::interpreter::{self, Settings};
use crate::{check, compare, learn, repl, trace};

const BAD_USAGE: u8 = 2;

enum Program {
    Script(OsString),
    Code(String),
    Module(String),
    Stdin,
}

impl Program {
    /// `sys.argv[0]`
    fn name(&self) -> String {
        match self {
            Program::Script(path) => path.to_string_lossy().into_owned(),
            Program::Code(_) => "-c".to_owned(),
            Program::Module(_) => "-m".to_owned(),
            Program::Stdin => "-".to_owned(),
        }
    }

    fn run(&self) -> u8 {
        match self {
            Program::Script(path) => interpreter::run_script(Path::new(path)),
            Program::Code(code) => interpreter::run_text("<string>", code),
            Program::Module(name) => interpreter::run_module(name),
            Program::Stdin => interpreter::run_stdin(),
        }
    }
}

pub fn main() -> ExitCode {
    ExitCode::from(run(lexopt::Parser::from_env()).unwrap_or_else(|error| {
        eprintln!("pykont: {error}\nTry 'pykont --help' for more information.");
        BAD_USAGE
    }))
}

fn run(mut arguments: lexopt::Parser) -> Result<u8, lexopt::Error> {
    let (mut settings, mut then_prompt) = (Settings::default(), false);
    let program = loop {
        let Some(argument) = arguments.next()? else { break None };
        match argument {
            Short('h') | Long("help") => return Ok(show(include_str!("help.txt"))),
            Short('V') | Long("version") => return Ok(show(concat!("pykont ", env!("CARGO_PKG_VERSION"), "\n"))),
            Short('i') => then_prompt = true,
            Short('u') => settings.unbuffered = true,
            Long("engine") => settings.engine = arguments.value()?.parse()?,
            Long("virtual-time") => settings.virtual_time = true,
            Short('c') => break Some(Program::Code(arguments.value()?.string()?)),
            Short('m') => break Some(Program::Module(arguments.value()?.string()?)),
            Value(word) => match word.to_str() {
                Some("check") => return check::main(settings, arguments),
                Some("compare") => return compare::main(settings, arguments),
                Some("learn") => return learn::main(settings, arguments),
                Some("trace") => return trace::main(settings, arguments),
                Some("-") => break Some(Program::Stdin),
                _ => break Some(Program::Script(word)),
            },
            _ => return Err(argument.unexpected()),
        }
    };
    settings.argv.push(program.as_ref().map(Program::name).unwrap_or_default());
    settings.argv.extend(arguments.raw_args()?.map(|argument| argument.to_string_lossy().into_owned()));
    Ok(interpreter::launch(settings, move || match program.unwrap_or(Program::Stdin) {
        Program::Stdin if then_prompt || std::io::stdin().is_terminal() => repl::run(),
        program if then_prompt => {
            program.run();
            repl::run()
        }
        program => program.run(),
    }))
}

/// Unlike `print!`, it does not panic on a closed pipe.
fn show(text: &str) -> u8 {
    u8::from(std::io::stdout().write_all(text.as_bytes()).is_err())
}
