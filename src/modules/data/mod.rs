//! Iterator tools, containers and higher-order functions.

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[];
