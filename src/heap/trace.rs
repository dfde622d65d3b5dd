//! How the collector finds, and a deep copy replaces, the values that an object holds.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;

use super::{Gc, Value};

/// Each owned value must be reported exactly once: a missed one leaks, a doubled one frees live data.
/// So derive it, with `traced!` or `native_type!`, and never put values behind an `Rc`.
pub trait Trace {
    const HOLDS_VALUES: bool = true;
    fn trace(&self, visitor: &mut Visitor);
    fn remap(&mut self, replace: &mut dyn FnMut(&Value) -> Value);
}

pub struct Visitor<'a> {
    each: &'a mut dyn FnMut(&Value, bool),
}

impl<'a> Visitor<'a> {
    pub(super) fn new(each: &'a mut dyn FnMut(&Value, bool)) -> Self {
        Self { each }
    }

    #[inline(always)]
    pub fn visit(&mut self, value: &Value) {
        if value.word().is_object() {
            (self.each)(value, false);
        }
    }

    /// For a value in a node that several persistent maps share: it holds one count, whichever map shows it.
    pub fn visit_shared(&mut self, value: &Value) {
        if value.word().is_object() {
            (self.each)(value, true);
        }
    }
}

/// Implements [`Trace`] for types that cannot hold a value.
macro_rules! holds_no_values {
    ($($type:ty),* $(,)?) => {$(
        impl $crate::heap::Trace for $type {
            const HOLDS_VALUES: bool = false;
            fn trace(&self, _: &mut $crate::heap::Visitor) {}
            fn remap(&mut self, _: &mut dyn FnMut(&$crate::heap::Value) -> $crate::heap::Value) {}
        }
    )*};
}
pub(crate) use holds_no_values;

/// Defines a struct and implements [`Trace`] from its fields.
macro_rules! traced {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
    }) => {
        $(#[$meta])* $vis struct $name { $($(#[$field_meta])* $field_vis $field: $type),* }

        impl $crate::heap::Trace for $name {
            const HOLDS_VALUES: bool = false $(|| <$type as $crate::heap::Trace>::HOLDS_VALUES)*;
            fn trace(&self, _visitor: &mut $crate::heap::Visitor) {
                $($crate::heap::Trace::trace(&self.$field, _visitor);)*
            }
            fn remap(&mut self, _replace: &mut dyn FnMut(&$crate::heap::Value) -> $crate::heap::Value) {
                $($crate::heap::Trace::remap(&mut self.$field, _replace);)*
            }
        }
    };
}
pub(crate) use traced;

holds_no_values!((), bool, char, u8, u16, u32, u64, usize, i8, i32, i64, isize, f64, String, num_bigint::BigInt);

/// Wraps a field that the collector need not see: plain data, or values that cannot be part of a cycle.
#[derive(Clone, Default)]
pub struct Plain<T>(pub T);

impl<T> std::ops::Deref for Plain<T> {
    type Target = T;
    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

macro_rules! trace_as_plain {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<$($generics)*> Trace for $type {
            const HOLDS_VALUES: bool = false;
            fn trace(&self, _: &mut Visitor) {}
            fn remap(&mut self, _: &mut dyn FnMut(&Value) -> Value) {}
        }
    )*};
}
trace_as_plain!([T] Plain<T>, [T: Copy] Cell<T>, [T: ?Sized] &'static T);

impl Trace for Value {
    #[inline(always)]
    fn trace(&self, visitor: &mut Visitor) {
        visitor.visit(self);
    }
    fn remap(&mut self, replace: &mut dyn FnMut(&Value) -> Value) {
        if self.word().is_object() {
            *self = replace(self);
        }
    }
}

impl<T> Trace for Gc<T> {
    #[inline(always)]
    fn trace(&self, visitor: &mut Visitor) {
        visitor.visit(&self.0);
    }
    fn remap(&mut self, replace: &mut dyn FnMut(&Value) -> Value) {
        let replacement = replace(&self.0);
        if replacement.kind() == self.0.kind() {
            self.0 = replacement;
        }
    }
}

macro_rules! trace_items {
    ($($type:ty: |$this:ident| $items:expr, $items_mut:expr;)*) => {$(
        impl<T: Trace> Trace for $type {
            const HOLDS_VALUES: bool = T::HOLDS_VALUES;
            fn trace(&self, visitor: &mut Visitor) {
                let $this = self;
                if T::HOLDS_VALUES {
                    $items.into_iter().for_each(|item| T::trace(&item, visitor));
                }
            }
            fn remap(&mut self, replace: &mut dyn FnMut(&Value) -> Value) {
                let $this = self;
                if T::HOLDS_VALUES {
                    $items_mut.into_iter().for_each(|item| T::remap(item, replace));
                }
            }
        }
    )*};
}
trace_items! {
    Option<T>: |this| this.as_ref(), this.as_mut();
    Vec<T>: |this| this.iter(), this.iter_mut();
    VecDeque<T>: |this| this.iter(), this.iter_mut();
    Box<[T]>: |this| this.iter(), this.iter_mut();
    Box<T>: |this| [&**this], [&mut **this];
    OnceCell<T>: |this| this.get(), this.get_mut();
    // Skipping a cell that is being written is safe: its values then count as held from outside.
    RefCell<T>: |this| this.try_borrow().ok(), [this.get_mut()];
}

impl<K, V: Trace, S> Trace for std::collections::HashMap<K, V, S> {
    fn trace(&self, visitor: &mut Visitor) {
        self.values().for_each(|value| value.trace(visitor));
    }
    fn remap(&mut self, replace: &mut dyn FnMut(&Value) -> Value) {
        self.values_mut().for_each(|value| value.remap(replace));
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    const HOLDS_VALUES: bool = A::HOLDS_VALUES || B::HOLDS_VALUES;
    fn trace(&self, visitor: &mut Visitor) {
        self.0.trace(visitor);
        self.1.trace(visitor);
    }
    fn remap(&mut self, replace: &mut dyn FnMut(&Value) -> Value) {
        self.0.remap(replace);
        self.1.remap(replace);
    }
}
