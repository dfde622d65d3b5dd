//! The record of the frames that an exception has passed through.

use super::ExceptionState;
use crate::runtime::exec::{Frame, FrameHold, engine};
use crate::runtime::objects::frames::TRACEBACK;
use crate::runtime::prelude::*;
use crate::syntax::Span;

native_type! {
    #[py("traceback", methods(&[TRACEBACK]), shared)]
    pub struct Traceback {
        pub frame: FrameHold,
        /// The engine's word for where the frame was. Lines are worked out only when asked for.
        pub position: usize,
        pub next: ValueCell,
    }
}

impl Traceback {
    pub fn span(&self) -> Span {
        engine().span(self.frame.code(), self.position)
    }

    pub fn line(&self) -> u32 {
        self.frame.code().unit.source.line_of(self.span().start)
    }
}

/// An engine calls this when an exception is raised in a frame or arrives there from a callee.
pub fn add_traceback(exception: &Value, frame: &Obj<Frame>) {
    if let Some(state) = exception.cast::<ExceptionState>() {
        let next = state.traceback.replace(Value::NONE).into();
        state.traceback.set(Traceback { frame: FrameHold::new(frame), position: frame.position.get(), next }.into());
    }
}
