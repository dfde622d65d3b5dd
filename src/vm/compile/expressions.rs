//! Expressions, each of which leaves one value on the stack.

use super::{Access, Compiler, Label};
use crate::runtime::ops::Awaited;
use crate::syntax::Span;
use crate::syntax::tree::*;
use crate::vm::opcode::{HAS_SPEC, Op};

impl<'a> Compiler<'a> {
    pub(super) fn expression(&mut self, expression: &'a Expr) {
        self.within(expression.span, |this| this.evaluate(expression));
    }

    pub(super) fn expression_or_none(&mut self, expression: Option<&'a Expr>) {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.load_none(),
        }
    }

    fn apply(&mut self, op: Op, operands: &[&'a Expr]) {
        operands.iter().for_each(|operand| self.expression(operand));
        self.emit(op);
    }

    fn evaluate(&mut self, expression: &'a Expr) {
        match &expression.kind {
            ExprKind::Constant(constant) => self.load_constant(constant),
            ExprKind::Variable(variable) => self.variable(variable, Access::Load),
            ExprKind::CellOf(slot) => self.emit_with(Op::LOAD_CLOSURE, self.cell_index(Place::Cell(*slot))),
            ExprKind::Bind(variable, value) => {
                self.apply(Op::DUP_TOP, &[value]);
                self.variable(variable, Access::Store);
            }
            ExprKind::Attribute(object, name) => {
                self.expression(object);
                self.attribute(Op::LOAD_ATTR, name, expression.span);
            }
            ExprKind::Subscript(container, key) => self.apply(Op::BINARY_SUBSCR, &[container, key]),
            ExprKind::Slice { start, stop, step } => {
                self.expression_or_none(start.as_deref());
                self.expression_or_none(stop.as_deref());
                step.iter().for_each(|step| self.expression(step));
                self.emit_with(Op::BUILD_SLICE, 2 + u32::from(step.is_some()));
            }
            ExprKind::Unary(UnaryOp::Negative, operand) => self.apply(Op::UNARY_NEGATIVE, &[operand]),
            ExprKind::Unary(UnaryOp::Positive, operand) => self.apply(Op::UNARY_POSITIVE, &[operand]),
            ExprKind::Unary(UnaryOp::Invert, operand) => self.apply(Op::UNARY_INVERT, &[operand]),
            ExprKind::Not(operand) => self.apply(Op::UNARY_NOT, &[operand]),
            ExprKind::Binary(op, left, right) => self.apply(Op::binary(*op), &[left, right]),
            ExprKind::Compare(first, links) => {
                if let Some(failed) = self.comparisons(first, links, Op::JUMP_IF_FALSE_OR_POP) {
                    let end = self.jump_ahead(Op::JUMP_FORWARD);
                    self.place(failed);
                    self.emit_all(&[Op::ROT_TWO, Op::POP_TOP]);
                    self.place(end);
                }
            }
            ExprKind::And(operands) => self.short_circuit(operands, Op::JUMP_IF_FALSE_OR_POP),
            ExprKind::Or(operands) => self.short_circuit(operands, Op::JUMP_IF_TRUE_OR_POP),
            ExprKind::Conditional { test, then, otherwise } => self.choose(test, then, otherwise, Self::expression),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments),
            ExprKind::Intrinsic(intrinsic, arguments) => {
                arguments.iter().for_each(|argument| self.expression(argument));
                self.emit_count(Op::CALL_INTRINSIC, self.tables.intrinsics.len());
                self.tables.intrinsics.push((*intrinsic, arguments.len() as u32));
            }
            ExprKind::Display(collection, items) => self.display(*collection, items, 0),
            ExprKind::Dict(entries) => self.dict_display(entries),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::GeneratorExpr { unit, iterable, is_async } => {
                self.make_function(*unit, 0);
                self.iterator(iterable, *is_async);
                self.emit_with(Op::CALL_FUNCTION, 1);
            }
            ExprKind::Function(function) => self.function(function),
            ExprKind::Class { unit, arguments } => self.class(*unit, arguments),
            ExprKind::FString(parts) => self.f_string(parts),
            ExprKind::Yield(value) => {
                self.expression_or_none(value.as_deref());
                self.emit(Op::YIELD_VALUE);
            }
            ExprKind::YieldFrom(iterable) => {
                self.apply(Op::GET_YIELD_FROM_ITER, &[iterable]);
                self.delegate();
            }
            ExprKind::Await(awaitable) => {
                self.expression(awaitable);
                self.await_top(Awaited::Expression);
            }
        }
    }

    /// In a chain of calls laid out a line each, errors start at the attribute's name. `access` ends with that name.
    pub(super) fn blamed_start(&self, name: &str, access: Span) -> u32 {
        let source = &self.code.unit.source;
        let name_start = access.end.saturating_sub(name.len() as u32);
        let is_split = source.line_of(access.start) != source.line_of(access.end);
        if is_split && source.slice(access).ends_with(name) { name_start } else { access.start }
    }

    pub(super) fn attribute(&mut self, op: Op, name: &str, access: Span) {
        self.blaming(Span { start: self.blamed_start(name, access), ..access }, |this| this.emit_name(op, name));
    }

    fn short_circuit(&mut self, operands: &'a [Expr], jump: Op) {
        let end = self.label();
        for (at, operand) in operands.iter().enumerate() {
            if at > 0 {
                self.jump(jump, end);
            }
            self.expression(operand);
        }
        self.place(end);
    }

    fn choose(&mut self, test: &'a Expr, then: &'a Expr, otherwise: &'a Expr, emit: impl Fn(&mut Self, &'a Expr)) {
        let failed = self.label();
        self.jump_if(test, false, failed);
        emit(self, then);
        let end = self.jump_ahead(Op::JUMP_FORWARD);
        self.place(failed);
        emit(self, otherwise);
        self.place(end);
    }

    /// In a chain, a link that fails takes the jump `on_failure` to the label returned, leaving its right operand.
    fn comparisons(&mut self, first: &'a Expr, links: &'a [(CompareOp, Expr)], on_failure: Op) -> Option<Label> {
        let failed = self.label();
        self.expression(first);
        for (at, (op, operand)) in links.iter().enumerate() {
            let is_last = at + 1 == links.len();
            match op {
                CompareOp::In | CompareOp::NotIn if is_last => self.searched(operand),
                _ => self.expression(operand),
            }
            if !is_last {
                self.emit_all(&[Op::DUP_TOP, Op::ROT_THREE]);
            }
            match *op {
                CompareOp::Order(order) => self.emit_with(Op::COMPARE_OP, order as u32),
                CompareOp::Is | CompareOp::IsNot => self.emit_with(Op::IS_OP, u32::from(*op == CompareOp::IsNot)),
                _ => self.emit_with(Op::CONTAINS_OP, u32::from(*op == CompareOp::NotIn)),
            }
            if !is_last {
                self.jump(on_failure, failed);
            }
        }
        (links.len() > 1).then_some(failed)
    }

    /// Jumps if the test's truth is `sense`, and leaves nothing on the stack either way.
    pub(super) fn jump_if(&mut self, test: &'a Expr, sense: bool, target: Label) {
        let jump = if sense { Op::POP_JUMP_IF_TRUE } else { Op::POP_JUMP_IF_FALSE };
        match &test.kind {
            ExprKind::Constant(Constant::Bool(true) | Constant::Int(1)) if !sense => {}
            ExprKind::Not(operand) => self.jump_if(operand, !sense, target),
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                let (deciding, end) = (matches!(test.kind, ExprKind::Or(_)), self.label());
                for (at, operand) in operands.iter().enumerate() {
                    if deciding == sense || at + 1 == operands.len() {
                        self.jump_if(operand, sense, target);
                    } else {
                        self.jump_if(operand, deciding, end);
                    }
                }
                self.place(end);
            }
            ExprKind::Conditional { test, then, otherwise } => {
                self.choose(test, then, otherwise, |this, chosen| this.jump_if(chosen, sense, target))
            }
            ExprKind::Compare(first, links) if links.len() > 1 => self.within(test.span, |this| {
                let failed = this.comparisons(first, links, Op::POP_JUMP_IF_FALSE);
                this.jump(jump, target);
                let end = this.jump_ahead(Op::JUMP_FORWARD);
                failed.into_iter().for_each(|failed| this.place(failed));
                this.emit(Op::POP_TOP);
                if !sense {
                    this.jump(Op::JUMP_ABSOLUTE, target);
                }
                this.place(end);
            }),
            _ => {
                self.expression(test);
                self.blaming(test.span, |this| this.jump(jump, target));
            }
        }
    }

    fn f_string(&mut self, parts: &'a [FStringPart]) {
        for part in parts {
            match part {
                FStringPart::Text(text) => self.load_constant(&Constant::Str(text.clone())),
                FStringPart::Field { value, conversion, spec } => self.field(value, *conversion, spec.as_ref()),
            }
        }
        if parts.len() != 1 {
            self.emit_count(Op::BUILD_STRING, parts.len());
        }
    }

    fn field(&mut self, value: &'a Expr, conversion: Option<Conversion>, spec: Option<&'a Expr>) {
        let mut flags = conversion.map_or(0, |conversion| conversion as u32 + 1);
        self.expression(value);
        self.blaming(value.span, |this| {
            if let Some(spec) = spec {
                // The conversion comes before any code in the specification.
                if flags != 0 && !matches!(spec.kind, ExprKind::Constant(_)) {
                    this.emit_with(Op::FORMAT_VALUE, std::mem::take(&mut flags));
                }
                this.expression(spec);
                flags |= HAS_SPEC;
            }
            this.emit_with(Op::FORMAT_VALUE, flags);
        });
    }
}
