//! Calls and returns. A call makes a frame that records where to return, and jumps into the body.

use smallvec::SmallVec;

use super::{general, generator, take_all};
use crate::cps::closure::{At, Cont, General, Jump, Unlinked};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::cps::unwind;
use crate::heap::Word;
use crate::runtime::call::{Begun, OwnedArgs, begin_call};
use crate::runtime::exec::{Frame, FrameRef, Function, stack};
use crate::runtime::native::{BuiltinFunction, MethodDescriptor};
use crate::runtime::prelude::*;

/// A call with no `*` or `**`.
#[derive(Clone)]
pub struct Call {
    pub callee: Operand,
    /// For `receiver.name(...)`: the receiver, and the slot that says whether the callee takes it.
    pub receiver: Option<(Operand, u32)>,
    pub arguments: Vec<Operand>,
    pub keywords: Vec<Value>,
}

#[inline(always)]
fn enter(frame: FrameRef) -> Jump {
    Jump::to(Cont::of(frame).next.get(), frame, Value::NONE).burning()
}

#[inline(always)]
pub fn carry_on(at: At, begun: Begun) -> PyResult<Jump> {
    Ok(match begun {
        Begun::Done(result) => at.give(result),
        Begun::Frame(frame) => enter(stack::push(frame, Some(at.frame), at.step.landing.get().position())?),
        Begun::Switch(frame, Ok(value)) => Jump::to(Cont::of(frame).landing.get(), frame, value),
        Begun::Switch(frame, Err(raised)) => unwind::raised_in(frame, raised),
    })
}

#[inline(always)]
fn call_values(at: At, callee: Value, args: Args) -> PyResult<Jump> {
    let native = match callee.exact::<BuiltinFunction>() {
        Some(function) => function.receiver.is_unbound().then_some(function.def),
        None => callee.exact::<MethodDescriptor>().map(|method| method.def),
    };
    if let Some(def) = native.filter(|def| !def.signature.switches) {
        return Ok(at.give((def.call)(args.values, args.names)?));
    }
    if let Some(class) = callee.exact::<Class>().filter(|class| !class.is_builtin) {
        at.step.cache.learn_initialiser(class);
    }
    carry_on(at, begin_call(&callee, args)?)
}

impl Call {
    pub fn general(self) -> General {
        fn with<const N: usize>(
            callee: Operand,
            receiver: Option<u32>,
            operands: [Operand; N],
            names: Vec<Value>,
        ) -> General {
            general(move |at| {
                let (callee, values) = (callee.take(at), take_all(at, &operands));
                let skipped = usize::from(receiver.is_some_and(|flag| at.slot(flag).word() != Word::TRUE));
                call_values(at, callee, Args { values: &values[skipped..], names: &names })
            })
        }
        let flag = self.receiver.as_ref().map(|&(_, flag)| flag);
        let operands: Vec<_> = self.receiver.map(|(receiver, _)| receiver).into_iter().chain(self.arguments).collect();
        let (callee, names) = (self.callee, self.keywords);
        match operands.clone()[..] {
            [ref a] => with(callee, flag, [a.clone()], names),
            [ref a, ref b] => with(callee, flag, [a.clone(), b.clone()], names),
            [ref a, ref b, ref c] => with(callee, flag, [a.clone(), b.clone(), c.clone()], names),
            _ => general(move |at| {
                let callee = callee.take(at);
                let values: SmallVec<[Value; 8]> = operands.iter().map(|operand| operand.take(at)).collect();
                let skipped = usize::from(flag.is_some_and(|flag| at.slot(flag).word() != Word::TRUE));
                call_values(at, callee, Args { values: &values[skipped..], names: &names })
            }),
        }
    }

    /// Its fast closure calls a Python function, or a class with a Python `__init__`, whose parameters fit exactly.
    pub fn step(self) -> Unlinked {
        fn with(
            general: General,
            callee: Operand,
            flag: Option<u32>,
            operands: impl AsRef<[Operand]> + 'static,
        ) -> Unlinked {
            Unlinked::fast_value(general, move |at| {
                if flag.is_some_and(|flag| at.slot(flag).word() != Word::TRUE) || !stack::has_room_above(at.frame) {
                    return None;
                }
                let operands = operands.as_ref();
                let frame = if callee
                    .with(at, |it| it.exact::<Function>().is_some_and(|it| it.code.takes_exactly(operands.len())))
                {
                    let function = callee.take(at).into_exact().ok()?;
                    Frame::with_arguments(function, operands.len(), 0, |index| operands[index].take(at))
                } else {
                    callee.with(at, |it| it.exact::<Class>().map(drop))?;
                    construction(at.step, at.frame, at.input_word(), &callee, operands)?
                };
                at.pause();
                Some(match frame.code().is_resumable() {
                    true => at.give(crate::runtime::exec::generator::wrap(frame)),
                    false => enter(stack::push_with_room(frame, Some(at.frame), at.step.landing.get().position())),
                })
            })
        }
        let general = self.clone().general();
        let flag = self.receiver.as_ref().map(|&(_, flag)| flag);
        let operands: Vec<_> = self.receiver.map(|(receiver, _)| receiver).into_iter().chain(self.arguments).collect();
        match &operands[..] {
            _ if !self.keywords.is_empty() => Unlinked::boxed(general),
            [] => with(general, self.callee, flag, []),
            [a] => with(general, self.callee, flag, [a.clone()]),
            [a, b] => with(general, self.callee, flag, [a.clone(), b.clone()]),
            _ => with(general, self.callee, flag, operands),
        }
    }

