//! Standard input, output and error.

use std::io::{self, BufRead, Write};
use std::mem::ManuallyDrop;

use super::binary::BinaryFile;
use super::channel::{Access, BUFFER_BYTES, SharedChannel};
use super::device::Device;
use super::newline::Newline;
use super::text_file::TextOptions;
use super::{TextFile, console, os_error};
use crate::runtime::exec::check_interrupt;
use crate::runtime::import::sys_attribute;
use crate::runtime::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout = 1,
    Stderr = 2,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intercept {
    /// The text is written as well.
    Copy,
    Divert,
}

type Listener = Box<dyn FnMut(Stream, &str)>;

thread_local! {
    static STDIN_HAS_MORE: Cell<bool> = const { Cell::new(false) };
    static STDOUT: ManuallyDrop<OnceCell<SharedChannel>> = const { ManuallyDrop::new(OnceCell::new()) };
    static LISTENER: ManuallyDrop<RefCell<Option<(Intercept, Listener)>>> =
        const { ManuallyDrop::new(RefCell::new(None)) };
}

fn with_stdout(work: impl FnOnce(&mut super::channel::Channel) -> PyResult<()>) -> PyResult<()> {
    STDOUT.with(|stdout| stdout.get().map_or(Ok(()), |stdout| work(&mut *stdout.lock()?)))
}

/// Writes what is buffered for the real standard output, whatever `sys.stdout` is.
pub fn flush_stdout() -> PyResult<()> {
    with_stdout(|stdout| stdout.flush())
}

/// From now on, gives `listener` the text for the real standard output and error, as it is written.
/// The listener must not run Python.
pub fn intercept(how: Intercept, listener: Listener) {
    let unbuffered = with_stdout(|stdout| {
        stdout.capacity = 0;
        stdout.flush()
    });
    unbuffered.map_err(Raised::take).ok();
    LISTENER.with(|slot| slot.replace(Some((how, listener))));
}

impl Stream {
    pub fn emit(self, bytes: &[u8]) -> io::Result<()> {
        if self == Stream::Stderr {
            STDOUT.with(|stdout| stdout.get().map(SharedChannel::flush_quietly));
        }
        let how = LISTENER.with(|slot| {
            let mut slot = slot.try_borrow_mut().ok()?;
            let (how, listener) = slot.as_mut()?;
            listener(self, &String::from_utf8_lossy(bytes));
            Some(*how)
        });
        match self {
            _ if how == Some(Intercept::Divert) => Ok(()),
            Stream::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Stream::Stderr => io::stderr().write_all(bytes),
        }
    }
}

/// Ctrl-C does not end a read that has begun, so it must not begin until there is something to read.
#[cfg(unix)]
fn wait_for_input() -> PyResult<()> {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, poll};

    // A prompt that reads a pipe may have left lines in the buffer, where `poll` cannot see them.
    if sys_attribute("ps1").is_some() && !Device::Stdin.is_terminal() {
        return Ok(());
    }
    let (stdin, patience) = (io::stdin(), crate::runtime::clock::INTERRUPT_LATENCY.as_millis() as u16);
    while let Ok(0) | Err(nix::Error::EINTR) = poll(&mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)], patience) {
        check_interrupt()?;
    }
    Ok(())
}

/// Takes no more than a line, so that the prompt, which reads the same stream, misses nothing.
pub(super) fn read_stdin(into: &mut Vec<u8>) -> PyResult<()> {
    if !STDIN_HAS_MORE.get() {
        #[cfg(unix)]
        wait_for_input()?;
    }
    let mut stdin = io::stdin().lock();
    let waiting = stdin.fill_buf().map_err(|error| os_error(&error, None))?;
    let count = memchr::memchr(b'\n', waiting).map_or(waiting.len(), |at| at + 1);
    into.extend_from_slice(&waiting[..count]);
    STDIN_HAS_MORE.set(count < waiting.len());
    stdin.consume(count);
    check_interrupt()
}

pub(super) fn device_numbered(descriptor: i64) -> Option<Device> {
    match descriptor {
        0 => Some(Device::Stdin),
        1 => Some(Device::Output(Stream::Stdout)),
        2 => Some(Device::Output(Stream::Stderr)),
        _ => None,
    }
}

pub fn open_standard_streams(sys: &Dict, unbuffered: bool) {
    let streams = [
        ("stdin", Device::Stdin, "strict", 0),
        ("stdout", Device::Output(Stream::Stdout), "strict", if unbuffered { 0 } else { BUFFER_BYTES }),
        ("stderr", Device::Output(Stream::Stderr), "backslashreplace", 0),
    ];
    for (name, device, errors, capacity) in streams {
        let access = Access { reads: name == "stdin", writes: name != "stdin" };
        let options = TextOptions {
            encoding: Text::new("utf-8"),
            errors: Text::new(errors),
            newline: if cfg!(windows) { Newline::Universal } else { Newline::Only("\n") },
            line_buffering: name == "stderr" || capacity > 0 && device.is_terminal(),
            write_through: unbuffered,
        };
        let channel = SharedChannel::new(device, access, capacity);
        if name == "stdout" {
            STDOUT.with(|stdout| stdout.set(channel.clone()).ok());
        }
        let mode = if access.reads { "rb" } else { "wb" };
        let buffer = BinaryFile { channel, name: format!("<{name}>").into(), mode }.buffered(access);
        let stream = Value::from(TextFile::new(buffer, options, mode[..1].into()).map_err(Raised::take).ok());
        sys.set_name(&*format!("__{name}__"), &stream);
        sys.set_name(name, stream);
    }
}

/// `sys.stdin`, `sys.stdout` or `sys.stderr`.
#[inline]
pub(super) fn current_stream(name: &str) -> PyResult {
    sys_attribute(name).ok_or_else(|| Exc::RuntimeError.raise(format!("lost sys.{name}")))
}

/// `stream.write(text)`, where `None` is a stream that takes nothing.
#[inline]
pub(super) fn write_to(stream: &Value, text: &str) -> PyResult<()> {
    match TextFile::unchanged(stream) {
        Some(file) => file.write(text),
        None if stream.is_none() => Ok(()),
        None => call_method(stream, "write", &[text.into()]).map(drop),
    }
}

/// Writes to `sys.stdout`.
pub fn write_stdout(text: &str) -> PyResult<()> {
    write_to(&current_stream("stdout")?, text)
}

/// Writes to `sys.stderr`.
pub fn write_stderr(text: &str) -> PyResult<()> {
    write_to(&current_stream("stderr")?, text)
}

/// Echoes a value at the prompt, through `sys.displayhook`.
pub fn display(value: &Value) -> PyResult<()> {
    match sys_attribute("displayhook") {
        Some(hook) => call(&hook, std::slice::from_ref(value)).map(drop),
        None => console::echo(value),
    }
}
