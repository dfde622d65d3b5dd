//! Reading `bytes` and `bytearray` alike, and the methods that only they share.

use std::cell::Ref;
use std::ops::{Deref, Range};

use super::memory_view::MemoryView;
use super::shared::{Strand, search, sequence};
use super::{ByteArray, Bytes, Codec, to_text};
use crate::runtime::containers::Slice;
use crate::runtime::prelude::*;

/// The contents of `bytes`, a `bytearray`, an array or a `memoryview`. While it lives, changing them raises `BufferError`.
pub enum BytesLike<'a> {
    /// With the `bytes` object, if these are all of one.
    Fixed(&'a [u8], Option<&'a Value>),
    Mutable(Ref<'a, [u8]>),
    /// From a view that skips bytes.
    Gathered(Vec<u8>),
}

impl<'a> BytesLike<'a> {
    #[inline]
    pub fn of(value: &'a Value) -> Option<Self> {
        if let Some(bytes) = value.cast::<Bytes>() {
            return Some(Self::Fixed(&bytes.bytes, Some(value.native())));
        }
        match ByteArray::behind(value) {
            Some(array) => Some(Self::Mutable(Ref::map(array.bytes.try_borrow().ok()?, Vec::as_slice))),
            None => value.exact::<MemoryView>()?.contents(),
        }
    }

    pub fn require(value: &'a Value) -> PyResult<Self> {
        let refuse = || Exc::TypeError.raise(format!("a bytes-like object is required, not '{}'", value.type_name()));
        Self::of(value).ok_or_else(refuse)
    }

    /// A new object of the same built-in type.
    pub fn like(&self, bytes: Vec<u8>) -> Value {
        match self {
            Self::Fixed(..) | Self::Gathered(_) => Bytes::new(bytes).into(),
            Self::Mutable(_) => ByteArray::new(bytes).into(),
        }
    }

    pub fn decode(&self, encoding: Option<&str>, errors: Option<&str>) -> PyResult<Text> {
        to_text(&encoding.map_or(Ok(Codec::UTF_8), Codec::lookup)?.decode(self, errors.unwrap_or("strict"))?)
    }

    pub(super) fn item(&self, key: &Value) -> PyResult {
        if let Some(slice) = key.exact::<Slice>() {
            return sequence::slice(self, slice);
        }
        let is_fixed = matches!(self, Self::Fixed(..));
        let Some(index) = sequence::as_index(key)? else {
            let kind = if is_fixed { "byte" } else { "bytearray" };
            raise!(TypeError, "{kind} indices must be integers or slices, not {}", key.type_name());
        };
        match index.within(self.len()) {
            Some(at) => Ok(u32::from(self[at]).into()),
            None => raise!(IndexError, "{}index out of range", if is_fixed { "" } else { "bytearray " }),
        }
    }

    pub(super) fn has(&self, sought: &Value) -> PyResult<bool> {
        if sought.class().special(Special::Index).is_none() {
            BytesLike::require(sought)?;
        }
        search::with_needle::<BytesLike, _>("__contains__", sought, |needle| search::first(self, needle).is_some())
    }

    pub(super) fn repeated(&self, count: &Value) -> PyResult {
        Ok(self.like(self.repeat(sequence::repetitions(self.len(), count)?)))
    }

    /// A negative `group` counts from the start, and a positive one from the end.
    pub(super) fn hex(&self, separator: Option<&Value>, group: i64) -> PyResult<Text> {
        let separator = separator.map(hex_separator).transpose()?.filter(|_| group != 0);
        reserve(self.len(), 3)?;
        let digits = |&byte: &u8| [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
        let mut out = self.iter().map(digits).collect::<Vec<_>>().into_flattened();
        if let Some(separator) = separator {
            let size = (group.unsigned_abs() as usize).saturating_mul(2);
            let groups: Vec<_> = if group < 0 { out.chunks(size).collect() } else { out.rchunks(size).rev().collect() };
            out = groups.join(&separator);
        }
        to_text(str::from_utf8(&out).unwrap_or_default())
    }

    pub(super) fn translate(&self, table: &Value, deleted: &[u8]) -> PyResult {
        let table = (!table.is_none()).then(|| BytesLike::require(table)).transpose()?;
        if table.as_ref().is_some_and(|table| table.len() != 256) {
            raise!(ValueError, "translation table must be 256 characters long");
        }
        let mut is_kept = [true; 256];
        deleted.iter().for_each(|&byte| is_kept[usize::from(byte)] = false);
        let kept = self.iter().copied().filter(|&byte| is_kept[usize::from(byte)]);
        Ok(self.like(match table.as_deref() {
            Some(table) => kept.map(|byte| table[usize::from(byte)]).collect(),
            None => kept.collect(),
        }))
    }
}

fn hex_separator(separator: &Value) -> PyResult<u8> {
    if ops::len(separator)? != 1 {
        raise!(ValueError, "sep must be length 1.");
    }
    let bytes = separator.as_str().map(str::as_bytes).or_else(|| Some(&separator.cast::<Bytes>()?.bytes));
    match bytes {
        Some(&[byte]) if byte.is_ascii() => Ok(byte),
        Some(_) => raise!(ValueError, "sep must be ASCII."),
        None => raise!(TypeError, "sep must be str or bytes."),
    }
}

pub(super) fn parse_hex(digits: &Value) -> PyResult<Vec<u8>> {
    let Some(digits) =
        digits.as_str().map(|text| BytesLike::Fixed(text.as_bytes(), None)).or_else(|| BytesLike::of(digits))
    else {
        raise!(TypeError, "fromhex() argument must be str or bytes-like, not {}", digits.type_name());
    };
    let digit_at = |at: usize| match digits.get(at).map(|&digit| char::from(digit).to_digit(16)) {
        Some(Some(digit)) => Ok(digit as u8),
        Some(None) => raise!(ValueError, "non-hexadecimal number found in fromhex() arg at position {at}"),
        None => raise!(ValueError, "fromhex() arg must contain an even number of hexadecimal digits"),
    };
    let (mut bytes, mut at) = (Vec::with_capacity(digits.len() / 2), 0);
    while let Some(&next) = digits.get(at) {
        if BytesLike::is_space(next.into()) {
            at += 1;
        } else {
            bytes.push(digit_at(at)? << 4 | digit_at(at + 1)?);
            at += 2;
        }
    }
    Ok(bytes)
}

pub(super) fn translation_table(old: &[u8], new: &[u8]) -> PyResult<Bytes> {
    if old.len() != new.len() {
        raise!(ValueError, "maketrans arguments must have same length");
    }
    let mut table: Vec<u8> = (0..=u8::MAX).collect();
    old.iter().zip(new).for_each(|(&old, &new)| table[usize::from(old)] = new);
    Ok(Bytes::new(table))
}

impl Deref for BytesLike<'_> {
    type Target = [u8];
    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Fixed(bytes, _) => bytes,
            Self::Mutable(bytes) => bytes,
            Self::Gathered(bytes) => bytes,
        }
    }
}

