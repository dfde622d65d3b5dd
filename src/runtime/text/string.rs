//! `str`

use std::ops::Range;

use caseless::Caseless;

use super::builtins::to_character;
use super::shared::shared_methods;
use super::{Bytes, BytesLike, Codec, format, iterators, str_repr};
use crate::runtime::containers::Slice;
use crate::runtime::error::unless;
use crate::runtime::native::kinds;
use crate::runtime::numbers::{BigInteger, to_clamped_i64};
use crate::runtime::prelude::*;
use crate::syntax::surrogate;

pub static STR: TypeSpec = TypeSpec::without_struct("str", kinds::STR, &[SHARED, OWN])
    .sequence()
    .subclassable()
    .doc("Text: an immutable sequence of Unicode characters.");

/// For a string whose length the program chose.
#[inline]
pub fn to_text(text: &str) -> PyResult<Text> {
    reserve(text.len(), 1).map(|()| Text::new(text))
}

// Strings are built in a buffer that is used again, so that only the result is allocated.
thread_local!(static SPARE: Cell<String> = const { Cell::new(String::new()) });

#[inline]
fn finish_buffer(mut buffer: String) -> PyResult<Text> {
    const LARGEST_KEPT: usize = 4096;
    let text = to_text(&buffer);
    if buffer.capacity() <= LARGEST_KEPT {
        buffer.clear();
        SPARE.set(buffer);
    }
    text
}

#[inline]
pub fn build_text(write: impl FnOnce(&mut String) -> PyResult<()>) -> PyResult<Text> {
    let mut buffer = SPARE.take();
    write(&mut buffer).and_then(|()| finish_buffer(buffer))
}

impl<'a> Strand<'a> for &'a Text {
    type Buffer = String;
    const IS_STR: bool = true;

    #[inline]
    fn of(value: &'a Value) -> Option<Self> {
        value.as_text()
    }

    #[inline]
    fn require(value: &'a Value) -> PyResult<Self> {
        value.as_text().ok_or_else(|| Exc::TypeError.raise(format!("must be str, not {}", value.type_name())))
    }

    #[inline]
    fn raw(&self) -> &[u8] {
        self.as_bytes()
    }

    #[inline]
    fn unit_count(&self) -> usize {
        self.char_count()
    }

    /// The ends are found without making the string's index.
    #[inline]
    fn offset_of(&self, index: usize) -> usize {
        match index {
            0 => 0,
            _ if index == self.char_count() => self.len(),
            _ => self.byte_offset(index),
        }
    }

    #[inline]
    fn index_at(&self, offset: usize) -> usize {
        self.char_index(offset)
    }

    #[inline]
    fn unit_at(&self, index: usize) -> Option<char> {
        self.char_at(index)
    }

    #[inline]
    fn units(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, char)> {
        self.char_indices().map(|(at, unit)| (at..at + unit.len_utf8(), unit))
    }

    #[inline]
    fn part(&self, range: Range<usize>) -> Value {
        if range.len() == self.len() { self.as_value().clone() } else { self.substring(range).into() }
    }

    #[inline]
    fn with_capacity(bytes: usize) -> String {
        let mut buffer = SPARE.take();
        buffer.reserve(bytes);
        buffer
    }

    #[inline]
    fn write(&self, range: Range<usize>, buffer: &mut String) {
        buffer.push_str(&self.as_str()[range]);
    }

    #[inline]
    fn push(unit: char, buffer: &mut String) {
        buffer.push(unit);
    }

    #[inline]
    fn finish(&self, buffer: String) -> PyResult {
        finish_buffer(buffer).map(Value::from)
    }

    fn finish_raw(&self, raw: Vec<u8>) -> Value {
        String::from_utf8(raw).unwrap_or_default().into()
    }
}

shared_methods!(SHARED for "str" as &Text);

fn repeat(text: &Text, count: &Value) -> PyResult {
    Ok(text.repeat(sequence::repetitions(text.len(), count)?).into())
}

