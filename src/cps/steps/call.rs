//! Calls. A call makes a frame that records where to return, and jumps into the body.

use super::callee::{Callee, Found, Native, native_function};
use super::{general, generator};
use crate::cps::closure::{At, Cont, Fallback, Fast, General, Jump, Unlinked, fast_value, tier};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::cps::unwind;
use crate::heap::{Room, Word};
use crate::runtime::call::{Arrangement, Begun, begin_call};
use crate::runtime::exec::generator::{Wrapper, frame_of, wrap};
use crate::runtime::exec::{Frame, FramePlan, FrameRef, Function, Generator, stack};
use crate::runtime::prelude::*;

/// A call with no `*` or `**`. For a method call, the first operand is the receiver.
pub struct Call<C> {
    pub callee: C,
    pub operands: Vec<Operand>,
    pub keywords: Vec<Value>,
}

/// The closures of a call, in the order that they are tried. A step goes first to the one that last served.
const PLAIN_FUNCTION: usize = 0;
const NATIVE_FUNCTION: usize = 1;
const FITTING_CALLEE: usize = 2;
const ANY_CALLEE: usize = 3;

/// A call's operands: an array, so that loops over them unroll, or a vector.
trait Operands: AsRef<[Operand]> + Clone + 'static {
    /// Runs `call` on their values, and consumes them.
    fn lend<R>(&self, at: At, call: impl FnOnce(&[Value]) -> R) -> R;

    /// The same for a native function, in a tier. `None` if there are too many.
    #[inline(always)]
    fn call_native(&self, _: At, _: Native) -> Option<PyResult> {
        None
    }
}

impl<const N: usize> Operands for [Operand; N] {
    #[inline(always)]
    fn lend<R>(&self, at: At, call: impl FnOnce(&[Value]) -> R) -> R {
        at.lending(self, |values| call(values))
    }

    #[inline(always)]
    fn call_native(&self, at: At, native: Native) -> Option<PyResult> {
        Some(at.call_native(native.def, native.receiver, self, native.skips_first))
    }
}

