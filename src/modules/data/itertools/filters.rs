//! The iterators that pass on some of their source's items.

use super::{Source, tool};
use crate::modules::data::support::apply_key;
use crate::runtime::numbers::to_i64;
use crate::runtime::prelude::*;

#[inline]
fn holds(predicate: &Value, item: &Value) -> PyResult<bool> {
    ops::is_true(&call(predicate, std::slice::from_ref(item))?)
}

tool! { "compress", "Gives the items of data whose selectors are true.", &[COMPRESS],
    pub struct Compress { data: Iter, selectors: Iter }
}

natives! { COMPRESS for "compress":
    #[new]
    fn new(data: Iter, selectors: Iter) -> Compress {
        Compress { data, selectors }
    }
}

impl PyIterator for Compress {
    fn next(&self) -> PyResult<Option<Value>> {
        while let Some(item) = self.data.next()? {
            let Some(selector) = self.selectors.next()? else { break };
            if ops::is_true(&selector)? {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}

tool! { "dropwhile", "Skips items while the predicate holds, then gives all the rest.", &[DROP_WHILE],
    pub struct DropWhile { predicate: Value, source: Iter, is_dropping: Cell<bool> }
}

natives! { DROP_WHILE for "dropwhile":
    #[new]
    fn new(predicate: Value, source: Iter, /) -> DropWhile {
        DropWhile { predicate, source, is_dropping: Cell::new(true) }
    }
}

impl PyIterator for DropWhile {
    fn next(&self) -> PyResult<Option<Value>> {
        while let Some(item) = self.source.next()? {
            if !self.is_dropping.get() || !holds(&self.predicate, &item)? {
                self.is_dropping.set(false);
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}

tool! { "takewhile", "Gives items until the predicate first fails.", &[TAKE_WHILE],
    pub struct TakeWhile { predicate: Value, source: Iter, has_failed: Cell<bool> }
}

natives! { TAKE_WHILE for "takewhile":
    #[new]
    fn new(predicate: Value, source: Iter, /) -> TakeWhile {
        TakeWhile { predicate, source, has_failed: Cell::new(false) }
    }
}

impl PyIterator for TakeWhile {
    fn next(&self) -> PyResult<Option<Value>> {
        if !self.has_failed.get()
            && let Some(item) = self.source.next()?
        {
            if holds(&self.predicate, &item)? {
                return Ok(Some(item));
            }
            self.has_failed.set(true);
        }
        Ok(None)
    }
}

tool! { "filterfalse", "Gives the items for which the function is false.", &[FILTER_FALSE],
    pub struct FilterFalse { function: Value, source: Iter }
}

natives! { FILTER_FALSE for "filterfalse":
    #[new]
    fn new(function: Value, source: Iter, /) -> FilterFalse {
        FilterFalse { function, source }
    }
}

impl PyIterator for FilterFalse {
    fn next(&self) -> PyResult<Option<Value>> {
        while let Some(item) = self.source.next()? {
            if !ops::is_true(&apply_key(&self.function, &item)?)? {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}

tool! { "islice", "Gives the items that a slice would select, without making a sequence.", &[ISLICE],
    pub struct Islice { source: Source, consumed: Cell<u64>, wanted: Cell<u64>, stop: u64, step: u64 }
}

/// `None` if it was left out, and -1 if it is not an integer that fits.
fn slice_argument(value: Option<&Value>) -> Option<i64> {
    value.filter(|value| !value.is_none()).map(|value| to_i64(value).map_err(Raised::take).unwrap_or(-1))
}

natives! { ISLICE for "islice":
    #[new]
    fn new(iterable: &Value, first: &Value, second: Option<&Value>, step: Option<&Value>, /) -> PyResult<Islice> {
        const RANGE: &str = "must be None or an integer: 0 <= x <= sys.maxsize.";
        let start = slice_argument(second.and(Some(first))).unwrap_or(0);
        let stop = match slice_argument(second.or(Some(first))) {
            Some(-1) => raise!(ValueError, "Stop argument for islice() {RANGE}"),
            stop => stop.unwrap_or(i64::MAX),
        };
        let (Ok(start), Ok(stop)) = (u64::try_from(start), u64::try_from(stop)) else {
            raise!(ValueError, "Indices for islice() {RANGE}");
        };
        let Ok(step @ 1..) = u64::try_from(slice_argument(step).unwrap_or(1)) else {
            raise!(ValueError, "Step for islice() must be a positive integer or None.");
        };
        let source = Source::new(Iter::new(iterable)?);
        Ok(Islice { source, consumed: Cell::new(0), wanted: Cell::new(start), stop, step })
    }
}

impl Islice {
    #[inline]
    fn advance(&self) -> PyResult<Option<Value>> {
        while self.consumed.get() < self.wanted.get() {
            if self.source.next()?.is_none() {
                return Ok(None);
            }
            self.consumed.update(|count| count + 1);
        }
        if self.consumed.get() >= self.stop {
            return Ok(None);
        }
        let item = self.source.next()?;
        self.consumed.update(|count| count + 1);
        self.wanted.update(|at| (at + self.step).min(self.stop));
        Ok(item)
    }
}

impl PyIterator for Islice {
    fn next(&self) -> PyResult<Option<Value>> {
        let item = self.advance();
        if !matches!(item, Ok(Some(_))) {
            self.source.release();
        }
        item
    }
}
