//! `list`

use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

native_type! {
    #[py("list", kind(kinds::LIST), methods(&[LIST]), subclassable, unhashable, copy)]
    #[derive(Clone, Default)]
    pub struct List { pub items: RefCell<Vec<Value>> }
}

impl List {
    #[inline]
    pub fn new(items: Vec<Value>) -> List {
        List { items: RefCell::new(items) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<Value> {
        self.items.borrow().get(at).cloned()
    }

    #[inline]
    pub fn push(&self, item: Value) {
        self.items.borrow_mut().push(item);
    }

    pub fn extend_from(&self, iterable: &Value) -> PyResult<()> {
        let items = ops::collect(iterable)?;
        self.items.borrow_mut().extend(items);
        Ok(())
    }
}

natives! { LIST for "list":
    #[new]
    fn new(.._args) -> List {
        List::default()
    }

    fn __init__(this: &List, iterable: Option<&Value>, /) -> PyResult<()> {
        drop(this.items.take());
        iterable.map_or(Ok(()), |iterable| this.extend_from(iterable))
    }

    /// Adds an item at the end.
    fn append(this: &List, item: Value, /) -> () {
        this.push(item);
    }

    /// Removes and returns an item, by default the last.
    fn pop(this: &List, index: Index = Index(-1), /) -> PyResult {
        let mut items = this.items.borrow_mut();
        if items.is_empty() {
            raise!(IndexError, "pop from empty list");
        }
        let Some(at) = index.within(items.len()) else { raise!(IndexError, "pop index out of range") };
        Ok(items.remove(at))
    }

    fn __iadd__(this: This<List>, iterable: &Value, /) -> PyResult {
        this.extend_from(iterable).map(|()| this.value.clone())
    }
}
