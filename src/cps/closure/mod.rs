//! Steps: closures behind thin pointers, each linked to its continuations.
//!
//! A step has a *general* closure, which handles every case. In front of it may stand a *fast* one and some
//! *tiers*, each of which handles one common case or declines without having done anything.
//!
//! A closure does not call its continuation itself: it returns a [`Jump`], and the few lines around it make the call
//! once there is nothing left to drop, so that an optimised build turns it into a tail call. Where it does not, fuel
//! bounds the stack.
//!
//! The safe functions here rely on three things that `compile` guarantees. A step only runs with a frame of
//! the code that owns it, and its slots lie within that frame. A step that reads its input is only reached by
//! jumps that carry a value. Such a step takes or releases that value exactly once.
#![allow(unsafe_code)]

mod at;
mod jump;
mod tiers;

use std::any::Any;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::NonNull;
use std::rc::Rc;

pub use at::At;
pub use jump::{Jump, trampoline};
pub use tiers::{Fallback, Fast, General, Tier, Unlinked};
pub(super) use tiers::{fast, fast_value, tier};

use crate::heap::Word;
use crate::runtime::call::CallCache;
use crate::runtime::exec::{FrameRef, SiteCache};
use crate::runtime::prelude::*;
use crate::syntax::Span;

/// Everything fits a register: the step, the frame, the value handed over, and the fuel.
pub type Run = unsafe fn(Cont, FrameRef, Word, u32) -> PyResult;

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
    /// It waits for a `__next__`, so a `StopIteration` from its callee goes to `done`.
    pub awaits_item: Cell<bool>,
    /// Where it last resumed a generator. It is only compared, and may no longer exist.
    guess: Cell<usize>,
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

    /// Gives `target`. Where that is the same as last time, the processor need not wait for the loads that found it.
    #[inline(always)]
    pub fn foresee(self, target: Cont) -> Cont {
        let guess = self.guess.get();
        let mut opaque = guess;
        // SAFETY: it has no instructions. It stops the optimiser from seeing that both answers are equal.
        unsafe { std::arch::asm!("/* {} */", inout(reg) opaque, options(pure, nomem, nostack, preserves_flags)) };
        if opaque == target.position() {
            return Cont::at(guess);
        }
        std::hint::cold_path();
        self.guess.set(target.position());
        target
    }

    #[inline(always)]
    fn call(self, frame: FrameRef, value: Word, fuel: u32) -> PyResult {
        // SAFETY: `run` was made for this step's own closure.
        unsafe { (self.run.get())(self, frame, value, fuel) }
    }
}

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
            awaits_item: Cell::new(false),
            guess: Cell::new(0),
        }
    }
}

thread_local! {
    static RETIRED: ManuallyDrop<RefCell<Vec<Rc<dyn Any>>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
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
