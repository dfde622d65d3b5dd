//! Mistakes inside an expression.

use super::{Rule, Scene};
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::error::{Checked, fail};
use crate::syntax::layout::mark;
use crate::syntax::parse::targets::mistaken_assignment;
use crate::syntax::tree::Constant;

/// The tokens that cannot be inside an operation, except within brackets.
const BOUNDARIES: [&str; 24] = [
    ",", ":", ";", "=", ":=", "->", "+=", "-=", "*=", "/=", "if", "elif", "else", "while", "for", "with", "as",
    "return", "yield", "from", "raise", "assert", "del", "except",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Call,
    Parameters,
    Braces,
    /// Of an f-string or t-string, with what messages call that.
    Field(&'static str),
    Other,
}

impl Scene<'_, '_> {
    pub(super) fn expression(&mut self) -> Checked<()> {
        let bracket = self.bracket.map(|opener| self.classify(opener));
        self.missing_value(bracket)?;
        self.parameter_in_parentheses(bracket)?;
        self.conditional()?;
        let clause = self.nearest(&["for", "in"]).filter(|_| bracket.is_some());
        if clause.is_some_and(|at| self.spelling(at) == "for") && self.operation_before().is_some() {
            fail!(self.span(self.at), "'in' expected after for-loop variables");
        }
        if self.builder.source.slice(self.span(self.at)) == "<>" {
            fail!(self.span(self.at), "invalid syntax.  Maybe you meant '!=' instead of '<>'?");
        }
        if bracket != Some(Bracket::Parameters)
            || self.nearest(&[",", "=", ":"]).is_some_and(|at| self.spelling(at) != ",")
        {
            self.after_operation(bracket)?;
        }
        match bracket {
            Some(Bracket::Field(kind)) => self.field(kind),

            _ => Ok(()),
        }
    }

    fn classify(&self, opener: usize) -> Bracket {
        let before = opener.wrapping_sub(1);
        match self.spelling(opener) {
            "(" if self.spelling(opener.wrapping_sub(2)) == "def" => Bracket::Parameters,
            "(" if self.is_name(before) || self.is(before, &[")", "]"]) => Bracket::Call,
            "{" => {
                let mut depth = 0;
                let outside =
                    self.backwards(opener).take_while(|&index| !self.is(index, &["(", "[", "{"])).find(|&index| {
                        depth += i32::from(self.is(index, &[mark::FORMAT_END]))
                            - i32::from(self.is(index, &[mark::FORMAT_START]));
                        depth < 0
                    });
                match outside.map(|start| self.builder.source.slice(self.span(start))) {
                    Some(prefix) if prefix.contains(['t', 'T']) => Bracket::Field("t-string"),
                    Some(_) => Bracket::Field("f-string"),
                    None => Bracket::Braces,
                }
            }
            _ => Bracket::Other,
        }
    }

    /// The operation that ends at the place, and the index of its first token.
    fn operation_before(&mut self) -> Option<(Expr, usize)> {
        let mut start = self.nearest(&BOUNDARIES).or(self.bracket).map_or(self.line, |boundary| boundary + 1);
        start += usize::from(self.is(start, &["*", "**"]));
        self.read(Rule::operation, start).filter(|(_, next)| *next == self.at).map(|(operation, _)| (operation, start))
    }

    fn missing_value(&mut self, bracket: Option<Bracket>) -> Checked<()> {
        let back = |count| self.span(self.at - count);
        match (bracket, self.behind(1), self.behind(0)) {
            (Some(Bracket::Call), "=", "," | ")") => fail!(back(2).to(back(1)), "expected argument value expression"),
            (Some(Bracket::Parameters), "=", "," | ")") => fail!(back(1), "expected default value expression"),
            (Some(Bracket::Braces), ":", "," | "}") => {
                fail!(back(1), "expression expected after dictionary key and ':'")
            }
            (Some(Bracket::Braces), ":", "*") if let Some((value, _)) = self.read(Rule::starred, self.at) => {
                fail!(value.span, "cannot use a starred expression in a dictionary value")
            }
            (Some(Bracket::Call | Bracket::Other), "*", "," | ")" | "]") if self.is(self.at - 2, &["(", "[", ","]) => {
                fail!(self.span(self.at), "Invalid star expression")
            }
            _ => Ok(()),
        }
    }

    fn parameter_in_parentheses(&self, bracket: Option<Bracket>) -> Checked<()> {
        let owner = match self.nearest(&["lambda", ":"]) {
            Some(keyword) if self.spelling(keyword) == "lambda" => "Lambda expression",
            _ if bracket == Some(Bracket::Parameters) => "Function",
            _ => return Ok(()),
        };
        let end = (self.at + 1..).find(|&index| !self.is_name(index) && self.spelling(index) != ",").unwrap_or(self.at);
        if self.behind(0) == "(" && self.spelling(end) == ")" && end > self.at + 1 {
            fail!(self.span(self.at).to(self.span(end)), "{owner} parameters cannot be parenthesized");
        }
        Ok(())
    }

    fn conditional(&mut self) -> Checked<()> {
        const STATEMENTS: [&str; 8] = ["pass", "break", "continue", "return", "raise", "import", "del", "assert"];
        let span = self.span(self.at);
        if self.behind(1) == "else" && self.at - 1 > self.line && self.read(Rule::expression, self.at).is_none() {
            fail!(span, "expected expression after 'else', but statement is given");
        }
        if self.is(self.at, &STATEMENTS[..3]) && self.spelling(self.at + 1) == "if" {
            fail!(span, "expected expression before 'if', but statement is given");
        }
        let Some(keyword) = self.nearest(&BOUNDARIES).filter(|&at| self.spelling(at) == "if" && at > self.line) else {
            return Ok(());
        };
        let test =
            self.operation_before().filter(|_| self.behind(0) != ":" && self.nearest(&["for", "case"]).is_none());
        let place = std::mem::replace(&mut self.at, keyword);
        let value = self.operation_before();
        self.at = place;
        match value.zip(test) {
            Some(((_, start), _)) => {
                fail!(self.span(start).to(self.span(place - 1)), "expected 'else' after 'if' expression")
            }
            None => Ok(()),
        }
    }

    /// A whole operation is followed by something that cannot follow it.
    fn after_operation(&mut self, bracket: Option<Bracket>) -> Checked<()> {
        let Some((left, start)) = self.operation_before() else { return Ok(()) };
        match self.behind(0) {
            ":=" if self.read(Rule::expression, self.at + 1).is_some() && left.description() != "name" => {
                fail!(left.span, "cannot use assignment expressions with {}", left.description())
            }
            "=" if start == self.line => Ok(()),
            "=" if bracket == Some(Bracket::Call) => self.keyword_argument(&left, start),
            "=" if !matches!(bracket, Some(Bracket::Field(_)))
                && !self.is(start.wrapping_sub(1), &["return", "assert", "for", "="]) =>
            {
                let right = self.read(Rule::target, self.at + 1).filter(|(_, next)| !self.is(*next, &["=", ":="]));
                right.and_then(|(right, _)| mistaken_assignment(&left, first_operand(&right))).map_or(Ok(()), Err)
            }
            _ => self.two_expressions(&left, start),
        }
    }

    fn keyword_argument(&mut self, left: &Expr, start: usize) -> Checked<()> {
        let (span, before) = (left.span.to(self.span(self.at)), self.spelling(start - 1));
        match (&left.kind, self.read(Rule::expression, self.at + 1)) {
            (_, Some((value, _))) if before.starts_with('*') => {
                let kind = if before == "*" { "iterable" } else { "keyword" };
                fail!(self.span(start - 1).to(value.span), "cannot assign to {kind} argument unpacking")
            }
            _ if before == "=" => Ok(()),
            (ExprKind::Constant(Constant::None | Constant::Bool(_)), _) => {
                fail!(span, "cannot assign to {}", left.description())
            }
            _ => fail!(span, "expression cannot contain assignment, perhaps you meant \"==\"?"),
        }
    }

    fn two_expressions(&mut self, left: &Expr, start: usize) -> Checked<()> {
        let Some((right, next)) = self.read(Rule::expression, self.at) else { return Ok(()) };
        if self.behind(1) == mark::STRING && self.spelling(self.at + 1) == mark::STRING {
            fail!(self.span(self.at), "invalid syntax. Is this intended to be part of the string?");
        }
        if let ExprKind::Name(name) = &left.kind
            && matches!(&**name, "print" | "exec")
        {
            let printed = self.read(Rule::expressions, self.at).map_or(right.span, |(all, _)| all.span);
            fail!(left.span.to(printed), "Missing parentheses in call to '{name}'. Did you mean {name}(...)?");
        }
        let is_prefix = self.spelling(start) == mark::NAME && self.spelling(start + 1) == mark::STRING;
        if self.bracket.is_some()
            && self.nearest(&["for"]).is_none()
            && !is_prefix
            && !self.is(start, &["match", "case", "type"])
        {
            fail!(left.span.to(self.span(next - 1)), "invalid syntax. Perhaps you forgot a comma?");
        }
        Ok(())
    }

    fn field(&mut self, kind: &str) -> Checked<()> {
        let (span, first) = (self.span(self.at), self.bracket.unwrap_or_default() + 1);
        if self.spelling(first) == "lambda"
            && let Some(colon) = self.nearest(&[":"])
        {
            fail!(
                self.span(first).to(self.span(colon)),
                "{kind}: lambda expressions are not allowed without parentheses"
            );
        }
        match (self.behind(2), self.behind(1), self.behind(0)) {
            (_, "{", next @ ("=" | "!" | ":" | "}")) => {
                fail!(span, "{kind}: valid expression required before '{next}'")
            }
            (_, "!", ":" | "}") => fail!(span, "{kind}: missing conversion character"),
            (_, "!", _) => fail!(span, "{kind}: invalid conversion character"),
            ("!", ..) => fail!(span, "{kind}: expecting ':' or '}}'"),
            (_, "=", _) => fail!(span, "{kind}: expecting '!', or ':', or '}}'"),
            _ => match self.read(Rule::expressions, first) {
                Some((_, next)) => fail!(self.span(next), "{kind}: expecting '=', or '!', or ':', or '}}'"),
                None => fail!(self.span(first), "{kind}: expecting a valid expression after '{{'"),
            },
        }
    }
}

/// `a` of `a and b`, or of `a < b`.
fn first_operand(expr: &Expr) -> &Expr {
    match &expr.kind {
        _ if expr.is_operand() => expr,
        ExprKind::And(operands) | ExprKind::Or(operands) => first_operand(&operands[0]),
        ExprKind::Compare(first, _) => first,
        _ => expr,
    }
}
