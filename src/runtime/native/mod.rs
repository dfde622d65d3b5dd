//! How types and functions written in Rust are declared.

mod convert;
mod function;
pub mod kinds;
mod macros;
mod signature;
mod spec;

pub use convert::{FromArg, Index, Mismatch, OrNone, Returned, This};
pub use function::{BuiltinFunction, Getter, MethodDescriptor, define_all};
pub use kinds::register_fixed_kinds;
pub(crate) use macros::{native_def, native_type, natives};
pub use signature::{Bound, NativeDef, Parameter, Role, Signature};
pub use spec::{Declaration, Finalise, HasDict, NativeType, NextFn, PyIterator, TypeSpec, spec_of};
