//! Source text to code objects.

use std::rc::Rc;

use crate::runtime::exec::Code;
use crate::runtime::prelude::*;
use crate::runtime::report::{syntax_error, warn_at};
use crate::syntax::{self, Mode, Options, Source};

/// Source text to a code object, raising `SyntaxError` and issuing any `SyntaxWarning`.
pub fn compile_source(name: &str, text: &str, options: Options) -> PyResult<Gc<Code>> {
    let source = Rc::new(Source::new(name, text));
    let unit = syntax::compile(source.clone(), options);
    for warning in source.take_warnings() {
        warn_at(Exc::SyntaxWarning, &warning.message, name, source.line_of(warning.span.start))?;
    }
    unit.map(Code::create).map_err(syntax_error)
}

pub fn compile_module(name: &str, text: &str) -> PyResult<Gc<Code>> {
    compile_source(name, text, Options { mode: Mode::Exec, top_level_await: false })
}

/// Compiles the content of a file, in the encoding that it declares.
pub fn compile_file(name: &str, bytes: &[u8]) -> PyResult<Gc<Code>> {
    compile_module(name, &decode(name, bytes)?)
}

pub(super) fn decode(name: &str, bytes: &[u8]) -> PyResult<String> {
    syntax::decode_source(name, bytes).map_err(syntax_error)
}
