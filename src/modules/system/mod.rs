//! The interpreter, files and time.

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[];
