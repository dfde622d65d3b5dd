//! Constant folding and docstrings.

use std::rc::Rc;

use super::build::At;
use crate::syntax::Intrinsic;
use crate::syntax::tree::{BinaryOp, Collection, Constant, Expr, ExprKind, Item, UnaryOp};

pub fn constant_of(expr: &Expr) -> Option<&Constant> {
    if let ExprKind::Constant(constant) = &expr.kind { Some(constant) } else { None }
}

pub fn fold_unary(op: UnaryOp, operand: &Expr) -> Option<Constant> {
    match (op, constant_of(operand)?) {
        (UnaryOp::Negative, Constant::Int(number)) => number.checked_neg().map(Constant::Int),
        (UnaryOp::Negative, Constant::Float(number)) => Some(Constant::Float(-number)),
        (UnaryOp::Invert, Constant::Int(number)) => Some(Constant::Int(!number)),
        _ => None,
    }
}

/// Only what cannot fail, and means the same in Rust: enough for `10**6` and `(1 << 32) - 1`.
pub fn fold_binary(op: BinaryOp, left: &Expr, right: &Expr) -> Option<Constant> {
    let (&Constant::Int(left), &Constant::Int(right)) = (constant_of(left)?, constant_of(right)?) else { return None };
    let result = match op {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Subtract => left.checked_sub(right),
        BinaryOp::Multiply => left.checked_mul(right),
        BinaryOp::Power => left.checked_pow(right.try_into().ok()?),
        BinaryOp::ShiftLeft => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
        _ => None,
    };
    result.map(Constant::Int)
}

pub fn fold_tuple(items: &[Item]) -> Option<Constant> {
    let constants = items.iter().map(|item| constant_of(&item.value).filter(|_| !item.starred).cloned());
    constants.collect::<Option<_>>().map(Constant::Tuple)
}

/// CPython loops over a set display of constants as a frozenset, whose order can differ from that of the set.
pub fn frozen_if_constant(iterable: Expr) -> Expr {
    let (at, ExprKind::Display(Collection::Set, items)) = (At(iterable.span), &iterable.kind) else { return iterable };
    let Some(tuple) = fold_tuple(items) else { return iterable };
    at.intrinsic(Intrinsic::FrozenSet, [at.expr(ExprKind::Constant(tuple))])
}

/// The type of a constant that is not a singleton.
pub fn literal_type(expr: &Expr) -> Option<&'static str> {
    Some(match constant_of(expr)? {
        Constant::None | Constant::Ellipsis | Constant::Bool(_) => return None,
        Constant::Int(_) | Constant::BigInt(_) => "int",
        Constant::Float(_) => "float",
        Constant::Imaginary(_) => "complex",
        Constant::Str(_) => "str",
        Constant::Bytes(_) => "bytes",
        Constant::Tuple(_) => "tuple",
    })
}

/// Without the indentation that it has from its place in the source.
pub fn clean_docstring(doc: &str) -> Rc<str> {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let expanded = expand_tabs(doc);
    let mut lines = expanded.split_inclusive('\n');
    let first = lines.next().unwrap_or_default().trim_start_matches(' ');
    let margin = lines.clone().filter(|line| line.trim_start_matches(' ') != "\n").map(indent).min().unwrap_or(0);
    std::iter::once(first).chain(lines.map(|line| &line[margin.min(indent(line))..])).collect::<String>().into()
}

fn expand_tabs(text: &str) -> String {
    let mut pieces = text.split('\t');
    let mut expanded = pieces.next().unwrap_or_default().to_owned();
    let mut stop = 0;
    for piece in pieces {
        let column = expanded[stop..].chars().rev().take_while(|letter| !matches!(letter, '\n' | '\r')).count();
        expanded.extend(std::iter::repeat_n(' ', 8 - column % 8));
        stop = expanded.len();
        expanded.push_str(piece);
    }
    expanded
}
