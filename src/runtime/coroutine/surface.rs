//! What programs see of coroutines.

use super::{Delegate, delegate_natives, send_slot};
use crate::runtime::exec::Frame;
use crate::runtime::exec::{Coroutine, Resumed, State, generator};
use crate::runtime::objects::generators::{qualname_of, resumable_natives, thrown};
use crate::runtime::prelude::*;
use crate::runtime::report::warn;

resumable_natives! { COROUTINE for "coroutine", Coroutine, ["cr_frame", "cr_code", "cr_suspended", "cr_await"]:
    /// Resumes the coroutine with `value`, and returns what its next `await` hands up.
    fn send(this: &Coroutine, value: Value, /) -> PyResult {
        generator::send(&this.frame, value)?.into_protocol()
    }

    /// Raises an exception where the coroutine is paused.
    fn throw(this: &Coroutine, kind: &Value, value: Option<&Value>, traceback: Option<&Value>, /) -> PyResult {
        generator::throw(&this.frame, thrown(kind, value, traceback)?)?.into_protocol()
    }

    /// Raises GeneratorExit where the coroutine is paused, so that it can clean up.
    fn close(this: &Coroutine) -> PyResult {
        generator::close(&this.frame)
    }

    fn __await__(this: &Obj<Coroutine>) -> CoroutineWrapper {
        CoroutineWrapper { coroutine: this.to_gc() }
    }

    #[getter]
    fn cr_running(this: &Coroutine) -> bool {
        this.frame.state() == State::Running
    }

    #[getter]
    #[name = "cr_origin"]
    fn untracked_origin(this: &Coroutine) -> () {
        let _ = this;
    }
}

pub fn warn_never_awaited(frame: &Obj<Frame>) -> PyResult<()> {
    warn(Exc::RuntimeWarning, &format!("coroutine '{}' was never awaited", qualname_of(frame)))
}

native_type! {
    #[py("coroutine_wrapper", methods(&[WRAPPER]), iterator, send(send_slot::<CoroutineWrapper>), copy)]
    #[derive(Clone)]
    pub struct CoroutineWrapper { coroutine: Gc<Coroutine> }
}

delegate_natives! { WRAPPER for "coroutine_wrapper", CoroutineWrapper: }

impl Delegate for CoroutineWrapper {
    fn send(&self, value: Value) -> PyResult<Resumed> {
        generator::send(&self.coroutine.frame, value)
    }

    fn throw(&self, exception: Value) -> PyResult<Resumed> {
        generator::throw(&self.coroutine.frame, exception)
    }

    fn close(&self) -> PyResult {
        generator::close(&self.coroutine.frame)
    }
}
