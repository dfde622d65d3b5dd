//! Calls. A call makes a frame that records where to return, and jumps into the body.

use smallvec::SmallVec;

use super::callee::Callee;
use super::{general, generator, take_all, take_each};
use crate::cps::closure::{At, Cont, General, Jump, Unlinked, fast_value};
use crate::cps::operand::{Operand, Shape};
use crate::cps::unwind;
use crate::heap::Word;
use crate::runtime::call::{Begun, OwnedArgs, begin_call, with_spread};
use crate::runtime::exec::generator::{frame_of, wrap_as};
use crate::runtime::exec::{CallCache, Frame, FrameRef, Function, Generator, stack};

use crate::runtime::native::{BuiltinFunction, MethodDescriptor};
use crate::runtime::prelude::*;

/// A call with no `*` or `**`. For a method call, the first operand is the receiver.
pub struct Call<C> {
    pub callee: C,
    pub operands: Vec<Operand>,
    pub keywords: Vec<Value>,
}

/// A call's operands: an array, so that loops over them unroll, or a vector.
trait Operands: AsRef<[Operand]> + Clone + 'static {
    /// Runs `call` on their values, and consumes them.
    fn lend(&self, at: At, call: impl FnOnce(&[Value]) -> PyResult) -> PyResult;
}

impl<const N: usize> Operands for [Operand; N] {
    #[inline(always)]
    fn lend(&self, at: At, call: impl FnOnce(&[Value]) -> PyResult) -> PyResult {
        at.lending(self, call)
    }
}

impl Operands for Vec<Operand> {
    #[inline(always)]
    fn lend(&self, at: At, call: impl FnOnce(&[Value]) -> PyResult) -> PyResult {
        call(&take_each(at, self))
    }
}

/// `entry` is the position of a frame that has not started.
#[inline(always)]
fn enter(frame: FrameRef, entry: usize) -> Jump {
    Jump::to(Cont::at(entry).next.get(), frame, Value::NONE).burning()
}

#[inline(always)]
pub fn carry_on(at: At, begun: Begun) -> PyResult<Jump> {
    Ok(match begun {
        Begun::Done(result) => at.give(result),
        Begun::Frame(frame) => {
            let entry = frame.position.get();
            enter(stack::push(frame, Some(at.frame), at.step.landing.get().position())?, entry)
        }
        Begun::Switch(frame, Ok(value)) => Jump::to(Cont::of(frame).landing.get(), frame, value),
        Begun::Switch(frame, Err(raised)) => unwind::raised_in(frame, raised),
    })
}

/// The function to call, if calling the value means no more than that.
#[inline(always)]
fn native_function(callee: &Value) -> Option<&'static NativeDef> {
    let def = if let Some(method) = callee.exact::<MethodDescriptor>() {
        method.def
    } else if let Some(function) = callee.exact::<BuiltinFunction>() {
        function.receiver.is_unbound().then_some(function.def)?
    } else {
        callee.exact::<Class>()?.native_constructor.get()?
    };
    Some(def).filter(|def| !def.switches)
}

impl<C: Callee> Call<C> {
    /// If it `adapts`, the step stops trying its fast closure while it is calling native functions.
    fn general<O: Operands>(&self, operands: O, adapts: bool) -> impl General + use<C, O> {
        let (callee, names, other_callee) = (self.callee.clone(), self.keywords.clone(), self.any_callee(adapts));
        general(move |at| {
            let found = callee.find(at, operands.as_ref());
            let Some((def, skipped)) =
                found.and_then(|it| Some((native_function(&it.value)?, usize::from(it.leaves_out_receiver))))
            else {
                return Ok(at.out_of_line(&other_callee));
            };
            if adapts {
                at.step.skip_fast(true);
            }
            callee.release(at);
            Ok(at.give(operands.lend(at, |values| (def.call)(values.get(skipped..).unwrap_or_default(), &names))?))
        })
    }

    fn any_callee(&self, adapts: bool) -> impl General + use<C> {
        let (callee, operands, names) = (self.callee.clone(), self.operands.clone(), self.keywords.clone());
        general(move |at| {
            let Some(found) = callee.find(at, &operands) else { return Ok(at.branch(false)) };
            let skipped = usize::from(found.leaves_out_receiver);
            let (callee, values) = (callee.take(at, found), take_each(at, &operands));
            let class = callee.exact::<Class>().filter(|class| !class.is_builtin && !class.native.wrapped);
            class.inspect(|class| at.step.cache.learn_initialiser(class));
            if adapts {
                at.step.skip_fast(class.is_none() && callee.exact::<Function>().is_none());
            }
            carry_on(at, begin_call(&callee, Args { values: &values[skipped..], names: &names })?)
        })
    }

    pub fn step(self) -> Unlinked {
        match self.operands.clone()[..] {
            [ref a, ref b] if !self.keywords.is_empty() => {
                Unlinked::general(self.general([a.clone(), b.clone()], false))
            }
            _ if !self.keywords.is_empty() => Unlinked::general(self.general(self.operands.clone(), false)),
            [ref a] => self.exact([a.clone()]),
            [ref a, ref b] => self.exact([a.clone(), b.clone()]),
            [ref a, ref b, ref c] => self.exact([a.clone(), b.clone(), c.clone()]),
            _ => self.exact(self.operands.clone()),
        }
    }

