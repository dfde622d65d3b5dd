//! The types that have a constant kind, because hot paths test for them.

use super::NativeType;
use crate::heap::Body;
pub use crate::heap::{FLOAT_KIND as FLOAT, TEXT_KIND as STR};
use crate::runtime::{class, containers, exec, numbers, objects, text};

pub const INT: u16 = 3;
pub const BOOL: u16 = 4;
pub const NONE: u16 = 5;
pub const ELLIPSIS: u16 = 6;
pub const NOT_IMPLEMENTED: u16 = 7;
pub const OBJECT: u16 = 8;
pub const CLASS: u16 = 9;
pub const INSTANCE: u16 = 10;
pub const TUPLE: u16 = 11;
pub const LIST: u16 = 12;
pub const DICT: u16 = 13;
pub const FUNCTION: u16 = 14;
pub const FRAME: u16 = 15;
pub const GENERATOR: u16 = 16;
pub const COROUTINE: u16 = 17;
pub const CELL: u16 = 18;
pub const BOUND_METHOD: u16 = 19;
pub const BUILTIN_FUNCTION: u16 = 20;
pub const METHOD_DESCRIPTOR: u16 = 21;
pub const RANGE_ITERATOR: u16 = 22;
pub const LIST_ITERATOR: u16 = 23;
pub const TUPLE_ITERATOR: u16 = 24;
pub const ASCII_ITERATOR: u16 = 25;
pub const STR_ITERATOR: u16 = 26;

pub fn register_fixed_kinds() {
    macro_rules! register {
        ($($type:ty),*) => {$(
            const { assert!(<$type>::DECLARED.fixed_kind != 0) };
            <$type>::register();
        )*};
    }
    register!(numbers::BigInteger, class::Class, class::Instance, containers::Tuple, containers::List);
    register!(containers::Dict, exec::Function, exec::Frame, exec::Generator, exec::Coroutine, exec::CellObject);
    register!(class::BoundMethod, super::BuiltinFunction, super::MethodDescriptor);
    register!(containers::RangeIterator, containers::ListIterator, containers::TupleIterator);
    register!(text::AsciiIterator, text::StrIterator);
    let without_a_struct =
        [&text::STR, &numbers::FLOAT, &numbers::BOOL, &objects::NONE, &objects::ELLIPSIS, &objects::NOT_IMPLEMENTED];
    for spec in without_a_struct.into_iter().chain([&objects::OBJECT]) {
        spec.register(spec.kind());
    }
}
