//! Taking a `match` statement's subject apart. Each function gives a tuple of parts, or `None` for no match.

use crate::runtime::containers::{FrozenSet, Set};
use crate::runtime::import::import;
use crate::runtime::objects::classes::is_instance;
use crate::runtime::objects::{items_or_self, name};
use crate::runtime::prelude::*;
use crate::runtime::text::{ByteArray, Bytes};

/// Whether `collections.abc` counts it as one of these. Most subjects are refused without importing that.
fn is_registered(subject: &Value, kind: &str) -> PyResult<bool> {
    if subject.class().special(Special::GetItem).is_none() || is_string(subject) {
        return Ok(false);
    }
    is_instance(subject, &get_attr(&import("collections.abc")?, kind)?)
}

fn is_string(subject: &Value) -> bool {
    subject.as_text().is_some() || subject.cast::<Bytes>().is_some() || subject.cast::<ByteArray>().is_some()
}

fn is_list_or_tuple(subject: &Value) -> bool {
    subject.cast::<Tuple>().is_some() || subject.cast::<List>().is_some()
}

pub fn sequence(subject: &Value, count: usize, star: Option<usize>, keeps_rest: bool) -> PyResult {
    if let (Some(tuple), None) = (subject.exact::<Tuple>(), star) {
        return Ok(if tuple.items().len() == count { subject.clone() } else { Value::NONE });
    }
    if subject.small_int().is_some() || subject.exact_text().is_some() {
        return Ok(Value::NONE);
    }
    if !is_list_or_tuple(subject) && (subject.cast::<Dict>().is_some() || !is_registered(subject, "Sequence")?) {
        return Ok(Value::NONE);
    }
    let length = ops::len(subject)?;
    match star {
        None if length != count => Ok(Value::NONE),
        Some(_) if length < count - 1 => Ok(Value::NONE),
        // `*_` skips the middle, which may be huge.
        Some(star) if !keeps_rest => {
            let parts = (0..count).map(|at| match at {
                _ if at == star => Ok(Value::NONE),
                _ => ops::get_item(subject, &(if at < star { at } else { length - (count - at) }).into()),
            });
            parts.collect::<PyResult<_>>().map(Tuple::from_vec)
        }
        None if let Some(items) = ops::tuple_items(subject).filter(|items| items.len() == count) => {
            Ok(Tuple::from_slice(items))
        }
        _ => ops::unpack(subject, count, star).map(Tuple::from_vec),
    }
}

pub fn mapping(subject: &Value, keys: &Value, keeps_rest: bool) -> PyResult {
    let is_mapping =
        subject.cast::<Dict>().is_some() || !is_list_or_tuple(subject) && is_registered(subject, "Mapping")?;
    let keys = items_or_self(keys);
    if !is_mapping || ops::len(subject)? < keys.len() {
        return Ok(Value::NONE);
    }
    let mut parts = Vec::with_capacity(keys.len() + 1);
    for (at, key) in keys.iter().enumerate() {
        if keys[..at].iter().any(|earlier| ops::quick_equal(earlier, key).unwrap_or(earlier.is(key))) {
            raise!(ValueError, "mapping pattern checks duplicate key ({})", ops::repr(key)?);
        }
        let Some(value) = look_up(subject, key)? else { return Ok(Value::NONE) };
        parts.push(value);
    }
    if keeps_rest {
        let rest = Dict::default();
        ops::merge_into_display(&rest, subject)?;
        keys.iter().try_for_each(|key| rest.remove(key).map(drop))?;
        parts.push(rest.into());
    }
    Ok(Tuple::from_vec(parts))
}

/// Through `get`, so that a `defaultdict` gains no keys.
fn look_up(mapping: &Value, key: &Value) -> PyResult<Option<Value>> {
    if let Some(dict) = mapping.exact::<Dict>() {
        return dict.get(key);
    }
    let absent = call(&Class::object().to_value(), &[])?;
    Ok(Some(call_method(mapping, "get", &[key.clone(), absent.clone()])?).filter(|value| !value.is(&absent)))
}

pub fn instance(subject: &Value, class_value: &Value, positional: usize, keywords: &Value) -> PyResult {
    let Some(class) = class_value.exact::<Class>() else { raise!(TypeError, "called match pattern must be a class") };
    if is_instance(subject, class_value)? { attributes(subject, class, positional, keywords) } else { Ok(Value::NONE) }
}

#[inline(never)]
fn attributes(subject: &Value, class: &Obj<Class>, positional: usize, keywords: &Value) -> PyResult {
    match (positional, items_or_self(keywords)) {
        (0, []) => return Ok(Tuple::empty()),
        (1, []) if class.is_builtin && matches_itself(class) && class.lookup(name!("__match_args__")).is_none() => {
            return Ok(Tuple::of([subject.clone()]));
        }
        _ => {}
    }
    let declared = if positional > 0 { find_attr(&class.into(), name!("__match_args__"))? } else { None };
    let (mut parts, mut names): (_, &[Value]) = (Vec::new(), &[]);
    match &declared {
        Some(declared) => match declared.exact::<Tuple>() {
            Some(tuple) => names = &tuple.items()[..positional.min(tuple.items().len())],
            None => raise!(TypeError, "{}.__match_args__ must be a tuple (got {})", class.name(), declared.type_name()),
        },
        None if positional > 0 && matches_itself(class) => parts.push(subject.clone()),
        None => {}
    }
    let accepted = parts.len() + names.len();
    if accepted < positional {
        let plural = if accepted == 1 { "" } else { "s" };
        raise!(TypeError, "{}() accepts {accepted} positional sub-pattern{plural} ({positional} given)", class.name());
    }
    let all = names.iter().chain(items_or_self(keywords));
    for (at, name) in all.clone().enumerate() {
        let Some(text) = name.as_text() else {
            raise!(TypeError, "__match_args__ elements must be strings (got {})", name.type_name())
        };
        if all.clone().take(at).any(|earlier| earlier.as_text() == Some(text)) {
            raise!(TypeError, "{}() got multiple sub-patterns for attribute '{text}'", class.name());
        }
        let Some(value) = find_attr(subject, text)? else { return Ok(Value::NONE) };
        parts.push(value);
    }
    Ok(Tuple::from_vec(parts))
}

/// In `int(n)` and the like, the one positional pattern is matched against the whole subject.
fn matches_itself(class: &Obj<Class>) -> bool {
    let scalars = [Value::from(0), Value::float(0.0), Value::from("")];
    let containers = [class_of::<List>, class_of::<Tuple>, class_of::<Dict>, class_of::<Set>, class_of::<FrozenSet>];
    scalars.iter().any(|scalar| class.is_subclass(scalar.class()))
        || containers
            .into_iter()
            .chain([class_of::<Bytes>, class_of::<ByteArray>])
            .any(|base| class.is_subclass(base()))
}
