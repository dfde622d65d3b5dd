//! `str`, `bytes` and `bytearray`, formatting and encodings.

mod array;
mod builtins;
mod byte_array;
mod bytes;
mod bytes_like;
mod codec;
mod element;
mod format;
mod iterators;
mod memory_view;
mod quote;
mod shared;
mod string;
mod suggest;
pub mod unicode;

pub use array::Array;
pub use builtins::define_builtins;
pub use byte_array::ByteArray;
pub use bytes::Bytes;
pub use bytes_like::BytesLike;
pub use codec::{Codec, Decoder, Encoder};
pub use element::{Element, Misfit};
pub use format::{NUMBER_FORMAT, fields, format_field, join_pieces};
pub use iterators::{AsciiIterator, StrIterator, quick_character};
pub use memory_view::MemoryView;
pub use quote::printable;
pub use quote::{bytes_repr, control_character, push_hex, str_repr};
pub use string::{STR, build_text, to_text};
pub use string::{contains_text, slice_text};
pub use suggest::closest_name;
pub use unicode::{decimal_digit, is_space};
