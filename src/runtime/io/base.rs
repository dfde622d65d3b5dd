//! The abstract stream classes, whose methods work through whatever a subclass defines.

use super::errors::{closed_file, unsupported};
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::runtime::text::BytesLike;
use crate::runtime::text::MemoryView;

/// How much to read: `None` or a negative number means all.
#[derive(Clone, Copy)]
pub struct Limit(pub Option<usize>);

impl FromArg<'_> for Limit {
    const OPTIONAL: bool = true;

    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        if value.is_none() {
            return Self::omitted();
        }
        if value.small_int().is_none() && value.class().lookup("__index__").is_none() {
            let message = format!("argument should be integer or None, not '{}'", value.type_name());
            return Err(Exc::TypeError.raise(message).into());
        }
        Ok(Limit(Index::from_arg(value)?.0.try_into().ok()))
    }

    fn omitted() -> Result<Self, Mismatch> {
        Ok(Limit(None))
    }
}

native_type! {
    #[py("_IOBase", module("_io"), methods(&[IO_BASE]), subclassable, wrapped)]
    pub struct IoBase { is_closed: Cell<bool> }
}

macro_rules! abstract_streams {
    ($($name:ident: $python_name:literal, $methods:ident;)*) => {$(
        native_type! {
            #[py($python_name, module("_io"), base(class_of::<IoBase>), methods(&[$methods]), subclassable)]
            pub struct $name {}
        }
    )*};
}
abstract_streams! {
    RawBase: "_RawIOBase", RAW_BASE;
    BufferedBase: "_BufferedIOBase", BUFFERED_BASE;
    TextBase: "_TextIOBase", TEXT_BASE;
}

fn require_open(stream: &Value) -> PyResult<()> {
    if ops::is_true(&get_attr(stream, "closed")?)? { Err(closed_file()) } else { Ok(()) }
}

fn read_some(stream: &Value, most: usize) -> PyResult<Vec<u8>> {
    Ok(BytesLike::require(&call_method(stream, "read", &[most.into()])?)?.to_vec())
}

natives! { IO_BASE for "_IOBase":
    #[new]
    fn new(.._args) -> IoBase {
        IoBase { is_closed: Cell::new(false) }
    }

    fn __enter__(this: Value) -> PyResult {
        require_open(&this).map(|()| this)
    }

    fn __exit__(this: &Value, *_exception) -> PyResult {
        call_method(this, "close", &[])
    }

    fn __iter__(this: Value) -> PyResult {
        require_open(&this).map(|()| this)
    }

    fn __next__(this: &Value) -> PyResult {
        let line = call_method(this, "readline", &[])?;
        if ops::len(&line)? == 0 { Err(Exc::StopIteration.raise_bare()) } else { Ok(line) }
    }

    #[getter]
    fn closed(this: &IoBase) -> bool {
        this.is_closed.get()
    }

    /// Flush and close the stream. Closing it again does nothing.
    fn close(this: This<IoBase>) -> PyResult<()> {
        let flushed = if this.is_closed.get() { Ok(()) } else { call_method(this.value, "flush", &[]).map(drop) };
        this.is_closed.set(true);
        flushed
    }

    fn flush(this: &Value) -> PyResult<()> {
        require_open(this)
    }

    fn isatty(this: &Value) -> PyResult<bool> {
        require_open(this).map(|()| false)
    }

    fn readline(this: &Value, size: Limit, /) -> PyResult<Bytes> {
        let mut line = Vec::new();
        while line.last() != Some(&b'\n') && size.0.is_none_or(|size| line.len() < size) {
            let Some(&byte) = read_some(this, 1)?.first() else { break };
            line.push(byte);
        }
        Ok(Bytes::new(line))
    }

    /// Return a list of the remaining lines, stopping once they exceed hint in size.
    fn readlines(this: &Value, hint: Limit, /) -> PyResult<Vec<Value>> {
        let Some(mut room) = hint.0.filter(|&hint| hint > 0) else { return ops::collect(this) };
        let mut lines = Vec::new();
        ops::find(this, |line| {
            let left = room.checked_sub(ops::len(&line)?);
            lines.push(line);
            room = left.unwrap_or(0);
            Ok(left.is_none().then_some(()))
        })?;
        Ok(lines)
    }

    /// Write each item. No line endings are added.
    fn writelines(this: &Value, lines: &Value, /) -> PyResult<()> {
        require_open(this)?;
        let write = get_attr(this, "write")?;
        ops::for_each(lines, |line| call(&write, &[line]).map(drop))
    }

    fn readable(_this: &Value) -> bool {
        false
    }

    fn writable(_this: &Value) -> bool {
        false
    }

    fn seekable(_this: &Value) -> bool {
        false
    }

    fn tell(this: &Value) -> PyResult {
        call_method(this, "seek", &[0.into(), 1.into()])
    }

    fn seek(_this: &Value, *_arguments) -> PyResult {
        Err(unsupported("seek"))
    }

    fn truncate(_this: &Value, *_arguments) -> PyResult {
        Err(unsupported("truncate"))
    }

    fn fileno(_this: &Value) -> PyResult {
        Err(unsupported("fileno"))
    }

    fn write(_this: &Value, _data: &Value, /) -> PyResult {
        Err(unsupported("write"))
    }

    fn read(_this: &Value, _size: Limit, /) -> PyResult {
        Err(unsupported("read"))
    }
}

natives! { RAW_BASE for "_RawIOBase":
    fn read(this: &Value, size: Limit, /) -> PyResult {
        let Some(size) = size.0 else { return call_method(this, "readall", &[]) };
        let space = call(&crate::runtime::builtins::builtins().get_name("bytearray").into(), &[size.into()])?;
        let count = call_method(this, "readinto", std::slice::from_ref(&space))?;
        if count.is_none() {
            return Ok(count);
        }
        let count = crate::runtime::numbers::to_i64(&count)?;
        let space = BytesLike::require(&space)?;
        let Some(bytes) = space.get(..count as usize) else {
            raise!(ValueError, "readinto returned {count} outside buffer size {size}");
        };
        Ok(Bytes::new(bytes.to_vec()).into())
    }

    fn readall(this: &Value) -> PyResult<Bytes> {
        let mut all = Vec::new();
        loop {
            let more = read_some(this, super::BUFFER_BYTES)?;
            if more.is_empty() {
                return Ok(Bytes::new(all));
            }
            reserve(all.len() + more.len(), 1)?;
            all.extend(more);
        }
    }
}

/// `readinto`, through the stream's `read`.
pub fn read_into(stream: &Value, space: &Value) -> PyResult<usize> {
    let Some(view) = MemoryView::of_writable_bytes(space) else {
        raise!(TypeError, "readinto() argument must be read-write bytes-like object, not {}", space.type_name());
    };
    let bytes = read_some(stream, view.byte_count())?;
    view.write_bytes(0, &bytes).map(|()| bytes.len().min(view.byte_count()))
}

natives! { BUFFERED_BASE for "_BufferedIOBase":
    fn readinto(this: &Value, buffer: &Value, /) -> PyResult<usize> {
        read_into(this, buffer)
    }
}

natives! { TEXT_BASE for "_TextIOBase":
    fn readline(_this: &Value, _size: Limit, /) -> PyResult {
        Err(unsupported("readline"))
    }

    #[getter]
    fn encoding(_this: &Value) -> () {}

    #[getter]
    fn errors(_this: &Value) -> () {}
}
