//! `bisect`

use super::support::apply_key;
use crate::runtime::containers::is_less;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef =
    ModuleDef { functions: &[LEFT, RIGHT], init: Some(add_short_names), ..ModuleDef::named("bisect") };

fn add_short_names(namespace: &Obj<Dict>) -> PyResult<()> {
    namespace.set_name("bisect", namespace.get_name("bisect_right"));
    namespace.set_name("insort", namespace.get_name("insort_right"));
    Ok(())
}

/// The first position in the range whose key `goes_after` the new item.
#[inline]
fn search(
    sequence: &Value,
    (low, high): (i64, Option<i64>),
    key: &Value,
    goes_after: impl Fn(&Value) -> PyResult<bool>,
) -> PyResult<i64> {
    if low < 0 {
        raise!(ValueError, "lo must be non-negative");
    }
    let high = high.filter(|&high| high != -1).map_or_else(|| ops::len(sequence).map(|len| len as i64), Ok)?;
    let mut range = low..high;
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if goes_after(&apply_key(key, &ops::get_item(sequence, &middle.into())?)?)? {
            range.end = middle;
        } else {
            range.start = middle + 1;
        }
    }
    Ok(range.start)
}

macro_rules! side {
    ($table:ident, $find:ident, $insert:ident, $goes_after:expr) => {
        natives! { $table for "bisect":
            /// Returns where x would go in a sorted sequence, on the named side of any equal items.
            fn $find(a: &Value, x: &Value, lo: i64 = 0, hi: OrNone<i64>, *, key: Value = Value::NONE) -> PyResult<i64> {
                search(a, (lo, hi.0), &key, |known| $goes_after(known, x))
            }

            /// Inserts x in a sorted sequence, on the named side of any equal items.
            fn $insert(a: &Value, x: Value, lo: i64 = 0, hi: OrNone<i64>, *, key: Value = Value::NONE) -> PyResult<()> {
                let new = apply_key(&key, &x)?;
                let at = search(a, (lo, hi.0), &key, |known| $goes_after(known, &new))?;
                call_method(a, "insert", &[at.into(), x]).map(drop)
            }
        }
    };
}
side!(LEFT, bisect_left, insort_left, |known, new| is_less(known, new).map(|is_before| !is_before));
side!(RIGHT, bisect_right, insort_right, |known, new| is_less(new, known));
