//! The attributes and methods of the built-in exceptions.

mod base;
mod groups;
mod os;
mod simple;
mod syntax;
mod unicode;

pub use base::{BASE_EXCEPTION, add_note};

use crate::runtime::native::Role;
use crate::runtime::prelude::*;

/// What an exception class adds to its bases.
pub fn own_methods(kind: Exc) -> &'static [NativeDef] {
    match kind {
        Exc::AttributeError => simple::ATTRIBUTE_ERROR,
        Exc::BaseExceptionGroup => groups::GROUP,
        Exc::ImportError => simple::IMPORT_ERROR,
        Exc::KeyError => simple::KEY_ERROR,
        Exc::NameError => simple::NAME_ERROR,
        Exc::OSError => os::OS_ERROR,
        Exc::StopIteration => simple::STOP_ITERATION,
        Exc::SyntaxError => syntax::SYNTAX_ERROR,
        Exc::SystemExit => simple::SYSTEM_EXIT,
        Exc::UnicodeDecodeError => unicode::DECODE_ERROR,
        Exc::UnicodeEncodeError => unicode::ENCODE_ERROR,
        Exc::UnicodeTranslateError => unicode::TRANSLATE_ERROR,
        _ => &[],
    }
}

/// Whether the class is a built-in exception with fields of its own, which no class can inherit from two of.
pub fn adds_fields(class: &Obj<Class>) -> bool {
    let has_fields = |kind: Exc| own_methods(kind).iter().any(|def| def.signature.role == Role::Getter);
    class.is_builtin && class.native.wrapped && Exc::all().any(|kind| kind.class().is(class) && has_fields(kind))
}

/// A table of methods that starts with writable fields. `$read` gives a field's value from its name, and
/// falls back on the arguments, since an exception made in Rust has not been through `__init__`.
macro_rules! with_fields {
    ($table:ident for $owner:literal, $read:path, [$($field:ident)*]: $($methods:tt)*) => {
        natives! { pub $table for $owner:
            $(
                #[getter]
                fn $field(this: &ExceptionState) -> Value {
                    $read(this, stringify!($field)).into()
                }

                #[setter]
                fn $field(this: &ExceptionState, value: Value = Value::NONE, /) -> () {
                    this.set_detail(stringify!($field), value);
                }
            )*
            $($methods)*
        }
    };
}
use with_fields;

/// The class that an exception's `__new__` was given, which must derive from `owner`.
fn class_to_make(class: &Value, owner: Exc) -> PyResult<&Obj<Class>> {
    match class.exact::<Class>() {
        Some(class) if class.is_subclass(owner.class()) => Ok(class),
        Some(class) => raise!(TypeError, "{owner:?}.__new__({0}): {0} is not a subtype of {owner:?}", class.name()),
        None => raise!(TypeError, "{owner:?}.__new__(X): X is not a type object ({})", class.type_name()),
    }
}
