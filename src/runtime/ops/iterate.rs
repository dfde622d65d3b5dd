//! The iterator protocol.

use super::call_unbound;
use crate::runtime::containers::{IndexIterator, ListIterator, Range, RangeIterator, TupleIterator, gather};
use crate::runtime::error::unless;
use crate::runtime::exec::Generator;
use crate::runtime::native::{MethodDescriptor, NextFn, spec_of};
use crate::runtime::prelude::*;

traced! {
    /// A value that is an iterator.
    #[derive(Clone)]
    pub struct Iter { iterator: Value, step: Plain<NextFn> }
}

impl Iter {
    #[inline]
    pub fn new(iterable: &Value) -> PyResult<Iter> {
        iter(iterable).map(Iter::adopt)
    }

    /// For a value that should already be an iterator. If it is not, `next` raises.
    pub fn adopt(iterator: Value) -> Iter {
        Iter { step: Plain(stepper(&iterator)), iterator }
    }

    /// `step` must be what [`Iter::step`] gave for this iterator.
    #[inline(always)]
    pub fn with_step(iterator: Value, step: NextFn) -> Iter {
        Iter { iterator, step: Plain(step) }
    }

    pub fn step(&self) -> NextFn {
        self.step.0
    }

    /// `next`, with the commonest sources inlined.
    #[inline(always)]
    pub fn next_inline(&self) -> PyResult<Option<Value>> {
        quick_step(&self.iterator).map_or_else(|| self.next(), |item| Ok(Some(item)))
    }

    #[inline(always)]
    pub fn next(&self) -> PyResult<Option<Value>> {
        tick()?;
        guard_depth()?;
        (self.step.0)(&self.iterator).or_else(stopped)
    }

    pub fn as_value(&self) -> &Value {
        &self.iterator
    }
}

impl From<Iter> for Value {
    fn from(iter: Iter) -> Value {
        iter.iterator
    }
}

/// The items of a tuple, or of a subclass of it that iterates as one, such as a named tuple.
#[inline]
pub fn tuple_items(value: &Value) -> Option<&[Value]> {
    let iterates_as_tuple =
        || value.class().special(Special::Iter).is_some_and(|method| method.exact::<MethodDescriptor>().is_some());
    value.exact::<Tuple>().or_else(|| value.native().exact().filter(|_| iterates_as_tuple())).map(|tuple| tuple.items())
}

pub fn is_iterable(value: &Value) -> bool {
    value.class().has_special(Special::Iter) || value.class().has_special(Special::GetItem)
}

pub fn iter(iterable: &Value) -> PyResult {
    if let Some(list) = iterable.exact::<List>() {
        return Ok(ListIterator::new(list).into());
    }
    if let Some(tuple) = iterable.exact::<Tuple>() {
        return Ok(TupleIterator::new(tuple).into());
    }
    if iterable.kind().is_some_and(|kind| spec_of(kind).is_own_iterator) {
        return Ok(iterable.clone());
    }
    if let Some(range) = iterable.exact::<Range>() {
        return Ok(range.iterator());
    }
    let class = iterable.class();
    let iterator = match class.special(Special::Iter) {
        Some(method) if !method.is_none() => call_unbound(method, iterable, &[])?,
        None if class.has_special(Special::GetItem) => return Ok(IndexIterator::new(iterable.clone()).into()),
        _ => raise!(TypeError, "'{}' object is not iterable", iterable.type_name()),
    };
    require_iterator(iterator)
}

/// Checks what `__iter__` returned.
#[inline]
pub fn require_iterator(iterator: Value) -> PyResult {
    if iterator.exact::<Generator>().is_none() && !iterator.class().has_special(Special::Next) {
        raise!(TypeError, "iter() returned non-iterator of type '{}'", iterator.type_name());
    }
    Ok(iterator)
}

/// `None` at the end, with no exception made.
#[inline]
pub fn next(iterator: &Value) -> PyResult<Option<Value>> {
    stepper(iterator)(iterator).or_else(stopped)
}

#[inline]
fn stepper(iterator: &Value) -> NextFn {
    iterator.kind().and_then(|kind| spec_of(kind).next).unwrap_or(|iterator| next_or_stop(iterator).map(Some))
}

#[cold]
fn stopped(raised: Raised) -> PyResult<Option<Value>> {
    raised.catch(Exc::StopIteration).map(|_| None)
}

/// The next item of a range's, tuple's or list's iterator, unless it is at the end.
#[inline(always)]
pub fn quick_step(iterator: &Value) -> Option<Value> {
    if let Some(range) = iterator.exact::<RangeIterator>() {
        return range.advance();
    }
    // Separate tests are foreseen better than the jump table that they would become.
    std::hint::black_box(());
    if let Some(list) = iterator.exact::<ListIterator>() {
        return list.advance();
    }
    std::hint::black_box(());
    iterator.exact::<TupleIterator>()?.advance()
}

