//! What the fuzz target in `tests/fuzz` calls. A panic is a finding; a Python error is not.

use std::rc::Rc;
use std::sync::{LazyLock, Mutex};

use crate::cps::Cps;
use crate::runtime::exec::{Code, Engine};
use crate::runtime::import::import;
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::syntax::tree::Unit;
use crate::syntax::{self, Mode, Options, Source, Span};
use crate::vm::Frames;
use crate::{EngineKind, Interpreter};

/// The first byte of an input says what the rest is: `s` for source, `f` for a format and `p` for a pattern.
pub fn exercise(input: &[u8]) {
    static SESSION: LazyLock<Mutex<Interpreter>> =
        LazyLock::new(|| Interpreter::new(EngineKind::Cps).expect("a thread can start").into());
    let input = input.to_vec();
    let work = move || {
        match input.split_first() {
            Some((b's', bytes)) => source(bytes),
            Some((b'f', bytes)) => drive("format_with", bytes)?,
            Some((b'p', bytes)) => drive("search_with", bytes)?,
            _ => {}
        }
        Ok(())
    };
    SESSION.lock().expect("no earlier input failed").perform(work).expect("the drivers catch what they expect");
}

/// Calls a function of the drivers' module, which the fuzzer finds through `PYTHONPATH`.
fn drive(function: &str, bytes: &[u8]) -> PyResult<()> {
    call_method(&import("drivers")?, function, &[Bytes::new(bytes.to_vec()).into()]).map(drop)
}

/// Decodes and compiles a source file in every mode, and does not run it.
fn source(bytes: &[u8]) {
    let Ok(text) = syntax::decode_source("fuzz", bytes) else { return };
    syntax::completeness(&text);
    for mode in [Mode::Exec, Mode::Eval, Mode::Interactive] {
        if let Some(module) = parse(&text, mode) {
            compile(&Code::create(module));
        }
    }
}

fn parse(text: &str, mode: Mode) -> Option<Rc<Unit>> {
    let options = Options { mode, top_level_await: mode == Mode::Interactive };
    let outcome = syntax::compile(Source::new("fuzz", text).into(), options).inspect_err(|error| {
        let Span { start, end } = error.span;
        assert!(error.source.text.get(start as usize..end as usize).is_some(), "a span outside the text: {error:?}");
        error.as_keyword_typo();
    });
    outcome.ok()
}

/// Compiles a unit and those inside it for both engines.
fn compile(code: &Obj<Code>) {
    for engine in [&Cps as &dyn Engine, &Frames] {
        engine.prepare(code).map_err(Raised::take).ok();
    }
    write_continuations(&code.unit);
    (0..code.unit.children.len() as u32).for_each(|index| compile(&code.child(index)));
}

/// Writes the rest of a unit from its start, and from each place where it could pause.
fn write_continuations(unit: &Unit) {
    syntax::rest(unit, None);
    let text = unit.source.slice(unit.span);
    for (at, keyword) in text.match_indices("yield").chain(text.match_indices("await")) {
        let start = unit.span.start as usize + at;
        syntax::rest(unit, Some(Span::new(start, start + keyword.len())));
    }
}
