//! The `random` module. Each function draws from the generator as CPython's does, so a seed gives the same results.

mod choosing;
mod distributions;
mod source;
mod twister;

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

const TABLES: &[&[NativeDef]] = &[twister::METHODS, choosing::METHODS, distributions::METHODS];

pub const MODULE: ModuleDef = ModuleDef {
    classes: &[class_of::<twister::Random>],
    init: Some(define_functions),
    lazy: &[(&["SystemRandom"], "_system_random")],
    ..ModuleDef::named("random")
};

/// The module's functions are the methods of one hidden generator.
fn define_functions(namespace: &Obj<Dict>) -> PyResult<()> {
    let shared = call(&class_of::<twister::Random>().into(), &[])?;
    let names = TABLES.iter().copied().flatten().map(|def| def.signature.name);
    for name in names.filter(|name| !name.starts_with('_')) {
        namespace.set_name(name, get_attr(&shared, name)?);
    }
    let constants = [
        ("LOG4", 4_f64.ln()),
        ("NV_MAGICCONST", 4.0 * (-0.5_f64).exp() / std::f64::consts::SQRT_2),
        ("RECIP_BPF", f64::EPSILON / 2.0),
        ("SG_MAGICCONST", 1.0 + 4.5_f64.ln()),
        ("TWOPI", std::f64::consts::TAU),
    ];
    constants.into_iter().for_each(|(name, value)| namespace.set_name(name, value));
    namespace.set_name("BPF", f64::MANTISSA_DIGITS);
    Ok(())
}
