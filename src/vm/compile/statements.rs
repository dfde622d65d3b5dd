//! Simple statements, conditions and loops.

use super::guards::Enclosing;
use super::{Access, Compiler, Label};
use crate::runtime::ops::Awaited;
use crate::syntax::tree::*;
use crate::vm::opcode::Op;
use crate::vm::program::Origin;

/// Each `finally` inside another doubles the code, so a short source can ask for any amount.
const MOST_DRAFTS: usize = 1 << 22;

/// A loop over an iterator, whose head has been emitted.
pub(super) struct Iteration {
    pub next: Label,
    exhausted: Label,
    is_async: bool,
    span: crate::syntax::Span,
}

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, block: &'a [Stmt]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Stmt) {
        if self.drafts.len() > MOST_DRAFTS {
            self.refusal = Some("too many statements or nested finally blocks");
            return;
        }
        self.origin = Origin::at(statement.span);
        match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Constant(_), .. }) => {}
            StmtKind::Expr(value) => {
                self.expression(value);
                self.emit(Op::POP_TOP);
            }
            StmtKind::Assign { targets, value } => self.assignment(targets, value),
            StmtKind::AugAssign { target, op, value } => self.augmented_assignment(target, *op, value),
            StmtKind::Delete(targets) => targets.iter().for_each(|target| self.target(target, Access::Delete)),
            StmtKind::Clear(slots) => slots.iter().for_each(|&slot| self.emit_with(Op::CLEAR_FAST, slot)),
            StmtKind::Return(value) => self.return_statement(value.as_ref()),
            StmtKind::If { branches, otherwise } => self.if_statement(branches, otherwise),
            StmtKind::While { test, body, otherwise } => self.while_loop(test, body, otherwise),
            StmtKind::For { target, iterable, body, otherwise, is_async } => {
                let (iteration, end) = (self.begin_iteration(iterable, *is_async), self.label());
                self.target(target, Access::Store);
                self.enclosed(Enclosing::Loop { next: iteration.next, end, has_iterator: true }, body);
                self.end_iteration(iteration);
                self.block(otherwise);
                self.place(end);
            }
            StmtKind::Break => self.leave_loop(true),
            StmtKind::Continue => self.leave_loop(false),
            StmtKind::With { manager, target, body, is_async } => {
                self.with_statement(manager, target.as_ref(), body, *is_async)
            }
            StmtKind::Try { body, handlers, otherwise, finally } => {
                self.try_statement(body, handlers, otherwise, finally)
            }
            StmtKind::Raise { exception, cause } => {
                let operands = exception.iter().chain(cause);
                operands.clone().for_each(|operand| self.expression(operand));
                self.emit_count(Op::RAISE_VARARGS, operands.count());
            }
            StmtKind::Assert { test, message } => self.assertion(test, message.as_ref()),
            StmtKind::Import { module, target, aliased } => self.import(module, target, *aliased),
            StmtKind::ImportFrom { module, level, names } => {
                let wanted = names.iter().map(|(name, _)| Constant::Str(name.clone())).collect();
                self.import_name(module, *level, Constant::Tuple(wanted));
                for (name, variable) in names {
                    self.emit_name(Op::IMPORT_FROM, name);
                    self.variable(variable, Access::Store);
                }
                self.emit(Op::POP_TOP);
            }
            StmtKind::ImportStar { module, level } => {
                self.import_name(module, *level, Constant::Tuple([Constant::Str("*".into())].into()));
                self.emit(Op::IMPORT_STAR);
            }
        }
    }

    fn assignment(&mut self, targets: &'a [Target], value: &'a Expr) {
        // A swap needs no tuple.
        if let [Target { kind: TargetKind::Unpack { targets, starred: None }, .. }] = targets
            && let ExprKind::Display(Collection::Tuple, items) = &value.kind
            && matches!((items.len(), targets.len()), (2, 2) | (3, 3))
            && items.iter().all(|item| !item.starred)
        {
            items.iter().for_each(|item| self.expression(&item.value));
            self.emit_all(&[Op::ROT_THREE, Op::ROT_TWO][3 - items.len()..]);
            return targets.iter().for_each(|target| self.target(target, Access::Store));
        }
        self.expression(value);
        for (at, target) in targets.iter().enumerate() {
            if at + 1 < targets.len() {
                self.emit(Op::DUP_TOP);
            }
            self.target(target, Access::Store);
        }
    }

    pub(super) fn target(&mut self, target: &'a Target, access: Access) {
        let pick = |store, delete| if matches!(access, Access::Store) { store } else { delete };
        self.within(target.span, |this| match &target.kind {
            TargetKind::Variable(variable) => this.variable(variable, access),
            TargetKind::Attribute(object, name) => {
                this.expression(object);
                this.attribute(pick(Op::STORE_ATTR, Op::DELETE_ATTR), name, target.span);
            }
            TargetKind::Subscript(container, key) => {
                this.expression(container);
                this.expression(key);
                this.emit(pick(Op::STORE_SUBSCR, Op::DELETE_SUBSCR));
            }
            TargetKind::Unpack { targets, starred } => {
                match *starred {
                    Some(0x100..) => this.refusal = Some("too many expressions in star-unpacking assignment"),
                    Some(before) => this.emit_count(Op::UNPACK_EX, before | (targets.len() - before - 1) << 8),
                    None => this.emit_count(Op::UNPACK_SEQUENCE, targets.len()),
                }
                targets.iter().for_each(|target| this.target(target, access));
            }
        });
    }

    fn augmented_assignment(&mut self, target: &'a Target, op: BinaryOp, value: &'a Expr) {
        let update = |this: &mut Self| {
            this.expression(value);
            this.emit(Op::in_place(op));
        };
        match &target.kind {
            TargetKind::Variable(variable) => {
                self.within(target.span, |this| this.variable(variable, Access::Load));
                update(self);
                self.target(target, Access::Store);
            }
            TargetKind::Attribute(object, name) => {
                self.expression(object);
                self.emit(Op::DUP_TOP);
                self.attribute(Op::LOAD_ATTR, name, target.span);
                update(self);
                self.emit(Op::ROT_TWO);
                self.attribute(Op::STORE_ATTR, name, target.span);
            }
            TargetKind::Subscript(container, key) => {
                self.expression(container);
                self.expression(key);
                self.blaming(target.span, |this| this.emit_all(&[Op::DUP_TOP_TWO, Op::BINARY_SUBSCR]));
                update(self);
                self.blaming(target.span, |this| this.emit_all(&[Op::ROT_THREE, Op::STORE_SUBSCR]));
            }
            TargetKind::Unpack { .. } => unreachable!("the parser refuses it"),
        }
    }

    fn if_statement(&mut self, branches: &'a [(Expr, Block)], otherwise: &'a [Stmt]) {
        let end = self.label();
        for (at, (test, body)) in branches.iter().enumerate() {
            let next = self.label();
            self.origin = Origin::at(test.span);
            self.jump_if(test, false, next);
            self.block(body);
            if at + 1 < branches.len() || !otherwise.is_empty() {
                self.jump(Op::JUMP_FORWARD, end);
            }
            self.place(next);
        }
        self.block(otherwise);
        self.place(end);
    }

    fn while_loop(&mut self, test: &'a Expr, body: &'a [Stmt], otherwise: &'a [Stmt]) {
        let (next, failed, end) = (self.label_here(), self.label(), self.label());
        self.jump_if(test, false, failed);
        self.enclosed(Enclosing::Loop { next, end, has_iterator: false }, body);
        self.jump(Op::JUMP_ABSOLUTE, next);
        self.place(failed);
        self.block(otherwise);
        self.place(end);
    }

    pub(super) fn iterator(&mut self, iterable: &'a Expr, is_async: bool) {
        self.searched(iterable);
        // A generator expression's one argument is an iterator already.
        let is_argument = matches!(iterable.kind, ExprKind::Variable(Variable { place: Place::Local(0), .. }));
        if !(is_argument && &*self.code.unit.name == "<genexpr>") {
            self.blaming(iterable.span, |this| this.emit(if is_async { Op::GET_AITER } else { Op::GET_ITER }));
        }
    }

    /// Leaves the iterator on the stack, and an item above it.
    pub(super) fn begin_iteration(&mut self, iterable: &'a Expr, is_async: bool) -> Iteration {
        self.iterator(iterable, is_async);
        self.blaming(iterable.span, |this| {
            let next = this.label_here();
            let exhausted = this.jump_ahead(if is_async { Op::SETUP_FINALLY } else { Op::FOR_ITER });
            if is_async {
                this.emit(Op::GET_ANEXT);
                this.delegate();
                this.emit(Op::POP_BLOCK);
            }
            Iteration { next, exhausted, is_async, span: iterable.span }
        })
    }

    pub(super) fn end_iteration(&mut self, iteration: Iteration) {
        self.jump(Op::JUMP_ABSOLUTE, iteration.next);
        self.place(iteration.exhausted);
        if iteration.is_async {
            self.blaming(iteration.span, |this| this.emit(Op::END_ASYNC_FOR));
        }
    }

    pub(super) fn await_top(&mut self, awaited: Awaited) {
        self.emit_with(Op::GET_AWAITABLE, awaited as u32);
        self.delegate();
    }

    pub(super) fn delegate(&mut self) {
        self.load_none();
        self.emit(Op::YIELD_FROM);
    }

    fn assertion(&mut self, test: &'a Expr, message: Option<&'a Expr>) {
        let end = self.label();
        self.jump_if(test, true, end);
        self.emit(Op::LOAD_ASSERTION_ERROR);
        if let Some(message) = message {
            self.expression(message);
            self.emit_with(Op::CALL_FUNCTION, 1);
        }
        self.blaming(test.span, |this| this.emit_with(Op::RAISE_VARARGS, 1));
        self.place(end);
    }

    fn import_name(&mut self, module: &str, level: u32, wanted: Constant) {
        self.load_constant(&Constant::Int(level.into()));
        self.load_constant(&wanted);
        self.emit_name(Op::IMPORT_NAME, module);
    }

    fn import(&mut self, module: &str, target: &Variable, aliased: bool) {
        self.import_name(module, 0, Constant::None);
        for part in module.split('.').skip(1).filter(|_| aliased) {
            self.emit_name(Op::IMPORT_FROM, part);
            self.emit_all(&[Op::ROT_TWO, Op::POP_TOP]);
        }
        self.variable(target, Access::Store);
    }
}
