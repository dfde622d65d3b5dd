//! `heapq`. Items move as they do in CPython, since lessons print their heaps.

use super::support::{apply_key, sort_by_item, tuple_items};
use crate::runtime::containers::is_less;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[MIN_HEAP, MAX_HEAP, FUNCTIONS],
    lazy: &[(&["merge"], MERGING.name)],
    ..ModuleDef::named("heapq")
};
pub const MERGING: ModuleDef =
    ModuleDef { classes: &[class_of::<Merge>], ..ModuleDef::python("_heapq_merge", include_str!("_heapq_merge.py")) };

/// A list seen as a heap. Comparing may run Python, which may change the list, so no borrow outlasts a step.
#[derive(Clone, Copy)]
pub struct Heap<'a> {
    pub list: &'a List,
    pub largest_first: bool,
}

impl Heap<'_> {
    /// Whether the item at `first` belongs nearer the root than the one at `second`. Both must be in the list.
    #[inline(always)]
    fn precedes(self, first: usize, second: usize) -> PyResult<bool> {
        let (first, second) = if self.largest_first { (second, first) } else { (first, second) };
        let items = self.list.items.borrow();
        if let Some(answer) = ops::small::compare(OrderOp::Less, items[first].word(), items[second].word()) {
            return Ok(answer);
        }
        let (first, second, len) = (items[first].clone(), items[second].clone(), items.len());
        drop(items);
        let answer = is_less(&first, &second)?;
        if self.list.len() != len {
            raise!(RuntimeError, "list changed size during iteration");
        }
        Ok(answer)
    }

    fn rise(self, mut at: usize, root: usize) -> PyResult<()> {
        while at > root && self.precedes(at, (at - 1) / 2)? {
            self.list.items.borrow_mut().swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
        Ok(())
    }

    /// Takes an item all the way down and then back up, which needs fewer comparisons than stopping on the way.
    fn sink(self, root: usize) -> PyResult<()> {
        let (mut at, len) = (root, self.list.len());
        while at < len / 2 {
            let left = 2 * at + 1;
            let child = left + usize::from(left + 1 < len && !self.precedes(left, left + 1)?);
            self.list.items.borrow_mut().swap(at, child);
            at = child;
        }
        self.rise(at, root)
    }

    pub fn push(self, item: Value) -> PyResult<()> {
        self.list.push(item);
        self.rise(self.list.len() - 1, 0)
    }

    pub fn pop(self) -> PyResult {
        let last = self.list.items.borrow_mut().pop().ok_or_else(empty_heap)?;
        if self.list.len() == 0 { Ok(last) } else { self.replace(last) }
    }

    fn replace(self, item: Value) -> PyResult {
        let top = self.list.items.borrow_mut().first_mut().map(|top| std::mem::replace(top, item));
        let top = top.ok_or_else(empty_heap)?;
        self.sink(0).map(|()| top)
    }

    fn push_pop(self, item: Value) -> PyResult {
        match self.list.get(0) {
            Some(top) if beats(&top, &item, self.largest_first)? => self.replace(item),
            _ => Ok(item),
        }
    }

    fn arrange(self) -> PyResult<()> {
        (0..self.list.len() / 2).rev().try_for_each(|root| self.sink(root))
    }
}

fn empty_heap() -> Raised {
    Exc::IndexError.raise("index out of range")
}

#[inline]
fn beats(first: &Value, second: &Value, largest_first: bool) -> PyResult<bool> {
    if largest_first { is_less(second, first) } else { is_less(first, second) }
}

macro_rules! heap_functions {
    ($table:ident, $largest_first:literal: $push:ident $pop:ident $replace:ident $push_pop:ident $arrange:ident) => {
        natives! { $table for "heapq":
            /// Adds an item to a heap.
            fn $push(list: &List, item: Value, /) -> PyResult<()> {
                Heap { list, largest_first: $largest_first }.push(item)
            }

            /// Removes and returns the item at the top of a heap.
            fn $pop(list: &List, /) -> PyResult {
                Heap { list, largest_first: $largest_first }.pop()
            }

            /// Pops the top of a heap, then pushes an item.
            fn $replace(list: &List, item: Value, /) -> PyResult {
                Heap { list, largest_first: $largest_first }.replace(item)
            }

            /// Pushes an item, then pops the top of the heap.
            fn $push_pop(list: &List, item: Value, /) -> PyResult {
                Heap { list, largest_first: $largest_first }.push_pop(item)
            }

            /// Rearranges a list into a heap.
            fn $arrange(list: &List, /) -> PyResult<()> {
                Heap { list, largest_first: $largest_first }.arrange()
            }
        }
    };
}
heap_functions!(MIN_HEAP, false: heappush heappop heapreplace heappushpop heapify);
heap_functions!(MAX_HEAP, true: heappush_max heappop_max heapreplace_max heappushpop_max heapify_max);

