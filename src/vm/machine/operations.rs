//! The less common instructions on variables, objects and modules. None of them moves control.

use super::Machine;
use crate::runtime::import::{import_from, import_name, import_star};
use crate::runtime::intrinsics::run_intrinsic;
use crate::runtime::ops::Awaited;
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;
use crate::vm::opcode::Op;

const AWAITED: [Awaited; 4] = [Awaited::Expression, Awaited::Enter, Awaited::Exit, Awaited::Next];

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn operate(&mut self, op: Op, arg: usize) -> PyResult<()> {
        let (frame, tables, stack) = (self.frame, &self.program.tables, &mut self.stack);
        let name = || tables.names[arg].name;
        match op {
            Op::ROT_FOUR => stack.rotate(4),
            Op::DUP_TOP_TWO => (0..2).for_each(|_| stack.push(stack.at(2).get())),

            Op::STORE_DEREF => frame.store(tables.cells[arg].0, tables.cells[arg].1, stack.pop())?,
            Op::DELETE_DEREF => frame.delete(tables.cells[arg].0, tables.cells[arg].1)?,
            Op::DELETE_FAST => frame.delete(frame.code().local_names[arg], Place::Local(arg as u32))?,
            Op::DELETE_GLOBAL => frame.delete(name(), Place::Global)?,
            Op::DELETE_NAME => frame.delete(name(), Place::Namespace)?,
            Op::CLEAR_FAST => frame.reset_local(arg as u32),
            Op::END_COMPREHENSION => self.end_comprehension(arg),
            Op::LOAD_CLOSURE => stack.push(frame.cell_at(tables.cells[arg].1)),
            Op::LOAD_CLASSDEREF => {
                let captured = arg - frame.code().cell_slots.len();
                stack.push(frame.load(tables.cells[arg].0, Place::NamespaceOrFree(captured as u32))?);
            }

            Op::DELETE_ATTR => del_attr(&stack.pop(), name())?,
            Op::STORE_SUBSCR => {
                let (container, key) = stack.pop_pair();
                ops::set_item(&container, &key, stack.pop())?;
            }
            Op::DELETE_SUBSCR => {
                let (container, key) = stack.pop_pair();
                ops::del_item(&container, &key)?;
            }
            Op::CONTAINS_OP => {
                let (item, container) = stack.pop_pair();
                stack.push(ops::contains(&container, &item)? != (arg == 1));
            }
            Op::UNARY_NOT => stack.map_top(|top| Ok(Value::bool(!ops::is_true(&top)?)))?,
            Op::UNARY_NEGATIVE => stack.map_top(|top| ops::unary(UnaryOp::Negative, &top))?,
            Op::UNARY_POSITIVE => stack.map_top(|top| ops::unary(UnaryOp::Positive, &top))?,
            Op::UNARY_INVERT => stack.map_top(|top| ops::unary(UnaryOp::Invert, &top))?,

            Op::GET_ITER => stack.map_top(|top| ops::iter(&top))?,
            Op::GET_YIELD_FROM_ITER => stack.map_top(|top| ops::delegate_for(top, frame))?,
            Op::GET_AWAITABLE => stack.map_top(|top| ops::awaitable(top, AWAITED[arg]))?,
            Op::GET_AITER => stack.map_top(|top| ops::async_iter(&top))?,
            Op::GET_ANEXT => stack.push(ops::async_next(&stack.at(1).get())?),

            Op::POP_EXCEPT => drop(frame.replace_handled(stack.pop())),
            Op::LOAD_ASSERTION_ERROR => stack.push(Exc::AssertionError.class()),

            Op::IMPORT_NAME => {
                let (level, wanted) = stack.pop_pair();
                stack.push(import_name(frame, &name(), &wanted, level.small_int().unwrap_or(0) as u32)?);
            }
            Op::IMPORT_FROM => stack.push(import_from(&stack.at(1).get(), name())?),
            Op::IMPORT_STAR => import_star(frame, &stack.pop())?,
            Op::CALL_INTRINSIC => {
                let (intrinsic, count) = tables.intrinsics[arg];
                let arguments = stack.pop_many(count as usize);
                stack.push(run_intrinsic(intrinsic, frame, &arguments)?);
            }
            _ => match op.arithmetic() {
                Some((operator, is_in_place)) => self.general_arithmetic(operator, is_in_place)?,
                None => self.build(op, arg)?,
            },
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn general_arithmetic(&mut self, op: BinaryOp, is_in_place: bool) -> PyResult<()> {
        let (left, right) = self.stack.pop_pair();
        let is_joining = op == BinaryOp::Add && left.exact_text().is_some() && right.exact_text().is_some();
        if is_joining {
            self.release_destination(&left)?;
        }
        let result =
            if is_in_place || is_joining { ops::in_place(op, left, &right) } else { ops::binary(op, &left, &right) };
        self.stack.push(result?);
        Ok(())
    }

    /// If the next instruction overwrites a variable that holds `text`, empties it now. The string can then
    /// grow in place, which keeps `text += piece` in a loop linear.
    fn release_destination(&self, text: &Value) -> PyResult<()> {
        let (frame, tables) = (self.frame, &self.program.tables);
        let holds_text = |content: Option<Value>| content.is_some_and(|content| content.is(text));
        let following = self.program.code[self.next..].iter().find(|it| it.op != Op::EXTENDED_ARG);
        match following.map(|it| (it.op, it.arg as usize)) {
            Some((Op::STORE_FAST, slot)) if self.stack.slots[slot].word() == text.word() => {
                self.stack.slots[slot].set(Value::NONE)
            }
            Some((Op::STORE_DEREF, cell)) if holds_text(frame.peek(tables.cells[cell].1)) => {
                frame.store(tables.cells[cell].0, tables.cells[cell].1, Value::NONE)?
            }
            Some((op @ (Op::STORE_GLOBAL | Op::STORE_NAME), name)) => {
                let place = if op == Op::STORE_GLOBAL { Place::Global } else { Place::Namespace };
                if holds_text(tables.names[name].peek(frame, place)) {
                    tables.names[name].store(frame, place, Value::NONE)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
