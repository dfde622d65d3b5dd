//! The lists of modules in docs/language.md, checked against the binary.

use std::collections::BTreeSet;
use std::process::Command;

const MANUAL: &str = include_str!("../docs/language.md");

fn listed_modules() -> impl Iterator<Item = &'static str> {
    let (_, lists) = MANUAL.split_once("### Whole modules").unwrap();
    let (lists, _) = lists.split_once("### Absent names").unwrap();
    lists.split('`').skip(1).step_by(2)
}

fn output_of(program: &str) -> String {
    let outcome = Command::new(env!("CARGO_BIN_EXE_pykont")).args(["-c", program]).output().unwrap();
    assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));
    String::from_utf8(outcome.stdout).unwrap()
}

#[test]
fn each_listed_module_can_be_imported() {
    output_of(&format!("import {}", listed_modules().collect::<Vec<_>>().join(", ")));
}

#[test]
fn each_public_module_is_listed() {
    let listed: BTreeSet<_> = listed_modules().collect();
    let embedded = output_of("import sys; print(*sys.builtin_module_names)");
    let is_public = |name: &&str| !name.starts_with('_') && !name.contains('.');
    let unlisted: Vec<_> = embedded.split_whitespace().filter(is_public).filter(|it| !listed.contains(it)).collect();
    assert!(unlisted.is_empty(), "add these to docs/language.md: {unlisted:?}");
}
