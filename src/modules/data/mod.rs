//! Iterator tools, containers and higher-order functions.

mod bisect;
pub(super) mod collections;
mod functools;
mod heapq;
mod itertools;
mod operator;
mod queue;
pub(super) mod support;

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[
    bisect::MODULE,
    collections::MODULE,
    collections::WRAPPERS,
    functools::MODULE,
    functools::DECORATORS,
    heapq::MODULE,
    heapq::MERGING,
    itertools::MODULE,
    operator::MODULE,
    ModuleDef::python("pickle", include_str!("pickle/pickles.py")),
    ModuleDef::python("_pickle_format", include_str!("pickle/_pickle_format.py")),
    ModuleDef::python("_pickle_reader", include_str!("pickle/_pickle_reader.py")),
    ModuleDef::python("_pickle_writer", include_str!("pickle/_pickle_writer.py")),
    queue::MODULE,
];
