//! Buffering for a device.

use std::cell::RefMut;
use std::rc::{Rc, Weak};

use super::describe_os_error;
use super::device::Device;
use super::errors::{closed_file, errno_error, reentered, unsupported};
use super::standard::Stream;
use crate::runtime::exec::check_interrupt;
use crate::runtime::prelude::*;

pub const BUFFER_BYTES: usize = 128 << 10;
/// Reads start this small and double, so that small files and random access stay cheap.
const FIRST_READ_BYTES: usize = 4 << 10;

thread_local! {
    static WRITERS: RefCell<Vec<Weak<RefCell<Channel>>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy)]
pub struct Access {
    pub reads: bool,
    pub writes: bool,
}

/// At most one of `input` and `output` has bytes waiting, unless the device cannot seek.
pub struct Channel {
    pub device: Device,
    pub access: Access,
    input: Vec<u8>,
    taken: usize,
    read_bytes: usize,
    output: Vec<u8>,
    /// Output is written once there is this much.
    pub capacity: usize,
}

/// A borrow of it may last across Python code, so a second one raises instead of panicking.
#[derive(Clone)]
pub struct SharedChannel(Rc<RefCell<Channel>>);
holds_no_values!(SharedChannel);

impl SharedChannel {
    pub fn new(device: Device, access: Access, capacity: usize) -> Self {
        let capacity = if matches!(device, Device::Memory(_) | Device::Object(_)) { 0 } else { capacity };
        let (input, output, read_bytes) = (Vec::new(), Vec::new(), FIRST_READ_BYTES);
        let channel = Rc::new(RefCell::new(Channel { device, access, input, taken: 0, read_bytes, output, capacity }));
        if access.writes && capacity > 0 {
            WRITERS.with_borrow_mut(|writers| {
                if writers.len() == writers.capacity() {
                    writers.retain(|writer| writer.strong_count() > 0);
                    writers.reserve(writers.len());
                }
                writers.push(Rc::downgrade(&channel));
            });
        }
        Self(channel)
    }

    /// Even if it is closed.
    #[inline]
    pub fn lock(&self) -> PyResult<RefMut<'_, Channel>> {
        self.0.try_borrow_mut().map_err(reentered)
    }

    #[inline]
    pub fn open(&self) -> PyResult<RefMut<'_, Channel>> {
        let channel = self.lock()?;
        if channel.is_closed() { Err(closed_file()) } else { Ok(channel) }
    }

    /// Writes what is buffered if it can. A failure is left for the next write to find.
    pub fn flush_quietly(&self) {
        if let Ok(mut channel) = self.0.try_borrow_mut() {
            let Channel { device, output, .. } = &mut *channel;
            if !output.is_empty() && device.write_natively(output).is_ok() {
                output.clear();
            }
        }
    }

    /// `None` for a standard stream, which forks share.
    pub fn fork(&self) -> PyResult<Option<SharedChannel>> {
        let channel = self.lock()?;
        let mut device = match &channel.device {
            Device::Stdin | Device::Output(_) => return Ok(None),
            Device::Disk(_) if channel.access.writes => {
                raise!(TypeError, "cannot fork a file that is open for writing")
            }
            Device::Pipe(_) | Device::Object(_) => {
                raise!(TypeError, "cannot fork a pipe or stream, as it can be read only once")
            }
            device => device.clone(),
        };
        if !channel.is_closed() {
            device.seek_to(channel.tell()?)?;
        }
        Ok(Some(SharedChannel::new(device, channel.access, channel.capacity)))
    }
}

/// Writes what is buffered for every file that is still open, as the interpreter ends.
pub fn flush_open_files() {
    for writer in WRITERS.take().iter().filter_map(Weak::upgrade) {
        if let Ok(mut channel) = writer.try_borrow_mut() {
            channel.flush_finally();
        }
    }
}

impl Channel {
    #[inline]
    pub fn is_closed(&self) -> bool {
        matches!(self.device, Device::Closed)
    }

    fn unread(&self) -> usize {
        self.input.len() - self.taken
    }

    /// The bytes that come next, without taking them. They are empty only at the end of the file.
    #[inline]
    pub fn peek(&mut self) -> PyResult<&[u8]> {
        if self.unread() == 0 {
            self.refill()?;
        }
        Ok(&self.input[self.taken..])
    }

    fn refill(&mut self) -> PyResult<()> {
        if !self.access.reads {
            return Err(unsupported("read"));
        }
        check_interrupt()?;
        self.write_output()?;
        self.input.clear();
        self.taken = 0;
        self.device.read(self.read_bytes, &mut self.input)?;
        if self.input.len() == self.read_bytes {
            self.read_bytes = (self.read_bytes * 2).min(BUFFER_BYTES);
        }
        Ok(())
    }

