//! What happens when a count reaches zero. No Python runs here: finalisers are queued.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::mem::ManuallyDrop;

use super::object::{Body, Header, Obj};
use super::{Value, pages, weak};

/// Below this many nested destructors, objects wait on a list, so that a long chain needs no deep stack.
const NESTING_LIMIT: u32 = 100;

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
    static ANY_DEFERRED: Cell<bool> = const { Cell::new(false) };
    static DEFERRED: ManuallyDrop<RefCell<Vec<*mut Header>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    static ANY_QUEUED: Cell<bool> = const { Cell::new(false) };
    static QUEUE: ManuallyDrop<RefCell<VecDeque<Value>>> = const { ManuallyDrop::new(RefCell::new(VecDeque::new())) };
}

/// # Safety
/// The caller must own a count of the object, and gives it up.
#[inline(always)]
pub(super) unsafe fn decrement(object: *mut Header) {
    // SAFETY: the caller's count keeps the object alive until here.
    unsafe {
        let count = (*object).count.get() - 1;
        (*object).count.set(count);
        if count == 0 {
            destroy_any(object);
        }
    }
}

#[cold]
#[inline(never)]
unsafe fn destroy_any(object: *mut Header) {
    // SAFETY: the vtable is the object's own.
    unsafe { ((*object).vtable().destroy)(object) }
}

pub(super) unsafe fn destroy<T: Body>(object: *mut Header) {
    // SAFETY: the same contract.
    unsafe { destroy_inline::<T>(object) }
}

/// # Safety
/// `object` must be an `Obj<T>` whose count is zero.
#[inline(always)]
pub(super) unsafe fn destroy_inline<T: Body>(object: *mut Header) {
    // SAFETY: nothing else refers to the object, so it is ours to drop and free.
    unsafe {
        if T::wants_finaliser(&*object.cast()) && !(*object).has(Header::FINALISED) {
            return queue_finaliser(&*object);
        }
        if (*object).has(Header::WEAKLY_HELD) {
            weak::notify(weak::sever(&*object));
        }
        if !Obj::<T>::IS_CONTAINER {
            Obj::<T>::drop_contents(object.cast());
            return pages::free(object, false);
        }
        let nesting = NESTING.get();
        if nesting >= NESTING_LIMIT {
            return defer(object);
        }
        NESTING.set(nesting + 1);
        Obj::<T>::drop_contents(object.cast());
        pages::free(object, true);
        if ANY_DEFERRED.get() && nesting == 0 {
            destroy_deferred();
        }
        NESTING.set(nesting);
    }
}

#[cold]
fn defer(object: *mut Header) {
    DEFERRED.with(|deferred| deferred.borrow_mut().push(object));
    ANY_DEFERRED.set(true);
}

#[cold]
fn destroy_deferred() {
    while let Some(object) = DEFERRED.with(|deferred| deferred.borrow_mut().pop()) {
        // SAFETY: its count was zero when it was deferred, and nothing can reach it.
        unsafe { destroy_any(object) };
    }
    ANY_DEFERRED.set(false);
}

#[cold]
pub(super) fn queue_finaliser(object: &Header) {
    object.set(Header::FINALISED, true);
    enqueue(object.to_value());
}

pub(super) fn enqueue(object: Value) {
    QUEUE.with(|queue| queue.borrow_mut().push_back(object));
    ANY_QUEUED.set(true);
}

#[inline(always)]
pub fn finalisers_pending() -> bool {
    ANY_QUEUED.get()
}

/// The next object that died wanting a finaliser, or that listens to a weak reference that died.
pub fn next_to_finalise() -> Option<Value> {
    QUEUE.with(|queue| {
        let mut queue = queue.borrow_mut();
        ANY_QUEUED.set(queue.len() > 1);
        queue.pop_front()
    })
}
