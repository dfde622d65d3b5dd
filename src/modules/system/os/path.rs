//! `os.path`. It works on the text of a path, since `std::path` would tidy what Python leaves alone.

use std::fs;
use std::path::{Component, MAIN_SEPARATOR, MAIN_SEPARATOR_STR, Path, is_separator};

use super::{checked, define_separators, identity, seconds};
use crate::runtime::import::{ModuleDef, import};
use crate::runtime::io::{FilePath, fspath, path_value};
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef =
    ModuleDef { functions: &[FUNCTIONS], init: Some(define_separators), ..ModuleDef::named("os.path") };

/// A `str` or `os.PathLike` argument.
struct PathText(Text);

impl FromArg<'_> for PathText {
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        fspath(value)?.as_text().cloned().map(PathText).ok_or(Mismatch::Expected("str"))
    }
}

fn all_paths(paths: &[Value]) -> PyResult<Vec<Text>> {
    let text = |path| match fspath(path)?.as_text() {
        Some(text) => Ok(text.clone()),
        None => raise!(TypeError, "pykont's os.path takes paths as str, not as bytes"),
    };
    paths.iter().map(text).collect()
}

/// Only Windows has drives.
fn split_drive(path: &str) -> (&str, &str) {
    match Path::new(path).components().next() {
        Some(Component::Prefix(drive)) => path.split_at(drive.as_os_str().len()),
        _ => ("", path),
    }
}

/// The drive, the root and the rest.
fn split_root(path: &str) -> (&str, &str, &str) {
    let (drive, rest) = split_drive(path);
    let separators = rest.len() - rest.trim_start_matches(is_separator).len();
    // POSIX lets exactly two slashes mean something else than one.
    let (root, rest) = rest.split_at(if separators == 2 && cfg!(unix) { 2 } else { separators.min(1) });
    (drive, root, rest)
}

fn split_last(path: &str) -> (&str, &str) {
    let drive = split_drive(path).0.len();
    let (head, tail) = path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1).max(drive));
    let trimmed = head.trim_end_matches(is_separator);
    (if trimmed.len() <= drive { head } else { trimmed }, tail)
}

fn push(base: &mut String, part: &str) {
    let (drive, root, _) = split_root(part);
    if !drive.is_empty() {
        base.clear();
    } else if !root.is_empty() {
        base.truncate(split_drive(base).0.len());
    } else if !split_drive(base).1.is_empty() && !base.ends_with(is_separator) {
        base.push(MAIN_SEPARATOR);
    }
    base.push_str(part);
}

fn names_in(path: &str) -> impl Iterator<Item = &str> {
    split_drive(path).1.split(is_separator).filter(|name| !matches!(*name, "" | "."))
}

fn anchor_of(path: &str) -> String {
    let (drive, root, _) = split_root(path);
    [drive, root].concat().replace('/', MAIN_SEPARATOR_STR)
}

fn normalise(path: &str) -> String {
    let mut names = Vec::new();
    for name in names_in(path) {
        match (name, names.last()) {
            ("..", Some(&last)) if last != ".." => drop(names.pop()),
            ("..", None) if !split_root(path).1.is_empty() => {}
            _ => names.push(name),
        }
    }
    let normal = anchor_of(path) + &names.join(MAIN_SEPARATOR_STR);
    if normal.is_empty() { ".".to_owned() } else { normal }
}

fn from_here(path: &str) -> PyResult<String> {
    if Path::new(path).is_absolute() {
        return Ok(path.to_owned());
    }
    let mut whole = checked(std::env::current_dir())?.to_string_lossy().into_owned();
    push(&mut whole, path);
    Ok(whole)
}

fn absolute(path: &str) -> PyResult<String> {
    Ok(normalise(&from_here(path)?))
}

