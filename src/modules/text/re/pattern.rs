//! `re.Pattern`

use super::flags;
use super::matched::Match;
use super::program::{self, Aim, Program, Search, Spans};
use super::scan::{Cursor, Matches, Scanner};
use super::subject::{Subject, Window};
use super::template::{Template, same_kind};
use super::translate::{Group, Target, Translation, translate};
use crate::runtime::call::is_callable;
use crate::runtime::import::import;
use crate::runtime::objects::aliases::generic_alias;
use crate::runtime::prelude::*;

native_type! {
    #[py("Pattern", module("re"), methods(&[PATTERN]), shared)]
    pub struct Pattern { source: Value, facts: Plain<Translation>, program: Program }
}

/// A `count` or `maxsplit`, for which zero means no limit.
fn limit(count: i64) -> usize {
    if count == 0 { usize::MAX } else { count.max(0) as usize }
}

impl Pattern {
    pub fn new(source: &Value, flags: i64) -> PyResult<Pattern> {
        let facts = Plain(translate(source, flags, Target::default())?);
        Ok(Pattern { source: source.clone(), facts, program: Program::default() })
    }

    pub fn groups(&self) -> &[Group] {
        &self.facts.groups
    }

    /// Each group that has a name, with its number.
    pub fn names(&self) -> impl Iterator<Item = (&str, usize)> {
        self.groups().iter().zip(1..).filter_map(|(group, number)| Some((group.name.as_deref()?, number)))
    }

    pub fn group_named(&self, wanted: &str) -> Option<usize> {
        self.names().find(|&(name, _)| name == wanted).map(|(_, number)| number)
    }

    #[inline]
    pub fn search_in<'a>(&self, string: &'a Value, window: Window) -> PyResult<Search<'a>> {
        let subject = Subject::of(string)?;
        match (self.source.as_text(), subject.is_bytes()) {
            (Some(_), true) => raise!(TypeError, "cannot use a string pattern on a bytes-like object"),
            (None, false) => raise!(TypeError, "cannot use a bytes pattern on a string-like object"),
            _ => {}
        }
        let end = subject.offset_of(window.1);
        Ok(Search::new(subject, end, self.facts.depends_on_ending))
    }

    #[inline]
    pub fn run(&self, search: &Search, from: usize, aim: Aim, with_groups: bool) -> PyResult<Option<Spans>> {
        if from > search.end {
            return Ok(None);
        }
        let Some(regex) = self.program.engine(&self.source, self.facts.flags, search.target, aim)? else {
            return Ok(None);
        };
        program::run(regex, search, from, aim, with_groups && !self.groups().is_empty())
    }

    pub fn find_all(&self, string: &Value, window: Window) -> PyResult<Vec<Value>> {
        let search = self.search_in(string, window)?;
        let (mut cursor, mut found) = (Cursor::at(search.subject.offset_of(window.0)), Vec::new());
        while let Some(spans) = cursor.next(self, &search, Aim::Anywhere, true)? {
            let group = |number: usize| search.subject.part(spans.get(number).cloned().flatten().unwrap_or_default());
            found.push(match self.groups().len() {
                count @ (0 | 1) => group(count),
                count => Tuple::from_fn(count, |index| group(index + 1)),
            });
        }
        Ok(found)
    }

    pub fn split(&self, string: &Value, most: i64) -> PyResult<Vec<Value>> {
        let search = self.search_in(string, Window::ALL)?;
        let (mut cursor, mut parts, mut from) = (Cursor::at(0), Vec::new(), 0);
        for _ in 0..limit(most) {
            let Some(spans) = cursor.next(self, &search, Aim::Anywhere, true)? else { break };
            let whole = spans[0].clone().unwrap_or_default();
            parts.push(search.subject.part(from..whole.start));
            parts.extend(spans.into_iter().skip(1).map(|span| span.map(|span| search.subject.part(span)).into()));
            from = whole.end;
        }
        parts.push(search.subject.part(from..search.end));
        Ok(parts)
    }

    fn equals(&self, other: &Value) -> PyResult {
        let Some(other) = other.exact::<Pattern>() else { return Ok(Value::NOT_IMPLEMENTED) };
        Ok((self.facts.flags == other.facts.flags && ops::same_or_equal(&self.source, &other.source)?).into())
    }
}

impl Obj<Pattern> {
    pub(super) fn first(&self, string: &Value, window: Window, aim: Aim) -> PyResult<Option<Match>> {
        let search = self.search_in(string, window)?;
        let found = self.run(&search, search.subject.offset_of(window.0), aim, true)?;
        Ok(found.map(|spans| Match::new(self, string, search.subject.clamp(window), spans)))
    }

