//! The instructions that enter another frame: calls and delegation.

use super::{Exit, Machine, awaited_by, burn_fuel};
use crate::runtime::call::{Begun, OwnedArgs, begin_call, extend_arguments};
use crate::runtime::exec::{Frame, Function, Generator, Resumed, generator, stack};
use crate::runtime::native::{BuiltinFunction, MethodDescriptor};
use crate::runtime::prelude::*;
use crate::vm::opcode::{HANDLER_VALUES, Op};

/// Whether the call is `next(generator)`, or `generator.send(value)` on a generator or coroutine.
#[inline(always)]
fn is_resumption(callee: &Value, first: &Value, count: usize) -> bool {
    let is_generator = first.exact::<Generator>().is_some();
    match (count, callee.exact::<BuiltinFunction>(), callee.exact::<MethodDescriptor>()) {
        (1, Some(function), _) => is_generator && function.def.signature.name == "next",
        (2, _, Some(method)) => {
            let signature = method.def.signature;
            signature.name == "send" && signature.owner == if is_generator { "generator" } else { "coroutine" }
        }
        _ => false,
    }
}

impl Machine<'_> {
    /// Calls what lies under the top `count` values, which has `gap` empty slots under it.
    #[inline(always)]
    pub(super) fn call(&mut self, count: usize, gap: usize) -> PyResult<Option<Exit>> {
        let arguments = self.stack.pop_slots(count);
        let callee = self.stack.pop();
        self.stack.top -= gap;
        let callee = match callee.into_exact::<Function>() {
            Ok(function) if function.code.takes_exactly(count) => {
                return self.enter(Frame::begin(Frame::with_arguments(function, count, 0, |at| arguments[at].take())));
            }
            Ok(function) => function.into(),
            Err(callee) => callee,
        };
        let begun = match arguments {
            [] => begin_call(&callee, Args::new(&[])),
            [only] => {
                let arguments = [only.take()];
                if let Some(exit) = self.try_resume(&callee, &arguments) {
                    return Ok(Some(exit));
                }
                begin_call(&callee, Args::new(&arguments))
            }
            [first, second] => {
                let arguments = [first.take(), second.take()];
                if let Some(exit) = self.try_resume(&callee, &arguments) {
                    return Ok(Some(exit));
                }
                begin_call(&callee, Args::new(&arguments))
            }
            _ => call_with_many(&callee, arguments),
        };
        self.enter(begun?)
    }

    /// Enters a generator's frame directly, if the call would do no more than resume it.
    #[inline(always)]
    fn try_resume(&mut self, callee: &Value, arguments: &[Value]) -> Option<Exit> {
        let frame = generator::frame_of(&arguments[0])?;
        let sent = arguments.get(1).cloned().unwrap_or_default();
        if !is_resumption(callee, &arguments[0], arguments.len()) || !stack::is_ready(frame, sent.is_none()) {
            return None;
        }
        let innermost = stack::resume(frame, Some(*self.frame), awaited_by::PROTOCOL)?;
        // The place of the result keeps the generator alive while it runs.
        self.stack.push(arguments[0].clone());
        Some(Exit::Enter(innermost, Ok(sent)))
    }

    #[inline(always)]
    fn enter(&mut self, begun: Begun) -> PyResult<Option<Exit>> {
        Ok(match begun {
            Begun::Done(result) => {
                self.stack.push(result);
                None
            }
            Begun::Frame(frame) => {
                burn_fuel()?;
                Some(Exit::Enter(stack::push(frame, Some(*self.frame), awaited_by::CALL)?, Ok(Value::NONE)))
            }
            Begun::Switch(frame, outcome) => Some(Exit::Enter(frame, outcome)),
        })
    }

    #[inline(never)]
    pub(super) fn call_getter(&mut self, getter: &Value, object: Value) -> PyResult<Option<Exit>> {
        self.enter(begin_call(getter, Args::new(&[object]))?)
    }

    #[inline(never)]
    pub(super) fn rare_call(&mut self, op: Op, arg: usize) -> PyResult<Option<Exit>> {
        let begun = match op {
            Op::CALL_FUNCTION_KW => {
                let (names, values) = (self.stack.pop(), self.stack.pop_many(arg));
                let names = names.exact::<Tuple>().map_or(&[][..], |names| names.items());
                begin_call(&self.stack.pop(), Args { values: &values, names })
            }
            Op::CALL_FUNCTION_EX => {
                let keywords = (arg == 1).then(|| self.stack.pop());
                let ((callee, iterable), positional) = (self.stack.pop_pair(), List::new(Vec::new()));
                extend_arguments(&positional, &iterable, Some(&callee))?;
                let keywords = keywords.as_ref().and_then(Value::exact::<Dict>).map(|keywords| &**keywords);
                begin_call(&callee, OwnedArgs::new(positional.items.take(), keywords)?.borrow())
            }
            Op::WITH_EXCEPT_START => {
                let exit = self.stack.at(HANDLER_VALUES as usize + 1).get();
                begin_call(&exit, Args::new(&ops::exit_arguments(&self.stack.at(2).get())))
            }
            _ => {
                let (enter, exit) = ops::context_methods(&self.stack.pop(), op == Op::BEFORE_ASYNC_WITH)?;
                self.stack.push(exit);
                begin_call(&enter, Args::new(&[]))
            }
        };
        self.enter(begun?)
    }

    /// `YIELD_FROM`. The iterator moves from the stack to where `throw`, `close` and `gi_yieldfrom` look for it.
    #[inline(always)]
    pub(super) fn begin_delegation(&mut self) -> PyResult<Option<Exit>> {
        let (delegate, sent) = self.stack.pop_pair();
        self.set_delegate(delegate);
        self.stack.reserve();
        self.send_to_delegate(sent)
    }

    #[inline(always)]
    pub(super) fn send_to_delegate(&self, sent: Value) -> PyResult<Option<Exit>> {
        let delegate = self.frame.delegate().unwrap_or_default();
        if let Some(inner) = generator::frame_of(&delegate).filter(|inner| stack::is_ready(inner, sent.is_none())) {
            let innermost = stack::link(inner, *self.frame, awaited_by::YIELD_FROM).ok_or_else(stack::too_deep)?;
            return Ok(Some(Exit::Enter(innermost, Ok(sent))));
        }
        match generator::send_to(&delegate, sent)? {
            Resumed::Yielded(value) => return Ok(Some(Exit::Yield(value))),
            Resumed::Returned(value) => self.end_delegation(value),
        }
        drop(delegate);
        crate::runtime::exec::run_finalisers();
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn end_delegation(&self, result: Value) {
        self.set_delegate(Value::UNBOUND);
        self.stack.set_top(result);
    }

    #[inline(always)]
    pub(super) fn set_delegate(&self, delegate: Value) {
        if let Some(cell) = self.frame.delegate_cell() {
            cell.set(delegate);
        }
    }
}

#[inline(never)]
fn call_with_many(callee: &Value, arguments: &[ValueCell]) -> PyResult<Begun> {
    begin_call(callee, Args::new(&arguments.iter().map(ValueCell::take).collect::<smallvec::SmallVec<Value, 6>>()))
}
