//! Statements.

use super::expressions::binary_op;
use super::targets::{Purpose, bare_items, check_assignment, check_target, is_single_target};
use super::{Builder, NO_HANDLER, Pair, Parts, Rule, inner, invalid_syntax};
use crate::syntax::Span;
use crate::syntax::ast::{Alias, Block, Expr, ExprKind, For, Handler, Name, Stmt, StmtKind, Try, WithItem};
use crate::syntax::error::{Checked, fail};
use crate::syntax::tree::Collection;

impl<'a> Builder<'a> {
    pub(super) fn block(&mut self, pair: Pair<'a>) -> Checked<Block> {
        pair.into_inner().map(|statement| self.statement(statement)).collect()
    }

    /// The block of an `else` or `finally` clause, which is empty if there is no such clause.
    fn clause_block(&mut self, clause: Option<Pair<'a>>) -> Checked<Block> {
        clause.map_or(Ok(Block::new()), |clause| self.block(inner(clause)))
    }

    pub(super) fn statement(&mut self, pair: Pair<'a>) -> Checked<Stmt> {
        let span = self.span(&pair);
        self.nested(span, |builder| match pair.as_rule() {
            Rule::definition => builder.definition(pair, span),
            _ => Ok(Stmt { kind: builder.statement_kind(pair, span)?, span }),
        })
    }

    fn statement_kind(&mut self, pair: Pair<'a>, span: Span) -> Checked<StmtKind> {
        let (rule, spelling) = (pair.as_rule(), pair.as_str());
        let mut parts = Parts::of(pair);
        Ok(match rule {
            Rule::expression_statement => self.expression_statement(parts)?,
            Rule::bare_statement if spelling == "break" => StmtKind::Break,
            Rule::bare_statement if spelling == "continue" => StmtKind::Continue,
            Rule::bare_statement => StmtKind::Pass,
            Rule::return_statement => StmtKind::Return(self.optional_expression(parts.next())?),
            Rule::raise_statement => StmtKind::Raise {
                exception: self.optional_expression(parts.next())?,
                cause: self.optional_expression(parts.next())?,
            },
            Rule::assert_statement => StmtKind::Assert {
                test: self.expression(parts.required())?,
                message: self.optional_expression(parts.next())?,
            },
            Rule::del_statement => StmtKind::Delete(self.target(parts.required(), Purpose::Delete)?),
            Rule::declaration => StmtKind::Declare {
                names: parts.map(|name| self.name(name)).collect(),
                is_global: spelling.starts_with("global"),
            },
            Rule::type_alias => StmtKind::TypeAlias {
                name: self.name(parts.required()),
                type_parameters: self.type_parameters(&mut parts)?,
                value: self.expression(parts.required())?,
            },
            Rule::import_statement => StmtKind::Import(parts.map(|alias| self.alias(alias)).collect()),
            Rule::from_statement => StmtKind::ImportFrom {
                level: parts.all(Rule::dot).map(|dot| if dot.as_str() == "." { 1 } else { 3 }).sum(),
                module: parts.optional(Rule::dotted_name).map_or("".into(), |name| self.dotted_name(name).text),
                names: parts.map(|alias| self.alias(alias)).collect(),
            },
            Rule::if_statement => {
                let mut branches = Vec::new();
                while !matches!(parts.peek(), None | Some(Rule::otherwise)) {
                    branches.push((self.expression(parts.required())?, self.block(parts.required())?));
                }
                StmtKind::If { branches, otherwise: self.clause_block(parts.next())? }
            }
            Rule::while_statement => StmtKind::While {
                test: self.expression(parts.required())?,
                body: self.block(parts.required())?,
                otherwise: self.clause_block(parts.next())?,
            },
            Rule::for_statement => StmtKind::For(Box::new(For {
                is_async: parts.has(Rule::ASYNC),
                target: self.target(parts.required(), Purpose::Assign)?,
                iterable: self.expression(parts.required())?,
                body: self.block(parts.required())?,
                otherwise: self.clause_block(parts.next())?,
            })),
            Rule::with_statement => self.with_statement(parts, span)?,
            Rule::try_statement => StmtKind::Try(self.try_statement(parts)?),
            _ => StmtKind::Match {
                subject: self.expression(parts.required())?,
                cases: parts.map(|case| self.case(case)).collect::<Checked<_>>()?,
            },
        })
    }

    fn target(&mut self, pair: Pair<'a>, purpose: Purpose) -> Checked<Expr> {
        let target = self.expression(pair)?;
        check_target(&target, purpose).map(|()| target)
    }

