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
    ModuleDef::python("cmath", include_str!("complex_math.py")),
    ModuleDef::python("decimal", include_str!("decimal/decimal_numbers.py")),
    ModuleDef::python("_decimal_arithmetic", include_str!("decimal/_decimal_arithmetic.py")),
    ModuleDef::python("_decimal_context", include_str!("decimal/_decimal_context.py")),
    ModuleDef::python("_decimal_digits", include_str!("decimal/_decimal_digits.py")),
    ModuleDef::python("_decimal_format", include_str!("formats/_decimal_format.py")),
    ModuleDef::python("_fraction_format", include_str!("formats/_fraction_format.py")),
    ModuleDef::python("_number_format", include_str!("formats/_number_format.py")),
    ModuleDef::python("_system_random", include_str!("random/_system_random.py")),
    ModuleDef::python("numbers", include_str!("numbers.py")),
    ModuleDef::python("statistics", include_str!("statistics.py")),
];
