//! The functions of `math` that combine many numbers, most of them with extra precision.

use smallvec::SmallVec;

use crate::runtime::numbers::{CompensatedSum, Int, to_f64};
use crate::runtime::prelude::*;

type Floats = SmallVec<f64, 8>;

/// Shewchuk's exact sum: floats of rising size whose digits do not overlap.
#[derive(Default)]
struct ExactSum {
    parts: Vec<f64>,
}

/// The rounded sum, and what the rounding lost.
#[inline]
fn split_sum(a: f64, b: f64) -> (f64, f64) {
    let (large, small, sum) = if a.abs() < b.abs() { (b, a, a + b) } else { (a, b, a + b) };
    (sum, small - (sum - large))
}

impl ExactSum {
    /// Whether the sum is still finite.
    fn add(&mut self, mut term: f64) -> bool {
        let mut kept = 0;
        for at in 0..self.parts.len() {
            (term, self.parts[kept]) = split_sum(term, self.parts[at]);
            kept += usize::from(self.parts[kept] != 0.0);
        }
        self.parts.truncate(kept);
        self.parts.push(term);
        term.is_finite()
    }

    fn rounded(mut self) -> f64 {
        let (mut sum, mut lost) = (0.0, 0.0);
        while lost == 0.0 {
            let Some(part) = self.parts.pop() else { break };
            (sum, lost) = split_sum(sum, part);
        }
        // What looked like a tie is not one if the smaller parts lean the same way.
        let leans = self.parts.last().is_some_and(|next| next.signum() == lost.signum());
        if leans && (sum + 2.0 * lost) - sum == 2.0 * lost { sum + 2.0 * lost } else { sum }
    }
}

/// The length of a vector, almost always correctly rounded.
fn norm(coordinates: &[f64]) -> f64 {
    let largest = coordinates.iter().fold(0.0, |largest, x| x.abs().max(largest));
    if largest == 0.0 || largest.is_infinite() {
        return if largest == 0.0 && coordinates.iter().any(|x| x.is_nan()) { f64::NAN } else { largest };
    }
    let exponent = libm::ilogb(largest);
    let mut squares = CompensatedSum::default();
    let add_square = |squares: &mut CompensatedSum, x: f64, sign: f64| {
        squares.add(sign * x * x);
        squares.add(sign * x.mul_add(x, -(x * x)));
    };
    coordinates.iter().for_each(|&x| add_square(&mut squares, libm::scalbn(x, -exponent), 1.0));
    // One step of Newton's method, on the exact shortfall.
    let root = squares.value().sqrt();
    add_square(&mut squares, root, -1.0);
    libm::scalbn(root + squares.value() / (2.0 * root), exponent)
}

/// The product of two plain numbers of which one is a float, and what its rounding lost.
fn float_product(a: &Value, b: &Value) -> Option<[f64; 2]> {
    let plain = |it: &Value| it.exact_float().or_else(|| Some(Int::of(it)?.to_i64()? as f64));
    let (a, b, _) = (plain(a)?, plain(b)?, a.exact_float().or(b.exact_float())?);
    (a * b).is_finite().then(|| [a * b, a.mul_add(b, -(a * b))])
}

natives! { pub FUNCTIONS for "math":
    /// The sum of floats, rounded only once.
    fn fsum(seq: &Value, /) -> PyResult<f64> {
        let (mut sum, mut infinities, mut has_nan) = (ExactSum::default(), 0.0, false);
        ops::for_each(seq, |item| {
            match to_f64(&item)? {
                term if term.is_nan() => has_nan = true,
                term if term.is_infinite() => infinities += term,
                term if sum.add(term) => {}
                _ => raise!(OverflowError, "intermediate overflow in fsum"),
            }
            Ok(())
        })?;
        match infinities {
            total if f64::is_nan(total) => raise!(ValueError, "-inf + inf in fsum"),
            _ if has_nan => Ok(f64::NAN),
            0.0 => Ok(sum.rounded()),
            total => Ok(total),
        }
    }

    /// The product of `start` and the items.
    fn prod(iterable: &Value, /, *, start: Value = 1.into()) -> PyResult {
        let mut product = start;
        ops::for_each(iterable, |item| ops::binary(BinaryOp::Multiply, &product, &item).map(|next| product = next))?;
        Ok(product)
    }

    /// The sum of the products of matching items.
    fn sumprod(p: Iter, q: Iter, /) -> PyResult {
        let (mut total, mut floats) = (Value::from(0), None::<ExactSum>);
        loop {
            let (a, b) = match (p.next()?, q.next()?) {
                (Some(a), Some(b)) => (a, b),
                (None, None) => break,
                _ => raise!(ValueError, "Inputs are not the same length"),
            };
            match float_product(&a, &b) {
                Some(parts) if parts[0].abs() < 1e290 => _ = parts.map(|part| floats.get_or_insert_default().add(part)),
                _ => total = ops::binary(BinaryOp::Add, &total, &ops::binary(BinaryOp::Multiply, &a, &b)?)?,
            }
        }
        floats.map_or_else(|| Ok(total.clone()), |floats| ops::binary(BinaryOp::Add, &total, &floats.rounded().into()))
    }

    /// The distance from the origin to a point.
    fn hypot(*coordinates) -> PyResult<f64> {
        Ok(norm(&coordinates.iter().map(to_f64).collect::<PyResult<Floats>>()?))
    }

    /// The distance between two points.
    fn dist(p: &Value, q: &Value, /) -> PyResult<f64> {
        let (p, q) = (ops::collect(p)?, ops::collect(q)?);
        if p.len() != q.len() {
            raise!(ValueError, "both points must have the same number of dimensions");
        }
        Ok(norm(&p.iter().zip(&q).map(|(a, b)| Ok(to_f64(a)? - to_f64(b)?)).collect::<PyResult<Floats>>()?))
    }
}
