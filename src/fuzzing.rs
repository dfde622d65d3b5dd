//! What the fuzz targets in `tests/fuzz` call. A panic is a finding; an error is not.

use std::rc::Rc;

use crate::syntax::tree::Unit;
use crate::syntax::{self, Mode, Options, Source, Span};

/// The deepest source that is allowed needs more stack than a fuzzer's own thread has.
const STACK_BYTES: usize = 64 << 20;

fn with_stack(work: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("a thread can start");
    });
}

fn compile(text: &str, mode: Mode) -> Option<Rc<Unit>> {
    let options = Options { mode, top_level_await: mode == Mode::Interactive };
    let outcome = syntax::compile(Source::new("fuzz", text).into(), options).inspect_err(|error| {
        let Span { start, end } = error.span;
        assert!(error.source.text.get(start as usize..end as usize).is_some(), "a span outside the text: {error:?}");
        error.as_keyword_typo();
    });
    outcome.ok()
}

/// Decodes and compiles a source file in every mode.
pub fn front_end(bytes: &[u8]) {
    let Ok(text) = syntax::decode_source("fuzz", bytes) else { return };
    with_stack(|| {
        syntax::completeness(&text);
        for mode in [Mode::Exec, Mode::Eval, Mode::Interactive] {
            compile(&text, mode);
        }
    });
}

/// Writes the continuation of every unit in a program, from its start and from each place where it could pause.
pub fn continuations(text: &str) {
    fn visit(unit: &Unit) {
        syntax::rest(unit, None);
        let text = unit.source.slice(unit.span);
        for (at, keyword) in text.match_indices("yield").chain(text.match_indices("await")) {
            let start = unit.span.start as usize + at;
            syntax::rest(unit, Some(Span::new(start, start + keyword.len())));
        }
        unit.children.iter().for_each(|child| visit(child));
    }
    with_stack(|| compile(text, Mode::Interactive).iter().for_each(|module| visit(module)));
}
