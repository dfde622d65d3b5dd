//! `dir` and `vars`.

use super::frames::locals_of;
use crate::runtime::class::dict_of;
use crate::runtime::exec::current_frame;
use crate::runtime::prelude::*;

natives! { pub(super) FUNCTIONS for "":
    /// The sorted names of an object's attributes, or of the local variables.
    #[name = "dir"]
    fn names(object: Option<&Value>, /) -> PyResult {
        match object {
            Some(object) => dir(object),
            None => sorted(&call_method(&locals()?, "keys", &[])?),
        }
    }

    /// An object's `__dict__`, or the local variables.
    fn vars(object: Option<&Value>, /) -> PyResult {
        let Some(object) = object else { return locals() };
        let dict = find_attr(object, "__dict__")?.or_else(|| dict_of(object).map(Value::from));
        dict.ok_or_else(|| Exc::TypeError.raise("vars() argument must have __dict__ attribute"))
    }
}

fn locals() -> PyResult {
    current_frame().map_or_else(|| Ok(Dict::default().into()), |frame| locals_of(&frame))
}

fn sorted(names: &Value) -> PyResult {
    let names = ops::collect(names)?.into();
    call_method(&names, "sort", &[]).map(|_| names)
}

/// `dir(object)`
pub fn dir(object: &Value) -> PyResult {
    let Some(method) = ops::bound_from_class(object, "__dir__")? else {
        raise!(TypeError, "object does not provide __dir__")
    };
    sorted(&call(&method, &[])?)
}

/// `object.__dir__`
pub(super) fn attribute_names(object: &Value) -> PyResult<Vec<Value>> {
    let own = match object.exact::<Instance>().filter(|_| object.class().native.dict.is_none()) {
        Some(instance) => instance.attributes(),
        None => dict_of(object).map(|dict| dict.pairs()).unwrap_or_default(),
    };
    names_with_inherited(own, object.class())
}

/// The names of `own`, then those that the class and its bases define, each once.
pub(super) fn names_with_inherited(own: Vec<(Value, Value)>, class: &Obj<Class>) -> PyResult<Vec<Value>> {
    let names = Dict::default();
    for (name, _) in own.into_iter().chain(class.mro().flat_map(|class| class.dict().pairs())) {
        names.set(name, Value::NONE)?;
    }
    Ok(names.pairs().into_iter().map(|(name, _)| name).collect())
}
