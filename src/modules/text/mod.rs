//! Patterns, formats and Unicode.

mod codecs;
mod csv;
mod json;
mod keyword;
mod re;
mod string;
mod unicodedata;

use super::raise_from;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub static MODULES: &[ModuleDef] = &[
    codecs::MODULE,
    csv::MODULE,
    ModuleDef::python("_csv_classes", include_str!("csv/classes.py")),
    json::MODULE,
    ModuleDef::python("json.decoder", include_str!("json/decoder.py")),
    ModuleDef::python("json.encoder", include_str!("json/encoder.py")),
    json::HELPERS,
    keyword::MODULE,
    ModuleDef::python("pprint", include_str!("pprint.py")),
    re::MODULE,
    ModuleDef::python("_re_classes", include_str!("re/classes.py")),
    ModuleDef::python("reprlib", include_str!("reprlib.py")),
    string::MODULE,
    string::CLASSES,
    ModuleDef::python("string.templatelib", include_str!("string/templatelib.py")),
    ModuleDef::python("textwrap", include_str!("textwrap.py")),
    unicodedata::MODULE,
];

/// Sets `__all__`, so that `import *` also brings the names that load lazily.
fn export(namespace: &Dict, lazy_names: &[&str]) {
    let names = namespace.pairs().into_iter().map(|(name, _)| name);
    let public = names.filter(|name| name.as_str().is_some_and(|name| !name.starts_with('_')));
    namespace.set_name("__all__", public.chain(lazy_names.iter().map(|&name| name.into())).collect::<Vec<_>>());
}
