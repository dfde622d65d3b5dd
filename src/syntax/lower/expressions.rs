//! Expressions and assignment targets.

use foldhash::HashSet;

use super::build::{At, item};
use super::constants::{fold_binary, fold_tuple, fold_unary, literal_type};
use super::{Lowerer, check_assignable};
use crate::syntax::ast::{self, ExprKind as Ast, FormatPart};
use crate::syntax::error::{Checked, fail};
use crate::syntax::scopes::{ScopeKind, Usage};
use crate::syntax::tree::{
    Arguments, Collection, CompareOp, Constant, Conversion, Expr, ExprKind, FStringPart, Ident, Item, Place, Target,
    TargetKind,
};
use crate::syntax::{Intrinsic, Span};

impl<'a> Lowerer<'a> {
    pub(super) fn expression(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        let span = self.blamed(expr);
        let kind = match &expr.kind {
            Ast::Constant(constant) => ExprKind::Constant(constant.clone()),
            Ast::Name(name) => return Ok(self.read(name, span)),
            Ast::Bind(name, value) => self.named_expression(name, value, span)?,
            Ast::Attribute(value, name) => ExprKind::Attribute(self.boxed(value)?, self.mangle(&name.text)),
            Ast::Subscript(value, index) => ExprKind::Subscript(self.boxed(value)?, self.boxed(index)?),
            Ast::Slice([start, stop, step]) => ExprKind::Slice {
                start: self.optional_boxed(start)?,
                stop: self.optional_boxed(stop)?,
                step: self.optional_boxed(step)?,
            },
            Ast::Unary(op, operand) => {
                let operand = self.boxed(operand)?;
                fold_unary(*op, &operand).map_or(ExprKind::Unary(*op, operand), ExprKind::Constant)
            }
            Ast::Not(operand) => ExprKind::Not(self.boxed(operand)?),
            Ast::Binary(op, left, right) => {
                let (left, right) = (self.boxed(left)?, self.boxed(right)?);
                fold_binary(*op, &left, &right).map_or(ExprKind::Binary(*op, left, right), ExprKind::Constant)
            }
            Ast::Compare(first, links) => self.comparison(first, links, span)?,
            Ast::And(operands) => ExprKind::And(self.expressions(operands)?),
            Ast::Or(operands) => ExprKind::Or(self.expressions(operands)?),
            Ast::Conditional { test, then, otherwise } => ExprKind::Conditional {
                test: self.boxed(test)?,
                then: self.boxed(then)?,
                otherwise: self.boxed(otherwise)?,
            },
            Ast::Call(callee, arguments) => self.call(callee, arguments)?,
            Ast::Starred(_) => fail!(span, "can't use starred expression here"),
            Ast::Display(collection, items) => self.display(*collection, items)?,
            Ast::Dict(entries) => self.dict(entries)?,
            Ast::Comprehension(comprehension) => self.comprehension(comprehension, span)?,
            Ast::Lambda(parameters, body) => self.lambda(parameters, body, span)?,
            Ast::FString(parts) => self.f_string(parts)?,
            Ast::Template(parts) => self.template(parts, At(span))?,
            Ast::Yield(value) => {
                self.note_yield("yield", span)?;
                ExprKind::Yield(self.optional_boxed(value)?)
            }
            Ast::YieldFrom(value) => {
                self.note_yield("yield from", span)?;
                self.unit.delegates = true;
                ExprKind::YieldFrom(self.boxed(value)?)
            }
            Ast::Await(value) => {
                self.note_await(span)?;
                ExprKind::Await(self.boxed(value)?)
            }
        };
        Ok(Expr { kind, span })
    }

    /// In a chain of attributes or method calls over several lines, each link begins at its own name.
    fn blamed(&self, expr: &ast::Expr) -> Span {
        let link = if let Ast::Call(callee, _) = &expr.kind { callee } else { expr };
        match &link.kind {
            Ast::Attribute(_, name) if self.source.slice(link.span).contains('\n') => name.span.to(expr.span),
            _ => expr.span,
        }
    }

    fn boxed(&mut self, expr: &'a ast::Expr) -> Checked<Box<Expr>> {
        self.expression(expr).map(Box::new)
    }

    pub(super) fn optional(&mut self, expr: &'a Option<ast::Expr>) -> Checked<Option<Expr>> {
        expr.as_ref().map(|expr| self.expression(expr)).transpose()
    }

