//! The owning value: one machine word, laid out as `word.rs` describes.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::num::NonZeroU64;

use super::object::{Body, Gc, Header, Obj, Vtable};
use super::{Visitor, Word, holds_no_values, release};

/// Never zero, so `Option<Value>` and `Result<Value, ()>` are one word too.
#[repr(transparent)]
pub struct Value(NonZeroU64, PhantomData<*const ()>);

pub const FLOAT_KIND: u16 = 2;

struct BoxedFloat(f64);
holds_no_values!(BoxedFloat);
pub(super) static BOXED_FLOAT: Vtable = Vtable::of::<BoxedFloat>();

impl Body for BoxedFloat {
    const FIXED_KIND: u16 = FLOAT_KIND;
    fn vtable() -> &'static Vtable {
        &BOXED_FLOAT
    }
}

impl Value {
    pub const NONE: Value = Value::immediate(Word::NONE);
    pub const FALSE: Value = Value::immediate(Word::FALSE);
    pub const TRUE: Value = Value::immediate(Word::TRUE);
    pub const ELLIPSIS: Value = Value::immediate(Word::singleton(3));
    pub const NOT_IMPLEMENTED: Value = Value::immediate(Word::singleton(4));
    /// The content of an empty slot. It never reaches a program.
    pub const UNBOUND: Value = Value::immediate(Word::UNBOUND);
    /// A second marker that never reaches a program, for callers that need two.
    pub const MARKER: Value = Value::immediate(Word::singleton(6));

    /// The word must carry a tag, which also makes it non-zero.
    #[inline(always)]
    pub(super) const fn immediate(word: Word) -> Value {
        debug_assert!(word.0 & 7 != 0);
        // SAFETY: every caller sets a tag bit.
        unsafe { Value::from_word(word) }
    }

    /// # Safety
    /// The word must be that of a live value, and the caller gives up one count of it.
    #[inline(always)]
    pub const unsafe fn from_word(word: Word) -> Value {
        // SAFETY: no value's word is zero.
        Value(unsafe { NonZeroU64::new_unchecked(word.0) }, PhantomData)
    }

    /// Gives up the value without releasing its count.
    #[inline(always)]
    pub fn into_word(self) -> Word {
        ManuallyDrop::new(self).word()
    }

    #[inline(always)]
    pub fn word(&self) -> Word {
        Word(self.0.get())
    }

    /// Python's `is`.
    #[inline(always)]
    pub fn is(&self, other: &Value) -> bool {
        self.0 == other.0
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        self.word() == Word::NONE
    }

    #[inline(always)]
    pub fn is_unbound(&self) -> bool {
        self.word() == Word::UNBOUND
    }

    #[inline(always)]
    pub fn is_not_implemented(&self) -> bool {
        self.word() == Word::singleton(4)
    }

    /// `None` for the content of an empty slot.
    #[inline(always)]
    pub fn bound(self) -> Option<Value> {
        if self.is_unbound() { None } else { Some(self) }
    }

    #[inline(always)]
    pub fn bool(truth: bool) -> Value {
        Value::immediate(Word::singleton(1 + u64::from(truth)))
    }

