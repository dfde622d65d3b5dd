//! Classes, instances and attribute lookup.

mod attribute;
mod builtin;
mod descriptor;
mod instance;
mod lookup;

mod shape;
mod special;

pub use attribute::*;
pub use builtin::class_of;
pub use descriptor::*;
pub use instance::Instance;
pub use lookup::{Class, ClassParts};

pub use special::Special;
