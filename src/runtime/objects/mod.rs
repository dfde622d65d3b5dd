//! What programs see of the object model: the attributes and methods of classes, functions, frames and the rest.

use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

pub static OBJECT: TypeSpec = TypeSpec::without_struct("object", kinds::OBJECT, &[]).subclassable();
pub static NONE: TypeSpec = TypeSpec::without_struct("NoneType", kinds::NONE, &[]);
pub static ELLIPSIS: TypeSpec = TypeSpec::without_struct("ellipsis", kinds::ELLIPSIS, &[]);
pub static NOT_IMPLEMENTED: TypeSpec = TypeSpec::without_struct("NotImplementedType", kinds::NOT_IMPLEMENTED, &[]);

pub mod classes {
    use super::*;
    natives! { pub TYPE for "type": }

    /// Calling a class whose `__new__` is `object`'s.
    pub fn new_object(class: &Obj<Class>, _args: Args) -> PyResult {
        Ok(Instance::blank(class))
    }

    /// The `class` statement. `args` are its bases and keywords.
    pub fn build_class(_body: &Obj<crate::runtime::exec::Function>, _args: Args) -> PyResult {
        raise!(NotImplementedError, "classes are not built yet")
    }
}
pub mod descriptors {
    use super::*;
    natives! { pub METHOD for "method": }
    natives! { pub PROPERTY for "property": }
    natives! { pub CLASS_METHOD for "classmethod": }
    natives! { pub STATIC_METHOD for "staticmethod": }
    natives! { pub SLOT for "member_descriptor": }
}
pub mod native_functions {
    use super::*;
    natives! { pub BUILTIN_FUNCTION for "builtin_function_or_method": }
    natives! { pub METHOD_DESCRIPTOR for "method_descriptor": }
    natives! { pub GETTER for "getset_descriptor": }
}
pub mod exceptions {
    use super::*;
    natives! { pub BASE_EXCEPTION for "BaseException": }

    /// What an exception class adds to its bases.
    pub fn own_methods(_kind: Exc) -> &'static [NativeDef] {
        &[]
    }
}
pub mod functions {
    use super::*;
    natives! { pub FUNCTION for "function": }
    natives! { pub CELL for "cell": }
}
pub mod frames;
pub mod generators;

pub fn define_builtins(_namespace: &Dict) {}
