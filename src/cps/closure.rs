//! Closures behind thin pointers, the jump from one to the next, and the trampoline under them.
//!
//! A step has a *general* closure, which handles every case, and may have a *fast* one, which handles the
//! common case or declines without having done anything. A closure does not call its continuation itself:
//! it returns a [`Jump`], and the few lines around it make the call once there is nothing left to drop, so
//! that an optimised build turns it into a tail call. Where it does not, fuel bounds the stack.
//!
//! The safe functions here rely on three things that `compile` guarantees. A step only runs with a frame of
//! the code that owns it, and its slots lie within that frame. A step that reads its input is only reached by
//! jumps that carry a value. Such a step takes or releases that value exactly once.
#![allow(unsafe_code)]

use std::any::Any;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::NonNull;
use std::rc::Rc;

use super::operand::{Operand, Shape};
use super::unwind;
use crate::heap::{Lent, Word, finalisers_pending};
use crate::runtime::exec::stack::{self, Return};
use crate::runtime::exec::{self, CallCache, FrameRef, NATIVE_CALLER, SiteCache};
use crate::runtime::prelude::*;
use crate::syntax::Span;

/// Everything fits a register: the step, the frame, the value handed over, and the fuel.
pub type Run = unsafe fn(Cont, FrameRef, Word, u32) -> PyResult;

pub trait General: Fn(At) -> PyResult<Jump> + 'static {}
impl<G: Fn(At) -> PyResult<Jump> + 'static> General for G {}

/// What runs when a fast closure declines: the general closure, or another fast one and then its own fallback.
pub trait Fallback: 'static {
    /// The ways into it and into its own fallbacks, for a step that holds it straight after its header.
    const RUNS: [Run; 3];
}

impl<G: General> Fallback for G {
    const RUNS: [Run; 3] = [run_general::<G>; 3];
}

/// A closure for a less common case, apart from the fast one so that the fast one saves no registers.
/// Its result goes to `landing`.
#[repr(C)]
pub struct Tier<F, B> {
    fallback: B,
    closure: F,
}

impl<F: Fast, B: Fallback> Fallback for Tier<F, B> {
    const RUNS: [Run; 3] = [run_tier::<F, B>, B::RUNS[0], B::RUNS[1]];
}

/// Puts a closure in front of a fallback.
macro_rules! tier {
    ($fallback:expr, |$at:ident| $body:expr) => {
        $crate::cps::closure::Tier::new(
            $fallback,
            #[inline(always)]
            move |$at| $body,
        )
    };
}
pub(super) use tier;

impl<F: Fast, B> Tier<F, B> {
    pub fn new(fallback: B, closure: F) -> Self {
        Tier { fallback, closure }
    }
}

pub trait Fast: Fn(At) -> Option<Jump> + 'static {}
impl<F: Fn(At) -> Option<Jump> + 'static> Fast for F {}

/// What the closures of one step share. Each link starts as the step itself, until `compile` sets it.
#[repr(C)]
pub struct Step {
    run: Cell<Run>,
    pub next: Cell<Cont>,
    /// A test's other branch. After a `yield`, the continuation when `None` is sent.
    pub other: Cell<Cont>,
    /// The continuation for a value from the general closure, from a callee, or sent to a `yield`.
    pub landing: Cell<Cont>,
    /// The slot that the fast closure's value goes straight into, once `store_into` has fused them.
    destination: Cell<u32>,
    /// Whether it takes no input and starts a statement or a pass, so that Ctrl-C may strike here.
    pub is_interruptible: Cell<bool>,
    /// All that it does is store its input in `destination`.
    pub only_stores: Cell<bool>,
    pub cache: SiteCache,
    pub calls: CallCache,
    /// The continuation for the result of a generator that this step resumed, when that finishes.
    pub done: Cell<Cont>,
    /// The continuation for an exception.
    pub handler: Cell<Option<Cont>>,
    pub span: Cell<Span>,
    run_and_store: Option<Run>,
    /// Its closures in the order that they are tried, and any of them can be made the first.
    tiers: [Cell<Run>; 4],
}

