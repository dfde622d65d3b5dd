//! Operations on whole sets. Which operand each one walks decides the order of its result, and follows CPython.

use super::{FrozenSet, Set};
use crate::runtime::prelude::*;

/// A `set` or a `frozenset`, or an instance of a subclass.
#[derive(Clone, Copy)]
pub struct AnySet<'a> {
    pub value: &'a Value,
    pub set: &'a Set,
}

impl<'a> AnySet<'a> {
    #[inline]
    pub fn of(value: &'a Value) -> Option<Self> {
        let native = value.native();
        let set = native.exact::<Set>().map(|set| &**set).or_else(|| Some(&native.exact::<FrozenSet>()?.set))?;
        Some(AnySet { value, set })
    }

    /// A result, of the same built-in type as this operand.
    pub fn wrap(self, set: Set) -> Value {
        if self.value.native().exact::<Set>().is_some() { set.into() } else { FrozenSet::new(set).into() }
    }
}

impl<'a> FromArg<'a> for AnySet<'a> {
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        AnySet::of(value).ok_or(Mismatch::Expected("set"))
    }
}

/// Orders two set-like things, each given with its size, by inclusion.
pub fn compare<T>(
    op: OrderOp,
    (left, left_len): (T, usize),
    (right, right_len): (T, usize),
    is_within: impl FnOnce(T, T) -> PyResult<bool>,
) -> PyResult {
    let holds = match op {
        OrderOp::NotEqual => left_len != right_len || !is_within(left, right)?,
        _ if !ops::small::holds(op, &left_len, &right_len) => false,
        OrderOp::Greater | OrderOp::GreaterEqual => is_within(right, left)?,
        _ => is_within(left, right)?,
    };
    Ok(holds.into())
}

/// Calls `each` on items and their hashes until it says to stop, and tells whether it did.
fn any_hashed(iterable: &Value, mut each: impl FnMut(Value, i64) -> PyResult<bool>) -> PyResult<bool> {
    let Some(other) = AnySet::of(iterable) else {
        let stops = |item| Ok(Set::hash_item(&item).and_then(|hash| each(item, hash))?.then_some(()));
        return Ok(ops::find(iterable, stops)?.is_some());
    };
    other.set.any(each)
}

impl Set {
    pub fn collect(iterable: &Value) -> PyResult<Set> {
        let set = Set::default();
        set.extend_from(iterable).map(|()| set)
    }

    /// The set for a display of three or more constants. CPython copies a frozenset, which affects the order.
    pub fn from_constants(constants: &[Value]) -> PyResult<Set> {
        let frozen = Set::default();
        constants.iter().try_for_each(|item| frozen.add(item.clone()))?;
        frozen.copied()
    }

    pub fn extend_from(&self, iterable: &Value) -> PyResult<()> {
        if let Some(other) = AnySet::of(iterable) {
            return self.merge(other.set);
        }
        if let Some(dict) = iterable.exact::<Dict>() {
            self.make_room(dict.len())?;
        }
        ops::for_each(iterable, |item| self.add(item))
    }

    /// Unlike `clone`, it sizes the table afresh.
    pub fn copied(&self) -> PyResult<Set> {
        let copy = Set::default();
        copy.merge(self).map(|()| copy)
    }

