//! `functools`

mod cache;
mod cached_property;
mod comparison_key;
mod partial;

use partial::Partial;

use super::support::native_function;
use crate::runtime::error::unless;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS, cache::FUNCTIONS, comparison_key::FUNCTIONS],
    classes: &[class_of::<Partial>, class_of::<cached_property::CachedProperty>, class_of::<cache::Cached>],
    init: Some(add_constants),
    lazy: &[(&["partialmethod", "singledispatch", "singledispatchmethod", "total_ordering"], DECORATORS.name)],
    ..ModuleDef::named("functools")
};

pub const DECORATORS: ModuleDef = ModuleDef::python("_functools_decorators", include_str!("_decorators.py"));

fn default_assigned() -> Value {
    Tuple::of(["__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__"].map(Value::from))
}

fn default_updated() -> Value {
    Tuple::of(["__dict__".into()])
}

fn add_constants(namespace: &Obj<Dict>) -> PyResult<()> {
    namespace.set_name("WRAPPER_ASSIGNMENTS", default_assigned());
    namespace.set_name("WRAPPER_UPDATES", default_updated());
    namespace.set_name("Placeholder", partial::placeholder());
    Ok(())
}

fn update_wrapper(wrapper: Value, wrapped: &Value, assigned: &Value, updated: &Value) -> PyResult {
    let attribute = |name: Value| match name.as_text() {
        Some(name) => Ok(Name::from(name)),
        None => raise!(TypeError, "attribute name must be string, not '{}'", name.type_name()),
    };
    ops::for_each(assigned, |name| {
        let name = attribute(name)?;
        find_attr(wrapped, name)?.map_or(Ok(()), |value| set_attr(&wrapper, name, value))
    })?;
    ops::for_each(updated, |name| {
        let name = attribute(name)?;
        let additions = find_attr(wrapped, name)?.unwrap_or_else(|| Dict::default().into());
        call_method(&get_attr(&wrapper, name)?, "update", &[additions]).map(drop)
    })?;
    set_attr(&wrapper, "__wrapped__", wrapped).map(|()| wrapper)
}

natives! { FUNCTIONS for "functools":
    /// Combines the items from left to right with a function of two arguments.
    fn reduce(function: &Value, iterable: &Value, /, initial: Option<Value>) -> PyResult {
        let Some(items) = unless(Exc::TypeError, ops::iter(iterable))? else {
            raise!(TypeError, "reduce() arg 2 must support iteration");
        };
        let mut total = initial;
        ops::for_each(&items, |item| {
            total = Some(match total.take() {
                Some(total) => call(function, &[total, item])?,
                None => item,
            });
            Ok(())
        })?;
        total.ok_or_else(|| Exc::TypeError.raise("reduce() of empty iterable with no initial value"))
    }

    /// Gives a wrapper the name, documentation and attributes of the function that it wraps.
    fn update_wrapper(
        wrapper: Value, wrapped: &Value, assigned: Value = default_assigned(), updated: Value = default_updated()
    ) -> PyResult {
        update_wrapper(wrapper, wrapped, &assigned, &updated)
    }

    /// Returns a decorator that applies `update_wrapper`.
    fn wraps(wrapped: Value, assigned: Value = default_assigned(), updated: Value = default_updated()) -> Partial {
        let keywords = [("wrapped", wrapped), ("assigned", assigned), ("updated", updated)];
        Partial::with_keywords(native_function(FUNCTIONS, "update_wrapper"), keywords)
    }
}

/// `__get__` for a callable object that binds as a function does.
fn bind_like_function(callable: &Value, object: &Value) -> Value {
    if object.is_none() {
        return callable.clone();
    }
    crate::runtime::class::BoundMethod { function: callable.clone(), receiver: object.clone() }.into()
}
