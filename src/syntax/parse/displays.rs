//! What stands in brackets: groups, tuples, lists, sets, dictionaries and comprehensions.

use super::targets::{Purpose, check_target};
use super::{Builder, Pair, Parts, Rule, inner, invalid_syntax};
use crate::syntax::Span;
use crate::syntax::ast::{Clause, Comprehension, Expr, ExprKind, Output};
use crate::syntax::error::{Checked, fail};
use crate::syntax::tree::Collection;

impl<'a> Builder<'a> {
    pub(super) fn parentheses(&mut self, pair: Pair<'a>, span: Span) -> Checked<Expr> {
        let mut parts = Parts::of(pair);
        let mut items = self.elements(&mut parts)?;
        if items.len() == 1
            && parts.peek().is_none()
            && let Some(item) = items.pop()
        {
            if item.is_starred() {
                fail!(item.span, "cannot use starred expression here");
            }
            return Ok(Expr { is_grouped: true, ..item });
        }
        Ok(Expr::new(self.display(Collection::Tuple, items, parts)?, span))
    }

    pub(super) fn brackets(&mut self, pair: Pair<'a>) -> Checked<ExprKind> {
        let mut parts = Parts::of(pair);
        let items = self.elements(&mut parts)?;
        self.display(Collection::List, items, parts)
    }

    fn elements(&mut self, parts: &mut Parts<'a>) -> Checked<Vec<Expr>> {
        let mut items = Vec::new();
        while !matches!(parts.peek(), None | Some(Rule::comma | Rule::clause)) {
            items.push(self.item(parts.required())?);
        }
        Ok(items)
    }

    /// Outside a call, `*` takes nothing looser than `|`.
    pub(super) fn item(&mut self, pair: Pair<'a>) -> Checked<Expr> {
        let item = self.expression(pair)?;
        match &item.kind {
            ExprKind::Starred(value) if !value.is_operand() => Err(invalid_syntax(value.span)),
            _ => Ok(item),
        }
    }

    /// `rest` is what follows the items: a comma, clauses, both or neither.
    fn display(&mut self, collection: Collection, mut items: Vec<Expr>, mut rest: Parts<'a>) -> Checked<ExprKind> {
        let comma = rest.optional(Rule::comma).map(|comma| self.span(&comma));
        let (Some(clause), Some(last)) = (&rest.ahead, items.last()) else {
            return Ok(ExprKind::Display(collection, items));
        };
        if items.len() > 1 || comma.is_some() {
            if collection == Collection::Tuple {
                return Err(invalid_syntax(self.first_token(clause)));
            }
            let end = comma.filter(|_| items.len() == 1).unwrap_or(last.span);
            fail!(items[0].span.to(end), "did you forget parentheses around the comprehension target?");
        }
        let output = match collection {
            Collection::Tuple => Output::Generator,
            Collection::List => Output::List,
            Collection::Set => Output::Set,
        };
        self.comprehension(output(items.remove(0)), &mut rest)
    }

    pub(super) fn first_token(&self, pair: &Pair) -> Span {
        self.layout.tokens[self.layout.index_at(self.base + pair.as_span().start())].span
    }

    pub(super) fn braces(&mut self, pair: Pair<'a>) -> Checked<ExprKind> {
        let mut parts = Parts::of(pair);
        let (mut entries, mut items) = (Vec::new(), Vec::new());
        while !matches!(parts.peek(), None | Some(Rule::comma | Rule::clause)) {
            let part = parts.required();
            if part.as_rule() == Rule::double_starred {
                let stars = self.first_token(&part);
                if !items.is_empty() {
                    return Err(invalid_syntax(stars));
                }
                if entries.is_empty() && parts.peek() == Some(Rule::clause) {
                    fail!(stars, "dict unpacking cannot be used in dict comprehension");
                }
                entries.push((None, self.expression(inner(part))?));
                continue;
            }
            let is_key = part.as_rule() == Rule::expression;
            let key = self.item(part)?;
            match parts.optional(Rule::entry_value) {
                Some(value) if !is_key || !items.is_empty() => return Err(invalid_syntax(self.first_token(&value))),
                Some(value) => entries.push((Some(key), self.expression(inner(value))?)),
                None if entries.is_empty() => items.push(key),
                None => {
                    let last = self.source.text.floor_char_boundary(key.span.end as usize - 1);
                    fail!(Span::new(last, last), "':' expected after dictionary key")
                }
            }
        }
        if !items.is_empty() {
            return self.display(Collection::Set, items, parts);
        }
        let has_comma = parts.has(Rule::comma);
        let Some(clause) = &parts.ahead else { return Ok(ExprKind::Dict(entries)) };
        match entries.pop() {
            Some((Some(key), value)) if entries.is_empty() && !has_comma => {
                self.comprehension(Output::Dict(key, value), &mut parts)
            }
            _ => Err(invalid_syntax(self.first_token(clause))),
        }
    }

    pub(super) fn comprehension(&mut self, output: Output, parts: &mut Parts<'a>) -> Checked<ExprKind> {
        let (Output::List(item) | Output::Set(item) | Output::Generator(item) | Output::Dict(item, _)) = &output;
        if item.is_starred() {
            fail!(item.span, "iterable unpacking cannot be used in comprehension");
        }
        let clauses: Vec<_> = parts.all(Rule::clause).map(|clause| self.clause(clause)).collect::<Checked<_>>()?;
        self.deepen(clauses.iter().map(|clause| 1 + clause.conditions.len()).sum(), item.span)?;
        Ok(ExprKind::Comprehension(Comprehension { output, clauses }.into()))
    }

    fn clause(&mut self, pair: Pair<'a>) -> Checked<Clause> {
        let mut parts = Parts::of(pair);
        let is_async = parts.has(Rule::ASYNC);
        let target = self.expression(parts.required())?;
        check_target(&target, Purpose::Assign)?;
        let iterable = self.expression(parts.required())?;
        let conditions = parts.map(|condition| self.expression(condition)).collect::<Checked<_>>()?;
        Ok(Clause { target, iterable, conditions, is_async })
    }
}
