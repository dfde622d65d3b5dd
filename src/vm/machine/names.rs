//! Globals, attributes and methods. Each name keeps a cache for each way in which the code uses it.

use crate::runtime::exec::{Frame, Read, SiteCache};
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

pub struct NameEntry {
    pub name: Name,
    loads: SiteCache,
    stores: SiteCache,
    reads: SiteCache,
    writes: SiteCache,
    methods: SiteCache,
}

impl NameEntry {
    pub fn new(name: Name) -> NameEntry {
        let (loads, stores, reads, writes, methods) = Default::default();
        NameEntry { name, loads, stores, reads, writes, methods }
    }

    #[inline(always)]
    pub(super) fn load(&self, frame: &Obj<Frame>, place: Place) -> PyResult {
        match self.loads.global(frame, place) {
            Some(lent) => Ok(Value::clone(&lent)),
            None => self.loads.load(frame, self.name, place),
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, frame: &Obj<Frame>, place: Place, mut value: Value) -> PyResult<()> {
        match self.stores.replace_global(frame, place, || std::mem::take(&mut value)) {
            Some(_) => Ok(()),
            None => self.stores.store(frame, self.name, place, value),
        }
    }

    /// The variable's value, if it is a global that this code has set before.
    pub(super) fn peek(&self, frame: &Obj<Frame>, place: Place) -> Option<Value> {
        self.stores.global(frame, place).as_deref().cloned()
    }

    #[inline(always)]
    pub(super) fn read(&self, object: &Value) -> PyResult<Read> {
        match self.reads.attribute(object) {
            Some(value) => Ok(Read::Value(value)),
            None => self.reads.read_attribute(object, self.name),
        }
    }

    #[inline(always)]
    pub(super) fn write(&self, object: &Value, mut value: Value) -> PyResult<()> {
        match self.writes.replace_attribute(object, || std::mem::take(&mut value)) {
            Some(_) => Ok(()),
            None => self.writes.write_attribute(object, self.name, value),
        }
    }

    /// The callee, and whether it takes the object as its first argument.
    #[inline(always)]
    pub(super) fn method(&self, object: &Value) -> PyResult<(Value, bool)> {
        match self.methods.method(object) {
            Some((lent, takes_object)) => Ok((Value::clone(&lent), takes_object)),
            None => self.methods.find_method(object, self.name),
        }
    }
}
