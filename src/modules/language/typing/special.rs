//! The names that mean something only in an annotation, such as `Optional`, or stand for a class, such as `List`.

use super::call_in;
use crate::runtime::import::import;
use crate::runtime::objects::{Union, is_instance, is_subclass};
use crate::runtime::prelude::*;

const FORMS: &str = "Annotated ClassVar Concatenate Final Literal LiteralString Never NoReturn NotRequired Optional \
    ReadOnly Required Self TypeAlias TypeGuard TypeIs Unpack";

/// By module: each alias, followed by its class's name where that differs.
const ALIASES: [(&str, &str); 5] = [
    ("builtins", "Dict=dict FrozenSet=frozenset List=list Set=set Tuple=tuple Type=type"),
    ("collections", "ChainMap Counter DefaultDict=defaultdict Deque=deque OrderedDict"),
    (
        "collections.abc",
        "AbstractSet=Set AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString Callable Collection \
        Container Coroutine Generator Hashable ItemsView Iterable Iterator KeysView Mapping MappingView \
        MutableMapping MutableSequence MutableSet Reversible Sequence Sized ValuesView",
    ),
    ("contextlib", "AsyncContextManager=AbstractAsyncContextManager ContextManager=AbstractContextManager"),
    ("re", "Match Pattern"),
];

native_type! {
    #[py("_SpecialForm", module("typing"), methods(&[METHODS]), shared)]
    struct SpecialForm {
        name: &'static str,
        /// The module and name of the class that it stands for.
        origin: Option<(&'static str, &'static str)>,
    }
}

pub(super) fn define_all(namespace: &Dict) {
    for name in FORMS.split(' ') {
        namespace.set_name(name, SpecialForm { name, origin: None });
    }
    for (module, aliases) in ALIASES {
        for (name, class) in aliases.split(' ').map(|alias| alias.split_once('=').unwrap_or((alias, alias))) {
            namespace.set_name(name, SpecialForm { name, origin: Some((module, class)) });
        }
    }
}

impl SpecialForm {
    fn origin_or(&self, kind: Exc, complaint: String) -> PyResult {
        let Some((module, class)) = self.origin else { return Err(kind.raise(complaint)) };
        get_attr(&import(module)?, class)
    }

    fn class_for(&self, check: &str) -> PyResult {
        self.origin_or(Exc::TypeError, format!("typing.{} cannot be used with {check}()", self.name))
    }
}

natives! { METHODS for "_SpecialForm":
    fn __repr__(this: &SpecialForm) -> String {
        format!("typing.{}", this.name)
    }

    fn __getitem__(this: Value, subscript: Value, /) -> PyResult {
        call_in("_typing_aliases", "subscript", &[this, subscript])
    }

    fn __or__(this: Value, other: Value, /) -> PyResult {
        Union::of(&[this, other])
    }

    fn __ror__(this: Value, other: Value, /) -> PyResult {
        Union::of(&[other, this])
    }

    fn __instancecheck__(this: &SpecialForm, object: &Value, /) -> PyResult<bool> {
        is_instance(object, &this.class_for("isinstance")?)
    }

    fn __subclasscheck__(this: &SpecialForm, candidate: &Value, /) -> PyResult<bool> {
        is_subclass(candidate, &this.class_for("issubclass")?)
    }

    fn __call__(this: &SpecialForm, ..args) -> PyResult {
        if let Some(("builtins", class)) = this.origin {
            raise!(TypeError, "Type {} cannot be instantiated; use {class}() instead", this.name);
        }
        call_with(&this.origin_or(Exc::TypeError, format!("Cannot instantiate typing.{}", this.name))?, args)
    }

    fn __mro_entries__(this: This<SpecialForm>, bases: Value, /) -> PyResult {
        this.origin_or(Exc::TypeError, format!("Cannot subclass typing.{}", this.name))?;
        call_in("_typing_aliases", "mro_entries", &[this.value.clone(), bases])
    }

    fn __getattr__(this: &SpecialForm, name: Name, /) -> PyResult {
        match &*name {
            "__name__" | "__qualname__" | "_name" => Ok(this.name.into()),
            "__origin__" => this.origin_or(Exc::AttributeError, name.to_string()),
            _ if name.starts_with("__") => Err(Exc::AttributeError.raise(name)),
            _ => get_attr(&this.origin_or(Exc::AttributeError, name.to_string())?, name),
        }
    }

    fn __reduce__(this: &SpecialForm) -> &'static str {
        this.name
    }
}
