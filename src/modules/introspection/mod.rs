//! Modules that look at running programs.

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[];
