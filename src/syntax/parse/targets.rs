//! Which expressions can be assigned to or deleted.

use crate::syntax::ast::{Expr, ExprKind, Output};
use crate::syntax::error::{Checked, Fault, fail};
use crate::syntax::tree::{Collection, Constant};

pub const MEANT_COMPARISON: &str = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Assign,
    Delete,
}

pub fn is_single_target(target: &Expr) -> bool {
    matches!(target.kind, ExprKind::Name(_) | ExprKind::Attribute(..) | ExprKind::Subscript(..))
}

pub fn check_target(target: &Expr, purpose: Purpose) -> Checked<()> {
    match (&target.kind, purpose) {
        _ if is_single_target(target) => Ok(()),
        (ExprKind::Display(Collection::Tuple | Collection::List, items), _) => {
            items.iter().try_for_each(|item| check_target(item, purpose))
        }
        (ExprKind::Starred(inner), Purpose::Assign) => check_target(inner, purpose),
        (_, Purpose::Assign) => fail!(target.span, "cannot assign to {}", target.description()),
        (_, Purpose::Delete) => fail!(target.span, "cannot delete {}", target.description()),
    }
}

/// The operand that an expression begins with, unless that is in parentheses.
fn leftmost(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Binary(_, left, _)
        | ExprKind::Attribute(left, _)
        | ExprKind::Subscript(left, _)
        | ExprKind::Call(left, _)
            if !expr.is_grouped =>
        {
            leftmost(left)
        }
        _ => expr,
    }
}

/// The error for `left = right` where a comparison would have made sense.
pub fn mistaken_assignment(left: &Expr, right: &Expr) -> Option<Fault> {
    let first = leftmost(left);
    let is_unlikely = match &first.kind {
        ExprKind::Display(Collection::Tuple | Collection::List, _)
        | ExprKind::Constant(Constant::None | Constant::Bool(_)) => !first.is_grouped,
        ExprKind::Comprehension(comprehension) => matches!(comprehension.output, Output::Generator(_)),
        ExprKind::Starred(_) => true,
        _ => false,
    };
    if is_unlikely || !left.is_operand() {
        return None;
    }
    Some(match left.kind {
        ExprKind::Name(_) if !left.is_grouped => Fault::new(MEANT_COMPARISON, left.span.to(right.span)),
        _ => {
            let message = format!("cannot assign to {} here. Maybe you meant '==' instead of '='?", left.description());
            Fault::new(message, left.span)
        }
    })
}

/// The items of a tuple written without parentheses, or else the expression alone.
pub fn bare_items(expr: &Expr) -> &[Expr] {
    match &expr.kind {
        ExprKind::Display(Collection::Tuple, items)
            if items.first().is_some_and(|first| first.span.start == expr.span.start) =>
        {
            items
        }
        _ => std::slice::from_ref(expr),
    }
}

pub fn check_assignment(targets: &[Expr], value: &Expr) -> Checked<()> {
    for target in targets {
        let Err(fault) = check_target(target, Purpose::Assign) else { continue };
        if matches!(target.kind, ExprKind::Yield(_) | ExprKind::YieldFrom(_)) && !target.is_grouped {
            fail!(target.span, "assignment to yield expression not possible");
        }
        let following = bare_items(targets.get(1).unwrap_or(value));
        let right = &following[0];
        let is_comparable = (targets.len() == 1 || following.len() > 1)
            && !right.is_starred()
            && (right.is_grouped
                || !matches!(right.kind, ExprKind::Yield(_) | ExprKind::Lambda(..) | ExprKind::Not(_)));
        let left = bare_items(&targets[0]).last().filter(|_| is_comparable);
        return Err(left.and_then(|left| mistaken_assignment(left, right)).unwrap_or(fault));
    }
    Ok(())
}
