//! Runs the grammar, and builds the syntax tree from its matches.

mod arguments;
mod definitions;
mod diagnose;
mod displays;
mod escapes;
mod expressions;
mod literals;
mod patterns;
mod statements;
mod targets;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use unicode_normalization::UnicodeNormalization;

use super::ast::{Block, Name, Stmt, StmtKind};
use super::error::{Checked, Fault, fail};
use super::layout::{Layout, Stop, mark};
use super::{Mode, Source, Span, limits};
use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar.pest"]
    pub struct Grammar;
}

type Pair<'a> = pest::iterators::Pair<'a, Rule>;
type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

const NO_HANDLER: &str = "expected 'except' or 'finally' block";
const TOO_DEEP: &str = "source is nested too deeply";

/// In `Eval` mode the block is one `return`.
pub fn parse(source: &Source, mode: Mode) -> Checked<Block> {
    let mut layout = Layout::of(source);
    let stop = layout.stop.take();
    let mut builder = Builder::new(source, &layout);
    match (run_grammar(&layout, mode), stop) {
        (_, Some(Stop::Token(fault) | Stop::Unfinished(fault))) => Err(fault),
        (Ok(pairs), None) => builder.input(pairs, mode),
        (Ok(_), Some(Stop::Line(fault) | Stop::Unclosed(fault))) => Err(fault),
        (Err(failure), stop) => Err(builder.explain(failure, stop)),
    }
}

/// Whether more text could make the input grammatical, if it is not already.
pub fn is_valid_so_far(source: &Source, layout: &Layout) -> bool {
    let is_at_end =
        |token| (token..layout.tokens.len()).all(|at| matches!(layout.spelling(at), mark::DEDENT | mark::END));
    match run_grammar(layout, Mode::Exec) {
        Ok(pairs) => {
            Builder::new(source, layout).input(pairs, Mode::Exec).err().is_none_or(|fault| fault.message == NO_HANDLER)
        }
        Err(failure) => is_at_end(failure.token),
    }
}

/// How far the grammar came.
struct Failure {
    token: usize,
    is_too_deep: bool,
}

fn run_grammar(layout: &Layout, mode: Mode) -> Result<Pairs<'_>, Failure> {
    let rule = if mode == Mode::Eval { Rule::evaluation } else { Rule::module };
    Grammar::parse(rule, &layout.text).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        Failure {
            token: layout.index_at(offset),
            is_too_deep: matches!(error.variant, ErrorVariant::CustomError { .. }),
        }
    })
}

/// The matches inside a match, taken from left to right.
struct Parts<'a> {
    ahead: Option<Pair<'a>>,
    rest: Pairs<'a>,
}

impl<'a> Parts<'a> {
    fn of(pair: Pair<'a>) -> Self {
        let mut rest = pair.into_inner();
        Self { ahead: rest.next(), rest }
    }

    fn peek(&self) -> Option<Rule> {
        self.ahead.as_ref().map(Pair::as_rule)
    }

    fn optional(&mut self, rule: Rule) -> Option<Pair<'a>> {
        if self.peek() == Some(rule) { self.next() } else { None }
    }

    fn has(&mut self, rule: Rule) -> bool {
        self.optional(rule).is_some()
    }

    fn required(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires this part")
    }

    fn all(&mut self, rule: Rule) -> impl Iterator<Item = Pair<'a>> {
        std::iter::from_fn(move || self.optional(rule))
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        std::mem::replace(&mut self.ahead, self.rest.next())
    }
}

fn inner(pair: Pair) -> Pair {
    pair.into_inner().next().expect("the grammar requires one part")
}

struct Builder<'a> {
    source: &'a Source,
    layout: &'a Layout,
    /// Where in the layout's text the grammar began.
    base: usize,
    /// How many nodes are above the one being built.
    depth: u32,
    /// The depth of the lowest leaf of the node being built.
    deepest: u32,
}

impl<'a> Builder<'a> {
    fn new(source: &'a Source, layout: &'a Layout) -> Self {
        Self { source, layout, base: 0, depth: 0, deepest: 0 }
    }

    fn input(&mut self, mut pairs: Pairs<'a>, mode: Mode) -> Checked<Block> {
        match pairs.next_back().and(pairs.peek()).filter(|_| mode == Mode::Eval) {
            Some(pair) => {
                let value = self.expression(pair)?;
                Ok(vec![Stmt { span: value.span, kind: StmtKind::Return(Some(value)) }])
            }
            None => pairs.map(|pair| self.statement(pair)).collect(),
        }
    }

    fn span(&self, pair: &Pair) -> Span {
        let matched = pair.as_span();
        self.layout.span(self.base + matched.start(), self.base + matched.end())
    }

    /// The index of the token that follows a match.
    fn token_after(&self, pair: &Pair) -> usize {
        self.layout.index_at(self.base + pair.as_span().end())
    }

    fn span_after(&self, pair: &Pair) -> Span {
        self.layout.tokens[self.token_after(pair)].span
    }

    fn name(&self, pair: Pair) -> Name {
        let span = self.span(&pair);
        let text = self.source.slice(span);
        Name { text: if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }, span }
    }

    /// Builds a child of the current node.
    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let siblings = std::mem::replace(&mut self.deepest, self.depth);
        self.depth += 1;
        let built = self.deepen(1, span).and_then(|()| build(self));
        self.depth -= 1;
        self.deepest = self.deepest.max(siblings);
        built
    }

    /// Notes that what has been built of the current node goes under more nodes, as `a.b` does in `a.b.c`.
    fn deepen(&mut self, levels: usize, span: Span) -> Checked<()> {
        self.deepest += levels as u32;
        if self.deepest > limits::TREE_HEIGHT {
            fail!(Span { end: span.start, ..span }, "{TOO_DEEP}");
        }
        Ok(())
    }
}

fn invalid_syntax(span: Span) -> Fault {
    Fault::new("invalid syntax", span)
}