impl<'a> FromArg<'a> for BytesLike<'a> {
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        Ok(Self::require(value)?)
    }
}

impl<'a> Strand<'a> for BytesLike<'a> {
    type Buffer = Vec<u8>;
    const IS_STR: bool = false;

    fn of(value: &'a Value) -> Option<Self> {
        BytesLike::of(value)
    }

    fn require(value: &'a Value) -> PyResult<Self> {
        BytesLike::require(value)
    }

    fn compares_with(&self, other: &Value) -> bool {
        matches!(self, Self::Mutable(_)) || other.cast::<Bytes>().is_some()
    }

    fn raw(&self) -> &[u8] {
        self
    }

    fn unit_count(&self) -> usize {
        self.len()
    }

    fn offset_of(&self, index: usize) -> usize {
        index
    }

    fn index_at(&self, offset: usize) -> usize {
        offset
    }

    fn unit_at(&self, index: usize) -> Option<char> {
        self.get(index).map(|&byte| byte.into())
    }

    fn units(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, char)> {
        self.iter().enumerate().map(|(at, &byte)| (at..at + 1, byte.into()))
    }

    fn part(&self, range: Range<usize>) -> Value {
        match *self {
            Self::Fixed(all, Some(object)) if range.len() == all.len() => object.clone(),
            _ => self.like(self[range].to_vec()),
        }
    }

    fn with_capacity(bytes: usize) -> Vec<u8> {
        Vec::with_capacity(bytes)
    }

    fn write(&self, range: Range<usize>, buffer: &mut Vec<u8>) {
        buffer.extend_from_slice(&self[range]);
    }

    fn push(unit: char, buffer: &mut Vec<u8>) {
        buffer.push(unit as u8);
    }

    fn finish(&self, buffer: Vec<u8>) -> PyResult {
        Ok(self.like(buffer))
    }

    fn finish_raw(&self, raw: Vec<u8>) -> Value {
        self.like(raw)
    }
}

/// Declares the methods that `bytes` and `bytearray` have and `str` does not have in the same form.
macro_rules! binary_methods {
    ($table:ident for $owner:literal as $type:ty) => {
        natives! { $table for $owner:
            fn __getitem__(this: BytesLike, key: &Value, /) -> PyResult {
                this.item(key)
            }

            fn __contains__(this: BytesLike, sought: &Value, /) -> PyResult<bool> {
                this.has(sought)
            }

            fn __iter__(this: This<$type>) -> Value {
                super::iterators::bytes(this.value)
            }

            fn __mul__(this: BytesLike, count: &Value, /) -> PyResult {
                this.repeated(count)
            }

            fn __rmul__(this: BytesLike, count: &Value, /) -> PyResult {
                this.repeated(count)
            }

            fn __mod__(this: BytesLike, values: &Value, /) -> PyResult {
                Ok(this.like(super::format::percent_bytes(&this, values)?))
            }

            /// The bytes as text, by default read as UTF-8.
            fn decode(this: BytesLike, encoding: Option<&str>, errors: Option<&str>) -> PyResult<Text> {
                this.decode(encoding, errors)
            }

            /// Two hexadecimal digits for each byte.
            fn hex(this: BytesLike, sep: Option<&Value>, bytes_per_sep: i64 = 1) -> PyResult<Text> {
                this.hex(sep, bytes_per_sep)
            }

            /// The bytes that pairs of hexadecimal digits stand for.
            #[classmethod]
            fn fromhex(class: &Value, string: &Value, /) -> PyResult {
                call(class, &[super::Bytes::new(super::bytes_like::parse_hex(string)?).into()])
            }

            /// A copy in small letters.
            fn lower(this: BytesLike) -> Value {
                this.like(this.to_ascii_lowercase())
            }

            /// A copy in capitals.
            fn upper(this: BytesLike) -> Value {
                this.like(this.to_ascii_uppercase())
            }

            /// A copy with each byte replaced by the table's entry for it.
            fn translate(this: BytesLike, table: &Value, /, delete: Option<BytesLike>) -> PyResult {
                this.translate(table, delete.as_deref().unwrap_or_default())
            }

            /// A table for translate().
            fn maketrans(old: BytesLike, new: BytesLike, /) -> PyResult<super::Bytes> {
                super::bytes_like::translation_table(&old, &new)
            }
        }
    };
}
pub(super) use binary_methods;
