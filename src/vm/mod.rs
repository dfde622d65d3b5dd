//! The frame-based engine: the tree becomes bytecode for a stack machine.

use crate::runtime::exec::{Code, Engine, Frame, FrameRef, Prepared};
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::syntax::Span;

/// Modules that the top layer registers under either engine.
pub static MODULES: &[ModuleDef] = &[];

pub struct Frames;

impl Engine for Frames {
    fn name(&self) -> &'static str {
        "frames"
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

/// Lets `f_lasti` be answered under either engine.
pub fn install_offsets() {}
