//! `list`, `tuple`, `dict`, `set`, `range` and `slice`, with their iterators.

mod dict;
mod dict_methods;
mod iterators;
mod list;
mod range;
mod set;
mod slice;
mod tuple;

pub use dict::Dict;
pub use iterators::{IndexIterator, ListIterator, TupleIterator};
pub use list::List;
pub use range::RangeIterator;
pub use set::Set;
pub use slice::{Selection, Slice};
pub use tuple::Tuple;
