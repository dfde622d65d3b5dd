//! Expressions, and the precedence of operators.

use super::{Builder, Pair, Parts, Rule, inner, invalid_syntax};
use crate::syntax::Span;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::error::{Checked, fail};
use crate::syntax::layout::mark;
use crate::syntax::tree::{BinaryOp, Collection, CompareOp, Constant, OrderOp, UnaryOp};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Unary,
    Power,
    Primary,
}

#[derive(Clone, Copy)]
enum Infix {
    Or,
    And,
    Compare(CompareOp),
    Binary(BinaryOp),
}

impl Infix {
    fn of(spelling: &str) -> Self {
        let order = |op| Infix::Compare(CompareOp::Order(op));
        match spelling {
            "or" => Infix::Or,
            "and" => Infix::And,
            "<" => order(OrderOp::Less),
            "<=" => order(OrderOp::LessEqual),
            "==" => order(OrderOp::Equal),
            "!=" => order(OrderOp::NotEqual),
            ">" => order(OrderOp::Greater),
            ">=" => order(OrderOp::GreaterEqual),
            "is" => Infix::Compare(CompareOp::Is),
            "isnot" => Infix::Compare(CompareOp::IsNot),
            "in" => Infix::Compare(CompareOp::In),
            "notin" => Infix::Compare(CompareOp::NotIn),
            symbol => Infix::Binary(binary_op(symbol)),
        }
    }

    /// Its own level, and the loosest that its right operand may have.
    fn levels(self) -> (Level, Level) {
        match self {
            Infix::Or => (Level::Or, Level::And),
            Infix::And => (Level::And, Level::Not),
            Infix::Compare(_) => (Level::Comparison, Level::BitOr),
            Infix::Binary(BinaryOp::Or) => (Level::BitOr, Level::BitXor),
            Infix::Binary(BinaryOp::Xor) => (Level::BitXor, Level::BitAnd),
            Infix::Binary(BinaryOp::And) => (Level::BitAnd, Level::Shift),
            Infix::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight) => (Level::Shift, Level::Sum),
            Infix::Binary(BinaryOp::Add | BinaryOp::Subtract) => (Level::Sum, Level::Product),
            Infix::Binary(BinaryOp::Power) => (Level::Power, Level::Unary),
            Infix::Binary(_) => (Level::Product, Level::Unary),
        }
    }
}

pub(super) fn binary_op(symbol: &str) -> BinaryOp {
    use BinaryOp::*;
    [Add, Subtract, Multiply, TrueDivide, FloorDivide, Modulo, Power, ShiftLeft, ShiftRight, And, Or, Xor]
        .into_iter()
        .find(|op| op.symbol() == symbol)
        .unwrap_or(MatrixMultiply)
}

/// An expression, and its extent with any parentheses around it.
type Operand = (Expr, Span);

impl<'a> Builder<'a> {
    /// From a match of any rule that stands for one expression.
    pub(super) fn expression(&mut self, pair: Pair<'a>) -> Checked<Expr> {
        let span = self.span(&pair);
        self.nested(span, |builder| builder.expression_at(pair, span))
    }

    pub(super) fn boxed(&mut self, pair: Pair<'a>) -> Checked<Box<Expr>> {
        self.expression(pair).map(Box::new)
    }

    pub(super) fn optional_expression(&mut self, pair: Option<Pair<'a>>) -> Checked<Option<Expr>> {
        pair.map(|pair| self.expression(pair)).transpose()
    }

