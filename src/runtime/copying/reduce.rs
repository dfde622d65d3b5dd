//! Copying through the reduce protocol, for classes that customise it.

use crate::runtime::class::dict_of;
use crate::runtime::prelude::*;

/// Whether a class written in Python defines any of these.
fn defines(value: &Value, names: &[&str]) -> bool {
    let own = |class: &Obj<Class>| names.iter().any(|&name| class.dict().get_name(name).is_some());
    value.class().mro().filter(|class| !class.is_builtin).any(own)
}

pub(super) fn is_customised(value: &Value) -> bool {
    defines(value, &["__reduce_ex__", "__reduce__", "__getstate__", "__setstate__"])
}

/// Outside a fork, CPython's copies are seen to call these too.
pub(super) fn has_own_construction(value: &Value) -> bool {
    defines(value, &["__getnewargs__", "__getnewargs_ex__"])
        || value.exact::<Instance>().is_some_and(|instance| instance.base.is_unbound()) && defines(value, &["__new__"])
}

/// How the parts of an object are copied while it is rebuilt.
pub(super) trait Parts {
    fn copy(&mut self, part: &Value) -> PyResult;
    /// Hears of the new object before its state is filled in.
    fn started(&mut self, original: &Value, copy: &Value);
}

pub(super) fn rebuild(value: &Value, parts: &mut dyn Parts) -> PyResult {
    let recipe = call_method(value, "__reduce_ex__", &[4.into()])?;
    if recipe.as_str().is_some() {
        return Ok(value.clone());
    }
    let recipe = ops::collect(&recipe)?;
    let [constructor, arguments, rest @ ..] = &recipe[..] else {
        raise!(TypeError, "__reduce__ must return a string or at least two items")
    };
    let arguments: Vec<_> =
        ops::collect(arguments)?.iter().map(|argument| parts.copy(argument)).collect::<PyResult<_>>()?;
    let copy = call(constructor, &arguments)?;
    parts.started(value, &copy);

    let given = |index: usize| rest.get(index).filter(|part| !part.is_none());
    if let Some(state) = given(0) {
        restore_state(&copy, parts.copy(state)?)?;
    }
    if let Some(items) = given(1) {
        ops::for_each(items, |item| call_method(&copy, "append", &[parts.copy(&item)?]).map(drop))?;
    }
    if let Some(pairs) = given(2) {
        ops::for_each(pairs, |pair| {
            let [key, value] = ops::unpack_array(&pair)?;
            ops::set_item(&copy, &parts.copy(&key)?, parts.copy(&value)?)
        })?;
    }
    Ok(copy)
}

fn restore_state(object: &Value, state: Value) -> PyResult<()> {
    if let Some(set_state) = find_attr(object, "__setstate__")? {
        return call(&set_state, &[state]).map(drop);
    }
    let [attributes, slots] = match state.exact::<Tuple>().map(|pair| pair.items()) {
        Some([attributes, slots]) => [attributes.clone(), slots.clone()],
        _ => [state, Value::NONE],
    };
    if !attributes.is_none() {
        let Some(dict) = dict_of(object) else {
            raise!(AttributeError, "'{}' object has no attribute '__dict__'", object.type_name())
        };
        ops::merge_into_display(&dict, &attributes)?;
    }
    for (name, value) in ops::mapping_pairs(&slots)?.unwrap_or_default() {
        set_attr(object, &ops::str(&name)?, value)?;
    }
    Ok(())
}
