//! Where bytes come from and go to, unbuffered.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Seek, SeekFrom, Write};
use std::rc::Rc;

use super::errors::{errno_error, os_error, unsupported};
use super::standard::{self, Stream};
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::runtime::text::BytesLike;

#[derive(Clone)]
pub enum Device {
    Disk(Disk),
    /// A file that cannot seek.
    Pipe(Rc<File>),
    Stdin,
    Output(Stream),
    Memory(Cursor<Vec<u8>>),
    /// A stream written in Python. The collector does not see it, so a cycle through it is never freed.
    Object(Value),
    Closed,
}

/// Clones share the descriptor, but each has its own offset.
#[derive(Clone)]
pub struct Disk {
    file: Rc<File>,
    /// Where the operating system's offset is, so that a lone reader never has to seek.
    shared_offset: Rc<Cell<u64>>,
    offset: u64,
    appends: bool,
}

impl Disk {
    fn transfer(&mut self, operation: impl FnOnce(&File) -> io::Result<usize>) -> io::Result<usize> {
        if self.shared_offset.get() != self.offset {
            self.seek(SeekFrom::Start(self.offset))?;
        }
        let count = operation(&self.file)?;
        self.offset += count as u64;
        self.shared_offset.set(self.offset);
        Ok(count)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.transfer(|mut file| file.write_all(bytes).map(|()| bytes.len()))?;
        if self.appends { self.seek(SeekFrom::Current(0)).map(drop) } else { Ok(()) }
    }

    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.offset = (&*self.file).seek(to)?;
        self.shared_offset.set(self.offset);
        Ok(self.offset)
    }
}

fn checked<T>(result: io::Result<T>) -> PyResult<T> {
    result.map_err(|error| os_error(&error, None))
}

#[cfg(unix)]
pub fn descriptor_of(file: &File) -> i64 {
    std::os::fd::AsRawFd::as_raw_fd(file).into()
}

#[cfg(windows)]
pub fn descriptor_of(file: &File) -> i64 {
    std::os::windows::io::AsRawHandle::as_raw_handle(file) as i64
}

impl Device {
    pub fn of_file(mut file: File, appends: bool) -> Device {
        match file.seek(if appends { SeekFrom::End(0) } else { SeekFrom::Current(0) }) {
            Ok(offset) => {
                Device::Disk(Disk { file: file.into(), shared_offset: Cell::new(offset).into(), offset, appends })
            }
            Err(_) => Device::Pipe(file.into()),
        }
    }

    /// Makes one attempt to read, and adds at most `most` bytes. None are added at the end of the file.
    pub fn read(&mut self, most: usize, into: &mut Vec<u8>) -> PyResult<()> {
        let mut fill = |read: &mut dyn FnMut(&mut [u8]) -> io::Result<usize>| {
            let start = into.len();
            into.resize(start + most, 0);
            let count = read(&mut into[start..]);
            into.truncate(start + count.as_ref().map_or(0, |&count| count));
            checked(count).map(drop)
        };
        match self {
            Device::Disk(disk) => fill(&mut |space| disk.transfer(|mut file| file.read(space))),
            Device::Pipe(file) => fill(&mut |space| (&**file).read(space)),
            Device::Memory(cursor) => fill(&mut |space| cursor.read(space)),
            Device::Stdin => standard::read_stdin(into),
            Device::Object(stream) => {
                let bytes = call_method(stream, "read", &[most.into()])?;
                into.extend_from_slice(&BytesLike::require(&bytes)?);
                Ok(())
            }
            Device::Output(_) | Device::Closed => Err(errno_error(libc::EBADF, None)),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> PyResult<()> {
        match self {
            Device::Memory(cursor) => reserve((cursor.position() as usize).saturating_add(bytes.len()), 1)?,
            Device::Object(stream) => {
                return call_method(stream, "write", &[Bytes::new(bytes.to_vec()).into()]).map(drop);
            }
            _ => {}
        }
        checked(self.write_natively(bytes))
    }

    /// It makes no values, so a destructor can call it.
    pub fn write_natively(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Device::Disk(disk) => disk.write(bytes),
            Device::Pipe(file) => (&**file).write_all(bytes),
            Device::Memory(cursor) => cursor.write_all(bytes),
            Device::Output(stream) => stream.emit(bytes),
            Device::Stdin | Device::Object(_) | Device::Closed => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    pub fn is_seekable(&self) -> PyResult<bool> {
        match self {
            Device::Object(stream) => ops::is_true(&call_method(stream, "seekable", &[])?),
            _ => Ok(matches!(self, Device::Disk(_) | Device::Memory(_))),
        }
    }

    pub fn position(&self) -> PyResult<u64> {
        match self {
            Device::Disk(disk) => Ok(disk.offset),
            Device::Memory(cursor) => Ok(cursor.position()),
            Device::Object(stream) => {
                Ok(crate::runtime::numbers::to_i64(&call_method(stream, "tell", &[])?)?.max(0) as u64)
            }
            _ => Err(unsupported("underlying stream is not seekable")),
        }
    }

    pub fn seek_to(&mut self, position: u64) -> PyResult<()> {
        match self {
            Device::Disk(disk) => disk.offset = position,
            Device::Memory(cursor) => cursor.set_position(position),
            Device::Object(stream) => drop(call_method(stream, "seek", &[(position as usize).into()])?),
            _ => return Err(unsupported("underlying stream is not seekable")),
        }
        Ok(())
    }

    pub fn seek_to_end(&mut self) -> PyResult<()> {
        match self {
            Device::Disk(disk) => checked(disk.seek(SeekFrom::End(0))).map(drop),
            Device::Memory(cursor) => checked(cursor.seek(SeekFrom::End(0))).map(drop),
            Device::Object(stream) => call_method(stream, "seek", &[0.into(), 2.into()]).map(drop),
            _ => Err(unsupported("underlying stream is not seekable")),
        }
    }

    pub fn truncate(&mut self, size: u64) -> PyResult<()> {
        match self {
            Device::Disk(disk) => return checked(disk.file.set_len(size)),
            Device::Memory(cursor) => cursor.get_mut().truncate(size as usize),
            Device::Object(stream) => drop(call_method(stream, "truncate", &[(size as usize).into()])?),
            _ => return Err(errno_error(libc::EINVAL, None)),
        }
        Ok(())
    }

    pub fn descriptor(&self) -> PyResult {
        match self {
            Device::Disk(Disk { file, .. }) | Device::Pipe(file) => Ok(descriptor_of(file).into()),
            Device::Stdin => Ok(0.into()),
            Device::Output(stream) => Ok((*stream as i32).into()),
            Device::Object(stream) => call_method(stream, "fileno", &[]),
            Device::Memory(_) | Device::Closed => Err(unsupported("fileno")),
        }
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Device::Pipe(file) => file.is_terminal(),
            Device::Stdin => io::stdin().is_terminal(),
            Device::Output(Stream::Stdout) => io::stdout().is_terminal(),
            Device::Output(Stream::Stderr) => io::stderr().is_terminal(),
            _ => false,
        }
    }
}
