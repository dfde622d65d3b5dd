//! The CPS engine: the tree becomes closures, each of which ends by calling its continuation.

use crate::runtime::exec::{Code, Engine, Frame, FrameRef, Prepared};
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::syntax::Span;

/// Modules that the top layer registers under either engine.
pub static MODULES: &[ModuleDef] = &[];

pub struct Cps;

impl Engine for Cps {
    fn name(&self) -> &'static str {
        "cps"
    }
    fn prepare(&self, _: &Obj<Code>) -> PyResult<Prepared> {
        raise!(NotImplementedError, "not built yet")
    }
    fn run(&self, _: FrameRef, input: PyResult) -> PyResult {
        input
    }
    fn span(&self, _: &Obj<Code>, _: usize) -> Span {
        Span::default()
    }
    fn copy_frame(&self, _: &Obj<Frame>) -> PyResult<Gc<Frame>> {
        raise!(TypeError, "cannot pickle 'generator' object")
    }
}
