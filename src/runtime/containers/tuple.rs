//! `tuple`

use crate::heap::Tail;
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

native_type! {
    /// Its items are the object's tail.
    #[py("tuple", kind(kinds::TUPLE), tail(Tail::Frozen), methods(&[TUPLE]), subclassable, copy)]
    #[derive(Clone)]
    pub struct Tuple {}
}

impl Tuple {
    /// `item` must not run Python.
    #[inline(always)]
    pub fn from_fn(len: usize, item: impl FnMut(usize) -> Value) -> Value {
        if len == 0 { Tuple::empty() } else { Gc::with_tail(Tuple {}, len, item).into() }
    }

    pub fn empty() -> Value {
        thread_local!(static EMPTY: &'static Obj<Tuple> = Gc::new(Tuple {}).leak());
        EMPTY.with(|empty| empty.to_value())
    }

    #[inline(always)]
    pub fn of<const N: usize>(items: [Value; N]) -> Value {
        let mut items = items.into_iter();
        Tuple::from_fn(N, |_| items.next().unwrap_or_default())
    }

    pub fn from_slice(items: &[Value]) -> Value {
        Tuple::from_fn(items.len(), |at| items[at].clone())
    }

    pub fn from_vec(mut items: Vec<Value>) -> Value {
        Tuple::from_fn(items.len(), |at| std::mem::take(&mut items[at]))
    }
}

impl Obj<Tuple> {
    #[inline(always)]
    pub fn items(&self) -> &[Value] {
        self.frozen_tail()
    }
}

natives! { TUPLE for "tuple":
    fn __len__(this: &Obj<Tuple>) -> usize {
        this.items().len()
    }
}
