//! Attributes and method lookups.

use super::{call, general, performing};
use crate::cps::closure::{At, General, Unlinked, fast, fast_value};
use crate::cps::operand::{Operand, Shape, Slot, by_shape};
use crate::runtime::call::begin_call;
use crate::runtime::class::find_super_method;
use crate::runtime::exec::Read;
use crate::runtime::prelude::*;

pub fn get(object: Operand, name: Name) -> Unlinked {
    let subject = object.clone();
    let general = general(move |at| {
        let object = subject.take(at);
        match at.step.cache.read_attribute(&object, name)? {
            Read::Value(value) => Ok(at.give(value)),
            Read::Getter(getter) => call::carry_on(at, begin_call(&getter, Args::new(&[object]))?),
        }
    });
    by_shape!(object => fast_value!(general, |at| {
        let value = object.with(at, |object| at.step.cache.attribute(object))?;
        Some(at.give(value).dropping(object.release(at)))
    }))
}

pub fn set(object: Operand, name: Name, value: Operand) -> Unlinked {
    fn step(general: impl General, object: impl Shape, value: impl Shape) -> Unlinked {
        fast!(general, |at| {
            let old = object.with(at, |object| at.step.cache.replace_attribute(object, || value.take(at)))?;
            Some(at.proceed().dropping(Some(old)).dropping(object.release(at)))
        })
    }
    let operands = [object.clone(), value.clone()];
    let general = performing(operands, move |at, [object, value]| at.step.cache.write_attribute(&object, name, value));
    match object {
        Operand::Slot(slot) => by_shape!(value => step(general, Slot(slot), value)),
        object => step(general, object, value),
    }
}

/// Looks up `receiver.name` for a call, without consuming the receiver. It puts the callee in slot `callee`, and
/// in the slot after that, whether the callee takes the receiver as its first argument.
pub fn find_callee(receiver: u32, name: Name, callee: u32) -> Unlinked {
    let found = move |at: At, (method, takes_receiver): (Value, bool)| {
        at.slot(callee).fill(method);
        at.slot(callee + 1).fill(takes_receiver.into());
        at.proceed()
    };
    let general = general(move |at| Ok(found(at, at.step.cache.find_method(&at.slot(receiver).get(), name)?)));
    fast!(general, |at| at
        .step
        .cache
        .method(&at.lend_slot(receiver))
        .map(|(method, takes)| found(at, (method.clone(), takes))))
}

/// The same for `super(class, object).name`, whose operands those three are. The receiver goes in slot `receiver`,
/// and the callee after it.
pub fn find_inherited(operands: Vec<Operand>, name: Name, receiver: u32) -> Unlinked {
    Unlinked::general(move |at| {
        let [maker, class, object] = [0, 1, 2].map(|index| operands[index].take(at));
        let (object, method, takes_receiver) = find_super_method(&maker, class, object, name)?;
        at.slot(receiver).fill(object);
        at.slot(receiver + 1).fill(method);
        at.slot(receiver + 2).fill(takes_receiver.into());
        Ok(at.proceed())
    })
}
