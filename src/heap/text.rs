//! Strings. They are UTF-8: up to seven bytes in the word itself, longer ones in the tail of an object.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::BuildHasher;
use std::ops::Deref;

use super::object::{Body, Gc, Header, Obj, Vtable};
use super::{Value, Word, holds_no_values};

pub const TEXT_KIND: u16 = 1;
/// The most bytes in a string. Callers that can build a longer one check first.
pub const TEXT_LIMIT: usize = u32::MAX as usize;
pub(super) const SHORT_BYTES: usize = 7;
const NOT_ASCII: u64 = 0x80;
/// Up to this size, scanning for a character costs less than an index.
const SCANNED_BYTES: usize = 32;

struct LongText {
    bytes: Cell<u32>,
    chars: Cell<u32>,
    /// Zero until asked for.
    hash: Cell<u64>,
    /// The byte offsets of the first characters, extended on demand. It makes indexing O(1).
    /// Boxed, since most strings never have an index.
    offsets: OnceCell<Box<RefCell<Vec<u32>>>>,
}
holds_no_values!(LongText);
pub(super) static LONG_TEXT: Vtable = Vtable::of::<LongText>();

impl Body for LongText {
    const FIXED_KIND: u16 = TEXT_KIND;
    fn vtable() -> &'static Vtable {
        &LONG_TEXT
    }
}

impl Obj<LongText> {
    #[inline(always)]
    fn as_str(&self) -> &str {
        // SAFETY: `push` wrote that many bytes of whole `str`s.
        unsafe {
            str::from_utf8_unchecked(std::slice::from_raw_parts(self.tail_start().cast(), self.bytes.get() as usize))
        }
    }

    fn spare(&self) -> usize {
        (self.header.words() - Self::WORDS) * 8 - self.bytes.get() as usize
    }

    #[inline]
    fn push(&self, piece: &str, chars: usize) {
        assert!(piece.len() <= self.spare());
        let end = self.tail_start().cast::<u8>().wrapping_add(self.bytes.get() as usize);
        // SAFETY: there is room, and no `&str` covers the bytes past the end.
        unsafe { end.copy_from_nonoverlapping(piece.as_ptr(), piece.len()) };
        self.bytes.set(self.bytes.get() + piece.len() as u32);
        self.chars.set(self.chars.get() + chars as u32);
        self.hash.set(0);
    }

    /// A short piece is written as one word, with no call to `memcpy`, if there is room for all of it.
    #[inline(always)]
    fn push_text(&self, piece: &Text) {
        if piece.as_long().is_some() || self.spare() < 8 {
            return self.push(piece, piece.char_count());
        }
        let end = self.tail_start().cast::<u8>().wrapping_add(self.bytes.get() as usize);
        // SAFETY: as in `push`.
        unsafe { end.cast::<u64>().write_unaligned(piece.0.word().0 >> 8) };
        self.bytes.set(self.bytes.get() + piece.len() as u32);
        self.chars.set(self.chars.get() + piece.char_count() as u32);
        self.hash.set(0);
    }
}

#[inline]
pub(super) fn hash_of_long(text: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(text)
}

/// For a long string. The library's test takes its last 31 bytes one at a time, and most strings are no longer.
#[inline(always)]
fn is_ascii(bytes: &[u8]) -> bool {
    let words = bytes.as_chunks::<8>().0.iter().chain(bytes.last_chunk::<8>());
    words.fold(0, |seen, word| seen | u64::from_le_bytes(*word)) & 0x8080_8080_8080_8080 == 0
}

#[inline]
fn with_capacity(bytes: usize) -> Gc<LongText> {
    assert!(bytes <= TEXT_LIMIT, "callers check TEXT_LIMIT");
    let empty = LongText { bytes: Cell::new(0), chars: Cell::new(0), hash: Cell::new(0), offsets: OnceCell::new() };
    Gc::with_spare_words(empty, bytes.div_ceil(8))
}

/// A value that is an exact `str`.
#[derive(Clone)]
#[repr(transparent)]
pub struct Text(Value);
holds_no_values!(Text);

impl Text {
    #[inline]
    pub fn new(text: &str) -> Text {
        if text.len() <= SHORT_BYTES { Text::short(text) } else { Text::long(text) }
    }

    #[inline]
    fn short(text: &str) -> Text {
        // Overlapping loads, since a loop or a call to `memcpy` would cost more than the rest.
        let (bytes, len) = (text.as_bytes(), text.len());
        let packed = match (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
            (Some(first), Some(last)) => {
                u64::from(u32::from_le_bytes(*first)) | u64::from(u32::from_le_bytes(*last)) << ((len - 4) * 8)
            }
            _ if len == 0 => 0,
            _ => [0, len / 2, len - 1].into_iter().fold(0, |packed, at| packed | u64::from(bytes[at]) << (at * 8)),
        };
        let not_ascii = if packed & 0x80_8080_8080_8080 == 0 { 0 } else { NOT_ASCII };
        Text(Value::immediate(Word(packed << 8 | not_ascii | (len as u64) << 3 | 4)))
    }

