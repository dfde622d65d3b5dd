//! Truth, equality and order.

use super::{call_special, small};
use crate::runtime::numbers::Int;
use crate::runtime::prelude::*;
use crate::syntax::tree::CompareOp;

#[inline]
pub fn is_true(value: &Value) -> PyResult<bool> {
    small::truth(value.word()).map_or_else(|| general_truth(value), Ok)
}

/// The truth of an exact list, tuple, string or dictionary.
#[inline(always)]
pub fn quick_truth(value: &Value) -> Option<bool> {
    match value.exact_text() {
        Some(text) => Some(text.as_value().word() != crate::heap::Word::EMPTY_TEXT),
        None => super::container_len(value).map(|len| len != 0),
    }
}

#[inline(never)]
fn general_truth(value: &Value) -> PyResult<bool> {
    if let Some(truth) = quick_truth(value) {
        return Ok(truth);
    }
    let class = value.class();
    let Some(method) = class.special(Special::Bool) else {
        return if class.has_special(Special::Len) { Ok(super::len(value)? != 0) } else { Ok(true) };
    };
    if method.is_none() {
        raise!(TypeError, "'{}' cannot be interpreted as a boolean", value.type_name());
    }
    let truth = super::call_unbound(method, value, &[])?;
    truth
        .as_bool()
        .ok_or_else(|| Exc::TypeError.raise(format!("__bool__ should return bool, returned {}", truth.type_name())))
}

/// Whether two values are the same or equal, where that can be told without running Python.
#[inline]
pub fn quick_equal(left: &Value, right: &Value) -> Option<bool> {
    if left.is(right) {
        return Some(true);
    }
    if let Some(equal) = small::compare(OrderOp::Equal, left.word(), right.word()) {
        return Some(equal);
    }
    if let (Some(left), Some(right)) = (left.exact_text(), right.exact_text()) {
        return Some(left == right);
    }
    quick_equal_tuples(left.exact::<Tuple>()?.items(), right.exact::<Tuple>()?.items())
}

#[inline(never)]
fn quick_equal_tuples(left: &[Value], right: &[Value]) -> Option<bool> {
    guard_depth().map_err(|raised| drop(raised.take())).ok()?;
    for (left, right) in left.iter().zip(right) {
        if !quick_equal(left, right)? {
            return Some(false);
        }
    }
    Some(left.len() == right.len())
}

/// Equality as containers test it: an object always equals itself.
#[inline]
pub fn same_or_equal(left: &Value, right: &Value) -> PyResult<bool> {
    quick_equal(left, right).map_or_else(|| is_true(&general_compare(OrderOp::Equal, left, right)?), Ok)
}

/// The truth of `left op right`.
#[inline(always)]
pub fn test(op: OrderOp, left: &Value, right: &Value) -> PyResult<bool> {
    small::compare(op, left.word(), right.word()).map_or_else(|| general_test(op, left, right), Ok)
}

#[inline(never)]
fn general_test(op: OrderOp, left: &Value, right: &Value) -> PyResult<bool> {
    compare_texts(op, left, right).map_or_else(|| is_true(&general_compare(op, left, right)?), Ok)
}

/// `None` unless both are exact strings.
#[inline(always)]
fn compare_texts(op: OrderOp, left: &Value, right: &Value) -> Option<bool> {
    let (left, right) = (left.exact_text()?, right.exact_text()?);
    Some(match op {
        OrderOp::Equal | OrderOp::NotEqual => (left == right) == (op == OrderOp::Equal),
        _ => small::holds(op, left.as_str(), right.as_str()),
    })
}

#[inline]
pub fn compare(op: OrderOp, left: &Value, right: &Value) -> PyResult {
    small::compare(op, left.word(), right.word())
        .map_or_else(|| general_compare(op, left, right), |truth| Ok(truth.into()))
}

/// Any operator of a comparison chain.
#[inline]
pub fn relate(op: CompareOp, left: &Value, right: &Value) -> PyResult {
    match op {
        CompareOp::Order(op) => compare(op, left, right),
        CompareOp::Is | CompareOp::IsNot => Ok((left.is(right) == (op == CompareOp::Is)).into()),
        CompareOp::In | CompareOp::NotIn => Ok((super::contains(right, left)? == (op == CompareOp::In)).into()),
    }
}

#[inline(never)]
fn general_compare(op: OrderOp, left: &Value, right: &Value) -> PyResult {
    if let Some(truth) = compare_texts(op, left, right) {
        return Ok(truth.into());
    }
    if let (Some(left), Some(right)) = (left.exact::<Tuple>(), right.exact::<Tuple>()) {
        return compare_sequences(op, |at| left.items().get(at).cloned(), |at| right.items().get(at).cloned());
    }
    if let (Some(left), Some(right)) = (Int::exact(left), Int::exact(right)) {
        return Ok(small::holds(op, &left.order(right), &std::cmp::Ordering::Equal).into());
    }
    let mirrored = match op {
        OrderOp::Less => OrderOp::Greater,
        OrderOp::LessEqual => OrderOp::GreaterEqual,
        OrderOp::Greater => OrderOp::Less,
        OrderOp::GreaterEqual => OrderOp::LessEqual,
        symmetric => symmetric,
    };
    let mut attempts = [(op, left, right), (mirrored, right, left)];
    if !left.class().is(right.class()) && right.is_instance(left.class()) {
        attempts.reverse();
    }
    for (op, object, other) in attempts {
        let result = match call_special(object, Special::order(op), [other]) {
            Some(result) => result?,
            None if op == OrderOp::NotEqual => inverted_equality(object, other)?,
            None => continue,
        };
        if !result.is_not_implemented() {
            return Ok(result);
        }
    }
    if let OrderOp::Equal | OrderOp::NotEqual = op {
        return Ok((left.is(right) == (op == OrderOp::Equal)).into());
    }
    raise!(
        TypeError,
        "'{}' not supported between instances of '{}' and '{}'",
        op.symbol(),
        left.type_name(),
        right.type_name()
    )
}

/// `object.__ne__`
pub fn inverted_equality(object: &Value, other: &Value) -> PyResult {
    match call_special(object, Special::Eq, [other]).transpose()? {
        Some(equal) if !equal.is_not_implemented() => Ok((!is_true(&equal)?).into()),
        None if object.is(other) => Ok(Value::FALSE),
        _ => Ok(Value::NOT_IMPLEMENTED),
    }
}

/// Compares item by item. Items are fetched afresh, since comparing them may change the sequences.
#[inline]
pub fn compare_sequences(
    op: OrderOp,
    left: impl Fn(usize) -> Option<Value>,
    right: impl Fn(usize) -> Option<Value>,
) -> PyResult {
    guard_depth()?;
    let mut at = 0;
    loop {
        match (left(at), right(at)) {
            (Some(a), Some(b)) if same_or_equal(&a, &b)? => at += 1,
            (Some(_), Some(_)) if matches!(op, OrderOp::Equal | OrderOp::NotEqual) => {
                return Ok((op == OrderOp::NotEqual).into());
            }
            (Some(a), Some(b)) => return compare(op, &a, &b),
            (a, b) => return Ok(small::holds(op, &a.is_some(), &b.is_some()).into()),
        }
    }
}
