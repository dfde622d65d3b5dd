//! `typing`. Annotations are seldom evaluated, so its names are cheap tokens until one is subscripted.

mod special;

use super::{call_in, make_class};
use crate::runtime::import::ModuleDef;
use crate::runtime::objects::aliases::{self, Bindings};
use crate::runtime::objects::{Union, items_or_self};
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<Union>],
    init: Some(define_names),
    lazy: &[
        (&["ForwardRef"], "annotationlib"),
        (&["Generic", "_GenericAlias", "get_args", "get_origin"], "_typing_aliases"),
        (&["evaluate_forward_ref", "get_type_hints"], "_typing_hints"),
        (&["NewType", "assert_never", "assert_type", "dataclass_transform", "reveal_type"], "_typing_markers"),
        (&["clear_overloads", "get_overloads", "overload"], "_typing_markers"),
        (&["final", "no_type_check", "no_type_check_decorator", "override"], "_typing_markers"),
        (&["Protocol", "get_protocol_members", "is_protocol", "runtime_checkable"], "_typing_protocols"),
        (&["NamedTuple", "TypedDict", "is_typeddict"], "_typing_records"),
        (&["BinaryIO", "IO", "TextIO", "SupportsAbs", "SupportsBytes", "SupportsComplex"], "_typing_streams"),
        (&["SupportsFloat", "SupportsIndex", "SupportsInt", "SupportsRound"], "_typing_streams"),
        (&["AnyStr", "NoDefault", "TypeAliasType", "TypeVar", "TypeVarTuple"], "_typing_variables"),
        (&["ParamSpec", "ParamSpecArgs", "ParamSpecKwargs"], "_typing_variables"),
    ],
    ..ModuleDef::named("typing")
};

fn define_names(namespace: &Obj<Dict>) -> PyResult<()> {
    special::define_all(namespace);
    let metaclass = Class::derive_builtin("typing", "_AnyMeta", &[class_of::<Class>()], ANY);
    namespace.set_name("Any", make_class(metaclass, "typing", "Any", Vec::new(), Dict::default())?);
    namespace.set_name("Text", crate::runtime::text::STR.class());
    namespace.set_name("TYPE_CHECKING", false);
    Ok(())
}

/// Whether the class is `Any` itself, and not one derived from it.
fn is_any(class: &Obj<Class>) -> bool {
    class.ancestors.len() == 1
}

natives! { ANY for "_AnyMeta":
    fn __repr__(this: &Obj<Class>) -> String {
        if is_any(this) { "typing.Any".into() } else { format!("<class '{}'>", ops::qualified_name(this, true)) }
    }

    fn __instancecheck__(this: &Obj<Class>, object: &Value, /) -> PyResult<bool> {
        if is_any(this) {
            raise!(TypeError, "typing.Any cannot be used with isinstance()");
        }
        Ok(object.is_instance(this))
    }
}

natives! { FUNCTIONS for "typing":
    /// Returns the value unchanged. Only a type checker heeds the type.
    fn cast(typ: &Value, val: Value) -> Value {
        let _ = typ;
        val
    }

    /// A class's own annotations, with a `ForwardRef` for any that cannot be evaluated yet.
    fn _annotations_of(class: Value, /) -> PyResult {
        get_attr(&class, "__annotations__").or_else(|raised| {
            raised.catch(Exc::NameError)?;
            call_in("annotationlib", "_with_forward_references", &[class])
        })
    }

    fn _as_type(value: &Value, /) -> PyResult {
        Union::member(value)
    }

    fn _type_repr(value: &Value, /) -> PyResult<String> {
        aliases::type_repr(value)
    }

    fn _parameters_of(arguments: &Value, /) -> PyResult {
        aliases::parameters_of(items_or_self(arguments)).map(Tuple::from_vec)
    }

    /// The arguments, with the types in `subscript` in place of the parameters.
    fn _substitute(alias: &Value, parameters: &Value, arguments: &Value, subscript: &Value, /) -> PyResult {
        Bindings::new(alias, items_or_self(parameters), subscript)?.apply(items_or_self(arguments)).map(Tuple::from_vec)
    }

    fn _instantiate(alias: &Value, origin: &Value, ..args) -> PyResult {
        aliases::instantiate(alias, origin, args)
    }
}