    fn optional_boxed(&mut self, expr: &'a Option<Box<ast::Expr>>) -> Checked<Option<Box<Expr>>> {
        expr.as_ref().map(|expr| self.boxed(expr)).transpose()
    }

    pub(super) fn expressions(&mut self, exprs: impl IntoIterator<Item = &'a ast::Expr>) -> Checked<Vec<Expr>> {
        exprs.into_iter().map(|expr| self.expression(expr)).collect()
    }

    fn read(&mut self, name: &Ident, span: Span) -> Expr {
        if &**name == "__debug__" {
            return At(span).bool(true);
        }
        if &**name == "super" && self.scopes.kind() != ScopeKind::Class && self.class.is_some() {
            self.variable(&"__class__".into(), Usage::Read);
        }
        let variable = self.variable(name, Usage::Read);
        self.read_through_class(variable, At(span))
    }

    fn note_yield(&mut self, keyword: &str, span: Span) -> Checked<()> {
        match self.scopes.kind() {
            ScopeKind::Comprehension { description, .. } => fail!(span, "'yield' inside {description}"),
            ScopeKind::Annotation(place) => fail!(span, "yield expression cannot be used within {place}"),
            ScopeKind::Module | ScopeKind::Class => fail!(span, "'{keyword}' outside function"),
            _ if self.unit.is_async && keyword != "yield" => fail!(span, "'{keyword}' inside async function"),
            ScopeKind::Function => self.unit.yields = true,
        }
        Ok(())
    }

    fn note_await(&mut self, span: Span) -> Checked<()> {
        match self.scopes.kind() {
            ScopeKind::Annotation(place) => fail!(span, "await expression cannot be used within {place}"),
            // The comprehension as a whole is checked when it ends.
            ScopeKind::Comprehension { is_inlined: true, .. } => self.unit.delegates = true,
            _ if self.may_await() => {}
            ScopeKind::Function => fail!(span, "'await' outside async function"),
            _ => fail!(span, "'await' outside function"),
        }
        Ok(())
    }

    fn comparison(
        &mut self,
        first: &'a ast::Expr,
        links: &'a [(CompareOp, ast::Expr)],
        span: Span,
    ) -> Checked<ExprKind> {
        let first = self.boxed(first)?;
        let links =
            links.iter().map(|(op, operand)| Ok((*op, self.expression(operand)?))).collect::<Checked<Vec<_>>>()?;
        let lefts = std::iter::once(&*first).chain(links.iter().map(|(_, operand)| operand));
        let suspect = lefts.zip(&links).find_map(|(left, (op, right))| {
            let (written, meant) = match op {
                CompareOp::Is => ("is", "=="),
                CompareOp::IsNot => ("is not", "!="),
                _ => return None,
            };
            let class = literal_type(left).or(literal_type(right))?;
            Some(format!("\"{written}\" with '{class}' literal. Did you mean \"{meant}\"?"))
        });
        suspect.into_iter().for_each(|message| self.warn(message, span));
        Ok(ExprKind::Compare(first, links))
    }

    fn items(&mut self, items: &'a [ast::Expr]) -> Checked<Vec<Item>> {
        let lowered = items.iter().map(|expr| match &expr.kind {
            Ast::Starred(value) => Ok(Item { value: self.expression(value)?, starred: true }),
            _ => self.expression(expr).map(item),
        });
        lowered.collect()
    }

    fn display(&mut self, collection: Collection, items: &'a [ast::Expr]) -> Checked<ExprKind> {
        let items = self.items(items)?;
        let folded = if collection == Collection::Tuple { fold_tuple(&items) } else { None };
        Ok(folded.map_or(ExprKind::Display(collection, items), ExprKind::Constant))
    }

    fn dict(&mut self, entries: &'a [(Option<ast::Expr>, ast::Expr)]) -> Checked<ExprKind> {
        let entries = entries.iter().map(|(key, value)| Ok((self.optional(key)?, self.expression(value)?)));
        entries.collect::<Checked<_>>().map(ExprKind::Dict)
    }

