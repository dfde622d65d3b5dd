//! The iterators that give a function's results.

use super::tool;
use crate::runtime::prelude::*;

tool! { "accumulate", "Gives running totals, or the running results of another function.", &[ACCUMULATE],
    pub struct Accumulate { source: Iter, function: Value, total: ValueCell, owes_initial: Cell<bool> }
}

natives! { ACCUMULATE for "accumulate":
    #[new]
    fn new(iterable: Iter, func: Value = Value::NONE, *, initial: OrNone<Value>) -> Accumulate {
        let owes_initial = Cell::new(initial.0.is_some());
        Accumulate { source: iterable, function: func, total: initial.0.unwrap_or(Value::UNBOUND).into(), owes_initial }
    }
}

impl PyIterator for Accumulate {
    fn next(&self) -> PyResult<Option<Value>> {
        if self.owes_initial.replace(false) {
            return Ok(Some(self.total.get()));
        }
        let Some(item) = self.source.next()? else { return Ok(None) };
        let total = match self.total.get().bound() {
            None => item,
            Some(total) if self.function.is_none() => ops::binary(BinaryOp::Add, &total, &item)?,
            Some(total) => call(&self.function, &[total, item])?,
        };
        self.total.set(total.clone());
        Ok(Some(total))
    }
}

tool! { "starmap", "Calls a function with each item as its arguments.", &[STAR_MAP],
    pub struct StarMap { pub function: Value, pub source: Iter }
}

natives! { STAR_MAP for "starmap":
    #[new]
    fn new(function: Value, source: Iter, /) -> StarMap {
        StarMap { function, source }
    }
}

impl PyIterator for StarMap {
    fn next(&self) -> PyResult<Option<Value>> {
        let Some(arguments) = self.source.next()? else { return Ok(None) };
        match arguments.exact::<Tuple>() {
            Some(tuple) => call(&self.function, tuple.items()),
            None => call(&self.function, &ops::collect(&arguments)?),
        }
        .map(Some)
    }
}
