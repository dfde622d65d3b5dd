//! Raising exceptions, and finding their handlers.

use super::{Exit, Machine};
use crate::runtime::error::{add_traceback, raise_again, raise_statement};
use crate::runtime::exec::{Frame, run_finalisers};
use crate::runtime::prelude::*;
use crate::vm::opcode::Op;
use crate::vm::program::BlockKind;

/// Takes the pending exception, and adds the frame to its traceback.
pub(super) fn note_passing(raised: Raised, frame: &Obj<Frame>) -> Value {
    let exception = raised.take();
    add_traceback(&exception, frame);
    exception
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn raise(&mut self, op: Op, count: usize) -> PyResult<Option<Exit>> {
        let exception = match op {
            Op::RAISE_VARARGS if count == 0 => raise_again()?,
            Op::RAISE_VARARGS => {
                let cause = (count == 2).then(|| self.stack.pop());
                return Err(raise_statement(self.stack.pop(), cause));
            }
            _ => self.stack.at(2).get(),
        };
        if op == Op::END_ASYNC_FOR && exception.is_instance(Exc::StopAsyncIteration.class()) {
            self.stack.discard(3);
            self.frame.replace_handled(self.stack.pop());
            self.stack.discard(1);
            return Ok(None);
        }
        Ok(Some(Exit::Raise(Raised::again(exception))))
    }

    /// Closes blocks until one has a handler, and gives the registers for running that.
    #[inline(never)]
    pub(super) fn unwound(mut self, exception: Value) -> PyResult<Self> {
        let program = self.program;
        self.set_delegate(Value::UNBOUND);
        // The instruction that failed may have left its operands anywhere.
        self.stack.top = program.stack.end;
        let mut open = program.code[self.frame.position.get().saturating_sub(1)].layout.block;
        while let Some(block) = open.map(|number| program.blocks[number.get() as usize - 1]) {
            let floor = block.outside.top as usize;
            match block.kind {
                BlockKind::Guarded(handler) => {
                    self.clear_above(floor);
                    self.stack.push(self.frame.replace_handled(exception.clone()));
                    ops::exit_arguments(&exception).into_iter().rev().for_each(|value| self.stack.push(value));
                    self.next = handler as usize;
                    return Ok(self);
                }
                BlockKind::Handling => {
                    self.clear_above(floor + 1);
                    self.frame.replace_handled(self.stack.pop());
                }
                BlockKind::Comprehension(index) => {
                    self.clear_above(floor);
                    self.end_comprehension(index as usize);
                }
            }
            open = block.outside.block;
        }
        self.clear_above(program.stack.start);
        Err(Raised::again(exception))
    }

    fn clear_above(&mut self, floor: usize) {
        while self.stack.top > floor {
            self.stack.discard(1);
            run_finalisers();
        }
        self.stack.top = floor;
    }

    pub(super) fn end_comprehension(&self, index: usize) {
        self.program.tables.comprehensions[index].iter().for_each(|&slot| self.frame.reset_local(slot));
    }
}
