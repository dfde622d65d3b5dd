//! Loops. Going round again is only a link back to an earlier step.

use super::Compiler;
use super::flow::{Flow, Link};
use crate::cps::operand::Operand;
use crate::cps::steps::{self, exception, iterate, variable};
use crate::runtime::ops::Awaited;
use crate::runtime::prelude::*;
use crate::syntax::tree::{Expr, ExprKind, Stmt, Target};

pub(super) type Body<'a, 'code> = &'a dyn Fn(&mut Compiler<'code>) -> PyResult<()>;

fn has_constant_case(test: &Expr) -> bool {
    match &test.kind {
        ExprKind::Constant(_) => true,
        ExprKind::Not(operand) => has_constant_case(operand),
        ExprKind::And(operands) | ExprKind::Or(operands) => operands.iter().any(has_constant_case),
        _ => false,
    }
}

impl<'code> Compiler<'code> {
    /// Compiles a pass and links it back to the step that was emitted at `head`. Returns its `break`s.
    fn pass(&mut self, head: usize, body: Body<'_, 'code>) -> PyResult<Flow> {
        let outer = (self.escapes.breaks.take(), self.escapes.continues.take());
        self.at_statement_start = true;
        body(self)?;
        self.at_statement_start = false;
        self.flow.join(std::mem::replace(&mut self.escapes.continues, outer.1));
        self.flow.lead_to(self.emitted[head]);
        self.emitted[head].is_interruptible.set(true);
        Ok(std::mem::replace(&mut self.escapes.breaks, outer.0))
    }

    /// The flow goes on where the test fails. Returns the `break`s.
    pub(super) fn while_loop(&mut self, test: &Expr, body: &[Stmt]) -> PyResult<Flow> {
        let head = self.emitted.len();
        // Testing burns fuel, but a test with a constant in it can pass without a step.
        if has_constant_case(test) {
            self.then(steps::checkpoint());
        }
        let finished = self.condition(test)?;
        let breaks = self.pass(head, &|this| this.block(body))?;
        self.flow = finished;
        Ok(breaks)
    }

    /// The flow goes on where the items run out. Returns the `break`s.
    pub(super) fn for_loop(
        &mut self,
        target: &Target,
        iterable: &Expr,
        is_async: bool,
        body: Body<'_, 'code>,
    ) -> PyResult<Flow> {
        let statement = self.span;
        self.within(iterable.span, |this| {
            let source = this.value(iterable)?;
            // A generator expression was given its iterator, and must not ask for another.
            let iterator = match &iterable.kind {
                ExprKind::Variable(variable) if &*variable.name == ".0" => source,
                _ if is_async => this.produce(steps::compute([source], |_, [source]| ops::async_iter(&source))),
                _ => this.produce(iterate::iterator_of(source)),
            };
            let slot = this.name(iterator);
            let head = this.emitted.len();
            let finished = if is_async { this.await_item(slot)? } else { this.next_item(slot) };
            this.assign(target, Operand::Input)?;

            let outer_returns = this.escapes.returns.len();
            let mut breaks = this.within(statement, |this| this.pass(head, body))?;
            let mut returns = this.escapes.returns.split_off(outer_returns);
            for leaving in
                returns.iter_mut().map(|(_, flow)| flow).chain([&mut breaks]).filter(|flow| flow.is_reachable())
            {
                this.flow = leaving.take();
                this.then(variable::clear(slot));
                *leaving = this.flow.take();
            }
            this.escapes.returns.append(&mut returns);
            this.flow = finished;
            this.then(iterate::end_loop(slot));
            Ok(breaks)
        })
    }

    /// The flow goes on with the item. The way returned carries a value to discard.
    fn next_item(&mut self, iterator: u32) -> Flow {
        let step = self.end(iterate::advance(iterator));
        step.awaits_item.set(true);
        self.open(step, &[Link::Result, Link::Landing]);
        self.flow.fork(step, Link::Done)
    }

    fn await_item(&mut self, iterator: u32) -> PyResult<Flow> {
        let catch = self.detached(exception::catch(self.temporaries));
        let outer = self.handler.replace(catch);
        self.delegate(Operand::Slot(iterator), Some(Awaited::Next))?;
        self.handler = outer;

        let with_item = self.inverted(self.flow.fork(catch, Link::Landing));
        let exception = self.name(Operand::Input);
        let is_other = self.branch(steps::test([Operand::Slot(exception)], |[it]| {
            Ok(it.is_instance(Exc::StopAsyncIteration.class()))
        }));
        self.make_input(Operand::Temporary(exception));
        let finished = self.inverted(is_other);
        self.end(exception::propagate(Operand::Temporary(exception)));
        self.flow = with_item;
        Ok(finished)
    }
}
