//! The `is...` functions.

use crate::runtime::class::BoundMethod;
use crate::runtime::coroutine::AsyncGenerator;
use crate::runtime::error::Traceback;
use crate::runtime::exec::{Code, Coroutine, Frame, Function, Generator};
use crate::runtime::import::Module;
use crate::runtime::native::{BuiltinFunction, NativeType};
use crate::runtime::prelude::*;
use crate::syntax::tree::Flavor;

const COROUTINE_MARK: &str = "_is_coroutine_marker";

fn is<T: NativeType>(object: &Value) -> bool {
    object.cast::<T>().is_some()
}

/// What a bound method or `functools.partial` calls in the end.
fn underlying(callable: &Value) -> PyResult {
    guard_depth()?;
    if let Some(method) = callable.exact::<BoundMethod>() {
        return underlying(&method.function);
    }
    let is_partial = callable.class().mro().any(|class| ops::qualified_name(class, true) == "functools.partial");
    if is_partial { underlying(&get_attr(callable, "func")?) } else { Ok(callable.clone()) }
}

fn makes(flavor: Flavor, callable: &Value) -> PyResult<bool> {
    Ok(underlying(callable)?.exact::<Function>().is_some_and(|function| function.code.flavor.0 == flavor))
}

fn defines(object: &Value, method: &str) -> bool {
    object.class().lookup(method).is_some_and(|method| !method.is_none())
}

/// Whether it could be a descriptor other than a function.
fn is_other(object: &Value) -> bool {
    !(is::<Class>(object) || is::<BoundMethod>(object) || is::<Function>(object))
}

fn is_data_descriptor(object: &Value) -> bool {
    is_other(object) && crate::runtime::class::is_data_descriptor(object)
}

fn is_method_descriptor(object: &Value) -> bool {
    is_other(object) && defines(object, "__get__") && !is_data_descriptor(object)
}

natives! { pub PREDICATES for "inspect":
    fn isgenerator(object: &Value) -> bool {
        is::<Generator>(object)
    }

    fn iscoroutine(object: &Value) -> bool {
        is::<Coroutine>(object)
    }

    fn isasyncgen(object: &Value) -> bool {
        is::<AsyncGenerator>(object)
    }

    fn isawaitable(object: &Value) -> bool {
        let is_marked = |generator: &Obj<Generator>| generator.frame.function.is_iterable_coroutine();
        object.exact::<Generator>().map_or_else(|| defines(object, "__await__"), is_marked)
    }

    /// Return whether calling the object makes a generator.
    fn isgeneratorfunction(obj: &Value) -> PyResult<bool> {
        makes(Flavor::Generator, obj)
    }

    fn iscoroutinefunction(obj: &Value) -> PyResult<bool> {
        let is_marked = || Ok(find_attr(&underlying(obj)?, COROUTINE_MARK)?.is_some_and(|mark| mark.is(&Value::TRUE)));
        if makes(Flavor::Coroutine, obj)? { Ok(true) } else { is_marked() }
    }

    /// Have iscoroutinefunction accept a function that returns a coroutine.
    fn markcoroutinefunction(func: &Value) -> PyResult {
        let function = func.exact::<BoundMethod>().map_or(func, |method| &method.function);
        set_attr(function, COROUTINE_MARK, true).map(|()| function.clone())
    }

    fn isasyncgenfunction(obj: &Value) -> PyResult<bool> {
        makes(Flavor::AsyncGenerator, obj)
    }

    fn isfunction(object: &Value) -> bool {
        is::<Function>(object)
    }

    fn ismethod(object: &Value) -> bool {
        is::<BoundMethod>(object)
    }

    fn isbuiltin(object: &Value) -> bool {
        is::<BuiltinFunction>(object)
    }

    fn isroutine(object: &Value) -> bool {
        is::<Function>(object) || is::<BoundMethod>(object) || is::<BuiltinFunction>(object)
            || is_method_descriptor(object)
    }

    fn ismethoddescriptor(object: &Value) -> bool {
        is_method_descriptor(object)
    }

    fn isdatadescriptor(object: &Value) -> bool {
        is_data_descriptor(object)
    }

    fn isclass(object: &Value) -> bool {
        is::<Class>(object)
    }

    fn isabstract(object: &Value) -> bool {
        object.exact::<Class>().is_some_and(|class| class.is_abstract.get())
    }

    fn ismodule(object: &Value) -> bool {
        is::<Module>(object)
    }

    fn isframe(object: &Value) -> bool {
        is::<Frame>(object)
    }

    fn iscode(object: &Value) -> bool {
        is::<Code>(object)
    }

    fn istraceback(object: &Value) -> bool {
        is::<Traceback>(object)
    }
}
