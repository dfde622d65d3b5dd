//! Annotations, which become functions that compute them when somebody asks.

use super::Lowerer;
use super::build::At;
use crate::syntax::ast::{self, ParameterKind as Kind};
use crate::syntax::error::{Checked, fail};
use crate::syntax::scopes::{FORMAT, ScopeKind, Usage};
use crate::syntax::tree::{
    Block, Collection, CompareOp, Expr, ExprKind, Ident, Item, OrderOp, Place, Stmt, StmtKind, Variable,
};
use crate::syntax::{Intrinsic, Span};

/// The namespace of a class, for the annotation scopes inside it.
const CLASS_NAMESPACE: &str = ".classdict";
/// A dictionary whose keys number the conditional annotations that have been reached.
const REACHED: &str = ".reached";
/// The last of `annotationlib`'s formats that compiled code supports.
const LAST_FORMAT: usize = 2;
const ANNOTATION: &str = "an annotation";

/// The annotation of a variable in a module or class.
pub struct Deferred<'a> {
    name: Ident,
    annotation: &'a ast::Expr,
    /// Whether it counts only if its statement has run.
    is_conditional: bool,
}

impl<'a> Lowerer<'a> {
    /// A unit that takes a format and returns what `lower_value` makes.
    pub(super) fn lazy(
        &mut self,
        name: Ident,
        place: &'static str,
        at: At,
        lower_value: impl FnOnce(&mut Self) -> Checked<Expr>,
    ) -> Checked<u32> {
        self.child(ScopeKind::Annotation(place), name, at.0, |this| {
            (this.unit.parameters.positional, this.unit.parameters.positional_only) = (1, 1);
            let format = at.load(this.variable(&FORMAT.into(), Usage::Parameter));
            let exception = Some(at.load(Variable { name: "NotImplementedError".into(), place: Place::Global }));
            let is_unsupported = at.compare(format, CompareOp::Order(OrderOp::Greater), at.int(LAST_FORMAT));
            let refuse = at.when(is_unsupported, vec![at.stmt(StmtKind::Raise { exception, cause: None })]);
            Ok(vec![refuse, at.give(lower_value(this)?)])
        })
    }

    /// `*Ts` stands for the one item that it unpacks to.
    pub(super) fn type_expression(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        let (ast::ExprKind::Starred(value), at) = (&expr.kind, At(expr.span)) else { return self.expression(expr) };
        let items = vec![Item { value: self.expression(value)?, starred: true }];
        Ok(at.subscript(at.expr(ExprKind::Display(Collection::Tuple, items)), at.int(0)))
    }

    fn annotation(&mut self, annotation: &'a ast::Expr) -> Checked<Expr> {
        match self.future.annotations {
            true => Ok(At(annotation.span).text(self.source.slice(annotation.span))),
            false => self.type_expression(annotation),
        }
    }

    pub(super) fn function_annotations(
        &mut self,
        parameters: &'a [ast::Parameter],
        returns: Option<&'a ast::Expr>,
        at: At,
    ) -> Checked<Option<u32>> {
        let mut annotated: Vec<_> = parameters.iter().filter(|parameter| parameter.annotation.is_some()).collect();
        if annotated.is_empty() && returns.is_none() {
            return Ok(None);
        }
        annotated.sort_by_key(|parameter| parameter.kind != Kind::Positional);
        let unit = self.lazy("__annotate__".into(), ANNOTATION, at, |this| {
            let named = annotated.iter().map(|parameter| (parameter.name.text.clone(), parameter.annotation.as_ref()));
            let mut entries = Vec::new();
            for (name, annotation) in named.chain([("return".into(), returns)]) {
                if let Some(annotation) = annotation {
                    entries.push((Some(at.text(&this.mangle(&name))), this.annotation(annotation)?));
                }
            }
            Ok(at.expr(ExprKind::Dict(entries)))
        });
        unit.map(Some)
    }

