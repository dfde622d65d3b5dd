//! Attributes and method lookups.

use super::{general, performing, take_all};
use crate::cps::closure::{At, General, Unlinked, fast, fast_value, tier};
use crate::cps::operand::{Operand, Shape, Slot, by_shape};
use crate::runtime::call::begin_call;
use crate::runtime::class::find_method;
use crate::runtime::exec::{Read, SiteCache};
use crate::runtime::objects::descriptors::Super;
use crate::runtime::prelude::*;

pub fn get(object: Operand, name: Name) -> Unlinked {
    let subject = object.clone();
    let general = general(move |at| {
        let object = subject.take(at);
        match at.step.cache.read_attribute(&object, name)? {
            Read::Value(value) => Ok(at.give(value)),
            Read::Getter(getter) => super::call::carry_on(at, begin_call(&getter, Args::new(&[object]))?),
        }
    });
    let subject = object.clone();
    let general = tier!(general, |at| {
        let value = subject.with(at, |object| at.step.cache.stored_attribute(object, name))?;
        Some(at.give(value).dropping(subject.release(at)))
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
    // This serves for what is not a method of the receiver, such as a class's function or a callback in a field.
    let as_attribute = SiteCache::default();
    let general = general(move |at| {
        let object = at.slot(receiver).get();
        if as_attribute.knows_attribute(&object) {
            let callee = match as_attribute.read_attribute(&object, name)? {
                Read::Value(callee) => callee,
                Read::Getter(getter) => call(&getter, &[object])?,
            };
            return Ok(found(at, (callee, false)));
        }
        let (callee, takes_receiver) = at.step.cache.find_method(&object, name)?;
        if !takes_receiver {
            as_attribute.learn_attribute(&object, name);
        }
        Ok(found(at, (callee, takes_receiver)))
    });
    fast!(general, |at| at
        .step
        .cache
        .method(&at.lend_slot(receiver))
        .map(|(method, takes)| found(at, (method.clone(), takes))))
}

/// The same for `super(class, object).name`, whose operands those three are. The receiver goes in slot `receiver`,
/// and the callee after it.
pub fn find_inherited(operands: &[Operand], name: Name, receiver: u32) -> Unlinked {
    let operands = [0, 1, 2].map(|index| operands[index].clone());
    Unlinked::general(move |at| {
        let [maker, class, object] = take_all(at, &operands);
        let is_super = maker.exact::<Class>().is_some_and(|maker| maker.is(class_of::<Super>()));
        let cached = || at.step.cache.inherited_method(class.exact()?, object.exact()?, name);
        let (object, (method, takes_receiver)) = match is_super.then(cached).flatten() {
            Some(method) => (object, (method, true)),
            None => call(&maker, &[class, object]).and_then(|proxy| Ok((proxy.clone(), find_method(&proxy, name)?)))?,
        };
        at.slot(receiver).fill(object);
        at.slot(receiver + 1).fill(method);
        at.slot(receiver + 2).fill(takes_receiver.into());
        Ok(at.proceed())
    })
}
