//! Random integers, and random choices from sequences.

use foldhash::HashSet;

use super::source::Source;
use crate::runtime::containers::Range;
use crate::runtime::import::import;
use crate::runtime::numbers::{Int, index, to_clamped_i64, to_f64};
use crate::runtime::objects::is_instance;
use crate::runtime::prelude::*;

/// Any item of `range(start, stop, step)`, or `None` if it has none.
#[inline]
fn from_range(source: Source, start: &Value, stop: Value, step: Value) -> PyResult<Option<Value>> {
    let range = Range::new(start.clone(), stop, step)?;
    (range.len.small_int() != Some(0)).then(|| range.item(&source.below(&range.len)?)).transpose()
}

fn is_sequence(value: &Value) -> PyResult<bool> {
    let is_common =
        value.cast::<List>().is_some() || value.cast::<Tuple>().is_some() || value.exact::<Range>().is_some();
    Ok(is_common
        || value.as_text().is_some()
        || is_instance(value, &get_attr(&import("collections.abc")?, "Sequence")?)?)
}

/// `wanted` different positions out of `size`, in the order drawn.
fn distinct_positions(source: Source, size: usize, wanted: i64) -> PyResult<Vec<usize>> {
    let Some(wanted) = usize::try_from(wanted).ok().filter(|&wanted| wanted <= size) else {
        raise!(ValueError, "Sample larger than population or is negative")
    };
    reserve(wanted, 4 * size_of::<usize>())?;
    // The two ways use the generator differently, so the boundary between them is part of the sequence.
    let pool_limit = 21 + if wanted > 5 { 4usize.pow((wanted * 3 - 1).ilog(4) + 1) } else { 0 };
    if size <= pool_limit {
        let mut pool: Vec<_> = (0..size).collect();
        return (0..wanted).map(|_| Ok(pool.swap_remove(source.position(pool.len())?))).collect();
    }
    let (mut seen, mut drawn) = (HashSet::default(), Vec::with_capacity(wanted));
    while drawn.len() < wanted {
        drawn.extend(Some(source.position(size)?).filter(|&at| seen.insert(at)));
    }
    Ok(drawn)
}

fn running_totals(numbers: &Value) -> PyResult<Vec<Value>> {
    let mut totals = ops::collect(numbers)?;
    for at in 1..totals.len() {
        totals[at] = ops::binary(BinaryOp::Add, &totals[at - 1], &totals[at])?;
    }
    Ok(totals)
}

/// Where each item's share of the repeated population ends.
fn count_boundaries(counts: &Value, size: usize) -> PyResult<Vec<i64>> {
    let totals = running_totals(counts)?;
    if totals.len() != size {
        raise!(ValueError, "The number of counts does not match the population");
    }
    match totals.iter().map(|total| Int::of(total).map(Int::clamped)).collect::<Option<Vec<_>>>() {
        None => raise!(TypeError, "Counts must be integers"),
        Some(totals) if totals.last().is_some_and(|&all| all < 0) => raise!(ValueError, "Counts must be non-negative"),
        Some(totals) => Ok(totals),
    }
}

/// The running totals of the weights, if there are any.
fn weight_boundaries(weights: Option<&Value>, totals: Option<&Value>, size: usize) -> PyResult<Option<Vec<f64>>> {
    let totals = match (weights, totals) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => raise!(TypeError, "Cannot specify both weights and cumulative weights"),
        (Some(count), _) if Int::of(count).is_some() => {
            raise!(TypeError, "The number of choices must be a keyword argument: k={}", ops::repr(count)?)
        }
        (Some(weights), _) => running_totals(weights)?,
        (_, Some(totals)) => ops::collect(totals)?,
    };
    if totals.len() != size {
        raise!(ValueError, "The number of weights does not match the population");
    }
    let totals = totals.iter().map(to_f64).collect::<PyResult<Vec<_>>>()?;
    match totals.last() {
        None => raise!(IndexError, "list index out of range"),
        Some(..=0.0) => raise!(ValueError, "Total of weights must be greater than zero"),
        Some(all) if !all.is_finite() => raise!(ValueError, "Total of weights must be finite"),
        Some(_) => Ok(Some(totals)),
    }
}

