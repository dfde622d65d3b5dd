//! `eval`, `exec` and `compile`, and the namespaces that they default to.

use super::source::decode;
use super::{compile_source, main_namespace};
use crate::runtime::builtins::builtins;
use crate::runtime::exec::{Code, Function, current_frame, execute, run_function};
use crate::runtime::io::FilePath;
use crate::runtime::objects::frames::locals_of;
use crate::runtime::prelude::*;
use crate::runtime::text::BytesLike;
use crate::syntax::tree::UnitKind;
use crate::syntax::{Mode, Options};

/// The value of `ast.PyCF_ALLOW_TOP_LEVEL_AWAIT`.
const TOP_LEVEL_AWAIT: i64 = 0x2000;

fn current_globals() -> Gc<Dict> {
    current_frame().map_or_else(main_namespace, |frame| frame.function.globals.clone())
}

fn current_locals() -> PyResult {
    current_frame().map_or_else(|| Ok(main_namespace().into()), |frame| locals_of(&frame))
}

/// `None` if the value is neither text nor bytes.
fn source_text(name: &str, source: &Value) -> PyResult<Option<String>> {
    match source.as_str() {
        Some(text) => Ok(Some(text.to_owned())),
        None => BytesLike::of(source).map(|bytes| decode(name, &bytes)).transpose(),
    }
}

fn is_mapping(value: &Value) -> bool {
    value.class().lookup("__getitem__").is_some()
}

fn namespaces(mode: Mode, globals: Option<&Value>, locals: Option<&Value>) -> PyResult<(Gc<Dict>, Value)> {
    match locals.filter(|locals| !is_mapping(locals)) {
        Some(_) if mode == Mode::Eval => raise!(TypeError, "locals must be a mapping"),
        Some(other) => raise!(TypeError, "locals must be a mapping or None, not {}", other.type_name()),
        None => {}
    }
    let Some(given) = globals else { return Ok((current_globals(), locals.cloned().map_or_else(current_locals, Ok)?)) };
    match given.cast::<Dict>() {
        Some(globals) => Ok((globals.to_gc(), locals.unwrap_or(given).clone())),
        None if mode == Mode::Exec => raise!(TypeError, "exec() globals must be a dict, not {}", given.type_name()),
        None if is_mapping(given) => raise!(TypeError, "globals must be a real dict; try eval(expr, {{}}, mapping)"),
        None => raise!(TypeError, "globals must be a dict"),
    }
}

fn evaluate(mode: Mode, source: &Value, globals: Option<&Value>, locals: Option<&Value>) -> PyResult {
    let caller = if mode == Mode::Eval { "eval" } else { "exec" };
    let (globals, locals) = namespaces(mode, globals, locals)?;
    if globals.get_name("__builtins__").is_none() {
        globals.set_name("__builtins__", builtins());
    }
    let code = match (source.exact::<Code>(), source_text("<string>", source)?) {
        (Some(code), _) => code.to_gc(),
        (None, Some(text)) => {
            let text = if mode == Mode::Eval { text.trim_start_matches([' ', '\t']) } else { &text };
            compile_source("<string>", text, Options { mode, top_level_await: false })?
        }
        (None, None) => raise!(TypeError, "{caller}() arg 1 must be a string, bytes or code object"),
    };
    if !code.unit.captures.is_empty() {
        raise!(TypeError, "code object passed to {caller}() may not contain free variables");
    }
    if code.unit.kind == UnitKind::Function {
        return run_function(&Function::create(code, globals, |_| Value::NONE), Args::new(&[]));
    }
    execute(&code, &globals, locals)
}

natives! { pub BUILTINS for "":
    /// Evaluate an expression, given as text or as a code object, and return its value.
    fn eval(source: &Value, /, globals: OrNone<&Value>, locals: OrNone<&Value>) -> PyResult {
        evaluate(Mode::Eval, source, globals.0, locals.0)
    }

    /// Run statements, given as text or as a code object.
    fn exec(source: &Value, /, globals: OrNone<&Value>, locals: OrNone<&Value>, *, closure: OrNone<&Value>)
        -> PyResult<()>
    {
        if closure.0.is_some() {
            raise!(NotImplementedError, "pykont's exec() does not support the closure argument");
        }
        evaluate(Mode::Exec, source, globals.0, locals.0).map(drop)
    }

    /// Compile source text into a code object for exec() or eval().
    fn compile(
        source: &Value, filename: FilePath, mode: &str, flags: i64 = 0, dont_inherit: bool = false, optimize: i64 = -1
    ) -> PyResult<Gc<Code>> {
        // No `__future__` import is inherited in any case.
        let _ = dont_inherit;
        let mode = match mode {
            "exec" => Mode::Exec,
            "eval" => Mode::Eval,
            "single" => Mode::Interactive,
            _ => raise!(ValueError, "compile() mode must be 'exec', 'eval' or 'single'"),
        };
        if flags & !TOP_LEVEL_AWAIT != 0 || !matches!(optimize, -1 | 0) {
            raise!(NotImplementedError, "pykont's compile() takes no optimize level, and no flag but top-level await");
        }
        let name = filename.path.to_string_lossy();
        let Some(text) = source_text(&name, source)? else {
            raise!(TypeError, "compile() arg 1 must be a string, bytes or AST object");
        };
        compile_source(&name, &text, Options { mode, top_level_await: flags != 0 })
    }

    /// Return the dictionary of the current module's variables.
    fn globals() -> Gc<Dict> {
        current_globals()
    }

    /// Return a mapping of the current scope's variables.
    fn locals() -> PyResult {
        current_locals()
    }
}
