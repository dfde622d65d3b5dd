//! `pykont trace`: records what generators do, without running any of the program's code to find out.

mod cast;
mod event;
mod json;
mod page;
mod preview;
mod recorder;
mod timeline;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use lexopt::prelude::*;

use crate::interpreter::{self, Settings};
use event::Sink;
use recorder::Selection;

const DEFAULT_LIMIT: usize = 200_000;

enum Format {
    Timeline,
    Json,
    Page(PathBuf),
}

/// `arguments` are those after the subcommand. Gives the exit status.
pub fn main(mut settings: Settings, mut arguments: lexopt::Parser) -> Result<u8, lexopt::Error> {
    let (mut format, mut selection) = (Format::Timeline, Selection { only: Vec::new(), limit: DEFAULT_LIMIT });
    let script = loop {
        match arguments.next()?.ok_or("trace needs a script")? {
            Short('h') | Long("help") => {
                show(include_str!("help.txt"));
                return Ok(0);
            }
            Long("json" | "html") if !matches!(format, Format::Timeline) => {
                return Err("give only one of --json and --html".into());
            }
            Long("json") => format = Format::Json,
            Long("html") => format = Format::Page(arguments.value()?.into()),
            Long("only") => selection.only.extend(arguments.value()?.string()?.split(',').map(str::to_owned)),
            Long("limit") => selection.limit = arguments.value()?.parse()?,
            Long("engine") => settings.engine = arguments.value()?.parse()?,
            Long("virtual-time") => settings.virtual_time = true,
            Value(script) => break PathBuf::from(script),
            other => return Err(other.unexpected()),
        }
    };
    script.metadata().map_err(|error| format!("can't open '{}': {error}", script.display()))?;
    let argv = std::iter::once(script.clone().into()).chain(arguments.raw_args()?);
    settings.argv = argv.map(|argument| argument.to_string_lossy().into_owned()).collect();

    match format {
        Format::Timeline => Ok(run(settings, script, selection, timeline::Timeline::new)),
        Format::Json => {
            let lines = json::Lines::start(&script.to_string_lossy(), &format!("{:?}", settings.engine).to_lowercase());
            let shared = lines.clone();
            let status = run(settings, script, selection, move || shared);
            lines.end(status);
            Ok(status)
        }
        Format::Page(path) => write_page(&path, settings, script, selection),
    }
}

fn write_page(path: &Path, settings: Settings, script: PathBuf, selection: Selection) -> Result<u8, lexopt::Error> {
    if path.extension().is_some_and(|it| it == "py") || path.canonicalize().ok() == script.canonicalize().ok() {
        return Err(format!("the page would overwrite the script '{}'", path.display()).into());
    }
    let unwritable = |error| format!("can't write '{}': {error}", path.display());
    // Opened first, so that a bad path is known before a long run, and the script may change folder.
    let mut file = File::create(path).map_err(unwritable)?;
    let page = page::Page::new(&script);
    let shared = page.clone();
    let status = run(settings, script, selection, move || page::Stage::new(shared));
    file.write_all(page.html(status).as_bytes()).map_err(unwritable)?;
    Ok(status)
}

fn run<S: Sink + 'static>(
    settings: Settings,
    script: PathBuf,
    selection: Selection,
    sink: impl FnOnce() -> S + Send + 'static,
) -> u8 {
    interpreter::launch(settings, move || {
        recorder::start(selection, Box::new(sink()));
        let status = interpreter::run_script(&script);
        recorder::unmatched_names()
            .iter()
            .for_each(|name| warn(&format!("no generator or coroutine was named '{name}'")));
        status
    })
}

/// A closed pipe does not stop the script.
fn show(text: &str) {
    _ = std::io::stdout().write_all(text.as_bytes());
}

fn warn(message: &str) {
    _ = writeln!(std::io::stderr(), "pykont trace: {message}");
}
