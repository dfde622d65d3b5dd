//! `types.GenericAlias`: a class with type arguments.

use super::{Union, parameters_of, substitute, type_repr};
use crate::runtime::class::{generic_attribute, missing_attribute};
use crate::runtime::error::unless;
use crate::runtime::objects::{dir, items_or_self, join_with};
use crate::runtime::prelude::*;

native_type! {
    #[py("GenericAlias", module("types"), methods(&[METHODS]), subclassable, shared)]
    pub struct GenericAlias {
        origin: Value,
        /// A tuple.
        arguments: Value,
        /// `*tuple[int, ...]`
        is_unpacked: bool,
    }
}

/// `class[args]`, for a type's `__class_getitem__`.
pub fn generic_alias(class: &Value, args: &Value) -> Value {
    let arguments = if args.cast::<Tuple>().is_some() { args.native().clone() } else { Tuple::of([args.clone()]) };
    GenericAlias { origin: class.clone(), arguments, is_unpacked: false }.into()
}

/// The attributes that are the alias's own. The rest are its class's.
const OWN: [&str; 11] = [
    "__class__",
    "__bases__",
    "__origin__",
    "__args__",
    "__parameters__",
    "__unpacked__",
    "__mro_entries__",
    "__reduce__",
    "__reduce_ex__",
    "__copy__",
    "__deepcopy__",
];

/// Calls the class behind an alias, and tells the instance which alias made it.
pub fn instantiate(alias: &Value, origin: &Value, args: Args) -> PyResult {
    let instance = call_with(origin, args)?;
    if instance.exact::<Instance>().is_some() {
        unless(Exc::Exception, set_attr(&instance, "__orig_class__", alias))?;
    }
    Ok(instance)
}

natives! { METHODS for "GenericAlias":
    #[new]
    fn new(origin: &Value, arguments: &Value, /) -> Value {
        generic_alias(origin, arguments)
    }

    fn __repr__(this: &GenericAlias) -> PyResult<String> {
        let arguments = match items_or_self(&this.arguments) {
            [] => "()".into(),
            arguments => join_with(arguments, ", ", type_repr)?,
        };
        Ok(format!("{}{}[{arguments}]", if this.is_unpacked { "*" } else { "" }, type_repr(&this.origin)?))
    }

    fn __getattribute__(this: This<GenericAlias>, name: Name, /) -> PyResult {
        if !OWN.contains(&&*name) {
            return get_attr(&this.origin, name);
        }
        generic_attribute(this.value, name)?.ok_or_else(|| missing_attribute(this.value, name))
    }

    fn __dir__(this: &GenericAlias) -> PyResult<Vec<Value>> {
        let mut names = ops::collect(&guard_depth().and_then(|()| dir(&this.origin))?)?;
        names.retain(|name| !name.as_str().is_some_and(|name| OWN.contains(&name)));
        names.extend(OWN.map(Value::from));
        Ok(names)
    }

    fn __call__(this: This<GenericAlias>, ..args) -> PyResult {
        instantiate(this.value, &this.origin, args)
    }

    fn __mro_entries__(this: &GenericAlias, _bases: &Value, /) -> Value {
        Tuple::of([this.origin.clone()])
    }

    fn __getitem__(this: This<GenericAlias>, subscript: &Value, /) -> PyResult<GenericAlias> {
        let arguments = Tuple::from_vec(substitute(this.value, items_or_self(&this.arguments), subscript)?);
        Ok(GenericAlias { origin: this.origin.clone(), arguments, is_unpacked: this.is_unpacked })
    }

    fn __iter__(this: &GenericAlias) -> PyResult {
        let (origin, arguments) = (this.origin.clone(), this.arguments.clone());
        ops::iter(&Tuple::of([GenericAlias { origin, arguments, is_unpacked: true }.into()]))
    }

    fn __eq__(this: &GenericAlias, other: &Value, /) -> PyResult {
        let Some(other) = other.cast::<GenericAlias>() else { return Ok(Value::NOT_IMPLEMENTED) };
        let is_alike = this.is_unpacked == other.is_unpacked && ops::same_or_equal(&this.origin, &other.origin)?;
        Ok((is_alike && ops::same_or_equal(&this.arguments, &other.arguments)?).into())
    }

    fn __hash__(this: &GenericAlias) -> PyResult<i64> {
        Ok(ops::hash(&this.origin)? ^ ops::hash(&this.arguments)?)
    }

    fn __or__(this: &Value, other: &Value, /) -> PyResult {
        Union::operator(this, other)
    }

    fn __ror__(this: &Value, other: &Value, /) -> PyResult {
        Union::operator(other, this)
    }

    fn __instancecheck__(_this: &Value, _object: &Value, /) -> PyResult {
        raise!(TypeError, "isinstance() argument 2 cannot be a parameterized generic")
    }

    fn __subclasscheck__(_this: &Value, _class: &Value, /) -> PyResult {
        raise!(TypeError, "issubclass() argument 2 cannot be a parameterized generic")
    }

    fn __reduce__(this: This<GenericAlias>) -> Value {
        (this.value.class(), (&this.origin, &this.arguments)).into()
    }

    #[getter]
    fn __origin__(this: &GenericAlias) -> Value {
        this.origin.clone()
    }

    #[getter]
    fn __args__(this: &GenericAlias) -> Value {
        this.arguments.clone()
    }

    #[getter]
    fn __parameters__(this: &GenericAlias) -> PyResult {
        parameters_of(items_or_self(&this.arguments)).map(Tuple::from_vec)
    }

    #[getter]
    fn __unpacked__(this: &GenericAlias) -> bool {
        this.is_unpacked
    }
}

natives! { pub CLASS_GETITEM for "type":
    /// The class with type arguments, for annotations.
    #[classmethod]
    fn __class_getitem__(class: &Value, arguments: &Value, /) -> Value {
        generic_alias(class, arguments)
    }
}
