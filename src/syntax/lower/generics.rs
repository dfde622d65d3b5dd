//! Type parameters and `type` statements.

use foldhash::HashSet;

use super::Lowerer;
use super::build::At;
use crate::syntax::Intrinsic;
use crate::syntax::ast::{self, ParameterKind as Kind};
use crate::syntax::error::{Checked, fail};
use crate::syntax::scopes::{ScopeKind, Usage};
use crate::syntax::tree::{Block, Collection, Expr, Stmt};

/// The tuple of the type parameters, in the scope that holds them.
pub const TYPE_PARAMETERS: &str = ".type_params";

impl<'a> Lowerer<'a> {
    /// What `lower_value` makes, in a scope with the type parameters if there are any.
    /// The `outside` values are computed before that scope is entered, and handed on to it.
    pub(super) fn generic(
        &mut self,
        name: &ast::Name,
        parameters: &'a [ast::Parameter],
        outside: Vec<Expr>,
        at: At,
        lower_value: impl FnOnce(&mut Self, Vec<Expr>) -> Checked<Expr>,
    ) -> Checked<Expr> {
        if parameters.is_empty() {
            return lower_value(self, outside);
        }
        let name = format!("<generic parameters of {}>", name.text).into();
        let unit = self.child(ScopeKind::Annotation("the definition of a generic"), name, at.0, |this| {
            this.unit.parameters.positional = outside.len() as u32;
            let names = (0..outside.len()).map(|number| format!(".default{number}").into());
            let inside = names.map(|name| at.load(this.variable(&name, Usage::Parameter))).collect();
            let mut body = this.type_parameters(parameters, at)?;
            body.push(at.give(lower_value(this, inside)?));
            Ok(body)
        })?;
        Ok(at.call(at.function(unit, Vec::new()), outside))
    }

    fn type_parameters(&mut self, parameters: &'a [ast::Parameter], at: At) -> Checked<Block> {
        let (mut variables, mut seen, mut has_default) = (Vec::new(), HashSet::default(), false);
        for ast::Parameter { name, default, .. } in parameters {
            if !seen.insert(&name.text) {
                fail!(name.span, "duplicate type parameter '{}'", name.text);
            }
            if has_default && default.is_none() {
                fail!(name.span, "non-default type parameter '{}' follows default type parameter", name.text);
            }
            has_default = default.is_some();
            variables.push(self.assigned(&name.text, name.span)?);
        }
        let mut body = Block::new();
        for (parameter, variable) in parameters.iter().zip(&variables) {
            body.push(at.assign(variable.clone(), self.type_parameter(parameter)?));
        }
        body.push(self.assign_own(TYPE_PARAMETERS, at.tuple(variables.into_iter().map(|variable| at.load(variable)))));
        Ok(body)
    }

    fn type_parameter(&mut self, parameter: &'a ast::Parameter) -> Checked<Expr> {
        let ast::Parameter { kind, name, annotation, default } = parameter;
        let mut arguments = vec![At(name.span).text(&name.text)];
        let (intrinsic, place) = match kind {
            Kind::VarPositional => (Intrinsic::TypeVarTuple, "a TypeVarTuple default"),
            Kind::VarKeyword => (Intrinsic::ParamSpec, "a ParamSpec default"),
            _ => {
                let is_tuple = |bound: &&ast::Expr| matches!(bound.kind, ast::ExprKind::Display(Collection::Tuple, _));
                let bound = annotation.as_ref();
                arguments.push(self.evaluator(name, "a TypeVar bound", bound.filter(|bound| !is_tuple(bound)))?);
                arguments.push(self.evaluator(name, "a TypeVar constraint", bound.filter(is_tuple))?);
                (Intrinsic::TypeVar, "a TypeVar default")
            }
        };
        arguments.push(self.evaluator(name, place, default.as_ref())?);
        Ok(At(name.span).intrinsic(intrinsic, arguments))
    }

    /// A function that computes the value, or `None` if there is no value.
    fn evaluator(&mut self, name: &ast::Name, place: &'static str, value: Option<&'a ast::Expr>) -> Checked<Expr> {
        let at = At(name.span);
        let Some(value) = value else { return Ok(at.none()) };
        let unit = self.lazy(name.text.clone(), place, At(value.span), |this| this.type_expression(value))?;
        Ok(at.function(unit, vec![at.int(1)]))
    }

    pub(super) fn type_alias(
        &mut self,
        name: &ast::Name,
        parameters: &'a [ast::Parameter],
        value: &'a ast::Expr,
        at: At,
    ) -> Checked<Stmt> {
        let alias = self.generic(name, parameters, Vec::new(), at, |this, _| {
            let parameters = if parameters.is_empty() { at.tuple([]) } else { this.own(TYPE_PARAMETERS, at) };
            let value = this.evaluator(name, "a type alias", Some(value))?;
            Ok(at.intrinsic(Intrinsic::TypeAlias, [at.text(&name.text), parameters, value]))
        })?;
        Ok(at.assign(self.assigned(&name.text, name.span)?, alias))
    }
}
