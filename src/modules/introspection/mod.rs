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
    ModuleDef::python("unittest", include_str!("unittest/unit_tests.py")),
    ModuleDef::python("_unittest_assertions", include_str!("unittest/_unittest_assertions.py")),
    ModuleDef::python("_unittest_cases", include_str!("unittest/_unittest_cases.py")),
    ModuleDef::python("_unittest_results", include_str!("unittest/_unittest_results.py")),
    warnings::MODULE,
    warnings::DEPRECATED,
    warnings::NATIVE,
    weakref::MODULE,
    weakref::CONTAINERS,
    weakref::HELPERS,
];
