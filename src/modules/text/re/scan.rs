//! One match after another.

use super::matched::Match;
use super::pattern::Pattern;
use super::program::{Aim, Search, Spans};
use super::subject::Window;
use crate::runtime::prelude::*;

/// Where the next match may start.
#[derive(Clone, Copy)]
pub struct Cursor {
    offset: usize,
    /// After an empty match, the next may not be empty in the same place.
    must_advance: bool,
    /// The last match began where the one before it ended, as tokens do.
    is_tokenising: bool,
}

impl Cursor {
    pub fn at(offset: usize) -> Cursor {
        Cursor { offset, must_advance: false, is_tokenising: false }
    }

    /// `aim` is `Anywhere` or `Here`.
    #[inline]
    pub fn next(&mut self, pattern: &Pattern, search: &Search, aim: Aim, with_groups: bool) -> PyResult<Option<Spans>> {
        tick()?;
        let first_aim = if self.must_advance { Aim::Onward } else { aim };
        // A match that starts here is the one that a search would find, and takes one pass in place of three.
        let tries_here = self.is_tokenising && first_aim == Aim::Anywhere;
        let mut found =
            pattern.run(search, self.offset, if tries_here { Aim::Here } else { first_aim }, with_groups)?;
        if found.is_none() && tries_here {
            found = pattern.run(search, self.offset, aim, with_groups)?;
        }
        if found.is_none() && self.must_advance && aim == Aim::Anywhere {
            let next_character = search.subject.wide().and_then(|text| text.get(self.offset..)?.chars().next());
            found = pattern.run(search, self.offset + next_character.map_or(1, char::len_utf8), aim, with_groups)?;
        }
        *self = match found.as_ref().and_then(|spans| spans[0].as_ref()) {
            Some(whole) => {
                Cursor { offset: whole.end, must_advance: whole.is_empty(), is_tokenising: whole.start == self.offset }
            }
            None => Cursor::at(usize::MAX),
        };
        Ok(found)
    }
}

native_type! {
    #[py("SRE_Scanner", module("_sre"), methods(&[SCANNER]), copy)]
    #[derive(Clone)]
    pub struct Scanner { pattern: Gc<Pattern>, string: Value, window: Window, cursor: Cell<Cursor> }
}

impl Scanner {
    pub fn new(pattern: &Obj<Pattern>, string: &Value, window: Window) -> PyResult<Scanner> {
        let cursor = Cursor::at(pattern.search_in(string, window)?.subject.offset_of(window.0)).into();
        Ok(Scanner { pattern: pattern.to_gc(), string: string.clone(), window, cursor })
    }

    fn next(&self, aim: Aim) -> PyResult<Option<Match>> {
        let (search, mut cursor) = (self.pattern.search_in(&self.string, self.window)?, self.cursor.get());
        let found = cursor.next(&self.pattern, &search, aim, true)?;
        self.cursor.set(cursor);
        Ok(found.map(|spans| Match::new(&self.pattern, &self.string, search.subject.clamp(self.window), spans)))
    }
}

natives! { SCANNER for "SRE_Scanner":
    /// A match that starts where the last one ended, or None.
    fn r#match(this: &Scanner) -> PyResult<Option<Match>> {
        this.next(Aim::Here)
    }

    /// The next match, or None.
    fn search(this: &Scanner) -> PyResult<Option<Match>> {
        this.next(Aim::Anywhere)
    }

    #[getter]
    fn pattern(this: &Scanner) -> Gc<Pattern> {
        this.pattern.clone()
    }
}

native_type! {
    /// What `finditer` gives.
    #[py("callable_iterator", iterator, copy)]
    #[derive(Clone)]
    pub struct Matches { scanner: Scanner }
}

impl Matches {
    pub fn new(scanner: Scanner) -> Matches {
        Matches { scanner }
    }
}

impl PyIterator for Matches {
    fn next(&self) -> PyResult<Option<Value>> {
        Ok(self.scanner.next(Aim::Anywhere)?.map(Value::from))
    }
}
