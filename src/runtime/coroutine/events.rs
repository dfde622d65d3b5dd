//! What tasks and greenlets do, for traces. A task's steps are the ordinary events of its coroutine.

use crate::runtime::prelude::*;

#[derive(Clone, Copy)]
pub enum Event<'a> {
    TaskCreated { coroutine: &'a Value, name: &'a str },
    GreenletFinished(&'a Value),
    Switched { from: &'a Value, to: &'a Value, passed: &'a Value, is_exception: bool },
}

/// It must not run Python.
pub type Listener = fn(Event);

thread_local! {
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
}

pub fn set_listener(listener: Option<Listener>) {
    LISTENER.set(listener);
}

#[inline]
pub fn listener() -> Option<Listener> {
    LISTENER.get()
}