/// A continuation: a step, which its code object keeps alive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cont(NonNull<Step>);

impl Deref for Cont {
    type Target = Step;
    #[inline(always)]
    fn deref(&self) -> &Step {
        // SAFETY: a step is only reached through a frame or traceback, which holds its code.
        unsafe { self.0.as_ref() }
    }
}

impl Cont {
    /// From a frame's `position`, or a `return_to` other than `NATIVE_CALLER`.
    #[inline(always)]
    pub fn at(position: usize) -> Cont {
        // SAFETY: under this engine, those hold only what `position` gave.
        Cont(unsafe { NonNull::new_unchecked(position as *mut Step) })
    }

    #[inline(always)]
    pub fn position(self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline(always)]
    pub fn of(frame: FrameRef) -> Cont {
        Cont::at(frame.position.get())
    }

    /// Has the fast closure store its value in `slot` rather than hand it to `next`, if it can.
    pub fn store_into(self, slot: u32) -> bool {
        self.destination.set(slot);
        self.run_and_store.inspect(|&run| [&self.run, &self.tiers[0]].into_iter().for_each(|it| it.set(run))).is_some()
    }

    /// For a step that has seen which of its closures does the work.
    #[inline(always)]
    pub fn prefer(self, tier: usize) {
        self.run.set(self.tiers[tier].get());
    }

    #[inline(always)]
    fn call(self, frame: FrameRef, value: Word, fuel: u32) -> PyResult {
        // SAFETY: `run` was made for this step's own closure.
        unsafe { (self.run.get())(self, frame, value, fuel) }
    }
}

/// What a closure is called with.
#[derive(Clone, Copy)]
pub struct At {
    pub step: Cont,
    pub frame: FrameRef,
    input: Word,
}

impl At {
    #[inline(always)]
    pub fn slot(&self, slot: u32) -> &ValueCell {
        // SAFETY: the first guarantee above.
        unsafe { self.frame.cell_unchecked(slot as usize) }
    }

    /// Only for fast closures, which run no Python, and only until they write the slot.
    #[inline(always)]
    pub fn lend_slot(&self, slot: u32) -> Lent {
        // SAFETY: the slot keeps the value alive for that long.
        unsafe { Lent::new(self.slot(slot).word()) }
    }

    #[inline(always)]
    pub fn lend_input(&self) -> Lent {
        // SAFETY: the second guarantee above.
        unsafe { Lent::new(self.input) }
    }

    #[inline(always)]
    pub fn take_input(&self) -> Value {
        // SAFETY: the second and third guarantees above.
        unsafe { Value::from_word(self.input) }
    }

    /// The same value, for use until Python next runs. An operand's slot or input holds it that long.
    #[inline(always)]
    pub fn lend(&self, operand: &Value) -> Lent {
        // SAFETY: as said.
        unsafe { Lent::new(operand.word()) }
    }

    /// A second handle on a value, with no count. The caller then takes over a count or makes one.
    #[inline(always)]
    pub fn claim(&self, value: &Value) -> Value {
        // SAFETY: `Operand::take`, the only caller, does so.
        unsafe { Value::from_word(value.word()) }
    }

    /// Runs `work` on operands that stay where they are, and then consumes them.
    #[inline(always)]
    pub fn lending<const N: usize, R>(self, operands: &[Operand; N], work: impl FnOnce(&[Value; N]) -> R) -> R {
        let mut words = [Word::NONE; N];
        for (word, operand) in words.iter_mut().zip(operands) {
            *word = operand.word(self);
        }
        // SAFETY: a value is laid out as its word. Only `f_locals` can write the slots of a frame that is waiting
        // for a call, and it keeps what it replaces.
        let result = work(unsafe { &*words.as_ptr().cast() });
        self.release_all(operands);
        result
    }

