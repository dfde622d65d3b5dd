//! `try` and `with`: regions with a handler, and clean-up on each way out of them.

use super::Compiler;
use super::expression::NONE;
use super::flow::{Escapes, Flow, Link};
use super::loops::Body;
use crate::cps::closure::Cont;
use crate::cps::operand::Operand;
use crate::cps::steps::call::Call;
use crate::cps::steps::callee::LookedUp;
use crate::cps::steps::{self, exception, operator, variable};
use crate::runtime::call::begin_call;
use crate::runtime::error::matches_clause;
use crate::runtime::ops::Awaited;
use crate::runtime::prelude::*;
use crate::syntax::tree::{Block, Expr, Handler, Stmt, Target};

/// Why a `finally` block is running. It is compiled once, and this says what comes after it.
#[derive(Clone, Copy)]
enum Reason {
    End,
    Break,
    Continue,
    Return,
    Exception,
}

impl Reason {
    fn value(self) -> Value {
        (self as i32).into()
    }
}

impl<'code> Compiler<'code> {
    /// A handler that starts handling the exception, and the flow out of it.
    fn handling_handler(&mut self, saved: u32) -> (Cont, Flow) {
        let catch = self.detached(exception::catch_and_handle(self.temporaries, saved));
        (catch, self.flow.fork(catch, Link::Next))
    }

    /// Compiles `body` with this handler, and returns its escapes, which must pass some clean-up.
    fn protected(&mut self, handler: Cont, body: Body<'_, 'code>) -> PyResult<Escapes> {
        let outer = (self.handler.replace(handler), std::mem::take(&mut self.escapes));
        self.cleanups += 1;
        body(self)?;
        self.cleanups -= 1;
        self.handler = outer.0;
        Ok(std::mem::replace(&mut self.escapes, outer.1))
    }

    /// Puts `cleanup` on the flow and on each escape, and sends the escapes on outwards.
    fn clean_up(&mut self, escapes: Escapes, cleanup: Body<'_, 'code>) -> PyResult<()> {
        let ended = self.flow.take();
        let jumps = [(Reason::Break, self.span, escapes.breaks), (Reason::Continue, self.span, escapes.continues)];
        let returns = escapes.returns.into_iter().map(|(span, flow)| (Reason::Return, span, flow));
        for (reason, span, flow) in jumps.into_iter().chain(returns).filter(|(.., flow)| flow.is_reachable()) {
            self.flow = flow;
            self.within(self.span, |this| {
                let result = if let Reason::Return = reason { this.keep(Operand::Input) } else { NONE };
                cleanup(this)?;
                this.span = span;
                this.escape(reason, result);
                Ok(())
            })?;
        }
        self.flow = ended;
        if self.flow.is_reachable() { cleanup(self) } else { Ok(()) }
    }

    fn escape(&mut self, reason: Reason, result: Operand) {
        match reason {
            Reason::Break => self.escapes.breaks.join(self.flow.take()),
            Reason::Continue => self.escapes.continues.join(self.flow.take()),
            Reason::Return => self.return_value(result),
            Reason::End | Reason::Exception => {}
        }
    }

    /// Runs `cleanup` on every way out of `body`, exceptions included. It is compiled once for each.
    fn with_cleanup(&mut self, body: Body<'_, 'code>, cleanup: Body<'_, 'code>) -> PyResult<()> {
        let catch = self.detached(exception::catch(self.temporaries));
        let failed = self.flow.fork(catch, Link::Landing);
        let escapes = self.protected(catch, body)?;
        let ended = self.inverted(failed);
        self.within(self.span, |this| {
            let exception = this.keep(Operand::Input);
            cleanup(this)?;
            Ok(this.end(exception::propagate(exception)))
        })?;
        self.flow = ended;
        self.clean_up(escapes, cleanup)
    }

    /// `body` runs while an exception is being handled; `saved` has the one before.
    fn while_handling(&mut self, saved: u32, body: Body<'_, 'code>) -> PyResult<()> {
        self.with_cleanup(body, &|this| {
            this.then(exception::stop_handling(saved));
            Ok(())
        })
    }

    fn handled(&self) -> PyResult<Operand> {
        self.code
            .handled_slot
            .map(Operand::Slot)
            .ok_or_else(|| Exc::SystemError.raise("a handler in a unit that has none"))
    }

    pub(super) fn try_except(&mut self, body: &Block, handlers: &[Handler], otherwise: &Block) -> PyResult<()> {
        if handlers.is_empty() {
            return self.block(body);
        }
        let saved = self.temporary();
        let (catch, caught) = self.handling_handler(saved);
        let outer = self.handler.replace(catch);
        self.block(body)?;
        self.handler = outer;
        self.block(otherwise)?;

        let (succeeded, unmatched) = (self.inverted(caught), RefCell::new(Flow::default()));
        self.while_handling(saved, &|this| {
            let mut finished = Flow::default();
            for handler in handlers {
                let unmatched = this.within(handler.span, |this| this.except_clause(handler))?;
                finished.join(this.inverted(unmatched));
            }
            unmatched.replace(this.inverted(finished));
            Ok(())
        })?;
        let handled = self.inverted(unmatched.take());
        self.end(exception::stop_handling_and_propagate(saved));
        self.flow = handled;
        self.flow.join(succeeded);
        Ok(())
    }

