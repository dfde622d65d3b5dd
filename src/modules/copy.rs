//! `copy`

use crate::runtime::copying::{deep_copy, shallow_copy};
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub static MODULES: &[ModuleDef] =
    &[ModuleDef { functions: &[FUNCTIONS], init: Some(init), ..ModuleDef::named("copy") }];

fn init(namespace: &Obj<Dict>) -> PyResult<()> {
    let error = Class::derive_builtin("copy", "Error", &[Exc::Exception.class()], &[]);
    namespace.set_name("Error", error);
    namespace.set_name("error", error);
    Ok(())
}

natives! { FUNCTIONS for "copy":
    /// A new object that holds the same objects. A generator gets its own position, variables and loop iterators.
    fn copy(x: &Value) -> PyResult {
        shallow_copy(x)
    }

    /// A new object that holds copies of the same objects. A generator is forked.
    fn deepcopy(x: &Value, memo: OrNone<&Obj<Dict>>) -> PyResult {
        deep_copy(x, memo.0)
    }

    /// A new object like this one, with some fields changed.
    fn replace(object: &Value, ..changes) -> PyResult {
        let Some(replace) = ops::bound_from_class(object, "__replace__")? else {
            raise!(TypeError, "replace() does not support {} objects", object.class().name());
        };
        call_with(&replace, changes)
    }
}
