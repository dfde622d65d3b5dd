//! `bytearray`

use std::cell::RefMut;

use super::bytes::{collect_bytes, initial_bytes, to_byte};
use super::bytes_like::binary_methods;
use super::shared::shared_methods;
use super::{Array, Bytes, BytesLike, bytes_repr, to_text};
use crate::runtime::containers::Slice;
use crate::runtime::prelude::*;

native_type! {
    #[py("bytearray", methods(&[SHARED, BINARY, OWN]), sequence, subclassable, unhashable, copy,
         doc("A mutable sequence of integers from 0 to 255."))]
    #[derive(Clone, Default)]
    pub struct ByteArray { pub bytes: RefCell<Vec<u8>> }
}

impl ByteArray {
    pub fn new(bytes: Vec<u8>) -> ByteArray {
        ByteArray { bytes: RefCell::new(bytes) }
    }

    /// The storage of a `bytearray` or an array.
    #[inline]
    pub(super) fn behind(value: &Value) -> Option<&ByteArray> {
        value.cast::<ByteArray>().map(|own| &**own).or_else(|| value.cast::<Array>().map(|array| &array.storage))
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.borrow().len()
    }

    /// Raises if a method that is reading the bytes has called back into the program.
    pub fn edit(&self) -> PyResult<RefMut<'_, Vec<u8>>> {
        let refuse = |_| Exc::BufferError.raise("Existing exports of data: object cannot be re-sized");
        self.bytes.try_borrow_mut().map_err(refuse)
    }

    pub(super) fn extend(&self, more: &[u8]) -> PyResult<()> {
        reserve(self.len() + more.len(), 1)?;
        self.edit().map(|mut bytes| bytes.extend_from_slice(more))
    }

    fn position(&self, index: Index) -> PyResult<usize> {
        index.within(self.len()).ok_or_else(|| Exc::IndexError.raise("bytearray index out of range"))
    }

    /// Each item takes `size` bytes. Nothing in `new` deletes, whatever the step. `kind` names `new` in the error.
    pub(super) fn replace_items(&self, slice: &Slice, new: &[u8], size: usize, kind: &str) -> PyResult<()> {
        let selection = slice.select(|| self.len() / size)?;
        reserve(self.len() + new.len(), 1)?;
        let (mut bytes, count, given) = (self.edit()?, selection.count, new.len() / size);
        let positions = selection.positions().flat_map(|at| at * size..(at + 1) * size);
        if let Some(range) = selection.contiguous() {
            bytes.splice(range.start * size..range.end * size, new.iter().copied());
        } else if new.is_empty() {
            let mut is_kept = vec![true; bytes.len()];
            positions.for_each(|at| is_kept[at] = false);
            let mut is_kept = is_kept.into_iter();
            bytes.retain(|_| is_kept.next() == Some(true));
        } else if given == count {
            positions.zip(new).for_each(|(at, &byte)| bytes[at] = byte);
        } else {
            raise!(ValueError, "attempt to assign {kind} of size {given} to extended slice of size {count}");
        }
        Ok(())
    }
}

fn subscript(key: &Value) -> PyResult<Index> {
    let refuse = || format!("bytearray indices must be integers or slices, not {}", key.type_name());
    sequence::as_index(key)?.ok_or_else(|| Exc::TypeError.raise(refuse()))
}

shared_methods!(SHARED for "bytearray" as BytesLike);
binary_methods!(BINARY for "bytearray" as ByteArray);

