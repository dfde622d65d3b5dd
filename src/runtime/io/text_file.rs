//! `TextIOWrapper`: what `open` gives in text mode.

use std::cell::RefMut;

use super::base::{Limit, TextBase};
use super::binary::{self, BinaryFile, CHANNEL};
use super::channel::{Channel, SharedChannel};
use super::errors::{reentered, unsupported};
use super::newline::Newline;
use super::text_reader::TextReader;
use crate::runtime::native::HasDict;
use crate::runtime::prelude::*;
use crate::runtime::text::{Codec, Decoder, Encoder};

native_type! {
    #[py(
        "TextIOWrapper", module("_io"), base(class_of::<TextBase>), methods(&[CHANNEL, TEXT_FILE]),
        iterator, subclassable, dict
    )]
    pub struct TextFile {
        buffer: Value,
        pub channel: SharedChannel,
        /// Unbound unless `open` made it.
        mode: Value,
        state: Plain<RefCell<State>>,
        attributes: OnceCell<Gc<Dict>>,
    }
}

#[derive(Clone)]
pub struct TextOptions {
    pub encoding: Text,
    pub errors: Text,
    pub newline: Newline,
    pub line_buffering: bool,
    pub write_through: bool,
}

#[derive(Clone)]
struct State {
    options: TextOptions,
    reader: TextReader,
    encoder: Encoder,
    /// A loop is reading it, during which CPython refuses to `tell`.
    is_iterating: bool,
}

impl TextOptions {
    /// The default encoding is UTF-8 on every platform.
    pub fn new(encoding: Option<&Text>, errors: Option<&Text>, newline: Option<&str>) -> PyResult<Self> {
        Ok(Self {
            encoding: encoding.filter(|name| name.as_str() != "locale").cloned().unwrap_or_else(|| Text::new("UTF-8")),
            errors: errors.cloned().unwrap_or_else(|| Text::new("strict")),
            newline: Newline::parse(newline)?,
            line_buffering: false,
            write_through: false,
        })
    }
}

impl State {
    fn new(options: TextOptions, channel: &Channel) -> PyResult<State> {
        let is_utf8 = options.encoding.eq_ignore_ascii_case("utf-8");
        let codec = if is_utf8 { Codec::UTF_8 } else { Codec::lookup(&options.encoding)? };
        let mut encoder = Encoder::new(codec, &options.errors);
        if !is_utf8 && channel.access.writes && channel.device.is_seekable()? && channel.tell()? > 0 {
            encoder.skip_bom();
        }
        Ok(State {
            reader: TextReader::new(Decoder::new(codec, &options.errors)),
            encoder,
            options,
            is_iterating: false,
        })
    }

    fn tell(&self, channel: &Channel) -> PyResult<u64> {
        Ok(channel.tell()?.saturating_sub(self.reader.read_ahead()? as u64))
    }

    fn seek_to(&mut self, channel: &mut Channel, position: u64) -> PyResult<()> {
        channel.seek_to(position)?;
        self.reader.restart(position == 0);
        self.is_iterating = false;
        Ok(())
    }
}

impl TextFile {
    pub fn new(buffer: Value, options: TextOptions, mode: Value) -> PyResult<TextFile> {
        let channel = BinaryFile::over(&buffer)?.channel;
        let state = State::new(options, &*channel.open()?)?;
        Ok(TextFile { buffer, channel, mode, state: Plain(state.into()), attributes: OnceCell::new() })
    }

