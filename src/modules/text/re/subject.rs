//! The string or bytes being searched.

use std::ops::Range;

use crate::runtime::prelude::*;
use crate::runtime::text::{Bytes, BytesLike, to_text};

pub enum Subject<'a> {
    Text(&'a Text),
    Bytes(BytesLike<'a>),
}

/// `pos` and `endpos`, which count characters.
#[derive(Clone, Copy)]
pub struct Window(pub usize, pub usize);
holds_no_values!(Window);

impl Window {
    pub const ALL: Window = Window(0, usize::MAX);

    pub fn new(start: i64, end: i64) -> Window {
        Window(start.max(0) as usize, end.max(0) as usize)
    }
}

impl<'a> Subject<'a> {
    #[inline]
    pub fn of(value: &'a Value) -> PyResult<Self> {
        match value.as_text().map(Self::Text).or_else(|| BytesLike::of(value).map(Self::Bytes)) {
            Some(subject) => Ok(subject),
            None => raise!(TypeError, "expected string or bytes-like object, got '{}'", value.type_name()),
        }
    }

    #[inline]
    pub fn raw(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    #[inline]
    pub fn is_bytes(&self) -> bool {
        matches!(self, Self::Bytes(_))
    }

    /// The text, if some of its characters take several bytes.
    #[inline]
    pub fn wide(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(*text).filter(|text| !text.is_ascii()) } else { None }
    }

    #[inline]
    pub fn clamp(&self, window: Window) -> Window {
        let count = self.wide().map_or(self.raw().len(), Text::char_count);
        Window(window.0.min(count), window.1.min(count))
    }

    /// Where a character starts. The ends are found without making the string's index.
    #[inline]
    pub fn offset_of(&self, index: usize) -> usize {
        match self.wide() {
            Some(text) if index > 0 && index < text.char_count() => text.byte_offset(index),
            Some(text) if index > 0 => text.len(),
            _ => index.min(self.raw().len()),
        }
    }

    #[inline]
    pub fn index_at(&self, offset: usize) -> usize {
        self.wide().map_or(offset, |text| text.char_index(offset))
    }

    /// A `bytearray` may have shrunk since the range was found.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> &[u8] {
        self.raw().get(range).unwrap_or_default()
    }

    #[inline]
    pub fn part(&self, range: Range<usize>) -> Value {
        match self {
            Self::Text(text) => text.get(range).unwrap_or_default().into(),
            Self::Bytes(_) => Bytes::new(self.slice(range).to_vec()).into(),
        }
    }

    /// A new string or `bytes`, as this is.
    pub fn like(&self, raw: Vec<u8>) -> PyResult {
        match self {
            Self::Text(_) => to_text(str::from_utf8(&raw).unwrap_or_default()).map(Value::from),
            Self::Bytes(_) => Ok(Bytes::new(raw).into()),
        }
    }
}
