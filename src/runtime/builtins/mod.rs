//! The `builtins` namespace.

mod arithmetic;
mod inspection;
mod iteration;
mod iterators;

use crate::runtime::containers::{FrozenSet, Range, Reversed, Set, Slice};
use crate::runtime::native::define_all;
use crate::runtime::numbers::{BOOL, BigInteger, Complex, FLOAT};
use crate::runtime::prelude::*;

pub fn builtins() -> &'static Obj<Dict> {
    thread_local!(static BUILTINS: Cell<Option<&'static Obj<Dict>>> = const { Cell::new(None) });
    BUILTINS.get().unwrap_or_else(|| {
        let namespace = Gc::new(Dict::default()).leak();
        BUILTINS.set(Some(namespace));
        define_constants(namespace);
        define_classes(namespace);
        for table in [arithmetic::FUNCTIONS, inspection::FUNCTIONS, iteration::FUNCTIONS] {
            define_all(namespace, table, None);
        }
        crate::runtime::io::define_builtins(namespace);
        crate::runtime::import::define_builtins(namespace);
        crate::runtime::coroutine::define_builtins(namespace);
        crate::runtime::text::define_builtins(namespace);
        crate::runtime::objects::define_builtins(namespace);
        namespace
    })
}

fn define_constants(namespace: &Dict) {
    namespace.set_name("__name__", "builtins");
    namespace.set_name("__doc__", "The functions, classes and constants that every module can use.");
    namespace.set_name("__debug__", true);
    namespace.set_name("None", Value::NONE);
    namespace.set_name("False", false);
    namespace.set_name("True", true);
    namespace.set_name("Ellipsis", Value::ELLIPSIS);
    namespace.set_name("NotImplemented", Value::NOT_IMPLEMENTED);
}

fn define_classes(namespace: &Dict) {
    let classes = [
        class_of::<BigInteger>(),
        BOOL.class(),
        FLOAT.class(),
        class_of::<Complex>(),
        class_of::<List>(),
        class_of::<Tuple>(),
        class_of::<Dict>(),
        class_of::<Set>(),
        class_of::<FrozenSet>(),
        class_of::<Range>(),
        class_of::<Slice>(),
        class_of::<Reversed>(),
        class_of::<iterators::Enumerate>(),
        class_of::<iterators::Filter>(),
        class_of::<iterators::Map>(),
        class_of::<iterators::Zip>(),
    ];
    for class in classes.into_iter().chain(Exc::all().map(Exc::class)) {
        namespace.set_name(&class.name(), class);
    }
    for alias in ["EnvironmentError", "IOError"] {
        namespace.set_name(alias, Exc::OSError.class());
    }
}
