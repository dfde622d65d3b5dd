//! `pykont trace`, as the terminal and programs see it. `tests/browser` tests the page.

mod events;
mod guarantees;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use support::{Outcome, PYKONT, run_source};

fn trace(options: &[&str], source: &str) -> Outcome {
    run_source(&[&[PYKONT, "trace"], options].concat(), "script.py", source.as_bytes(), b"")
}

fn parse(json_lines: &str) -> Vec<Value> {
    json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The script's standard output, from a trace in JSON.
fn printed(events: &[Value]) -> String {
    events.iter().filter(|event| event["stream"] == "stdout").filter_map(|event| event["text"].as_str()).collect()
}