    fn expression_statement(&mut self, mut parts: Parts<'a>) -> Checked<StmtKind> {
        let first = self.expression(parts.required())?;
        match parts.peek() {
            None => Ok(StmtKind::Expr(first)),
            Some(Rule::augmented) => {
                if !is_single_target(&first) {
                    fail!(first.span, "'{}' is an illegal expression for augmented assignment", first.description());
                }
                let op = binary_op(parts.required().as_str().trim_end_matches('='));
                Ok(StmtKind::AugAssign { target: first, op, value: self.expression(parts.required())? })
            }
            Some(Rule::annotation) => {
                if let ExprKind::Display(Collection::Tuple | Collection::List, _) = first.kind {
                    fail!(
                        bare_items(&first)[0].span,
                        "only single target (not {}) can be annotated",
                        first.description()
                    );
                }
                if !is_single_target(&first) {
                    fail!(first.span, "illegal target for annotation");
                }
                let annotation = self.unstarred(inner(parts.required()))?.into();
                Ok(StmtKind::Annotated { target: first, annotation, value: self.optional_expression(parts.next())? })
            }
            Some(_) => {
                let (mut targets, mut value) = (Vec::new(), first);
                for part in parts {
                    targets.push(std::mem::replace(&mut value, self.expression(part)?));
                }
                check_assignment(&targets, &value)?;
                Ok(StmtKind::Assign { targets, value })
            }
        }
    }

    pub(super) fn unstarred(&mut self, pair: Pair<'a>) -> Checked<Expr> {
        if pair.as_rule() == Rule::starred {
            Err(invalid_syntax(self.first_token(&pair)))
        } else {
            self.expression(pair)
        }
    }

    fn dotted_name(&self, pair: Pair) -> Name {
        let span = self.span(&pair);
        let names: Vec<_> = pair.into_inner().map(|name| self.name(name).text).collect();
        Name { text: names.join(".").into(), span }
    }

    fn alias(&self, pair: Pair) -> Alias {
        let mut parts = Parts::of(pair);
        let name = parts.required();
        let name = if name.as_rule() == Rule::NAME { self.name(name) } else { self.dotted_name(name) };
        Alias { name, rename: parts.next().map(|name| self.name(name)) }
    }

    fn with_statement(&mut self, mut parts: Parts<'a>, span: Span) -> Checked<StmtKind> {
        let is_async = parts.has(Rule::ASYNC);
        let mut items = Vec::new();
        for mut item in parts.all(Rule::with_item).map(Parts::of) {
            let manager = self.expression(item.required())?;
            let target = item.next().map(|target| self.target(target, Purpose::Assign)).transpose()?;
            items.push(WithItem { manager, target });
        }
        let body = self.block(parts.required())?;
        self.deepen(items.len(), span)?;
        Ok(StmtKind::With { items, body, is_async })
    }

    fn try_statement(&mut self, mut parts: Parts<'a>) -> Checked<Try> {
        let body = parts.required();
        if !matches!(parts.peek(), Some(Rule::handler | Rule::finally)) {
            fail!(self.span_after(&body), "{NO_HANDLER}");
        }
        let body = self.block(body)?;
        let mut handlers = Vec::new();
        for handler in parts.all(Rule::handler) {
            handlers.push(self.handler(handler, handlers.first())?);
        }
        let otherwise = self.clause_block(parts.optional(Rule::otherwise))?;
        Ok(Try { body, handlers, otherwise, finally: self.clause_block(parts.next())? })
    }

    fn handler(&mut self, pair: Pair<'a>, first: Option<&Handler>) -> Checked<Handler> {
        let (span, keyword) = (self.span(&pair), self.first_token(&pair));
        let mut parts = Parts::of(pair);
        let star = parts.optional(Rule::star);
        if first.is_some_and(|first| first.is_star != star.is_some()) {
            let end = star.map_or(keyword, |star| self.span(&star));
            fail!(keyword.to(end), "cannot have both 'except' and 'except*' on the same 'try'");
        }
        let class = self.optional_expression(parts.optional(Rule::expressions))?;
        let name = parts.optional(Rule::NAME).map(|name| self.name(name));
        match (&star, &class, &name) {
            (Some(star), None, _) => fail!(self.span_after(star), "expected one or more exception types"),
            (_, Some(class), Some(name)) if bare_items(class).len() > 1 => {
                fail!(class.span.to(name.span), "multiple exception types must be parenthesized when using 'as'")
            }
            _ => Ok(Handler { is_star: star.is_some(), class, name, body: self.block(parts.required())?, span }),
        }
    }
}
