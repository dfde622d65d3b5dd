//! `deque`

use std::collections::VecDeque;
use std::ops::Range;

use crate::modules::data::support::{comparison_natives, guarded_repr, instance_state};
use crate::runtime::numbers::{BigInteger, to_clamped_i64, to_i64};
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

native_type! {
    #[py(
        "deque", module("collections"), doc("A sequence that grows and shrinks quickly at both ends."),
        methods(&[DEQUE, COMPARISONS, CLASS_GETITEM]), sequence, subclassable, unhashable, copy,
    )]
    #[derive(Clone, Default)]
    pub struct Deque {
        items: RefCell<VecDeque<Value>>,
        limit: Cell<Option<usize>>,
        /// Counts the changes that spoil an iteration.
        changes: Cell<u64>,
    }
}

impl Deque {
    #[inline]
    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    #[inline]
    fn get(&self, at: usize) -> Option<Value> {
        self.items.borrow().get(at).cloned()
    }

    #[inline(always)]
    fn change<R>(&self, edit: impl FnOnce(&mut VecDeque<Value>) -> R) -> R {
        self.changes.update(|count| count + 1);
        edit(&mut self.items.borrow_mut())
    }

    #[inline(always)]
    pub fn push(&self, item: Value, at_front: bool) -> PyResult<()> {
        self.change(
            #[inline(always)]
            |items| {
                if items.len() == items.capacity() {
                    reserve(items.len(), 2 * size_of::<Value>())?;
                }
                if at_front {
                    items.push_front(item)
                } else {
                    items.push_back(item)
                }
                if self.limit.get().is_some_and(|limit| items.len() > limit) {
                    drop(if at_front { items.pop_back() } else { items.pop_front() });
                }
                Ok(())
            },
        )
    }

    #[inline]
    pub fn pop(&self, at_front: bool) -> PyResult {
        let item = self.change(|items| if at_front { items.pop_front() } else { items.pop_back() });
        item.ok_or_else(|| Exc::IndexError.raise("pop from an empty deque"))
    }

    fn require_unchanged(&self, changes: u64) -> PyResult<()> {
        if self.changes.get() != changes {
            raise!(RuntimeError, "deque mutated during iteration");
        }
        Ok(())
    }