/// `wanted` is lower or upper case.
#[inline]
fn in_case(text: &Text, wanted: Case) -> PyResult {
    if !text.is_ascii() {
        return case::recase(&text, |_| wanted);
    }
    let mut out = <&Text>::with_capacity(text.len());
    out.push_str(text);
    if wanted == Case::Lower {
        out.make_ascii_lowercase()
    } else {
        out.make_ascii_uppercase()
    }
    text.finish(out)
}

/// Writes what a translation table has for one character.
fn translate_one(character: char, table: &Value, out: &mut String) -> PyResult<()> {
    let key = surrogate::to_code_point(character).into();
    let entry = match table.exact::<Dict>() {
        Some(dict) => dict.get(&key)?,
        None => unless(Exc::LookupError, ops::get_item(table, &key))?,
    };
    let Some(entry) = entry else {
        out.push(character);
        return Ok(());
    };
    if let Some(text) = entry.as_str() {
        reserve(out.len() + text.len(), 1)?;
        out.push_str(text);
    } else if entry.small_int().is_some() || entry.is_instance(class_of::<BigInteger>()) {
        let Some(replacement) = to_character(to_clamped_i64(&entry)?) else {
            raise!(ValueError, "character mapping must be in range(0x110000)");
        };
        out.push(replacement);
    } else if !entry.is_none() {
        raise!(TypeError, "character mapping must return integer, None or str");
    }
    Ok(())
}

fn translate_all(text: &str, table: &Value, out: &mut String) -> PyResult<()> {
    // What ASCII characters turn into is remembered, as an offset and a length in the output.
    let mut known = [None::<(u32, u8)>; 128];
    for character in text.chars() {
        let (start, slot) = (out.len(), known.get_mut(character as usize));
        match slot.as_deref().copied().flatten() {
            Some((_, 0)) => {}
            Some((at, _)) => out.push(char::from(out.as_bytes()[at as usize])),
            None => {
                translate_one(character, table, out)?;
                if let (Some(slot), Ok(at), length @ 0..=1) = (slot, start.try_into(), out.len() - start) {
                    *slot = Some((at, length as u8));
                }
            }
        }
    }
    Ok(())
}

fn table_from_dict(entries: &Value) -> PyResult<Dict> {
    let Some(entries) = entries.cast::<Dict>() else {
        raise!(TypeError, "if you give only one argument to maketrans it must be a dict");
    };
    let table = Dict::default();
    for (key, value) in entries.pairs() {
        let key = match key.as_text() {
            Some(text) if text.char_count() == 1 => text.chars().next().map(surrogate::to_code_point).into(),
            Some(_) => raise!(ValueError, "string keys in translate table must be of length 1"),
            None if key.is_instance(class_of::<BigInteger>()) => key.clone(),
            None => raise!(TypeError, "keys in translate table must be strings or integers"),
        };
        table.set(key, value)?;
    }
    Ok(table)
}

pub fn slice_text(text: &Text, slice: &Slice) -> PyResult {
    sequence::slice(&text, slice)
}

pub fn contains_text(text: &str, part: &str) -> bool {
    search::first(text.as_bytes(), part.as_bytes()).is_some()
}

