//! Binary streams. Python has five classes for them, which here are thin shells around one type.

use std::io::Cursor;

use super::base::{BufferedBase, Limit, RawBase, read_into};
use super::channel::{Access, BUFFER_BYTES, SharedChannel};
use super::device::Device;
use super::errors::unsupported;
use super::{TextFile, open};
use crate::runtime::class::LazyDict;
use crate::runtime::native::{HasDict, spec_of};
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::runtime::text::BytesLike;

native_type! {
    #[py("_BinaryFile", module("_io"))]
    pub struct BinaryFile {
        pub channel: SharedChannel,
        /// Unbound if it has none.
        pub name: Value,
        pub mode: &'static str,
    }
}

macro_rules! shells {
    ($($name:ident: $python_name:literal, $base:ty, $($methods:ident)*;)*) => {
        $(
            native_type! {
                #[py(
                    $python_name, module("_io"), base(class_of::<$base>), methods(&[CHANNEL, BINARY $(, $methods)*]),
                    inner(|shell| Some(shell.exact::<$name>()?.file.as_value())), next(next_line), subclassable, dict
                )]
                pub struct $name { file: Gc<BinaryFile>, attributes: LazyDict }
            }

            impl $name {
                pub fn around(file: BinaryFile) -> Value {
                    Self { file: Gc::new(file), attributes: LazyDict::default() }.into()
                }
            }

            impl HasDict for $name {
                fn dict(&self) -> Gc<Dict> {
                    self.attributes.get()
                }
            }
        )*

        /// What makes a shell of the same class as this one.
        fn shell_like(shell: &Value) -> Option<fn(BinaryFile) -> Value> {
            None$(.or(shell.exact::<$name>().map(|_| $name::around as fn(BinaryFile) -> Value)))*
        }
    };
}
shells! {
    FileIo: "FileIO", RawBase, NAMED FILE_IO;
    BufferedReader: "BufferedReader", BufferedBase, NAMED BUFFERED READER;
    BufferedWriter: "BufferedWriter", BufferedBase, NAMED BUFFERED WRITER;
    BufferedRandom: "BufferedRandom", BufferedBase, NAMED BUFFERED;
    BytesIo: "BytesIO", BufferedBase, BYTES_IO;
}

impl BinaryFile {
    /// The same file, if `stream` is one of these and cannot have overridden a method; otherwise a way to call it.
    pub fn over(stream: &Value) -> PyResult<BinaryFile> {
        if let Some(file) = stream.kind().and_then(|kind| spec_of(kind).inner?(stream)?.exact::<BinaryFile>()) {
            return Ok(file.with_channel(file.channel.clone()));
        }
        let can = |method| ops::is_true(&call_method(stream, method, &[])?);
        let access = Access { reads: can("readable")?, writes: can("writable")? };
        let (name, mode) =
            (find_attr(stream, "name")?.unwrap_or(Value::UNBOUND), if access.writes { "wb" } else { "rb" });
        Ok(BinaryFile { channel: SharedChannel::new(Device::Object(stream.clone()), access, 0), name, mode })
    }

    fn with_channel(&self, channel: SharedChannel) -> BinaryFile {
        BinaryFile { channel, name: self.name.clone(), mode: self.mode }
    }

    /// In the shell that `open` gives for its access.
    pub fn buffered(self, access: Access) -> Value {
        match (access.reads, access.writes) {
            (true, true) => BufferedRandom::around(self),
            (true, false) => BufferedReader::around(self),
            (false, _) => BufferedWriter::around(self),
        }
    }

    fn read(&self, limit: Limit, end_of: impl Fn(&[u8]) -> Option<usize>) -> PyResult<Bytes> {
        let mut bytes = Vec::new();
        self.channel.open()?.read(limit.0.unwrap_or(usize::MAX), &mut bytes, end_of)?;
        Ok(Bytes::new(bytes))
    }

    fn read_line(&self, limit: Limit) -> PyResult<Bytes> {
        if limit.0.is_none()
            && let Some(line) = self.channel.open()?.take_buffered_line()
        {
            return Ok(Bytes::new(line.to_vec()));
        }
        self.read(limit, |bytes| memchr::memchr(b'\n', bytes).map(|at| at + 1))
    }
}

pub fn fork(shell: &Value) -> Option<PyResult> {
    let (rebuild, file) = (shell_like(shell)?, shell.cast::<BinaryFile>()?);
    Some(file.channel.fork().map(|fork| fork.map_or_else(|| shell.clone(), |fork| rebuild(file.with_channel(fork)))))
}

fn next_line(shell: &Value) -> PyResult<Option<Value>> {
    let line = shell.cast::<BinaryFile>().map(|file| file.read_line(Limit(None))).transpose()?;
    Ok(line.filter(|line| !line.bytes.is_empty()).map(Value::from))
}

impl<'a> FromArg<'a> for &'a SharedChannel {
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        let text = value.cast::<TextFile>().map(|file| &file.channel);
        text.or_else(|| Some(&value.cast::<BinaryFile>()?.channel)).ok_or(Mismatch::Expected("a file"))
    }
}

natives! { pub CHANNEL for "_IOBase":
    #[getter]
    fn closed(this: &SharedChannel) -> PyResult<bool> {
        Ok(this.lock()?.is_closed())
    }

    /// Flush and close the file. Closing it again does nothing.
    fn close(this: &SharedChannel) -> PyResult<()> {
        this.lock()?.close()
    }

    /// Write out what is buffered.
    fn flush(this: &SharedChannel) -> PyResult<()> {
        this.open()?.flush()
    }

    fn readable(this: &SharedChannel) -> PyResult<bool> {
        Ok(this.open()?.access.reads)
    }

    fn writable(this: &SharedChannel) -> PyResult<bool> {
        Ok(this.open()?.access.writes)
    }

    fn seekable(this: &SharedChannel) -> PyResult<bool> {
        this.open()?.device.is_seekable()
    }

    fn isatty(this: &SharedChannel) -> PyResult<bool> {
        Ok(this.open()?.device.is_terminal())
    }

    fn fileno(this: &SharedChannel) -> PyResult {
        this.open()?.device.descriptor()
    }
}

