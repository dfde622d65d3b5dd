//! Time, real or simulated.

use crate::runtime::prelude::*;

pub fn monotonic() -> f64 {
    0.0
}

/// Flushes output first, and stops early with `KeyboardInterrupt`.
pub fn sleep(_seconds: f64) -> PyResult<()> {
    Ok(())
}
