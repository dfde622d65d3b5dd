//! Arithmetic, comparisons and tests.

use super::{computing, general, never, take_all, testing};
use crate::cps::closure::{General, Unlinked, fast, fast_value, tier};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::heap::Word;
use crate::runtime::ops::small;
use crate::runtime::prelude::*;
use crate::syntax::tree::{CompareOp, Place};

/// Evaluates `$body` with `$op` as the constant `OP`, so that each operator gets its own closures.
macro_rules! by_operator {
    ($op:expr, $type:ident: $($variant:ident)* => $body:expr $(, else $otherwise:expr)?) => {
        match $op {
            $($type::$variant => {
                const OP: $type = $type::$variant;
                $body
            })*
            $(_ => $otherwise,)?
        }
    };
}

/// What an arithmetic step does with operands that are not small numbers.
#[derive(Clone, Copy)]
pub enum Otherwise {
    /// `assigned` is the variable that the result replaces, if the left operand was read from it.
    Compute { in_place: bool, assigned: Option<(Name, Place)> },
    /// Go to `other`, where the expression is evaluated from its start.
    StartAgain,
}

pub fn binary(op: BinaryOp, left: Operand, right: Operand, otherwise: Otherwise) -> Unlinked {
    let operands = [left.clone(), right.clone()];
    let general = general(move |at| {
        let Otherwise::Compute { in_place, assigned } = otherwise else { return Ok(at.branch(false)) };
        if !in_place && assigned.is_none() {
            return Ok(at.give(at.lending(&operands, |[left, right]| ops::binary(op, left, right))?));
        }
        let [left, right] = take_all(at, &operands);
        if let (BinaryOp::Add, Some((name, place)), Some(piece)) = (op, assigned, right.exact_text())
            && let Some(text) = left.exact_text().filter(|_| left.reference_count() == 2)
        {
            // With the variable's reference gone, the string can grow where it is.
            reserve(text.len() + piece.len(), 1)?;
            at.frame.store(name, place, Value::NONE)?;
            return Ok(at.give(ops::in_place(op, left, &right)?));
        }
        Ok(at.give(if in_place { ops::in_place(op, left, &right)? } else { ops::binary(op, &left, &right)? }))
    });
    let power_of_two = match &right {
        Operand::Constant(divisor) => divisor.small_int().filter(|&divisor| divisor > 0 && divisor.count_ones() == 1),
        _ => None,
    };
    match (op, power_of_two) {
        (BinaryOp::Modulo, Some(divisor)) => {
            small_binary(BinaryOp::And, left, Operand::Constant((divisor - 1).into()), general)
        }
        (BinaryOp::FloorDivide, Some(divisor)) => {
            small_binary(BinaryOp::ShiftRight, left, Operand::Constant(divisor.ilog2().into()), general)
        }
        _ => small_binary(op, left, right, general),
    }
}

fn small_binary(op: BinaryOp, left: Operand, right: Operand, general: impl General) -> Unlinked {
    by_operator!(op, BinaryOp: Add Subtract Multiply TrueDivide FloorDivide Modulo Power ShiftLeft ShiftRight And Or Xor =>
        by_shape!(words left, right => fast_value!(general, |at| Some(at.give(small::binary(OP, left.word(at), right.word(at))?)))),
        else Unlinked::general(general))
}

pub fn unary(op: UnaryOp, operand: Operand) -> Unlinked {
    let general = computing([operand.clone()], move |_, [operand]| ops::unary(op, operand));
    match op {
        UnaryOp::Negative => fast_value!(general, |at| Some(at.give(small::negative(operand.word(at))?))),
        _ => Unlinked::general(general),
    }
}

/// A comparison whose result is wanted as a value.
pub fn relation(op: CompareOp, left: Operand, right: Operand) -> Unlinked {
    let general = computing([left.clone(), right.clone()], move |_, [left, right]| ops::relate(op, left, right));
    let CompareOp::Order(op) = op else { return Unlinked::general(general) };
    by_operator!(op, OrderOp: Less LessEqual Equal NotEqual Greater GreaterEqual =>
        by_shape!(words left, right => fast_value!(general, |at| Some(at.give(small::compare(OP, left.word(at), right.word(at))?.into())))))
}

pub fn branch_on_order(op: OrderOp, left: Operand, right: Operand) -> Unlinked {
    let general = testing([left.clone(), right.clone()], move |[left, right]| ops::test(op, left, right));
    by_operator!(op, OrderOp: Less LessEqual Equal NotEqual Greater GreaterEqual =>
        by_shape!(words left, right => fast!(general, |at| Some(at.branch(small::compare(OP, left.word(at), right.word(at))?)))))
}

pub fn branch_on_identity(left: Operand, right: Operand) -> Unlinked {
    fn step(left: impl Shape, right: impl Shape) -> Unlinked {
        fast!(never(), |at| {
            Some(at.branch(left.word(at) == right.word(at)).dropping(left.release(at)).dropping(right.release(at)))
        })
    }
    match (left, right) {
        (other, Operand::Constant(constant)) | (Operand::Constant(constant), other) => {
            by_shape!(other => step(other, crate::cps::operand::Constant(constant)))
        }
        (left, right) => step(left, right),
    }
}

pub fn branch_on_membership(item: Operand, container: Operand) -> Unlinked {
    super::test([item, container], |[item, container]| ops::contains(container, item))
}

pub fn branch_on_truth(operand: Operand) -> Unlinked {
    let (subject, receiver) = ([operand.clone()], [operand.clone()]);
    let general = general(move |at| Ok(at.branch(at.lending(&subject, |[it]| at.step.cache.find_truth(it))?)));
    let general = tier!(general, |at| {
        let method = receiver[0].with(at, |value| at.step.cache.native_method(value))?;
        // It gives a truth or a length.
        Some(at.unless_raised(at.call_native(method, None, &receiver, false), |it| {
            at.branch(small::truth(it.word()) != Some(false))
        }))
    });
    by_shape!(operand => fast!(general, |at| {
        if let Some(truth) = small::truth(operand.word(at)) {
            return Some(at.branch(truth));
        }
        let truth = operand.with(at, |value| at.step.cache.truth(value))?;
        Some(at.branch(truth).dropping(operand.release(at)))
    }))
}

/// Branches on whether a slot holds this word, which is not an object's.
pub fn branch_on_slot(slot: u32, word: Word) -> Unlinked {
    fast!(never(), |at| Some(at.branch(at.slot(slot).word() == word)))
}