    /// Moves bytes to `into` until there are `limit` more, or the file ends, or `end_of` finds where to stop.
    pub fn read(
        &mut self,
        mut limit: usize,
        into: &mut Vec<u8>,
        end_of: impl Fn(&[u8]) -> Option<usize>,
    ) -> PyResult<()> {
        while limit > 0 {
            let waiting = self.peek()?;
            let waiting = &waiting[..waiting.len().min(limit)];
            let end = end_of(waiting);
            let count = end.unwrap_or(waiting.len());
            reserve(into.len() + count, 1)?;
            into.extend_from_slice(&waiting[..count]);
            self.taken += count;
            limit -= count;
            if end.is_some() || count == 0 {
                break;
            }
        }
        Ok(())
    }

    /// The next line, if all of it is in the buffer.
    #[inline]
    pub fn take_buffered_line(&mut self) -> Option<&[u8]> {
        let start = self.taken;
        self.taken += memchr::memchr(b'\n', &self.input[start..])? + 1;
        Some(&self.input[start..self.taken])
    }

    /// Lets `append` add to the output.
    #[inline]
    pub fn write_with(&mut self, append: impl FnOnce(&mut Vec<u8>) -> PyResult<()>) -> PyResult<()> {
        if self.unread() > 0 && self.device.is_seekable()? {
            self.seek_to(self.tell()?)?;
        }
        append(&mut self.output)?;
        if self.output.len() >= self.capacity { self.write_output() } else { Ok(()) }
    }

    fn write_output(&mut self) -> PyResult<()> {
        if self.output.is_empty() {
            return Ok(());
        }
        // Output that failed is dropped, so that the error is reported once.
        let written = self.device.write(&self.output);
        self.output.clear();
        self.output.shrink_to(2 * BUFFER_BYTES);
        written
    }

    pub fn flush(&mut self) -> PyResult<()> {
        self.write_output()?;
        match &self.device {
            Device::Object(stream) => call_method(stream, "flush", &[]).map(drop),
            _ => Ok(()),
        }
    }

    /// For when no one is left to catch an exception.
    fn flush_finally(&mut self) {
        let output = std::mem::take(&mut self.output);
        if !output.is_empty()
            && let Err(error) = self.device.write_natively(&output)
        {
            let message = format!("Exception ignored while finalizing file:\nOSError: {}\n", describe_os_error(&error));
            Stream::Stderr.emit(message.as_bytes()).ok();
        }
    }

    pub fn close(&mut self) -> PyResult<()> {
        let written = self.write_output();
        (self.input, self.taken, self.output) = (Vec::new(), 0, Vec::new());
        match std::mem::replace(&mut self.device, Device::Closed) {
            Device::Object(stream) => call_method(&written.map(|()| stream)?, "close", &[]).map(drop),
            _ => written,
        }
    }

    pub fn tell(&self) -> PyResult<u64> {
        Ok(self.device.position()?.saturating_add(self.output.len() as u64).saturating_sub(self.unread() as u64))
    }

    pub fn seek_to(&mut self, position: u64) -> PyResult<()> {
        self.write_output()?;
        self.device.seek_to(position)?;
        (self.taken, self.read_bytes) = (self.input.len(), FIRST_READ_BYTES);
        Ok(())
    }

    pub fn seek(&mut self, offset: i64, whence: i64) -> PyResult<u64> {
        let is_memory = matches!(self.device, Device::Memory(_));
        let base = match whence {
            0 if offset < 0 && is_memory => raise!(ValueError, "negative seek value {offset}"),
            0 => 0,
            1 => self.tell()?,
            2 => {
                self.seek_to(0)?;
                self.device.seek_to_end()?;
                self.device.position()?
            }
            _ if is_memory => raise!(ValueError, "invalid whence ({whence}, should be 0, 1 or 2)"),
            _ => raise!(ValueError, "whence value {whence} unsupported"),
        };
        let position = base.checked_add_signed(offset).or(is_memory.then_some(0));
        let position = position.ok_or_else(|| errno_error(libc::EINVAL, None))?;
        self.seek_to(position).map(|()| position)
    }

    /// Cuts the file at `size`, or else where it is.
    pub fn truncate(&mut self, size: Option<i64>) -> PyResult<u64> {
        if !self.access.writes {
            return Err(unsupported("truncate"));
        }
        let position = self.tell()?;
        let Ok(size) = size.map_or(Ok(position), u64::try_from) else {
            raise!(ValueError, "negative size value {}", size.unwrap_or_default());
        };
        self.seek_to(position)?;
        self.device.truncate(size).map(|()| size)
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.flush_finally();
    }
}