impl Operands for Vec<Operand> {
    #[inline(always)]
    fn lend<R>(&self, at: At, call: impl FnOnce(&[Value]) -> R) -> R {
        at.lending_all(self, call)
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

impl<C: Callee> Call<C> {
    /// `prefers` is for a step that has all four closures.
    fn general<O: Operands>(&self, operands: O, prefers: bool) -> impl General + use<C, O> {
        let (callee, names) = (self.callee.clone(), self.keywords.clone());
        general(move |at| {
            let Some(found) = callee.find(at, operands.as_ref()) else {
                if prefers {
                    at.step.prefer(ANY_CALLEE);
                }
                return Ok(at.branch(false));
            };
            let skipped = usize::from(found.leaves_out_receiver);
            let callee = callee.take(at, found);
            let class = callee.exact::<Class>().filter(|class| !class.is_builtin && !class.native.wrapped);
            class.inspect(|class| at.step.cache.learn_initialiser(class));
            let native = native_function(&callee);
            if prefers {
                let has_tier = match class {
                    _ if native.is_some() => names.is_empty() && operands.as_ref().len() <= 3,
                    Some(class) => initialiser(at, class).is_some_and(|init| Arrangement::suits(init.as_value())),
                    None => Arrangement::suits(&callee),
                };
                at.step.prefer(if has_tier { NATIVE_FUNCTION } else { ANY_CALLEE });
            }
            let begun = operands.lend(at, |values| {
                let values = values.get(skipped..).unwrap_or_default();
                match native {
                    Some((def, None)) => (def.call)(values, &names).map(Begun::Done),
                    _ => begin_call(&callee, Args { values, names: &names }),
                }
            });
            carry_on(at, begun?)
        })
    }

    /// Operands with keywords among them are a vector, which declines.
    fn native<O: Operands, B: Fallback>(
        &self,
        operands: O,
        prefers: bool,
        fallback: B,
    ) -> impl Fallback + use<C, O, B> {
        let callee = self.callee.clone();
        tier!(fallback, |at| {
            let outcome = operands.call_native(at, callee.find_native(at, operands.as_ref())?)?;
            callee.release(at);
            if prefers {
                at.step.prefer(NATIVE_FUNCTION);
            }
            Some(at.unless_raised(outcome, |result| at.give(result)))
        })
    }

    pub fn step(self) -> Unlinked {
        match self.operands.clone()[..] {
            _ if !self.keywords.is_empty() => self.exact(self.operands.clone()),
            [] => self.exact([]),
            [ref a] => self.exact([a.clone()]),
            [ref a, ref b] => self.exact([a.clone(), b.clone()]),
            [ref a, ref b, ref c] => self.exact([a.clone(), b.clone(), c.clone()]),
            _ => self.exact(self.operands.clone()),
        }
    }

    /// For a Python function, bound method or `__init__` that has no `*` or `**` parameter.
    fn fitting<O: Operands>(&self, operands: O) -> impl Fallback + use<C, O> {
        let (callee, has_keywords) = (self.callee.clone(), !self.keywords.is_empty());
        let arrangement = Arrangement::new(self.operands.len(), self.keywords.clone());
        tier!(self.general(operands.clone(), true), |at| {
            let operands = operands.as_ref();
            let found = callee.find(at, operands).filter(|_| stack::has_room_above(at.frame))?;
            let class = found.value.exact::<Class>();
            let target = class.map_or_else(|| Some(found.value.clone()), |it| initialiser(at, it).map(Value::from))?;
            let count = operands.len() + usize::from(class.is_some());
            let is_exact = !has_keywords
                && !found.leaves_out_receiver
                && target.exact::<Function>().is_some_and(|function| function.code.takes_exactly(count));
            at.step.prefer(FITTING_CALLEE);
            let frame = if !is_exact {
                let skipped = usize::from(found.leaves_out_receiver);
                arranged(at, arrangement.frame(target, class, skipped)?, &arrangement, operands, skipped)
            } else if let Some(class) = class {
                construction(at, class, target.into_exact().ok()?, operands)
            } else {
                let function: Gc<Function> = target.into_exact().ok()?;
                if at.step.calls.learn(&function, count) {
                    at.step.prefer(PLAIN_FUNCTION);
                }
                Frame::with_arguments(function, operands.len(), 0, |index| operands[index].take(at))
            };
            callee.release(at);
            at.pause();
            let jump = match frame.code().is_resumable() {
                true => at.give(wrap(frame)),
                false => call_into(at, frame.position.get(), frame),
            };
            Some(jump.tidying())
        })
    }

    /// Its fast closure serves a function that `fitting` has seen, while there is memory at hand for the frame.
    fn exact(&self, operands: impl Operands) -> Unlinked {
        let callee = self.callee.clone();
        fast_value!(self.native(operands.clone(), true, self.fitting(operands.clone())), |at| {
            let operands = operands.as_ref();
            let found = callee.find(at, operands).filter(|found| !found.leaves_out_receiver)?;
            let plan = at.step.calls.plan(found.value.exact::<Function>()?)?;
            let Some(flavor) = plan.flavor else {
                stack::has_room_above(at.frame).then_some(())?;
                at.pause();
                return Some(call_into(at, plan.entry, planned_frame(at, &callee, found, plan, operands)?));
            };
            let wrapper = Wrapper::at_hand(flavor)?;
            Some(at.give(wrapper.wrap(planned_frame(at, &callee, found, plan, operands)?)))
        })
    }

    /// `builtin(argument)`, where the name is probably that of the built-in function `builtin`.
    fn shortcut(self, builtin: Value, fast: impl Fast) -> Unlinked {
        let (callee, operands) = (self.callee.clone(), [self.operands[0].clone()]);
        fast_value!(self.native(operands.clone(), false, self.general(operands.clone(), false)), |at| {
            callee.find(at, &operands).filter(|found| found.value.is(&builtin))?;
            let jump = fast(at)?;
            callee.release_shared(at);
            Some(jump)
        })
    }

    pub fn len(self, builtin: Value) -> Unlinked {
        let argument = self.operands[0].clone();
        by_shape!(argument => self.shortcut(
            builtin,
            #[inline(always)]
            move |at: At| {
                let len = argument.with(at, ops::builtin_len)?;
                Some(at.give(Value::from_doubled(2 * len as i64)).dropping(argument.release(at)))
            },
        ))
    }

    pub fn type_of(self, builtin: Value) -> Unlinked {
        let argument = self.operands[0].clone();
        self.shortcut(
            builtin,
            #[inline(always)]
            move |at: At| Some(at.give(argument.with(at, |it| it.class().into())).dropping(argument.release(at))),
        )
    }

    /// The argument is in `slot`, which holds the generator while it runs.
    pub fn next(self, builtin: Value, slot: u32) -> Unlinked {
        self.shortcut(
            builtin,
            #[inline(always)]
            move |at: At| generator::resume(at, &at.lend_slot(slot).exact::<Generator>()?.frame, true, || Value::NONE),
        )
    }

    /// `receiver.name(argument)`, where `fast` knows the method for the native types that it accepts.
    fn method_shortcut(self, fast: impl Fast) -> Unlinked {
        let (callee, operands) = (self.callee.clone(), [self.operands[0].clone(), self.operands[1].clone()]);
        fast_value!(self.native(operands.clone(), false, self.general(operands, false)), |at| {
            let jump = fast(at)?;
            callee.release_shared(at);
            Some(jump)
        })
    }

    /// The receiver is in `slot`.
    pub fn send(self, slot: u32) -> Unlinked {
        let sent = self.operands[1].clone();
        by_shape!(sent => self.method_shortcut(
            #[inline(always)]
            move |at: At| {
                generator::resume(at, frame_of(&at.lend_slot(slot))?, sent.word(at) == Word::NONE, || sent.take(at))
            },
        ))
    }

    /// The receiver is in `slot`.
    pub fn append(self, slot: u32) -> Unlinked {
        let (is_temporary, item) = (matches!(self.operands[0], Operand::Temporary(_)), self.operands[1].clone());
        by_shape!(item => self.method_shortcut(
            #[inline(always)]
            move |at: At| {
                at.lend_slot(slot).exact::<List>()?.push_if_room(|| item.take(at))?;
                Some(at.give(Value::NONE).dropping(is_temporary.then(|| at.slot(slot).take())))
            },
        ))
    }
}

/// Into a plain function's new frame, for which the stack has room.
#[inline(always)]
pub fn call_into(at: At, entry: usize, frame: Gc<Frame>) -> Jump {
    enter(stack::push_with_room(frame, Some(at.frame), at.step.landing.get().position()), entry)
}

#[inline(always)]
fn planned_frame(
    at: At,
    callee: &impl Callee,
    found: Found,
    plan: FramePlan,
    operands: &[Operand],
) -> Option<Gc<Frame>> {
    let room = Room::at_hand(plan.size as usize)?;
    let function = callee.take(at, found).into_exact().map_err(std::mem::forget).ok()?;
    Some(Frame::in_room(
        room,
        function,
        plan.entry,
        operands.len(),
        #[inline(always)]
        |index| operands[index].take(at),
    ))
}

/// Puts the operands in the frame that `arrangement` has just given.
#[inline(always)]
fn arranged(at: At, frame: Gc<Frame>, arrangement: &Arrangement, operands: &[Operand], skipped: usize) -> Gc<Frame> {
    for (index, operand) in operands.iter().enumerate() {
        match frame.cells().get(arrangement.place(index)).filter(|_| index >= skipped) {
            Some(slot) => slot.fill(operand.take(at)),
            None => drop(operand.release(at)),
        }
    }
    frame.make_cells();
    frame
}

/// The `__init__` to run on a blank instance, if this is a class that the cache knows.
#[inline(always)]
fn initialiser(at: At, class: &Obj<Class>) -> Option<Gc<Function>> {
    at.step.cache.initialiser(class)?.into_exact::<Function>().ok().filter(|init| !init.code.is_resumable())
}

/// The frame of `__init__` on a new instance.
#[inline(always)]
fn construction(at: At, class: &Obj<Class>, init: Gc<Function>, arguments: &[Operand]) -> Gc<Frame> {
    let instance = Instance::blank(class);
    let frame = Frame::with_arguments(
        init,
        arguments.len() + 1,
        1,
        #[inline(always)]
        |index| if index == 0 { instance.clone() } else { arguments[index - 1].take(at) },
    );
    frame.make_constructor(instance);
    frame
}
