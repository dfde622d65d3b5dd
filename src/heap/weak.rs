//! References that do not keep their object alive.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::ptr;
use std::rc::Rc;

use foldhash::HashMap;

use super::object::Header;
use super::{Value, holds_no_values, release};

#[derive(Clone)]
pub struct Weak(Rc<Target>);
holds_no_values!(Weak);

struct Target {
    /// Null once the object is dead.
    object: Cell<*const Header>,
    listeners: RefCell<Vec<Weak>>,
}

thread_local! {
    static TARGETS: ManuallyDrop<RefCell<HashMap<usize, Weak>>> = ManuallyDrop::default();
}

impl Weak {
    /// `None` for a value held in the word.
    pub fn new(value: &Value) -> Option<Weak> {
        let header = value.header()?;
        header.set(Header::WEAKLY_HELD, true);
        let make = || Weak(Rc::new(Target { object: Cell::new(header), listeners: RefCell::default() }));
        Some(TARGETS.with(|targets| targets.borrow_mut().entry(header.address()).or_insert_with(make).clone()))
    }

    pub fn upgrade(&self) -> Option<Value> {
        // SAFETY: `sever` nulls the pointer before the object is freed.
        unsafe { self.0.object.get().as_ref() }.map(Header::to_value)
    }

    pub fn is_alive(&self) -> bool {
        !self.0.object.get().is_null()
    }

    /// Has `listener` put on the finaliser queue when the object dies, if it is itself alive then.
    pub fn add_listener(&self, listener: &Value) {
        let mut listeners = self.0.listeners.borrow_mut();
        if listeners.len() == listeners.capacity() {
            listeners.retain(Weak::is_alive);
        }
        listeners.extend(Weak::new(listener));
    }

    /// Oldest first.
    pub fn listeners(&self) -> Vec<Value> {
        self.0.listeners.borrow().iter().filter_map(Weak::upgrade).collect()
    }
}

/// Kills the weak references to `object`, and returns their listeners.
#[cold]
pub(super) fn sever(object: &Header) -> Vec<Weak> {
    object.set(Header::WEAKLY_HELD, false);
    let Some(weak) = TARGETS.with(|targets| targets.borrow_mut().remove(&object.address())) else { return Vec::new() };
    weak.0.object.set(ptr::null());
    weak.0.listeners.take()
}

#[cold]
pub(super) fn notify(listeners: Vec<Weak>) {
    listeners.iter().rev().filter_map(Weak::upgrade).for_each(release::enqueue);
}
