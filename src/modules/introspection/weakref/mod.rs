//! `weakref`. The reference itself is native, and the rest is built on it in Python.

use crate::heap::Weak;
use crate::runtime::import::ModuleDef;
use crate::runtime::native::Finalise;
use crate::runtime::prelude::*;
use crate::runtime::report::report_unraisable;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<Reference>],
    init: Some(|namespace| {
        namespace.set_name("ref", class_of::<Reference>().to_value());
        Ok(())
    }),
    lazy: &[
        (&["WeakValueDictionary", "WeakKeyDictionary", "WeakSet"], CONTAINERS.name),
        (&["proxy", "ProxyType", "CallableProxyType", "ProxyTypes", "finalize", "WeakMethod"], HELPERS.name),
    ],
    ..ModuleDef::named("weakref")
};
pub const CONTAINERS: ModuleDef = ModuleDef::python("_weakref_containers", include_str!("_weakref_containers.py"));
pub const HELPERS: ModuleDef = ModuleDef::python("_weakref_helpers", include_str!("_weakref_helpers.py"));

/// The built-in types that CPython lets programs refer to weakly. Library types all allow it.
const REFERABLE: &[&str] = &[
    "async_generator",
    "builtin_function_or_method",
    "code",
    "coroutine",
    "frozenset",
    "function",
    "generator",
    "memoryview",
    "method",
    "module",
    "set",
    "type",
];

native_type! {
    #[py("ReferenceType", module("weakref"), methods(&[REFERENCE]), subclassable, finaliser, shared)]
    struct Reference {
        target: Weak,
        callback: ValueCell,
        hash: Cell<Option<i64>>,
        /// The instance of a subclass that this is inside, which is what programs see.
        wrapper: OnceCell<Weak>,
    }
}

fn is_referable(object: &Value) -> PyResult<bool> {
    let class = object.class();
    if class.native.module != "builtins" || REFERABLE.contains(&class.native.name) {
        return Ok(true);
    }
    if class.is_builtin || ["int", "tuple", "bytes"].contains(&class.native.name) {
        return Ok(false);
    }
    for base in class.mro().filter(|base| !base.is_builtin) {
        let Some(slots) = base.dict().get_name("__slots__") else { return Ok(true) };
        if ops::contains(&slots, &"__weakref__".into())? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn references_to(object: &Value) -> Vec<Value> {
    let listeners = Weak::new(object).map(|target| target.listeners()).unwrap_or_default();
    listeners.iter().filter_map(Value::exact::<Reference>).map(Reference::visible).collect()
}

impl Reference {
    fn visible(this: &Obj<Self>) -> Value {
        this.wrapper.get().and_then(Weak::upgrade).unwrap_or_else(|| this.to_value())
    }
}

impl Finalise for Reference {
    fn wants_finaliser(_: &Obj<Self>) -> bool {
        false
    }

    /// Runs when the referent dies, not the reference.
    fn finalise(this: &Obj<Self>) -> PyResult<()> {
        let callback = this.callback.replace(Value::NONE);
        if !callback.is_none()
            && let Err(raised) = call(&callback, &[Reference::visible(this)])
        {
            report_unraisable(raised, "Exception ignored while calling weakref callback", &callback);
        }
        Ok(())
    }
}

natives! { REFERENCE for "ReferenceType":
    // Not `#[new]`, which hides the class: only plain references are shared.
    #[name = "__new__"]
    fn create(class: &Obj<Class>, object: &Value, callback: Value = Value::NONE, /) -> PyResult {
        if !class.is_subclass(class_of::<Reference>()) {
            raise!(TypeError, "weakref.ReferenceType.__new__({0}): {0} is not a subtype of it", class.name());
        }
        let Some(target) = is_referable(object)?.then(|| Weak::new(object)).flatten() else {
            raise!(TypeError, "cannot create weak reference to '{}' object", object.type_name())
        };
        let is_plain = |reference: &Value| reference.exact::<Reference>().is_some_and(|it| it.callback.get().is_none());
        if class.is_builtin
            && callback.is_none()
            && let Some(shared) = references_to(object).into_iter().find(is_plain)
        {
            return Ok(shared);
        }
        let reference =
            Gc::new(Reference { target, callback: callback.into(), hash: Cell::new(None), wrapper: OnceCell::new() });
        reference.target.add_listener(reference.as_value());
        let visible = class.adopt(reference.to_value());
        if let Some(wrapper) = Weak::new(&visible).filter(|_| !class.is_builtin) {
            reference.wrapper.get_or_init(|| wrapper);
        }
        Ok(visible)
    }

    fn __init__(this: &Reference, _object: &Value, _callback: Option<&Value>, /) -> () {
        let _ = this;
    }

    fn __call__(this: &Reference) -> Option<Value> {
        this.target.upgrade()
    }

    #[getter]
    fn __callback__(this: &Reference) -> Value {
        this.callback.get()
    }

    fn __hash__(this: &Reference) -> PyResult<i64> {
        let hash = match (this.hash.get(), this.target.upgrade()) {
            (Some(hash), _) => hash,
            (None, Some(object)) => ops::hash(&object)?,
            (None, None) => raise!(TypeError, "weak object has gone away"),
        };
        this.hash.set(Some(hash));
        Ok(hash)
    }

    fn __eq__(this: &Obj<Reference>, other: &Value, /) -> PyResult {
        let Some(other) = other.cast::<Reference>() else { return Ok(Value::NOT_IMPLEMENTED) };
        match (this.target.upgrade(), other.target.upgrade()) {
            (Some(left), Some(right)) => ops::compare(OrderOp::Equal, &left, &right),
            _ => Ok(this.is(other).into()),
        }
    }

    fn __repr__(this: This<Reference>) -> PyResult<String> {
        let address = ops::address(this.value);
        let Some(object) = this.target.upgrade() else { return Ok(format!("<weakref at {address}; dead>")) };
        let name = ops::bound_from_class(&object, "__name__")?;
        let name = name.as_ref().and_then(Value::as_str).map(|name| format!(" ({name})")).unwrap_or_default();
        let class = ops::qualified_name(object.class(), false);
        Ok(format!("<weakref at {address}; to '{class}' at {}{name}>", ops::address(&object)))
    }

    #[classmethod]
    fn __class_getitem__(class: &Value, arguments: &Value, /) -> Value {
        crate::runtime::objects::generic_alias(class, arguments)
    }
}

natives! { FUNCTIONS for "weakref":
    fn getweakrefcount(object: &Value, /) -> usize {
        references_to(object).len()
    }

    fn getweakrefs(object: &Value, /) -> Vec<Value> {
        references_to(object)
    }
}
