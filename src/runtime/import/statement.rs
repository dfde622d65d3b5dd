//! The forms of the `import` statement.

use std::borrow::Cow;

use super::finder::{Importer, import_error};
use super::loader::{import_for, loaded, try_import};
use super::{EMBEDDED_PREFIX, Module};
use crate::runtime::builtins::builtins;
use crate::runtime::class::dict_of;
use crate::runtime::exec::Frame;
use crate::runtime::native::BuiltinFunction;
use crate::runtime::objects::name;
use crate::runtime::prelude::*;

/// What `__import__` does for a statement in `frame`. `from_names` is a tuple, or `None` for a plain `import`,
/// which gives the top package.
pub fn import_name(frame: &Obj<Frame>, name: &str, from_names: &Value, level: u32) -> PyResult {
    let globals = &frame.function.globals;
    if frame.code().unit.source.name.starts_with(EMBEDDED_PREFIX) {
        return import_relative(name, Some(globals), from_names, level as usize, Importer::Library);
    }
    match builtins().get_name(name!("__import__")) {
        Some(hook) if hook.exact::<BuiltinFunction>().is_none() => call(
            &hook,
            &[name.into(), globals.clone().into(), frame.namespace().into(), from_names.into(), level.into()],
        ),
        _ => import_relative(name, Some(globals), from_names, level as usize, Importer::Program),
    }
}

fn import_relative(
    name: &str,
    globals: Option<&Dict>,
    from_names: &Value,
    level: usize,
    importer: Importer,
) -> PyResult {
    let package = globals.filter(|_| level > 0).and_then(package_of);
    let absolute = absolute_name(name, package.as_deref().unwrap_or_default(), level)?;
    let module = import_for(&absolute, importer)?;
    if ops::is_true(from_names)? {
        import_submodules(&module, &absolute, from_names, importer)?;
        return Ok(module);
    }
    match name.find('.') {
        Some(dot) => import_for(&absolute[..absolute.len() - (name.len() - dot)], importer),
        None => Ok(module),
    }
}

fn package_of(globals: &Dict) -> Option<String> {
    if let Some(package) = globals.get_name("__package__").as_ref().and_then(Value::as_str) {
        return Some(package.to_owned());
    }
    let name = globals.get_name("__name__")?;
    let name = name.as_str()?;
    Some(if globals.get_name("__path__").is_some() { name } else { name.rsplit_once('.')?.0 }.to_owned())
}

/// Resolves a name that had `level` dots before it.
pub fn absolute_name<'a>(name: &'a str, package: &str, level: usize) -> PyResult<Cow<'a, str>> {
    match level {
        0 if name.is_empty() => raise!(ValueError, "Empty module name"),
        0 => Ok(name.into()),
        _ if package.is_empty() => raise!(ImportError, "attempted relative import with no known parent package"),
        _ => match package.rsplitn(level, '.').nth(level - 1) {
            Some(base) if name.is_empty() => Ok(base.to_owned().into()),
            Some(base) => Ok(format!("{base}.{name}").into()),
            None => raise!(ImportError, "attempted relative import beyond top-level package"),
        },
    }
}

/// Imports those of `names` that a package lacks as attributes but has as modules.
fn import_submodules(package: &Value, package_name: &str, names: &Value, importer: Importer) -> PyResult<()> {
    if dict_of(package).is_none_or(|dict| dict.get_name(name!("__path__")).is_none()) {
        return Ok(());
    }
    let mut names = ops::collect(names)?;
    if names.iter().any(|name| name.as_str() == Some("*")) {
        names = find_attr(package, "__all__")?.map_or(Ok(Vec::new()), |all| ops::collect(&all))?;
    }
    for name in names.iter().filter_map(Value::as_text) {
        if find_attr(package, name)?.is_none() {
            try_import(&format!("{package_name}.{name}"), importer)?;
        }
    }
    Ok(())
}

/// One name of `from module import ...`, or one step of `import a.b as c`.
pub fn import_from(module: &Value, name: Name) -> PyResult {
    if let Some(found) = find_attr(module, name)? {
        return Ok(found);
    }
    let module = module.cast::<Module>();
    let owner = module.and_then(|module| module.name()).unwrap_or_else(|| Text::new("<unknown module name>"));
    // In a circular import, a submodule is loading but not yet bound in its package.
    if let Some(submodule) = loaded(&format!("{owner}.{name}"))? {
        return Ok(submodule);
    }
    let file = module.and_then(|module| module.file());
    let place = file.as_deref().unwrap_or("unknown location");
    let source = match module.and_then(|module| module.shadowing_advice()) {
        Some(advice) => format!("'{owner}' {advice}"),
        None if module.is_some_and(|module| module.is_loading.get()) => {
            format!("partially initialized module '{owner}' (most likely due to a circular import) ({place})")
        }
        None => format!("'{owner}' ({place})"),
    };
    let details = [("name", owner.into()), ("path", file.into()), ("name_from", name.into())];
    Err(import_error(Exc::ImportError, format!("cannot import name '{name}' from {source}"), details))
}

pub fn import_star(frame: &Obj<Frame>, module: &Value) -> PyResult<()> {
    let names = match find_attr(module, "__all__")? {
        Some(all) => ops::collect(&all)?,
        None => public_names(module)?,
    };
    let namespace = frame.namespace().unwrap_or_else(|| frame.function.globals.clone().into());
    for name in names {
        let Some(text) = name.as_text() else {
            let owner = ops::str(&get_attr(module, "__name__")?)?;
            raise!(TypeError, "Item in {owner}.__all__ must be str, not {}", name.type_name());
        };
        ops::set_item(&namespace, &name, get_attr(module, text)?)?;
    }
    Ok(())
}

fn public_names(module: &Value) -> PyResult<Vec<Value>> {
    let Some(dict) = dict_of(module) else {
        raise!(ImportError, "from-import-* object has no __dict__ and no __all__")
    };
    let lazy = module.cast::<Module>().into_iter().flat_map(|module| module.lazy_names()).map(|(name, _)| name.into());
    let names = dict.pairs().into_iter().map(|(name, _)| name).chain(lazy);
    Ok(names.filter(|name| !name.as_str().is_some_and(|name| name.starts_with('_'))).collect())
}

natives! { pub BUILTINS for "":
    /// Import a module, as the import statement does.
    fn __import__(
        name: &str, globals: Option<&Value>, locals: Option<&Value>, fromlist: Option<Value>, level: i64 = 0
    ) -> PyResult {
        // Python's own takes `locals` and has no use for it either.
        let _ = locals;
        let Ok(level) = usize::try_from(level) else { raise!(ValueError, "level must be >= 0") };
        let globals = globals.and_then(Value::cast::<Dict>).map(|globals| &**globals);
        import_relative(name, globals, &fromlist.into(), level, Importer::Program)
    }
}
