//! `tuple`

use super::sequence::{self, SearchBound, Subscript, join_reprs, repeat_count, repeated};
use super::{Slice, TupleIterator};
use crate::runtime::native::kinds;
use crate::runtime::numbers::comparisons;
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

native_type! {
    /// Its items are the object's tail.
    #[py("tuple", kind(kinds::TUPLE), tail(Tail::Frozen), methods(&[TUPLE, COMPARISONS, CLASS_GETITEM]),
        sequence, subclassable, copy, doc("A sequence that cannot be changed."))]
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

    #[inline(never)]
    pub fn concatenate(&self, other: &Obj<Tuple>) -> PyResult {
        let (left, right) = (self.items(), other.items());
        reserve(left.len() + right.len(), size_of::<Value>())?;
        let item = |at: usize| left.get(at).unwrap_or_else(|| &right[at - left.len()]).clone();
        Ok(Tuple::from_fn(left.len() + right.len(), item))
    }

    pub fn slice(&self, slice: &Slice) -> PyResult {
        let items = self.items();
        let selection = slice.select(|| items.len())?;
        if selection.contiguous() == Some(0..items.len()) {
            return Ok(self.into());
        }
        Ok(Tuple::from_fn(selection.count, |at| items[selection.position(at)].clone()))
    }

    fn search(&self, wanted: &Value, range: std::ops::Range<usize>) -> PyResult<Option<usize>> {
        sequence::search(|| self.items(), wanted, range)
    }

    fn times(&self, count: &Value) -> PyResult {
        match repeat_count(count)? {
            1 => Ok(self.into()),
            times => repeated(self.items(), times).map(Tuple::from_vec),
        }
    }
}

fn compare(op: OrderOp, this: &Obj<Tuple>, other: &Value) -> PyResult {
    other.cast::<Tuple>().map_or(Ok(Value::NOT_IMPLEMENTED), |other| ops::compare(op, &this.into(), &other.into()))
}

comparisons!(COMPARISONS for "tuple", &Obj<Tuple>, compare);

natives! { TUPLE for "tuple":
    #[new]
    fn new(iterable: Option<&Value>, /) -> PyResult {
        match iterable {
            None => Ok(Tuple::empty()),
            Some(tuple) if tuple.exact::<Tuple>().is_some() => Ok(tuple.clone()),
            Some(list) if let Some(list) = list.exact::<List>() => Ok(Tuple::from_slice(&list.items.borrow())),
            Some(iterable) => ops::collect(iterable).map(Tuple::from_vec),
        }
    }

    fn __repr__(this: &Obj<Tuple>) -> PyResult<String> {
        let show = || join_reprs("(", this.items().iter().cloned(), if this.items().len() == 1 { ",)" } else { ")" });
        Ok(ops::unless_showing(&this.into(), show)?.unwrap_or_else(|| "(...)".into()))
    }

    fn __hash__(this: &Obj<Tuple>) -> PyResult<i64> {
        ops::hash_items(this.items())
    }

    fn __len__(this: &Obj<Tuple>) -> usize {
        this.items().len()
    }

    fn __iter__(this: &Obj<Tuple>) -> TupleIterator {
        TupleIterator::new(this)
    }

    fn __contains__(this: &Obj<Tuple>, item: &Value, /) -> PyResult<bool> {
        Ok(this.search(item, 0..usize::MAX)?.is_some())
    }

    fn __getitem__(this: &Obj<Tuple>, key: &Value, /) -> PyResult {
        match Subscript::parse(key, "tuple")? {
            Subscript::Slice(slice) => this.slice(slice),
            Subscript::Item(index) => (index.within(this.items().len()).map(|at| this.items()[at].clone()))
                .ok_or_else(|| Exc::IndexError.raise("tuple index out of range")),
        }
    }

    fn __add__(this: &Obj<Tuple>, other: &Value, /) -> PyResult {
        let Some(other) = other.cast::<Tuple>() else { return Err(ops::cannot_concatenate("tuple", other)) };
        this.concatenate(other)
    }

    fn __mul__(this: &Obj<Tuple>, count: &Value, /) -> PyResult {
        this.times(count)
    }

    fn __rmul__(this: &Obj<Tuple>, count: &Value, /) -> PyResult {
        this.times(count)
    }

    fn __getnewargs__(this: &Obj<Tuple>) -> Value {
        Tuple::of([this.into()])
    }

    /// The position of the first item that equals `value`.
    fn index(
        this: &Obj<Tuple>, value: &Value,
        start: SearchBound = SearchBound(0), stop: SearchBound = SearchBound(i64::MAX), /
    ) -> PyResult<usize> {
        let len = this.items().len();
        this.search(value, start.position(len)..stop.position(len))?
            .ok_or_else(|| Exc::ValueError.raise("tuple.index(x): x not in tuple"))
    }

    /// How many items equal `value`.
    fn count(this: &Obj<Tuple>, value: &Value, /) -> PyResult<usize> {
        sequence::count(|from| this.search(value, from..usize::MAX))
    }
}
