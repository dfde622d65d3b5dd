//! Files, the standard streams, and reporting errors on them.

use crate::runtime::prelude::*;

/// The `OSError` subclass for a failed system call.
pub fn os_error(error: &std::io::Error, _path: Option<&Value>) -> Raised {
    Exc::OSError.raise(error.to_string())
}

/// Writes to `sys.stdout`.
pub fn write_stdout(text: &str) -> PyResult<()> {
    print!("{text}");
    Ok(())
}

/// Echoes a value at the prompt, through `sys.displayhook`.
pub fn display(value: &Value) -> PyResult<()> {
    write_stdout(&ops::repr(value)?)
}

pub fn define_builtins(_namespace: &Dict) {}

/// Writes to `sys.stderr`.
pub fn write_stderr(text: &str) -> PyResult<()> {
    eprint!("{text}");
    Ok(())
}