natives! { OWN for "str":
    #[new]
    fn new(object: Option<&Value>, encoding: Option<&str>, errors: Option<&str>) -> PyResult<Text> {
        let Some(object) = object else { return Ok(Text::new("")) };
        if encoding.is_none() && errors.is_none() {
            return ops::str(object);
        }
        match BytesLike::of(object) {
            Some(bytes) => bytes.decode(encoding, errors),
            None if object.as_text().is_some() => raise!(TypeError, "decoding str is not supported"),
            None => raise!(TypeError, "decoding to str: need a bytes-like object, {} found", object.type_name()),
        }
    }

    fn __repr__(this: &str) -> PyResult<Text> {
        to_text(&str_repr(this))
    }

    fn __str__(this: &Text) -> Text {
        this.clone()
    }

    fn __hash__(this: &Text) -> i64 {
        ops::hash_text(this)
    }

    fn __iter__(this: &Text) -> Value {
        iterators::characters(this)
    }

    fn __getitem__(this: &Text, key: &Value, /) -> PyResult {
        if let Some(slice) = key.exact::<Slice>() {
            return slice_text(this, slice);
        }
        let Some(index) = sequence::as_index(key)? else {
            raise!(TypeError, "string indices must be integers, not '{}'", key.type_name());
        };
        match index.within(this.char_count()).and_then(|at| this.char_at(at)) {
            Some(character) => Ok(character.into()),
            None => raise!(IndexError, "string index out of range"),
        }
    }

    fn __contains__(this: &str, sub: &Value, /) -> PyResult<bool> {
        let Some(sub) = sub.as_str() else {
            raise!(TypeError, "'in <string>' requires string as left operand, not {}", sub.type_name());
        };
        Ok(contains_text(this, sub))
    }

    fn __mul__(this: &Text, count: &Value, /) -> PyResult {
        repeat(this, count)
    }

    fn __rmul__(this: &Text, count: &Value, /) -> PyResult {
        repeat(this, count)
    }

    fn __mod__(this: &str, values: &Value, /) -> PyResult<Text> {
        format::percent_text(this, values)
    }

    fn __format__(this: &Value, format_spec: &str, /) -> PyResult<Text> {
        format::format_builtin(this, format_spec)
    }

    fn __getnewargs__(this: &Text) -> Value {
        Tuple::of([this.into()])
    }

    /// A copy with the arguments in place of the fields in braces.
    fn format(this: &str, ..args) -> PyResult<Text> {
        format::fields::fill(this, format::fields::Source::Arguments(args))
    }

    /// A copy with the mapping's values in place of the fields in braces.
    fn format_map(this: &str, mapping: &Value, /) -> PyResult<Text> {
        format::fields::fill(this, format::fields::Source::Mapping(mapping))
    }

    /// The text as bytes, by default in UTF-8.
    fn encode(this: &str, encoding: Option<&str>, errors: &str = "strict") -> PyResult<Bytes> {
        encoding.map_or(Ok(Codec::UTF_8), Codec::lookup)?.encode(this, errors).map(Bytes::new)
    }

    /// A copy in small letters.
    fn lower(this: &Text) -> PyResult {
        in_case(this, Case::Lower)
    }

    /// A copy in capitals.
    fn upper(this: &Text) -> PyResult {
        in_case(this, Case::Upper)
    }

    /// A copy for comparing without regard to case.
    fn casefold(this: &Text) -> PyResult {
        if this.is_ascii() {
            return in_case(this, Case::Lower);
        }
        let mut out = String::with_capacity(this.len());
        for character in this.chars() {
            match unicode::case_of(character) {
                Some(_) => out.extend(std::iter::once(character).default_case_fold()),
                None => out.push(character),
            }
        }
        this.finish(out)
    }

    /// Whether it is all decimal digits, and not empty.
    fn isdecimal(this: &Text) -> bool {
        case::consists_of(&this, unicode::is_decimal)
    }

    /// Whether it is all numerals of any kind, and not empty.
    fn isnumeric(this: &Text) -> bool {
        case::consists_of(&this, unicode::is_numeric)
    }

    /// Whether it has the form of a Python name.
    fn isidentifier(this: &str) -> bool {
        unicode::is_identifier(this)
    }

    /// Whether repr() would show every character as itself.
    fn isprintable(this: &str) -> bool {
        this.chars().all(unicode::is_printable)
    }

    /// A copy with each character replaced by the table's entry for its code point.
    fn translate(this: &str, table: &Value, /) -> PyResult<Text> {
        build_text(|out| translate_all(this, table, out))
    }

    /// A table for translate(), from a dictionary or from the characters to replace, insert and delete.
    fn maketrans(old: &Value, new: Option<&Text>, deleted: &str = "", /) -> PyResult<Dict> {
        let Some(new) = new else { return table_from_dict(old) };
        let Some(old) = old.as_text() else {
            raise!(TypeError, "first maketrans argument must be a string if there is a second argument");
        };
        if old.char_count() != new.char_count() {
            raise!(ValueError, "the first two maketrans arguments must have equal length");
        }
        let (table, code) = (Dict::default(), |character| Value::from(surrogate::to_code_point(character)));
        old.chars().zip(new.chars()).try_for_each(|(old, new)| table.set(code(old), code(new)))?;
        deleted.chars().try_for_each(|character| table.set(code(character), Value::NONE))?;
        Ok(table)
    }
}
