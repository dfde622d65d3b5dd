//! Source text to code objects.

use crate::runtime::exec::Code;
use crate::runtime::prelude::*;
use crate::runtime::report::syntax_error;
use crate::syntax::{self, Mode, Options, Source};

/// Source text to a code object, raising `SyntaxError` and issuing any `SyntaxWarning`.
pub fn compile_source(name: &str, text: &str, options: Options) -> PyResult<Gc<Code>> {
    syntax::compile(Source::new(name, text).into(), options).map(Code::create).map_err(syntax_error)
}

pub fn compile_module(name: &str, text: &str) -> PyResult<Gc<Code>> {
    compile_source(name, text, Options { mode: Mode::Exec, top_level_await: false })
}

/// Compiles the content of a file, in the encoding that it declares.
pub fn compile_file(name: &str, bytes: &[u8]) -> PyResult<Gc<Code>> {
    compile_module(name, &decode(name, bytes)?)
}

pub(super) fn decode(_name: &str, bytes: &[u8]) -> PyResult<String> {
    Ok(String::from_utf8_lossy(bytes).into_owned())
}
