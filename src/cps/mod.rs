//! The CPS engine. The tree becomes closures, each of which does a little work and then calls its
//! continuation. A suspended generator is its frame: the continuation to call next, and its slots.
//!
//! `compile` decides which closures there are and links them. `steps` has the closures themselves.

mod closure;
mod compile;
mod continuation;
mod module;
mod operand;
mod steps;
mod unwind;

use crate::runtime::exec::{Code, Engine, Frame, FrameRef, Prepared};
use crate::runtime::prelude::*;
use crate::syntax::Span;
use closure::Cont;
pub use module::MODULES;

pub struct Cps;

impl Engine for Cps {
    fn name(&self) -> &'static str {
        "cps"
    }

    fn prepare(&self, code: &Obj<Code>) -> PyResult<Prepared> {
        compile::compile(code)
    }

    fn run(&self, frame: FrameRef, input: PyResult) -> PyResult {
        #[cold]
        #[inline(never)]
        fn throw(frame: FrameRef, raised: Raised) -> PyResult {
            closure::trampoline(unwind::raised_in(frame, raised))
        }
        match input {
            Ok(sent) => closure::trampoline(steps::generator::resumption(frame, sent)),
            Err(raised) => throw(frame, raised),
        }
    }

    fn span(&self, _code: &Obj<Code>, position: usize) -> Span {
        Cont::at(position).span.get()
    }

    fn copy_frame(&self, frame: &Obj<Frame>) -> PyResult<Gc<Frame>> {
        Ok(continuation::Continuation::capture(frame, None, Value::clone).instantiate())
    }
}
