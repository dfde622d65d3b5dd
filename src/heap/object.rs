//! Objects: a header, a Rust body, and for some types a tail of values or bytes.

use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicPtr, AtomicU16, Ordering::Relaxed};

use super::{Trace, Value, ValueCell, Visitor, Word, pages, release};

/// Kinds below this are constants, so that testing for a hot type is one comparison.
pub const FIRST_DYNAMIC_KIND: u16 = 32;
pub const KIND_LIMIT: usize = 1024;
const UNREGISTERED: u16 = u16::MAX;

static VTABLES: [AtomicPtr<Vtable>; KIND_LIMIT] = [const { AtomicPtr::new(ptr::null_mut()) }; KIND_LIMIT];

#[repr(C)]
pub(super) struct Header {
    pub count: Cell<u32>,
    /// Zero in a free cell.
    pub kind: Cell<u16>,
    pub flags: Cell<u8>,
    /// The object's size, or zero if it is large and has its size in the word before it.
    pub small_words: u8,
}

impl Header {
    pub const MARKED: u8 = 1;
    pub const FINALISED: u8 = 2;
    pub const WEAKLY_HELD: u8 = 4;
    pub const IMMUTABLE: u8 = 8;
    pub const INTERNED: u8 = 16;
    pub const HASHED: u8 = 32;
    pub const INHERITS_HASH: u8 = 64;

    #[inline(always)]
    pub fn kind(&self) -> u16 {
        self.kind.get()
    }

    /// Overflow would take 32 GiB of references to one object.
    #[inline(always)]
    pub fn retain(&self) {
        self.count.set(self.count.get().wrapping_add(1));
    }

    #[inline(always)]
    pub fn has(&self, flag: u8) -> bool {
        self.flags.get() & flag != 0
    }

    #[inline(always)]
    pub fn set(&self, flag: u8, on: bool) {
        self.flags.set(if on { self.flags.get() | flag } else { self.flags.get() & !flag });
    }

    #[inline(always)]
    pub fn words(&self) -> usize {
        match self.small_words {
            // SAFETY: `pages::allocate` put the size there.
            0 => unsafe { *((self.address() - 8) as *const usize) },
            words => usize::from(words),
        }
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        ptr::from_ref(self) as usize
    }

    #[inline(always)]
    pub fn vtable(&self) -> &'static Vtable {
        // SAFETY: a live object's kind was registered before the object was made.
        unsafe { &*VTABLES.get_unchecked(usize::from(self.kind())).load(Relaxed) }
    }

    #[inline]
    pub fn trace(&self, visitor: &mut Visitor) {
        // SAFETY: the object is live and of this vtable's type.
        unsafe { (self.vtable().trace)(self.address() as *mut Header, visitor) }
    }

    #[inline(always)]
    pub fn to_value(&self) -> Value {
        self.retain();
        // SAFETY: the object is live, and the line above made the count.
        unsafe { Value::from_word(Word(self.address() as u64)) }
    }
}

/// What follows a body in its allocation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    None,
    /// Values that never change. They are dropped last first, as CPython drops a tuple's items.
    Frozen,
    /// Values that can be replaced.
    Cells,
    /// Cells that are dropped last first.
    Stack,
}

/// A Rust type that can live in the heap. The runtime's `native_type!` implements it.
pub trait Body: Trace + Sized + 'static {
    /// Zero to have one assigned at first use.
    const FIXED_KIND: u16 = 0;
    const TAIL: Tail = Tail::None;

    fn vtable() -> &'static Vtable;

    fn register() -> u16 {
        Self::vtable().register(Self::FIXED_KIND)
    }

    #[inline(always)]
    fn kind() -> u16 {
        if Self::FIXED_KIND != 0 { Self::FIXED_KIND } else { Self::vtable().kind.load(Relaxed) }
    }

    /// Whether the dying object should go to the finaliser queue first. It must not run Python.
    #[inline(always)]
    fn wants_finaliser(_object: &Obj<Self>) -> bool {
        false
    }
}

type Remap<'a> = &'a mut dyn FnMut(&Value) -> Value;

pub struct Vtable {
    kind: AtomicU16,
    pub(super) destroy: unsafe fn(*mut Header),
    pub(super) drop_contents: unsafe fn(*mut Header),
    pub(super) trace: unsafe fn(*mut Header, &mut Visitor),
    pub(super) remap: unsafe fn(*mut Header, Remap),
    pub(super) wants_finaliser: unsafe fn(*mut Header) -> bool,
    pub(super) is_container: bool,
}

