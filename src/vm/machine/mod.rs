//! The stack machine. One loop runs every frame, so calls and resumptions use no native stack.
//!
//! A frame's `position` is the index of its next instruction. A frame that waits, at a call or a
//! `yield`, has left room on top of its value stack for the value that it is waiting for.

mod builders;
mod calls;
mod dispatch;
mod names;
mod operations;
mod unwind;
mod values;

pub use names::NameEntry;

use super::opcode::Op;
use super::program::{Instruction, Program};
use crate::runtime::exec::stack::{self, Return};
use crate::runtime::exec::{self, Frame, FrameRef, NATIVE_CALLER, generator};
use crate::runtime::prelude::*;
use values::Stack;

/// The values of a frame's `return_to`, which say what its caller makes of its returning.
mod awaited_by {
    pub const CALL: usize = 1;
    /// `next` or `send`, which raise `StopIteration`.
    pub const PROTOCOL: usize = 2;
    pub const YIELD_FROM: usize = 3;
    /// The index of the instruction after the loop is added to this.
    pub const FOR_ITER: usize = 4;
}

/// Why the machine stops running a frame.
enum Exit {
    /// Another frame is current now, and is waiting for this outcome.
    Enter(FrameRef, PyResult),
    Yield(Value),
    Return(Value),
    Raise(Raised),
}

/// The registers of the frame that is running.
#[derive(Clone, Copy)]
struct Machine<'a> {
    frame: &'a FrameRef,
    program: &'a Program,
    stack: Stack<'a>,
    next: usize,
}

pub fn run(mut frame: FrameRef, mut input: PyResult) -> PyResult {
    let mut awaited = awaited_by::CALL;
    loop {
        let (destination, outcome) = match Machine::new(&frame).run(input, awaited) {
            Exit::Enter(other, outcome) => {
                (frame, input, awaited) = (other, outcome, awaited_by::CALL);
                continue;
            }
            Exit::Yield(value) => {
                let Return { caller, return_to } = stack::suspend(frame);
                // Whoever resumed the generator takes a yielded value as the result of a call.
                (Return { caller, return_to: return_to.min(awaited_by::CALL) }, Ok(value))
            }
            Exit::Return(value) => finish(frame, frame.result(value)),
            Exit::Raise(raised) => finish(frame, Err(raised)),
        };
        match destination.caller {
            Some(caller) if destination.return_to != NATIVE_CALLER => {
                (frame, input, awaited) = (caller, outcome, destination.return_to)
            }
            _ => return outcome,
        }
    }
}

#[inline(always)]
fn finish(frame: FrameRef, outcome: PyResult) -> (Return, PyResult) {
    let finished = if frame.code().is_resumable() {
        (stack::finish_generator(frame), outcome.map_err(|raised| generator::escaping(&frame, raised)))
    } else {
        (stack::pop(frame), outcome)
    };
    exec::run_finalisers();
    finished
}

/// Counts a jump or a call, and now and then gives the collector and Ctrl-C their turn.
#[inline(always)]
fn burn_fuel() -> PyResult<()> {
    thread_local!(static FUEL: Cell<u32> = const { Cell::new(0) });
    if let Some(left) = FUEL.get().checked_sub(1) {
        FUEL.set(left);
        return Ok(());
    }
    FUEL.set(exec::poll_interval() - 1);
    exec::poll()
}

impl<'a> Machine<'a> {
    #[inline(always)]
    fn new(frame: &'a FrameRef) -> Self {
        let running: &Obj<Frame> = frame;
        let program: &Program = running.code().program().expect("a frame's code is prepared");
        let next = running.position.get();
        Machine { frame, program, stack: Stack::new(running.cells(), program.code[next].layout.top as usize), next }
    }

    #[inline(always)]
    fn run(mut self, input: PyResult, awaited: usize) -> Exit {
        let mut step = input.and_then(|value| self.receive(value, awaited));
        loop {
            let exception = match step {
                Ok(Some(exit)) => return exit,
                Ok(None) => match self.dispatch() {
                    Ok(Exit::Raise(again)) => again.take(),
                    Ok(exit) => return exit,
                    Err(raised) => unwind::note_passing(raised, self.frame),
                },
                Err(raised) => unwind::note_passing(raised, self.frame),
            };
            match self.unwound(exception) {
                Ok(at_handler) => (self, step) = (at_handler, Ok(None)),
                Err(raised) => return Exit::Raise(raised),
            }
        }
    }

    /// Puts a value in the room left for it, or straight where the next instruction would move it.
    #[inline(always)]
    fn deliver(&mut self, value: Value) {
        let Instruction { op, arg, .. } = self.program.code[self.next];
        match op {
            Op::STORE_FAST => self.stack.slots[arg as usize].set(value),
            Op::POP_TOP => drop(value),
            _ => return self.stack.set_top(value),
        }
        self.stack.discard(1);
        self.next += 1;
    }

    /// Completes the instruction that the frame is waiting at.
    #[inline(always)]
    fn receive(&mut self, value: Value, awaited: usize) -> PyResult<Option<Exit>> {
        match awaited {
            awaited_by::CALL if self.next == 0 => return Ok(None),
            awaited_by::CALL if self.frame.delegate_cell().is_some_and(|cell| !cell.is_unbound()) => {
                return self.send_to_delegate(value);
            }
            awaited_by::CALL => self.deliver(value),
            awaited_by::PROTOCOL => return Err(generator::stop_iteration(value)),
            awaited_by::YIELD_FROM => self.end_delegation(value),
            _ => {
                drop(value);
                self.stack.discard(2);
                self.next = awaited - awaited_by::FOR_ITER;
            }
        }
        exec::run_finalisers();
        Ok(None)
    }
}
