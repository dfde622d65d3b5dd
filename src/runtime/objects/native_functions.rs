//! What programs see of functions, methods and attributes written in Rust.

use super::equality;
use crate::runtime::builtins::builtins;
use crate::runtime::class::bind_attribute;
use crate::runtime::import::import;
use crate::runtime::native::{BuiltinFunction, Getter, MethodDescriptor, Role};
use crate::runtime::prelude::*;

fn doc(def: &NativeDef) -> Option<&'static str> {
    Some(def.signature.doc).filter(|doc| !doc.is_empty())
}

fn member_name(def: &NativeDef) -> String {
    format!("{}.{}", def.signature.owner, def.signature.name)
}

/// Whether CPython has the method as one of a type's slots, which shows in its repr.
fn is_slot(def: &NativeDef) -> bool {
    def.signature.role == Role::Method && Special::ALL.iter().any(|special| special.name() == def.signature.name)
}

/// The built-in class that declares a method or attribute.
fn declaring_class(descriptor: &Value, def: &NativeDef) -> PyResult {
    let mut pending = vec![Class::object().to_gc()];
    while let Some(class) = pending.pop() {
        if class.dict().get_name(def.signature.name).is_some_and(|found| found.is(descriptor)) {
            return Ok(class.into());
        }
        pending.extend(class.subclasses().into_iter().filter(|class| class.is_builtin));
    }
    Err(Exc::AttributeError.raise("__objclass__"))
}

impl BuiltinFunction {
    fn receiver_class(&self) -> Option<&Obj<Class>> {
        (!self.receiver.is_unbound()).then(|| self.receiver.exact().unwrap_or_else(|| self.receiver.class()))
    }

    /// The module of a plain function. A static method names its class as its owner instead, and has none.
    fn module(&self) -> Option<&'static str> {
        let owner = self.def.signature.owner;
        let is_static = self.def.signature.name == "__new__"
            || builtins().get_name(owner).is_some_and(|owner| owner.exact::<Class>().is_some());
        (self.receiver.is_unbound() && !is_static).then_some(if owner.is_empty() { "builtins" } else { owner })
    }
}

natives! { pub BUILTIN_FUNCTION for "builtin_function_or_method":
    fn __call__(this: &BuiltinFunction, ..args) -> PyResult {
        guard_depth().and_then(|()| this.call(args))
    }

    fn __repr__(this: &BuiltinFunction) -> String {
        let name = this.def.signature.name;
        if this.receiver.is_unbound() {
            return format!("<built-in function {name}>");
        }
        let (class, address) = (this.receiver.type_name(), ops::address(&this.receiver));
        match is_slot(this.def) {
            true => format!("<method-wrapper '{name}' of {class} object at {address}>"),
            false => format!("<built-in method {name} of {class} object at {address}>"),
        }
    }

    fn __eq__(this: &BuiltinFunction, other: &Value, /) -> Value {
        let other = other.exact::<BuiltinFunction>();
        equality(other.map(|other| std::ptr::eq(this.def, other.def) && this.receiver.is(&other.receiver)))
    }

    fn __hash__(this: &BuiltinFunction) -> i64 {
        ops::hash_identity(&this.receiver) ^ (std::ptr::from_ref(this.def) as i64 >> 3)
    }

    fn __reduce__(this: &BuiltinFunction) -> Value {
        match this.receiver.clone().bound() {
            Some(receiver) => super::descriptors::reduce_to_attribute(receiver, this.def.signature.name.into()),
            None => this.def.signature.name.into(),
        }
    }

    #[getter]
    fn __name__(this: &BuiltinFunction) -> &'static str {
        this.def.signature.name
    }

    #[getter]
    fn __qualname__(this: &BuiltinFunction) -> String {
        match this.receiver_class() {
            Some(class) => format!("{}.{}", class.qualname.borrow(), this.def.signature.name),
            None if this.module().is_none() => member_name(this.def),
            None => this.def.signature.name.into(),
        }
    }

    #[getter]
    fn __module__(this: &BuiltinFunction) -> Option<&'static str> {
        this.module()
    }

    #[getter]
    fn __doc__(this: &BuiltinFunction) -> Option<&'static str> {
        doc(this.def)
    }

    #[getter]
    fn __self__(this: &BuiltinFunction) -> PyResult {
        this.module().map_or_else(|| Ok(this.receiver.clone().bound().into()), import)
    }
}

natives! { pub METHOD_DESCRIPTOR for "method_descriptor":
    fn __call__(this: &MethodDescriptor, ..args) -> PyResult {
        guard_depth().and_then(|()| this.def.invoke(args))
    }

    fn __get__(this: This<MethodDescriptor>, object: &Value, owner: OrNone<&Obj<Class>>, /) -> PyResult {
        bind_attribute(this.value.clone(), Some(object).filter(|it| !it.is_none()), owner.0.unwrap_or(object.class()))
    }

    fn __repr__(this: &MethodDescriptor) -> String {
        let kind = if is_slot(this.def) { "slot wrapper" } else { "method" };
        format!("<{kind} '{}' of '{}' objects>", this.def.signature.name, this.def.signature.owner)
    }

    #[getter]
    fn __name__(this: &MethodDescriptor) -> &'static str {
        this.def.signature.name
    }

    #[getter]
    fn __qualname__(this: &MethodDescriptor) -> String {
        member_name(this.def)
    }

    #[getter]
    fn __doc__(this: &MethodDescriptor) -> Option<&'static str> {
        doc(this.def)
    }

    #[getter]
    fn __objclass__(this: This<MethodDescriptor>) -> PyResult {
        declaring_class(this.value, this.def)
    }
}

natives! { pub GETTER for "getset_descriptor":
    fn __get__(this: This<Getter>, object: &Value, _owner: Option<&Value>, /) -> PyResult {
        if object.is_none() { Ok(this.value.clone()) } else { this.read(object) }
    }

    fn __set__(this: &Getter, object: &Value, value: Value, /) -> PyResult<()> {
        this.write(object, Some(value))
    }

    fn __delete__(this: &Getter, object: &Value, /) -> PyResult<()> {
        this.write(object, None)
    }

    fn __repr__(this: &Getter) -> String {
        format!("<attribute '{}' of '{}' objects>", this.get.signature.name, this.owner)
    }

    #[getter]
    fn __name__(this: &Getter) -> &'static str {
        this.get.signature.name
    }

    #[getter]
    fn __qualname__(this: &Getter) -> String {
        member_name(this.get)
    }

    #[getter]
    fn __doc__(this: &Getter) -> Option<&'static str> {
        doc(this.get)
    }

    #[getter]
    fn __objclass__(this: This<Getter>) -> PyResult {
        declaring_class(this.value, this.get)
    }
}
