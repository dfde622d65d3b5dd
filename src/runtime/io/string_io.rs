//! `StringIO`: a text file in memory.

use std::cell::RefMut;

use super::base::{Limit, TextBase};
use super::newline::Newline;
use crate::runtime::class::LazyDict;
use crate::runtime::native::HasDict;
use crate::runtime::prelude::*;

native_type! {
    #[py(
        "StringIO", module("_io"), base(class_of::<TextBase>), methods(&[STRING_IO]), iterator, subclassable, dict, copy
    )]
    #[derive(Clone)]
    pub struct StringIo {
        /// `None` once it is closed.
        content: Plain<RefCell<Option<Content>>>,
        attributes: LazyDict,
    }
}

#[derive(Clone)]
struct Content {
    text: String,
    /// In characters.
    length: usize,
    /// In characters. It may be past the end.
    position: usize,
    /// The position in bytes, or the end.
    offset: usize,
    newline: Newline,
}

impl Content {
    fn new(newline: Newline) -> Self {
        Content { text: String::new(), length: 0, position: 0, offset: 0, newline }
    }

    fn offset_of(&self, position: usize) -> usize {
        match position.checked_sub(self.position) {
            _ if position >= self.length => self.text.len(),
            _ if self.length == self.text.len() => position,
            Some(ahead) => {
                self.offset + self.text[self.offset..].chars().take(ahead).map(char::len_utf8).sum::<usize>()
            }
            None => self.text.chars().take(position).map(char::len_utf8).sum(),
        }
    }

    fn seek(&mut self, position: usize) {
        (self.offset, self.position) = (self.offset_of(position), position);
    }

    fn read(&mut self, limit: Option<usize>, one_line: bool) -> Text {
        let piece = self.newline.take(&self.text[self.offset..], limit, one_line);
        let text = Text::new(&piece.text);
        self.offset += piece.bytes;
        self.position += text.char_count();
        text
    }

    fn write(&mut self, text: &str) -> PyResult<()> {
        let newline = self.newline;
        let text = if newline == Newline::Universal { newline.on_reading(text) } else { newline.on_writing(text) };
        let (gap, count) = (self.position.saturating_sub(self.length), text.chars().count());
        if count == 0 {
            return Ok(());
        }
        reserve(gap.saturating_add(self.text.len() + text.len()), 1)?;
        if self.offset == self.text.len() {
            self.text.extend(std::iter::repeat_n('\0', gap));
            self.text.push_str(&text);
        } else {
            self.text.replace_range(self.offset..self.offset_of(self.position + count), &text);
        }
        self.offset += gap + text.len();
        self.position += count;
        self.length = self.length.max(self.position);
        Ok(())
    }
}

impl StringIo {
    fn open(&self) -> PyResult<RefMut<'_, Content>> {
        let content = RefMut::filter_map(self.content.borrow_mut(), Option::as_mut).ok();
        content.ok_or_else(|| Exc::ValueError.raise("I/O operation on closed file"))
    }
}

impl HasDict for StringIo {
    fn dict(&self) -> Gc<Dict> {
        self.attributes.get()
    }
}

impl PyIterator for StringIo {
    fn next(&self) -> PyResult<Option<Value>> {
        Ok(Some(self.open()?.read(None, true)).filter(|line| !line.is_empty()).map(Value::from))
    }
}

natives! { STRING_IO for "StringIO":
    #[new]
    fn new(.._args) -> StringIo {
        StringIo { content: Plain(Some(Content::new(Newline::Only("\n"))).into()), attributes: LazyDict::default() }
    }

    fn __init__(this: &StringIo, initial_value: OrNone<&Value>, newline: OrNone<&str> = OrNone(Some("\n")))
        -> PyResult<()>
    {
        let mut content = Content::new(Newline::parse(newline.0)?);
        if let Some(initial) = initial_value.0 {
            let Some(text) = initial.as_str() else {
                raise!(TypeError, "initial_value must be str or None, not {}", initial.type_name());
            };
            content.write(text)?;
        }
        content.seek(0);
        this.content.replace(Some(content));
        Ok(())
    }

    /// Return the whole content, wherever the position is.
    fn getvalue(this: &StringIo) -> PyResult<Text> {
        Ok(Text::new(&this.open()?.text))
    }

    /// Read size characters, or all that remain.
    fn read(this: &StringIo, size: Limit, /) -> PyResult<Text> {
        Ok(this.open()?.read(size.0, false))
    }

    /// Read up to and including the next newline.
    fn readline(this: &StringIo, size: Limit, /) -> PyResult<Text> {
        Ok(this.open()?.read(size.0, true))
    }

    /// Write a string, and return its length.
    fn write(this: &StringIo, text: &Value, /) -> PyResult<usize> {
        let Some(text) = text.as_text() else {
            raise!(TypeError, "string argument expected, got '{}'", text.type_name());
        };
        this.open()?.write(text).map(|()| text.char_count())
    }

    fn tell(this: &StringIo) -> PyResult<usize> {
        Ok(this.open()?.position)
    }

    fn seek(this: &StringIo, pos: i64, whence: i64 = 0, /) -> PyResult<usize> {
        let mut content = this.open()?;
        let position = match (pos, whence) {
            (0.., 0) => pos as usize,
            (_, 0) => raise!(ValueError, "Negative seek position {pos}"),
            (0, 1) => content.position,
            (0, 2) => content.length,
            (_, 1 | 2) => raise!(OSError, "Can't do nonzero cur-relative seeks"),
            _ => raise!(ValueError, "Invalid whence ({whence}, should be 0, 1 or 2)"),
        };
        content.seek(position);
        Ok(position)
    }

    fn truncate(this: &StringIo, pos: OrNone<i64>, /) -> PyResult<usize> {
        let mut content = this.open()?;
        let Ok(length) = pos.0.map_or(Ok(content.position), usize::try_from) else {
            raise!(ValueError, "Negative size value {}", pos.0.unwrap_or_default());
        };
        let end = content.offset_of(length);
        content.text.truncate(end);
        (content.length, content.offset) = (content.length.min(length), content.offset.min(end));
        Ok(length)
    }

    fn close(this: &StringIo) -> () {
        this.content.take();
    }

    #[getter]
    fn closed(this: &StringIo) -> bool {
        this.content.borrow().is_none()
    }

    fn readable(this: &StringIo) -> PyResult<bool> {
        this.open().map(|_| true)
    }

    fn writable(this: &StringIo) -> PyResult<bool> {
        this.open().map(|_| true)
    }

    fn seekable(this: &StringIo) -> PyResult<bool> {
        this.open().map(|_| true)
    }
}
