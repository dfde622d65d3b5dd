//! `collections.abc`. The classes that only name a protocol are made here; the containers are Python.

use super::abc::{Interface, register};
use crate::runtime::builtins::builtins;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::text::Array;

pub const MODULE: ModuleDef = ModuleDef {
    init: Some(define_interfaces),
    lazy: &[
        (&["AsyncGenerator"], "_abc_asynchronous"),
        (&["ItemsView", "KeysView", "Mapping", "MappingView", "MutableMapping", "ValuesView"], "_abc_mappings"),
        (&["ByteString", "MutableSequence", "Sequence"], "_abc_sequences"),
        (&["MutableSet", "Set"], "_abc_sets"),
    ],
    ..ModuleDef::named("collections.abc")
};

static INTERFACES: [Interface; 14] = [
    Interface::new("Hashable", &[], &["__hash__"]),
    Interface::new("Callable", &[], &["__call__"]),
    Interface::new("Sized", &[], &["__len__"]),
    Interface::new("Container", &[], &["__contains__"]),
    Interface::new("Buffer", &[], &["__buffer__"]),
    Interface::new("Iterable", &[], &["__iter__"]),
    Interface::new("Collection", &["Sized", "Iterable", "Container"], &[]),
    Interface::new("Reversible", &["Iterable"], &["__reversed__"]),
    Interface::new("Iterator", &["Iterable"], &["__next__"]).mixins(ITERATOR),
    Interface::new("Generator", &["Iterator"], &["send", "throw"]).mixins(GENERATOR),
    Interface::new("Awaitable", &[], &["__await__"]),
    Interface::new("Coroutine", &["Awaitable"], &["send", "throw"]).mixins(COROUTINE),
    Interface::new("AsyncIterable", &[], &["__aiter__"]),
    Interface::new("AsyncIterator", &["AsyncIterable"], &["__anext__"]).mixins(ASYNC_ITERATOR),
];

/// Built-in types that belong without having the methods.
const MEMBERS: [(&str, &[&str]); 2] =
    [("Reversible", &["tuple", "str", "bytes", "bytearray"]), ("Buffer", &["bytes", "bytearray", "memoryview"])];

fn define_interfaces(namespace: &Obj<Dict>) -> PyResult<()> {
    INTERFACES.iter().try_for_each(|interface| interface.define(MODULE.name, namespace))?;
    for (interface, members) in MEMBERS {
        let Some(Ok(interface)) = namespace.get_name(interface).map(Value::into_exact) else { continue };
        members.iter().filter_map(|&name| builtins().get_name(name)).try_for_each(|it| register(&interface, &it))?;
    }
    let Some(Ok(buffer)) = namespace.get_name("Buffer").map(Value::into_exact) else { return Ok(()) };
    register(&buffer, &class_of::<Array>().into())
}

fn close_by_throwing(object: &Value, noun: &str) -> PyResult<()> {
    match call_method(object, "throw", &[Exc::GeneratorExit.class().into()]) {
        Ok(_) => raise!(RuntimeError, "{noun} ignored GeneratorExit"),
        Err(raised) => raised.catch(Exc::GeneratorExit).or_else(|raised| raised.catch(Exc::StopIteration)).map(drop),
    }
}

natives! { ITERATOR for "Iterator":
    fn __iter__(this: Value) -> Value {
        this
    }
}

natives! { ASYNC_ITERATOR for "AsyncIterator":
    fn __aiter__(this: Value) -> Value {
        this
    }
}

natives! { GENERATOR for "Generator":
    fn __next__(this: &Value) -> PyResult {
        call_method(this, "send", &[Value::NONE])
    }

    /// Raises GeneratorExit inside the generator.
    fn close(this: &Value) -> PyResult<()> {
        close_by_throwing(this, "generator")
    }
}

natives! { COROUTINE for "Coroutine":
    /// Raises GeneratorExit inside the coroutine.
    fn close(this: &Value) -> PyResult<()> {
        close_by_throwing(this, "coroutine")
    }
}
