//! Call expressions.

use super::Compiler;
use super::expression::NONE;
use super::flow::Link;
use crate::cps::closure::Unlinked;
use crate::cps::operand::Operand;
use crate::cps::steps::call::{self, Call};
use crate::cps::steps::{self, attribute, generator, variable};
use crate::runtime::builtins::builtins;
use crate::runtime::call::merge_keywords;
use crate::runtime::native::BuiltinFunction;
use crate::runtime::prelude::*;
use crate::syntax::tree::{Arguments, Collection, Expr, ExprKind};

/// The built-in function of this name, unless the program has replaced it.
fn builtin(name: &str) -> Option<Value> {
    let is_original = |it: &Obj<BuiltinFunction>| it.def.signature.name == name && it.receiver.is_unbound();
    builtins().get_name(name).filter(|value| value.exact().is_some_and(is_original))
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, callee: &Expr, arguments: &Arguments) -> PyResult<Operand> {
        let names: Option<Vec<Value>> =
            arguments.keywords.iter().map(|(name, _)| Some(Name::new(name.as_ref()?).into())).collect();
        let Some(keywords) = names.filter(|_| arguments.positional.iter().all(|item| !item.starred)) else {
            let callee = self.kept(callee)?;
            let [positional, keywords] = self.gathered_arguments(arguments, callee.shared())?;
            return Ok(self.produce(call::spread(callee, positional, keywords)));
        };
        let values: Vec<_> = arguments
            .positional
            .iter()
            .map(|item| &item.value)
            .chain(arguments.keywords.iter().map(|(_, value)| value))
            .collect();
        let is_unary = values.len() == 1 && keywords.is_empty();

        if let ExprKind::Attribute(receiver, name) = &callee.kind {
            let (receiver, slot) = match self.value(receiver)? {
                Operand::Slot(slot) => (Operand::Slot(slot), slot),
                other => (Operand::Temporary(self.temporaries), self.name(other)),
            };
            let (method, flag) = (self.temporary(), self.temporary());
            self.within(callee.span, |this| Ok(this.then(attribute::find_callee(slot, Name::new(name), method))))?;
            let operands = [vec![receiver.clone()], self.operands(&values)?].concat();
            let call = Call { callee: Operand::Temporary(method), takes_receiver: Some(flag), operands, keywords };
            return Ok(match &**name {
                "send" if is_unary => self.resuming(call.send(), &receiver),
                "append" if is_unary => self.produce(call.append()),
                _ => self.produce(call.step()),
            });
        }

        let mut operands = self.operands(&[&[callee][..], &values].concat())?;
        let mut call = Call { callee: operands.remove(0), takes_receiver: None, operands, keywords };
        let name = if let ExprKind::Variable(variable) = &callee.kind { &*variable.name } else { "" };
        Ok(match (name, is_unary.then(|| builtin(name)).flatten()) {
            ("len", Some(len)) => self.produce(call.len(len)),
            ("next", Some(next)) => {
                let generator = self.keep(call.operands[0].clone());
                call.operands[0] = generator.clone();
                self.resuming(call.next(next), &generator)
            }
            _ => self.produce(call.step()),
        })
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
