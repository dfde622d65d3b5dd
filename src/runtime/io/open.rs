//! The built-in `open`.

use std::fs::{File, OpenOptions};
use std::io::ErrorKind;

use super::binary::{BinaryFile, FileIo};
use super::channel::{Access, BUFFER_BYTES, SharedChannel};
use super::device::{Device, descriptor_of};
use super::text_file::TextOptions;
use super::{FilePath, TextFile, errno_error, os_error, standard};
use crate::runtime::prelude::*;

thread_local! {
    /// Files that the program knows only by number, as from `tempfile.mkstemp`.
    static DESCRIPTORS: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) };
}

pub fn lend_descriptor(file: File) -> i64 {
    let descriptor = descriptor_of(&file);
    DESCRIPTORS.with_borrow_mut(|files| files.push(file));
    descriptor
}

/// The file with this number. If `keep`, the number stays open and the file is a duplicate.
pub fn take_descriptor(descriptor: i64, keep: bool) -> PyResult<File> {
    let file = DESCRIPTORS.with_borrow_mut(|files| {
        let at = files.iter().position(|file| descriptor_of(file) == descriptor)?;
        Some(if keep { files[at].try_clone() } else { Ok(files.swap_remove(at)) })
    });
    file.ok_or_else(|| errno_error(libc::EBADF, None))?.map_err(|error| os_error(&error, None))
}

#[derive(Clone, Copy)]
pub struct OpenMode {
    /// `r`, `w`, `a` or `x`.
    action: char,
    updates: bool,
    is_binary: bool,
}

impl OpenMode {
    pub fn parse(mode: &str) -> PyResult<OpenMode> {
        if mode.char_indices().any(|(at, letter)| !"rwaxbt+".contains(letter) || mode[..at].contains(letter)) {
            raise!(ValueError, "invalid mode: '{mode}'");
        }
        if mode.contains('b') && mode.contains('t') {
            raise!(ValueError, "can't have text and binary mode at once");
        }
        let mut actions = mode.chars().filter(|&letter| "rwax".contains(letter));
        match (actions.next(), actions.next()) {
            (Some(action), None) => Ok(OpenMode { action, updates: mode.contains('+'), is_binary: mode.contains('b') }),
            (Some(_), Some(_)) => raise!(ValueError, "must have exactly one of create/read/write/append mode"),
            _ => raise!(ValueError, "Must have exactly one of create/read/write/append mode and at most one plus"),
        }
    }

    fn access(self) -> Access {
        Access { reads: self.action == 'r' || self.updates, writes: self.action != 'r' || self.updates }
    }

    /// As a binary file reports it.
    fn spelling(self) -> &'static str {
        let spellings = match self.action {
            'r' => ["rb", "rb+"],
            'w' => ["wb", "rb+"],
            'a' => ["ab", "ab+"],
            _ => ["xb", "xb+"],
        };
        spellings[usize::from(self.updates)]
    }

    fn open(self, path: &std::path::Path) -> std::io::Result<File> {
        let Access { reads, writes } = self.access();
        let mut options = OpenOptions::new();
        options.read(reads).write(writes).append(self.action == 'a').truncate(self.action == 'w');
        let file = options.create(self.action != 'r').create_new(self.action == 'x').open(path)?;
        if !writes && file.metadata()?.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(file)
    }
}

pub fn open_binary(file: &Value, mode: OpenMode, capacity: usize, closefd: bool) -> PyResult<BinaryFile> {
    let of_file = |file| Device::of_file(file, mode.action == 'a');
    let (device, name) = match file.small_int() {
        Some(number) => match standard::device_numbered(number) {
            Some(device) => (device, file.clone()),
            None => (of_file(take_descriptor(number, !closefd)?), file.clone()),
        },
        None if !closefd => raise!(ValueError, "Cannot use closefd=False with file name"),
        None => {
            let path = FilePath::new(file)?;
            (of_file(path.attempt(|path| mode.open(path))?), path.value)
        }
    };
    Ok(BinaryFile { channel: SharedChannel::new(device, mode.access(), capacity), name, mode: mode.spelling() })
}

natives! { pub BUILTINS for "":
    /// Open a file and return a stream. Looping over a stream reads one line at a time.
    fn open(
        file: &Value, mode: &str = "r", buffering: i64 = -1, encoding: OrNone<&Text>, errors: OrNone<&Text>,
        newline: OrNone<&str>, closefd: bool = true, opener: OrNone<&Value>
    ) -> PyResult {
        let parsed = OpenMode::parse(mode)?;
        if opener.0.is_some() {
            raise!(NotImplementedError, "pykont's open() does not support the opener argument");
        }
        let capacity = if buffering < 0 || buffering == 1 { BUFFER_BYTES } else { buffering as usize };
        if parsed.is_binary {
            let given = [
                ("an encoding", encoding.0.is_some()),
                ("an errors", errors.0.is_some()),
                ("a newline", newline.0.is_some()),
            ];
            if let Some((argument, _)) = given.into_iter().find(|&(_, is_given)| is_given) {
                raise!(ValueError, "binary mode doesn't take {argument} argument");
            }
            let binary = open_binary(file, parsed, capacity, closefd)?;
            return Ok(if buffering == 0 { FileIo::around(binary) } else { binary.buffered(parsed.access()) });
        }
        if buffering == 0 {
            raise!(ValueError, "can't have unbuffered text I/O");
        }
        let mut options = TextOptions::new(encoding.0, errors.0, newline.0)?;
        options.line_buffering = buffering == 1;
        let buffer = open_binary(file, parsed, capacity, closefd)?.buffered(parsed.access());
        Ok(TextFile::new(buffer, options, mode.into())?.into())
    }
}
