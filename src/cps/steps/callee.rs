//! Where a call step finds what to call.
//!
//! Usually an earlier step has looked it up. But when nothing can happen between the lookup and the call, the
//! call step reads that step's cache itself. If the cache misses it goes to `other`, which is the lookup step.

use crate::cps::closure::At;
use crate::cps::operand::{Operand, Shape};
use crate::heap::{Lent, Word};
use crate::runtime::native::{BuiltinFunction, MethodDescriptor, Role};
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

pub struct Found {
    pub value: Lent,
    /// The first operand is a receiver that the callee does not take.
    pub leaves_out_receiver: bool,
}

pub struct Native {
    pub def: &'static NativeDef,
    /// What a bound method puts before the arguments.
    pub receiver: Option<Value>,
    pub skips_first: bool,
}

impl Found {
    #[inline(always)]
    fn native(&self) -> Option<Native> {
        let (def, receiver) = native_function(&self.value)?;
        Some(Native { def, receiver: receiver.cloned(), skips_first: self.leaves_out_receiver })
    }
}

pub trait Callee: Clone + 'static {
    fn find(&self, at: At, operands: &[Operand]) -> Option<Found>;

    #[inline(always)]
    fn take(&self, _at: At, found: Found) -> Value {
        found.value.clone()
    }

    #[inline(always)]
    fn find_native(&self, at: At, operands: &[Operand]) -> Option<Native> {
        self.find(at, operands)?.native()
    }

    /// For a step that has no more use for the object.
    #[inline(always)]
    fn release(&self, _at: At) {}

    /// The same for a built-in function or method, which something else holds too.
    #[inline(always)]
    fn release_shared(&self, _at: At) {}
}

/// The function to call and the receiver that it is bound to, if calling the value means no more than that.
#[inline(always)]
pub fn native_function(callee: &Value) -> Option<(&'static NativeDef, Option<&Value>)> {
    let found = if let Some(function) = callee.exact::<BuiltinFunction>() {
        let receiver = Some(&function.receiver).filter(|receiver| !receiver.is_unbound());
        (receiver.is_none() || function.def.signature.role != Role::New).then_some((function.def, receiver))?
    } else if let Some(method) = callee.exact::<MethodDescriptor>() {
        (method.def, None)
    } else {
        (callee.exact::<Class>()?.native_constructor.get()?, None)
    };
    Some(found).filter(|(def, _)| !def.switches)
}

/// For a method, `takes_receiver` is the slot that says whether the callee takes the receiver.
#[derive(Clone)]
pub struct LookedUp {
    pub value: Operand,
    pub takes_receiver: Option<u32>,
}

impl Callee for LookedUp {
    #[inline(always)]
    fn find(&self, at: At, _: &[Operand]) -> Option<Found> {
        let leaves_out_receiver = self.takes_receiver.is_some_and(|flag| at.slot(flag).word() != Word::TRUE);
        Some(Found { value: self.value.with(at, |value| at.lend(value)), leaves_out_receiver })
    }

    #[inline(always)]
    fn take(&self, at: At, _: Found) -> Value {
        self.value.take(at)
    }

    #[inline(always)]
    fn release(&self, at: At) {
        self.value.release(at);
    }

    #[inline(always)]
    fn release_shared(&self, at: At) {
        std::mem::forget(self.value.release(at).and_then(Value::drop_unless_last));
    }
}

/// A global or module-level name.
#[derive(Clone)]
pub struct CachedGlobal(pub Place);

impl Callee for CachedGlobal {
    #[inline(always)]
    fn find(&self, at: At, _: &[Operand]) -> Option<Found> {
        let value = at.step.other.get().cache.global(&at.frame, self.0)?;
        Some(Found { value, leaves_out_receiver: false })
    }
}

#[derive(Clone)]
pub struct CachedMethod;

impl Callee for CachedMethod {
    #[inline(always)]
    fn find(&self, at: At, operands: &[Operand]) -> Option<Found> {
        let lookup = at.step.other.get();
        let (method, takes_receiver) = operands.first()?.with(at, |receiver| lookup.cache.method(receiver))?;
        Some(Found { value: method, leaves_out_receiver: !takes_receiver })
    }

    #[inline(always)]
    fn find_native(&self, at: At, operands: &[Operand]) -> Option<Native> {
        let receiver = operands.first()?.with(at, |receiver| at.lend(receiver));
        if let Some(def) = at.step.cache.native_method(&receiver) {
            return Some(Native { def, receiver: None, skips_first: false });
        }
        let native = self.find(at, operands)?.native()?;
        if !native.skips_first {
            at.step.cache.learn_native_method(&receiver, native.def);
        }
        Some(native)
    }
}
