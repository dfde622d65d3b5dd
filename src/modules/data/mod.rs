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
    itertools::MODULE,
    operator::MODULE,
    queue::MODULE,
];
