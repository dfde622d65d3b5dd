//! `def`, `class`, and lists of parameters.

use super::{Builder, Pair, Parts, Rule, inner, invalid_syntax};
use crate::syntax::Span;
use crate::syntax::ast::{Definition, ExprKind, Header, Parameter, ParameterKind as Kind, Stmt, StmtKind};
use crate::syntax::error::{Checked, fail};
use crate::syntax::tree::Collection;

/// One entry of a parameter list, before the entries around it give it meaning.
struct Entry<'a> {
    /// `*`, `**`, `/` or nothing.
    marker: &'a str,
    /// Of its first token.
    start: Span,
    name: Option<Pair<'a>>,
    annotation: Option<Pair<'a>>,
    default: Option<Pair<'a>>,
}

impl<'a> Builder<'a> {
    pub(super) fn definition(&mut self, pair: Pair<'a>, whole: Span) -> Checked<Stmt> {
        let mut parts = Parts::of(pair);
        let decorators = parts.all(Rule::decorator).map(|decorator| self.expression(inner(decorator)));
        let decorators: Vec<_> = decorators.collect::<Checked<_>>()?;
        let definition = parts.required();
        let (rule, span) = (definition.as_rule(), self.span(&definition));
        let mut parts = Parts::of(definition);
        let is_async = parts.has(Rule::ASYNC);
        let name = self.name(parts.required());
        let type_parameters = self.type_parameters(&mut parts)?;
        if let Some(clause) = parts
            .ahead
            .clone()
            .filter(|bases| bases.as_rule() == Rule::arguments)
            .and_then(|bases| bases.into_inner().find(|part| part.as_rule() == Rule::clause))
        {
            return Err(invalid_syntax(self.first_token(&clause)));
        }
        let header = if rule == Rule::function {
            let parameters = self.parameters(parts.required())?;
            let returns = self.optional_expression(parts.optional(Rule::returns).map(inner))?;
            Header::Function { parameters, returns, is_async }
        } else {
            Header::Class(
                parts.optional(Rule::arguments).map(|bases| self.arguments(bases)).transpose()?.unwrap_or_default(),
            )
        };
        let body = self.block(parts.required())?;
        self.deepen(decorators.len(), span)?;
        let whole = decorators.first().map_or(whole, |first| first.span.to(whole));
        let definition = Definition { decorators, name, type_parameters, header, body, span: whole };
        Ok(Stmt { kind: StmtKind::Definition(definition.into()), span })
    }

    fn entry(&self, pair: Pair<'a>) -> Checked<Entry<'a>> {
        let start = self.first_token(&pair);
        let mut parts = Parts::of(pair);
        let marker = parts.optional(Rule::marker);
        let name = parts.optional(Rule::NAME);
        if let Some(marker) = &marker {
            let is_whole = match marker.as_str() {
                "/" => name.is_none() && parts.peek().is_none(),
                "*" => name.is_some() || parts.peek().is_none(),
                _ => name.is_some(),
            };
            if !is_whole {
                return Err(invalid_syntax(self.span_after(marker)));
            }
        }
        let marker = marker.map_or("", |marker| marker.as_str());
        Ok(Entry { marker, start, name, annotation: parts.optional(Rule::annotation), default: parts.next() })
    }

    pub(super) fn parameters(&mut self, pair: Pair<'a>) -> Checked<Vec<Parameter>> {
        let mut parameters: Vec<Parameter> = Vec::new();
        let (mut has_slash, mut has_star, mut bare_star) = (false, false, None);
        for entry in pair.into_inner() {
            let Entry { marker, start, name, annotation, default } = self.entry(entry)?;
            let kind = match marker {
                _ if parameters.last().is_some_and(|last| last.kind == Kind::VarKeyword) => {
                    fail!(start, "arguments cannot follow var-keyword argument")
                }
                "/" if has_star => fail!(start, "/ must be ahead of *"),
                "/" if has_slash => fail!(start, "/ may appear only once"),
                "/" if parameters.is_empty() => fail!(start, "at least one argument must precede /"),
                "/" => {
                    has_slash = true;
                    parameters.iter_mut().for_each(|parameter| parameter.kind = Kind::PositionalOnly);
                    continue;
                }
                "*" if std::mem::replace(&mut has_star, true) => fail!(start, "* argument may appear only once"),
                "*" => Kind::VarPositional,
                "**" => Kind::VarKeyword,
                _ if has_star => Kind::KeywordOnly,
                _ => Kind::Positional,
            };
            let Some(name) = name.map(|name| self.name(name)) else {
                bare_star = Some(start);
                continue;
            };
            bare_star = bare_star.filter(|_| kind != Kind::KeywordOnly);
            let annotation = annotation.map(inner).map(|annotation| match kind {
                Kind::VarPositional => self.expression(annotation),
                _ => self.unstarred(annotation),
            });
            let annotation = annotation.transpose()?;
            match (kind, &default) {
                (Kind::VarPositional | Kind::VarKeyword, Some(default)) => {
                    let kind = if kind == Kind::VarKeyword { "keyword" } else { "positional" };
                    fail!(self.first_token(default), "var-{kind} argument cannot have default value")
                }
                (Kind::Positional, None) if parameters.last().is_some_and(|last| last.default.is_some()) => {
                    let end = annotation.map_or(start, |annotation| annotation.span);
                    fail!(start.to(end), "parameter without a default follows parameter with a default")
                }
                _ => {}
            }
            let default = default.map(|default| self.unstarred(inner(default))).transpose()?;
            parameters.push(Parameter { kind, name, annotation, default });
        }
        match bare_star {
            Some(star) => fail!(star, "named arguments must follow bare *"),
            None => Ok(parameters),
        }
    }

    pub(super) fn type_parameters(&mut self, parts: &mut Parts<'a>) -> Checked<Vec<Parameter>> {
        let Some(list) = parts.optional(Rule::type_parameters).map(inner) else { return Ok(Vec::new()) };
        if list.as_str().is_empty() {
            fail!(self.span_after(&list), "Type parameter list cannot be empty");
        }
        list.into_inner().map(|entry| self.type_parameter(entry)).collect()
    }

    fn type_parameter(&mut self, pair: Pair<'a>) -> Checked<Parameter> {
        let Entry { marker, start, name, annotation, default } = self.entry(pair)?;
        let name = self.name(name.ok_or_else(|| invalid_syntax(start))?);
        let (kind, class) = match marker {
            "*" => (Kind::VarPositional, "TypeVarTuple"),
            "**" => (Kind::VarKeyword, "ParamSpec"),
            _ => (Kind::Positional, "TypeVar"),
        };
        let bound_span = annotation.as_ref().map(|bound| self.span(bound));
        let annotation = annotation.map(|bound| self.unstarred(inner(bound))).transpose()?;
        if let (Some(bound), Some(span), false) = (&annotation, bound_span, kind == Kind::Positional) {
            let what =
                if matches!(bound.kind, ExprKind::Display(Collection::Tuple, _)) { "constraints" } else { "bound" };
            fail!(span, "cannot use {what} with {class}");
        }
        let default = default.map(inner).map(|default| match kind {
            Kind::VarPositional => self.expression(default),
            _ => self.unstarred(default),
        });
        Ok(Parameter { kind, name, annotation, default: default.transpose()? })
    }
}
