//! The `pykont` module.

use crate::runtime::import::ModuleDef;

/// The top layer registers these under either engine.
pub static MODULES: &[ModuleDef] = &[];
