//! Expressions whose truth decides which continuation is taken.

use super::Compiler;
use super::flow::{Flow, Link};
use crate::cps::closure::Unlinked;
use crate::cps::operand::Operand;
use crate::cps::steps::operator;
use crate::runtime::exec::constant_value;
use crate::runtime::prelude::*;
use crate::syntax::tree::{CompareOp, Expr, ExprKind};

impl Compiler<'_> {
    /// Adds a step that branches. The flow goes on where it is true; the other way is returned.
    pub(super) fn branch(&mut self, step: Unlinked) -> Flow {
        let step = self.then(step);
        self.flow.fork(step, Link::Other)
    }

    pub(super) fn inverted(&mut self, otherwise: Flow) -> Flow {
        std::mem::replace(&mut self.flow, otherwise)
    }

    /// The flow goes on where `test` is true; the other way is returned.
    pub(super) fn condition(&mut self, test: &Expr) -> PyResult<Flow> {
        self.within(test.span, |this| match &test.kind {
            ExprKind::Constant(constant) => {
                Ok(if ops::is_true(&constant_value(constant))? { Flow::default() } else { this.flow.take() })
            }
            ExprKind::Not(operand) => this.condition(operand).map(|otherwise| this.inverted(otherwise)),
            ExprKind::And(operands) => operands.iter().try_fold(Flow::default(), |mut failed, operand| {
                failed.join(this.condition(operand)?);
                Ok(failed)
            }),
            ExprKind::Or(operands) => {
                let mut passed = Flow::default();
                for operand in operands {
                    let otherwise = this.condition(operand)?;
                    passed.join(this.inverted(otherwise));
                }
                Ok(this.inverted(passed))
            }
            // This is how `match` binds a name between two of its tests.
            ExprKind::Compare(first, rest)
                if let (
                    ExprKind::Bind(variable, value),
                    [(CompareOp::Is, Expr { kind: ExprKind::Variable(same), .. })],
                ) = (&first.kind, &rest[..])
                    && same.hidden_slot().is_some() =>
            {
                let value = this.value(value)?;
                this.assign_variable(variable, value);
                Ok(Flow::default())
            }
            ExprKind::Compare(first, rest) => {
                this.chain(first, rest, |this, op, left, right, _| this.branch_on_relation(op, left, right))
            }
            _ => this.value(test).map(|value| this.branch(operator::branch_on_truth(value))),
        })
    }

    fn branch_on_relation(&mut self, op: CompareOp, left: Operand, right: Operand) -> Flow {
        let otherwise = self.branch(match op {
            CompareOp::Order(op) => operator::branch_on_order(op, left, right),
            CompareOp::Is | CompareOp::IsNot => operator::branch_on_identity(left, right),
            CompareOp::In | CompareOp::NotIn => operator::branch_on_membership(left, right),
        });
        if matches!(op, CompareOp::IsNot | CompareOp::NotIn) { self.inverted(otherwise) } else { otherwise }
    }

    /// Runs `link` on each pair of a comparison chain, telling it whether the pair is the last. It gives the
    /// way on which the chain has failed; all those ways are returned.
    fn chain(
        &mut self,
        first: &Expr,
        rest: &[(CompareOp, Expr)],
        link: impl Fn(&mut Self, CompareOp, Operand, Operand, bool) -> Flow,
    ) -> PyResult<Flow> {
        let (mut left, mut failed) = (self.value(first)?, Flow::default());
        for (index, (op, right)) in rest.iter().enumerate() {
            let [earlier, right] = self.after(left, right)?;
            if index + 1 == rest.len() {
                failed.join(link(self, *op, earlier, right, true));
                break;
            }
            left = self.keep(right);
            let otherwise = link(self, *op, earlier, left.shared(), false);
            let going_on = self.inverted(otherwise);
            self.discard(left.clone());
            failed.join(self.inverted(going_on));
        }
        Ok(failed)
    }

    pub(super) fn comparison_value(&mut self, first: &Expr, rest: &[(CompareOp, Expr)]) -> PyResult<Operand> {
        let failed = self.chain(first, rest, |this, op, left, right, is_last| {
            let result = this.produce(operator::relation(op, left, right));
            if is_last { Flow::default() } else { this.leave_unless(result, true) }
        })?;
        self.flow.join(failed);
        Ok(Operand::Input)
    }

    /// Goes on, without the value, if its truth is `wanted`. The way returned carries the value.
    fn leave_unless(&mut self, value: Operand, wanted: bool) -> Flow {
        let temporaries = self.temporaries;
        let value = self.keep(value);
        let otherwise = self.branch(operator::branch_on_truth(value.shared()));
        let going_on = if wanted { self.inverted(otherwise) } else { otherwise };
        self.make_input(value.clone());
        let leaving = self.inverted(going_on);
        self.discard(value);
        self.temporaries = temporaries;
        leaving
    }

    /// `and` goes on past true operands, and `or` past false ones.
    pub(super) fn short_circuit(&mut self, operands: &[Expr], goes_on_if: bool) -> PyResult<Operand> {
        let mut decided = Flow::default();
        for (index, operand) in operands.iter().enumerate() {
            let value = self.value(operand)?;
            if index + 1 == operands.len() {
                self.make_input(value);
            } else {
                decided.join(self.leave_unless(value, goes_on_if));
            }
        }
        self.flow.join(decided);
        Ok(Operand::Input)
    }

    /// Compiles the first of `cases` where `test` is true, and the second where it is false.
    pub(super) fn either<T>(
        &mut self,
        test: &Expr,
        cases: [T; 2],
        compile: impl Fn(&mut Self, T) -> PyResult<()>,
    ) -> PyResult<()> {
        let [if_true, if_false] = cases;
        let otherwise = self.condition(test)?;
        compile(self, if_true)?;
        let finished = self.inverted(otherwise);
        compile(self, if_false)?;
        self.flow.join(finished);
        Ok(())
    }

    pub(super) fn truth_value(&mut self, test: &Expr) -> PyResult<Operand> {
        self.either(test, [true, false], |this, truth| {
            this.make_input(Operand::Constant(truth.into()));
            Ok(())
        })?;
        Ok(Operand::Input)
    }
}
