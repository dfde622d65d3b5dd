//! A frame: one call's slots and position. Both engines use it, and programs see it as the frame object.

use super::{CellObject, Code, FramePlan, FrameRef, Function, engine, generator};

use crate::heap::Room;
use crate::runtime::call::Begun;
use crate::runtime::native::kinds;
use crate::runtime::objects::frames::FRAME;
use crate::runtime::prelude::*;
use crate::syntax::Span;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum State {
    Created,
    Suspended,
    Running,
    /// An inner generator of a `yield from` chain. It runs or waits with the outermost one.
    Linked,
    Finished,
}

native_type! {
    /// The tail holds its slots.
    #[py("frame", kind(kinds::FRAME), tail(Tail::Stack), methods(&[FRAME]))]
    pub struct Frame {
        pub function: Gc<Function>,
        /// Where the frame is, in the engine's terms. It is current whenever other code can look.
        pub position: Cell<usize>,
        /// Where its result goes, in the engine's terms.
        pub return_to: Cell<usize>,
        /// The caller, while running or linked.
        pub(super) back: Cell<Option<FrameRef>>,
        /// At either end of a chain of linked generators, the other end.
        pub(super) far_end: Cell<Option<FrameRef>>,
        extra: OnceCell<Box<FrameExtra>>,
        pub(super) depth: Cell<u32>,
        pub(super) state: Cell<State>,
        /// Its resumptions go through `generator::send`, which reports them.
        pub(super) is_observed: Cell<bool>,
        pub(super) is_constructor: Cell<bool>,
        pub(super) has_generator: Cell<bool>,
    }
}

traced! {
    /// What most frames never need.
    #[derive(Default)]
    pub struct FrameExtra {
        /// The caller of a finished call that outlived it.
        pub caller: RefCell<Option<FrameHold>>,
        /// A generator's `__name__` and `__qualname__`, where they were set; otherwise `None`.
        pub name: ValueCell,
        pub qualname: ValueCell,
        /// Names added through `f_locals` that the code has no slot for.
        pub added_locals: crate::runtime::class::LazyDict,
        /// Values replaced through `f_locals`. A call in progress may have borrowed them.
        pub replaced: RefCell<Vec<Value>>,
        pub latest_snapshot: RefCell<Option<crate::heap::Weak>>,
        /// Objects that are told of this generator's events.
        pub listeners: RefCell<Vec<crate::heap::Weak>>,
    }
}

