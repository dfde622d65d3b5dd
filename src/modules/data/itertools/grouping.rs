//! The iterators that gather neighbouring items.

use smallvec::SmallVec;

use super::{Source, tool};
use crate::modules::data::support::apply_key;
use crate::runtime::prelude::*;

tool! { "batched", "Gives tuples of n items. The last may be shorter, unless strict.", &[BATCHED],
    pub struct Batched { source: Source, size: usize, is_strict: bool }
}

natives! { BATCHED for "batched":
    #[new]
    fn new(iterable: &Value, n: i64, *, strict: bool = false) -> PyResult<Batched> {
        let Ok(size @ 1..) = usize::try_from(n) else { raise!(ValueError, "n must be at least one") };
        Ok(Batched { source: Source::new(Iter::new(iterable)?), size, is_strict: strict })
    }
}

impl PyIterator for Batched {
    fn next(&self) -> PyResult<Option<Value>> {
        reserve(self.size, size_of::<Value>())?;
        let mut batch = SmallVec::<Value, 16>::new();
        while batch.len() < self.size
            && let Some(item) = self.source.next().inspect_err(|_| self.source.release())?
        {
            batch.push(item);
        }
        if self.is_strict && (1..self.size).contains(&batch.len()) {
            raise!(ValueError, "batched(): incomplete batch");
        }
        Ok((!batch.is_empty()).then(|| Tuple::from_fn(batch.len(), |at| std::mem::take(&mut batch[at]))))
    }
}

tool! { "pairwise", "Gives each item paired with the one after it.", &[PAIRWISE],
    pub struct Pairwise { source: Source, previous: ValueCell }
}

natives! { PAIRWISE for "pairwise":
    #[new]
    fn new(iterable: Iter, /) -> Pairwise {
        Pairwise { source: Source::new(iterable), previous: ValueCell::unbound() }
    }
}

impl Pairwise {
    /// Reads an item and keeps it as the previous one.
    #[inline]
    fn read(&self) -> PyResult<Option<Value>> {
        let item = self.source.next().inspect_err(|_| self.source.release())?;
        self.previous.set(item.clone().unwrap_or(Value::UNBOUND));
        Ok(item)
    }
}

impl PyIterator for Pairwise {
    fn next(&self) -> PyResult<Option<Value>> {
        let first = if self.previous.is_unbound() { self.read()? } else { Some(self.previous.get()) };
        let Some(first) = first else { return Ok(None) };
        Ok(self.read()?.map(|second| Tuple::of([first, second])))
    }
}

native_type! {
    /// What a `groupby` and its groups share.
    #[py("_groupby_state", module("itertools"), copy)]
    #[derive(Clone)]
    struct Cursor {
        source: Iter,
        key_function: Value,
        /// An item that has been read but not handed out, and its key; unbound if there is none.
        item: ValueCell,
        key: ValueCell,
        /// Only the latest group may read.
        group_number: Cell<u64>,
    }
}

impl Cursor {
    /// The key of the waiting item, which is read if need be. `None` at the end.
    #[inline]
    fn peek_key(&self) -> PyResult<Option<Value>> {
        if self.key.is_unbound() {
            let Some(item) = self.source.next()? else { return Ok(None) };
            self.key.set(apply_key(&self.key_function, &item)?);
            self.item.set(item);
        }
        Ok(Some(self.key.get()))
    }

    fn take_item(&self) -> Option<Value> {
        self.key.set(Value::UNBOUND);
        self.item.take().bound()
    }
}

tool! { "groupby", "Gives a key and an iterator for each run of items with equal keys.", &[GROUP_BY],
    pub struct GroupBy { cursor: Gc<Cursor>, group_key: ValueCell }
}

natives! { GROUP_BY for "groupby":
    #[new]
    fn new(iterable: Iter, key: Value = Value::NONE) -> GroupBy {
        let (key_function, item, key) = (key, ValueCell::unbound(), ValueCell::unbound());
        let cursor = Gc::new(Cursor { source: iterable, key_function, item, key, group_number: Cell::new(0) });
        GroupBy { cursor, group_key: ValueCell::unbound() }
    }
}

impl PyIterator for GroupBy {
    fn next(&self) -> PyResult<Option<Value>> {
        let cursor = &self.cursor;
        cursor.group_number.update(|number| number + 1);
        while let Some(key) = cursor.peek_key()? {
            if self.group_key.is_unbound() || !ops::same_or_equal(&self.group_key.get(), &key)? {
                self.group_key.set(key.clone());
                let group = Grouper { cursor: cursor.clone(), key: key.clone(), number: cursor.group_number.get() };
                return Ok(Some((key, group).into()));
            }
            cursor.take_item();
        }
        Ok(None)
    }
}

native_type! {
    #[py("_grouper", module("itertools"), iterator, copy)]
    #[derive(Clone)]
    pub struct Grouper { cursor: Gc<Cursor>, key: Value, number: u64 }
}

impl PyIterator for Grouper {
    fn next(&self) -> PyResult<Option<Value>> {
        if self.number == self.cursor.group_number.get()
            && let Some(key) = self.cursor.peek_key()?
            && ops::same_or_equal(&self.key, &key)?
        {
            return Ok(self.cursor.take_item());
        }
        Ok(None)
    }
}
