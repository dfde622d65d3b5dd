//! Functions, lambdas and classes.

use std::mem::take;

use super::build::{At, item};
use super::constants::clean_docstring;
use super::generics::TYPE_PARAMETERS;
use super::{Lowerer, check_assignable};
use crate::syntax::ast::{self, Header, ParameterKind as Kind, split_docstring};
use crate::syntax::error::{Checked, fail};
use crate::syntax::scopes::{CLASS_CELL, ScopeKind, Usage};
use crate::syntax::tree::{Block, Constant, Expr, ExprKind, FunctionExpr, Place, Stmt, Variable};
use crate::syntax::{Intrinsic, Span};

fn defaults_of(parameters: &[ast::Parameter]) -> impl Iterator<Item = &ast::Expr> {
    parameters.iter().filter_map(|parameter| parameter.default.as_ref())
}

impl<'a> Lowerer<'a> {
    pub(super) fn definition(&mut self, definition: &'a ast::Definition, at: At) -> Checked<Stmt> {
        let ast::Definition { name, type_parameters, header, .. } = definition;
        let decorators = self.expressions(&definition.decorators)?;
        let value = match header {
            Header::Function { parameters, returns, is_async } => {
                let defaults = self.expressions(defaults_of(parameters))?;
                self.generic(name, type_parameters, defaults, at, |this, defaults| {
                    let annotate = this.function_annotations(parameters, returns.as_ref(), at)?;
                    let unit = this.function_body(definition, parameters, *is_async)?;
                    let function = at.expr(this.function(unit, parameters, defaults, annotate));
                    Ok(match type_parameters.is_empty() {
                        true => function,
                        false => at.intrinsic(Intrinsic::SetTypeParameters, [function, this.own(TYPE_PARAMETERS, at)]),
                    })
                })?
            }
            Header::Class(arguments) => {
                self.generic(name, type_parameters, Vec::new(), at, |this, _| this.class(definition, arguments, at))?
            }
        };
        let value = decorators.into_iter().rfold(value, |value, decorator| At(decorator.span).call(decorator, [value]));
        Ok(at.assign(self.assigned(&name.text, at.0)?, value))
    }

    /// Reads one of the front end's own variables.
    pub(super) fn own(&mut self, name: &str, at: At) -> Expr {
        at.load(self.variable(&name.into(), Usage::Read))
    }

    pub(super) fn assign_own(&mut self, name: &str, value: Expr) -> Stmt {
        At(value.span).assign(self.variable(&name.into(), Usage::Write), value)
    }

    fn function_body(
        &mut self,
        definition: &'a ast::Definition,
        parameters: &[ast::Parameter],
        is_async: bool,
    ) -> Checked<u32> {
        self.child(ScopeKind::Function, definition.name.text.clone(), definition.span, |this| {
            let (doc, body) = split_docstring(&definition.body);
            this.unit.doc = doc.filter(|_| this.scopes.is_resolved).map(|doc| clean_docstring(doc));
            this.unit.is_async = is_async;
            this.declare_parameters(parameters)?;
            this.block(body)
        })
    }

    pub(super) fn lambda(
        &mut self,
        parameters: &'a [ast::Parameter],
        body: &'a ast::Expr,
        span: Span,
    ) -> Checked<ExprKind> {
        let defaults = self.expressions(defaults_of(parameters))?;
        let unit = self.child(ScopeKind::Function, "<lambda>".into(), span, |this| {
            this.declare_parameters(parameters)?;
            Ok(vec![At(body.span).give(this.expression(body)?)])
        })?;
        Ok(self.function(unit, parameters, defaults, None))
    }

    /// `defaults` are those of all the parameters, in order.
    fn function(
        &self,
        unit: u32,
        parameters: &[ast::Parameter],
        mut defaults: Vec<Expr>,
        annotate: Option<u32>,
    ) -> ExprKind {
        let named =
            parameters.iter().filter(|parameter| parameter.kind == Kind::KeywordOnly && parameter.default.is_some());
        let names: Vec<_> = named.map(|parameter| self.mangle(&parameter.name.text)).collect();
        let values = defaults.split_off(defaults.len() - names.len());
        let keyword_defaults = names.into_iter().zip(values).collect();
        ExprKind::Function(FunctionExpr { unit, defaults, keyword_defaults, annotate }.into())
    }

