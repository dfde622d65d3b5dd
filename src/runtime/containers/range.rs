//! `range`

use super::{Slice, iterator_recipe, join_reprs};
use crate::runtime::native::kinds;
use crate::runtime::numbers::{Int, comparisons, has_index, index, to_clamped_i64, to_i64};
use crate::runtime::prelude::*;

native_type! {
    /// Only for ranges whose items are all small integers, so that a step cannot fail.
    #[py("range_iterator", kind(kinds::RANGE_ITERATOR), methods(&[RANGE_ITERATOR]), iterator, copy)]
    #[derive(Clone)]
    pub struct RangeIterator { pub upcoming: Cell<i64>, pub step: i64, pub remaining: Cell<u64> }
}

impl RangeIterator {
    #[inline(always)]
    pub fn advance(&self) -> Option<Value> {
        self.remaining.set(self.remaining.get().checked_sub(1)?);
        Some(Value::from_doubled(self.upcoming.replace(self.upcoming.get().wrapping_add(self.step)) << 1))
    }
}

impl PyIterator for RangeIterator {
    fn next(&self) -> PyResult<Option<Value>> {
        Ok(self.advance())
    }
}

native_type! {
    #[py("longrange_iterator", methods(&[LONG_RANGE_ITERATOR]), iterator, copy)]
    #[derive(Clone)]
    struct LongRangeIterator { upcoming: ValueCell, step: Value, remaining: ValueCell }
}

impl PyIterator for LongRangeIterator {
    fn next(&self) -> PyResult<Option<Value>> {
        if self.remaining.get().small_int() == Some(0) {
            return Ok(None);
        }
        self.remaining.set(subtract(&self.remaining.get(), &1.into())?);
        Ok(Some(self.upcoming.replace(ops::binary(BinaryOp::Add, &self.upcoming.get(), &self.step)?)))
    }
}

native_type! {
    /// All four are exact integers.
    #[py("range", methods(&[RANGE, EQUALITY]), shared, doc("Evenly spaced integers, made one at a time."))]
    pub struct Range { pub start: Value, pub stop: Value, pub step: Value, pub len: Value }
}

fn subtract(left: &Value, right: &Value) -> PyResult {
    ops::binary(BinaryOp::Subtract, left, right)
}

impl Range {
    /// The arguments are exact integers, and `step` is not zero.
    #[inline]
    pub fn new(start: Value, stop: Value, step: Value) -> PyResult<Range> {
        let len = match (start.small_int(), stop.small_int(), step.small_int()) {
            (Some(start), Some(stop), Some(1)) => (stop - start).max(0).into(),
            _ => {
                let shortfall = ops::binary(BinaryOp::FloorDivide, &subtract(&start, &stop)?, &step)?;
                if to_clamped_i64(&shortfall)? < 0 { subtract(&0.into(), &shortfall)? } else { 0.into() }
            }
        };
        Ok(Range { start, stop, step, len })
    }

    #[inline]
    fn small_iterator(&self) -> Option<RangeIterator> {
        let (start, step, len) = (self.start.small_int()?, self.step.small_int()?, self.len.small_int()?);
        self.stop.small_int().map(|_| RangeIterator { upcoming: start.into(), step, remaining: (len as u64).into() })
    }

    #[inline]
    pub fn iterator(&self) -> Value {
        self.small_iterator().map(Value::from).unwrap_or_else(|| {
            let (upcoming, remaining) = (self.start.clone().into(), self.len.clone().into());
            LongRangeIterator { upcoming, step: self.step.clone(), remaining }.into()
        })
    }

    pub(super) fn append_to(&self, items: &mut Vec<Value>) -> PyResult<()> {
        let len = to_i64(&self.len)? as usize;
        reserve(items.len() + len, size_of::<Value>())?;
        match self.small_iterator() {
            Some(small) => items.extend((0..len).map(|_| small.advance().unwrap_or_default())),
            None => (0..len).try_for_each(|at| self.item(&at.into()).map(|item| items.push(item)))?,
        }
        Ok(())
    }

    /// What would be at a position, even one outside the range.
    pub fn item(&self, position: &Value) -> PyResult {
        ops::binary(BinaryOp::Add, &self.start, &ops::binary(BinaryOp::Multiply, position, &self.step)?)
    }

    fn has_position(&self, position: &Value) -> PyResult<bool> {
        Ok(to_clamped_i64(position)? >= 0 && ops::test(OrderOp::Less, position, &self.len)?)
    }

    /// The first position that holds `wanted`: by arithmetic for an integer, and otherwise by comparing.
    fn position(&self, wanted: &Value) -> PyResult<Option<Value>> {
        if Int::of(wanted).is_none() || wanted.exact::<Instance>().is_some() {
            let found = ops::find(&self.iterator(), |item| Ok(ops::same_or_equal(&item, wanted)?.then_some(item)))?;
            return found.map_or(Ok(None), |item| self.position(&item));
        }
        let offset = subtract(wanted, &self.start)?;
        let position = ops::binary(BinaryOp::FloorDivide, &offset, &self.step)?;
        let is_hit = ops::binary(BinaryOp::Modulo, &offset, &self.step)?.small_int() == Some(0);
        Ok((is_hit && self.has_position(&position)?).then_some(position))
    }

    fn slice(&self, slice: &Slice) -> PyResult<Range> {
        let [start, stop, step] = slice.indices(&self.len)?;
        Range::new(self.item(&start)?, self.item(&stop)?, ops::binary(BinaryOp::Multiply, &self.step, &step)?)
    }

