//! `memoryview`, as a one-dimensional window on `bytes` or a `bytearray`.

use std::cell::Ref;

use super::shared::sequence::as_index;
use super::{ByteArray, Bytes, BytesLike};
use crate::runtime::containers::{IndexIterator, Selection, Slice};
use crate::runtime::prelude::*;

native_type! {
    #[py("memoryview", methods(&[MEMORY_VIEW]), copy, doc("A view of bytes that does not copy them."))]
    #[derive(Clone)]
    pub struct MemoryView { owner: Value, window: Plain<Selection>, is_read_only: bool, is_released: Cell<bool> }
}

impl MemoryView {
    /// `None` once the view is released, or if its `bytearray` has shrunk.
    pub(super) fn contents(&self) -> Option<BytesLike<'_>> {
        let Selection { start, step, count } = *self.window;
        let range = start as usize..(start as usize).wrapping_add(count);
        match BytesLike::of(&self.owner).filter(|_| !self.is_released.get())? {
            BytesLike::Fixed(all) if step == 1 => all.get(range).map(BytesLike::Fixed),
            BytesLike::Mutable(all) if step == 1 => {
                Ref::filter_map(all, |all| all.get(range)).ok().map(BytesLike::Mutable)
            }
            all => {
                self.window.positions().map(|at| all.get(at).copied()).collect::<Option<_>>().map(BytesLike::Gathered)
            }
        }
    }

    /// Raises unless every position of the window can be used.
    fn usable(&self) -> PyResult<Selection> {
        if self.is_released.get() {
            raise!(ValueError, "operation forbidden on released memoryview object");
        }
        let last = self.window.positions().next().max(self.window.positions().next_back());
        if last >= Some(BytesLike::require(&self.owner)?.len()) {
            raise!(BufferError, "the bytearray has shrunk since the memoryview was made");
        }
        Ok(*self.window)
    }

    fn bytes(&self) -> PyResult<BytesLike<'_>> {
        self.usable().map(|_| self.contents().unwrap_or(BytesLike::Fixed(&[])))
    }

    /// What a subscript covers, in the owner's positions.
    fn select(&self, key: &Value) -> PyResult<Selection> {
        let part = match key.exact::<Slice>() {
            Some(slice) => slice.select(|| self.window.count)?,
            None => match as_index(key)?.map(|index| index.within(self.window.count)) {
                Some(Some(at)) => Selection { start: at as i64, step: 1, count: 1 },
                Some(None) => raise!(IndexError, "index out of bounds on dimension 1"),
                None => raise!(TypeError, "memoryview: invalid slice key"),
            },
        };
        let whole = self.usable()?;
        let start = if part.count == 0 { 0 } else { whole.start + part.start * whole.step };
        Ok(Selection { start, step: if part.count > 1 { whole.step * part.step } else { 1 }, count: part.count })
    }
}

fn item_to_store(value: &Value) -> PyResult<u8> {
    match as_index(value)?.map(|number| number.0.try_into()) {
        Some(Ok(byte)) => Ok(byte),
        Some(Err(_)) => raise!(ValueError, "memoryview: invalid value for format 'B'"),
        None => raise!(TypeError, "memoryview: invalid type for format 'B'"),
    }
}

