//! What a program can see of the interpreter's end. The heap itself is left for the operating system to free.

use crate::runtime::prelude::*;
use crate::runtime::{exec, io};

/// CPython's status when the last of the output cannot be written.
const OUTPUT_LOST: u8 = 120;

pub fn finish(status: u8) -> u8 {
    exec::run_finalisers();
    io::flush_open_files();
    let Err(error) = io::flush_stdout().map_err(Raised::take) else { return status };
    let reason = ops::str(&error).map_err(Raised::take).unwrap_or_else(|_| Text::new(""));
    let message = format!("Exception ignored while flushing sys.stdout:\n{}: {reason}\n", error.type_name());
    io::write_stderr(&message).map_err(Raised::take).ok();
    OUTPUT_LOST
}
