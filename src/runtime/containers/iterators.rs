//! Iterators over sequences. Each lets go of its sequence at the end, and then stays at the end.

use crate::runtime::error::unless;
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

native_type! {
    #[py("list_iterator", kind(kinds::LIST_ITERATOR), iterator, copy)]
    #[derive(Clone)]
    pub struct ListIterator { pub list: ValueCell, pub position: Cell<usize> }
}

impl ListIterator {
    #[inline]
    pub fn new(list: &Obj<List>) -> Self {
        Self { list: list.to_value().into(), position: Cell::new(0) }
    }
}

impl PyIterator for ListIterator {
    #[inline]
    fn next(&self) -> PyResult<Option<Value>> {
        let item = self.list.get().exact::<List>().and_then(|list| list.get(self.position.get()));
        if item.is_some() {
            self.position.update(|at| at + 1)
        } else {
            self.list.set(Value::NONE)
        }
        Ok(item)
    }
}

native_type! {
    #[py("tuple_iterator", iterator, copy)]
    #[derive(Clone)]
    pub struct TupleIterator { pub tuple: ValueCell, pub position: Cell<usize> }
}

impl TupleIterator {
    #[inline]
    pub fn new(tuple: &Obj<Tuple>) -> Self {
        Self { tuple: tuple.to_value().into(), position: Cell::new(0) }
    }
}

impl PyIterator for TupleIterator {
    #[inline]
    fn next(&self) -> PyResult<Option<Value>> {
        let item = self.tuple.get().exact::<Tuple>().and_then(|tuple| tuple.items().get(self.position.get()).cloned());
        if item.is_some() {
            self.position.update(|at| at + 1)
        } else {
            self.tuple.set(Value::NONE)
        }
        Ok(item)
    }
}

native_type! {
    /// Iterates over anything with `__getitem__`, until that raises `IndexError`.
    #[py("iterator", iterator, copy)]
    #[derive(Clone)]
    pub struct IndexIterator { sequence: ValueCell, position: Cell<usize> }
}

impl IndexIterator {
    pub fn new(sequence: Value) -> Self {
        Self { sequence: sequence.into(), position: Cell::new(0) }
    }
}

impl PyIterator for IndexIterator {
    fn next(&self) -> PyResult<Option<Value>> {
        let Some(sequence) = self.sequence.get().bound() else { return Ok(None) };
        let item = ops::get_item(&sequence, &self.position.get().into());
        let item = unless(Exc::StopIteration, unless(Exc::IndexError, item))?.flatten();
        if item.is_some() {
            self.position.update(|at| at + 1)
        } else {
            self.sequence.set(Value::UNBOUND)
        }
        Ok(item)
    }
}
