//! The built-in functions that start, step or use up an iterator.

use super::iterators::CallableIterator;
use crate::runtime::call::is_callable;
use crate::runtime::containers::sort;
use crate::runtime::numbers::Total;
use crate::runtime::prelude::*;
use crate::runtime::text::BytesLike;

/// Whether any item's truth is `wanted`.
#[inline]
fn has_truth(iterable: &Value, wanted: bool) -> PyResult<bool> {
    Ok(ops::find(iterable, |item| Ok((ops::is_true(&item)? == wanted).then_some(())))?.is_some())
}

/// `min` or `max`: the first item that no later one `beats`.
#[inline(always)]
fn extreme(name: &str, beats: OrderOp, arguments: &[Value], key: Option<&Value>, default: Option<Value>) -> PyResult {
    if let ([first, _, ..], None, None) = (arguments, key, &default) {
        let better = |held, item| Ok(if ops::test(beats, item, held)? { item } else { held });
        return arguments[1..].iter().try_fold(first, better).cloned();
    }
    let mut best: Option<(Value, Option<Value>)> = None;
    let mut consider = |item: Value| {
        let rank = key.map(|key| call(key, std::slice::from_ref(&item))).transpose()?;
        if let Some((held, held_rank)) = &best
            && !ops::test(beats, rank.as_ref().unwrap_or(&item), held_rank.as_ref().unwrap_or(held))?
        {
            return Ok(());
        }
        best = Some((item, rank));
        Ok(())
    };
    match arguments {
        [] => raise!(TypeError, "{name} expected at least 1 argument, got 0"),
        [iterable] => ops::for_each(iterable, consider)?,
        _ if default.is_some() => {
            raise!(TypeError, "Cannot specify a default for {name}() with multiple positional arguments")
        }
        _ => arguments.iter().cloned().try_for_each(&mut consider)?,
    }
    (best.map(|(item, _)| item).or(default))
        .ok_or_else(|| Exc::ValueError.raise(format!("{name}() iterable argument is empty")))
}

fn refuse_text(start: &Value) -> PyResult<()> {
    if start.as_text().is_some() {
        raise!(TypeError, "sum() can't sum strings [use ''.join(seq) instead]");
    }
    if BytesLike::of(start).is_some() {
        raise!(TypeError, "sum() can't sum {} [use b''.join(seq) instead]", start.native().type_name());
    }
    Ok(())
}

natives! { pub FUNCTIONS for "":
    /// An iterator over the object; or one that calls it until it returns `sentinel`.
    fn iter(object: &Value, sentinel: Option<Value>, /) -> PyResult {
        match sentinel {
            None => ops::iter(object),
            Some(sentinel) if is_callable(object) => Ok(CallableIterator::new(object.clone(), sentinel).into()),
            Some(_) => raise!(TypeError, "iter(v, w): v must be callable"),
        }
    }

    /// The iterator's next item. At the end it returns `default`, or raises StopIteration if there is none.
    fn next(iterator: &Value, default: Option<Value>, /) -> PyResult {
        match default {
            Some(default) => Ok(ops::next(iterator)?.unwrap_or(default)),
            None => ops::next_or_stop(iterator),
        }
    }

    /// Whether some item is true. It stops at the first that is.
    fn any(iterable: &Value, /) -> PyResult<bool> {
        has_truth(iterable, true)
    }

    /// Whether every item is true. It stops at the first that is not.
    fn all(iterable: &Value, /) -> PyResult<bool> {
        has_truth(iterable, false).map(|found| !found)
    }

    /// The smallest item of an iterable, or the smallest of several arguments.
    fn min(*args, key: OrNone<&Value>, default: Option<Value>) -> PyResult {
        extreme("min", OrderOp::Less, args, key.0, default)
    }

    /// The largest item of an iterable, or the largest of several arguments.
    fn max(*args, key: OrNone<&Value>, default: Option<Value>) -> PyResult {
        extreme("max", OrderOp::Greater, args, key.0, default)
    }

    /// Adds the items to `start`.
    fn sum(iterable: &Value, /, start: Option<Value>) -> PyResult {
        start.as_ref().map_or(Ok(()), refuse_text)?;
        let mut total = start.map_or(Total::Int(0), Total::new);
        ops::for_each(iterable, |item| total.add(&item))?;
        Ok(total.value())
    }

    /// A new list of the items in rising order. Equal items keep their order.
    fn sorted(iterable: &Value, /, *, key: OrNone<&Value>, reverse: bool = false) -> PyResult<Vec<Value>> {
        let list = List::default();
        list.extend_from(iterable)?;
        let mut items = list.items.take();
        sort(&mut items, key.0, reverse).map(|()| items)
    }
}
