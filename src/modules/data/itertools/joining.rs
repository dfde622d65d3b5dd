//! The iterators that draw on several sources.

use smallvec::SmallVec;

use super::{Source, tool};
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

tool! { "chain", "Gives the items of each iterable in turn.", &[CHAIN, CLASS_GETITEM],
    pub struct Chain { iterables: Source, current: Source }
}

impl Chain {
    pub fn over(iterables: &Value) -> PyResult<Chain> {
        Ok(Chain { iterables: Source::new(Iter::new(iterables)?), current: Source::ended() })
    }

    /// False if there is no next iterable.
    fn move_on(&self) -> PyResult<bool> {
        let Some(iterable) = self.iterables.next()? else { return Ok(false) };
        self.current.begin(Iter::new(&iterable)?);
        Ok(true)
    }
}

natives! { CHAIN for "chain":
    #[new]
    fn new(*iterables) -> PyResult<Chain> {
        Chain::over(&Tuple::from_slice(iterables))
    }

    /// Chains the iterables that one iterable gives, taking each only when it is needed.
    #[classmethod]
    fn from_iterable(class: &Obj<Class>, iterables: &Value, /) -> PyResult {
        Ok(class.adopt(Chain::over(iterables)?.into()))
    }
}

impl PyIterator for Chain {
    fn next(&self) -> PyResult<Option<Value>> {
        loop {
            if let Some(item) = self.current.next()? {
                return Ok(Some(item));
            }
            if !self.move_on().inspect_err(|_| self.iterables.release())? {
                return Ok(None);
            }
        }
    }
}

tool! { "zip_longest", "Like zip, but pads the shorter iterables with fillvalue.", &[ZIP_LONGEST],
    pub struct ZipLongest { sources: Box<[Source]>, fill: Value, active: Cell<usize> }
}

natives! { ZIP_LONGEST for "zip_longest":
    #[new]
    fn new(*iterables, fillvalue: Value = Value::NONE) -> PyResult<ZipLongest> {
        let sources = iterables.iter().map(|iterable| Iter::new(iterable).map(Source::new)).collect::<PyResult<_>>()?;
        Ok(ZipLongest { sources, fill: fillvalue, active: Cell::new(iterables.len()) })
    }
}

impl PyIterator for ZipLongest {
    fn next(&self) -> PyResult<Option<Value>> {
        let mut row = SmallVec::<Value, 4>::new();
        for source in &self.sources {
            if self.active.get() == 0 {
                break;
            }
            let was_active = !source.has_ended();
            row.push(source.next().inspect_err(|_| self.active.set(0))?.unwrap_or_else(|| {
                self.active.update(|count| count.saturating_sub(usize::from(was_active)));
                self.fill.clone()
            }));
        }
        Ok((self.active.get() > 0).then(|| Tuple::from_fn(row.len(), |at| std::mem::take(&mut row[at]))))
    }
}
