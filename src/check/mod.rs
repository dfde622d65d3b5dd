//! `pykont check`: runs the `>>>` examples in text files and docstrings.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use lexopt::prelude::*;

use crate::interpreter::{Settings, conclude, launch_apart};
use crate::repl::Session;
use crate::runtime::exec::execute;
use crate::runtime::import::{EMBEDDED_PREFIX, compile_module};
use crate::runtime::io::{describe_os_error, path_value};
use crate::runtime::prelude::*;
use crate::runtime::report::counted;

const USAGE: &str = "\
Usage: pykont check [--engine cps|frames] PATH...

Runs the >>> examples in .txt, .md and .rst files and in the docstrings of .py files.
Folders are searched. Exits with 1 if an example fails or none is found.
";
const EXTENSIONS: &[&str] = &["txt", "md", "rst", "py"];
const SKIPPED_FOLDERS: &[&str] = &["target", "__pycache__", "node_modules"];

#[derive(Default)]
struct Totals {
    files: usize,
    examples: usize,
    failures: usize,
    /// Paths that could not be checked at all.
    faults: usize,
}

/// `arguments` are those after the subcommand. Gives the exit status.
pub fn main(mut settings: Settings, mut arguments: lexopt::Parser) -> Result<u8, lexopt::Error> {
    let mut paths = Vec::new();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("engine") => settings.engine = arguments.value()?.parse()?,
            Short('h') | Long("help") => return Ok(u8::from(std::io::stdout().write_all(USAGE.as_bytes()).is_err())),
            lexopt::Arg::Value(path) => paths.push(PathBuf::from(path)),
            _ => return Err(argument.unexpected()),
        }
    }
    if paths.is_empty() {
        return Err("check needs a file or folder".into());
    }
    let mut totals = Totals::default();
    for path in &paths {
        if let Err(Interrupted(status)) = visit(path, &settings, &mut totals) {
            return Ok(status);
        }
    }
    Ok(totals.conclude())
}

/// Ctrl-C ends the whole run, with this status.
struct Interrupted(u8);

fn visit(path: &Path, settings: &Settings, totals: &mut Totals) -> Result<(), Interrupted> {
    let has_examples = |bytes: Vec<u8>| memchr::memmem::find(&bytes, b">>>").is_some();
    let outcome = if path.is_dir() {
        entries(path).map(|inside| inside.iter().try_for_each(|entry| visit(entry, settings, totals)))
    } else {
        std::fs::read(path).map(|bytes| if has_examples(bytes) { check_file(path, settings, totals) } else { Ok(()) })
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("pykont: can't read '{}': {}", path.display(), describe_os_error(&error));
        totals.faults += 1;
        Ok(())
    })
}

/// The files and folders worth a look, in order. Links to folders are not followed, as they can loop.
fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let is_wanted = if entry.file_type()?.is_dir() {
            !SKIPPED_FOLDERS.contains(&name.as_str())
        } else {
            path.is_file() && path.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it == *known))
        };
        if is_wanted && !name.starts_with('.') {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// Each file has an interpreter of its own.
fn check_file(path: &Path, settings: &Settings, totals: &mut Totals) -> Result<(), Interrupted> {
    let (path, (sender, results)) = (path.to_owned(), mpsc::channel());
    let status =
        launch_apart(settings.clone(), move || conclude(run_examples(&path).map(|counts| sender.send(counts))));
    match results.try_recv() {
        Ok((failures, examples)) => {
            totals.files += usize::from(examples > 0);
            totals.examples += examples;
            totals.failures += failures;
        }
        Err(_) if status <= 1 => totals.faults += 1,
        Err(_) => return Err(Interrupted(status)),
    }
    Ok(())
}

/// How many examples failed, and how many ran.
fn run_examples(path: &Path) -> PyResult<(usize, usize)> {
    let (namespace, session) = (Gc::new(Dict::default()), Gc::new(Session::default()));
    namespace.set_name("__name__", "_check");
    let code = compile_module(&format!("{EMBEDDED_PREFIX}check>"), include_str!("runner.py"))?;
    execute(&code, &namespace, namespace.to_value())?;
    let counts = call(&namespace.get_name("check_file").into(), &[path_value(path), session.to_value()])?;
    let [failures, examples] = ops::unpack_array(&counts)?.map(|count| count.small_int().unwrap_or(0) as usize);
    Ok((failures, examples))
}

impl Totals {
    fn conclude(&self) -> u8 {
        let all = format!("{} in {}", counted(self.examples, "example"), counted(self.files, "file"));
        let mut stdout = std::io::stdout();
        match self {
            Totals { examples: 0, faults: 0, .. } => eprintln!("pykont: found no >>> examples"),
            Totals { examples: 0, .. } => {}
            Totals { failures: 0, .. } => drop(writeln!(stdout, "{all} passed")),
            Totals { failures, .. } => drop(writeln!(stdout, "{failures} of {all} failed")),
        }
        u8::from(self.examples == 0 || self.failures + self.faults > 0)
    }
}
