//! Modules and `import`.

use crate::runtime::exec::Frame;
use crate::runtime::native::HasDict;
use crate::runtime::prelude::*;

/// A module inside the binary. Its parts are applied in this order, at its first import.
#[derive(Clone, Copy)]
pub struct ModuleDef {
    pub name: &'static str,
    pub functions: &'static [&'static [NativeDef]],
    /// Each is bound under its own name.
    pub classes: &'static [fn() -> &'static Obj<Class>],
    pub init: Option<fn(&Obj<Dict>) -> PyResult<()>>,
    /// Embedded Python, for policy that is off the hot path.
    pub source: Option<&'static str>,
    /// `(names, module)`: asking for one of the names imports it from that module, so that a native
    /// module's Python part costs nothing until it is used.
    pub lazy: &'static [(&'static [&'static str], &'static str)],
}

impl ModuleDef {
    /// For `ModuleDef { functions: ..., ..ModuleDef::named("math") }`.
    pub const fn named(name: &'static str) -> Self {
        Self { name, functions: &[], classes: &[], init: None, source: None, lazy: &[] }
    }

    pub const fn python(name: &'static str, source: &'static str) -> Self {
        Self { source: Some(source), ..Self::named(name) }
    }
}

native_type! {
    #[py("module", subclassable, dict)]
    pub struct Module { pub dict: Gc<Dict> }
}

impl HasDict for Module {
    fn dict(&self) -> Gc<Dict> {
        self.dict.clone()
    }
}

/// The module with this absolute, dotted name, imported if need be.
pub fn import(name: &str) -> PyResult {
    raise!(ModuleNotFoundError, "No module named '{name}'")
}

/// What `__import__` does for a statement in `frame`. `from_names` is a tuple, or `None` for a plain `import`,
/// which gives the top package.
pub fn import_name(_frame: &Obj<Frame>, name: &str, _from_names: &Value, _level: u32) -> PyResult {
    import(name)
}

/// One name of `from module import ...`, or one step of `import a.b as c`.
pub fn import_from(module: &Value, name: Name) -> PyResult {
    get_attr(module, name)
}

pub fn import_star(_frame: &Obj<Frame>, _module: &Value) -> PyResult<()> {
    raise!(NotImplementedError, "import is not built yet")
}

pub fn define_builtins(_namespace: &Dict) {}

/// `sys.name`, if it is set.
pub fn sys_attribute(_name: &str) -> Option<Value> {
    None
}

/// The namespace of `__main__`.
pub fn main_namespace() -> Gc<Dict> {
    Gc::new(Dict::default())
}

/// Source text to a code object, raising `SyntaxError` and issuing any `SyntaxWarning`.
pub fn compile_source(
    name: &str,
    text: &str,
    options: crate::syntax::Options,
) -> PyResult<Gc<crate::runtime::exec::Code>> {
    let unit = crate::syntax::compile(crate::syntax::Source::new(name, text).into(), options);
    unit.map(crate::runtime::exec::Code::create).map_err(crate::runtime::report::syntax_error)
}
