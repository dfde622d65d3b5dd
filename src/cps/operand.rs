//! Where a step finds its operands. A fast closure is compiled once for each shape of them.

use super::closure::At;
use crate::heap::{Lent, Value};

/// The order makes each question that a step asks of it one comparison.
#[derive(Clone)]
pub enum Operand {
    Constant(Value),
    /// A slot that is bound and keeps its value.
    Slot(u32),
    /// A slot whose value the step consumes.
    Temporary(u32),
    /// The value that the step was called with, which it consumes.
    Input,
}

pub trait Shape: 'static {
    /// Reads the value without consuming it.
    fn with<R>(&self, at: At, read: impl FnOnce(&Value) -> R) -> R;
    /// Reads and consumes it.
    fn take(&self, at: At) -> Value;
    /// Gives the value if the step must consume it. A value held in the word needs no consuming.
    fn release(&self, at: At) -> Option<Value>;

    #[inline(always)]
    fn word(&self, at: At) -> crate::heap::Word {
        self.with(at, Value::word)
    }
}

pub struct Slot(pub u32);
pub struct Temporary(pub u32);
pub struct Input;
pub struct Constant(pub Value);

macro_rules! shape {
    ($($type:ty: |$this:pat_param, $at:pat_param| $lend:expr, $take:expr, $consumes:expr;)*) => {$(
        impl Shape for $type {
            #[inline(always)]
            fn with<R>(&self, $at: At, read: impl FnOnce(&Value) -> R) -> R {
                let $this = self;
                read(&$lend)
            }
            #[inline(always)]
            fn take(&self, $at: At) -> Value {
                let $this = self;
                $take
            }
            #[inline(always)]
            fn release(&self, at: At) -> Option<Value> {
                if $consumes { Some(self.take(at)) } else { None }
            }
        }
    )*};
}
shape! {
    Slot: |Slot(slot), at| at.lend_slot(*slot), at.slot(*slot).get(), false;
    Temporary: |Temporary(slot), at| at.lend_slot(*slot), at.slot(*slot).take(), true;
    Input: |_, at| at.lend_input(), at.take_input(), true;
    Constant: |Constant(value), _| *value, value.clone(), false;
}

impl Shape for Operand {
    #[inline(always)]
    fn with<R>(&self, at: At, read: impl FnOnce(&Value) -> R) -> R {
        let lent: Lent = match self {
            Operand::Slot(slot) | Operand::Temporary(slot) => at.lend_slot(*slot),
            Operand::Constant(value) => at.lend(value),
            Operand::Input => at.lend_input(),
        };
        read(&lent)
    }

    #[inline(always)]
    fn take(&self, at: At) -> Value {
        // Two small tests rather than a `match`, whose jump table would cost as much as a step.
        let value = self.with(at, |value| at.claim(value));
        if value.word().is_object() {
            if let Operand::Temporary(slot) = self {
                std::mem::forget(at.slot(*slot).take());
            }
            std::hint::black_box(());
            if matches!(self, Operand::Slot(_) | Operand::Constant(_)) {
                std::mem::forget(value.clone());
            }
        }
        value
    }

    #[inline(always)]
    fn release(&self, at: At) -> Option<Value> {
        if !matches!(self, Operand::Temporary(_) | Operand::Input) {
            return None;
        }
        std::hint::black_box(());
        if let Operand::Temporary(slot) = self { Temporary(*slot).release(at) } else { Input.release(at) }
    }
}

/// Evaluates `$body` with `$name` rebound to the operand's shape.
macro_rules! by_shape {
    ($name:ident => $body:expr) => {{
        use $crate::cps::operand::{self, Operand};
        match $name {
            Operand::Slot(slot) => by_shape!(@ $name = operand::Slot(slot) => $body),
            Operand::Temporary(slot) => by_shape!(@ $name = operand::Temporary(slot) => $body),
            Operand::Input => by_shape!(@ $name = operand::Input => $body),
            Operand::Constant(value) => by_shape!(@ $name = operand::Constant(value) => $body),
        }
    }};
    // For a closure that accepts only values held in the word, to which a temporary is like any slot.
    (words $left:ident, $right:ident => $body:expr) => {{
        use $crate::cps::operand::{self as it, Operand::{Constant, Input, Slot, Temporary}};
        match ($left, $right) {
            (Slot(a) | Temporary(a), Slot(b) | Temporary(b)) => by_shape!(@ ($left, $right) = (it::Slot(a), it::Slot(b)) => $body),
            (Slot(a) | Temporary(a), Constant(b)) => by_shape!(@ ($left, $right) = (it::Slot(a), it::Constant(b)) => $body),
            (Slot(a) | Temporary(a), Input) => by_shape!(@ ($left, $right) = (it::Slot(a), it::Input) => $body),
            (Input, Slot(b) | Temporary(b)) => by_shape!(@ ($left, $right) = (it::Input, it::Slot(b)) => $body),
            (Input, Constant(b)) => by_shape!(@ ($left, $right) = (it::Input, it::Constant(b)) => $body),
            (Constant(a), Input) => by_shape!(@ ($left, $right) = (it::Constant(a), it::Input) => $body),
            ($left, $right) => $body,
        }
    }};
    (@ $name:pat = $shape:expr => $body:expr) => {{
        let $name = $shape;
        $body
    }};
}
pub(super) use by_shape;
