//! The routines that the front end's lowered sugar calls. [`Intrinsic`] says what each takes and gives.

mod groups;
mod patterns;

use crate::runtime::call::OwnedArgs;
use crate::runtime::containers::FrozenSet;
use crate::runtime::exec::Frame;
use crate::runtime::import::import;
use crate::runtime::prelude::*;
use crate::syntax::Intrinsic;

pub fn run_intrinsic(intrinsic: Intrinsic, frame: &Obj<Frame>, arguments: &[Value]) -> PyResult {
    let count = |number: &Value| number.small_int().map(|number| number as usize);
    let is_set = |flag: &Value| flag.as_bool() == Some(true);
    match (intrinsic, arguments) {
        (Intrinsic::Display, [value]) => crate::runtime::io::display(value).map(Value::from),
        (Intrinsic::Namespace, []) => Ok(frame.namespace().into()),
        (Intrinsic::FrozenSet, [items]) => call(&class_of::<FrozenSet>().into(), std::slice::from_ref(items)),
        (Intrinsic::MatchSequence, [subject, length, star, keep]) => {
            patterns::sequence(subject, count(length).unwrap_or(0), count(star), is_set(keep))
        }
        (Intrinsic::MatchMapping, [subject, keys, keep]) => patterns::mapping(subject, keys, is_set(keep)),
        (Intrinsic::MatchClass, [subject, class, positional, names]) => {
            patterns::instance(subject, class, count(positional).unwrap_or(0), names)
        }
        (Intrinsic::BeginGroup, []) => Ok(groups::begin(frame)),
        (Intrinsic::SplitGroup, [state, class]) if let Some(state) = state.exact() => {
            groups::split(state, class, frame)
        }
        (Intrinsic::RecordRaised, [state]) if let Some(state) = state.exact() => Ok(groups::record(state, frame)),
        (Intrinsic::EndGroup, [state]) if let Some(state) = state.exact() => groups::end(state, frame).map(Value::bool),
        (Intrinsic::TypeVar, [name, bound, constraints, default]) => {
            let lazy = [("_lazy_bound", bound), ("_lazy_constraints", constraints), ("_lazy_default", default)];
            call_typing("TypeVar", &[name], lazy.into_iter().chain([("infer_variance", &Value::bool(true))]))
        }
        (Intrinsic::TypeVarTuple, [name, default]) => {
            call_typing("TypeVarTuple", &[name], [("_lazy_default", default)])
        }
        (Intrinsic::ParamSpec, [name, default]) => {
            call_typing("ParamSpec", &[name], [("_lazy_default", default), ("infer_variance", &Value::bool(true))])
        }
        (Intrinsic::TypeAlias, [name, parameters, value]) => {
            call_typing("TypeAliasType", &[name, value], [("type_params", parameters), ("_lazy", &Value::bool(true))])
        }
        (Intrinsic::GenericBase, [parameters]) => generic_base(parameters),
        (Intrinsic::SetTypeParameters, [function, parameters]) => {
            set_attr(function, "__type_params__", parameters.clone()).map(|()| function.clone())
        }
        (Intrinsic::Interpolation, _) => call_method(&import("string.templatelib")?, "Interpolation", arguments),
        (Intrinsic::Template, _) => call_method(&import("string.templatelib")?, "Template", arguments),
        _ => raise!(SystemError, "wrong arguments for {intrinsic:?}"),
    }
}

/// Keywords whose value is `None` are left out.
fn call_typing<'a>(
    class: &str,
    positional: &[&Value],
    keywords: impl IntoIterator<Item = (&'a str, &'a Value)>,
) -> PyResult {
    let (names, values): (_, Vec<_>) = keywords
        .into_iter()
        .filter(|(_, value)| !value.is_none())
        .map(|(name, value)| (Value::from(name), value))
        .unzip();
    let values = positional.iter().copied().chain(values).cloned().collect();
    call_with(&get_attr(&import("typing")?, class)?, OwnedArgs { values, names }.borrow())
}

fn generic_base(parameters: &Value) -> PyResult {
    let typing = import("typing")?;
    let (variadic, mut arguments) = (get_attr(&typing, "TypeVarTuple")?, ops::collect(parameters)?);
    for argument in arguments.iter_mut().filter(|argument| argument.class().to_value().is(&variadic)) {
        *argument = ops::get_item(&get_attr(&typing, "Unpack")?, argument)?;
    }
    ops::get_item(&get_attr(&typing, "Generic")?, &Tuple::from_vec(arguments))
}
