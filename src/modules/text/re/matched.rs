//! `re.Match`

use std::ops::Range;

use super::pattern::Pattern;
use super::program::Spans;
use super::subject::{Subject, Window};
use super::template::Template;
use crate::runtime::numbers::to_clamped_i64;
use crate::runtime::objects::aliases::generic_alias;
use crate::runtime::prelude::*;

native_type! {
    #[py("Match", module("re"), methods(&[MATCH]), shared)]
    pub struct Match { pattern: Gc<Pattern>, string: Value, window: Window, spans: Plain<Spans> }
}

impl Match {
    #[inline]
    pub fn new(pattern: &Obj<Pattern>, string: &Value, window: Window, spans: Spans) -> Match {
        Match { pattern: pattern.to_gc(), string: string.clone(), window, spans: Plain(spans) }
    }

    /// By number or name; the whole match by default.
    #[inline]
    fn number(&self, group: Option<&Value>) -> PyResult<usize> {
        let Some(group) = group else { return Ok(0) };
        let number = match group.as_str() {
            Some(name) => self.pattern.group_named(name),
            None if group.class().special(Special::Index).is_some() => to_clamped_i64(group)?.try_into().ok(),
            None => None,
        };
        number
            .filter(|&number| number <= self.pattern.groups().len())
            .ok_or_else(|| Exc::IndexError.raise("no such group"))
    }

    fn offsets(&self, number: usize) -> Option<Range<usize>> {
        self.spans.get(number)?.clone()
    }

    #[inline]
    fn text(&self, number: usize, default: &Value) -> PyResult {
        self.offsets(number).map_or_else(|| Ok(default.clone()), |span| Ok(Subject::of(&self.string)?.part(span)))
    }

    #[inline]
    fn group(&self, group: Option<&Value>) -> PyResult {
        self.text(self.number(group)?, &Value::NONE)
    }

    fn span(&self, number: usize) -> PyResult<(i64, i64)> {
        let subject = Subject::of(&self.string)?;
        let indices = |span: Range<usize>| (subject.index_at(span.start) as i64, subject.index_at(span.end) as i64);
        Ok(self.offsets(number).map_or((-1, -1), indices))
    }

    /// The group that closed last.
    fn last_index(&self) -> Option<usize> {
        let groups = self.pattern.groups().iter().zip(1..);
        let closings = groups.filter_map(|(group, number)| Some((self.offsets(number)?.end, group.end, number)));
        closings.max().map(|(_, _, number)| number)
    }
}

natives! { MATCH for "Match":
    /// What a group matched, by default the whole match. Several groups give a tuple.
    fn group(this: &Match, *groups) -> PyResult {
        if groups.len() <= 1 {
            return this.group(groups.first());
        }
        groups.iter().map(|group| this.group(Some(group))).collect::<PyResult<_>>().map(Tuple::from_vec)
    }

    fn __getitem__(this: &Match, group: &Value, /) -> PyResult {
        this.group(Some(group))
    }

    /// A tuple of what each group matched.
    fn groups(this: &Match, default: Value = Value::NONE) -> PyResult {
        let subject = Subject::of(&this.string)?;
        let text = |index| this.offsets(index + 1).map_or_else(|| default.clone(), |span| subject.part(span));
        Ok(Tuple::from_fn(this.pattern.groups().len(), text))
    }

    /// A dictionary of what each named group matched.
    fn groupdict(this: &Match, default: Value = Value::NONE) -> PyResult<Dict> {
        let groups = Dict::default();
        this.pattern.names().try_for_each(|(name, number)| groups.set(name.into(), this.text(number, &default)?))?;
        Ok(groups)
    }

    /// Where a group starts, or -1 if it took no part.
    fn start(this: &Match, group: Option<&Value>, /) -> PyResult<i64> {
        Ok(this.span(this.number(group)?)?.0)
    }

    /// Where a group ends, or -1 if it took no part.
    fn end(this: &Match, group: Option<&Value>, /) -> PyResult<i64> {
        Ok(this.span(this.number(group)?)?.1)
    }

    /// Where a group starts and ends.
    fn span(this: &Match, group: Option<&Value>, /) -> PyResult<(i64, i64)> {
        this.span(this.number(group)?)
    }

    /// The template with the groups put in, as sub() does it.
    fn expand(this: &Match, template: &Value) -> PyResult {
        let (subject, mut out) = (Subject::of(&this.string)?, Vec::new());
        Template::parse(template, &this.pattern, &subject)?.expand(&subject, &this.spans, &mut out)?;
        subject.like(out)
    }

    #[getter]
    fn lastindex(this: &Match) -> Option<usize> {
        this.last_index()
    }

    #[getter]
    fn lastgroup(this: &Match) -> Value {
        this.last_index().and_then(|number| this.pattern.groups()[number - 1].name.as_deref()).into()
    }

    #[getter]
    fn regs(this: &Match) -> PyResult {
        let spans = (0..=this.pattern.groups().len()).map(|number| this.span(number).map(Value::from));
        spans.collect::<PyResult<_>>().map(Tuple::from_vec)
    }

    #[getter]
    fn re(this: &Match) -> Gc<Pattern> {
        this.pattern.clone()
    }

    #[getter]
    fn string(this: &Match) -> Value {
        this.string.clone()
    }

    #[getter]
    fn pos(this: &Match) -> usize {
        this.window.0
    }

    #[getter]
    fn endpos(this: &Match) -> usize {
        this.window.1
    }

    fn __repr__(this: &Match) -> PyResult<String> {
        let text: String = ops::repr(&this.group(None)?)?.chars().take(50).collect();
        Ok(format!("<re.Match object; span={:?}, match={text}>", this.span(0)?))
    }

    #[classmethod]
    fn __class_getitem__(class: &Value, item: &Value, /) -> Value {
        generic_alias(class, item)
    }
}
