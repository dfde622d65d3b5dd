//! What programs see of frames, code objects and tracebacks.

use crate::runtime::prelude::*;

natives! { pub FRAME for "frame": }
natives! { pub CODE for "code": }
natives! { pub TRACEBACK for "traceback": }

/// `locals()` for a frame: its namespace, or a new dictionary of a function's variables.
pub fn locals_of(frame: &Obj<crate::runtime::exec::Frame>) -> PyResult {
    Ok(frame.namespace().into())
}

/// How the top layer supplies `f_lasti` and `tb_lasti`, from a code object and an engine's position.
pub fn set_offset_service(_service: fn(&Obj<crate::runtime::exec::Code>, usize) -> PyResult<i64>) {}
