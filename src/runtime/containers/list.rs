//! `list`

use std::cell::Ref;

use super::iterators::ReverseListIterator;
use super::sequence::{self, SearchBound, Subscript, join_reprs, repeat_count, repeated};
use super::{ListIterator, Selection, Slice};
use crate::runtime::native::kinds;
use crate::runtime::numbers::comparisons;
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

native_type! {
    #[py("list", kind(kinds::LIST), methods(&[LIST, COMPARISONS, CLASS_GETITEM]), sequence, subclassable, unhashable, copy,
        doc("A sequence that can be changed."))]
    #[derive(Clone, Default)]
    pub struct List { pub items: RefCell<Vec<Value>> }
}

impl Drop for List {
    /// Last first, as in CPython. Finalisers show the order.
    #[inline(always)]
    fn drop(&mut self) {
        self.items.get_mut().drain(..).rev().for_each(drop);
    }
}

#[inline(never)]
fn grow(items: &mut Vec<Value>) -> PyResult<()> {
    if items.capacity() == 0 {
        *items = Vec::with_capacity(4);
    }
    reserve(items.len() * 2, size_of::<Value>()).map(|()| items.reserve(1))
}

impl List {
    #[inline]
    pub fn new(items: Vec<Value>) -> List {
        List { items: RefCell::new(items) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<Value> {
        self.items.borrow().get(at).cloned()
    }

    #[inline]
    pub fn push(&self, item: Value) {
        self.items.borrow_mut().push(item);
    }

    /// `push`, unless the list would have to grow.
    #[inline(always)]
    pub fn push_if_room(&self, item: impl FnOnce() -> Value) -> Option<()> {
        let mut items = self.items.try_borrow_mut().ok().filter(|items| items.len() != items.capacity())?;
        let item = item();
        // Taking the item cannot have changed the list, but the optimiser must see that to leave out the growing.
        if items.len() == items.capacity() {
            std::mem::forget(item)
        } else {
            items.push(item)
        }
        Some(())
    }

    pub fn extend_from(&self, iterable: &Value) -> PyResult<()> {
        let is_self = |list: &Obj<List>| std::ptr::eq(&**list, self);
        if iterable.native().exact::<List>().is_some_and(is_self) {
            return self.extend_from(&self.clone().into());
        }
        if super::gather(&mut self.items.borrow_mut(), iterable)? {
            return Ok(());
        }
        if iterable.exact::<Instance>().is_none() {
            return ops::for_each(
                iterable,
                #[inline(always)]
                |item| self.push_within_limit(item),
            );
        }
        // CPython asks for the length, and lessons that print in `__len__` show it.
        let iterator = Iter::new(iterable)?;
        ops::length_hint(iterable)?;
        while let Some(item) = iterator.next()? {
            self.push_within_limit(item)?;
        }
        Ok(())
    }

    /// Raises `MemoryError` where an endless loop would otherwise exhaust the machine.
    #[inline(always)]
    pub fn push_within_limit(&self, item: Value) -> PyResult<()> {
        let mut items = self.items.borrow_mut();
        if items.len() == items.capacity() {
            grow(&mut items)?;
        }
        items.push(item);
        Ok(())
    }

    fn search(&self, wanted: &Value, range: std::ops::Range<usize>) -> PyResult<Option<usize>> {
        sequence::search(|| Ref::map(self.items.borrow(), Vec::as_slice), wanted, range)
    }

    #[inline(never)]
    pub fn concatenate(&self, other: &List) -> PyResult {
        let (left, right) = (self.items.borrow(), other.items.borrow());
        reserve(left.len() + right.len(), size_of::<Value>())?;
        Ok(Vec::from_iter(left.iter().chain(right.iter()).cloned()).into())
    }

    pub fn slice(&self, slice: &Slice) -> PyResult<List> {
        let selection = slice.select(|| self.len())?;
        let items = self.items.borrow();
        Ok(List::new(match selection.contiguous() {
            Some(range) => items[range].to_vec(),
            None => selection.positions().map(|at| items[at].clone()).collect(),
        }))
    }

    fn assign_slice(&self, slice: &Slice, source: &Value) -> PyResult<()> {
        if !ops::is_iterable(source) {
            raise!(TypeError, "must assign iterable to extended slice");
        }
        let replacement = ops::collect(source)?;
        let selection = slice.select(|| self.len())?;
        reserve(self.len() + replacement.len(), size_of::<Value>())?;
        let (mut items, given, wanted) = (self.items.borrow_mut(), replacement.len(), selection.count);
        match selection.contiguous() {
            _ if given == wanted => selection.positions().zip(replacement).for_each(|(at, item)| items[at] = item),
            Some(range) => drop(items.splice(range, replacement)),
            None => raise!(ValueError, "attempt to assign sequence of size {given} to extended slice of size {wanted}"),
        }
        Ok(())
    }

    fn delete(&self, selection: Selection) {
        let mut items = self.items.borrow_mut();
        match selection.contiguous() {
            Some(range) => drop(items.drain(range)),
            None => {
                selection.positions().for_each(|at| items[at] = Value::UNBOUND);
                items.retain(|item| !item.is_unbound());
            }
        }
    }

    fn assignable(&self, index: Index) -> PyResult<usize> {
        index.within(self.len()).ok_or_else(|| Exc::IndexError.raise("list assignment index out of range"))
    }

    fn times(&self, count: &Value) -> PyResult<Vec<Value>> {
        let times = repeat_count(count)?;
        repeated(&self.items.borrow(), times)
    }
}

fn compare(op: OrderOp, this: &List, other: &Value) -> PyResult {
    match other.cast::<List>() {
        None => Ok(Value::NOT_IMPLEMENTED),
        Some(other) if matches!(op, OrderOp::Equal | OrderOp::NotEqual) && this.len() != other.len() => {
            Ok((op == OrderOp::NotEqual).into())
        }
        Some(other) => {
            let same = this.items.borrow().iter().zip(&*other.items.borrow()).take_while(|(a, b)| a.is(b)).count();
            if same == this.len() || same == other.len() {
                return Ok(ops::small::holds(op, &this.len(), &other.len()).into());
            }
            ops::compare_sequences(op, |at| this.get(same + at), |at| other.get(same + at))
        }
    }
}

comparisons!(COMPARISONS for "list", &List, compare);

natives! { LIST for "list":
    #[new]
    fn new(.._args) -> List {
        List::default()
    }

    fn __init__(this: &List, iterable: Option<&Value>, /) -> PyResult<()> {
        drop(List::new(this.items.take()));
        iterable.map_or(Ok(()), |iterable| this.extend_from(iterable))
    }

    fn __repr__(this: This<List>) -> PyResult<String> {
        let show = || join_reprs("[", (0..).map_while(|at| this.get(at)), "]");
        Ok(ops::unless_showing(this.value, show)?.unwrap_or_else(|| "[...]".into()))
    }

    fn __len__(this: &List) -> usize {
        this.len()
    }

    fn __sizeof__(this: This<List>) -> usize {
        this.value.object_bytes() + this.items.borrow().capacity() * size_of::<Value>()
    }

    fn __iter__(this: &Obj<List>) -> ListIterator {
        ListIterator::new(this)
    }

    fn __reversed__(this: &Obj<List>) -> ReverseListIterator {
        ReverseListIterator::new(this)
    }

    fn __contains__(this: &List, item: &Value, /) -> PyResult<bool> {
        Ok(this.search(item, 0..usize::MAX)?.is_some())
    }

    fn __getitem__(this: &List, key: &Value, /) -> PyResult {
        match Subscript::parse(key, "list")? {
            Subscript::Slice(slice) => this.slice(slice).map(Value::from),
            Subscript::Item(index) => (index.within(this.len()).and_then(|at| this.get(at)))
                .ok_or_else(|| Exc::IndexError.raise("list index out of range")),
        }
    }

    fn __setitem__(this: &List, key: &Value, value: Value, /) -> PyResult<()> {
        match Subscript::parse(key, "list")? {
            Subscript::Slice(slice) => this.assign_slice(slice, &value),
            Subscript::Item(index) => this.assignable(index).map(|at| this.items.borrow_mut()[at] = value),
        }
    }

    fn __delitem__(this: &List, key: &Value, /) -> PyResult<()> {
        match Subscript::parse(key, "list")? {
            Subscript::Slice(slice) => slice.select(|| this.len()).map(|selection| this.delete(selection)),
            Subscript::Item(index) => this.assignable(index).map(|at| drop(this.items.borrow_mut().remove(at))),
        }
    }

    fn __add__(this: &List, other: &Value, /) -> PyResult {
        let Some(other) = other.cast::<List>() else { return Err(ops::cannot_concatenate("list", other)) };
        this.concatenate(other)
    }

    fn __iadd__(this: This<List>, iterable: &Value, /) -> PyResult {
        this.extend_from(iterable).map(|()| this.value.clone())
    }

    fn __mul__(this: &List, count: &Value, /) -> PyResult<Vec<Value>> {
        this.times(count)
    }

    fn __rmul__(this: &List, count: &Value, /) -> PyResult<Vec<Value>> {
        this.times(count)
    }

    fn __imul__(this: This<List>, count: &Value, /) -> PyResult {
        this.items.replace(this.times(count)?);
        Ok(this.value.clone())
    }

    /// Adds an item at the end.
    fn append(this: &List, item: Value, /) -> PyResult<()> {
        this.push_within_limit(item)
    }

    /// Adds each item of an iterable at the end.
    fn extend(this: &List, iterable: &Value, /) -> PyResult<()> {
        this.extend_from(iterable)
    }

    /// Puts an item before the one at `index`.
    fn insert(this: &List, index: i64, item: Value, /) -> () {
        let at = Index(index).clamped(this.len());
        this.items.borrow_mut().insert(at, item);
    }

    /// Removes and returns an item, by default the last.
    fn pop(this: &List, index: i64 = -1, /) -> PyResult {
        let mut items = this.items.borrow_mut();
        match Index(index).within(items.len()) {
            Some(at) if at + 1 == items.len() => Ok(items.pop().unwrap_or_default()),
            Some(at) => Ok(items.remove(at)),
            None if items.is_empty() => raise!(IndexError, "pop from empty list"),
            None => raise!(IndexError, "pop index out of range"),
        }
    }

    /// Removes the first item that equals `value`.
    fn remove(this: &List, value: &Value, /) -> PyResult<()> {
        let Some(at) = this.search(value, 0..usize::MAX)? else { raise!(ValueError, "list.remove(x): x not in list") };
        if at < this.len() {
            this.items.borrow_mut().remove(at);
        }
        Ok(())
    }

    /// Removes every item.
    fn clear(this: &List) -> () {
        drop(List::new(this.items.take()));
    }

    /// A new list of the same items.
    fn copy(this: &List) -> List {
        this.clone()
    }

    /// The position of the first item that equals `value`.
    fn index(
        this: &List, value: &Value, start: SearchBound = SearchBound(0), stop: SearchBound = SearchBound(i64::MAX), /
    ) -> PyResult<usize> {
        this.search(value, start.position(this.len())..stop.position(this.len()))?
            .ok_or_else(|| Exc::ValueError.raise("list.index(x): x not in list"))
    }

    /// How many items equal `value`.
    fn count(this: &List, value: &Value, /) -> PyResult<usize> {
        sequence::count(|from| this.search(value, from..usize::MAX))
    }

    /// Reverses the list in place.
    fn reverse(this: &List) -> () {
        this.items.borrow_mut().reverse();
    }

    /// Sorts the list in place. Equal items keep their order.
    fn sort(this: &List, *, key: OrNone<&Value>, reverse: bool = false) -> PyResult<()> {
        // The list looks empty meanwhile, so a buffer in it afterwards shows that a callback changed it.
        let mut items = this.items.take();
        let outcome = super::sort(&mut items, key.0, reverse);
        let was_changed = this.items.replace(items).capacity() != 0;
        outcome?;
        if was_changed {
            raise!(ValueError, "list modified during sort");
        }
        Ok(())
    }
}
