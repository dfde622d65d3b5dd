//! `memoryview`, as a one-dimensional window on `bytes`, a `bytearray` or an array.

use std::cell::Ref;

use super::shared::sequence::as_index;
use super::{Array, ByteArray, Bytes, BytesLike, Element, Misfit};
use crate::runtime::containers::{IndexIterator, Selection, Slice};
use crate::runtime::prelude::*;

native_type! {
    #[py("memoryview", methods(&[MEMORY_VIEW]), copy, doc("A view of bytes that does not copy them."))]
    #[derive(Clone)]
    pub struct MemoryView {
        owner: Value,
        /// The offset in the owner's bytes at which each item starts.
        window: Plain<Selection>,
        element: Plain<Element>,
        is_read_only: bool,
        is_released: Cell<bool>,
    }
}

impl MemoryView {
    fn of(object: &Value) -> Option<MemoryView> {
        let bytes = BytesLike::of(object)?;
        if let Some(view) = object.exact::<MemoryView>() {
            return Some(MemoryView::clone(view));
        }
        let element = object.cast::<Array>().map_or(Element::BYTE, |array| *array.element);
        Some(MemoryView {
            owner: object.clone(),
            window: Plain(Selection { start: 0, step: element.size as i64, count: bytes.len() / element.size }),
            element: Plain(element),
            is_read_only: matches!(bytes, BytesLike::Fixed(..)),
            is_released: Cell::new(false),
        })
    }

    pub fn of_writable_bytes(object: &Value) -> Option<MemoryView> {
        MemoryView::of(object).filter(|view| !view.is_read_only && view.is_contiguous())
    }

    pub fn byte_count(&self) -> usize {
        self.window.count * self.element.size
    }

    fn is_contiguous(&self) -> bool {
        self.window.step == self.element.size as i64
    }

    fn byte_positions(&self) -> impl Iterator<Item = usize> {
        self.window.positions().flat_map(|at| at..at + self.element.size)
    }

    fn storage(&self) -> PyResult<&ByteArray> {
        let storage = ByteArray::behind(&self.owner).filter(|_| !self.is_read_only);
        storage.ok_or_else(|| Exc::TypeError.raise("cannot modify read-only memory"))
    }

    /// Writes no more than the view holds. `offset` is 0 unless the view is contiguous and `new` fits after it.
    pub fn write_bytes(&self, offset: usize, new: &[u8]) -> PyResult<()> {
        self.usable()?;
        let mut bytes = self.storage()?.edit()?;
        self.byte_positions().zip(new).for_each(|(at, &byte)| bytes[at + offset] = byte);
        Ok(())
    }

    /// `None` once the view is released, or if its owner has shrunk.
    pub(super) fn contents(&self) -> Option<BytesLike<'_>> {
        let start = self.window.start as usize;
        let range = start..start.wrapping_add(self.byte_count());
        match BytesLike::of(&self.owner).filter(|_| !self.is_released.get())? {
            BytesLike::Fixed(all, _) if self.is_contiguous() => all.get(range).map(|part| BytesLike::Fixed(part, None)),
            BytesLike::Mutable(all) if self.is_contiguous() => {
                Ref::filter_map(all, |all| all.get(range)).ok().map(BytesLike::Mutable)
            }
            all => self.byte_positions().map(|at| all.get(at).copied()).collect::<Option<_>>().map(BytesLike::Gathered),
        }
    }

    fn items(&self) -> PyResult<Vec<Value>> {
        self.element.unpack_all(&self.bytes()?)
    }

    /// Raises unless every position of the window can be used.
    fn usable(&self) -> PyResult<Selection> {
        if self.is_released.get() {
            raise!(ValueError, "operation forbidden on released memoryview object");
        }
        let last = self.window.positions().next().max(self.window.positions().next_back());
        if last.map(|at| at + self.element.size) > Some(BytesLike::require(&self.owner)?.len()) {
            raise!(BufferError, "the {} has shrunk since the memoryview was made", self.owner.type_name());
        }
        Ok(*self.window)
    }

    fn bytes(&self) -> PyResult<BytesLike<'_>> {
        self.usable().map(|_| self.contents().unwrap_or(BytesLike::Fixed(&[], None)))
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
        let step = if part.count > 1 { whole.step * part.step } else { self.element.size as i64 };
        Ok(Selection { start, step, count: part.count })
    }

    /// The bytes that assigning `value` to the subscript stores.
    fn bytes_to_store(&self, key: &Value, value: &Value) -> PyResult<Vec<u8>> {
        let Element { code, size } = *self.element;
        if key.exact::<Slice>().is_none() {
            return match self.element.pack(value)? {
                Ok(bytes) => Ok(bytes[..size].to_vec()),
                Err(Misfit::WrongType) => raise!(TypeError, "memoryview: invalid type for format '{code}'"),
                Err(_) => raise!(ValueError, "memoryview: invalid value for format '{code}'"),
            };
        }
        let new = BytesLike::require(value)?.to_vec();
        let is_alike = MemoryView::of(value).is_some_and(|source| *source.element == *self.element);
        if is_alike { Ok(new) } else { Err(different_structures()) }
    }
}