    fn expression_at(&mut self, pair: Pair<'a>, span: Span) -> Checked<Expr> {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::expressions | Rule::targets | Rule::subject => return self.tuple_or_item(parts, span),
            Rule::index => return self.index(parts, span),
            Rule::binding => ExprKind::Bind(self.name(parts.required()), self.boxed(parts.required())?),
            Rule::starred => ExprKind::Starred(self.boxed(parts.required())?),
            Rule::target if parts.has(Rule::star) => ExprKind::Starred(self.operation(&mut parts, Level::Or)?.0.into()),
            Rule::yield_expression => match parts.next() {
                Some(value) if value.as_rule() == Rule::expression => ExprKind::YieldFrom(self.boxed(value)?),
                value => ExprKind::Yield(self.optional_expression(value)?.map(Box::new)),
            },
            _ if parts.peek() == Some(Rule::lambda) => {
                let mut parts = Parts::of(parts.required());
                ExprKind::Lambda(self.parameters(parts.required())?, self.boxed(parts.required())?)
            }
            _ => {
                let (value, _) = self.operation(&mut parts, Level::Or)?;
                let Some(mut condition) = parts.next().map(Parts::of) else { return Ok(value) };
                let (test, otherwise) = (self.boxed(condition.required())?, self.boxed(condition.required())?);
                ExprKind::Conditional { test, then: value.into(), otherwise }
            }
        };
        Ok(Expr::new(kind, span))
    }

    fn tuple_or_item(&mut self, mut parts: Parts<'a>, span: Span) -> Checked<Expr> {
        let first = parts.required();
        if parts.peek().is_none() {
            return self.expression_at(first, span);
        }
        let rule = first.as_rule();
        let items = std::iter::once(first).chain(parts).filter(|part| part.as_rule() != Rule::comma);
        let items = items
            .map(|item| if rule == Rule::index { self.expression(item) } else { self.item(item) })
            .collect::<Checked<_>>()?;
        Ok(Expr::new(ExprKind::Display(Collection::Tuple, items), span))
    }

    /// Takes operands and operators for as long as they bind at least as tightly as `floor`.
    fn operation(&mut self, parts: &mut Parts<'a>, floor: Level) -> Checked<Operand> {
        let (mut left, mut span) = match parts.peek() {
            Some(Rule::prefix | Rule::minus) => self.prefixed(parts, floor)?,
            _ => self.primary(parts)?,
        };
        while let Some(operator) =
            parts.ahead.as_ref().filter(|part| matches!(part.as_rule(), Rule::operator | Rule::sign))
        {
            let infix = Infix::of(operator.as_str());
            let (level, right_floor) = infix.levels();
            if level < floor {
                break;
            }
            parts.next();
            let is_same_chain = matches!(
                (infix, &left.kind),
                (Infix::Or, ExprKind::Or(_))
                    | (Infix::And, ExprKind::And(_))
                    | (Infix::Compare(_), ExprKind::Compare(..))
            ) && !left.is_grouped;
            self.deepen(usize::from(!is_same_chain), span)?;
            let (right, right_span) = self.nested(span, |builder| builder.operation(parts, right_floor))?;
            span = span.to(right_span);
            match (infix, &mut left.kind) {
                (_, ExprKind::Or(operands) | ExprKind::And(operands)) if is_same_chain => operands.push(right),
                (Infix::Compare(op), ExprKind::Compare(_, links)) if is_same_chain => links.push((op, right)),
                _ => {
                    let kind = match infix {
                        Infix::Or => ExprKind::Or(vec![left, right]),
                        Infix::And => ExprKind::And(vec![left, right]),
                        Infix::Compare(op) => ExprKind::Compare(left.into(), vec![(op, right)]),
                        Infix::Binary(op) => ExprKind::Binary(op, left.into(), right.into()),
                    };
                    left = Expr::new(kind, span);
                }
            }
            left.span = span;
        }
        Ok((left, span))
    }

    fn prefixed(&mut self, parts: &mut Parts<'a>, floor: Level) -> Checked<Operand> {
        let prefix = parts.required();
        let (symbol, start) = (prefix.as_str(), self.span(&prefix));
        if floor == Level::Primary || symbol == "not" && floor > Level::Not && floor < Level::Product {
            return Err(invalid_syntax(start));
        }
        let level = match symbol {
            "not" => Level::Not,
            "await" => Level::Primary,
            _ => Level::Unary,
        };
        let (operand, end) = self.nested(start, |builder| builder.operation(parts, level))?;
        let (operand, span) = (Box::new(operand), start.to(end));
        let kind = match symbol {
            "not" if floor > Level::Not => fail!(span, "'not' after an operator must be parenthesized"),
            "not" => ExprKind::Not(operand),
            "await" => ExprKind::Await(operand),
            "-" => ExprKind::Unary(UnaryOp::Negative, operand),
            "+" => ExprKind::Unary(UnaryOp::Positive, operand),
            _ => ExprKind::Unary(UnaryOp::Invert, operand),
        };
        Ok((Expr::new(kind, span), span))
    }

    fn primary(&mut self, parts: &mut Parts<'a>) -> Checked<Operand> {
        let atom = parts.required();
        let mut span = self.span(&atom);
        let mut value = self.atom(atom, span)?;
        while let Some(rule @ (Rule::attribute | Rule::arguments | Rule::subscript)) = parts.peek() {
            let trailer = parts.required();
            span = span.to(self.span(&trailer));
            self.deepen(1, span)?;
            let kind = match rule {
                Rule::attribute => ExprKind::Attribute(value.into(), self.name(inner(trailer))),
                Rule::arguments => ExprKind::Call(value.into(), self.arguments(trailer)?.into()),
                _ => ExprKind::Subscript(value.into(), self.subscript(trailer)?.into()),
            };
            value = Expr::new(kind, span);
        }
        Ok((value, span))
    }

    fn atom(&mut self, pair: Pair<'a>, span: Span) -> Checked<Expr> {
        let kind = match pair.as_rule() {
            Rule::NAME => ExprKind::Name(self.name(pair).text),
            Rule::NUMBER => ExprKind::Constant(self.number(span)?),
            Rule::strings => self.strings(pair, span)?,
            Rule::constant => ExprKind::Constant(match pair.as_str() {
                "None" => Constant::None,
                mark::ELLIPSIS => Constant::Ellipsis,
                truth => Constant::Bool(truth == "True"),
            }),
            Rule::parentheses => return self.parentheses(pair, span),
            Rule::brackets => self.brackets(pair)?,
            _ => self.braces(pair)?,
        };
        Ok(Expr::new(kind, span))
    }

    fn subscript(&mut self, pair: Pair<'a>) -> Checked<Expr> {
        let matched = pair.as_span();
        let span = self.layout.span(self.base + matched.start() + 1, self.base + matched.end() - 1);
        let index = self.nested(span, |builder| builder.tuple_or_item(Parts::of(pair), span))?;
        Ok(if index.is_starred() { Expr::new(ExprKind::Display(Collection::Tuple, vec![index]), span) } else { index })
    }

    fn index(&mut self, mut parts: Parts<'a>, span: Span) -> Checked<Expr> {
        let first = parts.required();
        let (start, slice) = match parts.next() {
            Some(slice) => (Some(first), slice),
            None if first.as_rule() == Rule::slice => (None, first),
            None => return self.expression_at(first, span),
        };
        let mut slice = Parts::of(slice);
        let bounds = [start, slice.optional(Rule::expression), slice.next().and_then(|step| step.into_inner().next())];
        let [start, stop, step] = bounds.map(|bound| bound.map(|bound| self.boxed(bound)).transpose());
        Ok(Expr::new(ExprKind::Slice([start?, stop?, step?]), span))
    }
}
