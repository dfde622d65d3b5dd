//! `list`, `tuple`, `dict`, `set`, `range` and `slice`, with their iterators.

mod dict;
mod dict_iterators;
mod dict_methods;
mod dict_views;
mod gather;
mod iterators;
mod list;
mod range;
mod sequence;
mod set;
mod set_algebra;
mod set_methods;
mod slice;
mod sort;
mod tuple;

pub use dict::Dict;
pub use dict_views::{DictItems, DictKeys, DictValues};
pub use gather::gather;
pub use iterators::{IndexIterator, ListIterator, Reversed, TupleIterator, iterator_recipe};
pub use list::List;
pub use range::{Range, RangeIterator};
pub use sequence::{count as count_matches, join_reprs, repeat_count};
pub use set::{FrozenSet, Set};
pub use slice::{Selection, Slice};
pub use sort::{is_less, sort};
pub use tuple::Tuple;
