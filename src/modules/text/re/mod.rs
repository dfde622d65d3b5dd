//! `re`: Python's patterns, translated for `fancy-regex`.

mod flags;
mod matched;
mod pattern;
mod program;
mod reader;
mod scan;
mod subject;
mod template;
mod translate;

use matched::Match;
use pattern::Pattern;
use subject::{Subject, Window};

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;

const CLASS_NAMES: &[&str] = &["PatternError", "error", "Scanner"];

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<Pattern>, class_of::<Match>, flags::class],
    init: Some(|namespace| {
        flags::define(namespace);
        super::export(namespace, CLASS_NAMES);
        Ok(())
    }),
    lazy: &[(CLASS_NAMES, "_re_classes")],
    ..ModuleDef::named("re")
};

const MOST_CACHED: usize = 512;

thread_local!(static CACHE: &'static Obj<Dict> = Gc::new(Dict::default()).leak());

fn compiled(source: &Value, flags: i64) -> PyResult<Gc<Pattern>> {
    if let Some(pattern) = source.exact::<Pattern>() {
        if flags != 0 {
            raise!(ValueError, "cannot process flags argument with a compiled pattern");
        }
        return Ok(pattern.to_gc());
    }
    if source.as_text().is_none() && source.cast::<Bytes>().is_none() {
        raise!(TypeError, "first argument must be string or compiled pattern");
    }
    let (cache, key) = (CACHE.with(|cache| *cache), source.native());
    let key = if flags == 0 { key } else { &(key, flags).into() };
    if let Some(known) = cache.get(key)?.and_then(|known| known.into_exact().ok()) {
        return Ok(known);
    }
    let pattern = Gc::new(Pattern::new(source, flags)?);
    if cache.len() >= MOST_CACHED {
        cache.clear();
    }
    cache.set(key.clone(), pattern.clone().into()).map(|()| pattern)
}

natives! { FUNCTIONS for "re":
    /// A pattern object.
    fn compile(pattern: &Value, flags: i64 = 0) -> PyResult<Gc<Pattern>> {
        compiled(pattern, flags)
    }

    /// The first match anywhere in the string, or None.
    fn search(pattern: &Value, string: &Value, flags: i64 = 0) -> PyResult<Option<Match>> {
        compiled(pattern, flags)?.first(string, Window::ALL, program::Aim::Anywhere)
    }

    /// A match at the start of the string, or None.
    fn r#match(pattern: &Value, string: &Value, flags: i64 = 0) -> PyResult<Option<Match>> {
        compiled(pattern, flags)?.first(string, Window::ALL, program::Aim::Here)
    }

    /// A match of the whole string, or None.
    fn fullmatch(pattern: &Value, string: &Value, flags: i64 = 0) -> PyResult<Option<Match>> {
        compiled(pattern, flags)?.first(string, Window::ALL, program::Aim::Whole)
    }

    /// A list of what matches, or of the groups in each match.
    fn findall(pattern: &Value, string: &Value, flags: i64 = 0) -> PyResult<Vec<Value>> {
        compiled(pattern, flags)?.find_all(string, Window::ALL)
    }

    /// An iterator over the matches.
    fn finditer(pattern: &Value, string: &Value, flags: i64 = 0) -> PyResult<scan::Matches> {
        scan::Scanner::new(&*compiled(pattern, flags)?, string, Window::ALL).map(scan::Matches::new)
    }

    /// A list of the parts between matches, with any groups.
    fn split(pattern: &Value, string: &Value, maxsplit: i64 = 0, flags: i64 = 0) -> PyResult<Vec<Value>> {
        compiled(pattern, flags)?.split(string, maxsplit)
    }

    /// The string with each match replaced by a template, or by a function's result.
    fn sub(pattern: &Value, repl: &Value, string: &Value, count: i64 = 0, flags: i64 = 0) -> PyResult {
        Ok(compiled(pattern, flags)?.substitute(repl, string, count)?.0)
    }

    /// Like sub(), but also gives the number of replacements.
    fn subn(pattern: &Value, repl: &Value, string: &Value, count: i64 = 0, flags: i64 = 0) -> PyResult<(Value, usize)> {
        compiled(pattern, flags)?.substitute(repl, string, count)
    }

    /// A pattern that matches just this text.
    fn escape(pattern: &Value) -> PyResult {
        let (subject, mut out) = (Subject::of(pattern)?, Vec::new());
        for &byte in subject.raw() {
            if !byte.is_ascii_alphanumeric() && b"()[]{}?*+-|^$\\.&~# \t\n\r\x0b\x0c".contains(&byte) {
                out.push(b'\\');
            }
            out.push(byte);
        }
        subject.like(out)
    }

    /// Empties the cache of patterns.
    fn purge() -> () {
        CACHE.with(|cache| cache.clear());
    }
}