    pub(super) fn any(&self, mut test: impl FnMut(Value, i64) -> PyResult<bool>) -> PyResult<bool> {
        for (item, hash) in self.entries() {
            if test(item, hash)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn filtered(&self, keeps: impl Fn(&Value, i64) -> PyResult<bool>) -> PyResult<Set> {
        let kept = Set::default();
        for (item, hash) in self.entries() {
            if keeps(&item, hash)? {
                kept.add_hashed(item, hash)?;
            }
        }
        Ok(kept)
    }

    pub(super) fn is_subset(&self, other: &Set) -> PyResult<bool> {
        Ok(self.len() <= other.len() && !self.any(|item, hash| Ok(!other.contains_hashed(&item, hash)?))?)
    }

    pub(super) fn is_superset(&self, other: &Value) -> PyResult<bool> {
        Ok(!any_hashed(other, |item, hash| Ok(!self.contains_hashed(&item, hash)?))?)
    }

    pub(super) fn is_disjoint(&self, other: &Value) -> PyResult<bool> {
        Ok(!match AnySet::of(other).filter(|other| other.set.len() > self.len()) {
            Some(larger) => self.any(|item, hash| larger.set.contains_hashed(&item, hash)),
            None => any_hashed(other, |item, hash| self.contains_hashed(&item, hash)),
        }?)
    }

    pub(super) fn intersection(&self, other: &Value) -> PyResult<Set> {
        if let Some(AnySet { set: other, .. }) = AnySet::of(other) {
            if std::ptr::eq(self, other) {
                return self.copied();
            }
            let (smaller, larger) = if other.len() > self.len() { (self, other) } else { (other, self) };
            return smaller.filtered(|item, hash| larger.contains_hashed(item, hash));
        }
        let common = Set::default();
        any_hashed(other, |item, hash| {
            Ok(self.contains_hashed(&item, hash)?
                && common.add_hashed(item, hash).map(|()| common.len() >= self.len())?)
        })?;
        Ok(common)
    }

    fn difference(&self, other: &Value) -> PyResult<Set> {
        match (AnySet::of(other), other.exact::<Dict>()) {
            (Some(other), _) if self.len() / 4 <= other.set.len() => {
                self.filtered(|item, hash| Ok(!other.set.contains_hashed(item, hash)?))
            }
            (_, Some(dict)) if self.len() / 4 <= dict.len() => {
                self.filtered(|item, hash| Ok(dict.find(item, hash)?.is_none()))
            }
            _ => self.copied().and_then(|rest| rest.subtract(other).map(|()| rest)),
        }
    }

    fn subtract(&self, other: &Value) -> PyResult<()> {
        let discard = |item: Value, hash| self.discard_hashed(&item, hash).map(|_| false);
        match AnySet::of(other) {
            Some(larger) if larger.set.len() / 8 > self.len() => self.intersection(other)?.any(discard)?,
            _ => any_hashed(other, discard)?,
        };
        self.tidy()
    }

    fn toggle(&self, other: &Set) -> PyResult<()> {
        other.entries().try_for_each(|(item, hash)| match self.discard_hashed(&item, hash)? {
            true => Ok(()),
            false => self.add_hashed(item, hash),
        })
    }

    /// `self op other`, for `|`, `&`, `-` or `^` and any iterable.
    pub(super) fn combined(&self, op: BinaryOp, other: &Value) -> PyResult<Set> {
        match op {
            BinaryOp::Or => self.copied().and_then(|all| all.extend_from(other).map(|()| all)),
            BinaryOp::And => self.intersection(other),
            BinaryOp::Subtract => self.difference(other),
            _ => Set::collect(other).and_then(|either| either.toggle(self).map(|()| either)),
        }
    }

    pub(super) fn combine_in_place(&self, op: BinaryOp, other: &Value) -> PyResult<()> {
        match (op, AnySet::of(other)) {
            (BinaryOp::Or, _) => self.extend_from(other),
            (BinaryOp::And, _) => self.intersection(other).map(|common| self.replace_with(common)),
            (_, Some(other)) if std::ptr::eq(self, other.set) => {
                self.replace_with(Set::default());
                Ok(())
            }
            (BinaryOp::Subtract, _) => self.subtract(other),
            (_, Some(other)) => self.toggle(other.set),
            _ => self.toggle(&Set::collect(other)?),
        }
    }

    /// The hash of a frozenset with these items, which does not depend on their order.
    pub(super) fn content_hash(&self) -> i64 {
        let scatter = |hash: u64| (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
        let seed = (self.len() as u64 + 1).wrapping_mul(1_927_868_237);
        let mixed = self.entries().fold(seed, |mixed, (_, hash)| mixed ^ scatter(hash as u64));
        let hash = (mixed ^ mixed >> 11 ^ mixed >> 25).wrapping_mul(69_069).wrapping_add(907_133_923) as i64;
        if hash == -1 { 590_923_713 } else { hash }
    }
}
