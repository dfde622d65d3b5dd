//! `tee`: readers share a list of blocks, and a block is freed when the slowest reader leaves it.

use crate::runtime::prelude::*;

const BLOCK_ITEMS: usize = 56;

native_type! {
    #[py("_tee_dataobject", module("itertools"), copy)]
    #[derive(Clone)]
    struct Block { source: Iter, items: RefCell<Vec<Value>>, following: OnceCell<Gc<Block>>, is_reading: Cell<bool> }
}

impl Block {
    fn create(source: Iter) -> Gc<Block> {
        Gc::new(Block { source, items: RefCell::default(), following: OnceCell::new(), is_reading: Cell::new(false) })
    }

    fn item(&self, at: usize) -> PyResult<Option<Value>> {
        if let Some(item) = self.items.borrow().get(at) {
            return Ok(Some(item.clone()));
        }
        if self.is_reading.replace(true) {
            raise!(RuntimeError, "cannot re-enter the tee iterator");
        }
        let item = self.source.next();
        self.is_reading.set(false);
        Ok(item?.inspect(|item| self.items.borrow_mut().push(item.clone())))
    }
}

native_type! {
    #[py("_tee", module("itertools"), methods(&[TEE]), iterator, copy)]
    #[derive(Clone)]
    pub struct Tee { block: RefCell<Gc<Block>>, position: Cell<usize> }
}

impl Tee {
    fn over(source: Iter) -> Tee {
        match source.as_value().exact::<Tee>() {
            Some(tee) => Tee::clone(tee),
            None => Tee { block: Block::create(source).into(), position: Cell::new(0) },
        }
    }
}

impl PyIterator for Tee {
    fn next(&self) -> PyResult<Option<Value>> {
        let mut block = self.block.borrow().clone();
        if self.position.get() >= BLOCK_ITEMS {
            block = block.following.get_or_init(|| Block::create(block.source.clone())).clone();
            self.block.replace(block.clone());
            self.position.set(0);
        }
        Ok(block.item(self.position.get())?.inspect(|_| self.position.update(|at| at + 1)))
    }
}

natives! { TEE for "_tee":
    #[new]
    fn new(iterable: Iter, /) -> Tee {
        Tee::over(iterable)
    }

    fn __copy__(this: &Tee) -> Tee {
        this.clone()
    }
}

natives! { pub FUNCTIONS for "itertools":
    /// Returns n independent iterators over the items of one iterable.
    fn tee(iterable: &Value, n: i64 = 2, /) -> PyResult {
        let Ok(count) = usize::try_from(n) else { raise!(ValueError, "n must be >= 0") };
        if count == 0 {
            return Ok(Tuple::empty());
        }
        reserve(count, size_of::<Obj<Tee>>())?;
        let first = Tee::over(Iter::new(iterable)?);
        Ok(Tuple::from_vec((0..count).map(|_| first.clone().into()).collect()))
    }
}
