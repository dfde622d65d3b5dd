//! Comprehensions, generator expressions, and the `:=` that reaches out of them.

use std::mem::replace;

use super::build::At;
use super::constants::frozen_if_constant;
use super::{Lowerer, check_assignable};
use crate::syntax::error::{Checked, fail};
use crate::syntax::scopes::{ScopeKind, Usage};
use crate::syntax::tree::{Block, Clause, Comprehension, Expr, ExprKind, Output, StmtKind};
use crate::syntax::{Span, ast};

impl<'a> Lowerer<'a> {
    pub(super) fn comprehension(&mut self, comprehension: &'a ast::Comprehension, span: Span) -> Checked<ExprKind> {
        let ast::Comprehension { output, clauses } = comprehension;
        let scope = |is_inlined| ScopeKind::Comprehension { description: output.description(), is_inlined };
        let iterable = self.iterable(&clauses[0].iterable)?;
        if let ast::Output::Generator(item) = output {
            let at = At(iterable.span);
            let unit = self.child(scope(false), "<genexpr>".into(), span, |this| this.generator(item, clauses, at))?;
            return Ok(ExprKind::GeneratorExpr { unit, iterable: iterable.into(), is_async: clauses[0].is_async });
        }
        let delegated_before = replace(&mut self.unit.delegates, false);
        self.scopes.enter(scope(true));
        let clauses = self.clauses(iterable, clauses)?;
        let output = match output {
            ast::Output::Dict(key, value) => Output::Dict(self.expression(key)?, self.expression(value)?),
            ast::Output::Set(item) => Output::Set(self.expression(item)?),
            ast::Output::List(item) | ast::Output::Generator(item) => Output::List(self.expression(item)?),
        };
        let slots = self.scopes.own_slots();
        self.scopes.leave();
        if self.unit.delegates && !self.may_await() {
            fail!(span, "asynchronous comprehension outside of an asynchronous function");
        }
        self.unit.handles_exceptions |= self.unit.delegates;
        self.unit.delegates |= delegated_before;
        Ok(ExprKind::Comprehension(Comprehension { output, clauses, slots }.into()))
    }

    fn iterable(&mut self, iterable: &'a ast::Expr) -> Checked<Expr> {
        let outer = replace(&mut self.in_iterable, true);
        let lowered = self.expression(iterable);
        self.in_iterable = outer;
        lowered.map(frozen_if_constant)
    }

    /// `first` is the first clause's iterable, which belongs to the scope outside.
    fn clauses(&mut self, first: Expr, clauses: &'a [ast::Clause]) -> Checked<Vec<Clause>> {
        let mut first = Some(first);
        let lowered = clauses.iter().map(|clause| {
            if clause.is_async {
                self.unit.handles_exceptions = true;
                self.may_await();
            }
            Ok(Clause {
                iterable: first.take().map_or_else(|| self.iterable(&clause.iterable), Ok)?,
                target: self.target(&clause.target)?,
                conditions: self.expressions(&clause.conditions)?,
                is_async: clause.is_async,
            })
        });
        lowered.collect()
    }

    fn generator(&mut self, item: &'a ast::Expr, clauses: &'a [ast::Clause], source: At) -> Checked<Block> {
        self.unit.yields = true;
        self.unit.parameters.positional = 1;
        let iterator = source.load(self.variable(&".0".into(), Usage::Parameter));
        let clauses = self.clauses(iterator, clauses)?;
        let at = At(item.span);
        let mut statement = at.stmt(StmtKind::Expr(at.expr(ExprKind::Yield(Some(self.expression(item)?.into())))));
        for Clause { target, iterable, conditions, is_async } in clauses.into_iter().rev() {
            let body =
                vec![conditions.into_iter().rfold(statement, |inner, test| At(test.span).when(test, vec![inner]))];
            statement =
                At(iterable.span).stmt(StmtKind::For { target, iterable, body, otherwise: Block::new(), is_async });
        }
        Ok(vec![statement])
    }

    pub(super) fn named_expression(&mut self, name: &ast::Name, value: &'a ast::Expr, span: Span) -> Checked<ExprKind> {
        if self.in_iterable {
            fail!(span, "assignment expression cannot be used in a comprehension iterable expression");
        }
        check_assignable(&name.text, name.span)?;
        let value = self.expression(value)?.into();
        let mangled = self.mangle(&name.text);
        let levels = self.scopes.kinds().take_while(|kind| matches!(kind, ScopeKind::Comprehension { .. })).count();
        if (0..levels).any(|level| self.scopes.uses(level, &mangled, Usage::Write)) {
            fail!(name.span, "assignment expression cannot rebind comprehension iteration variable '{}'", name.text);
        }
        match self.scopes.kinds().nth(levels) {
            Some(ScopeKind::Annotation(place)) => fail!(span, "named expression cannot be used within {place}"),
            Some(ScopeKind::Class) if levels > 0 => {
                fail!(name.span, "assignment expression within a comprehension cannot be used in a class body")
            }
            _ => {}
        }
        self.scopes.bind_outside(levels, &mangled);
        Ok(ExprKind::Bind(self.variable(&name.text, if levels == 0 { Usage::Write } else { Usage::Read }), value))
    }
}
