//! A reference that is nearly always its object's last.

use std::mem::ManuallyDrop;
use std::ops::Deref;

use super::{Body, Gc, Trace, Value, Visitor};

/// A `Gc` whose holder's destructor has the object's inlined.
pub struct Owned<T: Body>(ManuallyDrop<Gc<T>>);

impl<T: Body> From<Gc<T>> for Owned<T> {
    #[inline(always)]
    fn from(object: Gc<T>) -> Self {
        Owned(ManuallyDrop::new(object))
    }
}

impl<T: Body> Deref for Owned<T> {
    type Target = Gc<T>;
    #[inline(always)]
    fn deref(&self) -> &Gc<T> {
        &self.0
    }
}

impl<T: Body> Drop for Owned<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: nothing uses the field after this.
        unsafe { ManuallyDrop::take(&mut self.0) }.drop_inline()
    }
}

impl<T: Body> Trace for Owned<T> {
    #[inline(always)]
    fn trace(&self, visitor: &mut Visitor) {
        self.0.trace(visitor)
    }

    fn remap(&mut self, replace: &mut dyn FnMut(&Value) -> Value) {
        self.0.remap(replace)
    }
}
