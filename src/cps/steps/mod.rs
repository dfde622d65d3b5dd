//! The closures that programs are made of. Each function here builds one step from its operands.
//!
//! A general closure asks the runtime. A fast one uses the runtime's inlinable special cases.

pub mod attribute;
pub mod build;
pub mod call;
pub mod callee;
pub mod exception;
pub mod finish;
pub mod generator;
pub mod item;
pub mod iterate;
pub mod operator;
pub mod spread;
pub mod variable;

use super::closure::{At, General, Jump, Unlinked, fast};
use super::operand::{Operand, Shape};
use crate::runtime::intrinsics::run_intrinsic;
use crate::runtime::prelude::*;
use crate::syntax::Intrinsic;

/// Gives a closure its signature.
fn general<G: Fn(At) -> PyResult<Jump> + 'static>(closure: G) -> G {
    closure
}

/// For a step whose fast closure never declines.
fn never() -> impl General {
    general(|_| raise!(SystemError, "a step that has no general case needed one"))
}

#[inline(always)]
fn take_all<const N: usize>(at: At, operands: &[Operand; N]) -> [Value; N] {
    let mut values = [const { Value::NONE }; N];
    for (value, operand) in values.iter_mut().zip(operands) {
        std::mem::forget(std::mem::replace(value, operand.take(at)));
    }
    values
}

fn computing<const N: usize>(
    operands: [Operand; N],
    compute: impl Fn(At, &[Value; N]) -> PyResult + 'static,
) -> impl General {
    general(move |at| Ok(at.give(at.lending(&operands, |values| compute(at, values))?)))
}

/// A step that gives what `compute` makes of its operands.
pub fn compute<const N: usize>(
    operands: [Operand; N],
    compute: impl Fn(At, [Value; N]) -> PyResult + 'static,
) -> Unlinked {
    Unlinked::general(move |at| Ok(at.give(compute(at, take_all(at, &operands))?)))
}

/// The same, for any number of operands.
pub fn compute_from_all(operands: Vec<Operand>, compute: impl Fn(At, &[Value]) -> PyResult + 'static) -> Unlinked {
    Unlinked::general(move |at| Ok(at.give(at.lending_all(&operands, |values| compute(at, values))?)))
}

pub fn intrinsic(intrinsic: Intrinsic, operands: Vec<Operand>) -> Unlinked {
    // Four is what the tests of `match` take.
    match <[Operand; 4]>::try_from(operands) {
        Ok(four) => Unlinked::general(computing(four, move |at, values| run_intrinsic(intrinsic, &at.frame, values))),
        Err(operands) => compute_from_all(operands, move |at, values| run_intrinsic(intrinsic, &at.frame, values)),
    }
}

fn performing<const N: usize>(
    operands: [Operand; N],
    action: impl Fn(At, [Value; N]) -> PyResult<()> + 'static,
) -> impl General {
    general(move |at| action(at, take_all(at, &operands)).map(|()| at.proceed()))
}

/// A step that does something with its operands.
pub fn perform<const N: usize>(
    operands: [Operand; N],
    action: impl Fn(At, [Value; N]) -> PyResult<()> + 'static,
) -> Unlinked {
    Unlinked::general(performing(operands, action))
}

fn testing<const N: usize>(
    operands: [Operand; N],
    test: impl Fn(&[Value; N]) -> PyResult<bool> + 'static,
) -> impl General {
    general(move |at| Ok(at.branch(at.lending(&operands, &test)?)))
}

/// A step that branches on its operands.
pub fn test<const N: usize>(
    operands: [Operand; N],
    test: impl Fn(&[Value; N]) -> PyResult<bool> + 'static,
) -> Unlinked {
    Unlinked::general(testing(operands, test))
}

/// Burns fuel, where nothing else would.
pub fn checkpoint() -> Unlinked {
    fast!(never(), |at| Some(at.proceed().burning()))
}