    /// The new string, and how many replacements were made.
    pub(super) fn substitute(&self, replacement: &Value, string: &Value, most: i64) -> PyResult<(Value, usize)> {
        let search = self.search_in(string, Window::ALL)?;
        let subject = &search.subject;
        let template = (!is_callable(replacement)).then(|| Template::parse(replacement, self, subject)).transpose()?;
        let with_groups = template.as_ref().is_none_or(Template::needs_groups);
        let (mut cursor, mut out, mut from, mut count) = (Cursor::at(0), Vec::with_capacity(search.end), 0, 0);
        let mut gaps = 0;
        while count < limit(most)
            && let Some(spans) = cursor.next(self, &search, Aim::Anywhere, with_groups)?
        {
            let whole = spans[0].clone().unwrap_or_default();
            out.extend_from_slice(subject.slice(from..whole.start));
            gaps += usize::from(from < whole.start);
            if let Some(template) = &template {
                template.expand(subject, &spans, &mut out)?;
            } else {
                let result = call(replacement, &[Match::new(self, string, subject.clamp(Window::ALL), spans).into()])?;
                if !result.is_none() {
                    out.extend_from_slice(same_kind(&result, subject, gaps + count)?.raw());
                    reserve(out.len(), 1)?;
                }
            }
            (from, count) = (whole.end, count + 1);
        }
        if count == 0 && string.exact_text().is_some() {
            return Ok((string.clone(), 0));
        }
        out.extend_from_slice(subject.slice(from..search.end));
        Ok((subject.like(out)?, count))
    }
}

natives! { PATTERN for "Pattern":
    /// The first match anywhere in the string, or None.
    fn search(this: &Obj<Pattern>, string: &Value, pos: i64 = 0, endpos: i64 = i64::MAX) -> PyResult<Option<Match>> {
        this.first(string, Window::new(pos, endpos), Aim::Anywhere)
    }

    /// A match at the start of the string, or None.
    fn r#match(this: &Obj<Pattern>, string: &Value, pos: i64 = 0, endpos: i64 = i64::MAX) -> PyResult<Option<Match>> {
        this.first(string, Window::new(pos, endpos), Aim::Here)
    }

    /// A match of the whole string, or None.
    fn fullmatch(this: &Obj<Pattern>, string: &Value, pos: i64 = 0, endpos: i64 = i64::MAX) -> PyResult<Option<Match>> {
        this.first(string, Window::new(pos, endpos), Aim::Whole)
    }

    /// A list of what matches, or of the groups in each match.
    fn findall(this: &Pattern, string: &Value, pos: i64 = 0, endpos: i64 = i64::MAX) -> PyResult<Vec<Value>> {
        this.find_all(string, Window::new(pos, endpos))
    }

    /// An iterator over the matches.
    fn finditer(this: &Obj<Pattern>, string: &Value, pos: i64 = 0, endpos: i64 = i64::MAX) -> PyResult<Matches> {
        Scanner::new(this, string, Window::new(pos, endpos)).map(Matches::new)
    }

    /// An object whose match() and search() each go on from the last match.
    fn scanner(this: &Obj<Pattern>, string: &Value, pos: i64 = 0, endpos: i64 = i64::MAX) -> PyResult<Scanner> {
        Scanner::new(this, string, Window::new(pos, endpos))
    }

    /// A list of the parts between matches, with any groups.
    fn split(this: &Pattern, string: &Value, maxsplit: i64 = 0) -> PyResult<Vec<Value>> {
        this.split(string, maxsplit)
    }

    /// The string with each match replaced by a template, or by a function's result.
    fn sub(this: &Obj<Pattern>, repl: &Value, string: &Value, count: i64 = 0) -> PyResult {
        Ok(this.substitute(repl, string, count)?.0)
    }

    /// Like sub(), but also gives the number of replacements.
    fn subn(this: &Obj<Pattern>, repl: &Value, string: &Value, count: i64 = 0) -> PyResult<(Value, usize)> {
        this.substitute(repl, string, count)
    }

    #[getter]
    fn pattern(this: &Pattern) -> Value {
        this.source.clone()
    }

    #[getter]
    fn flags(this: &Pattern) -> i64 {
        this.facts.flags
    }

    #[getter]
    fn groups(this: &Pattern) -> usize {
        this.groups().len()
    }

    #[getter]
    fn groupindex(this: &Pattern) -> PyResult {
        let numbers = Dict::default();
        this.names().try_for_each(|(name, number)| numbers.set(name.into(), number.into()))?;
        call_method(&import("types")?, "MappingProxyType", &[numbers.into()])
    }

    fn __repr__(this: &Pattern) -> PyResult<String> {
        let source: String = ops::repr(&this.source)?.chars().take(200).collect();
        Ok(match this.facts.flags & !flags::UNICODE {
            0 => format!("re.compile({source})"),
            shown => format!("re.compile({source}, {})", flags::spell(shown, "re.", true)),
        })
    }

    fn __eq__(this: &Pattern, other: &Value, /) -> PyResult {
        this.equals(other)
    }

    fn __hash__(this: &Pattern) -> PyResult<i64> {
        ops::hash_items(&[this.source.clone(), this.facts.flags.into()])
    }

    #[classmethod]
    fn __class_getitem__(class: &Value, item: &Value, /) -> Value {
        generic_alias(class, item)
    }
}
