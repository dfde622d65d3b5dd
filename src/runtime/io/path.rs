//! File names as arguments.

use std::path::{Path, PathBuf};

use super::os_error;
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::runtime::text::BytesLike;

/// A `str`, `bytes` or `os.PathLike` argument.
pub struct FilePath {
    pub path: PathBuf,
    /// The `str` or `bytes`, for error messages.
    pub value: Value,
}

impl FilePath {
    pub fn new(value: &Value) -> PyResult<FilePath> {
        let value = fspath(value)?;
        let path = match BytesLike::of(&value) {
            Some(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            None => value.as_str().unwrap_or_default().to_owned(),
        };
        if path.contains('\0') {
            raise!(ValueError, "embedded null byte");
        }
        Ok(FilePath { path: path.into(), value })
    }

    /// Makes a system call on the path, and names it in any error.
    pub fn attempt<'a, T>(&'a self, operation: impl FnOnce(&'a Path) -> std::io::Result<T>) -> PyResult<T> {
        operation(&self.path).map_err(|error| os_error(&error, Some(&self.value)))
    }
}

impl FromArg<'_> for FilePath {
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        Ok(FilePath::new(value)?)
    }
}

/// `os.fspath`
pub fn fspath(value: &Value) -> PyResult {
    let is_plain = |value: &Value| value.as_text().is_some() || value.cast::<Bytes>().is_some();
    if is_plain(value) {
        return Ok(value.clone());
    }
    let Some(method) = ops::bound_from_class(value, "__fspath__")? else {
        raise!(TypeError, "expected str, bytes or os.PathLike object, not {}", value.class().name());
    };
    let path = call(&method, &[])?;
    if !is_plain(&path) {
        let (owner, found) = (value.class().name(), path.type_name());
        raise!(TypeError, "expected {owner}.__fspath__() to return str or bytes, not {found}");
    }
    Ok(path)
}

pub fn path_value(path: impl AsRef<Path>) -> Value {
    Value::from(&*path.as_ref().to_string_lossy())
}