    fn long(text: &str) -> Text {
        let long = with_capacity(text.len());
        long.push(text, if is_ascii(text.as_bytes()) { text.len() } else { text.chars().count() });
        Text(long.into())
    }

    /// The strings among `pieces`, joined. `bytes` is their total length.
    #[inline]
    pub fn joined(pieces: &[Value], bytes: usize) -> Text {
        let pieces = pieces.iter().filter_map(Value::exact_text);
        if bytes <= SHORT_BYTES {
            return pieces.fold(Text(Value::immediate(Word::EMPTY_TEXT)), Text::append);
        }
        let long = with_capacity(bytes);
        pieces.for_each(|piece| long.push_text(piece));
        Text(long.into())
    }

    /// A number in decimal, if that is short enough for the word.
    #[inline(always)]
    pub fn short_decimal(number: i64) -> Option<Text> {
        let mut rest = u32::try_from(number).ok().filter(|&number| number < 10_000_000)?;
        let (mut packed, mut len) = (0, 0);
        while len == 0 || rest != 0 {
            (packed, len, rest) = (packed << 8 | u64::from(u32::from(b'0') + rest % 10), len + 1, rest / 10);
        }
        Some(Text(Value::immediate(Word(packed << 8 | len << 3 | 4))))
    }

    /// The part at a range of bytes.
    #[inline]
    pub fn substring(&self, range: std::ops::Range<usize>) -> Text {
        let part = &self.as_str()[range];
        if part.len() <= SHORT_BYTES || !self.is_ascii() {
            return Text::new(part);
        }
        let long = with_capacity(part.len());
        long.push(part, part.len());
        Text(long.into())
    }

    #[inline]
    pub fn from_char(character: char) -> Text {
        Text::short(character.encode_utf8(&mut [0; 4]))
    }

