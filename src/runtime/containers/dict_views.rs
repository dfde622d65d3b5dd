//! The live views that `keys`, `values` and `items` give. Those of keys and items act as sets.

use super::dict_iterators::*;
use super::set_algebra::AnySet;
use super::{Set, join_reprs};
use crate::runtime::numbers::{comparisons, operators};
use crate::runtime::objects::MappingProxy;
use crate::runtime::prelude::*;

macro_rules! view {
    ($name:ident $python_name:literal, $table:ident, $forwards:ident, $backwards:ident, $($options:tt)*) => {
        native_type! {
            #[py($python_name, copy, $($options)*)]
            #[derive(Clone)]
            pub struct $name { pub dict: Gc<Dict> }
        }

        natives! { $table for $python_name:
            fn __len__(this: &$name) -> usize {
                this.dict.len()
            }

            fn __iter__(this: &$name) -> $forwards {
                $forwards { cursor: Cursor::at_start(&this.dict) }
            }

            fn __reversed__(this: &$name) -> $backwards {
                $backwards { cursor: Cursor::at_end(&this.dict) }
            }

            #[getter]
            fn mapping(this: &$name) -> MappingProxy {
                MappingProxy { mapping: this.dict.clone().into() }
            }

            fn __repr__(this: This<$name>) -> PyResult<String> {
                show(this.value)
            }
        }
    };
}

view!(DictValues "dict_values", VALUES, ValueIterator, ReverseValueIterator, methods(&[VALUES]));
view!(DictKeys "dict_keys", KEYS, KeyIterator, ReverseKeyIterator,
    methods(&[KEYS, SET_LIKE, OPERATORS, COMPARISONS]), unhashable);
view!(DictItems "dict_items", ITEMS, ItemIterator, ReverseItemIterator,
    methods(&[ITEMS, SET_LIKE, OPERATORS, COMPARISONS]), unhashable);

fn show(view: &Value) -> PyResult<String> {
    let show = || join_reprs(&format!("{}([", view.class().name()), ops::collect(view)?.into_iter(), "])");
    Ok(ops::unless_showing(view, show)?.unwrap_or_else(|| "...".into()))
}

fn is_view(value: &Value) -> bool {
    value.cast::<DictKeys>().is_some() || value.cast::<DictItems>().is_some()
}

fn is_set_like(value: &Value) -> bool {
    is_view(value) || AnySet::of(value).is_some()
}

/// Whether any item's membership of `container` is `wanted`.
fn any_member(items: &Value, container: &Value, wanted: bool) -> PyResult<bool> {
    Ok(ops::find(items, |item| Ok((ops::contains(container, &item)? == wanted).then_some(())))?.is_some())
}

fn compare(op: OrderOp, this: &Value, other: &Value) -> PyResult {
    if !is_set_like(other) {
        return Ok(Value::NOT_IMPLEMENTED);
    }
    let is_within = |inner, outer| any_member(inner, outer, false).map(|found| !found);
    super::set_algebra::compare(op, (this, ops::len(this)?), (other, ops::len(other)?), is_within)
}

fn combine(op: BinaryOp, left: &Value, right: &Value) -> PyResult {
    let result = Set::default();
    if op == BinaryOp::And {
        // Only the common items need be hashable, so one side is walked and the other is searched.
        let (view, other) = if is_view(left) { (left, right) } else { (right, left) };
        let searches_other = is_set_like(other) && ops::len(other)? >= ops::len(view)? + usize::from(is_view(other));
        let (view, items) = if searches_other { (other, view) } else { (view, other) };
        ops::for_each(items, |item| if ops::contains(view, &item)? { result.add(item) } else { Ok(()) })?;
    } else if op == BinaryOp::Xor && left.cast::<DictItems>().and(right.cast::<DictItems>()).is_some() {
        for (items, view) in [(right, left), (left, right)] {
            ops::for_each(items, |item| if ops::contains(view, &item)? { Ok(()) } else { result.add(item) })?;
        }
    } else {
        result.extend_from(left.exact::<DictKeys>().map_or(left, |keys| keys.dict.as_value()))?;
        result.combine_in_place(op, right)?;
    }
    Ok(result.into())
}

comparisons!(COMPARISONS for "dict_keys", &Value, compare);

operators! { OPERATORS for "dict_keys", combine;
    And: __and__ __rand__, Or: __or__ __ror__, Xor: __xor__ __rxor__, Subtract: __sub__ __rsub__,
}

natives! { SET_LIKE for "dict_keys":
    fn __contains__(this: &Value, item: &Value, /) -> PyResult<bool> {
        match (this.cast::<DictKeys>(), this.cast::<DictItems>(), item.cast::<Tuple>().map(Obj::items)) {
            (Some(keys), ..) => keys.dict.contains(item),
            (_, Some(items), Some([key, value])) => items.dict.has_item(key, value),
            _ => Ok(false),
        }
    }

    /// Whether the view has none of the iterable's items.
    fn isdisjoint(this: &Value, other: &Value, /) -> PyResult<bool> {
        let is_larger = is_set_like(other) && ops::len(other)? > ops::len(this)?;
        Ok(!if is_larger { any_member(this, other, true) } else { any_member(other, this, true) }?)
    }
}
