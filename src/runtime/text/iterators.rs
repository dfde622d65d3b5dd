//! Iterators over strings and bytes.

use super::BytesLike;
use crate::runtime::containers::iterator_recipe;
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

traced! {
    /// A place in a string or in bytes. It lets go of them at the end, and then stays at the end.
    #[derive(Clone)]
    struct Cursor { source: ValueCell, offset: Cell<usize> }
}

impl Cursor {
    fn new(source: &Value) -> Self {
        Self { source: source.clone().into(), offset: Cell::new(0) }
    }

    /// Takes an item with its width in bytes.
    #[inline]
    fn advance(&self, item: Option<(Value, usize)>) -> Option<Value> {
        match item {
            Some((_, width)) => self.offset.update(|offset| offset + width),
            None => self.source.set(Value::NONE),
        }
        item.map(|(item, _)| item)
    }

    /// The next character, unless it is at the end.
    #[inline(always)]
    fn quick_character(&self) -> Option<Value> {
        let (character, width) = self.source.char_from_byte(self.offset.get())?;
        self.offset.update(|offset| offset + width);
        Some(character.into())
    }

    #[inline]
    fn next_character(&self) -> Option<Value> {
        self.quick_character().or_else(|| self.advance(None))
    }

    #[inline]
    fn next_byte(&self) -> Option<Value> {
        let byte = BytesLike::of(&self.source.get()).and_then(|bytes| bytes.get(self.offset.get()).copied());
        self.advance(byte.map(|byte| (u32::from(byte).into(), 1)))
    }

    fn recipe(&self, empty: Value) -> Value {
        let (source, offset) = (self.source.get(), self.offset.get());
        if source.is_none() {
            return iterator_recipe("iter", [empty], None);
        }
        let position = source.as_text().map_or(offset, |text| text.char_index(offset));
        iterator_recipe("iter", [source], Some(position.into()))
    }

    fn move_to(&self, position: usize) {
        let source = self.source.get();
        self.offset.set(match source.as_text() {
            Some(text) => text.byte_offset(position.min(text.char_count())),
            None => position.min(BytesLike::of(&source).map_or(0, |bytes| bytes.len())),
        });
    }

    fn remaining(&self) -> usize {
        let (source, offset) = (self.source.get(), self.offset.get());
        match source.as_text() {
            Some(text) if offset == 0 => text.char_count(),
            Some(text) => text.char_count() - text.char_index(offset),
            None => BytesLike::of(&source).map_or(0, |bytes| bytes.len().saturating_sub(offset)),
        }
    }
}

macro_rules! iterator {
    ($type:ident, $table:ident, $name:literal, $step:ident, $empty:expr $(, $kind:expr)?) => {
        native_type! {
            #[py($name, $(kind($kind),)? methods(&[$table]), iterator, copy)]
            #[derive(Clone)]
            pub struct $type { cursor: Cursor }
        }

        impl PyIterator for $type {
            fn next(&self) -> PyResult<Option<Value>> {
                Ok(self.cursor.$step())
            }
        }

        natives! { $table for $name:
            fn __reduce__(this: &$type) -> Value {
                this.cursor.recipe($empty)
            }

            fn __setstate__(this: &$type, position: Index, /) -> () {
                this.cursor.move_to(position.0.max(0) as usize);
            }

            fn __length_hint__(this: &$type) -> usize {
                this.cursor.remaining()
            }
        }
    };
}
iterator!(AsciiIterator, ASCII_ITERATOR, "str_ascii_iterator", next_character, "".into(), kinds::ASCII_ITERATOR);
iterator!(StrIterator, STR_ITERATOR, "str_iterator", next_character, "".into(), kinds::STR_ITERATOR);
iterator!(BytesIterator, BYTES_ITERATOR, "bytes_iterator", next_byte, Tuple::of([]));
iterator!(ByteArrayIterator, BYTE_ARRAY_ITERATOR, "bytearray_iterator", next_byte, Tuple::of([]));

/// The next item of a string's iterator, unless it is at the end.
#[inline(always)]
pub fn quick_character(iterator: &Value) -> Option<Value> {
    let ascii = iterator.exact::<AsciiIterator>().map(|it| &it.cursor);
    ascii.or_else(|| Some(&iterator.exact::<StrIterator>()?.cursor))?.quick_character()
}

pub fn characters(text: &Text) -> Value {
    let cursor = Cursor::new(text.as_value());
    if text.is_ascii() { AsciiIterator { cursor }.into() } else { StrIterator { cursor }.into() }
}

pub fn bytes(source: &Value) -> Value {
    let cursor = Cursor::new(source);
    if source.cast::<super::Bytes>().is_some() {
        BytesIterator { cursor }.into()
    } else {
        ByteArrayIterator { cursor }.into()
    }
}