    #[inline(always)]
    pub fn as_bool(&self) -> Option<bool> {
        match self.word() {
            Word::TRUE => Some(true),
            Word::FALSE => Some(false),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn try_small_int(number: i64) -> Option<Value> {
        number.checked_add(number).map(Value::from_doubled)
    }

    /// The small integer `doubled >> 1`, for arithmetic done on tagged words.
    #[inline(always)]
    pub fn from_doubled(doubled: i64) -> Value {
        Value::immediate(Word(doubled as u64 | 1))
    }

    /// An exact `int` that fits 63 bits. Every such integer is held this way.
    #[inline(always)]
    pub fn small_int(&self) -> Option<i64> {
        self.word().small_int()
    }

    #[inline(always)]
    pub fn try_small_float(number: f64) -> Option<Value> {
        Word::from_float(number).map(Value::immediate)
    }

    #[inline]
    pub fn float(number: f64) -> Value {
        #[cold]
        fn boxed(number: f64) -> Value {
            Gc::new(BoxedFloat(number)).into()
        }
        // A NaN is boxed to give it an identity of its own, which containers can see.
        Value::try_small_float(number).filter(|_| !number.is_nan()).unwrap_or_else(|| boxed(number))
    }

    /// An exact `float`.
    #[inline]
    pub fn exact_float(&self) -> Option<f64> {
        self.word().small_float().or_else(|| self.exact::<BoxedFloat>().map(|boxed| boxed.0))
    }

    #[inline(always)]
    pub(super) fn header(&self) -> Option<&Header> {
        // SAFETY: an untagged word points at an object, which this value keeps alive.
        if self.word().is_object() { Some(unsafe { &*(self.0.get() as *const Header) }) } else { None }
    }

    /// Which native type the object has; `None` for a value held in the word.
    #[inline(always)]
    pub fn kind(&self) -> Option<u16> {
        self.header().map(Header::kind)
    }

    /// The object, if it is a `T` and not an instance of a subclass.
    #[inline(always)]
    pub fn exact<T: Body>(&self) -> Option<&Obj<T>> {
        match self.header() {
            // SAFETY: a kind belongs to one Rust type.
            Some(header) if header.kind() == T::kind() => Some(unsafe { &*(self.0.get() as *const Obj<T>) }),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn into_exact<T: Body>(self) -> Result<Gc<T>, Value> {
        if self.exact::<T>().is_some() { Ok(Gc(self, PhantomData)) } else { Err(self) }
    }

    /// Drops the value, unless that would destroy an object: then the caller chooses when.
    #[inline(always)]
    pub fn drop_unless_last(self) -> Option<Value> {
        match self.header() {
            Some(header) if header.count.get() == 1 => return Some(self),
            Some(header) => header.count.set(header.count.get() - 1),
            None => {}
        }
        std::mem::forget(self);
        None
    }

    /// Zero for a value held in the word.
    #[inline(always)]
    pub fn reference_count(&self) -> u32 {
        self.header().map_or(0, |header| header.count.get())
    }

    /// The size of the object itself, without buffers that it owns.
    pub fn object_bytes(&self) -> usize {
        self.header().map_or(size_of::<Value>(), |header| header.words() * 8)
    }

    /// Calls `each` on every value that this object holds directly.
    pub fn for_each_referent(&self, each: &mut dyn FnMut(&Value)) {
        if let Some(header) = self.header() {
            header.trace(&mut Visitor::new(&mut |value, _| each(value)));
        }
    }

    /// Lets `replace` swap each value that a fresh copy holds directly.
    ///
    /// It is for objects that only the copying code has seen, so that no borrow of them is live.
    pub fn remap_fresh_copy(&self, replace: &mut dyn FnMut(&Value) -> Value) {
        if let Some(header) = self.header() {
            // SAFETY: the object is live and of this vtable's type, and nothing else is reading it.
            unsafe { (header.vtable().remap)(self.0.get() as *mut Header, replace) }
        }
    }

    /// A bit for the runtime to remember that nothing this object reaches can change.
    pub fn is_known_immutable(&self) -> bool {
        self.header().is_none_or(|header| header.has(Header::IMMUTABLE))
    }

    pub fn mark_immutable(&self) {
        if let Some(header) = self.header() {
            header.set(Header::IMMUTABLE, true);
        }
    }

    /// Keeps the object's finaliser from being queued.
    pub fn disarm_finaliser(&self) {
        if let Some(header) = self.header() {
            header.set(Header::FINALISED, true);
        }
    }

    /// Lets the object's finaliser be queued once more.
    pub fn rearm_finaliser(&self) {
        if let Some(header) = self.header() {
            header.set(Header::FINALISED, false);
        }
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Value {
        if let Some(header) = self.header() {
            header.retain();
        }
        Value(self.0, PhantomData)
    }
}

impl Drop for Value {
    #[inline(always)]
    fn drop(&mut self) {
        if self.word().is_object() {
            // SAFETY: this value owns one count of the object.
            unsafe { release::decrement(self.0.get() as *mut Header) }
        }
    }
}

impl Default for Value {
    fn default() -> Value {
        Value::NONE
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Value({:#x})", self.0)
    }
}
