//! The cases of a `match` statement.

use super::{Builder, Pair, Parts, Rule, inner, invalid_syntax};
use crate::syntax::Span;
use crate::syntax::ast::{Case, Expr, ExprKind, Name, Pattern, PatternKind};
use crate::syntax::error::{Checked, fail};
use crate::syntax::tree::Constant;

fn unless_wildcard(name: Name) -> Option<Name> {
    (&*name.text != "_").then_some(name)
}

fn is_imaginary(number: &Expr) -> bool {
    match &number.kind {
        ExprKind::Unary(_, number) => is_imaginary(number),
        kind => matches!(kind, ExprKind::Constant(Constant::Imaginary(_))),
    }
}

impl<'a> Builder<'a> {
    pub(super) fn case(&mut self, pair: Pair<'a>) -> Checked<Case> {
        let mut parts = Parts::of(pair);
        let pattern = self.pattern(parts.required())?;
        let guard = if parts.peek() == Some(Rule::block) { None } else { Some(self.expression(parts.required())?) };
        Ok(Case { pattern, guard, body: self.block(parts.required())? })
    }

    fn pattern(&mut self, pair: Pair<'a>) -> Checked<Pattern> {
        let span = self.span(&pair);
        self.nested(span, |builder| builder.pattern_at(pair, span))
    }

    fn pattern_at(&mut self, pair: Pair<'a>, span: Span) -> Checked<Pattern> {
        let kind = match pair.as_rule() {
            Rule::pattern => return self.alternatives(Parts::of(pair), span),
            Rule::literal => PatternKind::Value(self.pattern_value(pair)?),
            Rule::star_pattern => PatternKind::Star(unless_wildcard(self.name(inner(pair)))),
            Rule::named_pattern => self.named_pattern(Parts::of(pair))?,
            Rule::mapping_pattern => self.mapping_pattern(pair)?,
            rule => {
                let mut items = pair.into_inner();
                if let Some(only) = items.peek().filter(|_| items.len() == 1 && rule != Rule::list_pattern) {
                    if only.as_rule() == Rule::star_pattern {
                        return Err(invalid_syntax(self.span_after(&only)));
                    }
                    return self.pattern(only);
                }
                let items = items.by_ref().filter(|item| item.as_rule() != Rule::comma);
                PatternKind::Sequence(items.map(|item| self.pattern(item)).collect::<Checked<_>>()?)
            }
        };
        Ok(Pattern { kind, span })
    }

    fn alternatives(&mut self, mut parts: Parts<'a>, span: Span) -> Checked<Pattern> {
        let mut alternatives = Vec::new();
        while !matches!(parts.peek(), None | Some(Rule::NAME)) {
            alternatives.push(self.pattern(parts.required())?);
        }
        let pattern = match &alternatives[..] {
            [first, .., last] => Pattern { span: first.span.to(last.span), kind: PatternKind::Or(alternatives) },
            _ => alternatives.remove(0),
        };
        match parts.next().map(|name| self.name(name)) {
            Some(name) if &*name.text == "_" => fail!(name.span, "cannot use '_' as a target"),
            Some(name) => Ok(Pattern { kind: PatternKind::As(pattern.into(), name), span }),
            None => Ok(pattern),
        }
    }

    fn pattern_value(&mut self, pair: Pair<'a>) -> Checked<Expr> {
        let value = self.expression(pair)?;
        match &value.kind {
            ExprKind::Constant(Constant::Ellipsis) => Err(invalid_syntax(value.span)),
            ExprKind::Binary(_, real, _) if is_imaginary(real) => {
                fail!(real.span, "real number required in complex literal")
            }
            ExprKind::Binary(_, _, imaginary) if !is_imaginary(imaginary) => {
                fail!(imaginary.span, "imaginary number required in complex literal")
            }
            _ => Ok(value),
        }
    }

    fn named_pattern(&mut self, mut parts: Parts<'a>) -> Checked<PatternKind> {
        let reference = self.expression(parts.required())?;
        let Some(arguments) = parts.next() else {
            return Ok(match reference.kind {
                ExprKind::Name(text) => PatternKind::Capture(unless_wildcard(Name { text, span: reference.span })),
                _ => PatternKind::Value(reference),
            });
        };
        let (mut patterns, mut keywords) = (Vec::new(), Vec::new());
        for mut argument in arguments.into_inner().map(Parts::of) {
            let keyword = argument.optional(Rule::NAME).map(|name| self.name(name));
            let pattern = self.pattern(argument.required())?;
            if keyword.is_none() && !keywords.is_empty() {
                fail!(pattern.span, "positional patterns follow keyword patterns");
            }
            keywords.extend(keyword);
            patterns.push(pattern);
        }
        Ok(PatternKind::Class { class: reference, patterns, keywords })
    }

    fn mapping_pattern(&mut self, pair: Pair<'a>) -> Checked<PatternKind> {
        let (mut entries, mut rest) = (Vec::new(), None);
        for entry in pair.into_inner() {
            if rest.is_some() {
                return Err(invalid_syntax(self.first_token(&entry)));
            }
            let mut parts = Parts::of(entry);
            let key = parts.required();
            let (span, after) = (self.span(&key), self.span_after(&key));
            match parts.next() {
                Some(pattern) => match self.pattern_value(key)? {
                    Expr { kind: ExprKind::Name(_), .. } => return Err(invalid_syntax(after)),
                    key => entries.push((key, self.pattern(pattern)?)),
                },
                None => rest = Some(unless_wildcard(self.name(key)).ok_or_else(|| invalid_syntax(span))?),
            }
        }
        Ok(PatternKind::Mapping { entries, rest })
    }
}