thread_local! {
    /// At least the number of frames that are handling an exception.
    static HANDLING: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub fn any_frame_is_handling() -> bool {
    HANDLING.get() != 0
}

impl Frame {
    #[inline(always)]
    fn unstarted(function: Gc<Function>, entry: usize) -> Frame {
        Frame {
            function,
            position: Cell::new(entry),
            return_to: Cell::new(0),
            back: Cell::new(None),
            far_end: Cell::new(None),
            extra: OnceCell::new(),
            depth: Cell::new(0),
            state: Cell::new(State::Created),
            is_observed: Cell::new(false),
            is_constructor: Cell::new(false),
            has_generator: Cell::new(false),
        }
    }

    /// The function's code must be prepared.
    #[inline(always)]
    fn allocate(
        function: Gc<Function>,
        plan: FramePlan,
        spare: usize,
        count: usize,
        slot: impl FnMut(usize) -> Value,
    ) -> Gc<Frame> {
        Gc::with_padded_tail(Frame::unstarted(function, plan.entry), plan.size as usize + spare, count, slot)
    }

    /// For code with no cells, whose frame size and `entry` the caller knows.
    #[inline(always)]
    pub fn in_room(
        room: Room<Frame>,
        function: Gc<Function>,
        entry: usize,
        count: usize,
        argument: impl FnMut(usize) -> Value,
    ) -> Gc<Frame> {
        room.fill(Frame::unstarted(function, entry), count, argument)
    }

    /// The first `count` slots come from `argument`. The caller fills the other parameters, then makes the cells.
    #[inline(always)]
    pub fn without_cells(
        function: Gc<Function>,
        count: usize,
        spare: usize,
        argument: impl FnMut(usize) -> Value,
    ) -> Gc<Frame> {
        let plan = function.code.plan();
        Frame::allocate(function, plan, spare, count, argument)
    }

    /// For a call whose `count` arguments are exactly the parameters.
    #[inline(always)]
    pub fn with_arguments(
        function: Gc<Function>,
        count: usize,
        spare: usize,
        argument: impl FnMut(usize) -> Value,
    ) -> Gc<Frame> {
        let plan = function.code.plan();
        let frame = Frame::allocate(function, plan, spare, count, argument);
        if plan.has_cells {
            frame.make_cells();
        }
        frame
    }

    /// A generator's frame that is not running, remade from its parts.
    pub fn restore(
        function: Gc<Function>,
        position: usize,
        state: State,
        slot: impl FnMut(usize) -> Value,
    ) -> Gc<Frame> {
        assert!(matches!(state, State::Created | State::Suspended | State::Finished));
        let plan = function.code.plan();
        let frame = Frame::allocate(function, plan, 0, plan.size as usize, slot);
        frame.position.set(position);
        frame.state.set(state);
        HANDLING.set(HANDLING.get() + usize::from(frame.handled().is_some()));
        frame
    }

    /// Gives what is left to drop of a frame that has no extra.
    #[inline(always)]
    pub(super) fn into_function(self) -> Gc<Function> {
        std::mem::forget(self.extra);
        self.function
    }

    /// Whether its last slot holds the object that the call will give.
    #[inline(always)]
    pub fn is_constructor(&self) -> bool {
        self.is_constructor.get()
    }

    /// What a call with this new frame amounts to.
    #[inline(always)]
    pub fn begin(frame: Gc<Frame>) -> Begun {
        if frame.code().is_resumable() { Begun::Done(generator::wrap(frame)) } else { Begun::Frame(frame) }
    }

    #[inline(always)]
    pub fn code(&self) -> &Obj<Code> {
        &self.function.code
    }

    pub fn extra(&self) -> &FrameExtra {
        self.extra.get_or_init(Box::default)
    }

    pub fn existing_extra(&self) -> Option<&FrameExtra> {
        self.extra.get().map(|extra| &**extra)
    }

    pub fn span(&self) -> Span {
        engine().span(self.code(), self.position.get())
    }

    pub fn line(&self) -> u32 {
        self.code().unit.source.line_of(self.span().start)
    }

    pub fn has_started(&self) -> bool {
        self.position.get() != self.code().entry.get()
    }
}

impl Obj<Frame> {
    #[inline(always)]
    pub fn make_cells(&self) {
        #[inline(never)]
        fn make(frame: &Obj<Frame>) {
            for slot in frame.code().cell_slots.iter().map(|&slot| &frame.cells()[slot as usize]) {
                slot.fill(CellObject { content: slot.take().into() }.into());
            }
        }
        if !self.code().cell_slots.is_empty() {
            make(self);
        }
    }

    /// Unbinds a comprehension's variable. Closures keep the old cell, and the next run gets a new one.
    pub fn reset_local(&self, slot: u32) {
        let is_cell = self.code().unit.locals[slot as usize].captured;
        self.cells()[slot as usize].set(if is_cell {
            CellObject { content: ValueCell::unbound() }.into()
        } else {
            Value::UNBOUND
        });
    }

    /// Has this call of `__init__`, which has one spare slot, give `object` as its result.
    #[inline]
    pub fn make_constructor(&self, object: Value) {
        if let Some(spare) = self.cells().last() {
            spare.fill(object);
            self.is_constructor.set(true);
        }
    }

    /// Takes the object that a constructor's frame will give, and makes the frame an ordinary one.
    #[inline(always)]
    pub fn take_constructed(&self) -> Value {
        self.is_constructor.set(false);
        self.cells().last().map_or(Value::NONE, ValueCell::take)
    }

    /// The result of the call, given what its body returned. Engines call it before leaving the frame.
    #[inline(always)]
    pub fn result(&self, returned: Value) -> PyResult {
        match self.cells().last().filter(|_| self.is_constructor.get()) {
            Some(spare) => constructed(spare.take(), &returned),
            None => Ok(returned),
        }
    }

    pub fn handled(&self) -> Option<Value> {
        self.cells()[self.code().handled_slot? as usize].get().bound()
    }

    /// Sets the exception being handled here, or `Value::UNBOUND` for none. Returns the one before.
    #[inline]
    pub fn replace_handled(&self, exception: Value) -> Value {
        let Some(slot) = self.code().handled_slot else { return Value::UNBOUND };
        let gained = usize::from(!exception.is_unbound());
        let before = self.cells()[slot as usize].replace(exception);
        HANDLING.set((HANDLING.get() + gained).saturating_sub(usize::from(!before.is_unbound())));
        before
    }

    #[inline]
    pub fn delegate_cell(&self) -> Option<&ValueCell> {
        Some(&self.cells()[self.code().delegate_slot? as usize])
    }

    /// The iterator that its `yield from` or `await` is waiting for.
    pub fn delegate(&self) -> Option<Value> {
        self.delegate_cell()?.get().bound()
    }

    pub fn clear_slots(&self) {
        if self.code().handled_slot.is_some() {
            self.replace_handled(Value::UNBOUND);
        }
        self.cells().iter().rev().for_each(|slot| slot.set(Value::UNBOUND));
    }
}

#[inline]
pub fn constructed(object: Value, returned: &Value) -> PyResult {
    if !returned.is_none() {
        raise!(TypeError, "__init__() should return None, not '{}'", returned.type_name());
    }
    Ok(object)
}

traced! {
    /// A traceback's or callee's hold on a frame. When a finished generator is all that still has the
    /// frame, its locals go, as they would have when it finished.
    pub struct FrameHold { frame: Gc<Frame> }
}

impl FrameHold {
    pub fn new(frame: &Obj<Frame>) -> Self {
        Self { frame: frame.to_gc() }
    }
}

impl std::ops::Deref for FrameHold {
    type Target = Obj<Frame>;
    fn deref(&self) -> &Obj<Frame> {
        &self.frame
    }
}

impl Drop for FrameHold {
    fn drop(&mut self) {
        // A frame that the collector is freeing has one more count, the collector's, so it is never cleared here.
        if self.has_generator.get() && self.reference_count() == 2 && self.state.get() == State::Finished {
            self.clear_slots();
        }
    }
}
