//! How a step holds its closures, and the functions that try them in turn.

use std::any::Any;
use std::rc::Rc;

use super::jump::recover;
use super::{At, Cont, Jump, Run, Step};
use crate::heap::Word;
use crate::runtime::exec::{FrameRef, stack};
use crate::runtime::prelude::*;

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
pub(in crate::cps) use tier;

impl<F: Fast, B> Tier<F, B> {
    pub fn new(fallback: B, closure: F) -> Self {
        Tier { fallback, closure }
    }
}

pub trait Fast: Fn(At) -> Option<Jump> + 'static {}
impl<F: Fn(At) -> Option<Jump> + 'static> Fast for F {}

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

/// A step that is not yet part of a program.
pub struct Unlinked {
    pub(super) step: Cont,
    pub(super) owner: Rc<dyn Any>,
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
pub(in crate::cps) use fast;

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
pub(in crate::cps) use fast_value;
