//! The protocols behind `with`, `yield from`, `await`, `async for`, `assert` and `**` in a display.

use super::call_special;
use crate::runtime::class::bind_attribute;
use crate::runtime::error::ExceptionState;
use crate::runtime::exec::{Coroutine, Frame, Generator, State};
use crate::runtime::prelude::*;
use crate::syntax::tree::Flavor;

/// A context manager's `__enter__` and `__exit__`, or their asynchronous forms, bound.
pub fn context_methods(manager: &Value, is_async: bool) -> PyResult<(Value, Value)> {
    let pairs = [[Special::Enter, Special::Exit], [Special::AEnter, Special::AExit]];
    let ([enter, exit], other) = (pairs[usize::from(is_async)], pairs[usize::from(!is_async)]);
    let class = manager.class();
    let method = |special: Special| {
        let Some(method) = class.special(special) else {
            let (kind, advice) = match (is_async, other.iter().all(|&special| class.has_special(special))) {
                (false, false) => ("", ""),
                (true, false) => ("asynchronous ", ""),
                (false, true) => (
                    "",
                    " but it supports the asynchronous context manager protocol. Did you mean to use 'async with'?",
                ),
                (true, true) => {
                    ("asynchronous ", " but it supports the context manager protocol. Did you mean to use 'with'?")
                }
            };
            let (name, missed) = (super::qualified_name(class, false), special.name());
            raise!(
                TypeError,
                "'{name}' object does not support the {kind}context manager protocol (missed {missed} method){advice}"
            );
        };
        bind_attribute(method, Some(manager), class)
    };
    let exit = method(exit)?;
    Ok((method(enter)?, exit))
}

/// The arguments of `__exit__` when the block raised.
pub fn exit_arguments(exception: &Value) -> [Value; 3] {
    let traceback = exception.cast::<ExceptionState>().map(|state| state.traceback.get());
    [exception.class().into(), exception.clone(), traceback.into()]
}

pub fn assertion_failed(message: Option<Value>) -> Raised {
    message.map_or_else(|| Exc::AssertionError.raise_bare(), |message| Exc::AssertionError.raise(message))
}

/// `{**mapping}`
pub fn merge_into_display(dict: &Dict, mapping: &Value) -> PyResult<()> {
    if let Some(other) = mapping.exact::<Dict>() {
        return dict.merge(other);
    }
    let Some(pairs) = super::mapping_pairs(mapping)? else {
        raise!(TypeError, "'{}' object is not a mapping", mapping.type_name())
    };
    pairs.into_iter().try_for_each(|(key, value)| dict.set(key, value))
}

/// Whether `yield from`, or `await`, would delegate to the value itself with nothing to check.
#[inline(always)]
pub fn is_own_delegate(value: &Value, is_await: bool) -> bool {
    match value.exact::<Coroutine>() {
        Some(coroutine) => is_await && !coroutine.frame.has_started(),
        None => !is_await && value.exact::<Generator>().is_some(),
    }
}

/// The iterator that `yield from` delegates to.
#[inline]
pub fn delegate_for(iterable: Value, frame: &Frame) -> PyResult {
    if iterable.exact::<Generator>().is_some() {
        return Ok(iterable);
    }
    if iterable.exact::<Coroutine>().is_none() {
        return super::iter(&iterable);
    }
    if frame.code().flavor.0 != Flavor::Coroutine && !frame.function.is_iterable_coroutine() {
        raise!(TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator");
    }
    Ok(iterable)
}

/// Where the value to await came from, which its errors mention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Awaited {
    Expression,
    Enter,
    Exit,
    Next,
}

fn is_coroutine_like(value: &Value) -> bool {
    value.exact::<Coroutine>().is_some()
        || value.exact::<Generator>().is_some_and(|it| it.frame.function.is_iterable_coroutine())
}

/// The iterator that `await` delegates to.
#[inline]
pub fn awaitable(value: Value, origin: Awaited) -> PyResult {
    match value.exact::<Coroutine>() {
        Some(coroutine) if coroutine.frame.has_started() && origin != Awaited::Next => {
            if coroutine.frame.state() == State::Suspended && coroutine.frame.delegate().is_some() {
                raise!(RuntimeError, "coroutine is being awaited already");
            }
            Ok(value)
        }
        Some(_) => Ok(value),
        None if is_coroutine_like(&value) => Ok(value),
        None => await_method(&value, origin).map_err(|raised| match origin {
            Awaited::Next => {
                let message = format!("'async for' received an invalid object from __anext__: {}", value.type_name());
                raised.causing(Exc::TypeError.with([message.into()]))
            }
            _ => raised,
        }),
    }
}

fn await_method(value: &Value, origin: Awaited) -> PyResult {
    let Some(iterator) = call_special(value, Special::Await, []).transpose()? else {
        let found = value.type_name();
        let method = match origin {
            Awaited::Enter => "__aenter__",
            Awaited::Exit => "__aexit__",
            Awaited::Expression | Awaited::Next => raise!(TypeError, "'{found}' object can't be awaited"),
        };
        raise!(TypeError, "'async with' received an object from {method} that does not implement __await__: {found}");
    };
    if is_coroutine_like(&iterator) {
        raise!(TypeError, "__await__() returned a coroutine");
    }
    if iterator.exact::<Generator>().is_none() && !iterator.class().has_special(Special::Next) {
        raise!(TypeError, "__await__() returned non-iterator of type '{}'", iterator.type_name());
    }
    Ok(iterator)
}

pub fn async_iter(iterable: &Value) -> PyResult {
    let Some(iterator) = call_special(iterable, Special::AIter, []).transpose()? else {
        raise!(TypeError, "'async for' requires an object with __aiter__ method, got {}", iterable.type_name());
    };
    if !iterator.class().has_special(Special::ANext) {
        let found = iterator.type_name();
        raise!(TypeError, "'async for' received an object from __aiter__ that does not implement __anext__: {found}");
    }
    Ok(iterator)
}

/// The iterator to delegate to for the next item of `async for`.
pub fn async_next(iterator: &Value) -> PyResult {
    match call_special(iterator, Special::ANext, []) {
        Some(pending) => awaitable(pending?, Awaited::Next),
        None => {
            raise!(TypeError, "'async for' requires an iterator with __anext__ method, got {}", iterator.type_name())
        }
    }
}
