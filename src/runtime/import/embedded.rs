//! The modules inside the binary.

use super::compile_module;
use crate::runtime::exec::execute;
use crate::runtime::native::define_all;
use crate::runtime::prelude::*;

/// How the source name of an embedded Python module starts.
pub const EMBEDDED_PREFIX: &str = "<pykont:";

thread_local! {
    static GROUPS: RefCell<Vec<&'static [ModuleDef]>> = const { RefCell::new(Vec::new()) };
}

type Initialiser = fn(&Obj<Dict>) -> PyResult<()>;

/// A module inside the binary. Its parts are applied in this order, at its first import.
#[derive(Clone, Copy)]
pub struct ModuleDef {
    pub name: &'static str,
    pub functions: &'static [&'static [NativeDef]],
    /// Each is bound under its own name.
    pub classes: &'static [fn() -> &'static Obj<Class>],
    pub init: Option<Initialiser>,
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

    pub(super) fn fill(&self, namespace: &Obj<Dict>) -> PyResult<()> {
        self.functions.iter().for_each(|table| define_all(namespace, table, None));
        for class in self.classes.iter().map(|class| class()) {
            namespace.set_name(&class.name(), class);
        }
        self.init.map_or(Ok(()), |init| init(namespace))?;
        if let Some(source) = self.source {
            let code = compile_module(&format!("{EMBEDDED_PREFIX}{}>", self.name), source)?;
            execute(&code, namespace, namespace.into())?;
        }
        Ok(())
    }

    pub(super) fn is_package(&self) -> bool {
        embedded_modules().any(|other| other.name.strip_prefix(self.name).is_some_and(|rest| rest.starts_with('.')))
    }
}

pub fn register(group: &'static [ModuleDef]) {
    GROUPS.with_borrow_mut(|groups| groups.push(group));
}

pub fn embedded_modules() -> impl Iterator<Item = &'static ModuleDef> {
    GROUPS.with_borrow(Vec::clone).into_iter().flatten()
}
