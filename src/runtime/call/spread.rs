//! `*iterable` and `**mapping` in a call.

use smallvec::SmallVec;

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

/// Runs `work` on the arguments of `callee(..., *starred, ..., **mapping)`. Each item says whether it is starred.
pub fn with_spread<R>(
    callee: &Value,
    items: &[(Value, bool)],
    mapping: Option<&Value>,
    work: impl FnOnce(Args) -> PyResult<R>,
) -> PyResult<R> {
    let (mut values, mut names) = (SmallVec::<Value, 8>::new(), SmallVec::<Value, 4>::new());
    for (item, is_starred) in items {
        match item.exact::<Tuple>() {
            _ if !is_starred => values.push(item.clone()),
            Some(tuple) => values.extend(tuple.items().iter().cloned()),
            None => {
                let spread = List::default();
                extend_arguments(&spread, item, (items.len() == 1).then_some(callee))?;
                values.extend(spread.items.take());
            }
        }
    }
    if let Some(mapping) = mapping {
        let merged = Dict::default();
        let keywords = match mapping.exact::<Dict>() {
            Some(dict) => &**dict,
            None => merge_keywords(&merged, mapping, callee).map(|()| &merged)?,
        };
        let mut from = 0;
        while let Some((at, name, value)) = keywords.entry_from(from) {
            names.push(require_keyword(name)?);
            values.push(value);
            from = at + 1;
        }
    }
    work(Args { values: &values, names: &names })
}

pub(super) fn require_keyword(name: Value) -> PyResult {
    if name.as_str().is_none() {
        raise!(TypeError, "keywords must be strings");
    }
    Ok(name)
}
