//! `slice`

use crate::runtime::prelude::*;

native_type! {
    #[py("slice", copy)]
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
        (0..self.count).map(move |index| (self.start + index as i64 * self.step) as usize)
    }
}

impl Slice {
    /// `len` is asked after any `__index__` has run, since that may change the sequence.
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
        let distance = (stop - start) * step.signum();
        Ok(Selection { start, step, count: (distance.max(0) as u64).div_ceil(step.unsigned_abs()) as usize })
    }

    /// An index or `None`, as slices and methods such as `str.find` take it.
    #[inline]
    pub fn bound(value: &Value) -> PyResult<Option<i64>> {
        if value.is_none() || value.small_int().is_some() {
            return Ok(value.small_int());
        }
        if value.class().special(Special::Index).is_none() {
            raise!(TypeError, "slice indices must be integers or None or have an __index__ method");
        }
        crate::runtime::numbers::to_clamped_i64(value).map(Some)
    }
}
