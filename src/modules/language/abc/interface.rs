//! Abstract classes declared in Rust, to which a class belongs just by having the right methods.

use super::super::make_class;
use super::{Registry, metaclass};
use crate::runtime::class::BoundMethod;
use crate::runtime::native::define_all;
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::objects::generators::exception_from_parts;
use crate::runtime::prelude::*;

pub struct Interface {
    pub name: &'static str,
    /// Interfaces that the module has defined already.
    pub bases: &'static [&'static str],
    pub abstract_methods: &'static [&'static str],
    /// The methods that it supplies, which a class that does not inherit them must have too.
    pub mixins: &'static [NativeDef],
}

impl Interface {
    pub const fn new(
        name: &'static str,
        bases: &'static [&'static str],
        abstract_methods: &'static [&'static str],
    ) -> Self {
        Self { name, bases, abstract_methods, mixins: &[] }
    }

    pub const fn mixins(self, mixins: &'static [NativeDef]) -> Self {
        Self { mixins, ..self }
    }

    /// Makes the class, and binds it in its module's namespace.
    pub fn define(&self, module: &str, namespace: &Dict) -> PyResult<()> {
        let body = Dict::default();
        for &name in self.abstract_methods {
            body.set_name(name, AbstractMethod { name });
        }
        [self.mixins, HOOK, CLASS_GETITEM].into_iter().for_each(|table| define_all(&body, table, None));
        let bases = self.bases.iter().filter_map(|&base| namespace.get_name(base)).collect();
        let made = make_class(metaclass(), module, self.name, bases, body)?;
        if let Some(class) = made.exact::<Class>() {
            let mut methods = self.abstract_methods.to_vec();
            methods.extend(self.mixins.iter().map(|def| def.signature.name));
            for base in &class.bases {
                methods.extend(Registry::of(base).methods.get().into_iter().flatten());
            }
            Registry::of(class).methods.get_or_init(|| methods);
        }
        namespace.set_name(self.name, made);
        Ok(())
    }
}

/// `True` if the class has all the methods, and none is set to `None`; otherwise `NotImplemented`.
pub(super) fn defines<'a>(class: &Obj<Class>, mut methods: impl Iterator<Item = &'a str>) -> Value {
    let has_all = methods.all(|name| class.lookup(name).is_some_and(|method| !method.is_none()));
    if has_all { Value::TRUE } else { Value::NOT_IMPLEMENTED }
}

natives! { HOOK for "ABCMeta":
    #[classmethod]
    fn __subclasshook__(class: &Obj<Class>, candidate: &Obj<Class>, /) -> Value {
        let registry = Registry::of(class);
        registry.methods.get().map_or(Value::NOT_IMPLEMENTED, |methods| defines(candidate, methods.iter().copied()))
    }
}

native_type! {
    #[py("abstract_method", module("abc"), methods(&[ABSTRACT_METHOD]), shared)]
    struct AbstractMethod { name: &'static str }
}

natives! { ABSTRACT_METHOD for "abstract_method":
    /// What an override gets from `super()`: the behaviour of something empty.
    fn __call__(this: &AbstractMethod, _object: &Value, *arguments) -> PyResult {
        let argument = |at: usize| arguments.get(at).cloned().unwrap_or_default();
        match this.name {
            "__hash__" | "__len__" => Ok(0.into()),
            "__call__" | "__contains__" => Ok(Value::FALSE),
            "__await__" | "__iter__" | "__reversed__" => ops::iter(&Tuple::empty()),
            "__next__" | "send" => Err(Exc::StopIteration.raise_bare()),
            "__anext__" => Err(Exc::StopAsyncIteration.raise_bare()),
            "__buffer__" => Err(Exc::NotImplementedError.raise_bare()),
            "throw" => Err(Raised::new(exception_from_parts(&argument(0), &argument(1), &argument(2))?)),
            _ => Ok(Value::NONE),
        }
    }

    fn __get__(this: Value, object: Value, _owner: Option<&Value>, /) -> Value {
        if object.is_none() { this } else { BoundMethod { function: this, receiver: object }.into() }
    }

    #[getter]
    fn __isabstractmethod__(_this: &AbstractMethod) -> bool {
        true
    }

    #[getter]
    fn __name__(this: &AbstractMethod) -> &'static str {
        this.name
    }
}