natives! { BINARY for "_BufferedIOBase":
    /// Read size bytes, or all that remain.
    fn read(this: &BinaryFile, size: Limit, /) -> PyResult<Bytes> {
        this.read(size, |_| None)
    }

    fn read1(this: &BinaryFile, size: Limit, /) -> PyResult<Bytes> {
        this.read(size, |waiting| Some(waiting.len()))
    }

    /// Read up to and including the next newline.
    fn readline(this: &BinaryFile, size: Limit, /) -> PyResult<Bytes> {
        this.read_line(size)
    }

    /// Write the bytes, and return how many there were.
    fn write(this: &BinaryFile, data: &Value, /) -> PyResult<usize> {
        let (bytes, mut channel) = (BytesLike::require(data)?, this.channel.open()?);
        if !channel.access.writes {
            return Err(unsupported("write"));
        }
        let count = bytes.len();
        channel.write_with(move |output| {
            output.extend_from_slice(&bytes);
            Ok(())
        })?;
        Ok(count)
    }

    /// Move to an offset from the start (0), the current position (1) or the end (2).
    fn seek(this: &BinaryFile, offset: i64, whence: i64 = 0, /) -> PyResult<usize> {
        Ok(this.channel.open()?.seek(offset, whence)? as usize)
    }

    /// Return the current position.
    fn tell(this: &BinaryFile) -> PyResult<usize> {
        Ok(this.channel.open()?.tell()? as usize)
    }

    fn truncate(this: &BinaryFile, size: OrNone<i64>, /) -> PyResult<usize> {
        Ok(this.channel.open()?.truncate(size.0)? as usize)
    }
}

natives! { NAMED for "FileIO":
    #[getter]
    fn name(this: This<BinaryFile>) -> PyResult {
        this.name.clone().bound().ok_or_else(|| crate::runtime::class::missing_attribute(this.value, "name".into()))
    }

    #[getter]
    fn mode(this: &BinaryFile) -> &'static str {
        this.mode
    }
}

natives! { FILE_IO for "FileIO":
    #[new]
    fn new(file: &Value, mode: &str = "r", closefd: bool = true) -> PyResult {
        Ok(FileIo::around(open::open_binary(file, open::OpenMode::parse(mode)?, 0, closefd)?))
    }

    fn readinto(this: &Value, buffer: &Value, /) -> PyResult<usize> {
        read_into(this, buffer)
    }

    fn __repr__(this: &BinaryFile) -> PyResult<String> {
        if this.channel.lock()?.is_closed() {
            return Ok("<_io.FileIO [closed]>".to_owned());
        }
        let name = ops::repr(&this.name.clone().bound().into())?;
        Ok(format!("<_io.FileIO name={name} mode='{}' closefd=True>", this.mode))
    }
}

natives! { BUFFERED for "BufferedReader":
    /// Return some of the bytes that come next, without moving on.
    fn peek(this: &BinaryFile, _size: Limit, /) -> PyResult<Bytes> {
        Ok(Bytes::new(this.channel.open()?.peek()?.to_vec()))
    }

    #[getter]
    fn raw(this: &BinaryFile) -> Value {
        FileIo::around(this.with_channel(this.channel.clone()))
    }

    fn __repr__(this: This<BinaryFile>) -> PyResult<String> {
        let name = this.name.clone().bound().map(|name| ops::repr(&name)).transpose()?;
        Ok(format!("<{}{}>", this.value.type_name(), name.map(|name| format!(" name={name}")).unwrap_or_default()))
    }
}

fn buffer_over(raw: &Value, buffer_size: i64) -> PyResult<BinaryFile> {
    if buffer_size <= 0 {
        raise!(ValueError, "buffer size must be strictly positive");
    }
    BinaryFile::over(raw)
}

natives! { READER for "BufferedReader":
    #[new]
    fn new(raw: &Value, buffer_size: i64 = BUFFER_BYTES as i64) -> PyResult {
        buffer_over(raw, buffer_size).map(BufferedReader::around)
    }
}

natives! { WRITER for "BufferedWriter":
    #[new]
    fn new(raw: &Value, buffer_size: i64 = BUFFER_BYTES as i64) -> PyResult {
        buffer_over(raw, buffer_size).map(BufferedWriter::around)
    }
}

natives! { BYTES_IO for "BytesIO":
    #[new]
    fn new(.._args) -> Value {
        let channel = SharedChannel::new(Device::Memory(Cursor::default()), Access { reads: true, writes: true }, 0);
        BytesIo::around(BinaryFile { channel, name: Value::UNBOUND, mode: "rb+" })
    }

    fn __init__(this: &BinaryFile, initial_bytes: OrNone<&Value>) -> PyResult<()> {
        let bytes = initial_bytes.0.map(BytesLike::require).transpose()?.map(|bytes| bytes.to_vec());
        let mut channel = this.channel.lock()?;
        channel.device = Device::Memory(Cursor::new(bytes.unwrap_or_default()));
        channel.seek_to(0)
    }

    /// Return the whole content, wherever the position is.
    fn getvalue(this: &BinaryFile) -> PyResult<Bytes> {
        match &this.channel.open()?.device {
            Device::Memory(cursor) => Ok(Bytes::new(cursor.get_ref().clone())),
            _ => Err(unsupported("getvalue")),
        }
    }
}
