//! Expressions.

use super::Compiler;
use super::flow::Link;
use crate::cps::operand::Operand;
use crate::cps::steps::{self, attribute, generator, item, operator, variable};
use crate::runtime::containers::Slice;
use crate::runtime::exec::constant_value;

use crate::runtime::ops::Awaited;
use crate::runtime::prelude::*;
use crate::runtime::text::join_pieces;
use crate::syntax::tree::{Constant, Expr, ExprKind, FStringPart, FunctionExpr, Place, Variable};

pub(super) const NONE: Operand = Operand::Constant(Value::NONE);

impl Compiler<'_> {
    /// Whether the expression is an operand as it stands, and takes no step.
    pub(super) fn is_in_place(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Constant(_) => true,
            ExprKind::Variable(Variable { place: Place::Local(slot), .. }) => self.is_readable(*slot),
            _ => false,
        }
    }

    fn is_readable(&self, slot: u32) -> bool {
        self.flow.bound.contains(slot) && !self.volatile.contains(slot)
    }

    /// Evaluates expressions in order, for one step to use. At most one of them ends up as the input.
    pub(super) fn operands(&mut self, exprs: &[&Expr]) -> PyResult<Vec<Operand>> {
        let last_computed = exprs.iter().rposition(|expr| !self.is_in_place(expr));
        let mut operands = Vec::with_capacity(exprs.len());
        for (index, expr) in exprs.iter().enumerate() {
            let operand = self.value(expr)?;
            operands.push(if Some(index) == last_computed { operand } else { self.keep(operand) });
        }
        Ok(operands)
    }

    /// Evaluates `expr` after `earlier`, and gives both for one step to use.
    pub(super) fn after(&mut self, earlier: Operand, expr: &Expr) -> PyResult<[Operand; 2]> {
        let earlier = if self.is_in_place(expr) { earlier } else { self.keep(earlier) };
        Ok([earlier, self.value(expr)?])
    }

    pub(super) fn pair(&mut self, first: &Expr, second: &Expr) -> PyResult<[Operand; 2]> {
        let first = self.value(first)?;
        self.after(first, second)
    }

    pub(super) fn kept(&mut self, expr: &Expr) -> PyResult<Operand> {
        self.value(expr).map(|value| self.keep(value))
    }

    pub(super) fn value_or_none(&mut self, expr: Option<&Expr>) -> PyResult<Operand> {
        expr.map_or(Ok(NONE), |expr| self.value(expr))
    }

    /// The result is never a temporary.
    pub(super) fn value(&mut self, expr: &Expr) -> PyResult<Operand> {
        self.within(expr.span, |this| this.value_of(expr))
    }

    fn value_of(&mut self, expr: &Expr) -> PyResult<Operand> {
        let step = match &expr.kind {
            ExprKind::Constant(constant) => return Ok(self.constant(constant)),
            ExprKind::Variable(variable) => return Ok(self.load(variable)),
            ExprKind::CellOf(slot) => variable::load_cell_itself(*slot),
            // No expression reads one of the front end's own variables on both sides of binding it.
            ExprKind::Bind(variable, value) if let Some(slot) = variable.hidden_slot() => {
                let value = self.value(value)?;
                self.assign_variable(variable, value);
                return Ok(Operand::Slot(slot));
            }
            ExprKind::Bind(variable, value) => {
                let value = self.kept(value)?;
                if let Place::Local(slot) = variable.place {
                    self.volatile.insert(slot);
                }
                self.assign_variable(variable, value.shared());
                variable::pass(value)
            }
            ExprKind::Attribute(object, name) => attribute::get(self.value(object)?, Name::new(name)),
            ExprKind::Subscript(container, key) if let ExprKind::Slice { start, stop, step } = &key.kind => {
                item::get_slice(self.optional_operands([
                    Some(container),
                    start.as_deref(),
                    stop.as_deref(),
                    step.as_deref(),
                ])?)
            }
            ExprKind::Subscript(container, key) => {
                let [container, key] = self.pair(container, key)?;
                item::get(container, key)
            }
            ExprKind::Slice { start, stop, step } => return self.slice([start, stop, step].map(Option::as_deref)),
            ExprKind::Unary(op, operand) => operator::unary(*op, self.value(operand)?),
            ExprKind::Not(_) => return self.truth_value(expr),
            ExprKind::Binary(op, left, right) => {
                let [left, right] = self.pair(left, right)?;
                operator::binary(*op, left, right, operator::Otherwise::Compute { in_place: false, assigned: None })
            }
            ExprKind::Compare(first, rest) => return self.comparison_value(first, rest),
            ExprKind::And(operands) => return self.short_circuit(operands, true),
            ExprKind::Or(operands) => return self.short_circuit(operands, false),
            ExprKind::Conditional { test, then, otherwise } => {
                return self
                    .either(test, [then, otherwise], |this, expr| this.value(expr).map(|it| drop(this.make_input(it))))
                    .map(|()| Operand::Input);
            }
            ExprKind::Call(callee, arguments) => return self.call(callee, arguments),
            &ExprKind::Intrinsic(intrinsic, ref arguments) => {
                let arguments = self.operands(&Vec::from_iter(arguments))?;
                steps::intrinsic(intrinsic, arguments)
            }
            ExprKind::Display(kind, items) => return self.display(*kind, items, None),
            ExprKind::Dict(entries) => return self.dict_display(entries),
            ExprKind::Comprehension(comprehension) => return self.comprehension(comprehension),
            ExprKind::GeneratorExpr { unit, iterable, is_async } => {
                steps::build::generator_expression(self.code.child(*unit), self.value(iterable)?, *is_async)
            }
            ExprKind::Function(function) => return self.function(function),
            ExprKind::Class { unit, arguments } => {
                let [bases, keywords] = self.gathered_arguments(arguments, NONE)?;
                steps::build::class(self.code.child(*unit), bases, keywords)
            }
            ExprKind::FString(parts) => return self.formatted(parts),
            ExprKind::Yield(value) => {
                let value = self.value_or_none(value.as_deref())?;
                let step = self.end(generator::yield_value(value));
                self.open(step, &[Link::Landing, Link::SentNone]);
                return Ok(Operand::Input);
            }
            ExprKind::YieldFrom(source) => return self.value(source).and_then(|source| self.delegate(source, None)),
            ExprKind::Await(source) => {
                return self.value(source).and_then(|source| self.delegate(source, Some(Awaited::Expression)));
            }
        };
        Ok(self.produce(step))
    }

    fn constant(&mut self, constant: &Constant) -> Operand {
        let value = constant_value(constant);
        Operand::Constant(match value.word().is_object() {
            true => self.constants.entry(format!("{constant:?}")).or_insert(value).clone(),
            false => value,
        })
    }

    pub(super) fn load(&mut self, variable: &Variable) -> Operand {
        if let Place::Local(slot) = variable.place {
            if self.is_readable(slot) {
                return Operand::Slot(slot);
            }
            self.flow.bound.insert(slot);
        }
        self.produce(variable::load(Name::new(&variable.name), variable.place))
    }

    /// `yield from source`, or `await source` if there is an origin.
    pub(super) fn delegate(&mut self, source: Operand, origin: Option<Awaited>) -> PyResult<Operand> {
        let Some(slot) = self.code.delegate_slot else {
            raise!(SystemError, "delegation in a unit that has no delegate")
        };
        // No checkpoint may come between these two.
        let start = self.end(generator::delegate_to(source, slot, origin));
        let delegation = self.detached(generator::delegation(slot));
        start.next.set(delegation);
        self.open(delegation, &[Link::Done]);
        Ok(self.produce(variable::clear_and_pass(slot)))
    }

    /// As `operands`, with `None` for an expression that is left out.
    fn optional_operands<const N: usize>(&mut self, exprs: [Option<&Expr>; N]) -> PyResult<[Operand; N]> {
        let mut given = self.operands(&Vec::from_iter(exprs.into_iter().flatten()))?.into_iter();
        Ok(exprs.map(|expr| expr.and_then(|_| given.next()).unwrap_or(NONE)))
    }

    fn slice(&mut self, bounds: [Option<&Expr>; 3]) -> PyResult<Operand> {
        Ok(match self.optional_operands(bounds)? {
            [Operand::Constant(start), Operand::Constant(stop), Operand::Constant(step)] => {
                Operand::Constant(Slice { start, stop, step }.into())
            }
            bounds => {
                self.produce(steps::compute(bounds, |_, [start, stop, step]| Ok(Slice { start, stop, step }.into())))
            }
        })
    }

    fn function(&mut self, function: &FunctionExpr) -> PyResult<Operand> {
        let defaults = match self.operands(&Vec::from_iter(&function.defaults))? {
            defaults if defaults.is_empty() => NONE,
            defaults => self.produce(steps::build::collection(crate::syntax::tree::Collection::Tuple, defaults)),
        };
        let defaults = self.keep(defaults);
        let values = self.operands(&Vec::from_iter(function.keyword_defaults.iter().map(|(_, value)| value)))?;
        let names = function.keyword_defaults.iter().map(|(name, _)| Operand::Constant(Name::new(name).into()));
        let entries: Vec<_> = names.zip(values).flat_map(<[Operand; 2]>::from).collect();
        let keyword_defaults = if entries.is_empty() { NONE } else { self.produce(steps::build::dict(entries)) };
        let annotate = function.annotate.map(|unit| self.code.child(unit));
        Ok(self.produce(steps::build::function(self.code.child(function.unit), defaults, keyword_defaults, annotate)))
    }

    fn formatted(&mut self, parts: &[FStringPart]) -> PyResult<Operand> {
        let last_field = parts.iter().rposition(|part| matches!(part, FStringPart::Field { .. }));
        let mut pieces = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let piece = match part {
                FStringPart::Text(text) => Operand::Constant(Value::from(&**text)),
                &FStringPart::Field { ref value, conversion, ref spec } => self.within(value.span, |this| {
                    let value = this.value(value)?;
                    let [value, spec] = if let Some(spec) = spec { this.after(value, spec)? } else { [value, NONE] };
                    Ok(this.produce(steps::build::field(value, conversion, spec)))
                })?,
            };
            pieces.push(if Some(index) == last_field { piece } else { self.keep(piece) });
        }
        Ok(match &pieces[..] {
            [only] => only.clone(),
            _ => self.produce(steps::compute_from_all(pieces, |_, pieces| join_pieces(pieces))),
        })
    }
}