    #[inline(always)]
    fn as_long(&self) -> Option<&Obj<LongText>> {
        // SAFETY: a `Text` that is an object is a `LongText`.
        if self.0.word().is_object() { Some(unsafe { &*(self.0.word().0 as *const Obj<LongText>) }) } else { None }
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        if let Some(long) = self.as_long() {
            return long.as_str();
        }
        let (start, len) = (std::ptr::from_ref(self).cast::<u8>(), (self.0.word().0 >> 3 & 7) as usize);
        // SAFETY: `short` put that many bytes of a `str` after the word's low byte.
        unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(start.add(1), len)) }
    }

    #[inline(always)]
    pub fn as_value(&self) -> &Value {
        &self.0
    }

    #[inline(always)]
    pub fn is_ascii(&self) -> bool {
        self.as_long().map_or(self.0.word().0 & NOT_ASCII == 0, |long| long.bytes == long.chars)
    }

    #[inline(always)]
    pub fn char_count(&self) -> usize {
        let word = self.0.word().0;
        let continuation_bytes = (word & !(word << 1) & 0x8080_8080_8080_8000).count_ones();
        match self.as_long() {
            Some(long) => long.chars.get() as usize,
            None if word & NOT_ASCII == 0 => (word >> 3 & 7) as usize,
            None => (word >> 3 & 7) as usize - continuation_bytes as usize,
        }
    }

    /// Where character `index` starts, or the length in bytes if there is no such character.
    #[inline]
    pub fn byte_offset(&self, index: usize) -> usize {
        if self.is_ascii() { index.min(self.len()) } else { self.wide_byte_offset(index) }
    }

    #[inline]
    fn wide_byte_offset(&self, index: usize) -> usize {
        let known = self.as_long().and_then(|long| long.offsets.get()?.borrow().get(index).copied());
        known.map_or_else(|| self.search_byte_offset(index), |offset| offset as usize)
    }

    fn search_byte_offset(&self, index: usize) -> usize {
        let indexed = self.with_offsets(|offsets| offsets.get(index).map(|&at| at as usize));
        indexed.unwrap_or_else(|| self.char_indices().nth(index).map(|(at, _)| at)).unwrap_or(self.len())
    }

    /// How many characters come before byte `offset`.
    pub fn char_index(&self, offset: usize) -> usize {
        if self.is_ascii() {
            return offset;
        }
        self.with_offsets(|offsets| offsets.partition_point(|&at| (at as usize) < offset))
            .unwrap_or_else(|| self.char_indices().take_while(|&(at, _)| at < offset).count())
    }

    fn with_offsets<R>(&self, read: impl FnOnce(&[u32]) -> R) -> Option<R> {
        let long = self.as_long().filter(|_| self.len() > SCANNED_BYTES)?;
        let mut offsets = long.offsets.get_or_init(Box::default).borrow_mut();
        if offsets.len() < long.chars.get() as usize {
            let from = offsets.pop().unwrap_or(0);
            offsets.extend(self[from as usize..].char_indices().map(|(at, _)| from + at as u32));
        }
        Some(read(&offsets))
    }

    /// The character at `index` as a string, if it is there and needs no search.
    #[inline(always)]
    pub fn quick_char(&self, index: usize) -> Option<Text> {
        let Some(long) = self.as_long() else {
            let word = self.0.word().0;
            return (word & NOT_ASCII == 0 && index < (word >> 3 & 7) as usize)
                .then(|| Text::ascii((word >> (8 + 8 * index)) as u8));
        };
        let offset =
            if long.bytes == long.chars { index } else { *long.offsets.get()?.try_borrow().ok()?.get(index)? as usize };
        Text::first_char(long.as_str().as_bytes().get(offset..)?)
    }

    /// The character that starts at a byte offset, with its width in bytes.
    #[inline(always)]
    pub fn char_from_byte(&self, offset: usize) -> Option<(Text, usize)> {
        let Some(long) = self.as_long() else {
            let rest = self.0.word().0.checked_shr(8 + 8 * offset as u32).filter(|_| offset < self.len())?;
            let width = (rest as u8).leading_ones().max(1) as usize;
            return (rest as u8 & 0xC0 != 0x80)
                .then(|| (Text::one_char(rest & ((1 << (8 * width)) - 1), width), width));
        };
        let character = Text::first_char(long.as_str().get(offset..)?.as_bytes())?;
        let width = character.len();
        Some((character, width))
    }

    #[inline(always)]
    fn one_char(packed: u64, width: usize) -> Text {
        let not_ascii = if width > 1 { NOT_ASCII } else { 0 };
        Text(Value::immediate(Word(packed << 8 | not_ascii | (width as u64) << 3 | 4)))
    }

    #[inline(always)]
    fn ascii(byte: u8) -> Text {
        Text(Value::immediate(Word(u64::from(byte) << 8 | 1 << 3 | 4)))
    }

    /// `bytes` is the rest of a string, from the start of a character.
    #[inline(always)]
    fn first_char(bytes: &[u8]) -> Option<Text> {
        let first = *bytes.first()?;
        if first.is_ascii() {
            return Some(Text::ascii(first));
        }
        let len = first.leading_ones() as usize;
        let packed = bytes.get(..len)?.iter().rev().fold(0, |packed, &byte| packed << 8 | u64::from(byte));
        Some(Text::one_char(packed, len))
    }

    #[inline]
    pub fn char_at(&self, index: usize) -> Option<char> {
        if self.is_ascii() {
            return self.as_bytes().get(index).map(|&byte| char::from(byte));
        }
        self[self.wide_byte_offset(index)..].chars().next()
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        let Some(long) = self.as_long() else { return self.0.word().scrambled() };
        if long.hash.get() == 0 {
            long.hash.set(hash_of_long(long.as_str()));
        }
        long.hash.get()
    }

    /// Appends in place when nothing else holds the string, so that `s += t` in a loop is linear.
    pub fn append(mut self, piece: &Text) -> Text {
        let total = self.len() + piece.len();
        if total <= SHORT_BYTES {
            let (left, right) = (self.0.word().0, piece.0.word().0);
            let bytes = (right >> 8).checked_shl(8 + 8 * self.len() as u32).unwrap_or(0);
            return Text(Value::immediate(Word((left | bytes | right & NOT_ASCII) + (right & 0x38))));
        }
        let unique = self.as_long().filter(|long| long.reference_count() == 1 && !long.header.has(Header::WEAKLY_HELD));
        if unique.is_none_or(|long| long.spare() < piece.len()) {
            let grown =
                with_capacity(if unique.is_some() { (total + total / 2).min(TEXT_LIMIT).max(total) } else { total });
            grown.push_text(&self);
            self = Text(grown.into());
        }
        if let Some(long) = self.as_long() {
            long.push_text(piece);
        }
        self
    }
}

impl Deref for Text {
    type Target = str;
    #[inline(always)]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Text) -> bool {
        self.0.is(&other.0)
            || matches!((self.as_long(), other.as_long()), (Some(a), Some(b)) if a.as_str() == b.as_str())
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.as_str().fmt(out)
    }
}

impl From<Text> for Value {
    #[inline(always)]
    fn from(text: Text) -> Value {
        text.0
    }
}

impl Value {
    /// An exact `str`.
    #[inline(always)]
    pub fn exact_text(&self) -> Option<&Text> {
        let is_text = self.word().is_short_text() || self.kind() == Some(TEXT_KIND);
        // SAFETY: `Text` is a transparent wrapper, and the value is a string.
        if is_text { Some(unsafe { &*std::ptr::from_ref(self).cast::<Text>() }) } else { None }
    }

    #[inline(always)]
    pub fn into_text(self) -> Result<Text, Value> {
        if self.exact_text().is_some() { Ok(Text(self)) } else { Err(self) }
    }
}
