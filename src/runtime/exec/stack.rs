//! The call stack, which is a list of heap frames, and the chains that `yield from` hangs on it.
//!
//! A [`FrameRef`] holds no count. A running call's frame is kept by the count that `push` took, and a
//! running generator's by the generator, which its resumer holds. So an engine may use a `FrameRef`
//! from when it gets it here until it hands it to `pop`, `suspend` or `finish_generator`.
//!
//! When a generator delegates to another, the two are linked. The outermost and the innermost then
//! point at each other, so resuming and yielding cost the same at any depth. Links are only a cache:
//! whatever touches an inner generator directly calls `unlink` first, and the next resumption relinks.
#![allow(unsafe_code)]

use super::{Frame, FrameHold, State, recursion_limit};
use crate::heap::Unowned;
use crate::runtime::prelude::*;

pub type FrameRef = Unowned<Frame>;

thread_local! {
    static TOP: Cell<Option<FrameRef>> = const { Cell::new(None) };
    static SWITCH: Cell<Option<FrameRef>> = const { Cell::new(None) };
}

/// Where control goes when a frame leaves the stack. There is a caller unless `return_to` is `NATIVE_CALLER`.
#[derive(Clone, Copy)]
pub struct Return {
    pub caller: Option<FrameRef>,
    pub return_to: usize,
}

#[inline(always)]
fn unowned(frame: &Obj<Frame>) -> FrameRef {
    // SAFETY: each use is for a frame that is on the stack or linked, and see the rule above.
    unsafe { Unowned::new(frame) }
}

#[inline(always)]
pub fn top() -> Option<FrameRef> {
    TOP.get()
}

pub fn current_frame() -> Option<Gc<Frame>> {
    top().map(|frame| frame.to_gc())
}

/// Innermost first. Use it up before running any Python.
pub fn running_frames() -> impl Iterator<Item = FrameRef> {
    std::iter::successors(top(), |frame| frame.back.get())
}

#[inline(always)]
fn depth_above(caller: Option<FrameRef>) -> u32 {
    caller.map_or(0, |caller| caller.depth.get()) + 1
}

#[cold]
pub fn too_deep() -> Raised {
    Exc::RecursionError.raise("maximum recursion depth exceeded")
}

#[inline(always)]
pub fn has_room_above(caller: FrameRef) -> bool {
    caller.depth.get() < recursion_limit()
}

/// Starts a call of a plain function.
#[inline(always)]
pub fn push(frame: Gc<Frame>, caller: Option<FrameRef>, return_to: usize) -> PyResult<FrameRef> {
    if caller.is_none_or(has_room_above) { Ok(push_with_room(frame, caller, return_to)) } else { Err(too_deep()) }
}

/// The same, for an engine that has checked `has_room_above`.
#[inline(always)]
pub fn push_with_room(frame: Gc<Frame>, caller: Option<FrameRef>, return_to: usize) -> FrameRef {
    let running = unowned(&frame);
    std::mem::forget(frame);
    running.depth.set(depth_above(caller));
    running.state.set(State::Running);
    running.back.set(caller);
    running.return_to.set(return_to);
    TOP.set(Some(running));
    running
}

/// Ends a call that `push` started.
#[inline(always)]
pub fn pop(frame: FrameRef) -> Return {
    #[cold]
    fn outlive(frame: Gc<Frame>) {
        frame.state.set(State::Finished);
        frame.extra().caller.replace(frame.back.take().map(|caller| FrameHold::new(&caller)));
    }
    let destination = Return { caller: frame.back.get(), return_to: frame.return_to.get() };
    TOP.set(destination.caller);
    // SAFETY: this is the count that `push` kept.
    let frame = unsafe { frame.adopt() };
    if frame.reference_count() == 1 {
        frame.drop_inline()
    } else {
        outlive(frame)
    }
    destination
}

/// `pop` with no destructor run. It declines if one would have to be, perhaps having emptied some slots.
/// Slots from `live` on must hold no objects.
#[inline(always)]
pub fn pop_plainly(frame: FrameRef, live: usize) -> Option<Return> {
    if !frame.is_disposable() || frame.existing_extra().is_some() || !frame.release_shared(live) {
        return None;
    }
    if frame.function.reference_count() == 1 {
        return None;
    }
    debug_assert!(frame.cells().iter().all(|slot| !slot.word().is_object()));
    let destination = Return { caller: frame.back.get(), return_to: frame.return_to.get() };
    // SAFETY: this is the count that `push` kept, and the frame is disposable.
    let function = unsafe { frame.adopt().dismantle() }.into_function();
    std::mem::forget(Value::from(function).drop_unless_last());
    TOP.set(destination.caller);
    Some(destination)
}

/// Whether an engine may resume this generator itself, with `resume` or `link`, sending it `sent`.
#[inline(always)]
pub fn is_ready(generator: &Frame, sent_is_none: bool) -> bool {
    !generator.is_observed.get()
        && if sent_is_none {
            generator.state.get() <= State::Suspended
        } else {
            generator.state.get() == State::Suspended
        }
}