    /// The same, for any number of operands.
    #[inline(always)]
    pub fn lending_all<R>(self, operands: &[Operand], work: impl FnOnce(&[Value]) -> R) -> R {
        let (mut few, many): (_, Vec<Word>);
        let words = if operands.len() <= 8 {
            few = [Word::NONE; 8];
            for (word, operand) in few.iter_mut().zip(operands) {
                *word = operand.word(self);
            }
            &few[..operands.len()]
        } else {
            many = operands.iter().map(|operand| operand.word(self)).collect();
            &many
        };
        // SAFETY: as above.
        let result = work(unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), words.len()) });
        self.release_all(operands);
        result
    }

    #[inline(always)]
    fn release_all(self, operands: &[Operand]) {
        for operand in operands {
            operand.release(self);
        }
    }

    /// Calls a native function on at most three operands, for a tier, and then consumes them.
    #[inline(always)]
    pub fn call_native<const N: usize>(
        self,
        def: &'static NativeDef,
        operands: &[Operand; N],
        skips_first: bool,
    ) -> PyResult {
        /// This is apart because a function that lends out its locals cannot end in a tail call.
        #[inline(never)]
        fn call<const N: usize>(
            first: Word,
            second: Word,
            third: Word,
            def: &'static NativeDef,
            skipped: usize,
        ) -> PyResult {
            let all = [first, second, third];
            let words: [Word; N] = std::array::from_fn(|at| all[at]);
            // SAFETY: as in `lending`.
            let values = unsafe { &*words.as_ptr().cast::<[Value; N]>() };
            (def.call)(&values[skipped.min(N)..], &[])
        }
        let mut words = [Word::NONE; 3];
        for (word, operand) in words.iter_mut().zip(operands) {
            *word = operand.word(self);
        }
        self.pause();
        let result = call::<N>(words[0], words[1], words[2], def, usize::from(skips_first));
        self.release_all(operands);
        result
    }

    /// For a tier: on as `proceed` says, or to the handler of the exception.
    #[inline(always)]
    pub fn unless_raised<T>(self, outcome: PyResult<T>, proceed: impl FnOnce(T) -> Jump) -> Jump {
        match outcome {
            Ok(result) => proceed(result).tidying(),
            Err(raised) => {
                let (to, value) = recover(self.frame, raised);
                Jump::raw(to, stack::top().unwrap_or(self.frame), value).burning().tidying()
            }
        }
    }

    /// Records this step as the frame's position, before control leaves the frame.
    #[inline(always)]
    pub fn pause(&self) {
        self.frame.position.set(self.step.position());
    }

    #[inline(always)]
    fn finish(self, jump: Jump, fuel: u32) -> PyResult {
        // A finaliser can ask where its object died.
        if jump.has_garbage() && jump.stays {
            self.pause();
        }
        jump.go(fuel)
    }

    /// On to `next`, leaving the input as it is.
    #[inline(always)]
    pub fn proceed(self) -> Jump {
        Jump { stays: true, ..Jump::raw(Some(self.step.next.get()), self.frame, self.input) }
    }

    #[inline(always)]
    pub fn branch(self, truth: bool) -> Jump {
        let to = if truth {
            // Without this the optimiser picks the link by arithmetic, and every later step waits for the test.
            std::hint::black_box(());
            self.step.next.get()
        } else {
            self.step.other.get()
        };
        Jump::raw(Some(to), self.frame, self.input).burning()
    }

    /// On with the step's result.
    #[inline(always)]
    pub fn give(self, result: Value) -> Jump {
        Jump { stays: true, is_result: true, ..Jump::to(self.step.next.get(), self.frame, result) }
    }
}

/// Where a closure sends control.
#[must_use]
pub struct Jump {
    /// `None` goes back to Rust.
    to: Option<Cont>,
    frame: FrameRef,
    value: Word,
    /// It goes to `next`, in the same frame.
    stays: bool,
    is_result: bool,
    burns: bool,
    tidies: bool,
    garbage: [Word; 2],
}

impl Jump {
    #[inline(always)]
    fn raw(to: Option<Cont>, frame: FrameRef, value: Word) -> Jump {
        Jump { to, frame, value, stays: false, is_result: false, burns: false, tidies: false, garbage: [Word::NONE; 2] }
    }

