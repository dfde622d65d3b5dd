//! Snapshots of error displays: each `tests/errors/NAME.py` must write `NAME.stderr` on both engines.
//!
//! Run with `UPDATE_SNAPSHOTS=1` to record them afresh.

mod support;

use std::fs;

use support::{ENGINES, PYKONT, difference, programs_in, project_path, run_file};

#[test]
fn displays_match_their_snapshots() {
    let mut failures = Vec::new();
    for program in programs_in(&project_path("tests/errors")) {
        let snapshot = program.with_extension("stderr");
        for engine in ENGINES {
            let shown = run_file(&[PYKONT, "--engine", engine], &program).errors;
            if std::env::var_os("UPDATE_SNAPSHOTS").is_some() && engine == ENGINES[0] {
                fs::write(&snapshot, &shown).unwrap();
            }
            let changes = difference(&fs::read_to_string(&snapshot).unwrap(), &shown);
            failures.extend(changes.map(|changes| format!("{} on {engine}:\n{changes}", program.display())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
