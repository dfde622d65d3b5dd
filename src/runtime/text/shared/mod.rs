//! The methods that `str`, `bytes` and `bytearray` have in common, written once over [`Strand`].

pub mod case;
pub mod layout;
mod methods;
pub mod search;
pub mod sequence;
pub mod split;

use std::ops::Range;

pub(super) use methods::shared_methods;

use crate::runtime::prelude::*;

/// A string, or bytes. Offsets count bytes; indices count what Python counts.
pub trait Strand<'a>: Sized {
    type Buffer;
    /// Bytes know only ASCII's letters, digits and spaces.
    const IS_STR: bool;

    fn of(value: &'a Value) -> Option<Self>;
    /// The same, for an argument that has to be one.
    fn require(value: &'a Value) -> PyResult<Self>;
    fn raw(&self) -> &[u8];
    fn unit_count(&self) -> usize;
    /// `index` is at most the count.
    fn offset_of(&self, index: usize) -> usize;
    fn index_at(&self, offset: usize) -> usize;
    fn unit_at(&self, index: usize) -> Option<char>;
    /// Each character, or each byte as a Latin-1 character, with where it lies.
    fn units(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, char)>;
    /// A part, as an object of the same built-in type.
    fn part(&self, range: Range<usize>) -> Value;

    fn with_capacity(bytes: usize) -> Self::Buffer;
    fn write(&self, range: Range<usize>, buffer: &mut Self::Buffer);
    fn push(unit: char, buffer: &mut Self::Buffer);
    /// Makes an object of the same built-in type.
    fn finish(&self, buffer: Self::Buffer) -> PyResult;
    /// The same from bytes, which for a string are UTF-8.
    fn finish_raw(&self, raw: Vec<u8>) -> Value;

    /// Whether a comparison with another strand is this one's to make.
    #[inline]
    fn compares_with(&self, _other: &Value) -> bool {
        true
    }

    #[inline]
    fn size(&self) -> usize {
        self.raw().len()
    }

    #[inline]
    fn whole(&self) -> Value {
        self.part(0..self.size())
    }

    #[inline]
    fn write_all(&self, buffer: &mut Self::Buffer) {
        self.write(0..self.size(), buffer);
    }

    #[inline]
    fn buffer(bytes: usize) -> PyResult<Self::Buffer> {
        reserve(bytes, 1).map(|()| Self::with_capacity(bytes))
    }

    #[inline]
    fn is_space(unit: char) -> bool {
        if Self::IS_STR { super::is_space(unit) } else { matches!(unit, ' ' | '\t'..='\r') }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Both,
}
