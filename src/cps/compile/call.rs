//! Call expressions.

use super::Compiler;
use super::expression::NONE;
use super::flow::{Flow, Link};
use crate::cps::closure::Unlinked;
use crate::cps::operand::Operand;
use crate::cps::steps::call::Call;
use crate::cps::steps::callee::{CachedGlobal, CachedMethod, Callee, LookedUp};
use crate::cps::steps::operator::{self, Otherwise};
use crate::cps::steps::{self, attribute, generator, spread, variable};
use crate::runtime::builtins::builtins;
use crate::runtime::call::merge_keywords;
use crate::runtime::native::BuiltinFunction;
use crate::runtime::prelude::*;
use crate::syntax::Span;
use crate::syntax::tree::{Arguments, Collection, Constant, Expr, ExprKind, Item, Place, Variable};

/// The built-in function of this name, unless the program has replaced it.
fn builtin(name: &str) -> Option<Value> {
    let is_original = |it: &Obj<BuiltinFunction>| it.def.signature.name == name && it.receiver.is_unbound();
    builtins().get_name(name).filter(|value| value.exact().is_some_and(is_original))
}

struct Site<'a> {
    /// Of the function or method, if it is called by name.
    name: &'a str,
    is_method: bool,
    values: Vec<&'a Expr>,
    keywords: Vec<Value>,
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, callee: &Expr, arguments: &Arguments) -> PyResult<Operand> {
        let names: Option<Vec<Value>> =
            arguments.keywords.iter().map(|(name, _)| Some(Name::new(name.as_ref()?).into())).collect();
        let Some(keywords) = names.filter(|_| arguments.positional.iter().all(|item| !item.starred)) else {
            return self.spreading_call(callee, arguments);
        };
        let values: Vec<_> = arguments
            .positional
            .iter()
            .map(|item| &item.value)
            .chain(arguments.keywords.iter().map(|(_, value)| value))
            .collect();
        let site = Site { keywords, values, name: "", is_method: false };
        match &callee.kind {
            ExprKind::Attribute(receiver, name) => {
                self.method_call(callee.span, receiver, Site { name, is_method: true, ..site })
            }
            ExprKind::Variable(Variable { name, place }) => {
                let site = Site { name, ..site };
                let is_global = matches!(place, Place::Global | Place::Namespace);
                let direct = is_global.then(|| self.direct_call(CachedGlobal(*place), None, &site)).transpose()?;
                self.ordinary_call(callee, &site)?;
                self.flow.join(direct.unwrap_or_default());
                Ok(Operand::Input)
            }
            _ => self.ordinary_call(callee, &site),
        }
    }

    fn spreading_call(&mut self, callee: &Expr, arguments: &Arguments) -> PyResult<Operand> {
        let Arguments { positional, keywords } = arguments;
        let values: Vec<_> =
            positional.iter().map(|item| &item.value).chain(keywords.iter().map(|(_, value)| value)).collect();
        // Spreading an iterator can have effects, which later arguments must see.
        let first_starred = positional.iter().position(|item| item.starred).unwrap_or(values.len());
        let is_variable = |value: &&Expr| self.is_in_place(value);
        if matches!(keywords[..], [] | [(None, _)]) && values.iter().skip(first_starred + 1).all(is_variable) {
            let mut operands = self.operands(&[&[callee][..], &values].concat())?.into_iter();
            let callee = operands.next().unwrap_or(NONE);
            let positional =
                positional.iter().zip(&mut operands).map(|(item, operand)| (operand, item.starred)).collect();
            return Ok(self.produce(spread::at_once(callee, positional, operands.next())));
        }
        let callee = self.kept(callee)?;
        let [positional, keywords] = self.gathered_arguments(arguments, callee.shared())?;
        Ok(self.produce(spread::gathered(callee, positional, keywords)))
    }

    /// `super(class, object).name(...)`, without making the `super` object.
    fn super_call(&mut self, [maker, class, object]: [&Expr; 3], attribute: Span, site: &Site) -> PyResult<Operand> {
        let (receiver, method, flag) = (self.temporary(), self.temporary(), self.temporary());
        self.within(attribute, |this| {
            let operands = this.operands(&[maker, class, object])?;
            Ok(this.then(attribute::find_inherited(&operands, Name::new(site.name), receiver)))
        })?;
        let operands = [vec![Operand::Temporary(receiver)], self.operands(&site.values)?].concat();
        let callee = LookedUp { value: Operand::Temporary(method), takes_receiver: Some(flag) };
        Ok(self.produce(Call { callee, operands, keywords: site.keywords.clone() }.step()))
    }

    fn ordinary_call(&mut self, callee: &Expr, site: &Site) -> PyResult<Operand> {
        let mut operands = self.operands(&[&[callee][..], &site.values].concat())?;
        Ok(self.call_step(LookedUp { value: operands.remove(0), takes_receiver: None }, operands, site))
    }

    fn method_call(&mut self, attribute: Span, receiver: &Expr, site: Site) -> PyResult<Operand> {
        if let ExprKind::Call(maker, Arguments { positional, keywords }) = &receiver.kind
            && matches!(&maker.kind, ExprKind::Variable(variable) if &*variable.name == "super")
            && let ([Item { value: class, starred: false }, Item { value: object, starred: false }], []) =
                (&positional[..], &keywords[..])
        {
            return self.super_call([maker, class, object], attribute, &site);
        }
        // In a chain of calls over several lines, each is blamed from its own name on.
        let source = &self.code.unit.source;
        let name_start = attribute.end.saturating_sub(site.name.len() as u32);
        let start = if source.slice(attribute).contains('\n') { name_start } else { attribute.start };
        let (receiver, slot) = match self.value(receiver)? {
            Operand::Slot(slot) => (Operand::Slot(slot), slot),
            other => (Operand::Temporary(self.temporaries), self.name(other)),
        };
        self.span.start = if start == attribute.start { self.span.start } else { start };
        let direct = self.direct_call(CachedMethod, Some(receiver.clone()), &site)?;
        let (method, flag) = (self.temporary(), self.temporary());
        let lookup = attribute::find_callee(slot, Name::new(site.name), method);
        self.within(Span { start, ..attribute }, |this| Ok(this.then(lookup)))?;
        let operands = [vec![receiver], self.operands(&site.values)?].concat();
        self.call_step(LookedUp { value: Operand::Temporary(method), takes_receiver: Some(flag) }, operands, &site);
        self.flow.join(direct);
        Ok(Operand::Input)
    }

    /// Whether evaluating it can have no effect, so long as its operands are small numbers.
    fn is_arithmetic(&self, expr: &Expr, depth: u32) -> bool {
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Power | BinaryOp::MatrixMultiply, ..) => false,
            ExprKind::Binary(_, left, right) => {
                let is_number = |expr: &Expr| !matches!(&expr.kind, ExprKind::Constant(it) if !matches!(it, Constant::Int(_) | Constant::Float(_)));
                depth < 3 && [left, right].iter().all(|it| is_number(it) && self.is_arithmetic(it, depth + 1))
            }
            _ => self.is_in_place(expr),
        }
    }

    /// Evaluates what `is_arithmetic` accepted. `abandoned` gathers the ways on which that proved impossible.
    fn arithmetic(&mut self, exprs: &[&Expr], abandoned: &mut Flow) -> PyResult<Vec<Operand>> {
        let last_computed = exprs.iter().rposition(|expr| !self.is_in_place(expr));
        let mut operands = Vec::new();
        for (index, expr) in exprs.iter().enumerate() {
            let ExprKind::Binary(op, left, right) = &expr.kind else {
                operands.push(self.value(expr)?);
                continue;
            };
            let pair = self.within(expr.span, |this| this.arithmetic(&[left, right], abandoned))?;
            let step = self.end(operator::binary(*op, pair[0].clone(), pair[1].clone(), Otherwise::StartAgain));
            self.open(step, &[Link::Result]);
            abandoned.join(self.flow.fork(step, Link::Other));
            operands.push(if Some(index) == last_computed { Operand::Input } else { self.keep(Operand::Input) });
        }
        Ok(operands)
    }

    /// If the arguments are only arithmetic, nobody can tell whether the callee is looked up before or after them.
    /// So this tries the call with no step for the lookup. The flow goes on where that fails, to the ordinary steps.
    /// The way returned carries the result.
    fn direct_call(&mut self, callee: impl Callee, receiver: Option<Operand>, site: &Site) -> PyResult<Flow> {
        if !site.values.iter().all(|value| self.is_arithmetic(value, 0)) {
            return Ok(Flow::default());
        }
        self.within(self.span, |this| {
            let mut abandoned = Flow::default();
            let operands = receiver.into_iter().chain(this.arithmetic(&site.values, &mut abandoned)?).collect();
            let first = this.emitted.len();
            this.call_step(callee, operands, site);
            for &step in &this.emitted[first..] {
                abandoned.join(this.flow.fork(step, Link::Other));
            }
            // The lookup must be the very next step, so no checkpoint may fall due.
            this.straight_run = 0;
            Ok(this.inverted(abandoned))
        })
    }

    fn call_step(&mut self, callee: impl Callee, operands: Vec<Operand>, site: &Site) -> Operand {
        let mut call = Call { callee, operands, keywords: site.keywords.clone() };
        let is_unary = site.values.len() == 1 && site.keywords.is_empty();
        let builtin = || builtin(site.name).filter(|_| !site.is_method);
        let receiver = call.operands.first().filter(|_| is_unary && site.is_method).and_then(Operand::slot);
        match site.name {
            "send" if let Some(slot) = receiver => {
                let generator = call.operands[0].clone();
                self.resuming(call.send(slot), &generator)
            }
            "append" if let Some(slot) = receiver => self.produce(call.append(slot)),
            "len" if is_unary && let Some(len) = builtin() => self.produce(call.len(len)),
            "type" if is_unary && !site.is_method => self.produce(call.type_of(class_of::<Class>().into())),
            "next" if is_unary && let Some(next) = builtin() => {
                let generator = self.keep(call.operands[0].clone());
                call.operands[0] = generator.clone();
                match generator.slot() {
                    Some(slot) => self.resuming(call.next(next, slot), &generator),
                    None => self.produce(call.step()),
                }
            }
            _ => self.produce(call.step()),
        }
    }

    /// Adds a call that may jump into `generator`, which is then not consumed until it has yielded.
    fn resuming(&mut self, call: Unlinked, generator: &Operand) -> Operand {
        let call = self.end(call);
        let stop = self.detached(generator::stop());
        call.done.set(stop);
        self.open(call, &[Link::Landing]);
        if let Operand::Temporary(slot) = generator {
            self.produce(variable::clear_and_pass(*slot))
        } else {
            Operand::Input
        }
    }

    /// A list of the positional arguments, and a dictionary of the keywords or `None`. `callee` is for error messages.
    pub(super) fn gathered_arguments(&mut self, arguments: &Arguments, callee: Operand) -> PyResult<[Operand; 2]> {
        let blamed = (arguments.positional.len() == 1).then(|| callee.clone());
        let positional =
            self.within(self.span, |this| this.display(Collection::List, &arguments.positional, blamed))?;
        if arguments.keywords.is_empty() {
            return Ok([positional, NONE]);
        }
        let positional = self.keep(positional);
        let empty = self.produce(steps::build::dict(Vec::new()));
        let keywords = self.name(empty);
        for (name, value) in &arguments.keywords {
            let mut mapping = self.value(value)?;
            if let Some(name) = name {
                mapping = self.produce(steps::build::dict(vec![Operand::Constant(Name::new(name).into()), mapping]));
            }
            self.then(steps::perform(
                [Operand::Slot(keywords), mapping, callee.clone()],
                |_, [keywords, mapping, callee]| {
                    keywords.exact::<Dict>().map_or(Ok(()), |keywords| merge_keywords(keywords, &mapping, &callee))
                },
            ));
        }
        Ok([positional, Operand::Temporary(keywords)])
    }
}
