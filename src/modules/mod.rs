//! The standard library. Modules are inside the binary and load at their first import.

mod concurrency;
mod copy;
mod data;
mod introspection;
mod language;
mod numeric;
mod system;
mod text;

use crate::runtime::import::{ModuleDef, import};
use crate::runtime::prelude::*;

pub static GROUPS: &[&[ModuleDef]] = &[
    concurrency::MODULES,
    copy::MODULES,
    data::MODULES,
    introspection::MODULES,
    language::MODULES,
    numeric::MODULES,
    system::MODULES,
    text::MODULES,
];

/// Raises an exception whose class a module defines in Python.
#[cold]
fn raise_from(module: &str, class: &str, arguments: &[Value]) -> Raised {
    let exception = import(module).and_then(|module| call_method(&module, class, arguments));
    exception.map_or_else(|raised| raised, Raised::new)
}
