//! Where a call step finds what to call.
//!
//! Usually an earlier step has looked it up. But when nothing can happen between the lookup and the call, the
//! call step reads that step's cache itself. If the cache misses it goes to `other`, which is the lookup step.

use crate::cps::closure::At;
use crate::cps::operand::{Operand, Shape};
use crate::heap::{Lent, Word};
use crate::runtime::native::{BuiltinFunction, MethodDescriptor};
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

pub struct Found {
    pub value: Lent,
    /// The first operand is a receiver that the callee does not take.
    pub leaves_out_receiver: bool,
}

pub trait Callee: Clone + 'static {
    fn find(&self, at: At, operands: &[Operand]) -> Option<Found>;

    #[inline(always)]
    fn take(&self, _at: At, found: Found) -> Value {
        found.value.clone()
    }

    /// A native function, and whether it leaves out the receiver.
    #[inline(always)]
    fn find_native(&self, at: At, operands: &[Operand]) -> Option<(&'static NativeDef, bool)> {
        let found = self.find(at, operands)?;
        Some((native_function(&found.value)?, found.leaves_out_receiver))
    }

    /// For a step that has no more use for the object.
    #[inline(always)]
    fn release(&self, _at: At) {}

    /// The same for a built-in function or method, which something else holds too.
    #[inline(always)]
    fn release_shared(&self, _at: At) {}
}

/// The function to call, if calling the value means no more than that.
#[inline(always)]
pub fn native_function(callee: &Value) -> Option<&'static NativeDef> {
    let def = if let Some(function) = callee.exact::<BuiltinFunction>() {
        function.receiver.is_unbound().then_some(function.def)?
    } else if let Some(method) = callee.exact::<MethodDescriptor>() {
        method.def
    } else {
        callee.exact::<Class>()?.native_constructor.get()?
    };
    Some(def).filter(|def| !def.switches)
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
    fn find_native(&self, at: At, operands: &[Operand]) -> Option<(&'static NativeDef, bool)> {
        let receiver = operands.first()?.with(at, |receiver| at.lend(receiver));
        if let Some(method) = at.step.cache.native_method(&receiver) {
            return Some((method, false));
        }
        let found = self.find(at, operands)?;
        let def = native_function(&found.value)?;
        if !found.leaves_out_receiver {
            at.step.cache.learn_native_method(&receiver, def);
        }
        Some((def, found.leaves_out_receiver))
    }
}
