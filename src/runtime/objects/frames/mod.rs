//! What programs see of frames, code objects and tracebacks.

mod code;
mod locals;

pub use code::{BytecodePart, CODE, flags, set_bytecode_service, set_offset_service};
pub use locals::{FrameLocals, locals_of};

use crate::runtime::builtins::builtins;
use crate::runtime::coroutine::warn_never_awaited;
use crate::runtime::error::Traceback;
use crate::runtime::exec::{Frame, State, generator};
use crate::runtime::prelude::*;
use crate::syntax::tree::Flavor;

natives! { pub FRAME for "frame":
    #[getter]
    fn f_back(this: &Obj<Frame>) -> Option<Gc<Frame>> {
        this.caller()
    }

    #[getter]
    fn f_code(this: &Frame) -> Value {
        this.code().to_value()
    }

    #[getter]
    fn f_locals(this: &Obj<Frame>) -> Value {
        this.namespace().unwrap_or_else(|| FrameLocals::of(this).into())
    }

    #[getter]
    fn f_globals(this: &Frame) -> Value {
        this.function.globals.to_value()
    }

    #[getter]
    fn f_builtins(this: &Frame) -> Value {
        let _ = this;
        builtins().to_value()
    }

    #[getter]
    fn f_lineno(this: &Frame) -> u32 {
        this.line()
    }

    #[getter]
    fn f_lasti(this: &Frame) -> PyResult<i64> {
        code::offset(this.code(), this.position.get())
    }

    #[getter]
    fn f_trace(this: &Frame) -> () {
        let _ = this;
    }

    /// A frame does not point at its generator, so this searches the heap.
    #[getter]
    fn f_generator(this: &Obj<Frame>) -> Option<Value> {
        let owns = |object: &Value| resumable_frame(object).is_some_and(|frame| frame.is(this));
        let is_live = this.code().is_resumable() && this.state() != State::Finished;
        is_live.then(|| crate::heap::every_container().into_iter().find(owns)).flatten()
    }

    /// Drop the frame's references to its local variables.
    fn clear(this: &Obj<Frame>) -> PyResult<()> {
        match this.state() {
            State::Running | State::Linked => raise!(RuntimeError, "cannot clear an executing frame"),
            State::Suspended => raise!(RuntimeError, "cannot clear a suspended frame"),
            State::Created => {
                if this.code().flavor.0 == Flavor::Coroutine {
                    warn_never_awaited(this)?;
                }
                generator::close(this)?;
            }
            State::Finished => this.clear_slots(),
        }
        if let Some(extra) = this.existing_extra() {
            extra.added_locals.get().clear();
            extra.replaced.take();
        }
        Ok(())
    }

    fn __repr__(this: &Obj<Frame>) -> PyResult<String> {
        let (address, unit) = (ops::address(&this.to_value()), &this.code().unit);
        let file = ops::repr(&unit.source.name.as_str().into())?;
        Ok(format!("<frame at {address}, file {file}, line {}, code {}>", this.line(), unit.name))
    }
}

/// The frame of a generator, coroutine or asynchronous generator.
pub fn resumable_frame(value: &Value) -> Option<&Obj<Frame>> {
    let asynchronous = || value.exact::<crate::runtime::coroutine::AsyncGenerator>().map(|it| &*it.frame);
    generator::frame_of(value).or_else(asynchronous)
}

/// A traceback's entries, outermost first. Anything else has none.
pub fn traceback_entries(first: Value) -> impl Iterator<Item = Gc<Traceback>> {
    std::iter::successors(first.into_exact::<Traceback>().ok(), |entry| entry.next.get().into_exact().ok())
}

natives! { pub TRACEBACK for "traceback":
    #[getter]
    fn tb_frame(this: &Traceback) -> Value {
        this.frame.to_value()
    }

    #[getter]
    fn tb_lineno(this: &Traceback) -> u32 {
        this.line()
    }

    #[getter]
    fn tb_lasti(this: &Traceback) -> PyResult<i64> {
        code::offset(this.frame.code(), this.position)
    }

    #[getter]
    fn tb_next(this: &Traceback) -> Value {
        this.next.get()
    }

    #[setter]
    fn tb_next(this: &Obj<Traceback>, next: Value, /) -> PyResult<()> {
        if !next.is_none() && next.exact::<Traceback>().is_none() {
            raise!(TypeError, "expected traceback object, got '{}'", next.type_name());
        }
        if traceback_entries(next.clone()).any(|entry| entry.is(this)) {
            raise!(ValueError, "traceback loop detected");
        }
        this.next.set(next);
        Ok(())
    }
}