fn different_structures() -> Raised {
    Exc::ValueError.raise("memoryview assignment: lvalue and rvalue have different structures")
}

natives! { MEMORY_VIEW for "memoryview":
    #[new]
    fn new(object: &Value) -> PyResult<MemoryView> {
        object.exact::<MemoryView>().map(|view| view.usable()).transpose()?;
        let refuse = || format!("memoryview: a bytes-like object is required, not '{}'", object.type_name());
        MemoryView::of(object).ok_or_else(|| Exc::TypeError.raise(refuse()))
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
            None => Ok(this.element.unpack(&BytesLike::require(&this.owner)?[part.start as usize..][..this.element.size])),
        }
    }

    fn __setitem__(this: &MemoryView, key: &Value, value: &Value, /) -> PyResult<()> {
        this.storage()?;
        let new = this.bytes_to_store(key, value)?;
        let part = MemoryView { window: Plain(this.select(key)?), ..this.clone() };
        if part.byte_count() == new.len() { part.write_bytes(0, &new) } else { Err(different_structures()) }
    }

    fn __delitem__(this: &MemoryView, _key: &Value, /) -> PyResult<()> {
        this.storage()?;
        raise!(TypeError, "cannot delete memory")
    }

    fn __iter__(this: This<MemoryView>) -> IndexIterator {
        IndexIterator::new(this.value.clone())
    }

    fn __eq__(this: &MemoryView, other: &Value, /) -> PyResult {
        let (Some(left), Some(other)) = (this.contents(), MemoryView::of(other)) else {
            return Ok(Value::NOT_IMPLEMENTED);
        };
        let right = other.bytes()?;
        if *this.element == *other.element && !this.element.is_float() {
            return Ok((*left == *right).into());
        }
        ops::compare_sequences(OrderOp::Equal, |at| this.element.item(&left, at), |at| other.element.item(&right, at))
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

    /// The items as a list.
    fn tolist(this: &MemoryView) -> PyResult<Vec<Value>> {
        this.items()
    }

    /// How many items equal `value`.
    fn count(this: &MemoryView, value: Value, /) -> PyResult {
        call_method(&this.items()?.into(), "count", &[value])
    }

    /// The position of the first item that equals `value`.
    fn index(this: &MemoryView, value: &Value, start: Index = Index(0), stop: Index = Index(i64::MAX), /)
        -> PyResult<usize>
    {
        let items = this.items()?;
        for (at, item) in items.iter().enumerate().take(stop.clamped(items.len())).skip(start.clamped(items.len())) {
            if ops::same_or_equal(item, value)? {
                return Ok(at);
            }
        }
        raise!(ValueError, "memoryview.index(x): x not found")
    }

    /// A view of the same bytes as items of another type.
    fn cast(this: &MemoryView, format: &str, shape: Option<&Value>) -> PyResult<MemoryView> {
        let window = this.usable()?;
        if shape.is_some() || format == "c" {
            raise!(NotImplementedError, "a memoryview with a shape or the 'c' format is outside pykont's subset");
        }
        let Some(element) = format.strip_prefix('@').unwrap_or(format).parse().ok().and_then(Element::native) else {
            raise!(ValueError, "memoryview: destination format must be a native single character format \
                                prefixed with an optional '@'");
        };
        if !this.is_contiguous() {
            raise!(TypeError, "memoryview: casts are restricted to C-contiguous views");
        } else if element.size > 1 && this.element.size > 1 {
            raise!(TypeError, "memoryview: cannot cast between two non-byte formats");
        } else if !this.byte_count().is_multiple_of(element.size) {
            raise!(TypeError, "memoryview: length is not a multiple of itemsize");
        }
        let window = Selection { step: element.size as i64, count: this.byte_count() / element.size, ..window };
        Ok(MemoryView { window: Plain(window), element: Plain(element), ..this.clone() })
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
        this.usable().map(|_| this.byte_count())
    }

    #[getter]
    fn ndim(this: &MemoryView) -> PyResult<u32> {
        this.usable().map(|_| 1)
    }

    #[getter]
    fn strides(this: &MemoryView) -> PyResult {
        this.usable().map(|window| Tuple::of([window.step.into()]))
    }

    #[getter]
    fn suboffsets(this: &MemoryView) -> PyResult {
        this.usable().map(|_| Tuple::of([]))
    }

    #[getter]
    fn contiguous(this: &MemoryView) -> PyResult<bool> {
        this.usable().map(|_| this.is_contiguous())
    }

    #[getter]
    fn c_contiguous(this: &MemoryView) -> PyResult<bool> {
        this.usable().map(|_| this.is_contiguous())
    }

    #[getter]
    fn f_contiguous(this: &MemoryView) -> PyResult<bool> {
        this.usable().map(|_| this.is_contiguous())
    }

    #[getter]
    fn shape(this: &MemoryView) -> PyResult {
        Ok(Tuple::of([this.usable()?.count.into()]))
    }

    #[getter]
    fn format(this: &MemoryView) -> PyResult<char> {
        this.usable().map(|_| this.element.code)
    }

    #[getter]
    fn itemsize(this: &MemoryView) -> PyResult<usize> {
        this.usable().map(|_| this.element.size)
    }
}