/// The first `count` items in sorted order. It keeps a short list of candidates, so its memory stays flat.
pub fn best(count: i64, iterable: &Value, key: &Value, largest_first: bool) -> PyResult<Vec<Value>> {
    let Ok(count @ 1..) = usize::try_from(count) else { return Ok(Vec::new()) };
    let candidates = Gc::new(List::default());
    let prune = || sort_by_item(&candidates, 0, largest_first).map(|()| candidates.items.borrow_mut().truncate(count));
    let mut key_to_beat = None;
    ops::for_each(iterable, |item| {
        let key = apply_key(key, &item)?;
        if key_to_beat.as_ref().map_or(Ok(true), |worst| beats(&key, worst, largest_first))? {
            candidates.push(Tuple::of([key, item]));
            if candidates.len() >= count.saturating_mul(2).max(32) {
                prune()?;
                key_to_beat = candidates.get(count - 1).and_then(|pair| tuple_items(&pair).first().cloned());
            }
        }
        Ok(())
    })?;
    prune()?;
    Ok(candidates.items.take().iter().filter_map(|pair| tuple_items(pair).last().cloned()).collect())
}

natives! { FUNCTIONS for "heapq":
    /// Returns the n smallest items, smallest first.
    fn nsmallest(n: Index, iterable: &Value, key: Value = Value::NONE) -> PyResult<Vec<Value>> {
        best(n.0, iterable, &key, false)
    }

    /// Returns the n largest items, largest first.
    fn nlargest(n: Index, iterable: &Value, key: Value = Value::NONE) -> PyResult<Vec<Value>> {
        best(n.0, iterable, &key, true)
    }
}

native_type! {
    #[py("_Merge", module("heapq"), methods(&[MERGE]), iterator, copy)]
    #[derive(Clone)]
    struct Merge {
        unopened: RefCell<Vec<Value>>,
        /// A heap of `(key, rank, item, iterator)`. Once started, its top is the item last given.
        heads: List,
        key: Value,
        reverse: bool,
    }
}

natives! { MERGE for "_Merge":
    #[new]
    fn new(iterables: &Obj<Tuple>, key: Value, reverse: bool, /) -> Merge {
        Merge { unopened: iterables.items().to_vec().into(), heads: List::default(), key, reverse }
    }
}

impl Merge {
    fn head(&self, rank: &Value, iterator: &Value) -> PyResult<Option<Value>> {
        let Some(item) = Iter::adopt(iterator.clone()).next()? else { return Ok(None) };
        Ok(Some(Tuple::of([apply_key(&self.key, &item)?, rank.clone(), item, iterator.clone()])))
    }

    fn advance(&self) -> PyResult<()> {
        let heap = Heap { list: &self.heads, largest_first: self.reverse };
        if let [_, rank, _, iterator] = tuple_items(&self.heads.get(0).into()) {
            return self.head(rank, iterator)?.map_or_else(|| heap.pop(), |head| heap.replace(head)).map(drop);
        }
        // The rank breaks ties in favour of the earlier iterable.
        for (iterable, rank) in self.unopened.take().iter().zip(0i64..) {
            if let Some(head) = self.head(&(if self.reverse { -rank } else { rank }).into(), &ops::iter(iterable)?)? {
                heap.push(head)?;
            }
        }
        Ok(())
    }
}

impl PyIterator for Merge {
    fn next(&self) -> PyResult<Option<Value>> {
        self.advance().inspect_err(|_| drop(self.heads.items.take()))?;
        Ok(self.heads.get(0).and_then(|head| tuple_items(&head).get(2).cloned()))
    }
}
