//! Making modules and running their bodies, and the parts of `sys` that import depends on.

use std::path::Path;

use super::finder::{Importer, Origin, PACKAGE_FILE, find, import_error, not_found};
use super::{Module, compile_file, embedded_modules};
use crate::runtime::builtins::builtins;
use crate::runtime::exec::execute;
use crate::runtime::io::{os_error, path_value};
use crate::runtime::prelude::*;

#[derive(Clone, Copy)]
struct Roots {
    sys: &'static Obj<Dict>,
    modules: &'static Obj<Dict>,
    main: &'static Obj<Dict>,
}

thread_local! {
    static ROOTS: Cell<Option<Roots>> = const { Cell::new(None) };
}

#[inline]
fn roots() -> Roots {
    ROOTS.get().unwrap_or_else(make_roots)
}

#[cold]
fn make_roots() -> Roots {
    let [sys, modules, main] = [(); 3].map(|()| Gc::new(Dict::default()).leak());
    let roots = Roots { sys, modules, main };
    ROOTS.set(Some(roots));
    sys.set_name("modules", modules);

    let embedded = embedded_modules().find(|def| def.name == "builtins");
    let builtins = Module { embedded, ..Module::around(builtins().to_gc()) };
    builtins.set_identity("builtins", "The functions, types and exceptions that need no import.".into());
    let builtins = Value::from(builtins);
    modules.set_name("builtins", &builtins);

    let main = Module::around(main.to_gc());
    main.set_identity("__main__", Value::NONE);
    main.dict.set_name("__builtins__", builtins);
    modules.set_name("__main__", main);
    roots
}

/// The namespace of `sys`. It exists from the start, but most of it is filled in when `sys` is first imported.
#[inline]
pub fn sys_namespace() -> &'static Obj<Dict> {
    roots().sys
}

/// `sys.name`, if it is set.
#[inline]
pub fn sys_attribute(name: &str) -> Option<Value> {
    sys_namespace().get_name(name)
}

/// The namespace of `__main__`.
pub fn main_namespace() -> Gc<Dict> {
    roots().main.to_gc()
}

/// The entry in `sys.modules`.
pub fn loaded(name: &str) -> PyResult<Option<Value>> {
    roots().modules.get(&name.into())
}

/// The module with this absolute, dotted name, imported if need be.
pub fn import(name: &str) -> PyResult {
    import_for(name, Importer::Library)
}

pub fn import_for(name: &str, importer: Importer) -> PyResult {
    match try_import(name, importer)? {
        Some(module) => Ok(module),
        None => Err(not_found(name, import_parent(name, importer)?.as_ref())),
    }
}

fn import_parent(name: &str, importer: Importer) -> PyResult<Option<Value>> {
    guard_depth()?;
    name.rsplit_once('.').map(|(parent, _)| import_for(parent, importer)).transpose()
}

/// `None` if there is no such module.
pub(super) fn try_import(name: &str, importer: Importer) -> PyResult<Option<Value>> {
    if let Some(module) = loaded(name)? {
        if module.is_none() {
            let message = format!("import of {name} halted; None in sys.modules");
            return Err(import_error(Exc::ModuleNotFoundError, message, [("name", name.into())]));
        }
        return Ok(Some(module));
    }
    let parent = import_parent(name, importer)?;
    // The parent's body may have imported it.
    if let Some(module) = loaded(name)? {
        return Ok(Some(module));
    }
    let Some(origin) = find(name, parent.as_ref(), importer)? else { return Ok(None) };
    let module = load(name, &origin)?;
    if let (Some(parent), Some((_, child))) = (parent, name.rsplit_once('.')) {
        set_attr(&parent, child, &module)?;
    }
    Ok(Some(module))
}

fn load(name: &str, origin: &Origin) -> PyResult {
    let dict = if name == "sys" { sys_namespace().to_gc() } else { Gc::new(Dict::default()) };
    let embedded = if let Origin::Embedded(def) = origin { Some(*def) } else { None };
    let module = Gc::new(Module { dict, embedded, is_loading: Cell::new(true) });
    module.set_identity(name, Value::NONE);
    roots().modules.set_name(name, module.clone());
    let outcome = run(name, origin, &module.dict);
    module.is_loading.set(false);
    if outcome.is_err() {
        roots().modules.remove_name(name);
    }
    outcome?;
    // A module may put another object in its place.
    Ok(loaded(name)?.unwrap_or_else(|| module.into()))
}

fn run(name: &str, origin: &Origin, namespace: &Obj<Dict>) -> PyResult<()> {
    let folders = match origin {
        Origin::Embedded(def) => def.is_package().then(Vec::new),
        Origin::File(_) => None,
        Origin::Package(folder) => Some(vec![path_value(folder)]),
        Origin::Namespace(folders) => Some(folders.iter().map(path_value).collect()),
    };
    let package = if folders.is_some() { name } else { name.rsplit_once('.').map_or("", |(parent, _)| parent) };
    namespace.set_name("__package__", package);
    if let Some(folders) = folders {
        namespace.set_name("__path__", folders);
    }
    match origin {
        Origin::Embedded(def) => def.fill(namespace),
        Origin::File(file) => run_file(file, namespace),
        Origin::Package(folder) => run_file(&folder.join(PACKAGE_FILE), namespace),
        Origin::Namespace(_) => Ok(()),
    }
}

fn run_file(path: &Path, namespace: &Obj<Dict>) -> PyResult<()> {
    let file = path_value(path);
    let bytes = std::fs::read(path).map_err(|error| os_error(&error, Some(&file)))?;
    namespace.set_name("__file__", file);
    namespace.set_name("__cached__", Value::NONE);
    if namespace.get_name("__builtins__").is_none() {
        namespace.set_name("__builtins__", builtins());
    }
    let code = compile_file(&path.to_string_lossy(), &bytes)?;
    execute(&code, namespace, namespace.into()).map(drop)
}

fn locate(name: &str) -> PyResult<Option<Origin>> {
    find(name, import_parent(name, Importer::Program)?.as_ref(), Importer::Program)
}

/// Runs a module's body again, in the namespace that it has.
pub fn reload(module: &Module) -> PyResult<()> {
    let name = module.name().unwrap_or_else(|| Text::new("?"));
    if loaded(&name)?.is_none() {
        raise!(ImportError, "module {name} not in sys.modules");
    }
    match locate(&name)? {
        Some(Origin::Embedded(_)) => Ok(()),
        Some(origin) => run(&name, &origin, &module.dict),
        None => raise!(ModuleNotFoundError, "spec not found for the module '{name}'"),
    }
}

/// `-m name`. Gives the name of the module that was missing, if one was.
pub fn run_as_main(name: &str) -> PyResult<Option<String>> {
    match locate(name)? {
        None => Ok(Some(name.to_owned())),
        Some(Origin::Package(_) | Origin::Namespace(_)) => run_as_main(&format!("{name}.__main__")),
        Some(origin) => {
            if let (Origin::File(file), Some(argv)) = (&origin, sys_attribute("argv")) {
                ops::set_item(&argv, &0.into(), path_value(file))?;
            }
            run(name, &origin, roots().main).map(|()| None)
        }
    }
}
