//! The cycle collector. Taking away the counts that containers hold leaves those held from outside;
//! whatever they do not reach is garbage.

use std::cell::Cell;

use foldhash::{HashSet, HashSetExt};

use super::object::Header;
use super::{Value, Visitor, allocated_bytes, pages, release, weak};

const FIRST_THRESHOLD: usize = 8 << 20;

thread_local! {
    static THRESHOLD: Cell<usize> = const { Cell::new(FIRST_THRESHOLD) };
}

/// True once memory has grown by a factor since the last collection, which keeps the total work linear.
#[inline]
pub fn collection_due() -> bool {
    allocated_bytes() > THRESHOLD.get()
}

pub fn every_container() -> Vec<Value> {
    let mut all = Vec::new();
    pages::for_each_container(|object| all.push(object.to_value()));
    all
}

/// Every live container whose death would queue a finaliser.
pub fn awaiting_finalisers() -> Vec<Value> {
    let mut all = Vec::new();
    pages::for_each_container(|object| all.extend(Some(object.to_value()).filter(awaits_finaliser)));
    all
}

/// Queues the object's finaliser now, as if it had died.
pub fn finalise_soon(object: &Value) {
    if let Some(header) = object.header().filter(|_| awaits_finaliser(object)) {
        release::queue_finaliser(header);
    }
}

/// A collection, paused so that the runtime can run the finalisers that it queued.
pub struct Collection {
    garbage: Vec<Value>,
    needs_recheck: bool,
}

impl Collection {
    /// Finds the garbage, kills weak references to it, and queues its finalisers.
    pub fn begin() -> Collection {
        let garbage = unreachable();
        let headers = || garbage.iter().filter_map(Value::header);
        // Severing them all first silences listeners that are garbage themselves.
        let listeners: Vec<_> = headers().filter(|object| object.has(Header::WEAKLY_HELD)).map(weak::sever).collect();
        listeners.into_iter().for_each(weak::notify);
        garbage.iter().for_each(finalise_soon);
        Collection { garbage, needs_recheck: release::finalisers_pending() }
    }

    /// Frees what is still unreachable, and returns how many objects were found.
    pub fn finish(mut self) -> usize {
        let found = self.garbage.len();
        if self.needs_recheck {
            // Finalisers may have revived objects or made new garbage around them, so look afresh.
            let suspects: HashSet<_> = self.garbage.iter().map(Value::word).collect();
            self.garbage.clear();
            self.garbage = unreachable();
            if self.garbage.iter().any(|object| !suspects.contains(&object.word()) && awaits_finaliser(object)) {
                self.garbage.clear();
            }
        }
        free_all(self.garbage);
        pages::trim();
        // A collection that finds nothing suggests a program that is building up live data.
        THRESHOLD.set((allocated_bytes() * if found == 0 { 4 } else { 2 }).max(FIRST_THRESHOLD));
        found
    }
}

fn awaits_finaliser(object: &Value) -> bool {
    object.header().is_some_and(|object| {
        // SAFETY: the object is live and of this vtable's type.
        !object.has(Header::FINALISED) && unsafe { (object.vtable().wants_finaliser)(object.address() as *mut Header) }
    })
}

/// Counts are lowered in place and put back as objects are marked, so no side table is needed.
fn unreachable() -> Vec<Value> {
    let mut shared = HashSet::<*const Value>::new();
    pages::for_each_container(|object| {
        object.trace(&mut Visitor::new(&mut |value, is_shared| {
            if let Some(child) = value.header().filter(|_| !is_shared || shared.insert(value)) {
                child.count.set(child.count.get() - 1);
            }
        }));
    });

    let mut restore = |value: &Value, is_shared: bool| {
        if let Some(child) = value.header().filter(|_| !is_shared || shared.remove(&std::ptr::from_ref(value))) {
            child.retain();
        }
    };
    let mut pending = Vec::<*const Header>::new();
    pages::for_each_container(|root| {
        if root.count.get() == 0 || root.has(Header::MARKED) {
            return;
        }
        root.set(Header::MARKED, true);
        pending.push(root);
        while let Some(object) = pending.pop() {
            // SAFETY: nothing is freed during marking.
            unsafe { &*object }.trace(&mut Visitor::new(&mut |value, is_shared| {
                restore(value, is_shared);
                if let Some(child) = value.header().filter(|it| !it.has(Header::MARKED) && it.vtable().is_container) {
                    child.set(Header::MARKED, true);
                    pending.push(child);
                }
            }));
        }
    });

    let mut garbage = Vec::new();
    pages::for_each_container(|object| {
        if object.has(Header::MARKED) {
            object.set(Header::MARKED, false);
        } else {
            object.trace(&mut Visitor::new(&mut restore));
            garbage.push(object.to_value());
        }
    });
    garbage
}

fn free_all(garbage: Vec<Value>) {
    // The counts that the list held are kept, so that no object is destroyed twice.
    let objects: Vec<_> = garbage.into_iter().map(|object| object.into_word().0 as *mut Header).collect();
    // SAFETY: only these objects refer to one another, so nothing uses their contents again,
    // and their headers stay valid until all the contents are gone.
    unsafe {
        for &object in objects.iter().filter(|&&object| (*object).has(Header::WEAKLY_HELD)) {
            weak::sever(&*object);
        }
        objects.iter().for_each(|&object| ((*object).vtable().drop_contents)(object));
        objects.iter().for_each(|&object| pages::free(object, true));
    }
}
