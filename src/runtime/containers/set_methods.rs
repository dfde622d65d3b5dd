//! The methods of `set` and `frozenset`, and their iterator.

use super::set_algebra::{self, AnySet};
use super::{FrozenSet, Set, join_reprs};
use crate::runtime::numbers::{comparisons, operators};
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

pub const SET_TABLES: &[&[NativeDef]] = &[SET, SHARED, OPERATORS, COMPARISONS, CLASS_GETITEM];
pub const FROZENSET_TABLES: &[&[NativeDef]] = &[FROZENSET, SHARED, OPERATORS, COMPARISONS, CLASS_GETITEM];

native_type! {
    /// `expected` is the set's size at the start.
    #[py("set_iterator", methods(&[SET_ITERATOR]), iterator, copy)]
    #[derive(Clone)]
    struct SetIterator { set: ValueCell, position: Cell<usize>, expected: Cell<usize>, remaining: Cell<usize> }
}

impl PyIterator for SetIterator {
    fn next(&self) -> PyResult<Option<Value>> {
        let set = self.set.get();
        let Some(AnySet { set, .. }) = AnySet::of(&set) else { return Ok(None) };
        if set.len() != self.expected.get() {
            self.expected.set(usize::MAX);
            raise!(RuntimeError, "Set changed size during iteration");
        }
        let Some((at, item, _)) = set.entry_from(self.position.get()) else {
            self.set.set(Value::NONE);
            return Ok(None);
        };
        self.position.set(at + 1);
        self.remaining.update(|remaining| remaining.saturating_sub(1));
        Ok(Some(item))
    }
}

natives! { SET_ITERATOR for "set_iterator":
    fn __reduce__(this: &SetIterator) -> PyResult {
        super::iterators::recipe_for_rest(&this.clone().into())
    }

    fn __length_hint__(this: &SetIterator) -> usize {
        let is_intact = AnySet::of(&this.set.get()).is_some_and(|it| it.set.len() == this.expected.get());
        if is_intact { this.remaining.get() } else { 0 }
    }
}

/// A set can be looked for, though not stored: it stands for the equal frozenset.
#[inline]
fn search_hash(item: &Value) -> PyResult<i64> {
    Set::hash_item(item).or_else(|raised| match item.cast::<Set>() {
        Some(set) => raised.catch(Exc::TypeError).map(|_| set.content_hash()),
        None => Err(raised),
    })
}

fn compare(op: OrderOp, this: AnySet, other: &Value) -> PyResult {
    let Some(other) = AnySet::of(other) else { return Ok(Value::NOT_IMPLEMENTED) };
    set_algebra::compare(op, (this.set, this.set.len()), (other.set, other.set.len()), Set::is_subset)
}

fn combine(op: BinaryOp, left: &Value, right: &Value) -> PyResult {
    let (Some(left), Some(_)) = (AnySet::of(left), AnySet::of(right)) else { return Ok(Value::NOT_IMPLEMENTED) };
    Ok(left.wrap(left.set.combined(op, right)?))
}

fn combine_all(op: BinaryOp, this: AnySet, others: &[Value]) -> PyResult {
    let Some((first, rest)) = others.split_first() else { return Ok(this.wrap(this.set.copied()?)) };
    let result = this.set.combined(op, first)?;
    update_all(op, &result, rest).map(|()| this.wrap(result))
}

fn update_all(op: BinaryOp, set: &Set, others: &[Value]) -> PyResult<()> {
    others.iter().try_for_each(|other| set.combine_in_place(op, other))
}

fn in_place(op: BinaryOp, this: This<Set>, other: &Value) -> PyResult {
    match AnySet::of(other) {
        Some(_) => this.combine_in_place(op, other).map(|()| this.value.clone()),
        None => Ok(Value::NOT_IMPLEMENTED),
    }
}

