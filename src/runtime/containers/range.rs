//! `range`

use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

native_type! {
    /// Only for ranges whose items are all small integers, so that a step cannot fail.
    #[py("range_iterator", kind(kinds::RANGE_ITERATOR), iterator, copy)]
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
