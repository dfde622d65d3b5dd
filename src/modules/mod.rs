//! The standard library. Modules are inside the binary and load at their first import.

mod concurrency;
mod copy;
mod data;
mod introspection;
mod language;
mod numeric;
mod system;
mod text;

use crate::runtime::import::ModuleDef;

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