/// Follows the links in as much of the path as exists.
fn resolve(path: &str) -> PyResult<String> {
    let whole = from_here(path)?;
    let real = Path::new(&whole).ancestors().find_map(|known| {
        Some(
            known.canonicalize().ok()?.join(Path::new(&whole).strip_prefix(known).ok()?).to_string_lossy().into_owned(),
        )
    });
    // Windows marks a canonical path with a prefix that Python does not show.
    Ok(normalise(real.as_ref().map_or(&whole, |real| real.strip_prefix(r"\\?\").unwrap_or(real))))
}

fn shared_names(first: &str, second: &str) -> usize {
    names_in(first).zip(names_in(second)).take_while(|(left, right)| left == right).count()
}

natives! { FUNCTIONS for "os.path":
    /// Join parts with separators. An absolute part replaces all before it.
    fn join(first: PathText, /, *rest) -> PyResult<String> {
        let mut path = first.0.to_string();
        all_paths(rest)?.iter().for_each(|part| push(&mut path, part));
        Ok(path)
    }

    /// Return the folder and the last name.
    fn split(p: PathText) -> Value {
        split_last(&p.0).into()
    }

    fn dirname(p: PathText) -> Value {
        split_last(&p.0).0.into()
    }

    fn basename(p: PathText) -> Value {
        split_last(&p.0).1.into()
    }

    /// Return the path without its extension, and the extension with its dot.
    fn splitext(p: PathText) -> Value {
        let name = split_last(&p.0).1.trim_start_matches('.');
        p.0.split_at(p.0.len() - name.rfind('.').map_or(0, |dot| name.len() - dot)).into()
    }

    fn splitdrive(p: PathText) -> Value {
        split_drive(&p.0).into()
    }

    fn splitroot(p: PathText) -> Value {
        Tuple::of(<[&str; 3]>::from(split_root(&p.0)).map(Value::from))
    }

    fn isabs(s: PathText) -> bool {
        Path::new(s.0.as_str()).is_absolute()
    }

    fn normpath(path: PathText) -> String {
        normalise(&path.0)
    }

    fn normcase(s: PathText) -> Value {
        if cfg!(windows) { s.0.to_lowercase().replace('/', "\\").into() } else { s.0.into() }
    }

    fn abspath(path: PathText) -> PyResult<String> {
        absolute(&path.0)
    }

    fn realpath(filename: FilePath, *, strict: bool = false) -> PyResult<String> {
        if strict {
            filename.attempt(fs::metadata)?;
        }
        resolve(&filename.path.to_string_lossy())
    }

    fn relpath(path: PathText, start: OrNone<PathText>) -> PyResult<String> {
        if path.0.is_empty() {
            raise!(ValueError, "no path specified");
        }
        let (path, start) = (absolute(&path.0)?, absolute(start.0.as_ref().map_or(".", |start| &start.0))?);
        let shared = shared_names(&path, &start);
        let steps: Vec<_> = names_in(&start).skip(shared).map(|_| "..").chain(names_in(&path).skip(shared)).collect();
        Ok(normalise(&steps.join("/")))
    }

    fn commonpath(paths: &Value) -> PyResult<String> {
        let paths = all_paths(&ops::collect(paths)?)?;
        let Some(first) = paths.first() else { raise!(ValueError, "commonpath() arg is an empty sequence") };
        if paths.iter().any(|path| anchor_of(path) != anchor_of(first)) {
            raise!(ValueError, "Can't mix absolute and relative paths");
        }
        let shared = paths.iter().map(|path| shared_names(first, path)).min().unwrap_or(0);
        Ok(anchor_of(first) + &names_in(first).take(shared).collect::<Vec<_>>().join(MAIN_SEPARATOR_STR))
    }

    fn commonprefix(m: &Value) -> PyResult<String> {
        let paths = all_paths(&ops::collect(m)?)?;
        let ends = paths.iter().map(Text::as_str).min().zip(paths.iter().map(Text::as_str).max());
        let (first, last) = ends.unwrap_or_default();
        Ok(first.chars().zip(last.chars()).take_while(|(left, right)| left == right).map(|(same, _)| same).collect())
    }

    /// Replace a leading ~ with the home folder.
    fn expanduser(path: PathText) -> PyResult {
        let rest = path.0.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
        let Some(rest) = rest else { return Ok(path.0.into()) };
        let home = call_method(&import("os")?, "getenv", &[if cfg!(windows) { "USERPROFILE" } else { "HOME" }.into()])?;
        let home = if home.is_none() { std::env::home_dir().map(path_value).into() } else { home };
        Ok(home.as_str().map_or(path.0.as_value().clone(), |home| format!("{home}{rest}").into()))
    }

    fn exists(path: PathText) -> bool {
        Path::new(path.0.as_str()).exists()
    }

    fn lexists(path: PathText) -> bool {
        fs::symlink_metadata(path.0.as_str()).is_ok()
    }

    fn isfile(path: PathText) -> bool {
        Path::new(path.0.as_str()).is_file()
    }

    fn isdir(s: PathText) -> bool {
        Path::new(s.0.as_str()).is_dir()
    }

    fn islink(path: PathText) -> bool {
        Path::new(path.0.as_str()).is_symlink()
    }

    fn samefile(f1: FilePath, f2: FilePath) -> PyResult<bool> {
        Ok(f1.attempt(fs::canonicalize)? == f2.attempt(fs::canonicalize)?)
    }

    /// Return a file's size in bytes.
    fn getsize(filename: FilePath) -> PyResult<usize> {
        Ok(filename.attempt(fs::metadata)?.len() as usize)
    }

    fn getmtime(filename: FilePath) -> PyResult<f64> {
        Ok(seconds(filename.attempt(fs::metadata)?.modified()))
    }

    fn getatime(filename: FilePath) -> PyResult<f64> {
        Ok(seconds(filename.attempt(fs::metadata)?.accessed()))
    }

    fn getctime(filename: FilePath) -> PyResult<f64> {
        Ok(identity(&filename.attempt(fs::metadata)?).1)
    }
}
