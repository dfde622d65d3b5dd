//! Coroutine scheduling and greenlets.

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[];
