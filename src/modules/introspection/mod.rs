//! Modules that look at running programs.

mod doctest;
mod gc;
mod inspect;
mod traceback;
mod tracemalloc;
mod warnings;
mod weakref;

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[
    doctest::MODULE,
    doctest::COMPARE,
    doctest::DIFF,
    doctest::PARSE,
    gc::MODULE,
    inspect::MODULE,
    inspect::MEMBERS,
    inspect::SIGNATURE,
    inspect::SOURCE,
    ModuleDef::python("linecache", include_str!("linecache.py")),
    traceback::MODULE,
    traceback::NATIVE,
    tracemalloc::MODULE,
    warnings::MODULE,
    warnings::DEPRECATED,
    warnings::NATIVE,
    weakref::MODULE,
    weakref::CONTAINERS,
    weakref::HELPERS,
];
