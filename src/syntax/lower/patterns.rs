//! `match`, which becomes an `if` ladder. A pattern is a list of tests that keep what they find in hidden slots.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::build::At;
use super::constants::constant_of;
use super::{Lowerer, hidden};
use crate::syntax::ast::{self, Pattern, PatternKind};
use crate::syntax::error::{Checked, fail};
use crate::syntax::tree::{Block, CompareOp, Constant, Expr, ExprKind, Ident, OrderOp, StmtKind, Variable};
use crate::syntax::{Intrinsic, Span};

/// What a pattern amounts to.
#[derive(Default)]
struct Matcher {
    tests: Vec<Expr>,
    /// The names to bind once every test has passed, and the slots that have their values.
    captures: Vec<(ast::Name, u32)>,
    names: HashSet<Ident>,
    slots: Vec<u32>,
}

impl Matcher {
    fn capture(&mut self, name: &ast::Name, slot: u32) -> Checked<()> {
        if !self.names.insert(name.text.clone()) {
            fail!(name.span, "multiple assignments to name '{}' in pattern", name.text);
        }
        self.captures.push((name.clone(), slot));
        Ok(())
    }
}

fn all_of(mut tests: Vec<Expr>, at: At) -> Expr {
    if tests.len() > 1 { at.expr(ExprKind::And(tests)) } else { tests.pop().unwrap_or_else(|| at.bool(true)) }
}

/// A test that copies a slot to a variable, and passes.
fn copy(slot: u32, variable: Variable, at: At) -> Expr {
    at.compare(at.bind(variable, at.load(hidden(slot))), CompareOp::Is, at.load(hidden(slot)))
}