natives! { OWN for "bytearray":
    #[new]
    fn new(.._args) -> ByteArray {
        ByteArray::default()
    }

    fn __init__(
        this: &ByteArray, source: Option<&Value>, encoding: Option<&str>, errors: Option<&str>
    ) -> PyResult<()> {
        let initial = initial_bytes("bytearray", source, encoding, errors)?;
        this.edit().map(|mut bytes| *bytes = initial)
    }

    fn __repr__(this: This<ByteArray>) -> PyResult<Text> {
        let shown = bytes_repr(&this.bytes.borrow());
        // Unlike `bytes`, it escapes single quotes even between double ones.
        let shown = if shown.ends_with('"') { shown.replace('\'', "\\'") } else { shown };
        to_text(&format!("{}({shown})", this.value.class().name()))
    }

    fn __sizeof__(this: This<ByteArray>) -> usize {
        this.value.native().object_bytes() + this.bytes.borrow().capacity()
    }

    fn __reduce__(this: This<ByteArray>) -> PyResult {
        let arguments = Tuple::of([Bytes::new(this.bytes.borrow().clone()).into()]);
        Ok(Tuple::of([this.value.class().into(), arguments, call_method(this.value, "__getstate__", &[])?]))
    }

    fn __setitem__(this: &ByteArray, key: &Value, value: &Value, /) -> PyResult<()> {
        let Some(slice) = key.exact::<Slice>() else {
            let (index, byte) = (subscript(key)?, to_byte(value)?);
            let at = this.position(index)?;
            return this.edit().map(|mut bytes| bytes[at] = byte);
        };
        if value.as_text().is_some() || value.class().special(Special::Float).is_some() {
            raise!(TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)");
        }
        this.replace_items(slice, &collect_bytes(value, "bytearray")?, 1, "bytes")
    }

    fn __delitem__(this: &ByteArray, key: &Value, /) -> PyResult<()> {
        if let Some(slice) = key.exact::<Slice>() {
            return this.replace_items(slice, &[], 1, "bytes");
        }
        let at = this.position(subscript(key)?)?;
        this.edit()?.remove(at);
        Ok(())
    }

    fn __iadd__(this: This<ByteArray>, other: &Value, /) -> PyResult {
        let more = BytesLike::of(other).ok_or_else(|| ops::cannot_concatenate("bytearray", other))?.to_vec();
        this.extend(&more).map(|()| this.value.clone())
    }

    fn __imul__(this: This<ByteArray>, count: &Value, /) -> PyResult {
        let times = sequence::repetitions(this.len(), count)?;
        let mut bytes = this.edit()?;
        reserve(bytes.len(), times)?;
        *bytes = bytes.repeat(times);
        Ok(this.value.clone())
    }

    /// Adds a byte at the end.
    fn append(this: &ByteArray, item: &Value, /) -> PyResult<()> {
        this.extend(&[to_byte(item)?])
    }

    /// Adds bytes, or an iterable's integers, at the end.
    fn extend(this: &ByteArray, iterable: &Value, /) -> PyResult<()> {
        if iterable.as_str().is_some_and(|text| !text.is_empty()) {
            raise!(TypeError, "expected iterable of integers; got: 'str'");
        }
        if !ops::is_iterable(iterable) {
            raise!(TypeError, "can't extend bytearray with {}", iterable.type_name());
        }
        this.extend(&collect_bytes(iterable, "bytearray")?)
    }

    /// Adds a byte before the index.
    fn insert(this: &ByteArray, index: i64, item: &Value, /) -> PyResult<()> {
        let (byte, at) = (to_byte(item)?, Index(index).clamped(this.len()));
        this.edit().map(|mut bytes| bytes.insert(at, byte))
    }

    /// Removes and returns a byte, by default the last.
    fn pop(this: &ByteArray, index: i64 = -1, /) -> PyResult<u32> {
        match Index(index).within(this.len()) {
            Some(at) => Ok(this.edit()?.remove(at).into()),
            None if this.len() == 0 => raise!(IndexError, "pop from empty bytearray"),
            None => raise!(IndexError, "pop index out of range"),
        }
    }

    /// Removes the first byte with this value.
    fn remove(this: &ByteArray, value: &Value, /) -> PyResult<()> {
        let (byte, mut bytes) = (to_byte(value)?, this.edit()?);
        let Some(at) = memchr::memchr(byte, &bytes) else { raise!(ValueError, "value not found in bytearray") };
        bytes.remove(at);
        Ok(())
    }

    /// Removes every byte.
    fn clear(this: &ByteArray) -> PyResult<()> {
        this.edit().map(|mut bytes| *bytes = Vec::new())
    }

    /// A new bytearray with the same bytes.
    fn copy(this: &ByteArray) -> ByteArray {
        this.clone()
    }

    /// Reverses the bytes in place.
    fn reverse(this: &ByteArray) -> PyResult<()> {
        this.edit().map(|mut bytes| bytes.reverse())
    }

    /// Cuts it to this size, or fills it out with zeros.
    fn resize(this: &ByteArray, size: i64, /) -> PyResult<()> {
        let Ok(size) = usize::try_from(size) else {
            raise!(ValueError, "Can only resize to positive sizes, got {size}");
        };
        reserve(size, 1)?;
        this.edit().map(|mut bytes| bytes.resize(size, 0))
    }
}