natives! { pub METHODS for "Random":
    /// Any item of range(start, stop, step).
    fn randrange(this: Source<'_>, start: &Value, stop: OrNone<&Value>, step: Value = 1.into()) -> PyResult {
        let (start, is_dense) = (index(start)?, step.small_int() == Some(1));
        let Some(stop) = stop.0 else {
            return match to_clamped_i64(&start)? {
                _ if !is_dense => raise!(TypeError, "Missing a non-None stop argument"),
                1.. => this.below(&start),
                _ => raise!(ValueError, "empty range for randrange()"),
            };
        };
        if to_clamped_i64(&step)? == 0 {
            raise!(ValueError, "zero step for randrange()");
        }
        if let Some(item) = from_range(this, &start, index(stop)?, index(&step)?)? {
            return Ok(item);
        }
        let step = if is_dense { String::new() } else { format!(", {}", ops::str(&step)?) };
        raise!(ValueError, "empty range in randrange({}, {}{step})", ops::str(&start)?, ops::str(stop)?)
    }

    /// Any integer from a to b, both included.
    fn randint(this: Source<'_>, a: &Value, b: &Value) -> PyResult {
        match from_range(this, &index(a)?, ops::binary(BinaryOp::Add, &index(b)?, &1.into())?, 1.into())? {
            Some(item) => Ok(item),
            None => raise!(ValueError, "empty range in randint({}, {})", ops::str(a)?, ops::str(b)?),
        }
    }

    /// n random bytes.
    fn randbytes(this: &Value, n: i64) -> PyResult {
        let bits = call_method(this, "getrandbits", &[n.saturating_mul(8).into()])?;
        call_method(&bits, "to_bytes", &[n.into(), "little".into()])
    }

    /// Any item of a sequence.
    fn choice(this: Source<'_>, seq: &Value) -> PyResult {
        match ops::len(seq)? {
            0 => raise!(IndexError, "Cannot choose from an empty sequence"),
            size => ops::get_item(seq, &this.position(size)?.into()),
        }
    }

    /// Puts a list in a random order, in place.
    fn shuffle(this: Source<'_>, x: &Value) -> PyResult<()> {
        for last in (1..ops::len(x)?).rev() {
            tick()?;
            let (other, last) = (this.position(last + 1)?.into(), last.into());
            let (first, second) = (ops::get_item(x, &other)?, ops::get_item(x, &last)?);
            ops::set_item(x, &last, first)?;
            ops::set_item(x, &other, second)?;
        }
        Ok(())
    }

    /// A list of k items from different places of a sequence. `counts` says how often each item is there.
    fn sample(this: Source<'_>, population: &Value, k: Index, *, counts: OrNone<&Value>) -> PyResult<Vec<Value>> {
        if !is_sequence(population)? {
            raise!(TypeError, "Population must be a sequence.  For dicts or sets, use sorted(d).");
        }
        let size = ops::len(population)?;
        let boundaries = counts.0.map(|counts| count_boundaries(counts, size)).transpose()?;
        let size = boundaries.as_ref().map_or(size, |ends| ends.last().map_or(0, |&all| all as usize));
        let owner = |at: usize| boundaries.as_ref().map_or(at, |ends| ends.partition_point(|&end| end <= at as i64));
        let positions = distinct_positions(this, size, k.0)?;
        positions.into_iter().map(|at| ops::get_item(population, &owner(at).into())).collect()
    }

    /// A list of k items of a sequence, which may repeat. Heavier items come more often.
    fn choices(
        this: Source<'_>, population: &Value, weights: OrNone<&Value>, *, cum_weights: OrNone<&Value>, k: i64 = 1
    ) -> PyResult<Vec<Value>> {
        let size = ops::len(population)?;
        let boundaries = weight_boundaries(weights.0, cum_weights.0, size)?;
        let place = |drawn: f64| match boundaries.as_deref() {
            Some([inner @ .., all]) => inner.partition_point(|&end| end <= drawn * all),
            _ => (drawn * size as f64) as usize,
        };
        reserve(k.max(0) as usize, size_of::<Value>())?;
        (0..k).map(|_| tick().and_then(|()| ops::get_item(population, &place(this.unit()?).into()))).collect()
    }
}
