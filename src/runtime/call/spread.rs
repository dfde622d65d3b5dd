//! `*iterable` and `**mapping` in a call.

use crate::runtime::prelude::*;

/// The callee as CPython names it in these errors.
fn describe(callee: &Value) -> PyResult<String> {
    let Some(qualname) = find_attr(callee, "__qualname__")? else { return Ok(ops::str(callee)?.to_string()) };
    let qualname = ops::str(&qualname)?;
    Ok(match find_attr(callee, "__module__")?.as_ref().and_then(Value::as_str) {
        Some(module) if module != "builtins" => format!("{module}.{qualname}()"),
        _ => format!("{qualname}()"),
    })
}

/// Adds `*iterable` to a call's or display's items. `callee` is given if it is the call's only positional argument.
pub fn extend_arguments(items: &List, iterable: &Value, callee: Option<&Value>) -> PyResult<()> {
    if !ops::is_iterable(iterable) {
        let found = iterable.type_name();
        match callee {
            Some(callee) => {
                raise!(TypeError, "{} argument after * must be an iterable, not {found}", describe(callee)?)
            }
            None => raise!(TypeError, "Value after * must be an iterable, not {found}"),
        }
    }
    items.extend_from(iterable)
}

pub fn merge_keywords(keywords: &Dict, mapping: &Value, callee: &Value) -> PyResult<()> {
    let Some(pairs) = ops::mapping_pairs(mapping)? else {
        raise!(TypeError, "{} argument after ** must be a mapping, not {}", describe(callee)?, mapping.type_name());
    };
    for (name, value) in pairs {
        if keywords.contains(&name)? {
            raise!(TypeError, "{} got multiple values for keyword argument '{}'", describe(callee)?, ops::str(&name)?);
        }
        keywords.set(name, value)?;
    }
    Ok(())
}
