//! Products, combinations and permutations. Each is a row of indices with its own rule for moving on.

use super::tool;
use crate::runtime::numbers::{BigInteger, to_i64};
use crate::runtime::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Unstarted,
    Started,
    Exhausted,
}

traced! {
    #[derive(Clone)]
    struct Odometer { indices: RefCell<Vec<usize>>, phase: Cell<Phase> }
}

impl Odometer {
    /// `first` gives each index of the first row. `width` is `None` if there are no rows at all.
    fn new(width: Option<usize>, first: impl FnMut(usize) -> usize) -> PyResult<Odometer> {
        reserve(width.unwrap_or(0), 2 * size_of::<usize>())?;
        let phase = Cell::new(if width.is_some() { Phase::Unstarted } else { Phase::Exhausted });
        Ok(Odometer { indices: RefCell::new((0..width.unwrap_or(0)).map(first).collect()), phase })
    }

    /// `advance` moves to the next row, or gives `None` after the last. `show` makes the row's tuple.
    #[inline]
    fn next(
        &self,
        advance: impl FnOnce(&mut [usize]) -> Option<()>,
        show: impl FnOnce(&[usize]) -> Value,
    ) -> PyResult<Option<Value>> {
        let mut indices = self.indices.borrow_mut();
        let has_row = match self.phase.get() {
            Phase::Unstarted => true,
            Phase::Started => advance(&mut indices).is_some(),
            Phase::Exhausted => false,
        };
        self.phase.set(if has_row { Phase::Started } else { Phase::Exhausted });
        Ok(has_row.then(|| show(&indices)))
    }
}

#[inline]
fn pick(pool: &[Value], indices: &[usize]) -> Value {
    Tuple::from_fn(indices.len(), |at| pool[indices[at]].clone())
}

fn row_width(r: i64) -> PyResult<usize> {
    usize::try_from(r).map_err(|_| Exc::ValueError.raise("r must be non-negative"))
}

tool! { "product", "Gives every way to take one item from each iterable, as nested loops would.", &[PRODUCT],
    pub struct Product { pools: Vec<Vec<Value>>, pool_of_column: Vec<usize>, odometer: Odometer }
}

natives! { PRODUCT for "product":
    #[new]
    fn new(*iterables, repeat: i64 = 1) -> PyResult<Product> {
        let Ok(repeat) = usize::try_from(repeat) else { raise!(ValueError, "repeat argument cannot be negative") };
        let Some(width) = iterables.len().checked_mul(repeat).filter(|&width| width <= isize::MAX as usize / 8) else {
            raise!(OverflowError, "repeat argument too large");
        };
        let pools = iterables.iter().take(width).map(ops::collect).collect::<PyResult<Vec<_>>>()?;
        let width = pools.iter().all(|pool| !pool.is_empty()).then_some(width);
        let odometer = Odometer::new(width, |_| 0)?;
        let pool_of_column = (0..pools.len()).cycle().take(width.unwrap_or(0)).collect();
        Ok(Product { pools, pool_of_column, odometer })
    }
}

impl PyIterator for Product {
    fn next(&self) -> PyResult<Option<Value>> {
        let pool = |column: usize| &self.pools[self.pool_of_column[column]];
        let advance = |indices: &mut [usize]| {
            let column = (0..indices.len()).rfind(|&column| indices[column] + 1 < pool(column).len())?;
            indices[column] += 1;
            indices[column + 1..].iter_mut().for_each(|index| *index = 0);
            Some(())
        };
        self.odometer.next(advance, |indices| Tuple::from_fn(indices.len(), |at| pool(at)[indices[at]].clone()))
    }
}

traced! {
    /// Rows whose indices rise by at least `gap` from each column to the next.
    #[derive(Clone)]
    struct Ascending { pool: Vec<Value>, gap: usize, odometer: Odometer }
}

impl Ascending {
    fn new(iterable: &Value, r: i64, gap: usize) -> PyResult<Ascending> {
        let (pool, width) = (ops::collect(iterable)?, row_width(r)?);
        let fits = width == 0 || (width - 1) * gap < pool.len();
        Ok(Ascending { pool, gap, odometer: Odometer::new(fits.then_some(width), |column| column * gap)? })
    }

    #[inline]
    fn next(&self) -> PyResult<Option<Value>> {
        let advance = |indices: &mut [usize]| {
            let room_after = |column: usize| (indices.len() - 1 - column) * self.gap;
            let column = (0..indices.len()).rfind(|&at| indices[at] + 1 + room_after(at) < self.pool.len())?;
            let lowest = indices[column] + 1;
            indices[column..].iter_mut().zip(0..).for_each(|(index, offset)| *index = lowest + offset * self.gap);
            Some(())
        };
        self.odometer.next(advance, |indices| pick(&self.pool, indices))
    }
}

macro_rules! ascending_tool {
    ($type:ident, $table:ident, $name:literal, $gap:literal, $doc:literal) => {
        tool! { $name, $doc, &[$table], pub struct $type { rows: Ascending } }

        natives! { $table for $name:
            #[new]
            fn new(iterable: &Value, r: i64) -> PyResult<$type> {
                Ok($type { rows: Ascending::new(iterable, r, $gap)? })
            }
        }

        impl PyIterator for $type {
            fn next(&self) -> PyResult<Option<Value>> {
                self.rows.next()
            }
        }
    };
}
ascending_tool!(Combinations, COMBINATIONS, "combinations", 1, "Gives every choice of r items, in their order.");
ascending_tool!(Multisets, MULTISETS, "combinations_with_replacement", 0, "Like combinations, but items may repeat.");

tool! { "permutations", "Gives every ordering of r of the items.", &[PERMUTATIONS],
    pub struct Permutations { pool: Vec<Value>, width: usize, odometer: Odometer }
}

natives! { PERMUTATIONS for "permutations":
    #[new]
    fn new(iterable: &Value, r: OrNone<&Value>) -> PyResult<Permutations> {
        let pool = ops::collect(iterable)?;
        let width = match r.0 {
            Some(r) if !r.is_instance(class_of::<BigInteger>()) => raise!(TypeError, "Expected int as r"),
            Some(r) => row_width(to_i64(r)?)?,
            None => pool.len(),
        };
        // The row holds every index: first those shown, then the unused ones in rising order.
        let odometer = Odometer::new((width <= pool.len()).then_some(pool.len()), |column| column)?;
        Ok(Permutations { pool, width, odometer })
    }
}

impl PyIterator for Permutations {
    fn next(&self) -> PyResult<Option<Value>> {
        let advance = |indices: &mut [usize]| {
            for column in (0..self.width).rev() {
                let (current, unused) = indices[column..].split_first_mut()?;
                if unused.last().is_some_and(|highest| highest > current) {
                    let successor = unused.partition_point(|index| index < current);
                    std::mem::swap(current, &mut unused[successor]);
                    return Some(());
                }
                indices[column..].rotate_left(1);
            }
            None
        };
        self.odometer.next(advance, |indices| pick(&self.pool, &indices[..self.width]))
    }
}
