//! Changing case, and testing what kind of characters there are.

use super::Strand;
use crate::runtime::prelude::*;
use crate::runtime::text::unicode::{self, Case};

#[inline]
fn case_of<'a, S: Strand<'a>>(unit: char) -> Option<Case> {
    if S::IS_STR || unit.is_ascii() { unicode::case_of(unit) } else { None }
}

/// What `recase` knows about a letter.
pub struct Letter {
    pub case: Case,
    pub is_first: bool,
    pub starts_word: bool,
}

/// Puts each letter in the case that `choose` gives for it.
#[inline]
pub fn recase<'a, S: Strand<'a>>(this: &S, choose: impl Fn(Letter) -> Case) -> PyResult {
    let (mut out, mut starts_word) = (S::buffer(this.size())?, true);
    for (range, unit) in this.units() {
        let case = case_of::<S>(unit);
        match case.map(|case| choose(Letter { case, is_first: range.start == 0, starts_word })) {
            Some(Case::Lower) if unit == 'Σ' && is_at_end_of_word(this.raw(), range.start) => S::push('ς', &mut out),
            Some(wanted) if Some(wanted) != case => unicode::convert_case(unit, wanted, |it| S::push(it, &mut out)),
            _ => S::push(unit, &mut out),
        }
        starts_word = case.is_none();
    }
    this.finish(out)
}

/// A sigma has its own form there. Only the text nearby is looked at.
fn is_at_end_of_word(text: &[u8], sigma: usize) -> bool {
    const NEARBY: usize = 32;
    fn has_letter(mut outwards: impl Iterator<Item = char>) -> bool {
        outwards.find(|&it| !unicode::is_ignored_by_case(it)).and_then(unicode::case_of).is_some()
    }
    let before = String::from_utf8_lossy(&text[sigma.saturating_sub(NEARBY)..sigma]);
    let after = String::from_utf8_lossy(&text[sigma..text.len().min(sigma + NEARBY)]);
    has_letter(before.chars().rev()) && !has_letter(after.chars().skip(1))
}

/// Whether there is anything, and all of it passes.
#[inline]
pub fn consists_of<'a, S: Strand<'a>>(this: &S, test: impl Fn(char) -> bool) -> bool {
    this.size() > 0 && this.units().all(|(_, unit)| (S::IS_STR || unit.is_ascii()) && test(unit))
}

pub fn is_all_in<'a, S: Strand<'a>>(this: &S, wanted: Case) -> bool {
    let mut cases = this.units().filter_map(|(_, unit)| case_of::<S>(unit));
    cases.next() == Some(wanted) && cases.all(|case| case == wanted)
}

pub fn is_title<'a, S: Strand<'a>>(this: &S) -> bool {
    let (mut is_in_word, mut has_word) = (false, false);
    for case in this.units().map(|(_, unit)| case_of::<S>(unit)) {
        if case.is_some_and(|case| (case == Case::Lower) != is_in_word) {
            return false;
        }
        is_in_word = case.is_some();
        has_word |= is_in_word;
    }
    has_word
}
