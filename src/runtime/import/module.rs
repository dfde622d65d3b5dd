//! The module object.

use super::{ModuleDef, import, import_from};
use crate::runtime::class::attribute_error;
use crate::runtime::native::HasDict;
use crate::runtime::prelude::*;

native_type! {
    #[py("module", methods(&[MODULE]), subclassable, dict)]
    pub struct Module {
        pub dict: Gc<Dict>,
        pub(super) embedded: Option<&'static ModuleDef>,
        /// Its body is still running, so a missing name suggests a circular import.
        pub(super) is_loading: Cell<bool>,
    }
}

impl HasDict for Module {
    fn dict(&self) -> Gc<Dict> {
        self.dict.clone()
    }
}

impl Module {
    pub fn around(dict: Gc<Dict>) -> Module {
        Module { dict, embedded: None, is_loading: Cell::new(false) }
    }

    pub(super) fn set_identity(&self, name: impl Into<Value>, doc: Value) {
        self.dict.set_name("__name__", name);
        self.dict.set_name("__doc__", doc);
        for unknown in ["__package__", "__loader__", "__spec__"] {
            self.dict.set_name(unknown, Value::NONE);
        }
    }

    pub fn name(&self) -> Option<Text> {
        self.dict.get_name("__name__")?.as_text().cloned()
    }

    pub fn file(&self) -> Option<Text> {
        self.dict.get_name("__file__")?.as_text().cloned()
    }

    /// The names that it imports on demand, each with the module that has it.
    pub(super) fn lazy_names(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let groups = self.embedded.into_iter().flat_map(|def| def.lazy);
        groups.flat_map(|&(names, provider)| names.iter().map(move |&name| (name, provider)))
    }

    fn load_lazily(&self, name: Name, provider: &str) -> PyResult {
        let provider = import(provider)?;
        // Importing a submodule binds its name here.
        let value = self.dict.get_name(name).map_or_else(|| import_from(&provider, name), Ok)?;
        self.dict.set_name(name, &value);
        Ok(value)
    }

    /// Advice for a file of the user's that hides a standard module.
    pub(super) fn shadowing_advice(&self) -> Option<String> {
        let (name, file) = (self.name()?, self.file()?);
        super::standard_names().any(|standard| standard == &*name).then(|| {
            format!(
                "(consider renaming '{file}' since it has the same name as the standard library module named \
                 '{name}' and prevents importing that standard library module)"
            )
        })
    }

    fn describe_missing(&self, attribute: Name) -> String {
        let Some(name) = self.name() else { return format!("module has no attribute '{attribute}'") };
        match (self.shadowing_advice(), self.file()) {
            (Some(advice), _) => format!("module '{name}' has no attribute '{attribute}' {advice}"),
            (None, Some(file)) if self.is_loading.get() => format!(
                "partially initialized module '{name}' from '{file}' has no attribute '{attribute}' \
                 (most likely due to a circular import)"
            ),
            _ => format!("module '{name}' has no attribute '{attribute}'"),
        }
    }
}

natives! { MODULE for "module":
    #[new]
    fn new(.._args) -> Module {
        Module::around(Gc::new(Dict::default()))
    }

    fn __init__(this: &Module, name: &Text, doc: Option<Value>) -> () {
        this.set_identity(name, doc.into());
    }

    fn __getattr__(this: This<Module>, name: Name, /) -> PyResult {
        if let Some((_, provider)) = this.lazy_names().find(|(lazy, _)| *lazy == &*name) {
            return this.load_lazily(name, provider);
        }
        match this.dict.get_name("__getattr__") {
            Some(fallback) => call(&fallback, &[name.into()]),
            None => Err(attribute_error(this.describe_missing(name), this.value, name)),
        }
    }

    fn __dir__(this: &Module) -> PyResult {
        if let Some(custom) = this.dict.get_name("__dir__") {
            return call(&custom, &[]);
        }
        let unloaded = this.lazy_names().filter(|&(name, _)| this.dict.get_name(name).is_none());
        let names = this.dict.pairs().into_iter().map(|(name, _)| name).chain(unloaded.map(|(name, _)| name.into()));
        Ok(names.collect::<Vec<_>>().into())
    }

    fn __repr__(this: &Module) -> PyResult<String> {
        let name = ops::repr(&this.dict.get_name("__name__").unwrap_or_else(|| "?".into()))?;
        Ok(match (this.file(), this.dict.get_name("__path__")) {
            (Some(file), _) => format!("<module {name} from {}>", ops::repr(file.as_value())?),
            _ if this.embedded.is_some() => format!("<module {name} (built-in)>"),
            (None, Some(folders)) => format!("<module {name} (namespace) from {}>", ops::repr(&folders)?),
            (None, None) => format!("<module {name}>"),
        })
    }

    #[getter]
    fn __dict__(this: &Module) -> Gc<Dict> {
        this.dict.clone()
    }

    #[getter]
    fn __annotations__(this: &Module) -> PyResult {
        if let Some(known) = this.dict.get_name("__annotations__") {
            return Ok(known);
        }
        let annotations = match this.dict.get_name("__annotate__").filter(|annotate| !annotate.is_none()) {
            Some(annotate) => call(&annotate, &[1.into()])?,
            None => Dict::default().into(),
        };
        if !this.is_loading.get() {
            this.dict.set_name("__annotations__", &annotations);
        }
        Ok(annotations)
    }

    #[setter]
    fn __annotations__(this: &Module, annotations: Value, /) -> () {
        this.dict.set_name("__annotations__", annotations);
    }
}
