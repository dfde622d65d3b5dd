//! The trace as one self-contained page. `recording.js` describes the data, and reads it.

mod stage;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

pub use stage::Stage;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// Plain scripts that share one scope, so that the page needs no bundler.
const SCRIPTS: [&str; 6] = [
    include_str!("recording.js"),
    include_str!("elements.js"),
    include_str!("source.js"),
    include_str!("frames.js"),
    include_str!("lanes.js"),
    include_str!("player.js"),
];

/// Stands for "none" in the tables of numbers.
const NOTHING: i64 = -1;

/// Filled in by the interpreter's thread, and written out when that has ended.
#[derive(Clone)]
pub struct Page(Arc<Mutex<Recording>>);

#[derive(Default)]
struct Recording {
    script: String,
    /// For a page with no frame to show, as when the script makes no generator and prints nothing.
    text: String,
    strings: HashMap<String, i64>,
    sources: Vec<Value>,
    codes: Vec<Value>,
    places: Vec<[i64; 4]>,
    actors: Vec<[i64; 3]>,
    stacks: Vec<[i64; 2]>,
    steps: Vec<[i64; 6]>,
    updates: Vec<[i64; 4]>,
    output: Vec<[i64; 3]>,
}

impl Recording {
    fn string(&mut self, text: &str) -> i64 {
        let fresh = self.strings.len() as i64;
        self.strings.get(text).copied().unwrap_or_else(|| *self.strings.entry(text.to_owned()).or_insert(fresh))
    }

    /// A step that concerns no generator.
    fn remark(&mut self, kind: &str, sentence: &str, stack: i64) {
        let step = [self.string(kind), self.string(sentence), NOTHING, NOTHING, NOTHING, stack];
        self.steps.push(step);
    }
}

impl Page {
    pub fn new(script: &Path) -> Page {
        let text = String::from_utf8_lossy(&std::fs::read(script).unwrap_or_default()).into_owned();
        let script = script.file_name().unwrap_or_default().to_string_lossy().into_owned();
        // The first stack holds only the main greenlet.
        let mut recording = Recording { script, text, stacks: vec![[NOTHING, 0]], ..Recording::default() };
        recording.remark("start", "The script is about to start", 0);
        Page(Arc::new(Mutex::new(recording)))
    }

    fn lock(&self) -> MutexGuard<'_, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn html(&self, status: u8) -> String {
        let mut recording = self.lock();
        let ending = if status == 0 { String::new() } else { format!(", with exit status {status}") };
        let limit = recording.string("limit");
        if recording.steps.last().is_none_or(|last| last[0] != limit) {
            recording.remark("end", &format!("The script has ended{ending}"), 0);
        }
        if recording.sources.is_empty() {
            recording.sources = vec![json!({"name": recording.script, "text": recording.text})];
        }
        let mut strings = vec![""; recording.strings.len()];
        recording.strings.iter().for_each(|(text, &at)| strings[at as usize] = text);
        let data = json!({
            "script": recording.script,
            "strings": strings,
            "sources": recording.sources,
            "codes": recording.codes,
            "places": recording.places,
            "actors": recording.actors,
            "stacks": recording.stacks,
            "steps": recording.steps,
            "updates": recording.updates,
            "output": recording.output,
        });
        // With no `<` in it, nothing in the data can end its element. It goes in last, so it is never searched.
        let data = data.to_string().replace('<', "\\u003c");
        TEMPLATE.replace("/*STYLE*/", STYLE).replace("/*SCRIPTS*/", &SCRIPTS.join("\n")).replace("/*DATA*/", &data)
    }
}
