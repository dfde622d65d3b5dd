//! The routines that the front end's lowered sugar calls.

use crate::runtime::exec::Frame;
use crate::runtime::prelude::*;
use crate::syntax::Intrinsic;

pub fn run_intrinsic(intrinsic: Intrinsic, _frame: &Obj<Frame>, arguments: &[Value]) -> PyResult {
    match (intrinsic, arguments) {
        (Intrinsic::Display, [value]) => crate::runtime::io::display(value).map(Value::from),
        _ => raise!(SystemError, "wrong arguments for {intrinsic:?}"),
    }
}
