//! Statements.

use super::Compiler;
use super::expression::NONE;
use super::flow::Flow;
use crate::cps::operand::Operand;
use crate::cps::steps::{self, exception, variable};
use crate::runtime::error::raise_statement;
use crate::runtime::import::{import_from, import_name, import_star};
use crate::runtime::prelude::*;
use crate::syntax::tree::{Block, Expr, ExprKind, Ident, Stmt, StmtKind};

impl Compiler<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) -> PyResult<()> {
        for statement in block {
            self.at_statement_start = true;
            self.within(statement.span, |this| this.statement(&statement.kind))?;
            self.at_statement_start = false;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &StmtKind) -> PyResult<()> {
        match statement {
            StmtKind::Expr(expr) => self.value(expr).map(|value| self.discard(value))?,
            StmtKind::Assign { targets, value } => self.assignment(targets, value)?,
            StmtKind::AugAssign { target, op, value } => self.augmented_assignment(target, *op, value)?,
            StmtKind::Delete(targets) => targets.iter().try_for_each(|target| self.delete(target))?,
            StmtKind::Clear(slots) => {
                for &slot in slots {
                    self.flow.bound.remove(slot);
                    self.then(variable::clear(slot));
                }
            }
            StmtKind::Return(value) => self.return_statement(value.as_ref())?,
            StmtKind::If { branches, otherwise } => self.ladder(branches, otherwise)?,
            StmtKind::While { test, body, otherwise } => {
                let breaks = self.while_loop(test, body)?;
                self.loop_else(otherwise, breaks)?;
            }
            StmtKind::For { target, iterable, body, otherwise, is_async } => {
                let breaks = self.for_loop(target, iterable, *is_async, &|this| this.block(body))?;
                self.loop_else(otherwise, breaks)?;
            }
            StmtKind::Break => self.escapes.breaks.join(self.flow.take()),
            StmtKind::Continue => self.escapes.continues.join(self.flow.take()),
            StmtKind::With { manager, target, body, is_async } => {
                self.with(manager, target.as_ref(), body, *is_async)?
            }
            StmtKind::Try { body, handlers, otherwise, finally } if finally.is_empty() => {
                self.try_except(body, handlers, otherwise)?
            }
            StmtKind::Try { body, handlers, otherwise, finally } => {
                self.try_finally(&|this| this.try_except(body, handlers, otherwise), finally)?;
            }
            StmtKind::Raise { exception, cause } => self.raise(exception.as_ref(), cause.as_ref())?,
            StmtKind::Assert { test, message } => {
                let failed = self.condition(test)?;
                let (passed, has_message) = (self.inverted(failed), message.is_some());
                let message = self.value_or_none(message.as_ref())?;
                self.span = test.span;
                self.end(steps::perform([message], move |_, [message]| {
                    Err(ops::assertion_failed(has_message.then_some(message)))
                }));
                self.flow = passed;
            }
            StmtKind::Import { module, target, aliased } => {
                self.import(module, Value::NONE, 0);
                for part in module.split('.').skip(1).filter(|_| *aliased) {
                    self.import_from(Operand::Input, part);
                }
                self.assign_variable(target, Operand::Input);
            }
            StmtKind::ImportFrom { module, level, names } => {
                let module = self.import(
                    module,
                    Tuple::from_vec(names.iter().map(|(name, _)| Value::from(&**name)).collect()),
                    *level,
                );
                let module = self.keep(module);
                for (name, target) in names {
                    self.import_from(module.shared(), name);
                    self.assign_variable(target, Operand::Input);
                }
                self.discard(module);
            }
            StmtKind::ImportStar { module, level } => {
                let module = self.import(module, Tuple::of(["*".into()]), *level);
                self.then(steps::perform([module], |at, [module]| import_star(&at.frame, &module)));
            }
        }
        Ok(())
    }

    fn ladder(&mut self, branches: &[(Expr, Block)], otherwise: &Block) -> PyResult<()> {
        let mut finished = Flow::default();
        for (test, body) in branches {
            let failed = self.condition(test)?;
            self.block(body)?;
            finished.join(self.inverted(failed));
        }
        self.block(otherwise)?;
        self.flow.join(finished);
        Ok(())
    }

    fn loop_else(&mut self, otherwise: &Block, breaks: Flow) -> PyResult<()> {
        self.block(otherwise)?;
        self.flow.join(breaks);
        Ok(())
    }

    fn return_statement(&mut self, value: Option<&Expr>) -> PyResult<()> {
        if let Some(Expr { kind: ExprKind::Conditional { test, then, otherwise }, span }) = value {
            return self.within(*span, |this| {
                this.either(test, [then, otherwise], |this, value| this.return_statement(Some(value)))
            });
        }
        self.value_or_none(value).map(|value| self.return_value(value))
    }

    pub(super) fn return_value(&mut self, value: Operand) {
        if self.cleanups > 0 {
            self.make_input(value);
            self.escapes.returns.push((self.span, self.flow.take()));
        } else if self.code.is_resumable() {
            self.end(steps::finish::generator(value));
        } else {
            let step = self.end(steps::finish::function(value, self.temporaries));
            step.other.set(self.detached(steps::finish::with_destructors()));
        }
    }

    fn raise(&mut self, exception: Option<&Expr>, cause: Option<&Expr>) -> PyResult<()> {
        let has_cause = cause.is_some();
        let operands = match (exception, cause) {
            (Some(exception), Some(cause)) => self.pair(exception, cause)?,
            (Some(exception), None) => [self.value(exception)?, NONE],
            (None, _) => {
                self.end(exception::bare_raise());
                return Ok(());
            }
        };
        self.end(steps::perform(operands, move |_, [exception, cause]| {
            Err(raise_statement(exception, has_cause.then_some(cause)))
        }));
        Ok(())
    }

    fn import(&mut self, module: &Ident, from_names: Value, level: u32) -> Operand {
        let module = module.clone();
        self.produce(steps::compute([], move |at, []| import_name(&at.frame, &module, &from_names, level)))
    }

    fn import_from(&mut self, module: Operand, name: &str) {
        let name = Name::new(name);
        self.produce(steps::compute([module], move |_, [module]| import_from(&module, name)));
    }
}
