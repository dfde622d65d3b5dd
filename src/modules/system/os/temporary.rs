//! `_tempfile`: safely making files and folders that have fresh names.

use crate::runtime::import::ModuleDef;
use crate::runtime::io::{FilePath, lend_descriptor, path_value};
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::named("_tempfile") };

fn named<'a>(prefix: &'a str, suffix: &'a str) -> tempfile::Builder<'a, 'a> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).suffix(suffix).rand_bytes(8);
    builder
}

/// The crate's errors keep the kind but not the number or the wording.
fn plain(error: std::io::Error) -> std::io::Error {
    error.kind().into()
}

natives! { FUNCTIONS for "_tempfile":
    fn default_folder() -> Value {
        path_value(std::env::temp_dir().components().as_path())
    }

    fn make_file(folder: FilePath, prefix: &str, suffix: &str, /) -> PyResult<(i64, Value)> {
        let builder = named(prefix, suffix);
        let (file, path) = folder.attempt(|folder| Ok(builder.tempfile_in(folder).map_err(plain)?.keep()?))?;
        Ok((lend_descriptor(file), path_value(path)))
    }

    fn make_folder(folder: FilePath, prefix: &str, suffix: &str, /) -> PyResult {
        let mut builder = named(prefix, suffix);
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(path_value(folder.attempt(|folder| builder.tempdir_in(folder).map_err(plain))?.keep()))
    }
}
