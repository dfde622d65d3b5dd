//! Finding methods, both those that a program names and those that an operation implies.

use super::{HIDEABLE_KEY, SiteCache, method_key, native_kind, pair_key};
use crate::heap::{Lent, TEXT_KIND};
use crate::runtime::call::initialiser_of;
use crate::runtime::class::{find_method, own_attribute, takes_receiver};
use crate::runtime::exec::Function;
use crate::runtime::native::{MethodDescriptor, kinds};
use crate::runtime::objects::descriptors::Super;
use crate::runtime::prelude::*;

impl SiteCache {
    /// The callee for `object.name(...)`, and whether it takes the object as its first argument.
    #[inline(always)]
    pub fn method(&self, object: &Value) -> Option<(Lent, bool)> {
        match self.method_under(method_key(object)?) {
            Some(method) => Some((method, true)),
            None => Some((self.module_entry(object)?, false)),
        }
    }

    pub fn find_method(&self, object: &Value, name: Name) -> PyResult<(Value, bool)> {
        let hideable = object.kind().filter(|&kind| kind != kinds::INSTANCE).map(|kind| u64::from(kind) | HIDEABLE_KEY);
        if let Some(method) = hideable.and_then(|key| self.method_under(key))
            && own_attribute(object, name).is_none()
        {
            return Ok((method.clone(), true));
        }
        let (method, takes_object) = find_method(object, name)?;
        let has_only_fields =
            object.class().native.dict.is_none() && object.exact::<Instance>().is_none_or(|it| it.has_shape());
        match (if has_only_fields { method_key(object) } else { hideable }).filter(|_| takes_object) {
            Some(key) => self.remember(key, 0, 0, &method),
            None => self.learn_module_entry(object, name),
        }
        Ok((method, takes_object))
    }

    #[inline(always)]
    pub fn native_method(&self, object: &Value) -> Option<&'static NativeDef> {
        let (method, kind) = self.native.get()?;
        (native_kind(object)? == kind).then_some(method)
    }

    /// `method` must be what the object's type gives this site for every object of it.
    #[inline(always)]
    pub fn learn_native_method(&self, object: &Value, method: &'static NativeDef) {
        if let Some(kind) = native_kind(object).filter(|&kind| kind != kinds::INSTANCE && kind != kinds::CLASS) {
            self.native.set(Some((method, kind)));
        }
    }

    /// For a subscript, of anything but the containers that the operators know. It learns a native method, and gives
    /// one that is written in Python.
    #[inline]
    pub fn find_subscript(&self, object: &Value, special: Special) -> Option<Gc<Function>> {
        object.kind().filter(|&kind| !matches!(kind, kinds::DICT | kinds::LIST | kinds::TUPLE | TEXT_KIND))?;
        let method = object.class().special(special).filter(takes_receiver)?;
        if let Some(native) = method.exact::<MethodDescriptor>() {
            self.learn_native_method(object, native.def);
        }
        method.into_exact().ok()
    }

    /// The `__init__` to run on a blank instance, if calling the class means no more than that.
    #[inline(always)]
    pub fn initialiser(&self, class: &Obj<Class>) -> Option<Value> {
        self.method_under(class.version().into()).filter(|_| !class.is_abstract.get()).as_deref().cloned()
    }

    pub fn learn_initialiser(&self, class: &Obj<Class>) {
        if self.initialiser(class).is_none()
            && let Some(init) = initialiser_of(class)
        {
            self.remember(class.version().into(), 0, 0, init.as_value());
        }
    }

    /// The method that `super(class, object).name` finds, if it takes the object as its first argument.
    #[inline]
    pub fn inherited_method(&self, class: &Obj<Class>, object: &Obj<Instance>, name: Name) -> Option<Value> {
        let start = object.class.get();
        let key = pair_key(start, class);
        if let Some(method) = self.method_under(key) {
            return Some(method.clone());
        }
        let method = Super::lookup_after(class, start, name).filter(takes_receiver)?;
        // Looking it up in its own class puts it in that class's cache.
        if start.mro().any(|owner| owner.lookup(name).is_some_and(|found| found.is(&method))) {
            self.remember(key, 0, 0, &method);
        }
        Some(method)
    }

    #[inline(always)]
    pub fn truth(&self, value: &Value) -> Option<bool> {
        match value.exact::<Instance>() {
            Some(instance) => self.way(instance.class.get().version().into()).map(|_| true),
            None => ops::quick_truth(value),
        }
    }

    /// For a native type, it learns the `__bool__` or `__len__` as its native method.
    pub fn find_truth(&self, value: &Value) -> PyResult<bool> {
        match value.class().special(Special::Bool).or_else(|| value.class().special(Special::Len)) {
            None if value.exact::<Instance>().is_some() => {
                self.remember(value.class().version().into(), 0, 0, &Value::UNBOUND)
            }
            Some(ref method) if let Some(method) = method.exact::<MethodDescriptor>() => {
                self.learn_native_method(value, method.def)
            }
            _ => {}
        }
        ops::is_true(value)
    }
}