    fn find(&self, wanted: &Value, within: Range<usize>) -> PyResult<Option<usize>> {
        let changes = self.changes.get();
        for at in within {
            let is_match = ops::same_or_equal(&self.get(at).into(), wanted)?;
            self.require_unchanged(changes)?;
            if is_match {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    #[inline]
    fn position(&self, index: &Value) -> PyResult<usize> {
        let index = match index.small_int() {
            Some(index) => index,
            None if index.class().has_special(Special::Index) => to_clamped_i64(index)?,
            None => raise!(TypeError, "sequence index must be integer, not '{}'", index.type_name()),
        };
        Index(index).within(self.len()).ok_or_else(|| Exc::IndexError.raise("deque index out of range"))
    }

    fn repeat(&self, times: i64) -> PyResult<()> {
        let total = self.len().saturating_mul(usize::try_from(times).unwrap_or(0));
        reserve(if total > isize::MAX as usize { total } else { 0 }, 1)?;
        let kept = total.min(self.limit.get().unwrap_or(total));
        reserve(kept, size_of::<Value>())?;
        self.change(|items| *items = (total - kept..total).map(|at| items[at % items.len()].clone()).collect());
        Ok(())
    }
}

fn extend(this: &This<Deque>, iterable: &Value, at_front: bool) -> PyResult<()> {
    let source = if iterable.is(this.value) { &ops::collect(iterable)?.into() } else { iterable };
    if this.limit.get() == Some(0) {
        // The usual way to exhaust an iterator.
        return ops::for_each(source, |_| Ok(()));
    }
    ops::for_each(source, |item| this.push(item, at_front))
}

fn copy(this: &This<Deque>) -> PyResult {
    if this.value.exact::<Deque>().is_some() {
        return Ok(this.shallow_copy().into());
    }
    let arguments: Vec<_> = std::iter::once(this.value.clone()).chain(this.limit.get().map(Value::from)).collect();
    call(&this.value.class().into(), &arguments)
}

fn repeated(this: &This<Deque>, times: &Value, copy: fn(&This<Deque>) -> PyResult) -> PyResult {
    let (times, result) = (to_i64(times)?, copy(this)?);
    result.cast::<Deque>().map_or(Ok(()), |deque| deque.repeat(times)).map(|()| result.clone())
}

fn compare(op: OrderOp, this: &Deque, other: &Value) -> PyResult {
    let Some(other) = other.cast::<Deque>() else { return Ok(Value::NOT_IMPLEMENTED) };
    ops::compare_sequences(op, |at| this.get(at), |at| other.get(at))
}

comparison_natives!(COMPARISONS for "deque", &Deque, compare);

natives! { DEQUE for "deque":
    #[new]
    fn new(.._args) -> Deque {
        Deque::default()
    }

    fn __init__(this: This<Deque>, iterable: Option<&Value>, maxlen: OrNone<&Value>) -> PyResult<()> {
        this.limit.set(match maxlen.0 {
            Some(limit) if !limit.is_instance(class_of::<BigInteger>()) => raise!(TypeError, "an integer is required"),
            Some(limit) if to_i64(limit)? < 0 => raise!(ValueError, "maxlen must be non-negative"),
            Some(limit) => Some(to_i64(limit)? as usize),
            None => None,
        });
        this.change(VecDeque::clear);
        iterable.map_or(Ok(()), |iterable| extend(&this, iterable, false))
    }

    #[getter]
    fn maxlen(this: &Deque) -> Option<usize> {
        this.limit.get()
    }

    /// Adds an item on the right.
    fn append(this: &Deque, item: Value, /) -> PyResult<()> {
        this.push(item, false)
    }

    /// Adds an item on the left.
    fn appendleft(this: &Deque, item: Value, /) -> PyResult<()> {
        this.push(item, true)
    }

    /// Removes and returns the rightmost item.
    fn pop(this: &Deque) -> PyResult {
        this.pop(false)
    }

    /// Removes and returns the leftmost item.
    fn popleft(this: &Deque) -> PyResult {
        this.pop(true)
    }

    fn extend(this: This<Deque>, iterable: &Value, /) -> PyResult<()> {
        extend(&this, iterable, false)
    }

    /// Adds items on the left one by one, which reverses them.
    fn extendleft(this: This<Deque>, iterable: &Value, /) -> PyResult<()> {
        extend(&this, iterable, true)
    }

    fn insert(this: &Deque, index: i64, item: Value, /) -> PyResult<()> {
        if this.limit.get() == Some(this.len()) {
            raise!(IndexError, "deque already at its maximum size");
        }
        this.change(|items| items.insert(Index(index).clamped(items.len()), item));
        Ok(())
    }

    fn remove(this: &Deque, item: &Value, /) -> PyResult<()> {
        let Some(at) = this.find(item, 0..this.len())? else { raise!(ValueError, "deque.remove(x): x not in deque") };
        this.change(|items| items.remove(at));
        Ok(())
    }

    fn index(this: &Deque, item: &Value, start: Index = Index(0), stop: Index = Index(i64::MAX), /) -> PyResult<usize> {
        let found = this.find(item, start.clamped(this.len())..stop.clamped(this.len()))?;
        found.ok_or_else(|| Exc::ValueError.raise("deque.index(x): x not in deque"))
    }

    fn count(this: &Deque, item: &Value, /) -> PyResult<usize> {
        let (mut count, mut from) = (0, 0);
        while let Some(at) = this.find(item, from..this.len())? {
            (count, from) = (count + 1, at + 1);
        }
        Ok(count)
    }

    fn clear(this: &Deque) -> () {
        drop(this.change(std::mem::take));
    }

    fn reverse(this: &Deque) -> () {
        this.change(|items| items.make_contiguous().reverse());
    }

    /// Moves n items from the right end to the left, or the other way if n is negative.
    fn rotate(this: &Deque, n: i64 = 1, /) -> () {
        if this.len() > 1 {
            this.change(|items| items.rotate_right(n.rem_euclid(items.len() as i64) as usize));
        }
    }

    fn copy(this: This<Deque>) -> PyResult {
        copy(&this)
    }

    fn __copy__(this: This<Deque>) -> PyResult {
        copy(&this)
    }

    fn __len__(this: &Deque) -> usize {
        this.len()
    }

    fn __contains__(this: &Deque, item: &Value, /) -> PyResult<bool> {
        Ok(this.find(item, 0..this.len())?.is_some())
    }

    fn __getitem__(this: &Deque, index: &Value, /) -> PyResult<Option<Value>> {
        Ok(this.get(this.position(index)?))
    }

    fn __setitem__(this: &Deque, index: &Value, item: Value, /) -> PyResult<()> {
        this.position(index).map(|at| this.items.borrow_mut()[at] = item)
    }

    fn __delitem__(this: &Deque, index: &Value, /) -> PyResult<()> {
        this.position(index).map(|at| drop(this.change(|items| items.remove(at))))
    }

    fn __add__(this: This<Deque>, other: &Value, /) -> PyResult {
        if other.cast::<Deque>().is_none() {
            return Err(ops::cannot_concatenate("deque", other));
        }
        call_method(&copy(&this)?, "__iadd__", std::slice::from_ref(other))
    }

    fn __iadd__(this: This<Deque>, iterable: &Value, /) -> PyResult {
        extend(&this, iterable, false).map(|()| this.value.clone())
    }

    fn __mul__(this: This<Deque>, times: &Value, /) -> PyResult {
        repeated(&this, times, copy)
    }

    fn __rmul__(this: This<Deque>, times: &Value, /) -> PyResult {
        repeated(&this, times, copy)
    }

    fn __imul__(this: This<Deque>, times: &Value, /) -> PyResult {
        repeated(&this, times, |this| Ok(this.value.clone()))
    }

    fn __iter__(this: &Obj<Deque>) -> Forward {
        Forward { walk: Walk::over(this) }
    }

    fn __reversed__(this: &Obj<Deque>) -> Backward {
        Backward { walk: Walk::over(this) }
    }

    fn __sizeof__(this: This<Deque>) -> usize {
        this.value.object_bytes() + this.items.borrow().capacity() * size_of::<Value>()
    }

    fn __reduce__(this: This<Deque>) -> PyResult {
        let arguments = this.limit.get().map_or_else(Tuple::empty, |limit| (Tuple::empty(), limit).into());
        Ok(Tuple::of([this.value.class().into(), arguments, instance_state(this.value), ops::iter(this.value)?]))
    }

    fn __repr__(this: This<Deque>) -> PyResult<String> {
        guarded_repr(this.value, "[...]", || {
            let limit = this.limit.get().map(|limit| format!(", maxlen={limit}")).unwrap_or_default();
            Ok(format!("{}({}{limit})", this.value.class().name(), ops::repr(&ops::collect(this.value)?.into())?))
        })
    }
}

traced! {
    #[derive(Clone)]
    struct Walk { deque: Gc<Deque>, remaining: Cell<usize>, changes: u64 }
}

impl Walk {
    fn over(deque: &Obj<Deque>) -> Walk {
        Walk { deque: deque.to_gc(), remaining: Cell::new(deque.len()), changes: deque.changes.get() }
    }

    #[inline]
    fn next(&self, is_backward: bool) -> PyResult<Option<Value>> {
        self.deque.require_unchanged(self.changes).inspect_err(|_| self.remaining.set(0))?;
        let Some(after) = self.remaining.get().checked_sub(1) else { return Ok(None) };
        self.remaining.set(after);
        Ok(self.deque.get(if is_backward { after } else { self.deque.len().wrapping_sub(after + 1) }))
    }
}

macro_rules! deque_iterator {
    ($type:ident, $table:ident, $name:literal, $is_backward:literal) => {
        native_type! {
            #[py($name, module("collections"), methods(&[$table]), iterator, copy)]
            #[derive(Clone)]
            struct $type { walk: Walk }
        }

        natives! { $table for $name:
            fn __length_hint__(this: &$type) -> usize {
                this.walk.remaining.get()
            }
        }

        impl PyIterator for $type {
            fn next(&self) -> PyResult<Option<Value>> {
                self.walk.next($is_backward)
            }
        }
    };
}
deque_iterator!(Forward, FORWARD, "_deque_iterator", false);
deque_iterator!(Backward, BACKWARD, "_deque_reverse_iterator", true);
