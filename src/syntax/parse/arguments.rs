//! The arguments of a call or a class statement.

use super::targets::MEANT_COMPARISON;
use super::{Builder, Pair, Parts, Rule, inner};
use crate::syntax::ast::{Arguments, Expr, Output};
use crate::syntax::error::{Checked, fail};

impl<'a> Builder<'a> {
    pub(super) fn arguments(&mut self, pair: Pair<'a>) -> Checked<Arguments> {
        let (whole, closer) = (self.span(&pair), self.layout.tokens[self.token_after(&pair) - 1].span);
        let mut parts = Parts::of(pair);
        let mut arguments = Arguments::default();
        let mut has_double_star = false;
        while let Some(part) = parts.next().filter(|part| part.as_rule() != Rule::comma) {
            let span = self.span(&part);
            let is_generator = parts.peek() == Some(Rule::clause);
            match part.as_rule() {
                Rule::keyword => {
                    let mut keyword = Parts::of(part);
                    let name = keyword.required();
                    if is_generator {
                        fail!(span.to(self.span_after(&name)), "{MEANT_COMPARISON}");
                    }
                    arguments.keywords.push((Some(self.name(name)), self.expression(keyword.required())?));
                }
                Rule::double_starred if is_generator => fail!(self.first_token(&parts.required()), "invalid syntax"),
                Rule::double_starred => {
                    has_double_star = true;
                    arguments.keywords.push((None, self.expression(inner(part))?));
                }
                _ if is_generator => {
                    let item = self.expression(part)?;
                    let clauses = std::iter::once(parts.ahead.clone()).flatten().chain(parts.rest.clone());
                    let last = clauses.take_while(|part| part.as_rule() == Rule::clause).last();
                    let generator = self.comprehension(Output::Generator(item), &mut parts)?;
                    if parts.peek().is_some() || !arguments.positional.is_empty() || !arguments.keywords.is_empty() {
                        let end = last.map_or(span, |clause| self.span(&clause));
                        fail!(span.to(end), "Generator expression must be parenthesized");
                    }
                    arguments.positional.push(Expr::new(generator, whole));
                }
                Rule::starred if has_double_star => {
                    let comma = self.layout.index_at(self.base + part.as_span().start()) - 1;
                    let span = self.layout.tokens[comma].span.to(span);
                    fail!(span, "iterable argument unpacking follows keyword argument unpacking")
                }
                rule if rule != Rule::starred && !arguments.keywords.is_empty() => {
                    let unpacking = if has_double_star { " unpacking" } else { "" };
                    fail!(closer, "positional argument follows keyword argument{unpacking}")
                }
                _ => arguments.positional.push(self.expression(part)?),
            }
        }
        Ok(arguments)
    }
}
