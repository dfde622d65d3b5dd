//! The iterators that need never end.

use super::{Source, tool};
use crate::runtime::numbers::{BigInteger, Complex};
use crate::runtime::prelude::*;

tool! { "count", "Counts from start in steps of step, for ever.", &[COUNT],
    pub struct Count { upcoming: ValueCell, step: Value }
}

fn is_number(value: &Value) -> bool {
    [Special::Index, Special::Int, Special::Float].into_iter().any(|special| value.class().special(special).is_some())
        || value.cast::<Complex>().is_some()
}

fn is_integer_one(value: &Value) -> PyResult<bool> {
    Ok(value.is_instance(class_of::<BigInteger>()) && ops::same_or_equal(value, &1.into())?)
}

natives! { COUNT for "count":
    #[new]
    fn new(start: Value = 0.into(), step: Value = 1.into()) -> PyResult<Count> {
        if !is_number(&start) || !is_number(&step) {
            raise!(TypeError, "a number is required");
        }
        let start = match start.as_bool() {
            Some(truth) if is_integer_one(&step)? => i32::from(truth).into(),
            _ => start,
        };
        Ok(Count { upcoming: start.into(), step })
    }

    fn __repr__(this: This<Count>) -> PyResult<String> {
        let step = if is_integer_one(&this.step)? { String::new() } else { format!(", {}", ops::repr(&this.step)?) };
        Ok(format!("{}({}{step})", this.value.class().name(), ops::repr(&this.upcoming.get())?))
    }
}

impl PyIterator for Count {
    fn next(&self) -> PyResult<Option<Value>> {
        let item = self.upcoming.get();
        self.upcoming.set(ops::binary(BinaryOp::Add, &item, &self.step)?);
        Ok(Some(item))
    }
}

tool! { "cycle", "Gives the items of an iterable, then the same items again, for ever.", &[CYCLE],
    pub struct Cycle { source: Source, seen: RefCell<Vec<Value>>, position: Cell<usize> }
}

natives! { CYCLE for "cycle":
    #[new]
    fn new(iterable: Iter, /) -> Cycle {
        Cycle { source: Source::new(iterable), seen: RefCell::default(), position: Cell::new(0) }
    }
}

impl PyIterator for Cycle {
    fn next(&self) -> PyResult<Option<Value>> {
        if let Some(item) = self.source.next()? {
            reserve(self.seen.borrow().len(), 2 * size_of::<Value>())?;
            self.seen.borrow_mut().push(item.clone());
            return Ok(Some(item));
        }
        let (seen, at) = (self.seen.borrow(), self.position.get());
        self.position.set(if at + 1 < seen.len() { at + 1 } else { 0 });
        Ok(seen.get(at).cloned())
    }
}

tool! { "repeat", "Gives one object a number of times, or for ever.", &[REPEAT],
    pub struct Repeat { object: Value, remaining: Cell<Option<i64>> }
}

natives! { REPEAT for "repeat":
    #[new]
    fn new(object: Value, times: Option<i64>) -> Repeat {
        Repeat { object, remaining: Cell::new(times.map(|times| times.max(0))) }
    }

    fn __length_hint__(this: &Repeat) -> PyResult<i64> {
        this.remaining.get().ok_or_else(|| Exc::TypeError.raise("len() of unsized object"))
    }

    fn __repr__(this: This<Repeat>) -> PyResult<String> {
        let times = this.remaining.get().map(|times| format!(", {times}")).unwrap_or_default();
        Ok(format!("{}({}{times})", this.value.class().name(), ops::repr(&this.object.object)?))
    }
}

impl PyIterator for Repeat {
    fn next(&self) -> PyResult<Option<Value>> {
        match self.remaining.get() {
            Some(0) => return Ok(None),
            Some(times) => self.remaining.set(Some(times - 1)),
            None => {}
        }
        Ok(Some(self.object.clone()))
    }
}