    /// What decides the items, and so equality and the hash.
    fn essence(&self) -> Value {
        let kept = |part: &Value, least: i64| self.len.small_int().is_none_or(|len| len >= least).then(|| part.clone());
        Tuple::of([self.len.clone(), kept(&self.start, 1).into(), kept(&self.step, 2).into()])
    }

    fn arguments(&self) -> [Value; 3] {
        [self.start.clone(), self.stop.clone(), self.step.clone()]
    }
}

fn equality(op: OrderOp, this: &Range, other: &Value) -> PyResult {
    let Some(other) = other.exact::<Range>() else { return Ok(Value::NOT_IMPLEMENTED) };
    ops::compare(op, &this.essence(), &other.essence())
}

comparisons!(EQUALITY for "range", &Range, equality; __eq__ Equal __ne__ NotEqual);

natives! { RANGE for "range":
    #[new]
    fn new(first: &Value, stop: Option<&Value>, step: Option<&Value>, /) -> PyResult<Range> {
        let (start, stop) = match stop {
            Some(stop) => (index(first)?, index(stop)?),
            None => (0.into(), index(first)?),
        };
        let step = step.map_or(Ok(1.into()), index)?;
        if step.small_int() == Some(0) {
            raise!(ValueError, "range() arg 3 must not be zero");
        }
        Range::new(start, stop, step)
    }

    fn __repr__(this: &Range) -> PyResult<String> {
        let shown = if this.step.small_int() == Some(1) { 2 } else { 3 };
        join_reprs("range(", this.arguments().into_iter().take(shown), ")")
    }

    fn __hash__(this: &Range) -> PyResult<i64> {
        ops::hash(&this.essence())
    }

    fn __bool__(this: &Range) -> bool {
        this.len.small_int() != Some(0)
    }

    fn __len__(this: &Range) -> PyResult<i64> {
        to_i64(&this.len)
    }

    fn __iter__(this: &Range) -> Value {
        this.iterator()
    }

    fn __reversed__(this: &Range) -> PyResult {
        let (start, stop) = (this.item(&subtract(&this.len, &1.into())?)?, subtract(&this.start, &this.step)?);
        Ok(Range { start, stop, step: subtract(&0.into(), &this.step)?, len: this.len.clone() }.iterator())
    }

    fn __contains__(this: &Range, item: &Value, /) -> PyResult<bool> {
        Ok(this.position(item)?.is_some())
    }

    fn __getitem__(this: &Range, key: &Value, /) -> PyResult {
        if let Some(slice) = key.exact::<Slice>() {
            return this.slice(slice).map(Value::from);
        }
        if !has_index(key) {
            raise!(TypeError, "range indices must be integers or slices, not {}", key.type_name());
        }
        let mut position = index(key)?;
        if to_clamped_i64(&position)? < 0 {
            position = ops::binary(BinaryOp::Add, &position, &this.len)?;
        }
        if !this.has_position(&position)? {
            raise!(IndexError, "range object index out of range");
        }
        this.item(&position)
    }

    fn __reduce__(this: &Range) -> Value {
        (class_of::<Range>(), Tuple::of(this.arguments())).into()
    }

    #[getter]
    fn start(this: &Range) -> Value {
        this.start.clone()
    }

    #[getter]
    fn stop(this: &Range) -> Value {
        this.stop.clone()
    }

    #[getter]
    fn step(this: &Range) -> Value {
        this.step.clone()
    }

    /// The position of `value`.
    fn index(this: &Range, value: &Value, /) -> PyResult {
        match this.position(value)? {
            Some(position) => Ok(position),
            None if Int::of(value).is_some() => raise!(ValueError, "range.index(x): x not in range"),
            None => raise!(ValueError, "sequence.index(x): x not in sequence"),
        }
    }

    /// How many items equal `value`.
    fn count(this: &Range, value: &Value, /) -> PyResult<usize> {
        if Int::of(value).is_some() {
            return Ok(this.position(value)?.iter().len());
        }
        let mut total = 0;
        ops::for_each(&this.iterator(), |item| ops::same_or_equal(&item, value).map(|hit| total += usize::from(hit)))?;
        Ok(total)
    }
}

/// An iterator is rebuilt from the range that it has yet to give.
fn rest_recipe(start: Value, step: Value, len: Value) -> PyResult {
    let stop = ops::binary(BinaryOp::Add, &start, &ops::binary(BinaryOp::Multiply, &step, &len)?)?;
    Ok(iterator_recipe("iter", [Range { start, stop, step, len }.into()], Some(Value::NONE)))
}

natives! { RANGE_ITERATOR for "range_iterator":
    fn __length_hint__(this: &RangeIterator) -> usize {
        this.remaining.get() as usize
    }

    fn __reduce__(this: &RangeIterator) -> PyResult {
        rest_recipe(this.upcoming.get().into(), this.step.into(), (this.remaining.get() as usize).into())
    }

    fn __setstate__(this: &RangeIterator, skipped: Index, /) -> () {
        let skipped = (skipped.0.max(0) as u64).min(this.remaining.get());
        this.remaining.update(|remaining| remaining - skipped);
        this.upcoming.update(|upcoming| upcoming.wrapping_add(this.step.wrapping_mul(skipped as i64)));
    }
}

natives! { LONG_RANGE_ITERATOR for "longrange_iterator":
    fn __reduce__(this: &LongRangeIterator) -> PyResult {
        rest_recipe(this.upcoming.get(), this.step.clone(), this.remaining.get())
    }

    fn __length_hint__(this: &LongRangeIterator) -> Value {
        this.remaining.get()
    }
}
