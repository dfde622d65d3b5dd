//! Displays and comprehensions.

use super::Compiler;
use crate::cps::operand::Operand;
use crate::cps::steps::{self, build, item};
use crate::runtime::prelude::*;
use crate::syntax::tree::{Clause, Collection, Comprehension, Expr, ExprKind, Item, Output};

/// A longer display is built an item at a time, so that it does not need a slot for each.
const MOST_AT_ONCE: usize = 16;

impl Compiler<'_> {
    /// `callee` is named in the error if a starred item is not iterable.
    pub(super) fn display(&mut self, kind: Collection, items: &[Item], callee: Option<Operand>) -> PyResult<Operand> {
        let is_constant = items.iter().all(|item| matches!(item.value.kind, ExprKind::Constant(_)));
        let at_once =
            items.iter().take_while(|item| !item.starred).take(if is_constant { usize::MAX } else { MOST_AT_ONCE });
        let first = self.operands(&Vec::from_iter(at_once.map(|item| &item.value)))?;
        let rest = &items[first.len()..];
        if rest.is_empty() {
            return Ok(self.produce(build::collection(kind, first)));
        }
        let started =
            self.produce(build::collection(if kind == Collection::Set { kind } else { Collection::List }, first));
        let slot = self.name(started);
        for item in rest {
            let value = self.value(&item.value)?;
            self.then(if item.starred { build::extend(slot, value, callee.clone()) } else { build::add(slot, value) });
        }
        Ok(match kind {
            Collection::Tuple => self.produce(steps::compute([Operand::Temporary(slot)], |_, [list]| {
                ops::collect(&list).map(Tuple::from_vec)
            })),
            Collection::List | Collection::Set => self.make_input(Operand::Temporary(slot)),
        })
    }

    pub(super) fn dict_display(&mut self, entries: &[(Option<Expr>, Expr)]) -> PyResult<Operand> {
        let at_once = entries.iter().map_while(|(key, value)| Some([key.as_ref()?, value])).take(MOST_AT_ONCE);
        let first = self.operands(&Vec::from_iter(at_once.flatten()))?;
        let rest = &entries[first.len() / 2..];
        let started = self.produce(build::dict(first));
        if rest.is_empty() {
            return Ok(started);
        }
        let slot = self.name(started);
        for (key, value) in rest {
            match key {
                Some(key) => self.add_entry(slot, key, value)?,
                None => {
                    let operands = [Operand::Slot(slot), self.value(value)?];
                    self.then(steps::perform(operands, |_, [dict, mapping]| {
                        dict.exact::<Dict>().map_or(Ok(()), |dict| ops::merge_into_display(dict, &mapping))
                    }));
                }
            }
        }
        Ok(self.make_input(Operand::Temporary(slot)))
    }

    fn add_entry(&mut self, slot: u32, key: &Expr, value: &Expr) -> PyResult<()> {
        self.within(self.span, |this| {
            let [key, value] = this.pair(key, value)?;
            this.then(item::set(Operand::Slot(slot), key, value));
            Ok(())
        })
    }

    pub(super) fn comprehension(&mut self, comprehension: &Comprehension) -> PyResult<Operand> {
        let empty = self.produce(match comprehension.output {
            Output::List(_) => build::collection(Collection::List, Vec::new()),
            Output::Set(_) => build::collection(Collection::Set, Vec::new()),
            Output::Dict(..) => build::dict(Vec::new()),
        });
        let result = self.name(empty);
        self.clauses(&comprehension.clauses, &comprehension.output, result)?;
        let slots = comprehension.slots.clone();
        slots.iter().for_each(|&slot| self.flow.bound.remove(slot));
        Ok(self.produce(steps::compute([Operand::Temporary(result)], move |at, [result]| {
            slots.iter().for_each(|&slot| at.frame.reset_local(slot));
            Ok(result)
        })))
    }

    fn clauses(&mut self, clauses: &[Clause], output: &Output, result: u32) -> PyResult<()> {
        let Some((clause, inner)) = clauses.split_first() else {
            return match output {
                Output::List(item) | Output::Set(item) => {
                    let item = self.value(item)?;
                    self.then(build::add(result, item));
                    Ok(())
                }
                Output::Dict(key, value) => self.add_entry(result, key, value),
            };
        };
        let pass = |this: &mut Self| {
            for condition in &clause.conditions {
                let rejected = this.condition(condition)?;
                this.escapes.continues.join(rejected);
            }
            this.clauses(inner, output, result)
        };
        self.for_loop(&clause.target, &clause.iterable, clause.is_async, &pass).map(drop)
    }
}
