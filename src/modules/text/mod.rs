//! Patterns, formats and Unicode.

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[];
