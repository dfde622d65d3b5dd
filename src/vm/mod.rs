//! The frame-based engine: the tree becomes bytecode for a stack machine.

mod compile;
mod dis;
mod machine;
mod offsets;
mod opcode;
mod program;

pub use dis::rows;
pub use offsets::{install_offsets, last_offset};

use crate::runtime::exec::{Code, Engine, Frame, FrameRef, Prepared, generator};
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::syntax::Span;
use program::Program;

/// Modules that the top layer registers under either engine.
pub static MODULES: &[ModuleDef] = &dis::MODULES;

pub struct Frames;

impl Engine for Frames {
    fn name(&self) -> &'static str {
        "frames"
    }

    fn prepare(&self, code: &Obj<Code>) -> PyResult<Prepared> {
        let program = compile::compile(code)?;
        Ok(Prepared { scratch: program.stack.len() as u32, entry: 0, program: Box::new(program) })
    }

    fn run(&self, frame: FrameRef, input: PyResult) -> PyResult {
        machine::run(frame, input)
    }

    fn span(&self, code: &Obj<Code>, position: usize) -> Span {
        let origin = || code.program::<Program>()?.origins.get(position.checked_sub(1)?);
        origin().map_or_else(|| compile::before_start(code), |origin| origin.span)
    }

    fn copy_frame(&self, frame: &Obj<Frame>) -> PyResult<Gc<Frame>> {
        raise!(TypeError, "cannot pickle '{}' object", generator::noun(frame).replace(' ', "_"))
    }
}
