//! What is left of the expression that the frame is paused in.

use super::{Writer, rest_of};
use crate::syntax::Span;
use crate::syntax::ast::{Expr, ExprKind, FormatPart};

/// In the order in which they are evaluated. The inside of a lambda or comprehension is left out.
fn operands(expr: &Expr) -> Vec<&Expr> {
    use ExprKind::*;
    match &expr.kind {
        Constant(_) | Name(_) | Yield(None) => Vec::new(),
        Bind(_, only) | Attribute(only, _) | Unary(_, only) | Not(only) | Starred(only) => vec![only],
        Yield(Some(only)) | YieldFrom(only) | Await(only) => vec![only],
        Subscript(left, right) | Binary(_, left, right) => vec![left, right],
        Slice(bounds) => bounds.iter().flatten().map(|bound| &**bound).collect(),
        Compare(first, links) => std::iter::once(&**first).chain(links.iter().map(|(_, operand)| operand)).collect(),
        And(items) | Or(items) | Display(_, items) => items.iter().collect(),
        Conditional { test, then, otherwise } => vec![test, then, otherwise],
        Call(callee, arguments) => {
            let keywords = arguments.keywords.iter().map(|(_, value)| value);
            std::iter::once(&**callee).chain(&arguments.positional).chain(keywords).collect()
        }
        Dict(entries) => entries.iter().flat_map(|(key, value)| key.iter().chain([value])).collect(),
        Comprehension(comprehension) => vec![&comprehension.clauses[0].iterable],
        Lambda(parameters, _) => parameters.iter().filter_map(|parameter| parameter.default.as_ref()).collect(),
        FString(parts) | Template(parts) => (parts.iter())
            .filter_map(|part| if let FormatPart::Field(field) = part { Some(field) } else { None })
            .flat_map(|field| std::iter::once(&field.value).chain(&field.spec))
            .collect(),
    }
}

/// Whether showing it again would suggest that something happens twice.
fn has_effect(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, Call(..) | Yield(_) | YieldFrom(_) | Await(_) | Bind(..) | Comprehension(_))
        || operands(expr).into_iter().any(has_effect)
}

pub const SENT: &str = "<sent>";

impl Writer<'_> {
    pub(super) fn remaining(&self, expr: &Expr) -> String {
        let operands = operands(expr);
        let Some(current) = operands.iter().position(|operand| self.is_paused_in(operand.span)) else {
            return match &expr.kind {
                _ if !self.is_paused_in(expr.span) => self.slice(expr.span).into(),
                ExprKind::Yield(_) => SENT.into(),
                ExprKind::YieldFrom(source) => format!("yield from {}", rest_of(self.slice(source.span))),
                ExprKind::Await(source) => format!("await {}", rest_of(self.slice(source.span))),
                _ => rest_of(self.slice(expr.span)),
            };
        };
        let joined = |word| {
            let texts = operands[current..].iter().map(|operand| match self.remaining(operand) {
                text if operand.is_grouped && text != SENT => format!("({text})"),
                text => text,
            });
            texts.collect::<Vec<_>>().join(word)
        };
        match expr.kind {
            ExprKind::And(_) => joined(" and "),
            ExprKind::Or(_) => joined(" or "),
            ExprKind::Conditional { .. } if current > 0 => self.remaining(operands[current]),
            _ => self.splice(expr.span, &operands),
        }
    }

    /// The text of `whole`, in which the operand with the pause is cut short and those before it are done.
    pub(super) fn splice(&self, whole: Span, operands: &[&Expr]) -> String {
        let current = operands.iter().position(|operand| self.is_paused_in(operand.span));
        let mut edits = Vec::new();
        if let Some(current) = current {
            for done in operands[..current].iter().filter(|done| has_effect(done)) {
                let done = if let ExprKind::Starred(value) = &done.kind { value } else { *done };
                edits.push((done, format!("<value of {}>", self.slice(done.span))));
            }
            edits.push((operands[current], self.remaining(operands[current])));
        }
        edits.sort_by_key(|(operand, _)| operand.span.start);
        let (mut text, mut copied) = (String::new(), whole.start);
        for (operand, replacement) in edits {
            let mut span = operand.span;
            let outer = Span { start: span.start.saturating_sub(1), end: span.end + 1 };
            let is_atom = replacement == SENT || !self.is_paused_in(span);
            if operand.is_grouped && is_atom && self.slice(outer).starts_with('(') && self.slice(outer).ends_with(')') {
                span = outer;
            }
            text += self.slice(Span { start: copied, end: span.start });
            text += &replacement;
            copied = span.end;
        }
        text + self.slice(Span { start: copied, end: whole.end })
    }
}
