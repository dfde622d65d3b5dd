//! Compares the engines at every event of every generator in the lessons and the cases on semantics.
//!
//! A trace records each suspension with its value, line, changed variables and resulting state.

use serde_json::Value;

use crate::support::{ENGINES, PYKONT, difference, programs_in, project_path, run_file};

/// Leaves out who caused an event: the engines may run a finaliser at different points of one statement.
const COMPARED: [&str; 8] = ["event", "subject", "value", "line", "changed", "state", "delegate", "text"];

fn summary(line: &str) -> String {
    let event: Value = serde_json::from_str(line).unwrap();
    format!("{}\n", COMPARED.map(|field| event[field].to_string()).join(" "))
}

#[test]
fn engines_agree_at_every_suspension() {
    let folders = ["tests/cases/lessons", "tests/cases/semantics"];
    let (mut suspensions, mut faults) = (0, Vec::new());
    for program in folders.into_iter().flat_map(|folder| programs_in(&project_path(folder))) {
        let trace = |engine| run_file(&[PYKONT, "--engine", engine, "trace", "--json", "--limit", "5000"], &program);
        let [cps, frames] = ENGINES.map(|engine| trace(engine).output.lines().map(summary).collect::<String>());
        suspensions += cps.lines().filter(|line| line.starts_with(r#""yield""#)).count();
        faults.extend(difference(&cps, &frames).map(|diff| format!("{}\n{diff}", program.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(suspensions > 500, "only {suspensions} suspensions were compared");
}
