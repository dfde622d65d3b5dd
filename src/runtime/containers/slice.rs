//! `slice`

use super::join_reprs;
use crate::runtime::numbers::{comparisons, has_index, index, to_clamped_i64};
use crate::runtime::prelude::*;

native_type! {
    #[py("slice", methods(&[SLICE, COMPARISONS]), copy, doc("What `start:stop:step` makes in a subscript."))]
    #[derive(Clone)]
    pub struct Slice { pub start: Value, pub stop: Value, pub step: Value }
}

/// A slice applied to a sequence: `count` positions, all within it.
#[derive(Clone, Copy)]
pub struct Selection {
    pub start: i64,
    pub step: i64,
    pub count: usize,
}

impl Selection {
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.count).map(move |index| self.position(index))
    }

    #[inline]
    pub fn position(self, index: usize) -> usize {
        (self.start + index as i64 * self.step) as usize
    }
}

impl Slice {
    /// `len` is asked after any `__index__` has run, since that may change the sequence.
    #[inline]
    pub fn select(&self, len: impl FnOnce() -> usize) -> PyResult<Selection> {
        let step = Slice::bound(&self.step)?.unwrap_or(1).max(-i64::MAX);
        if step == 0 {
            raise!(ValueError, "slice step cannot be zero");
        }
        let (start, stop, len) = (Slice::bound(&self.start)?, Slice::bound(&self.stop)?, len() as i64);
        let (low, high) = if step > 0 { (0, len) } else { (-1, len - 1) };
        let clamp = |bound: i64| if bound < 0 { bound.saturating_add(len).max(low) } else { bound.min(high) };
        let (first, last) = if step > 0 { (low, high) } else { (high, low) };
        let (start, stop) = (start.map_or(first, clamp), stop.map_or(last, clamp));
        let distance = ((stop - start) * step.signum()).max(0) as u64;
        let count = if step.unsigned_abs() == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) };
        Ok(Selection { start, step, count: count as usize })
    }

    /// An index or `None`, as slices and methods such as `str.find` take it.
    #[inline]
    pub fn bound(value: &Value) -> PyResult<Option<i64>> {
        if value.is_none() || value.small_int().is_some() {
            return Ok(value.small_int());
        }
        to_clamped_i64(Slice::require_index(value)?).map(Some)
    }

    fn require_index(value: &Value) -> PyResult<&Value> {
        if !has_index(value) {
            raise!(TypeError, "slice indices must be integers or None or have an __index__ method");
        }
        Ok(value)
    }

    /// The start, stop and step for a sequence whose length may pass 64 bits, as a range's can.
    pub(super) fn indices(&self, len: &Value) -> PyResult<[Value; 3]> {
        let exact = |part: &Value| (!part.is_none()).then(|| index(Slice::require_index(part)?)).transpose();
        let is_below = |a: &Value, b: &Value| ops::test(OrderOp::Less, a, b);
        let (zero, step) = (Value::from(0), exact(&self.step)?.unwrap_or(1.into()));
        if step.is(&zero) {
            raise!(ValueError, "slice step cannot be zero");
        }
        let descends = is_below(&step, &zero)?;
        let low = Value::from(-i32::from(descends));
        let high = ops::binary(BinaryOp::Add, len, &low)?;
        let clamp = |part: &Value, default: &Value| -> PyResult {
            let Some(mut at) = exact(part)? else { return Ok(default.clone()) };
            if is_below(&at, &zero)? {
                at = ops::binary(BinaryOp::Add, &at, len)?;
            }
            Ok(if is_below(&at, &low)? {
                &low
            } else if is_below(&high, &at)? {
                &high
            } else {
                &at
            }
            .clone())
        };
        let (first, last) = if descends { (&high, &low) } else { (&low, &high) };
        Ok([clamp(&self.start, first)?, clamp(&self.stop, last)?, step])
    }

    fn parts(&self) -> [Value; 3] {
        [self.start.clone(), self.stop.clone(), self.step.clone()]
    }
}

fn compare(op: OrderOp, this: &Slice, other: &Value) -> PyResult {
    let Some(other) = other.exact::<Slice>() else { return Ok(Value::NOT_IMPLEMENTED) };
    ops::compare(op, &Tuple::of(this.parts()), &Tuple::of(other.parts()))
}

comparisons!(COMPARISONS for "slice", &Slice, compare);

natives! { SLICE for "slice":
    #[new]
    fn new(first: Value, stop: Option<Value>, step: Value = Value::NONE, /) -> Slice {
        match stop {
            Some(stop) => Slice { start: first, stop, step },
            None => Slice { start: Value::NONE, stop: first, step },
        }
    }

    fn __repr__(this: &Slice) -> PyResult<String> {
        join_reprs("slice(", this.parts().into_iter(), ")")
    }

    fn __hash__(this: &Slice) -> PyResult<i64> {
        ops::hash_items(&this.parts())
    }

    fn __reduce__(this: &Slice) -> Value {
        (class_of::<Slice>(), Tuple::of(this.parts())).into()
    }

    #[getter]
    fn start(this: &Slice) -> Value {
        this.start.clone()
    }

    #[getter]
    fn stop(this: &Slice) -> Value {
        this.stop.clone()
    }

    #[getter]
    fn step(this: &Slice) -> Value {
        this.step.clone()
    }

    /// The start, stop and step that it means for a sequence of this length.
    fn indices(this: &Slice, length: &Value, /) -> PyResult {
        let length = index(length)?;
        if to_clamped_i64(&length)? < 0 {
            raise!(ValueError, "length should not be negative");
        }
        this.indices(&length).map(Tuple::of)
    }
}
