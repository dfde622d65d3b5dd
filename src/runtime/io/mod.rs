//! Files, the standard streams, and reporting errors on them.
//!
//! A [`Device`](device::Device) moves bytes, a [`Channel`](channel::Channel) buffers them, and the Python
//! types share a channel: a text file and its `buffer` are two views of one.

mod base;
mod binary;
mod channel;
mod console;
mod device;
mod errors;
mod newline;
mod open;
mod path;
mod standard;
mod string_io;
mod text_file;
mod text_reader;

pub use base::{BufferedBase, IoBase, RawBase, TextBase};
pub use binary::{BufferedRandom, BufferedReader, BufferedWriter, BytesIo, FileIo};
pub use channel::{BUFFER_BYTES, flush_open_files};
pub use console::DISPLAY_HOOK;
pub use errors::{describe_os_error, errno_error, os_error, os_error_between, strerror, unsupported_operation};
pub use open::{lend_descriptor, take_descriptor};
pub use path::{FilePath, fspath, path_value};
pub use standard::{
    Intercept, Stream, display, flush_stdout, intercept, open_standard_streams, write_stderr, write_stdout,
};
pub use string_io::StringIo;
pub use text_file::TextFile;

use crate::runtime::native::define_all;
use crate::runtime::prelude::*;

pub fn define_builtins(namespace: &Dict) {
    define_all(namespace, console::BUILTINS, None);
    define_all(namespace, open::BUILTINS, None);
    console::define_prompt_helpers(namespace);
}

/// A file for a forked generator: an independent reader at the same offset. `None` if the value is not a file.
pub fn fork_file(value: &Value) -> Option<PyResult> {
    if let Some(text) = value.exact::<TextFile>() {
        return Some(text.fork());
    }
    value.exact::<StringIo>().map(|text| Ok(text.shallow_copy().into())).or_else(|| binary::fork(value))
}
