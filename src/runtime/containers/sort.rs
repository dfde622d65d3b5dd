//! A stable sort that asks only `<`, and survives comparisons that raise or contradict each other.

use crate::runtime::prelude::*;

/// Shorter runs are grown by insertion before any merging.
const INSERTION_LIMIT: usize = 64;

/// After an error the items are as they were.
pub fn sort(items: &mut Vec<Value>, key: Option<&Value>, reverse: bool) -> PyResult<()> {
    if key.is_none() && items.iter().all(|item| item.small_int().is_some()) {
        items.sort_unstable_by_key(|item| item.word().bits() as i64);
        if reverse {
            items.reverse();
        }
        return Ok(());
    }
    let key_of = |key: &Value, item: &Value| tick().and_then(|()| call(key, std::slice::from_ref(item)));
    let keys = key.map(|key| items.iter().map(|item| key_of(key, item)).collect::<PyResult<Vec<_>>>()).transpose()?;
    let order = order_of(keys.as_deref().unwrap_or(items), reverse)?;
    *items = order.into_iter().map(|at| std::mem::take(&mut items[at])).collect();
    Ok(())
}

/// The positions of the keys, in sorted order.
fn order_of(keys: &[Value], reverse: bool) -> PyResult<Vec<usize>> {
    if let Some(order) = natural_order(keys, reverse, |key| Some(key)).or_else(|| order_by(keys, reverse, pair_rank)) {
        return Ok(order);
    }
    let Some(mut order) = natural_order(keys, reverse, first_item) else {
        let mut order: Vec<_> = (0..keys.len()).collect();
        return sort_by_asking(&mut order, keys, reverse).map(|()| order);
    };
    // The first items of tuples settle everything but the ties between them.
    let is_tie = |a: &Value, b: &Value| first_item(a).zip(first_item(b)).and_then(|(a, b)| ops::quick_equal(a, b));
    for tied in order.chunk_by_mut(|&a, &b| is_tie(&keys[a], &keys[b]) != Some(false)) {
        sort_by_asking(tied, keys, reverse)?;
    }
    Ok(order)
}

fn first_item(key: &Value) -> Option<&Value> {
    key.exact::<Tuple>()?.items().first()
}

fn sort_by_asking(order: &mut [usize], keys: &[Value], reverse: bool) -> PyResult<()> {
    // Reversing before and after keeps equal items in their first order.
    if reverse {
        order.reverse();
    }
    merge_sort(order, &mut Vec::new(), &|a, b| is_less(&keys[a], &keys[b]))?;
    if reverse {
        order.reverse();
    }
    Ok(())
}

/// The order by one `part` of each key, if those are all integers, all floats or all strings.
fn natural_order(keys: &[Value], reverse: bool, part: fn(&Value) -> Option<&Value>) -> Option<Vec<usize>> {
    order_by(keys, reverse, |key| part(key)?.small_int())
        .or_else(|| order_by(keys, reverse, |key| float_rank(part(key)?)))
        .or_else(|| order_by(keys, reverse, |key| text_rank(part(key)?)))
}

/// Sorts without asking Python, if `rank` maps every key into one total order.
fn order_by<'a, R: Ord>(keys: &'a [Value], reverse: bool, rank: impl Fn(&'a Value) -> Option<R>) -> Option<Vec<usize>> {
    rank(keys.first()?)?;
    let mut ranked = Vec::with_capacity(keys.len());
    for (at, key) in keys.iter().enumerate() {
        ranked.push((rank(key)?, at));
    }
    ranked.sort_by(|a, b| if reverse { b.0.cmp(&a.0) } else { a.0.cmp(&b.0) });
    Some(ranked.into_iter().map(|(_, at)| at).collect())
}

/// A float's bits, rearranged to order as the float does.
fn float_rank(key: &Value) -> Option<i64> {
    let number = key.exact_float().filter(|number| !number.is_nan())?;
    let size = number.abs().to_bits() as i64;
    Some(if number < 0.0 { -size } else { size })
}

/// The first eight bytes settle most comparisons without following a pointer.
fn text_rank(key: &Value) -> Option<(u64, &str)> {
    let text = key.exact_text()?.as_str();
    Some((text.bytes().zip((0..8).rev()).fold(0, |head, (byte, place)| head | u64::from(byte) << (8 * place)), text))
}

fn pair_rank(key: &Value) -> Option<(i64, i64)> {
    let [first, second] = key.exact::<Tuple>()?.items() else { return None };
    first.small_int().zip(second.small_int())
}

/// `left < right`, with a short way for tuples.
#[inline]
pub fn is_less(left: &Value, right: &Value) -> PyResult<bool> {
    if let (Some(left), Some(right)) = (left.exact::<Tuple>(), right.exact::<Tuple>()) {
        for (a, b) in left.items().iter().zip(right.items()) {
            if !ops::same_or_equal(a, b)? {
                return ops::test(OrderOp::Less, a, b);
            }
        }
        return Ok(left.items().len() < right.items().len());
    }
    ops::test(OrderOp::Less, left, right)
}

fn merge_sort<T: Copy>(items: &mut [T], spare: &mut Vec<T>, less: &impl Fn(T, T) -> PyResult<bool>) -> PyResult<()> {
    if items.len() < INSERTION_LIMIT {
        return insertion_sort(items, less);
    }
    tick()?;
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], spare, less)?;
    merge_sort(&mut items[middle..], spare, less)?;
    if !less(items[middle], items[middle - 1])? {
        return Ok(());
    }
    spare.clear();
    spare.extend_from_slice(&items[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle && right < items.len() {
        let takes_right = less(items[right], spare[left])?;
        items[left + right - middle] = if takes_right { items[right] } else { spare[left] };
        (left, right) = (left + usize::from(!takes_right), right + usize::from(takes_right));
    }
    items[left + right - middle..right].copy_from_slice(&spare[left..]);
    Ok(())
}

/// Keeps the run that the items start with, and places each other item by bisection.
fn insertion_sort<T: Copy>(items: &mut [T], less: &impl Fn(T, T) -> PyResult<bool>) -> PyResult<()> {
    let [first, second, ..] = *items else { return Ok(()) };
    let (descends, mut run) = (less(second, first)?, 2);
    while run < items.len() && less(items[run], items[run - 1])? == descends {
        run += 1;
    }
    if descends {
        items[..run].reverse();
    }
    for end in run..items.len() {
        let (item, mut low, mut high) = (items[end], 0, end);
        while low < high {
            let middle = low.midpoint(high);
            if less(item, items[middle])? { high = middle } else { low = middle + 1 }
        }
        items.copy_within(low..end, low + 1);
        items[low] = item;
    }
    Ok(())
}