    #[inline(always)]
    pub fn to(step: Cont, frame: FrameRef, value: Value) -> Jump {
        Jump::raw(Some(step), frame, value.into_word())
    }

    /// Out of `frame`, which is off the stack, with a value for the continuation that `choose` picks.
    #[inline(always)]
    pub fn leave(frame: FrameRef, destination: Return, value: Value, choose: impl FnOnce(FrameRef) -> Cont) -> Jump {
        if destination.return_to == NATIVE_CALLER {
            return Jump::raw(None, frame, value.into_word());
        }
        // SAFETY: a frame that Rust is not waiting for has a caller.
        let caller = unsafe { destination.caller.unwrap_unchecked() };
        Jump::to(choose(caller), caller, value).burning()
    }

    /// If the value's continuation would only store it, stores it now and saves a step.
    #[inline(always)]
    pub fn storing_early(self) -> Jump {
        let Some(store) = self.to.filter(|to| to.only_stores.get()) else { return self };
        let at = At { step: store, frame: self.frame, input: self.value };
        let old = at.slot(store.destination.get()).replace(at.take_input());
        Jump { to: Some(store.next.get()), ..self }.dropping(Some(old))
    }

    /// Back to Rust with the pending exception.
    pub fn fail(frame: FrameRef, _: Raised) -> Jump {
        Jump::raw(None, frame, Word::UNBOUND)
    }

    /// Uses a unit of fuel. Every cycle of steps must have a jump that does.
    #[inline(always)]
    pub fn burning(self) -> Jump {
        Jump { burns: true, ..self }
    }

    /// Runs any finalisers first. For a fast closure that may have dropped an object.
    #[inline(always)]
    pub fn tidying(self) -> Jump {
        Jump { tidies: true, ..self }
    }

    /// Drops a value on the way. If that destroys an object it is done out of line, so that the closure need
    /// save no registers. A jump can do this for two values, of which a fused store takes one.
    #[inline(always)]
    pub fn dropping(self, value: Option<Value>) -> Jump {
        debug_assert!(!self.garbage[1].is_object());
        let last = value.and_then(Value::drop_unless_last).map_or(Word::NONE, Value::into_word);
        Jump { garbage: [last, self.garbage[0]], ..self }
    }

    #[inline(always)]
    fn has_garbage(&self) -> bool {
        self.garbage[0].is_object() || self.garbage[1].is_object()
    }

    #[inline(always)]
    fn go(self, fuel: u32) -> PyResult {
        if self.has_garbage() {
            return match self.garbage {
                [only, older] if !older.is_object() => drop_and_go(self.to, self.frame, self.value, fuel, only),
                [newer, older] => drop_both_and_go(self.to, self.frame, self.value, fuel, newer, older),
            };
        }
        let Some(to) = self.to else {
            // SAFETY: the jump owns its value.
            return unsafe { Value::from_word(self.value) }.bound().ok_or(Raised);
        };
        let fuel = fuel - u32::from(self.burns);
        if self.burns && fuel == 0 || self.tidies && finalisers_pending() {
            return bounce(to, self.value);
        }
        to.call(self.frame, self.value, fuel)
    }
}