/// Sets the depths of a chain that goes on `caller`, and gives its innermost frame. `None` if that is too deep.
#[inline(always)]
fn place(outermost: &Obj<Frame>, caller: Option<FrameRef>) -> Option<FrameRef> {
    let depth = depth_above(caller);
    let Some(innermost) = outermost.far_end.get() else {
        outermost.depth.set(depth);
        return (depth <= recursion_limit()).then(|| unowned(outermost));
    };
    let deepest = depth + (innermost.depth.get() - outermost.depth.get());
    outermost.depth.set(depth);
    innermost.depth.set(deepest);
    (deepest <= recursion_limit()).then_some(innermost)
}

/// Puts a generator that is created or suspended on the stack, and gives the frame to run: the innermost
/// of its chain. `None`, with nothing changed, if the stack would be too deep.
#[inline(always)]
pub fn resume(generator: &Obj<Frame>, caller: Option<FrameRef>, return_to: usize) -> Option<FrameRef> {
    let innermost = place(generator, caller)?;
    generator.state.set(State::Running);
    generator.back.set(caller);
    generator.return_to.set(return_to);
    TOP.set(Some(innermost));
    Some(innermost)
}

/// Like `resume`, for the delegate of the current frame. Its yields then skip `delegator`, which hears
/// from it only when it returns or raises.
#[inline(always)]
pub fn link(delegate: &Obj<Frame>, delegator: FrameRef, return_to: usize) -> Option<FrameRef> {
    let innermost = place(delegate, Some(delegator))?;
    let outermost = delegator.far_end.get().unwrap_or(delegator);
    delegate.state.set(State::Linked);
    delegate.back.set(Some(delegator));
    delegate.return_to.set(return_to);
    outermost.far_end.set(Some(innermost));
    innermost.far_end.set(Some(outermost));
    TOP.set(Some(innermost));
    Some(innermost)
}

/// The current frame yields: its whole chain leaves the stack.
#[inline(always)]
pub fn suspend(frame: FrameRef) -> Return {
    // A branch can be foreseen, but a conditional move would make the resumer wait for one more load.
    let outermost = frame.far_end.get().inspect(|_| std::hint::black_box(())).unwrap_or(frame);
    outermost.state.set(State::Suspended);
    let caller = outermost.back.get();
    TOP.set(caller);
    Return { caller, return_to: outermost.return_to.get() }
}

/// The current frame, a generator's, returns or lets an exception out.
#[inline(always)]
pub fn finish_generator(frame: FrameRef) -> Return {
    let destination = Return { caller: frame.back.take(), return_to: frame.return_to.get() };
    if let (Some(outermost), Some(delegator)) = (frame.far_end.take(), destination.caller) {
        let is_alone = outermost.is(&delegator);
        outermost.far_end.set((!is_alone).then_some(delegator));
        delegator.far_end.set((!is_alone).then_some(outermost));
        delegator.depth.set(frame.depth.get() - 1);
    }
    frame.state.set(State::Finished);
    TOP.set(destination.caller);
    if frame.reference_count() == 1 {
        frame.cells().iter().rev().for_each(|slot| slot.set(Value::UNBOUND));
    }
    destination
}

impl Obj<Frame> {
    /// Empties the first `live` slots of their objects, last first, unless it comes to one that would die.
    #[inline(always)]
    fn release_shared(&self, live: usize) -> bool {
        for slot in self.cells().get(..live).unwrap_or(self.cells()).iter().rev().filter(|slot| slot.word().is_object())
        {
            if let Some(last) = slot.take().drop_unless_last() {
                slot.fill(last);
                return false;
            }
        }
        true
    }

    fn outermost(&self) -> FrameRef {
        let mut frame = unowned(self);
        while let Some(delegator) = frame.back.get().filter(|_| frame.state.get() == State::Linked) {
            frame = delegator;
        }
        frame
    }

    /// The state as programs see it, which is never `Linked`.
    #[inline]
    pub fn state(&self) -> State {
        if self.state.get() == State::Linked { self.outermost().state.get() } else { self.state.get() }
    }

    /// `f_back`
    pub fn caller(&self) -> Option<Gc<Frame>> {
        match self.state() {
            State::Running => self.back.get().map(|caller| caller.to_gc()),
            _ => self.existing_extra()?.caller.borrow().as_ref().map(|caller| caller.to_gc()),
        }
    }

    /// Takes apart the chain that this frame is in, unless that is running.
    #[inline]
    pub fn unlink(&self) {
        if self.state.get() != State::Linked && self.far_end.get().is_none() {
            return;
        }
        let outermost = self.outermost();
        if outermost.state.get() == State::Suspended {
            let mut inner = outermost.far_end.take();
            while let Some(frame) = inner.filter(|frame| !frame.is(&outermost)) {
                frame.state.set(State::Suspended);
                frame.far_end.set(None);
                inner = frame.back.take();
            }
        }
    }
}

/// For a native function declared `#[switches]`: its outcome goes to `target` instead of to its caller.
///
/// `target` is a running frame that an earlier switch left at a call, or a frame that `push` has just
/// started with no caller. Between the frames left behind and their bottom, none may be waited for by Rust,
/// unless the stack is switched back before Rust resumes.
pub fn request_switch(target: &Obj<Frame>) {
    assert!(target.state() == State::Running);
    SWITCH.set(Some(unowned(target)));
}

pub fn take_switch() -> Option<FrameRef> {
    SWITCH.take().inspect(|&target| TOP.set(Some(target)))
}
