//! `array.array`. It is here, beside `bytearray`, because all that takes bytes takes an array too.

use super::element::{Element, Misfit};
use super::shared::sequence::{as_index, repetitions};
use super::{ByteArray, Bytes, BytesLike};
use crate::runtime::containers::{IndexIterator, Slice, count_matches, join_reprs};
use crate::runtime::numbers::comparisons;
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

native_type! {
    #[py("array", module("array"), methods(&[ARRAY, COMPARISONS, CLASS_GETITEM]), sequence, subclassable, unhashable, copy,
         doc("A compact sequence of numbers of one machine type."))]
    #[derive(Clone)]
    pub struct Array { pub storage: ByteArray, pub element: Plain<Element> }
}

impl Array {
    pub const TYPE_CODES: &str = "bBhHiIlLqQfd";

    fn like(&self, bytes: Vec<u8>) -> Array {
        Array { storage: ByteArray::new(bytes), element: Plain(*self.element) }
    }

    fn len(&self) -> usize {
        self.storage.len() / self.element.size
    }

    fn get(&self, index: usize) -> Option<Value> {
        self.element.item(&self.storage.bytes.borrow(), index)
    }

    fn items(&self) -> PyResult<Vec<Value>> {
        self.element.unpack_all(&self.storage.bytes.borrow())
    }

    fn contents(&self) -> Vec<u8> {
        self.storage.bytes.borrow().clone()
    }

    fn pack(&self, value: &Value) -> PyResult<[u8; 8]> {
        let side = match self.element.pack(value)? {
            Ok(bytes) => return Ok(bytes),
            Err(Misfit::TooSmall) => "less than minimum",
            Err(Misfit::TooLarge) => "greater than maximum",
            Err(Misfit::WrongType) if self.element.is_float() => {
                raise!(TypeError, "must be real number, not {}", value.type_name())
            }
            Err(Misfit::WrongType) => {
                raise!(TypeError, "'{}' object cannot be interpreted as an integer", value.type_name())
            }
        };
        let name = match self.element.code {
            'b' => "signed char",
            'B' => "unsigned byte integer",
            'h' => "signed short integer",
            'H' => "unsigned short",
            'I' => "unsigned int",
            'L' | 'Q' => "unsigned long",
            _ => "signed integer",
        };
        raise!(OverflowError, "{name} is {side}")
    }

    fn push(&self, value: &Value) -> PyResult<()> {
        self.storage.extend(&self.pack(value)?[..self.element.size])
    }

    fn push_bytes(&self, source: &Value) -> PyResult<()> {
        let bytes = BytesLike::require(source)?.to_vec();
        if !bytes.len().is_multiple_of(self.element.size) {
            raise!(ValueError, "bytes length not a multiple of item size");
        }
        self.storage.extend(&bytes)
    }

    /// The bytes of the item at `index`. `what` starts the error.
    fn span(&self, index: Index, what: &str) -> PyResult<std::ops::Range<usize>> {
        let Some(at) = index.within(self.len()) else { raise!(IndexError, "{what} index out of range") };
        Ok(at * self.element.size..(at + 1) * self.element.size)
    }

    fn take(&self, index: Index, what: &str) -> PyResult {
        let span = self.span(index, what)?;
        Ok(self.element.unpack(self.storage.edit()?.drain(span).as_slice()))
    }