impl Vtable {
    pub const fn of<T: Body>() -> Vtable {
        Vtable {
            kind: AtomicU16::new(UNREGISTERED),
            destroy: release::destroy::<T>,
            // SAFETY: for all four, callers pass a live `Obj<T>`; the first and third pass one that nothing else uses.
            drop_contents: |object| unsafe { Obj::<T>::drop_contents(object.cast()) },
            // SAFETY: as above.
            trace: |object, visitor| unsafe { (*object.cast::<Obj<T>>()).trace_contents(visitor) },
            // SAFETY: as above.
            remap: |object, replace| unsafe { Obj::<T>::remap_contents(object.cast(), replace) },
            // SAFETY: as above.
            wants_finaliser: |object| T::wants_finaliser(unsafe { &*object.cast::<Obj<T>>() }),
            is_container: Obj::<T>::IS_CONTAINER,
        }
    }

    /// Gives the type `fixed` as its kind, or the next free one if that is zero. Repeating it is harmless.
    pub fn register(&'static self, fixed: u16) -> u16 {
        static NEXT: Mutex<u16> = Mutex::new(FIRST_DYNAMIC_KIND);
        let mut next = NEXT.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if self.kind.load(Relaxed) == UNREGISTERED {
            let kind = if fixed != 0 { fixed } else { *next };
            *next += u16::from(fixed == 0);
            VTABLES[usize::from(kind)].store(ptr::from_ref(self).cast_mut(), Relaxed);
            self.kind.store(kind, std::sync::atomic::Ordering::Release);
        }
        self.kind.load(Relaxed)
    }
}

/// An object in the heap. Only the heap makes one, so `&Obj<T>` can always become a value again.
#[repr(C)]
pub struct Obj<T> {
    pub(super) header: Header,
    pub(super) body: T,
}

impl<T: Body> Obj<T> {
    pub(super) const WORDS: usize = {
        assert!(align_of::<T>() <= 8, "box fields that need more than word alignment");
        size_of::<Self>().div_ceil(8)
    };
    pub(super) const IS_CONTAINER: bool = T::HOLDS_VALUES || !matches!(T::TAIL, Tail::None);

    #[inline(always)]
    pub fn to_value(&self) -> Value {
        self.header.to_value()
    }

    #[inline(always)]
    pub fn to_gc(&self) -> Gc<T> {
        Gc(self.to_value(), PhantomData)
    }

    #[inline(always)]
    pub fn is(&self, other: &Obj<T>) -> bool {
        ptr::eq(self, other)
    }

    /// Equal to the bits of the object's word.
    #[inline(always)]
    pub fn address(&self) -> usize {
        self.header.address()
    }

    #[inline(always)]
    pub fn reference_count(&self) -> u32 {
        self.header.count.get()
    }

    #[inline(always)]
    pub(super) fn tail_start(&self) -> *mut Value {
        (self.address() + Self::WORDS * 8) as *mut Value
    }

    #[inline(always)]
    fn tail_len(&self) -> usize {
        if T::TAIL == Tail::None { 0 } else { self.header.words() - Self::WORDS }
    }

    #[inline(always)]
    pub fn frozen_tail(&self) -> &[Value] {
        const { assert!(matches!(T::TAIL, Tail::Frozen)) };
        // SAFETY: the tail was filled when the object was made, and is not written again.
        unsafe { std::slice::from_raw_parts(self.tail_start(), self.tail_len()) }
    }

    #[inline(always)]
    pub fn cells(&self) -> &[ValueCell] {
        const { assert!(matches!(T::TAIL, Tail::Cells | Tail::Stack)) };
        // SAFETY: the tail was filled when the object was made, and a cell is laid out as a value.
        unsafe { std::slice::from_raw_parts(self.tail_start().cast(), self.tail_len()) }
    }

    /// # Safety
    /// `index` must be less than `self.cells().len()`.
    #[inline(always)]
    pub unsafe fn cell_unchecked(&self, index: usize) -> &ValueCell {
        debug_assert!(index < self.cells().len());
        // SAFETY: the caller's promise.
        unsafe { &*self.tail_start().add(index).cast() }
    }

    /// A new object with a clone of the body and of each value in the tail.
    pub fn shallow_copy(&self) -> Gc<T>
    where
        T: Clone,
    {
        // SAFETY: in bounds, and cloning a value writes no cell.
        Gc::with_tail(self.body.clone(), self.tail_len(), |index| unsafe { &*self.tail_start().add(index) }.clone())
    }

    fn trace_contents(&self, visitor: &mut Visitor) {
        self.body.trace(visitor);
        for index in 0..self.tail_len() {
            // SAFETY: in bounds, and visitors do not write to objects.
            visitor.visit(unsafe { &*self.tail_start().add(index) });
        }
    }

    unsafe fn remap_contents(object: *mut Self, replace: Remap) {
        // SAFETY: the caller has the only access to a live object.
        unsafe {
            (*object).body.remap(replace);
            for index in 0..(*object).tail_len() {
                (*(*object).tail_start().add(index)).remap(replace);
            }
        }
    }