    fn declare_parameters(&mut self, parameters: &[ast::Parameter]) -> Checked<()> {
        let mut ordered: Vec<_> = parameters.iter().collect();
        ordered.sort_by_key(|parameter| parameter.kind);
        for ast::Parameter { kind, name, .. } in ordered {
            check_assignable(&name.text, name.span)?;
            if !self.scopes.is_resolved && self.scopes.uses(0, &self.mangle(&name.text), Usage::Parameter) {
                fail!(name.span, "duplicate argument '{}' in function definition", name.text);
            }
            self.variable(&name.text, Usage::Parameter);
            let counts = &mut self.unit.parameters;
            counts.positional_only += u32::from(*kind == Kind::PositionalOnly);
            match kind {
                Kind::PositionalOnly | Kind::Positional => {
                    counts.positional += 1;
                    self.unit.first_parameter.get_or_insert_with(|| name.text.clone());
                }
                Kind::KeywordOnly => counts.keyword_only += 1,
                Kind::VarPositional => counts.var_positional = true,
                Kind::VarKeyword => counts.var_keyword = true,
            }
        }
        Ok(())
    }

    fn class(&mut self, definition: &'a ast::Definition, arguments: &'a ast::Arguments, at: At) -> Checked<Expr> {
        let mut arguments = self.arguments(arguments)?;
        if !definition.type_parameters.is_empty() {
            arguments.positional.push(item(at.intrinsic(Intrinsic::GenericBase, [self.own(TYPE_PARAMETERS, at)])));
        }
        let name = &definition.name.text;
        let unit = self.child(ScopeKind::Class, name.clone(), definition.span, |this| {
            let outer = (this.class.replace(name.clone()), take(&mut this.stored_attributes));
            let body = this.class_body(definition, At(Span { end: definition.span.start, ..definition.span }));
            (this.class, this.stored_attributes) = outer;
            body
        })?;
        Ok(at.expr(ExprKind::Class { unit, arguments }))
    }

    fn class_body(&mut self, definition: &'a ast::Definition, at: At) -> Checked<Block> {
        let mut body = vec![
            self.assign_own("__module__", at.load(Variable { name: "__name__".into(), place: Place::Namespace })),
            self.assign_own("__qualname__", at.text(&self.unit.qualname)),
            self.assign_own("__firstlineno__", at.int(self.source.line_of(at.0.start) as usize)),
        ];
        if !definition.type_parameters.is_empty() {
            let type_parameters = self.own(TYPE_PARAMETERS, at);
            body.push(self.assign_own("__type_params__", type_parameters));
        }
        body.extend(self.share_namespace(at));
        self.namespace_body(&definition.body, true, at.0, &mut body)?;
        let end = At(body.last().map_or(at.0, |last| last.span));
        let attributes = take(&mut self.stored_attributes).into_iter().map(Constant::Str).collect();
        body.push(self.assign_own("__static_attributes__", end.constant(Constant::Tuple(attributes))));
        if let Place::Cell(slot) = self.variable(&CLASS_CELL.into(), Usage::Write).place {
            body.push(end.give(end.expr(ExprKind::CellOf(slot))));
        }
        Ok(body)
    }

    /// The statements of a module or class, with its docstring and annotations.
    pub(super) fn namespace_body(
        &mut self,
        body: &'a [ast::Stmt],
        has_doc: bool,
        start: Span,
        out: &mut Block,
    ) -> Checked<()> {
        let (doc, statements) = if has_doc { split_docstring(body) } else { (None, body) };
        self.unit.doc = doc.map(|doc| clean_docstring(doc));
        if let Some(doc) = self.unit.doc.clone() {
            out.push(self.assign_own("__doc__", At(body[0].span).constant(Constant::Str(doc))));
        }
        let statements = self.block(statements)?;
        self.add_annotations(statements, At(start), out)
    }
}
