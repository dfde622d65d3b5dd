//! `importlib`

use crate::runtime::import::{self, Module, ModuleDef};
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::named("importlib") };

natives! { FUNCTIONS for "importlib":
    /// Import a module by name. A name that starts with a dot is relative to package.
    fn import_module(name: &str, package: OrNone<&str>) -> PyResult {
        let bare = name.trim_start_matches('.');
        let (level, package) = (name.len() - bare.len(), package.0.unwrap_or_default());
        if level > 0 && package.is_empty() {
            raise!(TypeError, "the 'package' argument is required to perform a relative import for '{name}'");
        }
        import::import_for(&import::absolute_name(bare, package, level)?, import::Importer::Program)
    }

    /// Run a module's source again, in the namespace that it has.
    fn reload(module: Value) -> PyResult {
        let Some(loaded) = module.cast::<Module>() else { raise!(TypeError, "reload() argument must be a module") };
        import::reload(loaded).map(|()| module)
    }

    /// Do nothing: pykont looks at the folders afresh for each import.
    fn invalidate_caches() -> () {}
}
