//! Making and freeing objects with no call to the allocator or a destructor, for code that must save no registers.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use super::object::Header;
use super::{Body, Gc, Obj, Value, pages};

/// A free cell that fits a `T` and its tail. The collector must not run while it is held.
pub struct Room<T: Body> {
    cell: *mut Header,
    len: usize,
    body: PhantomData<T>,
}

impl<T: Body> Room<T> {
    /// For a tail of `len` values, if a cell of that size is waiting.
    #[inline(always)]
    pub fn at_hand(len: usize) -> Option<Self> {
        const { assert!(T::FIXED_KIND != 0) };
        Some(Room { cell: pages::take_free(Obj::<T>::WORDS + len, Obj::<T>::IS_CONTAINER)?, len, body: PhantomData })
    }

    /// As [`Gc::with_padded_tail`].
    #[inline(always)]
    pub fn fill(self, body: T, count: usize, item: impl FnMut(usize) -> Value) -> Gc<T> {
        let Room { cell, len, .. } = *ManuallyDrop::new(self);
        // SAFETY: the cell is free, and has the size of a `T` with this tail.
        unsafe {
            let object = Gc::at(pages::occupy(cell, T::FIXED_KIND, Obj::<T>::WORDS + len), body);
            object.with_first_values(len, count.min(len), item)
        }
    }
}

impl<T: Body> Drop for Room<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: `at_hand` took it, and it was not filled.
        unsafe { pages::give_back(self.cell, Obj::<T>::WORDS + self.len, Obj::<T>::IS_CONTAINER) }
    }
}

impl<T: Body> Obj<T> {
    /// Whether it has one holder, lies in a page, and nothing is recorded about it elsewhere.
    #[inline(always)]
    pub fn is_disposable(&self) -> bool {
        self.reference_count() == 1 && self.header.flags.get() == 0 && self.header.small_words != 0
    }
}

impl<T: Body> Gc<T> {
    /// Frees the object and gives its body. Any object in its tail is leaked.
    ///
    /// # Safety
    /// It must be [disposable](Obj::is_disposable).
    #[inline(always)]
    pub unsafe fn dismantle(self) -> T {
        let object = self.0.into_word().0 as *mut Obj<T>;
        // SAFETY: that was the last count, and the body is moved out before the free.
        unsafe {
            let body = (&raw const (*object).body).read();
            pages::free_small(object.cast(), Obj::<T>::IS_CONTAINER);
            body
        }
    }

    /// Whether `into_pair` would do its work without a call.
    #[inline(always)]
    pub fn is_simple_pair(object: &Obj<T>) -> bool {
        usize::from(object.header.small_words) == Obj::<T>::WORDS + 2
            && (object.header.flags.get() == 0 || object.reference_count() > 1)
    }

    /// The two values of a frozen tail. They are moved if this was the last holder.
    #[inline(always)]
    pub fn into_pair(self) -> [Value; 2] {
        assert!(Gc::is_simple_pair(&self));
        let pair = self.tail_start().cast::<[Value; 2]>();
        // SAFETY: the tail is that long. With one count, the check above makes the object disposable.
        unsafe {
            if self.reference_count() == 1 {
                let items = pair.read();
                drop(self.dismantle());
                return items;
            }
            std::mem::forget(self.0.drop_unless_last());
            [(*pair)[0].clone(), (*pair)[1].clone()]
        }
    }
}
