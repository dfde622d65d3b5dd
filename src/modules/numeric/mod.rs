//! Mathematics and random numbers.

mod fractions;
mod math;
mod packing;
mod random;

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[
    math::MODULE,
    packing::ARRAY,
    packing::STRUCT,
    random::MODULE,
    fractions::MODULE,
    ModuleDef::python("_fraction_format", include_str!("fractions/_fraction_format.py")),
    ModuleDef::python("_system_random", include_str!("random/_system_random.py")),
    ModuleDef::python("numbers", include_str!("numbers.py")),
    ModuleDef::python("statistics", include_str!("statistics.py")),
];
