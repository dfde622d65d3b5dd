//! Modules that extend classes and types. Each loads its rarer parts, which are private modules, on demand.

mod abc;
mod collections_abc;
mod contextlib;
mod future;
mod types;
mod typing;

use crate::runtime::import::{ModuleDef, import};
use crate::runtime::prelude::*;

/// A private module whose file, in `$folder`, has the module's name.
macro_rules! part {
    ($folder:literal / $name:literal) => {
        ModuleDef::python($name, include_str!(concat!($folder, "/", $name, ".py")))
    };
}

pub static MODULES: &[ModuleDef] = &[
    abc::MODULE,
    part!("abc" / "_abc_deprecated"),
    ANNOTATIONLIB,
    part!("typing" / "_annotationlib_format"),
    collections_abc::MODULE,
    part!("collections_abc" / "_abc_asynchronous"),
    part!("collections_abc" / "_abc_mappings"),
    part!("collections_abc" / "_abc_sequences"),
    part!("collections_abc" / "_abc_sets"),
    contextlib::MODULE,
    part!("contextlib" / "_contextlib_asynchronous"),
    part!("contextlib" / "_contextlib_managers"),
    part!("contextlib" / "_contextlib_stacks"),
    DATACLASSES,
    part!("dataclasses" / "_dataclasses_slots"),
    part!("dataclasses" / "_dataclasses_tools"),
    ENUM,
    part!("enums" / "_enum_flags"),
    part!("enums" / "_enum_tools"),
    future::MODULE,
    types::MODULE,
    part!("types" / "_types_wrappers"),
    typing::MODULE,
    part!("typing" / "_typing_aliases"),
    part!("typing" / "_typing_hints"),
    part!("typing" / "_typing_markers"),
    part!("typing" / "_typing_protocols"),
    part!("typing" / "_typing_records"),
    part!("typing" / "_typing_streams"),
    part!("typing" / "_typing_variables"),
];

const ANNOTATIONLIB: ModuleDef = ModuleDef {
    lazy: &[(&["Format"], "_annotationlib_format")],
    ..ModuleDef::python("annotationlib", include_str!("typing/annotation_formats.py"))
};

const DATACLASSES: ModuleDef = ModuleDef {
    lazy: &[(&["asdict", "astuple", "make_dataclass"], "_dataclasses_tools")],
    ..ModuleDef::python("dataclasses", include_str!("dataclasses/data_classes.py"))
};

const ENUM: ModuleDef = ModuleDef {
    lazy: &[
        (&["CONFORM", "EJECT", "Flag", "FlagBoundary", "IntFlag", "KEEP", "STRICT"], "_enum_flags"),
        (&["CONTINUOUS", "EnumCheck", "NAMED_FLAGS", "UNIQUE", "property", "verify"], "_enum_tools"),
        (&["global_enum", "global_enum_repr", "global_flag_repr", "global_str"], "_enum_tools"),
        (&["pickle_by_enum_name", "pickle_by_global_name"], "_enum_tools"),
    ],
    ..ModuleDef::python("enum", include_str!("enums/enumerations.py"))
};

/// Calls a function of another module, which is imported only now.
fn call_in(module: &str, function: &str, arguments: &[Value]) -> PyResult {
    call_method(&import(module)?, function, arguments)
}

/// Makes a class as a `class` statement in `module` would, with `namespace` as the result of its body.
fn make_class(metaclass: &Obj<Class>, module: &str, name: &str, bases: Vec<Value>, namespace: Dict) -> PyResult {
    namespace.set_name("__module__", module);
    namespace.set_name("__slots__", Tuple::empty());
    call(&metaclass.into(), &[name.into(), Tuple::from_vec(bases), namespace.into()])
}
