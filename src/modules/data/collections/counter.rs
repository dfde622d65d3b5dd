//! `Counter`

use super::inherits_from_dict;
use crate::modules::data::itertools::{Chain, Repeat, StarMap};
use crate::modules::data::operator::ItemGetter;
use crate::modules::data::support::{comparison_natives, lazy_classes, open_class, sort_by_item, tuple_items};
use crate::runtime::error::unless;
use crate::runtime::prelude::*;

lazy_classes! {
    pub class = open_class("collections", "Counter", class_of::<Dict>(), &[COUNTER, ARITHMETIC, COMPARISONS]);
}

const ZERO: fn() -> Value = || 0.into();

fn count_of(counts: &Dict, key: &Value) -> PyResult {
    Ok(counts.get(key)?.unwrap_or_else(ZERO))
}

fn is_positive(count: &Value) -> PyResult<bool> {
    ops::test(OrderOp::Greater, count, &ZERO())
}

/// The pairs of a mapping; `None` for an iterable of things to count.
fn given_counts(source: &Value) -> PyResult<Option<Vec<(Value, Value)>>> {
    let has_items = source.class().lookup("items").is_some();
    if has_items { ops::mapping_pairs(source) } else { Ok(None) }
}

/// `update` or `subtract`.
fn tally(this: &This<Dict>, op: BinaryOp, source: Option<&Value>, keywords: Keywords) -> PyResult<()> {
    let is_plain = inherits_from_dict(this.value, Special::SetItem);
    let adjust = |key: Value, amount: Value, is_copying: bool| {
        let hash = Dict::hash_key(&key)?;
        let (found, stamp) = (this.find(&key, hash)?, this.stamp());
        let old = found.and_then(|at| this.value_at(at)).unwrap_or_else(ZERO);
        let new = if is_copying { amount } else { ops::binary(op, &old, &amount)? };
        match found {
            _ if !is_plain || !this.has_stamp(stamp) => ops::set_item(this.value, &key, new)?,
            Some(at) => drop(this.replace_at(at, new)),
            None => this.push_new(key, hash, new),
        }
        Ok(())
    };
    // An empty counter takes a mapping's values as they are, even if they are not numbers.
    let adjust_all = |pairs: Vec<(Value, Value)>| {
        let is_copying = op == BinaryOp::Add && this.is_empty();
        pairs.into_iter().try_for_each(|(key, amount)| adjust(key, amount, is_copying))
    };
    if let Some(source) = source {
        match given_counts(source)? {
            Some(pairs) => adjust_all(pairs)?,
            None => ops::for_each(source, |item| adjust(item, 1.into(), false))?,
        }
    }
    adjust_all(keywords.into_iter().map(|(key, amount)| (key.clone(), amount.clone())).collect())
}

fn pair_list(counts: &Dict) -> Gc<List> {
    Gc::new(List::new(counts.pairs().into_iter().map(Value::from).collect()))
}

fn by_falling_count(counts: &Dict) -> PyResult<Gc<List>> {
    let pairs = pair_list(counts);
    sort_by_item(&pairs, 1, true).map(|()| pairs)
}

natives! { COUNTER for "Counter":
    fn __init__(this: This<Dict>, iterable: OrNone<Value>, /, **counts) -> PyResult {
        let (names, amounts): (Vec<_>, Vec<_>) = counts.into_iter().map(|(a, b)| (a.clone(), b.clone())).unzip();
        let values = [vec![iterable.0.into()], amounts].concat();
        call_with(&get_attr(this.value, "update")?, Args { values: &values, names: &names })
    }

    /// Adds counts, from an iterable of things or a mapping.
    fn update(this: This<Dict>, iterable: OrNone<&Value>, /, **counts) -> PyResult<()> {
        tally(&this, BinaryOp::Add, iterable.0, counts)
    }

    /// Takes counts away. They may go below zero.
    fn subtract(this: This<Dict>, iterable: OrNone<&Value>, /, **counts) -> PyResult<()> {
        tally(&this, BinaryOp::Subtract, iterable.0, counts)
    }

    fn __missing__(this: &Value, _key: &Value, /) -> i32 {
        let _ = this;
        0
    }

    fn __delitem__(this: &Dict, key: &Value, /) -> PyResult<()> {
        this.remove(key).map(drop)
    }

    /// Returns the sum of the counts.
    fn total(this: &Dict) -> PyResult {
        this.pairs().iter().try_fold(ZERO(), |total, (_, count)| ops::binary(BinaryOp::Add, &total, count))
    }

    /// Returns the n commonest things with their counts, or all of them.
    fn most_common(this: &Dict, n: OrNone<Index>) -> PyResult {
        let Some(Index(n)) = n.0 else { return Ok(by_falling_count(this)?.into()) };
        Ok(crate::modules::data::heapq::best(n, pair_list(this).as_value(), &ItemGetter::of(1.into()), true)?.into())
    }

    /// Returns an iterator that gives each thing as many times as its count.
    fn elements(this: &Value) -> PyResult<Chain> {
        let source = Iter::new(&call_method(this, "items", &[])?)?;
        Chain::over(&StarMap { function: class_of::<Repeat>().into(), source }.into())
    }

    #[classmethod]
    fn fromkeys(_class: &Value, .._args) -> PyResult {
        raise!(NotImplementedError, "Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")
    }

    fn copy(this: &Value) -> PyResult {
        call(&this.class().into(), std::slice::from_ref(this))
    }

    fn __reduce__(this: This<Dict>) -> (Value, Value) {
        (this.value.class().into(), Tuple::of([this.shallow_copy().into()]))
    }

    fn __repr__(this: This<Dict>) -> PyResult<String> {
        let name = this.value.class().name();
        if this.is_empty() {
            return Ok(format!("{name}()"));
        }
        let pairs = unless(Exc::TypeError, by_falling_count(&this))?.unwrap_or_else(|| pair_list(&this));
        let shown = Dict::default();
        for pair in pairs.items.take() {
            if let [key, count] = tuple_items(&pair) {
                shown.set(key.clone(), count.clone())?;
            }
        }
        Ok(format!("{name}({})", ops::repr(&shown.into())?))
    }

    fn __pos__(this: &Dict) -> PyResult {
        combined(BinaryOp::Add, &Dict::default(), this)
    }

    fn __neg__(this: &Dict) -> PyResult {
        combined(BinaryOp::Subtract, &Dict::default(), this)
    }
}

