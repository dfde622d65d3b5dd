//! The trace as one JSON object a line. docs/trace.md describes the format.

use std::io::Write;
use std::sync::{Arc, Mutex};

use serde_json::{Map, Value, json};

use super::cast::Cast;
use super::event::{Event, Sink};
use crate::runtime::io::{Intercept, Stream};

/// It goes up when a field changes its meaning or goes away.
const VERSION: u32 = 1;
const LONGEST_HELD_BACK: usize = 1 << 16;

/// Holds standard output that has not ended its line, since `print` writes piece by piece.
#[derive(Clone, Default)]
pub struct Lines(Arc<Mutex<String>>);

/// The event's name comes first, for the sake of people who read the lines.
fn show(event: &str, fields: Value) {
    super::show(&format!("{{\"event\":\"{event}\",{}\n", &fields.to_string()[1..]));
}

impl Lines {
    pub fn start(script: &str, engine: &str) -> Lines {
        show("start", json!({"version": VERSION, "script": script, "engine": engine}));
        Lines::default()
    }

    pub fn end(&self, status: u8) {
        self.show("end", json!({"status": status}));
    }

    fn release_output(&self) {
        if let Some(mut held) = self.0.lock().ok().filter(|held| !held.is_empty()) {
            show("output", json!({"stream": "stdout", "text": std::mem::take(&mut *held)}));
        }
    }

    fn show(&self, event: &str, fields: Value) {
        self.release_output();
        show(event, fields);
    }
}

impl Sink for Lines {
    fn intercept(&self) -> Intercept {
        Intercept::Divert
    }

    fn event(&mut self, event: &Event, _: &mut Cast) {
        let changed: Map<_, _> = event.changed.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
        let fields = json!({
            "subject": event.subject.label,
            "kind": event.subject.role,
            "state": event.state,
            "by": event.by,
            "value": event.value,
            "thrown": event.is_thrown,
            "delegate": event.delegate,
            "file": event.line.as_ref().or(event.by_line.as_ref()).map(|line| &line.source.name),
            "line": event.line.as_ref().map(|line| line.number),
            "by_line": event.by_line.as_ref().map(|line| line.number),
            "depth": event.depth,
            "changed": changed,
        });
        self.show(event.kind.name(), fields);
    }

    fn output(&mut self, stream: Stream, text: &str, _: Option<&mut Cast>) -> bool {
        if stream == Stream::Stderr {
            _ = std::io::stderr().write_all(text.as_bytes());
            self.show("output", json!({"stream": "stderr", "text": text}));
        } else if self.0.lock().is_ok_and(|mut held| {
            held.push_str(text);
            held.ends_with('\n') || held.len() > LONGEST_HELD_BACK
        }) {
            self.release_output();
        }
        false
    }

    fn limit_reached(&mut self, limit: usize) {
        self.show("limit", json!({"limit": limit}));
    }
}