    fn find(&self, wanted: &Value, range: std::ops::Range<usize>) -> PyResult<Option<usize>> {
        for (at, item) in range.map_while(|at| Some((at, self.get(at)?))) {
            tick()?;
            if ops::same_or_equal(&item, wanted)? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// The bytes of another array of the same type.
    fn operand(&self, other: &Array) -> PyResult<Vec<u8>> {
        if *other.element != *self.element {
            raise!(TypeError, "bad argument type for built-in operation");
        }
        Ok(other.contents())
    }

    fn extend(&self, iterable: &Value) -> PyResult<()> {
        match iterable.cast::<Array>() {
            Some(other) if *other.element == *self.element => self.storage.extend(&other.contents()),
            Some(_) => raise!(TypeError, "can only extend with array of same kind"),
            None => ops::for_each(iterable, |item| self.push(&item)),
        }
    }

    fn swap_bytes(&self) -> PyResult<()> {
        self.storage.edit().map(|mut bytes| bytes.chunks_exact_mut(self.element.size).for_each(<[u8]>::reverse))
    }

    fn repeated(&self, count: &Value) -> PyResult<Array> {
        let bytes = self.contents();
        Ok(self.like(bytes.repeat(repetitions(bytes.len(), count)?)))
    }
}

fn subscript(key: &Value) -> PyResult<Index> {
    as_index(key)?.ok_or_else(|| Exc::TypeError.raise("array indices must be integers"))
}

fn compare(op: OrderOp, left: &Array, right: &Value) -> PyResult {
    let Some(right) = right.cast::<Array>() else { return Ok(Value::NOT_IMPLEMENTED) };
    ops::compare_sequences(op, |at| left.get(at), |at| right.get(at))
}

comparisons!(COMPARISONS for "array", &Array, compare);

natives! { ARRAY for "array":
    #[new]
    fn new(typecode: &str, initializer: Option<&Value>, /) -> PyResult<Array> {
        let element = match typecode.parse::<char>() {
            Ok('u' | 'w') => raise!(NotImplementedError, "arrays of characters are outside pykont's subset"),
            Ok(code) => Element::native(code).filter(|_| Array::TYPE_CODES.contains(code)),
            Err(_) => raise!(TypeError, "array() argument 1 must be a unicode character, not str"),
        };
        let Some(element) = element else {
            raise!(ValueError, "bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)");
        };
        let array = Array { storage: ByteArray::default(), element: Plain(element) };
        match initializer {
            Some(text) if text.as_text().is_some() => {
                raise!(TypeError, "cannot use a str to initialize an array with typecode '{typecode}'")
            }
            Some(raw) if raw.cast::<Bytes>().is_some() || raw.cast::<ByteArray>().is_some() => array.push_bytes(raw)?,
            Some(items) => ops::for_each(items, |item| array.push(&item))?,
            None => {}
        }
        Ok(array)
    }

    fn __repr__(this: This<Array>) -> PyResult<String> {
        let start = format!("{}('{}'", this.value.class().name(), this.element.code);
        if this.len() == 0 { Ok(start + ")") } else { join_reprs(&(start + ", ["), this.items()?.into_iter(), "])") }
    }

    fn __sizeof__(this: This<Array>) -> usize {
        this.value.native().object_bytes() + this.storage.bytes.borrow().capacity()
    }

    fn __len__(this: &Array) -> usize {
        this.len()
    }

    fn __iter__(this: &Obj<Array>) -> IndexIterator {
        IndexIterator::new(this.to_value())
    }

    fn __contains__(this: &Array, item: &Value, /) -> PyResult<bool> {
        Ok(this.find(item, 0..usize::MAX)?.is_some())
    }

    fn __getitem__(this: &Array, key: &Value, /) -> PyResult {
        let Some(slice) = key.exact::<Slice>() else {
            let span = this.span(subscript(key)?, "array")?;
            return Ok(this.element.unpack(&this.storage.bytes.borrow()[span]));
        };
        let (selection, size) = (slice.select(|| this.len())?, this.element.size);
        let bytes = this.storage.bytes.borrow();
        Ok(this.like(selection.positions().flat_map(|at| &bytes[at * size..][..size]).copied().collect()).into())
    }

    fn __setitem__(this: &Array, key: &Value, value: &Value, /) -> PyResult<()> {
        let Some(slice) = key.exact::<Slice>() else {
            let (index, item) = (subscript(key)?, this.pack(value)?);
            let span = this.span(index, "array assignment")?;
            return this.storage.edit().map(|mut bytes| bytes[span].copy_from_slice(&item[..this.element.size]));
        };
        let Some(other) = value.cast::<Array>() else {
            raise!(TypeError, "can only assign array (not \"{}\") to array slice", value.type_name());
        };
        this.storage.replace_items(slice, &this.operand(other)?, this.element.size, "array")
    }

    fn __delitem__(this: &Array, key: &Value, /) -> PyResult<()> {
        match key.exact::<Slice>() {
            Some(slice) => this.storage.replace_items(slice, &[], this.element.size, "array"),
            None => this.take(subscript(key)?, "array assignment").map(drop),
        }
    }

    fn __add__(this: &Array, other: &Value, /) -> PyResult<Array> {
        let Some(other) = other.cast::<Array>() else {
            raise!(TypeError, "can only append array (not \"{}\") to array", other.type_name());
        };
        let sum = Array::clone(this);
        sum.storage.extend(&this.operand(other)?).map(|()| sum)
    }

    fn __iadd__(this: This<Array>, other: &Value, /) -> PyResult {
        if other.cast::<Array>().is_none() {
            raise!(TypeError, "can only extend array with array (not \"{}\")", other.type_name());
        }
        this.extend(other).map(|()| this.value.clone())
    }

    fn __mul__(this: &Array, count: &Value, /) -> PyResult<Array> {
        this.repeated(count)
    }

    fn __rmul__(this: &Array, count: &Value, /) -> PyResult<Array> {
        this.repeated(count)
    }

    fn __imul__(this: This<Array>, count: &Value, /) -> PyResult {
        let product = this.repeated(count)?;
        *this.storage.edit()? = product.storage.bytes.take();
        Ok(this.value.clone())
    }

    /// Adds an item at the end.
    fn append(this: &Array, item: &Value, /) -> PyResult<()> {
        this.push(item)
    }

    /// Adds each item of an iterable at the end.
    fn extend(this: &Array, iterable: &Value, /) -> PyResult<()> {
        this.extend(iterable)
    }

    /// Adds an item before the given position.
    fn insert(this: &Array, index: Index, item: &Value, /) -> PyResult<()> {
        this.push(item)?;
        let (at, size) = (index.clamped(this.len() - 1), this.element.size);
        this.storage.edit().map(|mut bytes| bytes[at * size..].rotate_right(size))
    }

    /// Removes and returns an item, by default the last.
    fn pop(this: &Array, index: Index = Index(-1), /) -> PyResult {
        if this.len() == 0 { raise!(IndexError, "pop from empty array") } else { this.take(index, "pop") }
    }

    /// Removes the first item that equals `item`.
    fn remove(this: &Array, item: &Value, /) -> PyResult<()> {
        let Some(at) = this.find(item, 0..usize::MAX)? else { raise!(ValueError, "array.remove(x): x not in array") };
        this.take(Index(at as i64), "array").map(drop)
    }

    /// Removes every item.
    fn clear(this: &Array) -> PyResult<()> {
        this.storage.edit().map(|mut bytes| bytes.clear())
    }

    /// The position of the first item that equals `item`.
    fn index(this: &Array, item: &Value, start: Index = Index(0), stop: Index = Index(i64::MAX), /) -> PyResult<usize> {
        let found = this.find(item, start.clamped(this.len())..stop.clamped(this.len()))?;
        found.ok_or_else(|| Exc::ValueError.raise("array.index(x): x not in array"))
    }

    /// How many items equal `item`.
    fn count(this: &Array, item: &Value, /) -> PyResult<usize> {
        count_matches(|from| this.find(item, from..usize::MAX))
    }

    /// Reverses the items in place.
    fn reverse(this: &Array) -> PyResult<()> {
        this.storage.edit()?.reverse();
        this.swap_bytes()
    }

    /// Reverses the bytes of each item.
    fn byteswap(this: &Array) -> PyResult<()> {
        this.swap_bytes()
    }

    /// The items as machine bytes.
    fn tobytes(this: &Array) -> Bytes {
        Bytes::new(this.contents())
    }

    /// Adds the items that these machine bytes stand for.
    fn frombytes(this: &Array, bytes: &Value, /) -> PyResult<()> {
        this.push_bytes(bytes)
    }

    /// The items as a list.
    fn tolist(this: &Array) -> PyResult<Vec<Value>> {
        this.items()
    }

    /// Adds all of a list's items, or none if one does not fit.
    fn fromlist(this: &Array, list: &Obj<List>, /) -> PyResult<()> {
        let more = this.like(Vec::new());
        more.extend(&list.to_value())?;
        this.storage.extend(&more.contents())
    }

    /// Writes the machine bytes to a binary file.
    fn tofile(this: &Array, file: &Value, /) -> PyResult<()> {
        call_method(file, "write", &[Bytes::new(this.contents()).into()]).map(drop)
    }

    /// Adds `count` items from a binary file.
    fn fromfile(this: &Array, file: &Value, count: i64, /) -> PyResult<()> {
        let Ok(count) = usize::try_from(count) else { raise!(ValueError, "negative count") };
        let wanted = count.saturating_mul(this.element.size);
        let bytes = call_method(file, "read", &[wanted.into()])?;
        this.push_bytes(&bytes)?;
        if ops::len(&bytes)? < wanted { raise!(EOFError, "read() didn't return enough bytes") } else { Ok(()) }
    }

    #[getter]
    fn typecode(this: &Array) -> char {
        this.element.code
    }

    #[getter]
    fn itemsize(this: &Array) -> usize {
        this.element.size
    }
}