    #[inline(always)]
    pub(super) unsafe fn drop_contents(object: *mut Self) {
        // SAFETY: the caller has the only access, and does not use the contents again.
        unsafe {
            let (start, len) = ((*object).tail_start(), (*object).tail_len());
            let drop_at = |index| ptr::drop_in_place(start.add(index));
            if T::TAIL == Tail::Cells {
                (0..len).for_each(drop_at)
            } else {
                (0..len).rev().for_each(drop_at)
            }
            ptr::drop_in_place(&raw mut (*object).body);
        }
    }
}

impl<T> Deref for Obj<T> {
    type Target = T;
    #[inline(always)]
    fn deref(&self) -> &T {
        &self.body
    }
}

/// A value that is known to be an `Obj<T>`.
#[repr(transparent)]
pub struct Gc<T>(pub(super) Value, pub(super) PhantomData<T>);

impl<T: Body> Gc<T> {
    #[inline(always)]
    pub fn new(body: T) -> Gc<T> {
        Gc::with_tail(body, 0, |_| Value::UNBOUND)
    }

    /// `item` gives each value of the tail in turn. It must not run Python, as the object is incomplete.
    #[inline(always)]
    pub fn with_tail(body: T, len: usize, item: impl FnMut(usize) -> Value) -> Gc<T> {
        Gc::with_padded_tail(body, len, len, item)
    }

    /// The same, but only the first `count` values come from `item`, and the rest are unbound.
    #[inline(always)]
    pub fn with_padded_tail(body: T, len: usize, count: usize, item: impl FnMut(usize) -> Value) -> Gc<T> {
        assert!(count <= len && (T::TAIL != Tail::None || len == 0));
        // SAFETY: the allocation has room for `len` values.
        unsafe { Gc::with_spare_words(body, len).with_first_values(len, count, item) }
    }

    /// # Safety
    /// The object must be new, with room for `len` values in its tail, and `count` must be no greater.
    #[inline(always)]
    pub(super) unsafe fn with_first_values(
        self,
        len: usize,
        count: usize,
        mut item: impl FnMut(usize) -> Value,
    ) -> Gc<T> {
        let object = ManuallyDrop::new(self);
        // SAFETY: the caller's promise.
        let write = |index, value| unsafe { object.tail_start().add(index).write(value) };
        for index in 0..count {
            write(index, item(index));
        }
        let mut end = len;
        while end > count {
            // This keeps the loop from being unrolled or vectorised, which is slower for the usual few values.
            std::hint::black_box(());
            end -= 1;
            write(end, Value::UNBOUND);
        }
        ManuallyDrop::into_inner(object)
    }

    #[inline(always)]
    pub(super) fn with_spare_words(body: T, spare: usize) -> Gc<T> {
        let kind = if T::FIXED_KIND == 0 && T::kind() == UNREGISTERED { T::register() } else { T::kind() };
        // SAFETY: the allocation is large enough.
        unsafe { Gc::at(pages::allocate(kind, Obj::<T>::WORDS + spare, Obj::<T>::IS_CONTAINER), body) }
    }

    /// # Safety
    /// `object` must be a new allocation for a `T`, with only its header written.
    #[inline(always)]
    pub(super) unsafe fn at(object: *mut Header, body: T) -> Gc<T> {
        // SAFETY: the caller's promise, and a new header has a count of one.
        unsafe {
            (&raw mut (*object.cast::<Obj<T>>()).body).write(body);
            Gc(Value::from_word(Word(object as u64)), PhantomData)
        }
    }

    #[inline(always)]
    pub fn as_value(&self) -> &Value {
        &self.0
    }

    /// Keeps the object for the rest of the thread's life.
    pub fn leak(self) -> &'static Obj<T> {
        // SAFETY: the count is never released, and pages with live objects are never freed.
        unsafe { &*(self.0.into_word().0 as *const Obj<T>) }
    }

    /// Drops a reference, with the type's destructor inlined in case it is the last.
    #[inline(always)]
    pub fn drop_inline(self) {
        if self.reference_count() == 1 {
            self.header.count.set(0);
            // SAFETY: that was the last count.
            unsafe { release::destroy_inline::<T>(self.0.into_word().0 as *mut Header) }
        }
    }
}

impl<T> Deref for Gc<T> {
    type Target = Obj<T>;
    #[inline(always)]
    fn deref(&self) -> &Obj<T> {
        // SAFETY: a `Gc<T>` is only made from a live `Obj<T>`, which it keeps alive.
        unsafe {
            std::hint::assert_unchecked(self.0.word().is_object());
            &*(self.0.word().0 as *const Obj<T>)
        }
    }
}

impl<T> Clone for Gc<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Gc(self.header.to_value(), PhantomData)
    }
}

impl<T> From<Gc<T>> for Value {
    #[inline(always)]
    fn from(object: Gc<T>) -> Value {
        object.0
    }
}

impl<T: Body> From<&Obj<T>> for Value {
    #[inline(always)]
    fn from(object: &Obj<T>) -> Value {
        object.to_value()
    }
}