comparisons!(COMPARISONS for "set", AnySet<'_>, compare);

operators! { OPERATORS for "set", combine;
    And: __and__ __rand__, Or: __or__ __ror__, Xor: __xor__ __rxor__, Subtract: __sub__ __rsub__,
}

natives! { SHARED for "set":
    fn __repr__(this: AnySet<'_>) -> PyResult<String> {
        let name = this.value.type_name();
        let show = || {
            let items = this.set.entries().map(|(item, _)| item).collect::<Vec<_>>().into_iter();
            match this.value.exact::<Set>() {
                _ if this.set.is_empty() => Ok(format!("{name}()")),
                Some(_) => join_reprs("{", items, "}"),
                None => join_reprs(&format!("{name}({{"), items, "})"),
            }
        };
        Ok(ops::unless_showing(this.value, show)?.unwrap_or_else(|| format!("{name}(...)")))
    }

    fn __len__(this: AnySet<'_>) -> usize {
        this.set.len()
    }

    fn __sizeof__(this: AnySet<'_>) -> usize {
        this.value.object_bytes() + this.set.buffer_bytes()
    }

    fn __reduce__(this: AnySet<'_>) -> PyResult {
        let arguments = Tuple::of([ops::collect(this.value)?.into()]);
        Ok(Tuple::of([this.value.class().into(), arguments, call_method(this.value, "__getstate__", &[])?]))
    }

    fn __iter__(this: AnySet<'_>) -> Value {
        let (set, size) = (this.value.clone().into(), Cell::new(this.set.len()));
        SetIterator { set, position: Cell::new(0), expected: size.clone(), remaining: size }.into()
    }

    fn __contains__(this: AnySet<'_>, item: &Value, /) -> PyResult<bool> {
        this.set.contains_hashed(item, search_hash(item)?)
    }

    /// A set of the same items.
    fn copy(this: AnySet<'_>) -> PyResult {
        match this.value.exact::<FrozenSet>() {
            Some(frozen) => Ok(frozen.into()),
            None => Ok(this.wrap(this.set.copied()?)),
        }
    }

    /// The items that are in the set or in any of the others.
    fn union(this: AnySet<'_>, *others) -> PyResult {
        combine_all(BinaryOp::Or, this, others)
    }

    /// The items that are in the set and in all of the others.
    fn intersection(this: AnySet<'_>, *others) -> PyResult {
        combine_all(BinaryOp::And, this, others)
    }

    /// The items that are in the set and in none of the others.
    fn difference(this: AnySet<'_>, *others) -> PyResult {
        combine_all(BinaryOp::Subtract, this, others)
    }

    /// The items that are in just one of the two.
    fn symmetric_difference(this: AnySet<'_>, other: &Value, /) -> PyResult {
        Ok(this.wrap(this.set.combined(BinaryOp::Xor, other)?))
    }

    /// Whether `other` has all of its items.
    fn issubset(this: AnySet<'_>, other: &Value, /) -> PyResult<bool> {
        match AnySet::of(other) {
            Some(other) => this.set.is_subset(other.set),
            None => Ok(this.set.intersection(other)?.len() == this.set.len()),
        }
    }

    /// Whether it has all of the items of `other`.
    fn issuperset(this: AnySet<'_>, other: &Value, /) -> PyResult<bool> {
        this.set.is_superset(other)
    }

    /// Whether it has none of the items of `other`.
    fn isdisjoint(this: AnySet<'_>, other: &Value, /) -> PyResult<bool> {
        this.set.is_disjoint(other)
    }
}

natives! { FROZENSET for "frozenset":
    #[new]
    fn new(iterable: Option<&Value>, /) -> PyResult {
        match iterable {
            Some(frozen) if frozen.exact::<FrozenSet>().is_some() => Ok(frozen.clone()),
            _ => Ok(FrozenSet::new(iterable.map_or_else(|| Ok(Set::default()), Set::collect)?).into()),
        }
    }

    fn __hash__(this: &FrozenSet) -> i64 {
        this.hash()
    }
}

natives! { SET for "set":
    #[new]
    fn new(.._args) -> Set {
        Set::default()
    }

    fn __init__(this: &Set, iterable: Option<&Value>, /) -> PyResult<()> {
        if !this.is_empty() {
            this.replace_with(Set::default());
        }
        iterable.map_or(Ok(()), |iterable| this.extend_from(iterable))
    }

    fn __ior__(this: This<Set>, other: &Value, /) -> PyResult {
        in_place(BinaryOp::Or, this, other)
    }

    fn __iand__(this: This<Set>, other: &Value, /) -> PyResult {
        in_place(BinaryOp::And, this, other)
    }

    fn __isub__(this: This<Set>, other: &Value, /) -> PyResult {
        in_place(BinaryOp::Subtract, this, other)
    }

    fn __ixor__(this: This<Set>, other: &Value, /) -> PyResult {
        in_place(BinaryOp::Xor, this, other)
    }

    /// Adds an item, unless it is already there.
    fn add(this: &Set, item: Value, /) -> PyResult<()> {
        this.add(item)
    }

    /// Removes an item, if it is there.
    fn discard(this: &Set, item: &Value, /) -> PyResult<()> {
        this.discard_hashed(item, search_hash(item)?).map(drop)
    }

    /// Removes an item, which must be there.
    fn remove(this: &Set, item: &Value, /) -> PyResult<()> {
        if this.discard_hashed(item, search_hash(item)?)? { Ok(()) } else { Err(Exc::KeyError.raise(item)) }
    }

    /// Removes and returns some item.
    fn pop(this: &Set) -> PyResult {
        this.pop().ok_or_else(|| Exc::KeyError.raise("pop from an empty set"))
    }

    /// Removes every item.
    fn clear(this: &Set) -> () {
        this.replace_with(Set::default());
    }

    /// Adds the items of the others.
    fn update(this: &Set, *others) -> PyResult<()> {
        update_all(BinaryOp::Or, this, others)
    }

    /// Keeps only the items that all of the others have.
    fn intersection_update(this: &Set, *others) -> PyResult<()> {
        update_all(BinaryOp::And, this, others)
    }

    /// Removes the items of the others.
    fn difference_update(this: &Set, *others) -> PyResult<()> {
        update_all(BinaryOp::Subtract, this, others)
    }

    /// Keeps the items that are in just one of the two.
    fn symmetric_difference_update(this: &Set, other: &Value, /) -> PyResult<()> {
        this.combine_in_place(BinaryOp::Xor, other)
    }
}