thread_local! {
    static BOUNCED: Cell<(Option<Cont>, Word)> = const { Cell::new((None, Word::NONE)) };
    static RETIRED: ManuallyDrop<RefCell<Vec<Rc<dyn Any>>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Unwinds the native stack to the trampoline, which will make the jump.
#[cold]
#[inline(never)]
fn bounce(to: Cont, value: Word) -> PyResult {
    BOUNCED.set((Some(to), value));
    // Hiding the constant stops callers from returning it themselves, which would cost them their tail call.
    std::hint::black_box(Ok(Value::MARKER))
}

#[inline(always)]
pub fn trampoline(first: Jump) -> PyResult {
    match (Jump { burns: false, ..first }).go(exec::poll_interval()) {
        Ok(result) if result.is(&Value::MARKER) => keep_bouncing(),
        result => result,
    }
}

#[inline(never)]
fn keep_bouncing() -> PyResult {
    loop {
        let ((Some(to), value), Some(frame)) = (BOUNCED.get(), stack::top()) else {
            unreachable!("a bounce has a target")
        };
        exec::tidy();
        let jump = match if to.is_interruptible.get() { exec::check_interrupt() } else { Ok(()) } {
            Ok(()) => Jump::raw(Some(to), frame, value),
            Err(raised) => {
                frame.position.set(to.position());
                unwind::raised_in(frame, raised)
            }
        };
        // With Ctrl-C still waiting, look again at the very next chance.
        match (Jump { burns: false, ..jump }).go(if exec::is_interrupted() { 1 } else { exec::poll_interval() }) {
            Ok(result) if result.is(&Value::MARKER) => {}
            result => return result,
        }
    }
}

#[repr(C)]
struct Closures<G, F> {
    step: Step,
    general: G,
    fast: F,
}

#[inline(never)]
unsafe fn run_general<G: General>(step: Cont, frame: FrameRef, input: Word, fuel: u32) -> PyResult {
    // SAFETY: this function is only used for a `Closures<G, _>`, whose first two fields are laid out alike.
    let (to, value) = decide(step, frame, input, unsafe { &step.0.cast::<Closures<G, ()>>().as_ref().general });
    Jump::raw(to, stack::top().unwrap_or(frame), value).burning().tidying().go(fuel)
}

/// This is apart because a function that lends out its locals cannot end in a tail call.
#[inline(never)]
fn decide(step: Cont, frame: FrameRef, input: Word, general: &impl Fn(At) -> PyResult<Jump>) -> (Option<Cont>, Word) {
    let at = At { step, frame, input };
    at.pause();
    match general(at) {
        Ok(jump) => {
            // SAFETY: the jump owns its garbage.
            drop(unsafe { (Value::from_word(jump.garbage[1]), Value::from_word(jump.garbage[0])) });
            (if jump.is_result { Some(step.landing.get()) } else { jump.to }, jump.value)
        }
        Err(raised) => recover(frame, raised),
    }
}

#[cold]
#[inline(never)]
fn recover(frame: FrameRef, raised: Raised) -> (Option<Cont>, Word) {
    let jump = unwind::raised_in(frame, raised);
    (jump.to, jump.value)
}

#[inline(never)]
unsafe fn run_tier<F: Fast, B: Fallback>(step: Cont, frame: FrameRef, input: Word, fuel: u32) -> PyResult {
    let at = At { step, frame, input };
    // SAFETY: this function is only used for a step that holds a `Tier<F, B>` straight after its header.
    let Some(jump) = (unsafe { &step.0.cast::<Closures<Tier<F, B>, ()>>().as_ref().general.closure })(at) else {
        // SAFETY: a tier starts with its fallback.
        return unsafe { B::RUNS[0](step, frame, input, fuel) };
    };
    at.finish(if jump.is_result { Jump { to: Some(step.landing.get()), ..jump }.storing_early() } else { jump }, fuel)
}

unsafe fn run_fast<G: Fallback, F: Fast, const STORES: bool>(
    step: Cont,
    frame: FrameRef,
    input: Word,
    fuel: u32,
) -> PyResult {
    let at = At { step, frame, input };
    // SAFETY: this function is only installed in a `Closures<G, F>`.
    let Some(mut jump) = (unsafe { &step.0.cast::<Closures<G, F>>().as_ref().fast })(at) else {
        // SAFETY: as above.
        return unsafe { G::RUNS[0](step, frame, input, fuel) };
    };
    if STORES && jump.is_result {
        // SAFETY: the jump owns its value, and `next` takes no input once the store is fused.
        let old = at.slot(step.destination.get()).replace(unsafe { Value::from_word(jump.value) });
        jump = jump.dropping(Some(old));
    }
    at.finish(jump, fuel)
}

#[cold]
#[inline(never)]
fn drop_and_go(to: Option<Cont>, frame: FrameRef, value: Word, fuel: u32, garbage: Word) -> PyResult {
    // SAFETY: the jump owned it.
    drop(unsafe { Value::from_word(garbage) });
    Jump::raw(to, frame, value).burning().tidying().go(fuel)
}

#[cold]
#[inline(never)]
fn drop_both_and_go(to: Option<Cont>, frame: FrameRef, value: Word, fuel: u32, newer: Word, older: Word) -> PyResult {
    // SAFETY: the jump owned it.
    drop(unsafe { Value::from_word(older) });
    drop_and_go(to, frame, value, fuel, newer)
}

/// A step that is not yet part of a program.
pub struct Unlinked {
    step: Cont,
    owner: Rc<dyn Any>,
}

impl Unlinked {
    fn own(owner: Rc<dyn Any>) -> Unlinked {
        let step = Cont::at(Rc::as_ptr(&owner).cast::<Step>() as usize);
        [&step.next, &step.other, &step.landing, &step.done].into_iter().for_each(|link| link.set(step));
        Unlinked { step, owner }
    }

    pub fn general<G: General>(general: G) -> Unlinked {
        Unlinked::without_fast(general)
    }

    pub fn without_fast<G: Fallback>(general: G) -> Unlinked {
        Unlinked::own(Rc::new(Closures { step: Step::new::<G>(G::RUNS[0], None), general, fast: () }))
    }

    /// Use `fast!`.
    pub fn with_fast<G: Fallback, F: Fast>(general: G, fast: F) -> Unlinked {
        Unlinked::own(Rc::new(Closures { step: Step::new::<G>(run_fast::<G, F, false>, None), general, fast }))
    }

    /// Use `fast_value!`.
    pub fn with_fast_value<G: Fallback, F: Fast>(general: G, fast: F) -> Unlinked {
        let step = Step::new::<G>(run_fast::<G, F, false>, Some(run_fast::<G, F, true>));
        Unlinked::own(Rc::new(Closures { step, general, fast }))
    }
}

/// A step with a general closure and a fast one, which is inlined into the code that makes its jump.
macro_rules! fast {
    ($general:expr, |$at:ident| $body:expr) => {
        $crate::cps::closure::Unlinked::with_fast(
            $general,
            #[inline(always)]
            move |$at| $body,
        )
    };
}
pub(super) use fast;

/// The same, for a fast closure that uses `give`, whose result can go straight into a slot.
macro_rules! fast_value {
    ($general:expr, |$at:ident| $body:expr) => {
        $crate::cps::closure::Unlinked::with_fast_value(
            $general,
            #[inline(always)]
            move |$at| $body,
        )
    };
}
pub(super) use fast_value;

impl Step {
    fn new<G: Fallback>(run: Run, run_and_store: Option<Run>) -> Step {
        let unset = || Cell::new(Cont(NonNull::dangling()));
        Step {
            run: Cell::new(run),
            next: unset(),
            other: unset(),
            landing: unset(),
            destination: Cell::new(0),
            is_interruptible: Cell::new(false),
            cache: SiteCache::default(),
            calls: CallCache::default(),
            done: unset(),
            handler: Cell::new(None),
            span: Cell::default(),
            run_and_store,
            tiers: [run, G::RUNS[0], G::RUNS[1], G::RUNS[2]].map(Cell::new),
            only_stores: Cell::new(false),
        }
    }
}

/// Owns all the steps of one code object, since loops make cycles of them.
#[derive(Default)]
pub struct Program(Vec<Rc<dyn Any>>);

impl Program {
    pub fn new() -> Program {
        drop(RETIRED.with(|retired| retired.take()));
        Program::default()
    }

    pub fn add(&mut self, unlinked: Unlinked) -> Cont {
        self.0.push(unlinked.owner);
        unlinked.step
    }
}

impl Drop for Program {
    /// A `return` can free its own code, so steps are kept until the next compilation.
    fn drop(&mut self) {
        RETIRED.with(|retired| retired.borrow_mut().append(&mut self.0));
    }
}
