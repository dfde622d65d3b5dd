//! The value word, reference counts, the cycle collector and the finaliser queue.
//!
//! Nothing here knows Python's semantics or runs Python. All state is per thread, and values
//! cannot leave their thread.
#![allow(unsafe_code)]

mod cell;
mod collector;
mod huge_pages;
mod identity;
mod lending;
mod memory;
mod name;
mod object;
mod owned;
mod pages;
mod release;
mod room;
mod text;
mod trace;
mod value;
mod weak;
mod word;

pub use cell::{Lent, LentCell, Unowned, ValueCell, item_in};
pub use collector::{Collection, awaiting_finalisers, collection_due, every_container, finalise_soon};
pub use huge_pages::allow_huge_pages;
pub use lending::{with_prefix, with_slice};
pub use memory::{allocated_bytes, can_map, has_room_for, is_running_out, peak_bytes, reset_peak, uncounted};
pub use name::Name;
pub use object::{Body, Gc, KIND_LIMIT, Obj, Tail, Vtable};
pub use owned::Owned;
pub use pages::spare_bytes;
pub use release::{finalisers_pending, next_to_finalise};
pub use room::Room;
pub use text::{TEXT_KIND, Text};
pub use trace::{Plain, Trace, Visitor};
pub(crate) use trace::{holds_no_values, traced};
pub use value::{FLOAT_KIND, Value};
pub use weak::Weak;
pub use word::Word;

#[cfg(not(all(target_pointer_width = "64", target_endian = "little")))]
compile_error!("the value word needs a 64-bit little-endian target");

/// Registers the heap's own kinds. Call it before making any value.
pub fn start() {
    text::LONG_TEXT.register(TEXT_KIND);
    value::BOXED_FLOAT.register(FLOAT_KIND);
}