natives! { MEMORY_VIEW for "memoryview":
    #[new]
    fn new(object: &Value) -> PyResult<MemoryView> {
        if let Some(view) = object.exact::<MemoryView>() {
            return view.usable().map(|_| MemoryView::clone(view));
        }
        let Some(bytes) = BytesLike::of(object) else {
            raise!(TypeError, "memoryview: a bytes-like object is required, not '{}'", object.type_name());
        };
        let window = Plain(Selection { start: 0, step: 1, count: bytes.len() });
        let is_read_only = matches!(bytes, BytesLike::Fixed(_));
        Ok(MemoryView { owner: object.clone(), window, is_read_only, is_released: Cell::new(false) })
    }

    fn __repr__(this: This<MemoryView>) -> String {
        format!("<{}memory at {}>", if this.is_released.get() { "released " } else { "" }, ops::address(this.value))
    }

    fn __len__(this: &MemoryView) -> PyResult<usize> {
        Ok(this.usable()?.count)
    }

    fn __getitem__(this: &MemoryView, key: &Value, /) -> PyResult {
        let part = this.select(key)?;
        match key.exact::<Slice>() {
            Some(_) => Ok(MemoryView { window: Plain(part), ..this.clone() }.into()),
            None => Ok(u32::from(BytesLike::require(&this.owner)?[part.start as usize]).into()),
        }
    }

    fn __setitem__(this: &MemoryView, key: &Value, value: &Value, /) -> PyResult<()> {
        let Some(owner) = this.owner.cast::<ByteArray>().filter(|_| !this.is_read_only) else {
            raise!(TypeError, "cannot modify read-only memory");
        };
        let new = match key.exact::<Slice>() {
            Some(_) => BytesLike::require(value)?.to_vec(),
            None => vec![item_to_store(value)?],
        };
        let part = this.select(key)?;
        if part.count != new.len() {
            raise!(ValueError, "memoryview assignment: lvalue and rvalue have different structures");
        }
        owner.edit().map(|mut bytes| part.positions().zip(new).for_each(|(at, byte)| bytes[at] = byte))
    }

    fn __iter__(this: This<MemoryView>) -> IndexIterator {
        IndexIterator::new(this.value.clone())
    }

    fn __eq__(this: &MemoryView, other: &Value, /) -> Value {
        let both = this.contents().zip(BytesLike::of(other));
        both.map_or(Value::NOT_IMPLEMENTED, |(left, right)| (*left == *right).into())
    }

    fn __hash__(this: &MemoryView) -> PyResult<i64> {
        if !this.is_read_only {
            raise!(ValueError, "cannot hash writable memoryview object");
        }
        ops::hash(&Bytes::new(this.bytes()?.to_vec()).into())
    }

    fn __enter__(this: This<MemoryView>) -> PyResult {
        this.usable().map(|_| this.value.clone())
    }

    fn __exit__(this: &MemoryView, *_details) -> () {
        this.is_released.set(true);
    }

    /// Ends the use of the view.
    fn release(this: &MemoryView) -> () {
        this.is_released.set(true);
    }

    /// A copy of the bytes.
    fn tobytes(this: &MemoryView) -> PyResult<Bytes> {
        Ok(Bytes::new(this.bytes()?.to_vec()))
    }

    /// The bytes as a list of integers.
    fn tolist(this: &MemoryView) -> PyResult<Vec<Value>> {
        Ok(this.bytes()?.iter().map(|&byte| u32::from(byte).into()).collect())
    }

    /// A view of the same bytes that cannot change them.
    fn toreadonly(this: &MemoryView) -> PyResult<MemoryView> {
        this.usable().map(|_| MemoryView { is_read_only: true, ..this.clone() })
    }

    /// Two hexadecimal digits for each byte.
    fn hex(this: &MemoryView, sep: Option<&Value>, bytes_per_sep: i64 = 1) -> PyResult<Text> {
        this.bytes()?.hex(sep, bytes_per_sep)
    }

    #[getter]
    fn obj(this: &MemoryView) -> PyResult {
        this.usable().map(|_| this.owner.clone())
    }

    #[getter]
    fn readonly(this: &MemoryView) -> bool {
        this.is_read_only
    }

    #[getter]
    fn nbytes(this: &MemoryView) -> PyResult<usize> {
        Ok(this.usable()?.count)
    }

    #[getter]
    fn shape(this: &MemoryView) -> PyResult {
        Ok(Tuple::of([this.usable()?.count.into()]))
    }

    #[getter]
    fn format(this: &MemoryView) -> PyResult<char> {
        this.usable().map(|_| 'B')
    }

    #[getter]
    fn itemsize(this: &MemoryView) -> PyResult<usize> {
        this.usable().map(|_| size_of::<u8>())
    }
}
