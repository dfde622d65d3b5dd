//! What nearly every built-in type and library module needs.

pub use std::cell::{Cell, OnceCell, RefCell};

pub use super::call::{Args, Keywords, call, call_method, call_with};
pub use super::class::{Class, Instance, Special, class_of, del_attr, find_attr, get_attr, set_attr};
pub use super::containers::{Dict, List, Tuple};
pub(crate) use super::error::raise;
pub use super::error::{Exc, PyResult, Raised};
pub use super::exec::{guard_depth, reserve, tick};
pub use super::native::{FromArg, Index, Mismatch, NativeDef, OrNone, PyIterator, This, TypeSpec};
pub(crate) use super::native::{native_type, natives};
pub use super::ops::{self, Iter};
pub use crate::heap::{Gc, Name, Obj, Plain, Text, Value, ValueCell};
pub(crate) use crate::heap::{holds_no_values, traced};
pub use crate::syntax::tree::{BinaryOp, OrderOp, UnaryOp};
