//! What a paused generator or coroutine has left to do, written as Python.
//!
//! It is the program's own text with the finished parts cut away. Angle brackets stand for what the frame holds:
//! `<sent>`, `<rest of items>`, `<value of f(x)>`.

mod expressions;
mod statements;

use super::ast::{Clause, ExprKind, Output, Stmt, StmtKind, split_docstring};
use super::tree::{Unit, UnitKind};
use super::{Mode, Source, Span, parse};

const INDENT: &str = "    ";

/// `paused_at` is the span that the frame's position has, or `None` if it has not started.
pub fn rest(unit: &Unit, paused_at: Option<Span>) -> String {
    let (source, start, offset) = isolate(unit);
    let paused = paused_at.map(|span| Span {
        start: span.start.saturating_sub(start) + offset,
        end: span.end.saturating_sub(start) + offset,
    });
    let mut writer = Writer { source: &source, paused: paused.unwrap_or_default(), depth: 0, text: String::new() };
    let module = parse::parse(&source, Mode::Exec).unwrap_or_default();
    match (unit.kind, paused) {
        (UnitKind::Function, _) => module.iter().for_each(|statement| writer.function(statement, paused.is_some())),
        (_, Some(_)) => _ = writer.resume_block(&module),
        (_, None) => _ = writer.block(&module),
    }
    if writer.text.is_empty() { "return".into() } else { writer.text.trim_end().into() }
}

/// The unit's text as a program of its own; then where that text begins in the old source, and in the new.
fn isolate(unit: &Unit) -> (Source, u32, u32) {
    let (source, mut span) = (&unit.source, unit.span);
    let (before, after) = match unit.kind {
        UnitKind::Function if unit.name.starts_with('<') => ("(", ")"),
        UnitKind::Function => {
            span.start = source.line_start(source.line_of(span.start)).unwrap_or_default();
            (if source.slice(span).starts_with([' ', '\t']) { "if True:\n" } else { "" }, "")
        }
        _ => ("", ""),
    };
    (Source::new("", &[before, source.slice(span), after].concat()), span.start, before.len() as u32)
}

struct Writer<'a> {
    source: &'a Source,
    paused: Span,
    depth: usize,
    text: String,
}

impl<'a> Writer<'a> {
    fn function(&mut self, statement: &Stmt, has_started: bool) {
        match &statement.kind {
            StmtKind::If { branches, .. } => self.function(&branches[0].1[0], has_started),
            StmtKind::Definition(definition) if has_started => _ = self.resume_block(&definition.body),
            StmtKind::Definition(definition) => _ = self.block(split_docstring(&definition.body).1),
            StmtKind::Expr(expr) => match &expr.kind {
                ExprKind::Lambda(_, body) => self.line(&format!("return {}", self.remaining(body))),
                ExprKind::Comprehension(generator) if let Output::Generator(item) = &generator.output => {
                    let resumed = if has_started { generator.clauses.len() } else { 1 };
                    for outer in (0..resumed).rev() {
                        self.passes(&generator.clauses[outer..], item.span);
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// The loops of a generator expression, of which the first is under way.
    fn passes(&mut self, clauses: &[Clause], item: Span) {
        for (number, Clause { target, iterable, conditions, is_async }) in clauses.iter().enumerate() {
            let (target, iterable) = (self.slice(target.span), self.slice(iterable.span));
            let iterable = if number == 0 { rest_of(iterable) } else { iterable.into() };
            self.line(&loop_header(target, &iterable, *is_async));
            self.depth += 1;
            for condition in conditions {
                self.line(&format!("if {}:", self.slice(condition.span)));
                self.depth += 1;
            }
        }
        self.line(&format!("yield {}", self.slice(item)));
        self.depth = 0;
    }

    fn slice(&self, span: Span) -> &'a str {
        self.source.slice(span)
    }

    fn is_paused_in(&self, span: Span) -> bool {
        span.start <= self.paused.start && self.paused.end <= span.end
    }

    fn line(&mut self, text: &str) {
        self.lines(text, "");
    }

    /// Adds source text that began at `start`, and moves its later lines along with the first.
    fn moved(&mut self, text: &str, start: u32) {
        let first = self.source.line(self.source.line_of(start)).unwrap_or_default();
        self.lines(text, &first[..first.len() - first.trim_start().len()]);
    }

    fn lines(&mut self, text: &str, margin: &str) {
        for line in text.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)) {
            self.text += [&INDENT.repeat(self.depth), line].concat().trim_end();
            self.text.push('\n');
        }
    }

    /// A header, and a block that has at least `pass`.
    fn under<T>(&mut self, header: &str, write: impl FnOnce(&mut Self) -> T) -> T {
        self.line(header);
        let start = self.text.len();
        self.depth += 1;
        let result = write(self);
        if self.text[start..].lines().all(|line| line.trim_start().starts_with('#')) {
            self.line("pass");
        }
        self.depth -= 1;
        result
    }
}

fn rest_of(text: &str) -> String {
    format!("<rest of {text}>")
}

fn loop_header(target: &str, iterable: &str, is_async: bool) -> String {
    format!("{}for {target} in {iterable}:", if is_async { "async " } else { "" })
}
