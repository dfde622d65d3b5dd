//! Failed system calls as exceptions.

use std::io::{Error, ErrorKind};

use crate::runtime::prelude::*;

/// The C library's number for an error. Windows has codes of its own, which go by their kind.
fn errno_of(error: &Error) -> i32 {
    error.raw_os_error().filter(|_| cfg!(unix)).unwrap_or_else(|| match error.kind() {
        ErrorKind::NotFound => libc::ENOENT,
        ErrorKind::PermissionDenied => libc::EACCES,
        ErrorKind::AlreadyExists => libc::EEXIST,
        ErrorKind::BrokenPipe => libc::EPIPE,
        ErrorKind::IsADirectory => libc::EISDIR,
        ErrorKind::NotADirectory => libc::ENOTDIR,
        ErrorKind::DirectoryNotEmpty => libc::ENOTEMPTY,
        ErrorKind::StorageFull => libc::ENOSPC,
        ErrorKind::InvalidInput | ErrorKind::InvalidFilename => libc::EINVAL,
        _ => libc::EIO,
    })
}

fn message_of(error: &Error) -> String {
    let mut message =
        if cfg!(unix) { Error::from_raw_os_error(errno_of(error)).to_string() } else { error.to_string() };
    message.truncate(message.find(" (os error").unwrap_or(message.len()));
    message
}

pub fn strerror(errno: i32) -> String {
    if cfg!(unix) { message_of(&Error::from_raw_os_error(errno)) } else { format!("Error {errno}") }
}

/// As `str` shows an `OSError` that has no file name.
pub fn describe_os_error(error: &Error) -> String {
    format!("[Errno {}] {}", errno_of(error), message_of(error))
}

/// `OSError` itself picks the subclass for the number.
fn raise_os_error(errno: i32, message: String, path: Option<&Value>, other: Option<&Value>) -> Raised {
    let arguments = [errno.into(), message.into(), path.into(), Value::NONE, other.into()];
    let count = if other.is_some() { 5 } else { 2 + usize::from(path.is_some()) };
    call(&Exc::OSError.class().into(), &arguments[..count]).map_or_else(|raised| raised, Raised::new)
}

/// The `OSError` subclass for a failed system call.
#[cold]
pub fn os_error(error: &Error, path: Option<&Value>) -> Raised {
    raise_os_error(errno_of(error), message_of(error), path, None)
}

pub fn os_error_between(error: &Error, from: &Value, to: &Value) -> Raised {
    raise_os_error(errno_of(error), message_of(error), Some(from), Some(to))
}

pub fn errno_error(errno: i32, path: Option<&Value>) -> Raised {
    raise_os_error(errno, strerror(errno), path, None)
}

pub fn unsupported_operation() -> &'static Obj<Class> {
    thread_local!(static CLASS: OnceCell<&'static Obj<Class>> = const { OnceCell::new() });
    let bases = [Exc::OSError.class(), Exc::ValueError.class()];
    CLASS.with(|class| *class.get_or_init(|| Class::derive_builtin("io", "UnsupportedOperation", &bases, &[])))
}

#[cold]
pub fn unsupported(message: &str) -> Raised {
    call(&unsupported_operation().into(), &[message.into()]).map_or_else(|raised| raised, Raised::new)
}

#[cold]
pub fn closed_file() -> Raised {
    Exc::ValueError.raise("I/O operation on closed file.")
}

/// A file was used by code that ran in the middle of another operation on it.
#[cold]
pub fn reentered<E>(_: E) -> Raised {
    Exc::RuntimeError.raise("reentrant call inside a file operation")
}
