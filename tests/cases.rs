//! Runs every Python program in `tests/cases` and `repl_examples` on both engines.
//!
//! Beside `NAME.py`, `NAME.out` is its output and `NAME.in`, if present, its input. `NAME.err`, if present, is the
//! last line of its standard error, and its exit status must then be 1.

mod support;

use std::fs;
use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};
use support::{ENGINES, PYKONT, difference, programs_in, project_path, run_file};

/// `recorded` is the path of the results, with any extension.
fn check(engine: &str, program: &Path, recorded: &Path) -> Result<(), Failed> {
    let read = |extension| fs::read_to_string(recorded.with_extension(extension)).unwrap_or_default();
    let (output, error) = (read("out"), read("err"));
    let outcome = run_file(&[PYKONT, "--engine", engine], program);
    if outcome.status != Some(i32::from(!error.is_empty())) {
        return Err(format!("exit status {:?}\n{}", outcome.status, outcome.errors).into());
    }
    let last_error = outcome.errors.trim().lines().last().filter(|_| !error.is_empty()).unwrap_or_default();
    difference(&output, &outcome.output)
        .or(difference(error.trim(), last_error))
        .map_or(Ok(()), |diff| Err(diff.into()))
}

/// The frame engine refuses to copy a generator, as CPython does.
fn copies_generators(program: &Path) -> bool {
    let source = String::from_utf8_lossy(&fs::read(program).unwrap()).into_owned();
    let is_lesson = program.starts_with(project_path("repl_examples"));
    program.starts_with(project_path("tests/cases/continuations"))
        || is_lesson && ["fork(", "snapshot(", "history(", "copy("].iter().any(|call| source.contains(call))
}

fn main() {
    let cases = programs_in(&project_path("tests/cases")).into_iter().map(|case| (case.clone(), case));
    let lessons = programs_in(&project_path("repl_examples")).into_iter().filter_map(|lesson| {
        let recorded = project_path("tests/lessons").join(lesson.file_name()?).with_extension("out");
        recorded.exists().then_some((lesson, recorded))
    });
    let mut trials = Vec::new();
    for (program, recorded) in cases.chain(lessons) {
        for engine in ENGINES.into_iter().filter(|&engine| engine == "cps" || !copies_generators(&program)) {
            let name = format!("{engine}::{}", program.strip_prefix(project_path("")).unwrap().display());
            let (program, recorded) = (program.clone(), recorded.clone());
            trials.push(Trial::test(name, move || check(engine, &program, &recorded)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