    fn call(&mut self, callee: &'a ast::Expr, arguments: &'a ast::Arguments) -> Checked<ExprKind> {
        let (callee, mut arguments) = (self.boxed(callee)?, self.arguments(arguments)?);
        if let Some(class) = literal_type(&callee) {
            self.warn(format!("'{class}' object is not callable; perhaps you missed a comma?"), callee.span);
        }
        if let ExprKind::Variable(variable) = &callee.kind
            && &*variable.name == "super"
            && variable.place == Place::Global
            && arguments.positional.is_empty()
            && arguments.keywords.is_empty()
            && self.class.is_some()
            && let Some(first) = self.unit.first_parameter.clone()
        {
            let implied = [self.variable(&"__class__".into(), Usage::Read), self.variable(&first, Usage::Read)];
            if implied[0].place != Place::Global {
                arguments.positional.extend(implied.map(|variable| item(At(callee.span).load(variable))));
            }
        }
        Ok(ExprKind::Call(callee, arguments))
    }

    pub(super) fn arguments(&mut self, arguments: &'a ast::Arguments) -> Checked<Arguments> {
        let positional = self.items(&arguments.positional)?;
        let (mut keywords, mut seen) = (Vec::new(), HashSet::default());
        for (name, value) in &arguments.keywords {
            if let Some(name) = name {
                check_assignable(&name.text, name.span.to(value.span))?;
                if arguments.keywords.len() > 1 && !seen.insert(&name.text) {
                    fail!(name.span.to(value.span), "keyword argument repeated: {}", name.text);
                }
            }
            keywords.push((name.as_ref().map(|name| name.text.clone()), self.expression(value)?));
        }
        Ok(Arguments { positional, keywords })
    }

    fn f_string(&mut self, parts: &'a [FormatPart]) -> Checked<ExprKind> {
        let lowered = parts.iter().map(|part| match part {
            FormatPart::Text(text) => Ok(FStringPart::Text(text.as_str().into())),
            FormatPart::Field(field) => Ok(FStringPart::Field {
                value: self.expression(&field.value)?,
                conversion: field.conversion,
                spec: self.optional(&field.spec)?,
            }),
        });
        let parts = lowered.collect::<Checked<Vec<_>>>()?;
        Ok(match &parts[..] {
            [] => ExprKind::Constant(Constant::Str("".into())),
            [FStringPart::Text(text)] => ExprKind::Constant(Constant::Str(text.clone())),
            _ => ExprKind::FString(parts),
        })
    }

    fn template(&mut self, parts: &'a [FormatPart], at: At) -> Checked<ExprKind> {
        let lowered = parts.iter().map(|part| match part {
            FormatPart::Text(text) => Ok(at.text(text)),
            FormatPart::Field(field) => {
                let conversion = match field.conversion {
                    Some(Conversion::Str) => at.text("s"),
                    Some(Conversion::Repr) => at.text("r"),
                    Some(Conversion::Ascii) => at.text("a"),
                    None => at.none(),
                };
                let (value, spec) = (self.expression(&field.value)?, self.optional(&field.spec)?);
                let arguments = [value, at.text(&field.text), conversion, spec.unwrap_or_else(|| at.text(""))];
                Ok(at.intrinsic(Intrinsic::Interpolation, arguments))
            }
        });
        Ok(ExprKind::Intrinsic(Intrinsic::Template, lowered.collect::<Checked<_>>()?))
    }

    /// The parser has checked that it is one.
    pub(super) fn target(&mut self, target: &'a ast::Expr) -> Checked<Target> {
        let span = self.blamed(target);
        let kind = match &target.kind {
            Ast::Name(name) => TargetKind::Variable(self.assigned(name, span)?),
            Ast::Attribute(value, ast::Name { text: name, .. }) => {
                check_assignable(name, span)?;
                if matches!(&value.kind, Ast::Name(owner) if &**owner == "self") {
                    self.stored_attributes.insert(name.clone());
                }
                TargetKind::Attribute(self.boxed(value)?, self.mangle(name))
            }
            Ast::Subscript(value, index) => TargetKind::Subscript(self.boxed(value)?, self.boxed(index)?),
            Ast::Display(_, items) => {
                if items.iter().filter(|item| item.is_starred()).count() > 1 {
                    fail!(span, "multiple starred expressions in assignment");
                }
                let targets = items
                    .iter()
                    .map(|item| self.target(if let Ast::Starred(inner) = &item.kind { inner } else { item }));
                let targets = targets.collect::<Checked<_>>()?;
                TargetKind::Unpack { targets, starred: items.iter().position(ast::Expr::is_starred) }
            }
            _ => fail!(span, "starred assignment target must be in a list or tuple"),
        };
        Ok(Target { kind, span })
    }
}
