//! `classmethod` and `staticmethod`.

use super::is_abstract;
use crate::runtime::class::{BoundMethod, ClassMethod, LazyDict, StaticMethod};
use crate::runtime::prelude::*;

fn wrap(cell: &ValueCell, dict: &LazyDict, function: Value) -> PyResult<()> {
    for name in ["__module__", "__name__", "__qualname__", "__doc__"] {
        find_attr(&function, name)?.inspect(|value| dict.get().set_name(name, value));
    }
    cell.set(function);
    Ok(())
}

fn forwarded(function: &ValueCell, name: &str) -> PyResult {
    guard_depth().and_then(|()| get_attr(&function.get(), name))
}

/// The table for a type that wraps one function, with `$own` added to what both have.
macro_rules! wrapper_methods {
    ($table:ident for $owner:literal, $type:ident: $($own:tt)*) => {
        natives! { pub $table for $owner:
            #[new]
            fn new(.._args) -> $type {
                $type::default()
            }

            fn __init__(this: &$type, function: Value, /) -> PyResult<()> {
                wrap(&this.function, &this.dict, function)
            }

            fn __repr__(this: &$type) -> PyResult<String> {
                Ok(format!("<{}({})>", $owner, ops::repr(&this.function.get())?))
            }

            #[classmethod]
            fn __class_getitem__(class: &Value, arguments: &Value, /) -> Value {
                crate::runtime::objects::generic_alias(class, arguments)
            }

            #[getter]
            fn __func__(this: &$type) -> Value {
                this.function.get()
            }

            #[getter]
            fn __wrapped__(this: &$type) -> Value {
                this.function.get()
            }

            #[getter]
            fn __annotations__(this: &$type) -> PyResult {
                forwarded(&this.function, "__annotations__")
            }

            #[getter]
            fn __annotate__(this: &$type) -> PyResult {
                forwarded(&this.function, "__annotate__")
            }

            #[getter]
            fn __isabstractmethod__(this: &$type) -> PyResult<bool> {
                is_abstract(&this.function.get())
            }

            $($own)*
        }
    };
}

wrapper_methods! { CLASS_METHOD for "classmethod", ClassMethod:
    fn __get__(this: &ClassMethod, object: &Value, owner: OrNone<Value>, /) -> BoundMethod {
        BoundMethod { function: this.function.get(), receiver: owner.0.unwrap_or_else(|| object.class().into()) }
    }
}

wrapper_methods! { STATIC_METHOD for "staticmethod", StaticMethod:
    fn __get__(this: &StaticMethod, _object: &Value, _owner: Option<&Value>, /) -> Value {
        this.function.get()
    }

    fn __call__(this: &StaticMethod, ..args) -> PyResult {
        call_with(&this.function.get(), args)
    }
}