    /// `builtin(argument)`, where the name is probably that of the built-in function `builtin`.
    fn shortcut(self, builtin: Value, fast: impl Fn(At, &Operand) -> Option<Jump> + 'static) -> Unlinked {
        let (callee, argument) = (self.callee.clone(), self.arguments[0].clone());
        Unlinked::fast_value(self.general(), move |at| {
            let jump = (callee.word(at) == builtin.word()).then(|| fast(at, &argument))??;
            callee.release(at);
            Some(jump)
        })
    }

    pub fn len(self, builtin: Value) -> Unlinked {
        self.shortcut(builtin, |at, argument| {
            let len = argument.with(at, ops::builtin_len)?;
            Some(at.give(Value::from_doubled(2 * len as i64)).tidying(argument.release(at)))
        })
    }

    /// The argument is in a slot, which holds the generator while it runs.
    pub fn next(self, builtin: Value) -> Unlinked {
        self.shortcut(builtin, |at, argument| {
            argument.with(at, |it| {
                generator::resume(at, &it.exact::<crate::runtime::exec::Generator>()?.frame, true, || Value::NONE)
            })
        })
    }

    /// `receiver.name(argument)`, where `fast` knows the method for the native types that it accepts.
    fn method_shortcut(self, fast: impl Fn(At, &Operand, &Operand) -> Option<Jump> + 'static) -> Unlinked {
        let Some((receiver, _)) = self.receiver.clone() else { return self.step() };
        let (callee, argument) = (self.callee.clone(), self.arguments[0].clone());
        Unlinked::fast_value(self.general(), move |at| {
            let jump = fast(at, &receiver, &argument)?;
            callee.release(at);
            Some(jump)
        })
    }

    pub fn send(self) -> Unlinked {
        self.method_shortcut(|at, receiver, sent| {
            let is_none = sent.word(at) == Word::NONE;
            receiver.with(at, |it| {
                generator::resume(at, crate::runtime::exec::generator::frame_of(it)?, is_none, || sent.take(at))
            })
        })
    }

    pub fn append(self) -> Unlinked {
        self.method_shortcut(|at, receiver, item| {
            receiver.with(at, |list| list.exact::<List>().map(|list| list.push(item.take(at))))?;
            Some(at.give(Value::NONE).tidying(receiver.release(at)))
        })
    }
}

/// The frame of `__init__` on a new instance, if the callee is the class that the cache knows.
#[inline(never)]
fn construction(
    step: Cont,
    frame: FrameRef,
    input: Word,
    callee: &Operand,
    arguments: &[Operand],
) -> Option<Gc<Frame>> {
    let at = At::rejoin(step, frame, input);
    let (init, instance) = callee.with(at, |class| {
        let class = class.exact::<Class>()?;
        let init: Gc<Function> = step.cache.initialiser(class)?.into_exact().ok()?;
        (init.code.takes_exactly(arguments.len() + 1) && !init.code.is_resumable())
            .then(|| (init, Instance::blank(class)))
    })?;
    callee.release(at);
    let argument = |index: usize| if index == 0 { instance.clone() } else { arguments[index - 1].take(at) };
    let frame = Frame::with_arguments(init, arguments.len() + 1, 1, argument);
    frame.make_constructor(instance);
    Some(frame)
}

/// A call whose arguments were gathered in a list, and in a dictionary or `None`.
pub fn spread(callee: Operand, positional: Operand, keywords: Operand) -> Unlinked {
    let operands = [callee, positional, keywords];
    Unlinked::general(move |at| {
        let [callee, positional, keywords] = take_all(at, &operands);
        let positional = positional.exact::<List>().map(|list| list.items.take()).unwrap_or_default();
        let args = OwnedArgs::new(positional, keywords.exact::<Dict>().map(|dict| &**dict))?;
        carry_on(at, begin_call(&callee, args.borrow())?)
    })
}

/// `return` in a plain function.
pub fn finish(result: Operand) -> Unlinked {
    #[inline(always)]
    fn leave(frame: FrameRef, result: Value) -> Jump {
        let destination = stack::pop(frame);
        Jump::leave(frame, destination, result, |_| Cont::at(destination.return_to)).tidying(true)
    }
    let returned = result.clone();
    let general = general(move |at| {
        let result = returned.take(at);
        unwind::clear_temporaries(at.frame, at.frame.code().scratch_start);
        Ok(leave(at.frame, at.frame.result(result)?))
    });
    by_shape!(result => Unlinked::fast(general, move |at| {
        if at.frame.reference_count() != 1 {
            return None;
        }
        let result = match at.frame.is_constructor() {
            true if result.word(at) == Word::NONE => at.frame.cells().last()?.take(),
            true => return None,
            false => result.take(at),
        };
        Some(leave(at.frame, result))
    }))
}
