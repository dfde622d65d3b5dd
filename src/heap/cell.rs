//! Mutable places for values, and pointers that hold no count.

use std::cell::{RefCell, UnsafeCell};
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::NonNull;

use super::{Body, Gc, Obj, Trace, Value, Visitor, Word};

/// Like `Cell<Value>`: it needs no borrow flag, because it lends nothing.
#[derive(Default)]
#[repr(transparent)]
pub struct ValueCell(UnsafeCell<Value>);

impl ValueCell {
    #[inline(always)]
    pub const fn new(value: Value) -> Self {
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    pub const fn unbound() -> Self {
        Self::new(Value::UNBOUND)
    }

    /// # Safety
    /// The cell must not be written while the reference is in use.
    #[inline(always)]
    pub unsafe fn lend(&self) -> &Value {
        // SAFETY: the caller's promise.
        unsafe { &*self.0.get() }
    }

    #[inline(always)]
    pub fn get(&self) -> Value {
        // SAFETY: cloning writes no cell.
        unsafe { self.lend() }.clone()
    }

    /// The item at `index` of the vector that `vector` finds in the cell's object.
    #[inline(always)]
    pub fn item_of<T: Body>(&self, vector: fn(&T) -> &RefCell<Vec<Value>>, index: usize) -> Option<Value> {
        // SAFETY: `vector` cannot reach this cell except through the object, and only picks a field.
        item_in(vector(unsafe { self.lend() }.exact::<T>()?), |_| Some(index))
    }

    /// The character of the cell's string that starts at a byte offset, with its width in bytes.
    #[inline(always)]
    pub fn char_from_byte(&self, offset: usize) -> Option<(super::Text, usize)> {
        // SAFETY: reading a character writes no cell.
        unsafe { self.lend() }.exact_text()?.char_from_byte(offset)
    }

    /// The item at `index` of the tail of the cell's object.
    #[inline(always)]
    pub fn frozen_item<T: Body>(&self, index: usize) -> Option<Value> {
        // SAFETY: reading an item writes no cell.
        unsafe { self.lend() }.exact::<T>()?.frozen_tail().get(index).cloned()
    }

    #[inline(always)]
    pub fn word(&self) -> Word {
        // SAFETY: reading the word writes no cell.
        unsafe { self.lend() }.word()
    }

    #[inline(always)]
    pub fn is_unbound(&self) -> bool {
        self.word() == Word::UNBOUND
    }

    #[inline(always)]
    pub fn replace(&self, value: Value) -> Value {
        // SAFETY: no reference into the cell is live; `lend`'s callers promise that.
        unsafe { self.0.get().replace(value) }
    }

    #[inline(always)]
    pub fn set(&self, value: Value) {
        drop(self.replace(value));
    }

    /// Leaves the cell unbound.
    #[inline(always)]
    pub fn take(&self) -> Value {
        self.replace(Value::UNBOUND)
    }

    /// For a cell that is known to hold no object. If it did, the object would leak.
    #[inline(always)]
    pub fn fill(&self, value: Value) {
        debug_assert!(!self.word().is_object());
        std::mem::forget(self.replace(value));
    }
}

impl Clone for ValueCell {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

impl From<Value> for ValueCell {
    fn from(value: Value) -> Self {
        Self::new(value)
    }
}

impl Trace for ValueCell {
    #[inline(always)]
    fn trace(&self, visitor: &mut Visitor) {
        // SAFETY: visitors write no cell.
        visitor.visit(unsafe { self.lend() });
    }
    fn remap(&mut self, replace: &mut dyn FnMut(&Value) -> Value) {
        self.0.get_mut().remap(replace);
    }
}

/// The item at the position that `choose` picks, given the length. It leaves the borrow flag alone, which is faster.
#[inline(always)]
pub fn item_in(items: &RefCell<Vec<Value>>, choose: impl FnOnce(usize) -> Option<usize>) -> Option<Value> {
    // SAFETY: neither reference is kept across other code.
    let at = choose(unsafe { items.try_borrow_unguarded() }.ok()?.len())?;
    // SAFETY: as above.
    unsafe { items.try_borrow_unguarded() }.ok()?.get(at).cloned()
}

/// A place that lends its object freely and is seldom written: an object that is replaced lives for ever.
pub struct LentCell<T>(ValueCell, PhantomData<T>);

impl<T: Body> LentCell<T> {
    #[inline(always)]
    pub fn new(object: Gc<T>) -> Self {
        Self(ValueCell::new(object.into()), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self) -> &Obj<T> {
        // SAFETY: the cell always holds an `Obj<T>`, and `set` never lets the old one die.
        unsafe { &*(self.0.word().0 as *const Obj<T>) }
    }

    pub fn set(&self, object: Gc<T>) {
        let old = self.0.replace(object.into());
        // Past this count, earlier leaks already keep it alive, and more could overflow.
        if old.reference_count() < u32::MAX / 2 {
            std::mem::forget(old);
        }
    }
}

impl<T: Body> Clone for LentCell<T> {
    fn clone(&self) -> Self {
        Self::new(self.get().to_gc())
    }
}

impl<T> Trace for LentCell<T> {
    fn trace(&self, visitor: &mut Visitor) {
        self.0.trace(visitor);
    }
    fn remap(&mut self, _: &mut dyn FnMut(&Value) -> Value) {}
}

/// A value that is read without being owned.
pub struct Lent(std::mem::ManuallyDrop<Value>);

impl Lent {
    /// # Safety
    /// Something else must keep the value alive while this is in use.
    #[inline(always)]
    pub unsafe fn new(word: Word) -> Lent {
        // SAFETY: the caller's promise, and the count is never released.
        Lent(std::mem::ManuallyDrop::new(unsafe { Value::from_word(word) }))
    }
}

impl Deref for Lent {
    type Target = Value;
    #[inline(always)]
    fn deref(&self) -> &Value {
        &self.0
    }
}

/// A pointer to an object that something else keeps alive.
#[repr(transparent)]
pub struct Unowned<T>(NonNull<Obj<T>>);

impl<T: Body> Unowned<T> {
    /// # Safety
    /// The object must outlive every use of the pointer and its copies.
    #[inline(always)]
    pub unsafe fn new(object: &Obj<T>) -> Self {
        Self(NonNull::from(object))
    }

    /// # Safety
    /// The caller must hold a count that no value owns, and gives it up.
    #[inline(always)]
    pub unsafe fn adopt(self) -> Gc<T> {
        // SAFETY: the caller's promise.
        Gc(unsafe { Value::from_word(Word(self.0.as_ptr() as u64)) }, PhantomData)
    }
}

impl<T> Clone for Unowned<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Unowned<T> {}

impl<T> Deref for Unowned<T> {
    type Target = Obj<T>;
    #[inline(always)]
    fn deref(&self) -> &Obj<T> {
        // SAFETY: promised to `new`.
        unsafe { self.0.as_ref() }
    }
}
