//! Assigning to targets, and deleting them.

use super::Compiler;
use crate::cps::operand::Operand;
use crate::cps::steps::operator::Otherwise;
use crate::cps::steps::{self, attribute, item, operator, variable};
use crate::runtime::prelude::*;
use crate::syntax::tree::{Collection, Expr, ExprKind, Item, Place, Target, TargetKind, Variable};

fn plain_slot(target: &Target) -> Option<u32> {
    if let TargetKind::Variable(Variable { place: Place::Local(slot), .. }) = target.kind { Some(slot) } else { None }
}

impl Compiler<'_> {
    pub(super) fn assignment(&mut self, targets: &[Target], value: &Expr) -> PyResult<()> {
        match (targets, &value.kind) {
            (
                [Target { kind: TargetKind::Unpack { targets, starred: None }, .. }],
                ExprKind::Display(Collection::Tuple, items),
            ) if targets.len() == items.len() && items.iter().all(|item| !item.starred) => {
                self.parallel_assignment(targets, items)
            }
            ([Target { kind: TargetKind::Variable(target), .. }], ExprKind::Binary(op, left, right)) if matches!(&left.kind, ExprKind::Variable(read) if read.name == target.name && read.place == target.place) => {
                self.within(value.span, |this| {
                    this.value(left).and_then(|old| this.update_variable(target, old, *op, right, false))
                })
            }
            ([target], _) => self.value(value).and_then(|value| self.assign(target, value)),
            _ => {
                let value = self.value(value)?;
                let slot = self.name(value);
                targets.iter().try_for_each(|target| self.assign(target, Operand::Slot(slot)))?;
                self.discard(Operand::Temporary(slot));
                Ok(())
            }
        }
    }

    /// `a, b = b, a + b` makes no tuple.
    fn parallel_assignment(&mut self, targets: &[Target], items: &[Item]) -> PyResult<()> {
        let slots: Vec<_> = targets.iter().filter_map(plain_slot).collect();
        let is_simple = targets.len() <= 16 && !targets.iter().any(|it| matches!(it.kind, TargetKind::Unpack { .. }));
        // With distinct plain variables the order is not seen, so the last value can go straight to its own.
        let last_goes_first = is_simple
            && slots.len() == targets.len()
            && slots.split_last().is_some_and(|(last, rest)| !rest.contains(last));
        let mut values = Vec::new();
        for (index, item) in items.iter().enumerate() {
            values.push(match self.value(&item.value)? {
                value if last_goes_first && index + 1 == items.len() => value,
                Operand::Slot(slot) if !is_simple || slots.contains(&slot) => {
                    Operand::Temporary(self.name(Operand::Slot(slot)))
                }
                value => self.keep(value),
            });
        }
        let mut assignments: Vec<_> = targets.iter().zip(values).collect();
        assignments.rotate_right(usize::from(last_goes_first));
        assignments.into_iter().try_for_each(|(target, value)| self.assign(target, value))
    }

    pub(super) fn assign(&mut self, target: &Target, value: Operand) -> PyResult<()> {
        self.within(target.span, |this| {
            match &target.kind {
                TargetKind::Variable(variable) => this.assign_variable(variable, value),
                TargetKind::Attribute(object, name) => {
                    let [value, object] = this.after(value, object)?;
                    this.then(attribute::set(object, Name::new(name), value));
                }
                TargetKind::Subscript(container, key) => {
                    let value =
                        if this.is_in_place(container) && this.is_in_place(key) { value } else { this.keep(value) };
                    let [container, key] = this.pair(container, key)?;
                    this.then(item::set(container, key, value));
                }
                TargetKind::Unpack { targets, starred } => this.unpack(targets, *starred, value)?,
            }
            Ok(())
        })
    }

    fn unpack(&mut self, targets: &[Target], starred: Option<usize>, value: Operand) -> PyResult<()> {
        if let Some(slots) = targets.iter().map(plain_slot).collect::<Option<Vec<_>>>() {
            slots.iter().for_each(|&slot| self.flow.bound.insert(slot));
            self.then(item::unpack(value, slots, starred));
            return Ok(());
        }
        let slots: Vec<_> = targets.iter().map(|_| self.temporary()).collect();
        self.then(item::unpack(value, slots.clone(), starred));
        targets.iter().zip(slots).try_for_each(|(target, slot)| self.assign(target, Operand::Temporary(slot)))
    }

    pub(super) fn assign_variable(&mut self, variable: &Variable, value: Operand) {
        if let Place::Local(slot) = variable.place {
            self.store(value, slot);
            self.flow.bound.insert(slot);
        } else {
            self.then(variable::store(Name::new(&variable.name), variable.place, value));
        }
    }

    fn update_variable(
        &mut self,
        variable: &Variable,
        old: Operand,
        op: BinaryOp,
        value: &Expr,
        in_place: bool,
    ) -> PyResult<()> {
        let [old, value] = self.after(old, value)?;
        let new = self.produce(operator::binary(
            op,
            old,
            value,
            Otherwise::Compute { in_place, assigned: Some((Name::new(&variable.name), variable.place)) },
        ));
        self.assign_variable(variable, new);
        Ok(())
    }

    pub(super) fn augmented_assignment(&mut self, target: &Target, op: BinaryOp, value: &Expr) -> PyResult<()> {
        let updated = |this: &mut Self, read| {
            let old = this.within(target.span, |this| Ok(this.produce(read)))?;
            let [old, value] = this.after(old, value)?;
            Ok(this.produce(operator::binary(op, old, value, Otherwise::Compute { in_place: true, assigned: None })))
        };
        let write = match &target.kind {
            TargetKind::Variable(variable) => {
                let old = self.within(target.span, |this| Ok(this.load(variable)))?;
                return self.update_variable(variable, old, op, value, true);
            }
            TargetKind::Attribute(object, name) => {
                let (object, name) = (self.kept(object)?, Name::new(name));
                let new = updated(self, attribute::get(object.shared(), name))?;
                attribute::set(object, name, new)
            }
            TargetKind::Subscript(container, key) => {
                let (container, key) = (self.kept(container)?, self.kept(key)?);
                let new = updated(self, item::get(container.shared(), key.shared()))?;
                item::set(container, key, new)
            }
            TargetKind::Unpack { .. } => raise!(SystemError, "augmented assignment to several targets"),
        };
        self.within(target.span, |this| Ok(this.then(write))).map(drop)
    }

    pub(super) fn delete(&mut self, target: &Target) -> PyResult<()> {
        self.within(target.span, |this| {
            let step = match &target.kind {
                TargetKind::Variable(variable) => {
                    let (name, place) = this.about_to_unbind(variable);
                    steps::perform([], move |at, []| at.frame.delete(name, place))
                }
                TargetKind::Attribute(object, name) => {
                    let name = Name::new(name);
                    steps::perform([this.value(object)?], move |_, [object]| del_attr(&object, name))
                }
                TargetKind::Subscript(container, key) => {
                    steps::perform(this.pair(container, key)?, |_, [container, key]| ops::del_item(&container, &key))
                }
                TargetKind::Unpack { targets, .. } => return targets.iter().try_for_each(|target| this.delete(target)),
            };
            this.then(step);
            Ok(())
        })
    }

    pub(super) fn about_to_unbind(&mut self, variable: &Variable) -> (Name, Place) {
        if let Place::Local(slot) = variable.place {
            self.volatile.insert(slot);
        }
        (Name::new(&variable.name), variable.place)
    }
}
