//! `try` and `with`, and the `return`, `break` and `continue` that leave them.
//!
//! Clean-up code is emitted once for each way out, so nothing at run time remembers why it is running.

use super::{Access, Compiler, Label};
use crate::runtime::ops::Awaited;
use crate::syntax::Span;
use crate::syntax::tree::*;
use crate::vm::opcode::Op;
use crate::vm::program::Origin;

#[derive(Clone, Copy)]
pub(super) enum Enclosing<'a> {
    Loop {
        next: Label,
        end: Label,
        has_iterator: bool,
    },
    TryExcept,
    TryFinally(&'a [Stmt]),
    Except(Option<&'a Variable>),
    /// A `finally` block that an exception has entered.
    FinallyAfterException,
    /// A `finally` block that a `return` has entered, with its value on the stack.
    FinallyAfterReturn,
    With {
        manager: Span,
        is_async: bool,
    },
}

const DROP_EXCEPTION: &[Op] = &[Op::POP_TOP; 3];

impl<'a> Compiler<'a> {
    pub(super) fn enclosed(&mut self, enclosing: Enclosing<'a>, body: &'a [Stmt]) {
        self.enclosing.push(enclosing);
        self.block(body);
        self.enclosing.pop();
    }

    /// A block, and the clean-up for reaching its end.
    fn guarded(&mut self, enclosing: Enclosing<'a>, body: &'a [Stmt]) {
        self.enclosed(enclosing, body);
        self.clean_up(enclosing, false);
    }

    /// With `keeps_top`, the value on top of the stack is one being returned.
    fn clean_up(&mut self, enclosing: Enclosing<'a>, keeps_top: bool) {
        let bury = |this: &mut Self, rotation| this.emit_all(&[rotation][..usize::from(keeps_top)]);
        match enclosing {
            Enclosing::Loop { has_iterator: false, .. } => {}
            Enclosing::Loop { .. } | Enclosing::FinallyAfterReturn => {
                bury(self, Op::ROT_TWO);
                self.emit(Op::POP_TOP);
            }
            Enclosing::TryExcept => self.emit(Op::POP_BLOCK),
            Enclosing::TryFinally(finally) => {
                self.emit(Op::POP_BLOCK);
                if keeps_top { self.enclosed(Enclosing::FinallyAfterReturn, finally) } else { self.block(finally) }
            }
            Enclosing::Except(name) => {
                if name.is_some() {
                    self.emit(Op::POP_BLOCK);
                }
                bury(self, Op::ROT_TWO);
                self.emit(Op::POP_EXCEPT);
                name.into_iter().for_each(|name| self.unbind(name));
            }
            Enclosing::FinallyAfterException => {
                bury(self, Op::ROT_FOUR);
                self.emit_all(DROP_EXCEPTION);
                bury(self, Op::ROT_TWO);
                self.emit(Op::POP_EXCEPT);
            }
            Enclosing::With { manager, is_async } => self.blaming(manager, |this| {
                this.emit(Op::POP_BLOCK);
                bury(this, Op::ROT_TWO);
                this.load_none();
                this.emit_all(&[Op::DUP_TOP; 2]);
                this.emit_with(Op::CALL_FUNCTION, 3);
                if is_async {
                    this.await_top(Awaited::Exit);
                }
                this.emit(Op::POP_TOP);
            }),
        }
    }

    /// Cleans up all but the outermost `kept` of the enclosing statements.
    fn leave_all_but(&mut self, kept: usize, keeps_top: bool) {
        let (all, origin) = (self.enclosing.clone(), self.origin);
        for &innermost in all[kept..].iter().rev() {
            self.enclosing.pop();
            self.clean_up(innermost, keeps_top);
        }
        (self.enclosing, self.origin) = (all, origin);
    }

    pub(super) fn return_statement(&mut self, value: Option<&'a Expr>) {
        let computed = value.filter(|value| !matches!(value.kind, ExprKind::Constant(_)));
        computed.into_iter().for_each(|value| self.expression(value));
        self.leave_all_but(0, computed.is_some());
        if computed.is_none() {
            self.expression_or_none(value);
        }
        self.emit(Op::RETURN_VALUE);
    }

    pub(super) fn leave_loop(&mut self, is_break: bool) {
        for (at, &enclosing) in self.enclosing.iter().enumerate().rev() {
            if let Enclosing::Loop { next, end, .. } = enclosing {
                self.leave_all_but(if is_break { at } else { at + 1 }, false);
                return self.jump(Op::JUMP_ABSOLUTE, if is_break { end } else { next });
            }
        }
    }

    /// Storing first makes the deletion safe even if the handler has deleted the variable itself.
    fn unbind(&mut self, variable: &Variable) {
        self.load_none();
        self.variable(variable, Access::Store);
        self.variable(variable, Access::Delete);
    }

    pub(super) fn try_statement(
        &mut self,
        body: &'a [Stmt],
        handlers: &'a [Handler],
        otherwise: &'a [Stmt],
        finally: &'a [Stmt],
    ) {
        if finally.is_empty() {
            return self.try_except(body, handlers, otherwise);
        }
        let raised = self.jump_ahead(Op::SETUP_FINALLY);
        self.enclosing.push(Enclosing::TryFinally(finally));
        self.try_except(body, handlers, otherwise);
        self.enclosing.pop();
        self.clean_up(Enclosing::TryFinally(finally), false);
        let end = self.jump_ahead(Op::JUMP_FORWARD);
        self.place(raised);
        self.enclosed(Enclosing::FinallyAfterException, finally);
        self.emit(Op::RERAISE);
        self.place(end);
    }

    fn try_except(&mut self, body: &'a [Stmt], handlers: &'a [Handler], otherwise: &'a [Stmt]) {
        if handlers.is_empty() {
            self.block(body);
            return self.block(otherwise);
        }
        let raised = self.jump_ahead(Op::SETUP_FINALLY);
        self.guarded(Enclosing::TryExcept, body);
        let (succeeded, end) = (self.jump_ahead(Op::JUMP_FORWARD), self.label());
        self.place(raised);
        handlers.iter().for_each(|handler| self.handler(handler, end));
        self.emit(Op::RERAISE);
        self.place(succeeded);
        self.block(otherwise);
        self.place(end);
    }

    fn handler(&mut self, handler: &'a Handler, end: Label) {
        self.origin = Origin::at(handler.span);
        let unmatched = self.label();
        if let Some(class) = &handler.class {
            self.emit(Op::DUP_TOP);
            self.expression(class);
            self.jump(Op::JUMP_IF_NOT_EXC_MATCH, unmatched);
        }
        let named = handler.name.as_ref().map(|name| {
            self.emit(Op::POP_TOP);
            self.variable(name, Access::Store);
            self.emit(Op::POP_TOP);
            (name, self.jump_ahead(Op::SETUP_FINALLY))
        });
        if named.is_none() {
            self.emit_all(DROP_EXCEPTION);
        }
        self.guarded(Enclosing::Except(handler.name.as_ref()), &handler.body);
        self.jump(Op::JUMP_FORWARD, end);
        if let Some((name, raised)) = named {
            self.place(raised);
            self.unbind(name);
            self.emit(Op::RERAISE);
        }
        self.place(unmatched);
    }

    pub(super) fn with_statement(
        &mut self,
        manager: &'a Expr,
        target: Option<&'a Target>,
        body: &'a [Stmt],
        is_async: bool,
    ) {
        self.expression(manager);
        let raised = self.blaming(manager.span, |this| {
            if is_async {
                this.emit(Op::BEFORE_ASYNC_WITH);
                this.await_top(Awaited::Enter);
            }
            this.jump_ahead(if is_async { Op::SETUP_ASYNC_WITH } else { Op::SETUP_WITH })
        });
        match target {
            Some(target) => self.target(target, Access::Store),
            None => self.emit(Op::POP_TOP),
        }
        self.guarded(Enclosing::With { manager: manager.span, is_async }, body);
        let end = self.jump_ahead(if is_async { Op::JUMP_ABSOLUTE } else { Op::JUMP_FORWARD });
        self.place(raised);
        self.blaming(manager.span, |this| {
            this.emit(Op::WITH_EXCEPT_START);
            if is_async {
                this.await_top(Awaited::Exit);
            }
            let suppressed = this.jump_ahead(Op::POP_JUMP_IF_TRUE);
            this.emit(Op::RERAISE);
            this.place(suppressed);
            this.clean_up(Enclosing::FinallyAfterException, false);
            this.emit(Op::POP_TOP);
        });
        self.place(end);
    }
}