/// Refuses a pattern that matches everything, where something comes after it.
fn check_refutable(pattern: &Pattern) -> Checked<()> {
    match &pattern.kind {
        PatternKind::Capture(None) => fail!(pattern.span, "wildcard makes remaining patterns unreachable"),
        PatternKind::Capture(Some(name)) => {
            fail!(pattern.span, "name capture '{}' makes remaining patterns unreachable", name.text)
        }
        PatternKind::As(inner, _) => check_refutable(inner),
        PatternKind::Or(alternatives) => alternatives.iter().try_for_each(check_refutable),
        _ => Ok(()),
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn match_statement(
        &mut self,
        subject: &'a ast::Expr,
        cases: &'a [ast::Case],
        at: At,
        out: &mut Block,
    ) -> Checked<()> {
        let (value, subject) = (self.expression(subject)?, self.temporary());
        out.push(at.assign(hidden(subject), value));
        let (mut tests, mut slots) = (Vec::new(), BTreeSet::from([subject]));
        for (number, case) in (1..).zip(cases) {
            if case.guard.is_none() && number < cases.len() {
                check_refutable(&case.pattern)?;
            }
            let (mut matcher, at) = (Matcher::default(), At(case.pattern.span));
            self.pattern(&case.pattern, subject, &mut matcher)?;
            for (name, slot) in matcher.captures {
                matcher.tests.push(copy(slot, self.assigned(&name.text, name.span)?, at));
            }
            matcher.tests.extend(self.optional(&case.guard)?);
            slots.extend(&matcher.slots);
            self.unit.spare_slots.extend(matcher.slots);
            tests.push((all_of(matcher.tests, at), self.block(&case.body)?));
        }
        self.unit.spare_slots.push(subject);
        let clear = |span| At(span).stmt(StmtKind::Clear(slots.iter().copied().collect()));
        tests.iter_mut().for_each(|(test, body)| body.insert(0, clear(test.span)));
        let otherwise = vec![clear(tests.last().map_or(at.0, |(test, _)| test.span))];
        out.push(at.stmt(StmtKind::If { branches: tests, otherwise }));
        Ok(())
    }

    fn slot_for(&mut self, matcher: &mut Matcher) -> u32 {
        let slot = self.temporary();
        matcher.slots.push(slot);
        slot
    }

    fn pattern(&mut self, pattern: &'a Pattern, subject: u32, matcher: &mut Matcher) -> Checked<()> {
        let at = At(pattern.span);
        let load = || at.load(hidden(subject));
        match &pattern.kind {
            PatternKind::Value(value) => {
                let test = self.value_test(load(), value)?;
                matcher.tests.push(test);
            }
            PatternKind::Capture(name) | PatternKind::Star(name) => {
                name.iter().try_for_each(|name| matcher.capture(name, subject))?;
            }
            PatternKind::As(inner, name) => {
                self.pattern(inner, subject, matcher)?;
                matcher.capture(name, subject)?;
            }
            PatternKind::Or(alternatives) => self.alternatives(alternatives, subject, at, matcher)?,
            PatternKind::Sequence(items) => {
                let mut stars = items.iter().enumerate().filter(|(_, item)| matches!(item.kind, PatternKind::Star(_)));
                let (star, None) = (stars.next(), stars.next()) else {
                    fail!(at.0, "multiple starred names in sequence pattern")
                };
                let keep = at.bool(star.is_some_and(|(_, star)| matches!(star.kind, PatternKind::Star(Some(_)))));
                let arguments = [load(), at.int(items.len()), star.map_or(at.none(), |(index, _)| at.int(index)), keep];
                self.parts(at.intrinsic(Intrinsic::MatchSequence, arguments), items, matcher)?;
            }
            PatternKind::Mapping { entries, rest } => {
                let keys = self.mapping_keys(entries, at.0)?;
                let values = at.intrinsic(Intrinsic::MatchMapping, [load(), at.tuple(keys), at.bool(rest.is_some())]);
                let values = self.parts(values, entries.iter().map(|(_, pattern)| pattern), matcher)?;
                if let Some(rest) = rest {
                    let slot = self.part(values, entries.len(), at, matcher);
                    matcher.capture(rest, slot)?;
                }
            }
            PatternKind::Class { class, patterns, keywords } => {
                let (count, mut seen) = (patterns.len() - keywords.len(), HashSet::default());
                if let Some((name, pattern)) =
                    keywords.iter().zip(&patterns[count..]).find(|(name, _)| !seen.insert(&name.text))
                {
                    fail!(pattern.span, "attribute name repeated in class pattern: {}", name.text);
                }
                let names = Constant::Tuple(keywords.iter().map(|name| Constant::Str(name.text.clone())).collect());
                let arguments = [load(), self.expression(class)?, at.int(count), at.constant(names)];
                self.parts(at.intrinsic(Intrinsic::MatchClass, arguments), patterns, matcher)?;
            }
        }
        Ok(())
    }

    fn value_test(&mut self, subject: Expr, value: &'a ast::Expr) -> Checked<Expr> {
        let op = match value.kind {
            ast::ExprKind::FString(_) | ast::ExprKind::Template(_) => {
                fail!(value.span, "patterns may only match literals and attribute lookups")
            }
            ast::ExprKind::Constant(Constant::None | Constant::Bool(_)) => CompareOp::Is,
            _ => CompareOp::Order(OrderOp::Equal),
        };
        Ok(At(value.span).compare(subject, op, self.expression(value)?))
    }

    fn mapping_keys(&mut self, entries: &'a [(ast::Expr, Pattern)], span: Span) -> Checked<Vec<Expr>> {
        let keys = self.expressions(entries.iter().map(|(key, _)| key))?;
        let mut seen = HashSet::default();
        for (key, constant) in keys.iter().filter_map(|key| Some((key, constant_of(key)?))) {
            if !seen.insert(format!("{constant:?}")) {
                let shown =
                    if let Constant::Str(text) = constant { &format!("'{text}'") } else { self.source.slice(key.span) };
                fail!(span, "mapping pattern checks duplicate key ({shown})");
            }
        }
        Ok(keys)
    }

    /// `split` gives `None`, or a tuple with a part for each pattern. The result is the slot of that tuple.
    fn parts(
        &mut self,
        split: Expr,
        patterns: impl IntoIterator<Item = &'a Pattern>,
        matcher: &mut Matcher,
    ) -> Checked<u32> {
        let (parts, at) = (self.slot_for(matcher), At(split.span));
        matcher.tests.push(at.is_not_none(at.bind(hidden(parts), split)));
        for (index, pattern) in patterns.into_iter().enumerate() {
            if !matches!(pattern.kind, PatternKind::Capture(None) | PatternKind::Star(None)) {
                let slot = self.part(parts, index, at, matcher);
                self.pattern(pattern, slot, matcher)?;
            }
        }
        Ok(parts)
    }

    fn part(&mut self, parts: u32, index: usize, at: At, matcher: &mut Matcher) -> u32 {
        let slot = self.slot_for(matcher);
        let fetch = at.bind(hidden(slot), at.subscript(at.load(hidden(parts)), at.int(index)));
        matcher.tests.push(at.compare(fetch, CompareOp::Is, at.load(hidden(slot))));
        slot
    }

    /// Whichever alternative matches leaves its captures in the same slots.
    fn alternatives(
        &mut self,
        alternatives: &'a [Pattern],
        subject: u32,
        at: At,
        matcher: &mut Matcher,
    ) -> Checked<()> {
        let (mut options, mut shared) = (Vec::new(), HashMap::default());
        for (number, alternative) in (1..).zip(alternatives) {
            if number < alternatives.len() {
                check_refutable(alternative)?;
            }
            let mut own = Matcher::default();
            self.pattern(alternative, subject, &mut own)?;
            if number == 1 {
                for (name, _) in &own.captures {
                    let slot = self.slot_for(matcher);
                    matcher.capture(name, slot)?;
                    shared.insert(name.text.clone(), slot);
                }
            }
            if own.names.len() != shared.len() || !own.names.iter().all(|name| shared.contains_key(name)) {
                fail!(at.0, "alternative patterns bind different names");
            }
            own.tests.extend(own.captures.iter().map(|(name, slot)| copy(*slot, hidden(shared[&name.text]), at)));
            matcher.slots.extend(own.slots);
            options.push(all_of(own.tests, at));
        }
        matcher.tests.push(at.expr(ExprKind::Or(options)));
        Ok(())
    }
}
