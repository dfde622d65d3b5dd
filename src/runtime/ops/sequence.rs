//! `+` and `*` on the built-in sequences. Their methods raise and never decline, so the other operand is asked first.

use super::arithmetic::attempt;
use super::call_unbound;
use crate::runtime::native::MethodDescriptor;
use crate::runtime::numbers::has_index;
use crate::runtime::prelude::*;

/// Whether an operator's method is the one that a built-in sequence comes with.
#[inline]
pub(super) fn owns(object: &Value, method: &Value) -> bool {
    method.exact::<MethodDescriptor>().is_some() && object.class().native.is_sequence
}

#[inline]
fn own_method(object: &Value, special: Special) -> Option<Value> {
    let class = Some(object.class()).filter(|class| class.native.is_sequence)?;
    class.special(special).filter(|method| method.exact::<MethodDescriptor>().is_some())
}

/// `None` unless one operand has a sequence's method for the operator.
#[inline]
pub(super) fn binary(op: BinaryOp, left: &Value, right: &Value) -> Option<PyResult> {
    let (forward, reflected) = (Special::binary(op), Special::reflected(op));
    match own_method(left, forward) {
        Some(method) => Some(with_left(op, method, left, right)),
        None => Some(apply(op, own_method(right, reflected)?, right, left, forward)),
    }
}

pub(super) fn with_left(op: BinaryOp, method: Value, left: &Value, right: &Value) -> PyResult {
    apply(op, method, left, right, Special::reflected(op))
}

/// `rival` is the method of `other` that goes first.
fn apply(op: BinaryOp, method: Value, sequence: &Value, other: &Value, rival: Special) -> PyResult {
    if !other.class().is_builtin && !other.class().is(sequence.class()) {
        let rival = other.class().special(rival).filter(|rival| !owns(other, rival));
        if let Some(result) = attempt(rival, other, sequence)? {
            return Ok(result);
        }
    }
    if op == BinaryOp::Multiply && !has_index(other) {
        raise!(TypeError, "can't multiply sequence by non-int of type '{}'", other.type_name());
    }
    call_unbound(method, sequence, &[other])
}

/// `kind` names the type of the sequence that refuses `other`.
#[cold]
pub fn cannot_concatenate(kind: &str, other: &Value) -> Raised {
    let other = other.type_name();
    Exc::TypeError.raise(match kind {
        "bytes" | "bytearray" => format!("can't concat {other} to {kind}"),
        _ => format!("can only concatenate {kind} (not \"{other}\") to {kind}"),
    })
}