/// Each key of either counter, the left one's first, with its count in both.
fn side_by_side(left: &Dict, right: &Dict) -> PyResult<Vec<[Value; 3]>> {
    let mut rows = Vec::new();
    for (key, count) in left.pairs() {
        let other = count_of(right, &key)?;
        rows.push([key, count, other]);
    }
    for (key, count) in right.pairs() {
        if !left.contains(&key)? {
            rows.push([key, ZERO(), count]);
        }
    }
    Ok(rows)
}

/// `|` takes the larger count and `&` the smaller. Only positive results are kept.
fn combine(op: BinaryOp, left: &Dict, right: &Dict, result: &Dict) -> PyResult<()> {
    for [key, a, b] in side_by_side(left, right)? {
        let count = match op {
            BinaryOp::Or | BinaryOp::And if ops::test(OrderOp::Less, &a, &b)? == (op == BinaryOp::And) => a,
            BinaryOp::Or | BinaryOp::And => b,
            _ => ops::binary(op, &a, &b)?,
        };
        if is_positive(&count)? { result.set(key, count)? } else { drop(result.remove(&key)?) }
    }
    Ok(())
}

fn combined(op: BinaryOp, left: &Dict, right: &Dict) -> PyResult {
    let result = Dict::default();
    combine(op, left, right, &result)?;
    Ok(Instance::wrap(class(), result.into()))
}

fn as_counter(value: &Value) -> Option<&Obj<Dict>> {
    value.cast().filter(|_| value.is_instance(class()))
}

macro_rules! arithmetic {
    ($($method:ident $in_place:ident $op:ident),*) => {
        natives! { ARITHMETIC for "Counter": $(
            fn $method(this: &Dict, other: &Value, /) -> PyResult {
                as_counter(other).map_or(Ok(Value::NOT_IMPLEMENTED), |other| combined(BinaryOp::$op, this, other))
            }

            fn $in_place(this: This<Dict>, other: &Value, /) -> PyResult {
                let Some(other) = other.cast::<Dict>() else { return Ok(Value::NOT_IMPLEMENTED) };
                combine(BinaryOp::$op, &this, other, &this).map(|()| this.value.clone())
            }
        )* }
    };
}
arithmetic!(__add__ __iadd__ Add, __sub__ __isub__ Subtract, __or__ __ior__ Or, __and__ __iand__ And);

/// Counters compare as multisets, in which a missing key counts as zero.
fn compare(op: OrderOp, this: &Dict, other: &Value) -> PyResult {
    let Some(other) = as_counter(other) else { return Ok(Value::NOT_IMPLEMENTED) };
    let rows = side_by_side(this, other)?;
    let always = |op| rows.iter().try_fold(true, |so_far, [_, a, b]| Ok(so_far && ops::test(op, a, b)?));
    Ok(Value::bool(match op {
        OrderOp::NotEqual => !always(OrderOp::Equal)?,
        OrderOp::Less => always(OrderOp::LessEqual)? && !always(OrderOp::Equal)?,
        OrderOp::Greater => always(OrderOp::GreaterEqual)? && !always(OrderOp::Equal)?,
        _ => always(op)?,
    }))
}

comparison_natives!(COMPARISONS for "Counter", &Dict, compare);
