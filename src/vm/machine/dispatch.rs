//! The instruction loop, with the instructions that move control and those that loops spend their time in.

use super::{Exit, Machine, awaited_by, burn_fuel};
use crate::runtime::containers::RangeIterator;
use crate::runtime::error::matches_clause;
use crate::runtime::exec::{Generator, Read, run_finalisers, stack, unbound_variable};
use crate::runtime::ops::small;
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;
use crate::vm::opcode::{ORDERS, Op};
use crate::vm::program::Instruction;

impl Machine<'_> {
    /// Runs until control leaves the frame. `Exit::Raise` is for an exception that is only being raised again.
    #[inline(always)]
    pub(super) fn dispatch(&mut self) -> PyResult<Exit> {
        /// Ends the loop if an instruction has handed control elsewhere.
        macro_rules! may_exit {
            ($step:expr) => {
                if let Some(exit) = $step? {
                    return Ok(exit);
                }
            };
        }
        let (frame, code, tables) = (*self.frame, &*self.program.code, &self.program.tables);
        loop {
            let Instruction { op, arg, layout } = code[self.next];
            let arg = arg as usize;
            self.stack.top = layout.top as usize;
            self.next += 1;
            frame.position.set(self.next);
            match op {
                Op::LOAD_FAST => {
                    let Some(value) = self.stack.slots[arg].get().bound() else {
                        return Err(unbound_variable(frame.code().local_names[arg], Place::Local(arg as u32)));
                    };
                    self.stack.push(value);
                }
                Op::LOAD_CONST => self.stack.push(tables.constants[arg].clone()),
                Op::STORE_FAST => self.stack.slots[arg].set(self.stack.pop()),
                Op::LOAD_GLOBAL => self.stack.push(tables.names[arg].load(&frame, Place::Global)?),
                Op::LOAD_NAME => self.stack.push(tables.names[arg].load(&frame, Place::Namespace)?),
                Op::STORE_GLOBAL => tables.names[arg].store(&frame, Place::Global, self.stack.pop())?,
                Op::STORE_NAME => tables.names[arg].store(&frame, Place::Namespace, self.stack.pop())?,
                Op::LOAD_DEREF => {
                    let (name, place) = tables.cells[arg];
                    self.stack.push(frame.peek(place).ok_or_else(|| unbound_variable(name, place))?);
                }
                Op::LOAD_ATTR => {
                    let object = self.stack.pop();
                    match tables.names[arg].read(&object)? {
                        Read::Value(value) => self.stack.push(value),
                        Read::Getter(getter) => may_exit!(self.aside(|machine| machine.call_getter(&getter, object))),
                    }
                }
                Op::STORE_ATTR => tables.names[arg].write(&self.stack.pop(), self.stack.pop())?,
                Op::LOAD_METHOD => {
                    // It leaves a method and its object, or an empty slot and whatever the attribute is.
                    let object = self.stack.pop();
                    let (callee, takes_object) = tables.names[arg].method(&object)?;
                    let (lower, upper) = if takes_object { (callee, object) } else { (Value::UNBOUND, callee) };
                    self.stack.push(lower);
                    self.stack.push(upper);
                }

                Op::POP_TOP => self.stack.discard(1),
                Op::DUP_TOP => self.stack.push(self.stack.at(1).get()),
                Op::ROT_TWO => self.stack.rotate(2),
                Op::ROT_THREE => self.stack.rotate(3),

                Op::BINARY_ADD => self.arithmetic(BinaryOp::Add, false)?,
                Op::BINARY_SUBTRACT => self.arithmetic(BinaryOp::Subtract, false)?,
                Op::BINARY_MULTIPLY => self.arithmetic(BinaryOp::Multiply, false)?,
                Op::BINARY_TRUE_DIVIDE => self.arithmetic(BinaryOp::TrueDivide, false)?,
                Op::BINARY_FLOOR_DIVIDE => self.arithmetic(BinaryOp::FloorDivide, false)?,
                Op::BINARY_MODULO => self.arithmetic(BinaryOp::Modulo, false)?,
                Op::BINARY_AND => self.arithmetic(BinaryOp::And, false)?,
                Op::BINARY_XOR => self.arithmetic(BinaryOp::Xor, false)?,
                Op::INPLACE_ADD => self.arithmetic(BinaryOp::Add, true)?,
                Op::INPLACE_SUBTRACT => self.arithmetic(BinaryOp::Subtract, true)?,
                Op::BINARY_SUBSCR => {
                    let (container, key) = self.stack.pop_pair();
                    self.stack.push(ops::get_item(&container, &key)?);
                }
                Op::COMPARE_OP => self.compare(ORDERS[arg])?,
                Op::IS_OP => {
                    let (left, right) = self.stack.pop_pair();
                    self.stack.push(Value::bool(left.is(&right) != (arg == 1)));
                }

                Op::JUMP_FORWARD => self.next += arg / 2,
                Op::JUMP_ABSOLUTE => self.jump(arg)?,
                Op::POP_JUMP_IF_FALSE => self.pop_and_jump_if(false, arg)?,
                Op::POP_JUMP_IF_TRUE => self.pop_and_jump_if(true, arg)?,
                Op::JUMP_IF_FALSE_OR_POP | Op::JUMP_IF_TRUE_OR_POP => {
                    if ops::is_true(&self.stack.at(1).get())? == (op == Op::JUMP_IF_TRUE_OR_POP) {
                        self.jump(arg)?;
                    } else {
                        self.stack.discard(1);
                    }
                }
                Op::JUMP_IF_NOT_EXC_MATCH => {
                    let (_class, clause) = self.stack.pop_pair();
                    if !matches_clause(&self.stack.at(2).get(), &clause)? {
                        self.jump(arg)?;
                    }
                }
                Op::FOR_ITER => may_exit!(self.step_loop(self.next + arg / 2)),

                Op::CALL_FUNCTION => may_exit!(self.call(arg, 0)),
                Op::CALL_METHOD if self.stack.at(arg + 2).is_unbound() => may_exit!(self.call(arg, 1)),
                Op::CALL_METHOD => may_exit!(self.call(arg + 1, 0)),
                Op::CALL_FUNCTION_KW
                | Op::CALL_FUNCTION_EX
                | Op::SETUP_WITH
                | Op::BEFORE_ASYNC_WITH
                | Op::WITH_EXCEPT_START => may_exit!(self.aside(|machine| machine.rare_call(op, arg))),
                Op::RETURN_VALUE => return Ok(Exit::Return(self.stack.pop())),
                Op::YIELD_VALUE => return Ok(Exit::Yield(self.stack.pop())),
                Op::YIELD_FROM => may_exit!(self.begin_delegation()),

                // The compiler has done the work of these.
                Op::EXTENDED_ARG
                | Op::SETUP_FINALLY
                | Op::SETUP_ASYNC_WITH
                | Op::SETUP_COMPREHENSION
                | Op::POP_BLOCK => {}
                Op::RAISE_VARARGS | Op::RERAISE | Op::END_ASYNC_FOR => {
                    may_exit!(self.aside(|machine| machine.raise(op, arg)))
                }
                Op::BUILD_TUPLE | Op::BUILD_LIST | Op::UNPACK_SEQUENCE | Op::LIST_APPEND | Op::MAKE_FUNCTION => {
                    self.aside(|machine| machine.build(op, arg))?
                }
                _ => self.aside(|machine| machine.operate(op, arg))?,
            }
            run_finalisers();
        }
    }

    /// Gives `work` a copy of the registers, so that the originals can stay in the processor's.
    #[inline(always)]
    fn aside<R>(mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        work(&mut self)
    }

    #[inline(always)]
    fn jump(&mut self, offset: usize) -> PyResult<()> {
        self.next = offset / 2;
        burn_fuel()
    }

    #[inline(always)]
    fn pop_and_jump_if(&mut self, sense: bool, offset: usize) -> PyResult<()> {
        let test = self.stack.pop();
        let truth = small::truth(test.word()).map_or_else(|| ops::is_true(&test), Ok)?;
        if truth == sense { self.jump(offset) } else { Ok(()) }
    }

    #[inline(always)]
    fn arithmetic(&mut self, op: BinaryOp, is_in_place: bool) -> PyResult<()> {
        let (left, right) = self.stack.top_words();
        match small::binary(op, left, right) {
            Some(result) => self.stack.replace_words(result),
            None => self.aside(|machine| machine.general_arithmetic(op, is_in_place))?,
        }
        Ok(())
    }

    #[inline(always)]
    fn compare(&mut self, op: OrderOp) -> PyResult<()> {
        let (left, right) = self.stack.top_words();
        let Some(truth) = small::compare(op, left, right) else {
            let (left, right) = self.stack.pop_pair();
            return ops::compare(op, &left, &right).map(|result| self.stack.push(result));
        };
        // Like CPython 3.9, it runs the jump that nearly always follows without going round the loop.
        match self.program.code[self.next] {
            Instruction { op: Op::POP_JUMP_IF_FALSE, .. } if truth => self.next += 1,
            Instruction { op: Op::POP_JUMP_IF_FALSE, arg, .. } => self.jump(arg as usize)?,
            _ => self.stack.replace_words(Value::bool(truth)),
        }
        Ok(())
    }

    /// `FOR_ITER`. A generator's frame is entered, and its next `yield` completes the instruction.
    #[inline(always)]
    fn step_loop(&mut self, end: usize) -> PyResult<Option<Exit>> {
        let iterator = self.stack.at(1).get();
        let item = if let Some(range) = iterator.exact::<RangeIterator>() {
            range.advance()
        } else if let Some(generator) = iterator.exact::<Generator>()
            && stack::is_ready(&generator.frame, true)
        {
            let resumed = stack::resume(&generator.frame, Some(*self.frame), awaited_by::FOR_ITER + end);
            return Ok(Some(Exit::Enter(resumed.ok_or_else(stack::too_deep)?, Ok(Value::NONE))));
        } else {
            ops::next(&iterator)?
        };
        match item {
            Some(item) => {
                self.stack.reserve();
                self.deliver(item);
            }
            None => {
                self.stack.discard(1);
                self.next = end;
            }
        }
        Ok(None)
    }
}
