//! Mathematics and random numbers.

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[];
