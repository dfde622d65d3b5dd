//! Binary and unary operators.

use super::{call_special, call_unbound, sequence, small};
use crate::runtime::native::kinds;
use crate::runtime::numbers::{Int, float_binary, int_binary};
use crate::runtime::prelude::*;

#[inline]
pub fn binary(op: BinaryOp, left: &Value, right: &Value) -> PyResult {
    match small::binary(op, left.word(), right.word()) {
        Some(result) => Ok(result),
        None => general_binary(op, left, right, false),
    }
}

/// `left op= right`. It takes `left`, so that a string which nothing else holds can grow in place.
pub fn in_place(op: BinaryOp, left: Value, right: &Value) -> PyResult {
    if let Some(result) = small::binary(op, left.word(), right.word()) {
        return Ok(result);
    }
    let left = match (right.exact_text().filter(|_| op == BinaryOp::Add), left.into_text()) {
        (Some(right), Ok(left)) => return concatenate(left, right),
        (_, left) => left.map_or_else(|other| other, Value::from),
    };
    let method = left.class().special(Special::in_place(op));
    if let Some(method) = method.as_ref().filter(|method| sequence::owns(&left, method)) {
        return sequence::with_left(op, method.clone(), &left, right);
    }
    attempt(method, &left, right)?.map_or_else(|| general_binary(op, &left, right, true), Ok)
}

#[inline]
pub fn concatenate(left: Text, right: &Text) -> PyResult {
    reserve(left.len() + right.len(), 1)?;
    Ok(left.append(right).into())
}

#[inline(never)]
fn general_binary(op: BinaryOp, left: &Value, right: &Value, is_in_place: bool) -> PyResult {
    if let (BinaryOp::Add, Some(left), Some(right)) = (op, left.exact::<List>(), right.exact::<List>()) {
        return left.concatenate(right);
    }
    if let (BinaryOp::Add, Some(left), Some(right)) = (op, left.exact::<Tuple>(), right.exact::<Tuple>()) {
        return left.concatenate(right);
    }
    if matches!(left.kind(), Some(kinds::INSTANCE | kinds::TUPLE | kinds::LIST)) {
        return by_methods(op, left, right, is_in_place);
    }
    if let (BinaryOp::Add, Some(left), Some(right)) = (op, left.exact_text(), right.exact_text()) {
        return concatenate(left.clone(), right);
    }
    let as_number = |value: &Value| value.as_bool().map_or(value.word(), |truth| Value::from(i32::from(truth)).word());
    if !matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
        && let Some(result) = small::binary(op, as_number(left), as_number(right))
    {
        return Ok(result);
    }
    if let (Some(left), Some(right)) = (Int::exact(left), Int::exact(right))
        && op != BinaryOp::MatrixMultiply
    {
        return int_binary(op, left, right);
    }
    let is_real = |value: &Value| value.exact_float().is_some() || value.small_int().is_some();
    if matches!(op, BinaryOp::Power | BinaryOp::Modulo | BinaryOp::FloorDivide) && is_real(left) && is_real(right) {
        return float_binary(op, left, right);
    }
    by_methods(op, left, right, is_in_place)
}

#[inline(never)]
fn by_methods(op: BinaryOp, left: &Value, right: &Value, is_in_place: bool) -> PyResult {
    if matches!(op, BinaryOp::Add | BinaryOp::Multiply)
        && let Some(result) = sequence::binary(op, left, right)
    {
        return result;
    }
    dispatch(Special::binary(op), Special::reflected(op), left, right)?
        .ok_or_else(|| unsupported(op, left, right, is_in_place))
}

/// `None` if there is no method, or it declines.
#[inline]
pub(super) fn attempt(method: Option<Value>, object: &Value, other: &Value) -> PyResult<Option<Value>> {
    let Some(method) = method else { return Ok(None) };
    call_unbound(method, object, &[other]).map(|result| (!result.is_not_implemented()).then_some(result))
}

/// Tries a method and its reflection in Python's order. `None` if neither applies.
#[inline]
pub fn dispatch(forward: Special, reflected: Special, left: &Value, right: &Value) -> PyResult<Option<Value>> {
    let (left_class, right_class) = (left.class(), right.class());
    if left_class.is(right_class) {
        return attempt(left_class.special(forward), left, right);
    }
    let mut reflection = right_class.special(reflected);
    let is_override = |method: &mut Value| {
        right_class.is_subclass(left_class)
            && left_class.special(reflected).is_none_or(|inherited| !inherited.is(method))
    };
    if let Some(result) = attempt(reflection.take_if(is_override), right, left)? {
        return Ok(Some(result));
    }
    match attempt(left_class.special(forward), left, right)? {
        Some(result) => Ok(Some(result)),
        None => attempt(reflection, right, left),
    }
}

#[cold]
fn unsupported(op: BinaryOp, left: &Value, right: &Value, is_in_place: bool) -> Raised {
    let (left_name, right_name) = (left.type_name(), right.type_name());
    let suffix = match op {
        _ if is_in_place => "=",
        BinaryOp::Power => " or pow()",
        _ => "",
    };
    Exc::TypeError
        .raise(format!("unsupported operand type(s) for {}{suffix}: '{left_name}' and '{right_name}'", op.symbol()))
}

pub fn unary(op: UnaryOp, operand: &Value) -> PyResult {
    match (op, operand.small_int(), operand.exact_float()) {
        (UnaryOp::Negative, Some(number), _) => Ok((-number).into()),
        (UnaryOp::Negative, _, Some(number)) => Ok((-number).into()),
        _ => call_special(operand, Special::unary(op), []).unwrap_or_else(|| {
            raise!(TypeError, "bad operand type for unary {}: '{}'", ["-", "+", "~"][op as usize], operand.type_name())
        }),
    }
}
