//! Modules and `import`, and running source text.

mod embedded;
mod evaluate;
mod finder;
mod loader;
mod module;
mod source;
mod standard;
mod statement;

pub use embedded::{EMBEDDED_PREFIX, ModuleDef, embedded_modules, register};
pub use finder::Importer;
pub use loader::{import, import_for, loaded, main_namespace, reload, run_as_main, sys_attribute, sys_namespace};
pub use module::Module;
pub use source::{compile_file, compile_module, compile_source};
pub use standard::standard_names;
pub use statement::{absolute_name, import_from, import_name, import_star};

use crate::runtime::native::define_all;
use crate::runtime::prelude::*;

pub fn define_builtins(namespace: &Dict) {
    define_all(namespace, evaluate::BUILTINS, None);
    define_all(namespace, statement::BUILTINS, None);
}
