//! Statements.

use super::build::At;
use super::constants::frozen_if_constant;
use super::{Enclosure, Lowerer};
use crate::syntax::ast::{self, StmtKind as Ast};
use crate::syntax::error::{Checked, fail};
use crate::syntax::scopes::{ScopeKind, Usage};
use crate::syntax::tree::{Block, StmtKind, Target};
use crate::syntax::{Intrinsic, Mode, Span};

impl<'a> Lowerer<'a> {
    pub(super) fn block(&mut self, block: &'a [ast::Stmt]) -> Checked<Block> {
        let mut lowered = Block::with_capacity(block.len());
        self.unit.block_depth += 1;
        block.iter().try_for_each(|statement| self.statement(statement, &mut lowered))?;
        self.unit.block_depth -= 1;
        Ok(lowered)
    }

    pub(super) fn enclosed(&mut self, enclosure: Enclosure, block: &'a [ast::Stmt]) -> Checked<Block> {
        self.unit.enclosures.push(enclosure);
        let lowered = self.block(block);
        self.unit.enclosures.pop();
        lowered
    }

    fn statement(&mut self, statement: &'a ast::Stmt, out: &mut Block) -> Checked<()> {
        let (span, at) = (statement.span, At(statement.span));
        let kind = match &statement.kind {
            Ast::Expr(value) if self.options.mode == Mode::Interactive && self.scopes.kind() == ScopeKind::Module => {
                StmtKind::Expr(at.intrinsic(Intrinsic::Display, [self.expression(value)?]))
            }
            Ast::Expr(value) => StmtKind::Expr(self.expression(value)?),
            Ast::Assign { targets, value } => StmtKind::Assign {
                value: self.expression(value)?,
                targets: targets.iter().map(|target| self.target(target)).collect::<Checked<_>>()?,
            },
            Ast::AugAssign { target, op, value } => {
                StmtKind::AugAssign { target: self.target(target)?, op: *op, value: self.expression(value)? }
            }
            Ast::Annotated { target, annotation, value } => return self.annotated(target, annotation, value, at, out),
            Ast::Delete(target) => StmtKind::Delete(self.deleted(target)?),
            Ast::Pass => return Ok(()),
            Ast::Break => self.check_exit("break", span).map(|()| StmtKind::Break)?,
            Ast::Continue => self.check_exit("continue", span).map(|()| StmtKind::Continue)?,
            Ast::Return(value) => {
                self.check_exit("return", span)?;
                self.unit.return_with_value = self.unit.return_with_value.or(value.as_ref().map(|_| span));
                StmtKind::Return(self.optional(value)?)
            }
            Ast::Raise { exception, cause } => {
                StmtKind::Raise { exception: self.optional(exception)?, cause: self.optional(cause)? }
            }
            Ast::Assert { test, message } => {
                if test.description() == "tuple"
                    && !matches!(&test.kind, ast::ExprKind::Display(_, items) if items.is_empty())
                {
                    self.warn("assertion is always true, perhaps remove parentheses?".into(), span);
                }
                StmtKind::Assert { test: self.expression(test)?, message: self.optional(message)? }
            }
            Ast::Declare { names, is_global } => {
                let usage = if *is_global { Usage::Global } else { Usage::Nonlocal };
                return names.iter().try_for_each(|name| self.scopes.declare(&self.mangle(&name.text), usage, span));
            }
            Ast::Import(aliases) => return self.import(aliases, at, out),
            Ast::ImportFrom { module, level, names } => self.import_from(module, *level, names, span)?,
            Ast::TypeAlias { name, type_parameters, value } => self.type_alias(name, type_parameters, value, at)?.kind,
            Ast::If { branches, otherwise } => {
                let branches = branches.iter().map(|(test, body)| Ok((self.expression(test)?, self.block(body)?)));
                StmtKind::If { branches: branches.collect::<Checked<_>>()?, otherwise: self.block(otherwise)? }
            }
            Ast::While { test, body, otherwise } => StmtKind::While {
                test: self.expression(test)?,
                body: self.enclosed(Enclosure::Loop, body)?,
                otherwise: self.block(otherwise)?,
            },
            Ast::For(statement) => self.for_statement(statement, span)?,
            Ast::With { items, body, is_async } => return self.with_statement(items, body, *is_async, at, out),
            Ast::Try(statement) => self.try_statement(statement)?,
            Ast::Match { subject, cases } => return self.match_statement(subject, cases, at, out),
            Ast::Definition(definition) => self.definition(definition, at)?.kind,
        };
        out.push(at.stmt(kind));
        Ok(())
    }

    fn deleted(&mut self, target: &'a ast::Expr) -> Checked<Vec<Target>> {
        match &target.kind {
            ast::ExprKind::Display(_, items) => {
                let lists = items.iter().map(|item| self.deleted(item)).collect::<Checked<Vec<_>>>()?;
                Ok(lists.into_iter().flatten().collect())
            }
            ast::ExprKind::Name(name) if &**name == "__debug__" => fail!(target.span, "cannot delete __debug__"),
            _ => Ok(vec![self.target(target)?]),
        }
    }

    fn check_exit(&self, keyword: &str, span: Span) -> Checked<()> {
        let enclosures = &self.unit.enclosures;
        let innermost_loop = enclosures.iter().rposition(|&enclosure| enclosure == Enclosure::Loop);
        let left = &enclosures[innermost_loop.filter(|_| keyword != "return").unwrap_or(0)..];
        if left.contains(&Enclosure::Finally) {
            self.warn(format!("'{keyword}' in a 'finally' block"), span);
        }
        match keyword {
            "return" if self.scopes.kind() != ScopeKind::Function && self.options.mode != Mode::Eval => {
                fail!(span, "'return' outside function")
            }
            _ if left.contains(&Enclosure::StarHandler) => {
                fail!(span, "'break', 'continue' and 'return' cannot appear in an except* block")
            }
            "break" if innermost_loop.is_none() => fail!(span, "'break' outside loop"),
            "continue" if innermost_loop.is_none() => fail!(span, "'continue' not properly in loop"),
            _ => Ok(()),
        }
    }

    fn for_statement(&mut self, statement: &'a ast::For, span: Span) -> Checked<StmtKind> {
        if statement.is_async && !self.may_await() {
            fail!(span, "'async for' outside async function");
        }
        self.unit.handles_exceptions |= statement.is_async;
        Ok(StmtKind::For {
            iterable: frozen_if_constant(self.expression(&statement.iterable)?),
            target: self.target(&statement.target)?,
            body: self.enclosed(Enclosure::Loop, &statement.body)?,
            otherwise: self.block(&statement.otherwise)?,
            is_async: statement.is_async,
        })
    }

    fn with_statement(
        &mut self,
        items: &'a [ast::WithItem],
        body: &'a [ast::Stmt],
        is_async: bool,
        at: At,
        out: &mut Block,
    ) -> Checked<()> {
        if is_async && !self.may_await() {
            fail!(at.0, "'async with' outside async function");
        }
        self.unit.handles_exceptions = true;
        let mut lowered = Vec::new();
        for item in items {
            let manager = self.expression(&item.manager)?;
            lowered.push((manager, item.target.as_ref().map(|target| self.target(target)).transpose()?));
        }
        out.extend(lowered.into_iter().rfold(self.block(body)?, |body, (manager, target)| {
            vec![at.stmt(StmtKind::With { manager, target, body, is_async })]
        }));
        Ok(())
    }
}