    /// Returns the way on which the clause does not match.
    fn except_clause(&mut self, handler: &Handler) -> PyResult<Flow> {
        let unmatched = match &handler.class {
            Some(class) => self.within(class.span, |this| {
                let operands = [this.handled()?, this.value(class)?];
                Ok(this.branch(steps::test(operands, |[exception, class]| matches_clause(exception, class))))
            })?,
            None => Flow::default(),
        };
        let Some(variable) = &handler.name else { return self.block(&handler.body).map(|()| unmatched) };
        let (name, place) = self.about_to_unbind(variable);
        self.assign_variable(variable, self.handled()?);
        self.with_cleanup(&|this| this.block(&handler.body), &|this| {
            // The body may have deleted it already.
            this.then(steps::perform([], move |at, []| {
                at.frame.store(name, place, Value::NONE).and_then(|()| at.frame.delete(name, place))
            }));
            Ok(())
        })?;
        Ok(unmatched)
    }

    pub(super) fn try_finally(&mut self, body: Body<'_, 'code>, finally: &[Stmt]) -> PyResult<()> {
        // `pending` has the value being returned, or the exception that was being handled before this one.
        let (why, pending) = (self.temporary(), self.temporary());
        let (catch, caught) = self.handling_handler(pending);
        let Escapes { breaks, continues, returns: statements } = self.protected(catch, body)?;
        let mut returns = Flow::default();
        statements.into_iter().for_each(|(_, flow)| returns.join(flow));

        let ways = [
            (Reason::End, self.flow.take()),
            (Reason::Break, breaks),
            (Reason::Continue, continues),
            (Reason::Return, returns),
            (Reason::Exception, caught),
        ];
        let (mut entered, mut reasons) = (Flow::default(), Vec::new());
        for (reason, flow) in ways.into_iter().filter(|(_, flow)| flow.is_reachable()) {
            self.flow = flow;
            if let Reason::Return = reason {
                self.store(Operand::Input, pending);
            }
            self.store(Operand::Constant(reason.value()), why);
            entered.join(self.flow.take());
            reasons.push(reason);
        }
        self.flow = entered;
        self.finally_block(finally, why, pending)?;
        self.span = finally.last().map_or(self.span, |last| last.span);

        let mut ended = Flow::default();
        for reason in reasons {
            if let Reason::Exception = reason {
                self.end(exception::stop_handling_and_propagate(pending));
                break;
            }
            let others = self.branch(operator::branch_on_slot(why, reason.value().word()));
            self.escape(reason, Operand::Temporary(pending));
            ended.join(self.inverted(others));
        }
        self.flow = ended;
        Ok(())
    }

    /// A block that leaves by any way but its end abandons what was pending.
    fn finally_block(&mut self, finally: &[Stmt], why: u32, pending: u32) -> PyResult<()> {
        let ended = RefCell::new(Flow::default());
        let body = |this: &mut Self| this.block(finally).map(|()| drop(ended.replace(this.flow.take())));
        self.with_cleanup(&body, &|this| {
            let no_exception = this.branch(operator::branch_on_slot(why, Reason::Exception.value().word()));
            this.then(exception::stop_handling(pending));
            this.flow.join(no_exception);
            this.then(variable::clear(pending));
            Ok(())
        })?;
        self.flow = ended.take();
        Ok(())
    }

    pub(super) fn with(
        &mut self,
        manager: &Expr,
        target: Option<&Target>,
        body: &Block,
        is_async: bool,
    ) -> PyResult<()> {
        self.span = manager.span;
        let (exit, saved) = (self.temporary(), self.temporary());
        let manager = self.value(manager)?;
        let enter = self.produce(steps::compute([manager], move |at, [manager]| {
            let (enter, bound_exit) = ops::context_methods(&manager, is_async)?;
            at.slot(exit).set(bound_exit);
            Ok(enter)
        }));
        let finish_call = |this: &mut Self, call, origin| {
            let result = this.produce(call);
            if is_async { this.delegate(result, Some(origin)) } else { Ok(result) }
        };
        let calling = |callee, operands| {
            Call { callee: LookedUp { value: callee, takes_receiver: None }, operands, keywords: Vec::new() }.step()
        };
        let entered = finish_call(self, calling(enter, Vec::new()), Awaited::Enter)?;

        let (catch, caught) = self.handling_handler(saved);
        let escapes = self.protected(catch, &|this| {
            match target {
                Some(target) => this.assign(target, entered.clone())?,
                None => this.discard(entered.clone()),
            }
            this.block(body)
        })?;
        self.clean_up(escapes, &|this| {
            let result = finish_call(this, calling(Operand::Temporary(exit), vec![NONE; 3]), Awaited::Exit)?;
            this.discard(result);
            Ok(())
        })?;

        let ended = self.inverted(caught);
        self.while_handling(saved, &|this| {
            let call = crate::cps::closure::Unlinked::general(move |at| {
                let arguments = ops::exit_arguments(&at.frame.handled().unwrap_or_default());
                steps::call::carry_on(at, begin_call(&at.slot(exit).take(), Args::new(&arguments))?)
            });
            let verdict = finish_call(this, call, Awaited::Exit)?;
            let unhandled = this.branch(operator::branch_on_truth(verdict));
            let suppressed = this.inverted(unhandled);
            this.end(exception::propagate(this.handled()?));
            this.flow = suppressed;
            Ok(())
        })?;
        self.flow.join(ended);
        Ok(())
    }
}
