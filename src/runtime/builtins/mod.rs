//! The `builtins` namespace.

use crate::runtime::prelude::*;

pub fn builtins() -> &'static Obj<Dict> {
    thread_local!(static BUILTINS: Cell<Option<&'static Obj<Dict>>> = const { Cell::new(None) });
    BUILTINS.get().unwrap_or_else(|| {
        let namespace = Gc::new(Dict::default()).leak();
        BUILTINS.set(Some(namespace));
        crate::runtime::io::define_builtins(namespace);
        crate::runtime::import::define_builtins(namespace);
        crate::runtime::coroutine::define_builtins(namespace);
        crate::runtime::text::define_builtins(namespace);
        crate::runtime::objects::define_builtins(namespace);
        namespace
    })
}