    #[inline]
    fn state(&self) -> PyResult<RefMut<'_, State>> {
        self.state.try_borrow_mut().map_err(reentered)
    }

    #[inline]
    fn for_reading(&self) -> PyResult<(RefMut<'_, State>, RefMut<'_, Channel>)> {
        let channel = self.channel.open()?;
        if channel.access.reads { Ok((self.state()?, channel)) } else { Err(unsupported("not readable")) }
    }

    pub fn read(&self, limit: Option<usize>, one_line: bool) -> PyResult<Text> {
        let (mut state, mut channel) = self.for_reading()?;
        let newline = state.options.newline;
        if one_line && limit.is_none() {
            return state.reader.read_line(&mut channel, newline);
        }
        state.reader.read(&mut channel, newline, limit, one_line)
    }

    #[inline]
    pub fn write(&self, text: &str) -> PyResult<()> {
        let (mut state, mut channel) = (self.state()?, self.channel.open()?);
        if !channel.access.writes {
            return Err(unsupported("not writable"));
        }
        if state.reader.has_chunk() {
            state.reader.restart(false);
        }
        let translated = state.options.newline.on_writing(text);
        channel.write_with(|output| state.encoder.encode(&translated, output))?;
        if state.options.line_buffering && text.contains(['\n', '\r']) { channel.flush() } else { Ok(()) }
    }

    /// The file, if `stream` is one whose methods the program cannot have replaced.
    #[inline]
    pub fn unchanged(stream: &Value) -> Option<&Obj<TextFile>> {
        stream.exact::<TextFile>().filter(|file| file.attributes.get().is_none_or(|attributes| attributes.is_empty()))
    }
}

impl Obj<TextFile> {
    pub(super) fn fork(&self) -> PyResult {
        let Some(buffer) = binary::fork(&self.buffer).transpose()? else {
            raise!(TypeError, "cannot fork a file that reads from a '{}' object", self.buffer.type_name());
        };
        if buffer.is(&self.buffer) {
            return Ok(self.into());
        }
        let (channel, state) = (BinaryFile::over(&buffer)?.channel, Plain(self.state()?.clone().into()));
        Ok(TextFile { buffer, channel, mode: self.mode.clone(), state, attributes: OnceCell::new() }.into())
    }
}

impl HasDict for TextFile {
    fn dict(&self) -> Gc<Dict> {
        self.attributes.get_or_init(|| Gc::new(Dict::default())).clone()
    }
}

impl PyIterator for TextFile {
    fn next(&self) -> PyResult<Option<Value>> {
        let (mut state, mut channel) = self.for_reading()?;
        let newline = state.options.newline;
        let line = state.reader.read_line(&mut channel, newline)?;
        state.is_iterating = !line.is_empty();
        Ok(state.is_iterating.then(|| line.into()))
    }
}

