//! `pykont compare`

mod input;
mod report;
mod run;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use lexopt::prelude::*;

use crate::interpreter::Settings;
use run::Interpreter;

/// `arguments` are those after the subcommand. Gives the exit status.
pub fn main(mut settings: Settings, mut arguments: lexopt::Parser) -> Result<u8, lexopt::Error> {
    let (mut scripts, mut python) = (Vec::new(), None);
    while let Some(argument) = arguments.next()? {
        match argument {
            Short('h') | Long("help") => {
                show(include_str!("help.txt"));
                return Ok(0);
            }
            Long("python") => python = Some(arguments.value()?),
            Long("virtual-time") => settings.virtual_time = true,
            Value(script) => scripts.push(PathBuf::from(script)),
            _ => return Err(argument.unexpected()),
        }
    }
    if scripts.is_empty() {
        return Err("compare needs at least one script".into());
    }
    scripts.iter().try_for_each(|script| require_file(script))?;

    let (interpreters, input) = (interpreters(&settings, python)?, input::SharedInput::default());
    let mut agreeing = 0;
    for (at, script) in scripts.iter().enumerate() {
        let runs = interpreters.iter().map(|interpreter| interpreter.run(script, &input));
        let runs = runs.collect::<Result<Vec<_>, _>>()?;
        let differences = report::differences(&runs);
        agreeing += usize::from(differences.is_empty());
        let gap = if at == 0 { "" } else { "\n" };
        let verdict = if differences.is_empty() { "agree" } else { "DIFFER" };
        show(&format!("{gap}{}: {verdict}\n{}{differences}", script.display(), report::table(&runs)));
    }
    if scripts.len() > 1 {
        show(&format!("\n{agreeing} of {} scripts agree\n", scripts.len()));
    }
    Ok(u8::from(agreeing < scripts.len()))
}

fn require_file(script: &Path) -> Result<(), String> {
    match std::fs::File::open(script).and_then(|file| file.metadata()) {
        Ok(metadata) if metadata.is_file() => Ok(()),
        Ok(_) => Err(format!("'{}' is not a file", script.display())),
        Err(error) => Err(format!("can't open '{}': {error}", script.display())),
    }
}

fn interpreters(settings: &Settings, python: Option<OsString>) -> Result<Vec<Interpreter>, String> {
    let pykont = std::env::current_exe().map_err(|error| format!("can't find pykont's own program: {error}"))?;
    let engines = ["cps", "frames"].map(|name| Interpreter {
        name,
        program: pykont.clone().into(),
        options: ["--engine", name].into_iter().chain(settings.virtual_time.then_some("--virtual-time")).collect(),
    });
    let python = python.map(|program| Interpreter { name: "python", program, options: vec!["-X", "utf8"] });
    Ok(engines.into_iter().chain(python).collect())
}

/// A closed pipe is no reason to stop: the exit status still tells.
fn show(text: &str) {
    _ = std::io::stdout().write_all(text.as_bytes());
}
