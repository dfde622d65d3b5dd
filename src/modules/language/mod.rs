//! Modules that extend classes and types.

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[];
