//! Says what is wrong where the grammar stopped, in CPython's words. It looks at the tokens around that place.

mod expressions;
mod statements;

use pest::Parser;

use super::{Builder, Failure, Grammar, Pair, Rule, TOO_DEEP, invalid_syntax};
use crate::syntax::Span;
use crate::syntax::ast::Expr;
use crate::syntax::error::{Checked, Fault};
use crate::syntax::layout::{Stop, mark};

/// The place where the grammar stopped. Each check fails if it recognises the mistake.
struct Scene<'a, 'b> {
    builder: &'b mut Builder<'a>,
    /// The index of the token that could not be taken.
    at: usize,
    /// The first token of its logical line.
    line: usize,
    /// The innermost bracket that is open there.
    bracket: Option<usize>,
}

impl<'a> Builder<'a> {
    pub(super) fn explain(&mut self, failure: Failure, stop: Option<Stop>) -> Fault {
        let (layout, at) = (self.layout, failure.token);
        let span = layout.tokens[at].span;
        if failure.is_too_deep {
            return Fault::new(TOO_DEEP, span);
        }
        let mut scene = Scene { builder: self, at, line: layout.line_start(at), bracket: None };
        scene.bracket = scene.backwards(at).find(|&index| scene.is(index, &["(", "[", "{"]));
        let found = scene.earlier_lines().and_then(|()| scene.statement()).and_then(|()| scene.expression()).err();
        let is_last = layout.spelling(at) == mark::END;
        let is_near_end = layout.spelling(at + 1) == mark::END;
        let line_of = |span: Span| self.source.line_of(span.start);
        match stop {
            Some(Stop::Line(fault)) if is_last => fault,
            Some(Stop::Unclosed(fault))
                if is_last || found.is_none() && (is_near_end || line_of(span) > line_of(fault.span)) =>
            {
                fault
            }
            Some(Stop::Unclosed(fault)) if found.as_ref().is_some_and(|found| self.reads_to_end(found, at)) => fault,
            _ => found.unwrap_or_else(|| invalid_syntax(span)),
        }
    }

    /// Whether a mistake is only seen by reading on past the line where it begins, or to the end of the input.
    /// An open bracket is then the likelier cause.
    fn reads_to_end(&self, found: &Fault, at: usize) -> bool {
        let last = self.layout.tokens[self.layout.tokens.len() - 2].span;
        found.span.end >= last.end
            || self.source.line_of(self.layout.tokens[at].span.start) > self.source.line_of(found.span.start)
    }
}

impl<'a> Scene<'a, '_> {
    fn spelling(&self, index: usize) -> &'a str {
        self.builder.layout.spelling(index)
    }

    fn is(&self, index: usize, spellings: &[&str]) -> bool {
        spellings.contains(&self.spelling(index))
    }

    /// The spelling of the token that is `count` before the one that could not be taken.
    fn behind(&self, count: usize) -> &'a str {
        self.spelling(self.at.wrapping_sub(count))
    }

    fn span(&self, index: usize) -> Span {
        self.builder.layout.tokens[index].span
    }

    fn is_name(&self, index: usize) -> bool {
        self.is(index, &[mark::NAME, "match", "case", "type"])
    }

    /// The tokens of the line before `end`, last first, without what is inside brackets that close before it.
    fn backwards(&self, end: usize) -> impl Iterator<Item = usize> + use<'a> {
        let (layout, mut depth) = (self.builder.layout, 0);
        (self.line..end).rev().filter(move |&index| {
            let is_outside = depth == 0;
            match layout.spelling(index) {
                ")" | "]" | "}" => depth += 1,
                "(" | "[" | "{" if depth > 0 => depth -= 1,
                _ => {}
            }
            is_outside
        })
    }

    /// The nearest of these tokens before the place, within the same bracket.
    fn nearest(&self, spellings: &[&str]) -> Option<usize> {
        self.backwards(self.at)
            .take_while(|&index| Some(index) != self.bracket)
            .find(|&index| self.is(index, spellings))
    }

    /// Matches a rule against the tokens from `start` up to `end`.
    fn rematch(&mut self, rule: Rule, start: usize, end: usize) -> Option<pest::iterators::Pairs<'a, Rule>> {
        let layout = self.builder.layout;
        let offset = |index: usize| layout.tokens.get(index).map_or(layout.text.len(), |token| token.offset as usize);
        self.builder.base = offset(start);
        Grammar::parse(rule, layout.text.get(offset(start)..offset(end))?).ok()
    }

    /// The longest expression that starts at a token, and the index of the token after it.
    fn read(&mut self, rule: Rule, start: usize) -> Option<(Expr, usize)> {
        let pair: Pair = self.rematch(rule, start, usize::MAX)?.next()?;
        let next = self.builder.token_after(&pair);
        Some((self.builder.expression(pair).ok()?, next))
    }

    /// The grammar leaves some checks to the builder, and a mistake of that sort may come first.
    fn earlier_lines(&mut self) -> Checked<()> {
        let mut start = 0;
        for end in 0..self.line {
            if self.spelling(end) == mark::LINE_END && self.spelling(start) != "case" {
                let mut statements = self.rematch(Rule::simple_line, start, end + 1).into_iter().flatten();
                statements.try_for_each(|statement| self.builder.statement(statement).map(drop))?;
            }
            if self.is(end, &[mark::LINE_END, mark::INDENT, mark::DEDENT]) {
                start = end + 1;
            }
        }
        Ok(())
    }
}