    pub(super) fn annotated(
        &mut self,
        target: &'a ast::Expr,
        annotation: &'a ast::Expr,
        value: &'a Option<ast::Expr>,
        at: At,
        out: &mut Block,
    ) -> Checked<()> {
        match (self.optional(value)?, &target.kind) {
            (Some(value), _) => out.push(at.stmt(StmtKind::Assign { value, targets: vec![self.target(target)?] })),
            (None, ast::ExprKind::Attribute(owner, _) | ast::ExprKind::Subscript(owner, _)) => {
                out.push(at.stmt(StmtKind::Expr(self.expression(owner)?)));
            }
            _ => {}
        }
        let (ast::ExprKind::Name(name), false) = (&target.kind, target.is_grouped) else { return Ok(()) };
        let (name, scope) = (self.variable(name, Usage::Annotate).name, self.scopes.kind());
        self.check_undeclared(&name, at.0)?;
        if scope == ScopeKind::Function {
            return Ok(());
        }
        let is_conditional = scope == ScopeKind::Module || self.unit.block_depth > 1;
        if self.future.annotations {
            out.push(at.assign_item(self.own("__annotations__", at), at.text(&name), self.annotation(annotation)?));
        } else if is_conditional {
            out.push(at.assign_item(self.own(REACHED, at), at.int(self.unit.annotations.len()), at.none()));
        }
        self.unit.annotations.push(Deferred { name, annotation, is_conditional });
        Ok(())
    }

    fn check_undeclared(&self, name: &str, span: Span) -> Checked<()> {
        for (usage, keyword) in [(Usage::Global, "global"), (Usage::Nonlocal, "nonlocal")] {
            if self.scopes.kind() != ScopeKind::Module && self.scopes.uses(0, name, usage) {
                fail!(span, "annotated name '{name}' can't be {keyword}");
            }
        }
        Ok(())
    }

    /// Adds the statements of a module or class to `out`, with what its annotations need around them.
    pub(super) fn add_annotations(&mut self, statements: Block, at: At, out: &mut Block) -> Checked<()> {
        let deferred = std::mem::take(&mut self.unit.annotations);
        let empty = || at.expr(ExprKind::Dict(Vec::new()));
        let mut after = None;
        if self.future.annotations && !deferred.is_empty() {
            let namespace = at.intrinsic(Intrinsic::Namespace, []);
            let is_missing = at.compare(at.text("__annotations__"), CompareOp::NotIn, namespace);
            out.push(at.when(is_missing, vec![self.assign_own("__annotations__", empty())]));
        } else if !deferred.is_empty() {
            if deferred.iter().any(|annotation| annotation.is_conditional) {
                out.push(self.assign_own(REACHED, empty()));
            }
            let unit = self.lazy("__annotate__".into(), ANNOTATION, at, |this| this.annotation_dict(&deferred, at))?;
            match self.scopes.kind() {
                ScopeKind::Module => out.push(self.assign_own("__annotate__", at.function(unit, Vec::new()))),
                _ => after = Some(self.assign_own("__annotate_func__", at.function(unit, Vec::new()))),
            }
        }
        out.extend(statements.into_iter().chain(after));
        Ok(())
    }

    fn annotation_dict(&mut self, deferred: &[Deferred<'a>], at: At) -> Checked<Expr> {
        let dict = |entries| at.expr(ExprKind::Dict(entries));
        let mut entries = Vec::new();
        for (number, Deferred { name, annotation, is_conditional }) in deferred.iter().enumerate() {
            let entry = (Some(at.text(name)), self.annotation(annotation)?);
            entries.push(if *is_conditional {
                let was_reached = at.compare(at.int(number), CompareOp::In, self.own(REACHED, at));
                (None, at.conditional(was_reached, dict(vec![entry]), dict(Vec::new())))
            } else {
                entry
            });
        }
        Ok(dict(entries))
    }

    /// The statement that lets annotation scopes see a class's variables, if any of them looks.
    pub(super) fn share_namespace(&mut self, at: At) -> Option<Stmt> {
        let variable = self.variable(&CLASS_NAMESPACE.into(), Usage::Write);
        matches!(variable.place, Place::Cell(_)).then(|| at.assign(variable, at.intrinsic(Intrinsic::Namespace, [])))
    }

    /// In an annotation scope directly inside a class, the class's own variables come first.
    pub(super) fn read_through_class(&mut self, variable: Variable, at: At) -> Expr {
        let levels = self.scopes.kinds().take_while(|kind| matches!(kind, ScopeKind::Annotation(_))).count();
        if levels == 0
            || self.scopes.kinds().nth(levels) != Some(ScopeKind::Class)
            || (0..levels).any(|level| self.scopes.uses(level, &variable.name, Usage::Write))
        {
            return at.load(variable);
        }
        let is_there = at.compare(at.text(&variable.name), CompareOp::In, self.own(CLASS_NAMESPACE, at));
        at.conditional(
            is_there,
            at.subscript(self.own(CLASS_NAMESPACE, at), at.text(&variable.name)),
            at.load(variable),
        )
    }
}
