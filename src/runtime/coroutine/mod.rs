//! Coroutines and asynchronous generators, on the generator's state machine.

use crate::runtime::exec::Coroutine;
use crate::runtime::exec::generator::Resumable;
use crate::runtime::prelude::*;

natives! { pub COROUTINE for "coroutine": }

native_type! {
    #[py("async_generator")]
    pub struct AsyncGenerator { pub frame: Resumable }
}

impl AsyncGenerator {
    pub fn new(frame: Resumable) -> Self {
        Self { frame }
    }
}

pub fn warn_never_awaited(_coroutine: &Obj<Coroutine>) -> PyResult<()> {
    Ok(())
}

pub fn define_builtins(_namespace: &Dict) {}