natives! { TEXT_FILE for "TextIOWrapper":
    #[new]
    fn new(
        buffer: Value, encoding: OrNone<&Text>, errors: OrNone<&Text>, newline: OrNone<&str>,
        line_buffering: bool = false, write_through: bool = false
    ) -> PyResult<TextFile> {
        let options = TextOptions::new(encoding.0, errors.0, newline.0)?;
        TextFile::new(buffer, TextOptions { line_buffering, write_through, ..options }, Value::UNBOUND)
    }

    /// Change the encoding or the buffering of a file that is open.
    fn reconfigure(
        this: &TextFile, *, encoding: OrNone<&Text>, errors: OrNone<&Text>, newline: Option<OrNone<&str>>,
        line_buffering: OrNone<bool>, write_through: OrNone<bool>
    ) -> PyResult<()> {
        let (mut state, mut channel) = (this.state()?, this.channel.open()?);
        channel.flush()?;
        let options = &mut state.options;
        options.line_buffering = line_buffering.0.unwrap_or(options.line_buffering);
        options.write_through = write_through.0.unwrap_or(options.write_through);
        if encoding.0.is_none() && errors.0.is_none() && newline.is_none() {
            return Ok(());
        }
        let mut options = options.clone();
        if state.reader.has_chunk() {
            return Err(unsupported("It is not possible to set the encoding or newline of stream after the first read"));
        }
        if let Some(encoding) = encoding.0 {
            (options.encoding, options.errors) = (encoding.clone(), Text::new("strict"));
        }
        options.errors = errors.0.cloned().unwrap_or(options.errors);
        options.newline = newline.map_or(Ok(options.newline), |newline| Newline::parse(newline.0))?;
        *state = State::new(options, &channel)?;
        Ok(())
    }

    /// Read size characters, or all that remain.
    fn read(this: &TextFile, size: Limit, /) -> PyResult<Text> {
        this.read(size.0, false)
    }

    /// Read up to and including the next newline. The result is empty only at the end of the file.
    fn readline(this: &TextFile, size: Limit, /) -> PyResult<Text> {
        this.read(size.0, true)
    }

    /// Write a string, and return its length.
    fn write(this: &TextFile, text: &Text, /) -> PyResult<usize> {
        this.write(text).map(|()| text.char_count())
    }

    /// Write out what is buffered.
    fn flush(this: &TextFile) -> PyResult<()> {
        this.state()?.is_iterating = false;
        this.channel.open()?.flush()
    }

    /// Return the current position, in bytes.
    fn tell(this: &TextFile) -> PyResult<usize> {
        let (state, channel) = (this.state()?, this.channel.open()?);
        if state.is_iterating {
            raise!(OSError, "telling position disabled by next() call");
        }
        Ok(state.tell(&channel)? as usize)
    }

    /// Move to a position that tell() gave, or to the end with seek(0, 2).
    fn seek(this: &TextFile, cookie: i64, whence: i64 = 0, /) -> PyResult<usize> {
        let (mut state, mut channel) = (this.state()?, this.channel.open()?);
        let position = match (cookie, whence) {
            (0.., 0) => cookie as u64,
            (_, 0) => raise!(ValueError, "negative seek position {cookie}"),
            (0, 1) => state.tell(&channel)?,
            (0, 2) => channel.seek(0, 2)?,
            (_, 1) => return Err(unsupported("can't do nonzero cur-relative seeks")),
            (_, 2) => return Err(unsupported("can't do nonzero end-relative seeks")),
            _ => raise!(ValueError, "invalid whence ({whence}, should be 0, 1 or 2)"),
        };
        state.seek_to(&mut channel, position).map(|()| position as usize)
    }

    fn truncate(this: &TextFile, pos: OrNone<i64>, /) -> PyResult<usize> {
        Ok(this.channel.open()?.truncate(pos.0)? as usize)
    }

    /// Flush, and return the binary file underneath.
    fn detach(this: &TextFile) -> PyResult {
        this.channel.open()?.flush().map(|()| this.buffer.clone())
    }

    #[getter]
    fn buffer(this: &TextFile) -> Value {
        this.buffer.clone()
    }

    #[getter]
    fn name(this: &TextFile) -> PyResult {
        get_attr(&this.buffer, "name")
    }

    #[getter]
    fn mode(this: This<TextFile>) -> PyResult {
        this.mode.clone().bound().ok_or_else(|| crate::runtime::class::missing_attribute(this.value, "mode".into()))
    }

    #[getter]
    fn encoding(this: &TextFile) -> PyResult<Text> {
        Ok(this.state()?.options.encoding.clone())
    }

    #[getter]
    fn errors(this: &TextFile) -> PyResult<Text> {
        Ok(this.state()?.options.errors.clone())
    }

    #[getter]
    fn line_buffering(this: &TextFile) -> PyResult<bool> {
        Ok(this.state()?.options.line_buffering)
    }

    #[getter]
    fn write_through(this: &TextFile) -> PyResult<bool> {
        Ok(this.state()?.options.write_through)
    }

    fn __repr__(this: &Value) -> PyResult<String> {
        guard_depth()?;
        let mut shown = format!("<{}", this.type_name());
        for attribute in ["name", "mode", "encoding"] {
            if let Some(value) = find_attr(this, attribute)? {
                shown += &format!(" {attribute}={}", ops::repr(&value)?);
            }
        }
        Ok(shown + ">")
    }
}
