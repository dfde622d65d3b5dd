//! The rules of the code map in docs/architecture.md, checked against the source.

use std::path::{Path, PathBuf};

/// A folder may use the rows below its own. The engines share a row, and may not use each other.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["check", "compare", "learn", "trace"],
    &["repl"],
    &["interpreter"],
    &["cps", "vm"],
    &["modules"],
    &["runtime"],
    &["heap", "syntax"],
];

const MAY_BE_UNSAFE: &[&str] =
    &["heap/mod.rs", "runtime/exec/stack.rs", "runtime/exec/site_cache/mod.rs", "cps/closure/mod.rs"];

/// Each Rust file's path below `src`, and its text.
fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut pending) = (Vec::new(), vec![root.clone()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push((path.strip_prefix(&root).unwrap().to_owned(), std::fs::read_to_string(&path).unwrap()));
        }
    }
    found
}

/// The first name of each path that starts with `crate::`, also inside `crate::{...}`.
fn folders_used(text: &str) -> Vec<&str> {
    let first_name = |path: &'_ str| {
        path.trim_start().find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(path.trim_start().len())
    };
    let paths = text.split("crate::").skip(1).flat_map(|rest| {
        let Some(group) = rest.strip_prefix('{') else { return vec![rest] };
        let mut depth = 0;
        let is_boundary = |character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            character == ',' && depth == 0
        };
        group.split(';').next().unwrap().split(is_boundary).collect()
    });
    paths.map(|path| &path.trim_start()[..first_name(path)]).collect()
}

#[test]
fn paths_are_read_from_groups() {
    assert_eq!(folders_used("use crate::{cps::{a, b}, vm};\ncrate::heap::start();"), ["cps", "vm", "heap"]);
}

#[test]
fn imports_point_down() {
    let row = |folder: &str| LAYERS.iter().position(|row| row.contains(&folder));
    for (path, text) in sources().into_iter().filter(|(path, _)| path.components().count() > 1) {
        let own = path.iter().next().unwrap().to_str().unwrap();
        let own_row = row(own).unwrap_or_else(|| panic!("src/{own} is not in the code map"));
        for used in folders_used(&text).into_iter().filter(|&used| used != own) {
            assert!(row(used).is_none_or(|used| used > own_row), "src/{} uses {used}", path.display());
        }
    }
}

#[test]
fn unsafe_is_confined() {
    let allowing = sources().into_iter().filter(|(_, text)| text.contains("(unsafe_code"));
    let mut allowing: Vec<_> = allowing.map(|(path, _)| path).collect();
    let mut expected: Vec<_> = MAY_BE_UNSAFE.iter().map(PathBuf::from).collect();
    allowing.sort();
    expected.sort();
    assert_eq!(allowing, expected);
}
