//! The `math` module.

mod integer;
mod real;
mod sums;

use std::f64::consts::{E, PI, TAU};

pub(super) use integer::gcd;

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[real::ONE_ARGUMENT, real::FUNCTIONS, integer::FUNCTIONS, sums::FUNCTIONS],
    init: Some(define_constants),
    ..ModuleDef::named("math")
};

fn define_constants(namespace: &Obj<Dict>) -> PyResult<()> {
    for (name, value) in [("pi", PI), ("e", E), ("tau", TAU), ("inf", f64::INFINITY), ("nan", f64::NAN)] {
        namespace.set_name(name, value);
    }
    Ok(())
}