    /// Its fast closure calls a Python function, or a class with a Python `__init__`, whose parameters fit exactly.
    fn exact(&self, operands: impl Operands) -> Unlinked {
        let (callee, cache) = (self.callee.clone(), CallCache::default());
        fast_value!(self.general(operands.clone(), true), |at| {
            let operands = operands.as_ref();
            let found = callee.find(at, operands).filter(|found| !found.leaves_out_receiver)?;
            let return_to = at.step.landing.get().position();
            let Some(function) = found.value.exact::<Function>() else {
                let class =
                    found.value.exact::<Class>().filter(|it| !it.is_builtin && stack::has_room_above(at.frame))?;
                let frame = construction(at.step, at.frame, at.input_word(), class, operands)?;
                let entry = frame.position.get();
                at.pause();
                let jump = enter(stack::push_with_room(frame, Some(at.frame), return_to), entry);
                return Some(jump.dropping(Some(callee.take(at, found))));
            };
            let plan = cache.plan(function, operands.len()).filter(|_| stack::has_room_above(at.frame))?;
            let function = callee.take(at, found).into_exact().ok()?;
            let frame = Frame::planned(
                function,
                plan,
                operands.len(),
                0,
                #[inline(always)]
                |index| operands[index].take(at),
            );
            at.pause();
            Some(match plan.flavor {
                Some(flavor) => at.give(wrap_as(frame, flavor)),
                None => enter(stack::push_with_room(frame, Some(at.frame), return_to), plan.entry),
            })
        })
    }

    /// `builtin(argument)`, where the name is probably that of the built-in function `builtin`.
    fn shortcut(self, builtin: Value, fast: impl Fn(At, &Operand) -> Option<Jump> + 'static) -> Unlinked {
        let (callee, operands) = (self.callee.clone(), [self.operands[0].clone()]);
        fast_value!(self.general(operands.clone(), false), |at| {
            callee.find(at, &operands).filter(|found| found.value.is(&builtin))?;
            let jump = fast(at, &operands[0])?;
            callee.release(at);
            Some(jump)
        })
    }

    pub fn len(self, builtin: Value) -> Unlinked {
        self.shortcut(
            builtin,
            #[inline(always)]
            |at, argument| {
                let len = argument.with(at, ops::builtin_len)?;
                Some(at.give(Value::from_doubled(2 * len as i64)).dropping(argument.release(at)))
            },
        )
    }

    /// The argument is in a slot, which holds the generator while it runs.
    pub fn next(self, builtin: Value) -> Unlinked {
        self.shortcut(
            builtin,
            #[inline(always)]
            |at, argument| {
                argument.with(at, |it| generator::resume(at, &it.exact::<Generator>()?.frame, true, || Value::NONE))
            },
        )
    }

    /// `receiver.name(argument)`, where `fast` knows the method for the native types that it accepts.
    fn method_shortcut(self, fast: impl Fn(At, &Operand, &Operand) -> Option<Jump> + 'static) -> Unlinked {
        let (callee, receiver, argument) = (self.callee.clone(), self.operands[0].clone(), self.operands[1].clone());
        fast_value!(self.general([receiver.clone(), argument.clone()], false), |at| {
            let jump = fast(at, &receiver, &argument)?;
            callee.release(at);
            Some(jump)
        })
    }

    pub fn send(self) -> Unlinked {
        self.method_shortcut(
            #[inline(always)]
            |at, receiver, sent| {
                let is_none = sent.word(at) == Word::NONE;
                receiver.with(at, |it| generator::resume(at, frame_of(it)?, is_none, || sent.take(at)))
            },
        )
    }

    pub fn append(self) -> Unlinked {
        self.method_shortcut(
            #[inline(always)]
            |at, receiver, item| {
                receiver.with(at, |list| list.exact::<List>().map(|list| list.push(item.take(at))))?;
                Some(at.give(Value::NONE).dropping(receiver.release(at)))
            },
        )
    }
}

/// The frame of `__init__` on a new instance, if this is the class that the cache knows.
#[inline(never)]
fn construction(
    step: Cont,
    frame: FrameRef,
    input: Word,
    class: &Obj<Class>,
    arguments: &[Operand],
) -> Option<Gc<Frame>> {
    let at = At::rejoin(step, frame, input);
    let init: Gc<Function> = step.cache.initialiser(class)?.into_exact().ok()?;
    if !init.code.takes_exactly(arguments.len() + 1) || init.code.is_resumable() {
        return None;
    }
    let instance = Instance::blank(class);
    let argument = |index: usize| if index == 0 { instance.clone() } else { arguments[index - 1].take(at) };
    let frame = Frame::with_arguments(init, arguments.len() + 1, 1, argument);
    frame.make_constructor(instance);
    Some(frame)
}

/// A call with `*` or one `**`, whose operands were all evaluated before any needs spreading.
pub fn spread_at_once(callee: Operand, positional: Vec<(Operand, bool)>, mapping: Option<Operand>) -> Unlinked {
    Unlinked::general(move |at| {
        let callee = callee.take(at);
        let items: SmallVec<[(Value, bool); 4]> =
            positional.iter().map(|(item, starred)| (item.take(at), *starred)).collect();
        let mapping = mapping.as_ref().map(|mapping| mapping.take(at));
        with_spread(&callee, &items, mapping.as_ref(), |args| carry_on(at, begin_call(&callee, args)?))
    })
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
