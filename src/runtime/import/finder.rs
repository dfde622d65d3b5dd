//! Where a module comes from.

use std::path::{Path, PathBuf};

use super::standard::can_be_hidden;
use super::{ModuleDef, embedded_modules, standard_names, sys_attribute};
use crate::runtime::error::ExceptionState;
use crate::runtime::prelude::*;

pub enum Origin {
    Embedded(&'static ModuleDef),
    File(PathBuf),
    /// A folder with an `__init__.py`.
    Package(PathBuf),
    /// Folders without one.
    Namespace(Vec<PathBuf>),
}

/// Who is importing. The library's own imports are never answered by the user's files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Importer {
    Program,
    Library,
}

pub const PACKAGE_FILE: &str = "__init__.py";

/// `parent` is the package that a dotted name is in.
pub fn find(name: &str, parent: Option<&Value>, importer: Importer) -> PyResult<Option<Origin>> {
    let may_be_embedded = parent.and_then(Value::cast::<super::Module>).is_none_or(|it| it.embedded.is_some());
    let embedded = embedded_modules().find(|def| may_be_embedded && def.name == name).map(Origin::Embedded);
    if embedded.is_some() && (importer == Importer::Library || parent.is_some() || !can_be_hidden(name)) {
        return Ok(embedded);
    }
    let folders = match parent {
        Some(parent) => find_attr(parent, "__path__")?,
        None => sys_attribute("path"),
    };
    let folders = folders.map_or(Ok(Vec::new()), |folders| ops::collect(&folders))?;
    Ok(match search(name.rsplit('.').next().unwrap_or(name), &folders) {
        Some(Origin::Namespace(_)) | None if embedded.is_some() => embedded,
        found => found,
    })
}

fn search(stem: &str, folders: &[Value]) -> Option<Origin> {
    if stem.is_empty() || stem.contains(std::path::is_separator) {
        return None;
    }
    let mut portions = Vec::new();
    for folder in folders.iter().filter_map(Value::as_str) {
        let Ok(base) = std::path::absolute(Path::new(folder).join(stem)) else { continue };
        let is_folder = base.is_dir();
        if is_folder && base.join(PACKAGE_FILE).is_file() {
            return Some(Origin::Package(base));
        }
        let file = base.with_extension("py");
        if file.is_file() {
            return Some(Origin::File(file));
        }
        portions.extend(is_folder.then_some(base));
    }
    (!portions.is_empty()).then_some(Origin::Namespace(portions))
}

pub fn not_found(name: &str, parent: Option<&Value>) -> Raised {
    let is_library = |module: &Value| module.cast::<super::Module>().is_some_and(|it| it.embedded.is_some());
    let reason = match (name.rsplit_once('.'), parent) {
        (Some((package, _)), Some(parent))
            if matches!(find_attr(parent, "__path__"), Ok(None)) && !is_library(parent) =>
        {
            format!("; '{package}' is not a package")
        }
        (Some((package, _)), Some(parent)) if is_library(parent) => format!("; pykont's '{package}' has no such part"),
        _ if standard_names().any(|standard| standard == name) => {
            "; this standard module is outside pykont's subset".to_owned()
        }
        _ => String::new(),
    };
    import_error(Exc::ModuleNotFoundError, format!("No module named '{name}'{reason}"), [("name", name.into())])
}

pub fn import_error<const N: usize>(kind: Exc, message: String, details: [(&str, Value); N]) -> Raised {
    let message = Value::from(message);
    let exception = kind.with([message.clone()]);
    if let Some(state) = exception.cast::<ExceptionState>() {
        state.set_detail("msg", message);
        details.into_iter().for_each(|(name, value)| state.set_detail(name, value));
    }
    Raised::new(exception)
}
