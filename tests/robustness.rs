//! Checks of the collector and of the Rust stack that a program's recorded output cannot make.

mod support;

use support::{ENGINES, PYKONT, difference, programs_in, project_path, run_file};

/// A collection at each of their many thousand steps would take hours.
#[cfg(unix)]
const LONG_RUNNING: [&str; 2] = ["sum_million_list_and_genexpr.py", "fork_copies_each_kind_of_reader.py"];

/// An object that a trace misses or counts twice is freed early, or never, which changes what the program does.
#[cfg(unix)]
fn collecting_always_changes_nothing(folder: &str, engines: &[&str]) {
    let programs = programs_in(&project_path("tests/cases").join(folder));
    for program in programs.into_iter().filter(|path| !LONG_RUNNING.iter().any(|name| path.ends_with(name))) {
        for &engine in engines {
            let usual = run_file(&[PYKONT, "--engine", engine], &program);
            let stressed = run_file(&["env", "PYKONT_COLLECT=always", PYKONT, "--engine", engine], &program);
            let place = format!("{} on {engine}", program.display());
            assert_eq!(difference(&usual.output, &stressed.output), None, "{place}");
            assert_eq!(usual, stressed, "{place}");
        }
    }
}

#[cfg(unix)]
#[test]
fn lessons_survive_constant_collection() {
    collecting_always_changes_nothing("lessons", &ENGINES);
}

#[cfg(unix)]
#[test]
fn semantics_survive_constant_collection() {
    collecting_always_changes_nothing("semantics", &ENGINES);
}

#[cfg(unix)]
#[test]
fn continuations_survive_constant_collection() {
    collecting_always_changes_nothing("continuations", &["cps"]);
}

fn succeeds(wrapper: &[&str], name: &str) {
    for engine in ENGINES {
        let command = [wrapper, &[PYKONT, "--engine", engine]].concat();
        let outcome = run_file(&command, &project_path("tests/robustness").join(name));
        assert_eq!(outcome.status, Some(0), "on {engine}: {}", outcome.errors);
    }
}

#[test]
fn long_runs_do_not_grow_the_rust_stack() {
    succeeds(&[], "rust_stack.py");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_can_be_handled() {
    succeeds(&["sh", "-c", r#"ulimit -v 800000 && exec "$@""#, "sh"], "exhaustion.py");
}
