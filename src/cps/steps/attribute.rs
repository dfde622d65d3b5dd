//! Attributes and method lookups, each with a cache of what its site last saw.

use super::{call, general, performing};
use crate::cps::closure::{At, Unlinked};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::runtime::call::begin_call;
use crate::runtime::class::{self, find_method};
use crate::runtime::import::Module;
use crate::runtime::prelude::*;

/// Marks a key as a module dictionary's stamp, which could otherwise equal a layout.
const MODULE_KEY: u64 = 1 << 63;

#[inline(always)]
fn cached_module_entry(at: At, object: &Value) -> Option<Value> {
    let module =
        object.exact::<Module>().filter(|module| module.dict.has_stamp(at.step.cache.key.get() ^ MODULE_KEY))?;
    module.dict.value_at(at.step.cache.index.get())
}

fn remember_module_entry(at: At, object: &Value, name: Name) {
    if let Some(module) = object.exact::<Module>().filter(|_| !name.starts_with("__"))
        && let Some(index) = module.dict.position_of_name(name)
    {
        at.step.cache.remember(module.dict.stamp() ^ MODULE_KEY, 0, index);
    }
}

pub fn get(object: Operand, name: Name) -> Unlinked {
    let subject = object.clone();
    let general = general(move |at| {
        let object = subject.take(at);
        match object.exact::<Instance>().map(|instance| (instance, class::route_to_read(instance, name))) {
            Some((instance, class::Route::Field(field))) => {
                at.step.cache.remember(instance.layout(), 0, field);
                if let Some(value) = instance.field(field).bound() {
                    return Ok(at.give(value));
                }
            }
            Some((_, class::Route::Getter(getter))) => {
                return Ok(call::carry_on(at, begin_call(&getter, Args::new(&[object]))?)?);
            }
            _ => remember_module_entry(at, &object, name),
        }
        Ok(at.give(get_attr(&object, name)?))
    });
    by_shape!(object => Unlinked::fast_value(general, move |at| {
        let cache = &at.step.cache;
        let value = object.with(at, |object| match object.exact::<Instance>() {
            Some(instance) if instance.layout() == cache.key.get() => instance.field(cache.index.get()).bound(),
            _ => cached_module_entry(at, object),
        })?;
        Some(at.give(value).tidying(object.release(at)))
    }))
}

/// The cache has the layout before, the layout after, and the field.
pub fn set(object: Operand, name: Name, value: Operand) -> Unlinked {
    let general = performing([object.clone(), value.clone()], move |at, [object, value]| {
        let instance = object.exact::<Instance>().filter(|instance| class::writes_to_field(instance, name));
        let before = instance.map(|instance| instance.layout());
        set_attr(&object, name, value)?;
        if let (Some(instance), Some(before)) = (instance, before)
            && let class::Route::Field(field) = class::route_to_read(instance, name)
        {
            at.step.cache.remember(before, instance.layout(), field);
        }
        Ok(())
    });
    fn step(general: crate::cps::closure::General, object: impl Shape, value: impl Shape) -> Unlinked {
        Unlinked::fast(general, move |at| {
            let cache = &at.step.cache;
            let old = object.with(at, |object| {
                let instance = object.exact::<Instance>().filter(|instance| instance.layout() == cache.key.get())?;
                instance.advance_to(cache.detail.get());
                Some(instance.replace_field(cache.index.get(), value.take(at)))
            })?;
            Some(at.proceed().tidying(old.drop_unless_last().is_some() | object.release(at)))
        })
    }
    match object {
        Operand::Slot(slot) => by_shape!(value => step(general, crate::cps::operand::Slot(slot), value)),
        object => step(general, object, value),
    }
}

/// What decides which method an object has: an instance's layout, or a native object's type.
#[inline(always)]
fn method_key(object: &Value) -> Option<u64> {
    match object.exact::<Instance>() {
        Some(instance) => Some(instance.layout()),
        None if object.word().is_short_text() => Some(crate::heap::TEXT_KIND.into()),
        None => object.kind().map(u64::from),
    }
}

/// Looks up `receiver.name` for a call, without consuming the receiver. It puts the callee in slot `callee`, and
/// in the slot after that, whether the callee takes the receiver as its first argument.
pub fn find_callee(receiver: u32, name: Name, callee: u32) -> Unlinked {
    let found = move |at: At, method: Value, takes_receiver: bool| {
        at.slot(callee).fill(method);
        at.slot(callee + 1).fill(takes_receiver.into());
        at.proceed()
    };
    let general = general(move |at| {
        let object = at.slot(receiver).get();
        let (method, takes_receiver) = find_method(&object, name)?;
        match method_key(&object).filter(|_| takes_receiver && class::has_only_fields(&object)) {
            Some(key) => at.step.cache.remember_method(key, &method),
            None => remember_module_entry(at, &object, name),
        }
        Ok(found(at, method, takes_receiver))
    });
    Unlinked::fast(general, move |at| {
        let object = at.lend_slot(receiver);
        match at.step.cache.method(method_key(&object)?) {
            Some(method) => Some(found(at, method, true)),
            None => Some(found(at, cached_module_entry(at, &object)?, false)),
        }
    })
}