/// The built-in `next` with no default: a `StopIteration` keeps its value.
pub fn next_or_stop(iterator: &Value) -> PyResult {
    super::call_special(iterator, Special::Next, [])
        .unwrap_or_else(|| raise!(TypeError, "'{}' object is not an iterator", iterator.type_name()))
}

/// Calls `each` on every item, stopping at the first error.
#[inline]
pub fn for_each(iterable: &Value, mut each: impl FnMut(Value) -> PyResult<()>) -> PyResult<()> {
    find(
        iterable,
        #[inline(always)]
        |item| each(item).map(|()| None::<()>),
    )
    .map(drop)
}

/// Calls `each` on items until it gives an answer.
#[inline]
pub fn find<T>(iterable: &Value, mut each: impl FnMut(Value) -> PyResult<Option<T>>) -> PyResult<Option<T>> {
    guard_depth()?;
    let (list, tuple) = (iterable.exact::<List>(), iterable.exact::<Tuple>());
    let made;
    let iterator = if list.is_some() || tuple.is_some() || iterable.exact::<Generator>().is_some() {
        iterable
    } else {
        made = iter(iterable)?;
        &made
    };
    if let Some(generator) = iterator.exact::<Generator>() {
        return generator.find(each);
    }
    let (step, mut at) = (stepper(iterator), 0);
    loop {
        tick()?;
        let item = if list.is_none() && tuple.is_none() {
            step(iterator).or_else(stopped)?
        } else {
            at += 1;
            list.map_or_else(
                || tuple?.items().get(at - 1).cloned(),
                |list| crate::heap::item_in(&list.items, |_| Some(at - 1)),
            )
        };
        let Some(item) = item else { return Ok(None) };
        if let Some(answer) = each(item)? {
            return Ok(Some(answer));
        }
    }
}

pub fn collect(iterable: &Value) -> PyResult<Vec<Value>> {
    let mut items = Vec::new();
    if gather(&mut items, iterable)? {
        return Ok(items);
    }
    for_each(iterable, |item| {
        if items.len() == items.capacity() {
            reserve(items.len() * 2, size_of::<Value>())?;
        }
        items.push(item);
        Ok(())
    })?;
    Ok(items)
}

/// The values for `count` targets. The one at `starred` gets a list of the rest.
pub fn unpack(iterable: &Value, count: usize, starred: Option<usize>) -> PyResult<Vec<Value>> {
    if !is_iterable(iterable) {
        raise!(TypeError, "cannot unpack non-iterable {} object", iterable.type_name());
    }
    if let Some(star) = starred {
        let mut items = collect(iterable)?;
        if items.len() < count - 1 {
            raise!(ValueError, "not enough values to unpack (expected at least {}, got {})", count - 1, items.len());
        }
        let rest: Vec<_> = items.drain(star..items.len() - (count - 1 - star)).collect();
        items.insert(star, rest.into());
        return Ok(items);
    }
    let mut items = Vec::with_capacity(count + 1);
    find(iterable, |item| {
        items.push(item);
        Ok((items.len() > count).then_some(()))
    })?;
    match super::builtin_len(iterable).filter(|_| iterable.exact_text().is_none()) {
        _ if items.len() == count => Ok(items),
        _ if items.len() < count => {
            raise!(ValueError, "not enough values to unpack (expected {count}, got {})", items.len())
        }
        Some(len) => raise!(ValueError, "too many values to unpack (expected {count}, got {len})"),
        None => raise!(ValueError, "too many values to unpack (expected {count})"),
    }
}

/// `unpack` for Rust code.
pub fn unpack_array<const N: usize>(iterable: &Value) -> PyResult<[Value; N]> {
    let mut items = unpack(iterable, N, None)?.into_iter();
    Ok(std::array::from_fn(|_| items.next().unwrap_or_default()))
}

/// How many items are left, if the iterable says.
pub fn length_hint(iterable: &Value) -> PyResult<Option<usize>> {
    if iterable.class().has_special(Special::Len)
        && let Some(len) = unless(Exc::TypeError, super::len(iterable))?
    {
        return Ok(Some(len));
    }
    let Some(method) = super::bound_from_class(iterable, crate::runtime::objects::name!("__length_hint__"))? else {
        return Ok(None);
    };
    let Some(hint) = unless(Exc::TypeError, call(&method, &[]))?.filter(|hint| !hint.is_not_implemented()) else {
        return Ok(None);
    };
    if !hint.is_instance(class_of::<crate::runtime::numbers::BigInteger>()) {
        raise!(TypeError, "__length_hint__ must be an integer, not {}", hint.type_name());
    }
    let hint = usize::try_from(crate::runtime::numbers::to_i64(&hint)?);
    hint.map(Some).map_err(|_| Exc::ValueError.raise("__length_hint__() should return >= 0"))
}
