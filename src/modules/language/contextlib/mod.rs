//! `contextlib`. The manager that drives a generator is here; the rest is Python.

use super::abc::Interface;
use super::call_in;
use crate::runtime::call::OwnedArgs;
use crate::runtime::class::LazyDict;
use crate::runtime::error::{ExceptionState, instantiate};
use crate::runtime::import::ModuleDef;
use crate::runtime::native::HasDict;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<GeneratorManager>],
    init: Some(|namespace| {
        Interface::new("AbstractContextManager", &[], &["__exit__"]).mixins(ENTER).define("contextlib", namespace)
    }),
    lazy: &[
        (&["AbstractAsyncContextManager", "AsyncContextDecorator"], "_contextlib_asynchronous"),
        (&["aclosing", "asynccontextmanager"], "_contextlib_asynchronous"),
        (&["ContextDecorator", "chdir", "closing", "nullcontext", "suppress"], "_contextlib_managers"),
        (&["redirect_stderr", "redirect_stdout"], "_contextlib_managers"),
        (&["AsyncExitStack", "ExitStack"], "_contextlib_stacks"),
    ],
    ..ModuleDef::python("contextlib", include_str!("generator_decorator.py"))
};

natives! { ENTER for "AbstractContextManager":
    fn __enter__(this: Value) -> Value {
        this
    }
}

native_type! {
    #[py("_GeneratorContextManager", module("contextlib"), methods(&[MANAGER]), subclassable, dict, copy)]
    #[derive(Clone)]
    struct GeneratorManager {
        generator: Value,
        function: Value,
        /// The tuple and dictionary that made the generator, kept until it starts, for use as a decorator.
        positional: ValueCell,
        keywords: ValueCell,
        dict: LazyDict,
    }
}

impl HasDict for GeneratorManager {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

impl GeneratorManager {
    fn new(function: Value, positional: &Obj<Tuple>, keywords: &Obj<Dict>) -> PyResult<Self> {
        let generator = match keywords.is_empty() {
            true => call(&function, positional.items())?,
            false => call_with(&function, OwnedArgs::new(positional.items().to_vec(), Some(keywords))?.borrow())?,
        };
        let (positional, keywords) = (positional.to_value().into(), keywords.to_value().into());
        Ok(Self { generator, function, positional, keywords, dict: LazyDict::default() })
    }

    /// The generator has yielded a second time.
    fn give_up(&self, complaint: &str) -> PyResult<bool> {
        let error = Exc::RuntimeError.raise(complaint).take();
        call_method(&self.generator, "close", &[])?;
        Err(Raised::again(error))
    }
}

/// CPython's manager deletes its recipe when it is entered, so this is how a second use fails.
fn used_up(attribute: &str) -> Raised {
    Exc::AttributeError.raise(format!("'_GeneratorContextManager' object has no attribute '{attribute}'"))
}

fn unused(part: &ValueCell, attribute: &str) -> PyResult {
    Some(part.get()).filter(|part| !part.is_none()).ok_or_else(|| used_up(attribute))
}

/// Whether `escaped` is just `thrown` coming back out of a generator, which disguises a request to stop.
fn came_back(thrown: &Value, escaped: &Value) -> bool {
    let is_stop = [Exc::StopIteration, Exc::StopAsyncIteration].iter().any(|kind| thrown.is_instance(kind.class()));
    let is_cause = escaped.cast::<ExceptionState>().is_some_and(|state| state.cause.get().is(thrown));
    escaped.is(thrown) || is_stop && is_cause && escaped.is_instance(Exc::RuntimeError.class())
}

natives! { FUNCTIONS for "contextlib":
    fn _came_back(thrown: &Value, escaped: &Value, /) -> bool {
        came_back(thrown, escaped)
    }
}

natives! { MANAGER for "_GeneratorContextManager":
    #[new]
    fn new(function: Value, positional: &Obj<Tuple>, keywords: &Obj<Dict>, /) -> PyResult<GeneratorManager> {
        GeneratorManager::new(function, positional, keywords)
    }

    fn __enter__(this: &GeneratorManager) -> PyResult {
        this.keywords.set(Value::NONE);
        if this.positional.replace(Value::NONE).is_none() {
            return Err(used_up("args"));
        }
        ops::next(&this.generator)?.ok_or_else(|| {
            let error = Exc::RuntimeError.with(["generator didn't yield".into()]);
            error.cast::<ExceptionState>().inspect(|state| state.set_cause(Value::NONE));
            Raised::new(error)
        })
    }

    fn __exit__(this: &GeneratorManager, class: &Value, exception: &Value, traceback: Value, /) -> PyResult<bool> {
        if class.is_none() {
            return ops::next(&this.generator)?.map_or(Ok(false), |_| this.give_up("generator didn't stop"));
        }
        let thrown: Value = instantiate(if exception.is_none() { class } else { exception }.clone())?.into();
        let Err(raised) = call_method(&this.generator, "throw", std::slice::from_ref(&thrown)) else {
            return this.give_up("generator didn't stop after throw()");
        };
        if !came_back(&thrown, &raised.peek()) {
            return raised.catch(Exc::StopIteration).map(|_| true);
        }
        drop(raised.take());
        // The report should show where the block failed, and not the detour through the generator.
        set_attr(&thrown, "__traceback__", traceback).map(|()| false)
    }

    /// Decorates a function, so that each call runs inside a fresh manager.
    fn __call__(this: Value, function: Value, /) -> PyResult {
        call_in("_contextlib_managers", "decorate", &[this, function])
    }

    fn _recreate_cm(this: &GeneratorManager) -> PyResult<GeneratorManager> {
        match (this.positional.get().exact(), this.keywords.get().exact()) {
            (Some(positional), Some(keywords)) => GeneratorManager::new(this.function.clone(), positional, keywords),
            _ => Err(used_up("func")),
        }
    }

    #[getter]
    fn r#gen(this: &GeneratorManager) -> Value {
        this.generator.clone()
    }

    #[getter]
    fn func(this: &GeneratorManager) -> PyResult {
        unused(&this.positional, "func").map(|_| this.function.clone())
    }

    #[getter]
    fn args(this: &GeneratorManager) -> PyResult {
        unused(&this.positional, "args")
    }

    #[getter]
    fn kwds(this: &GeneratorManager) -> PyResult {
        unused(&this.keywords, "kwds")
    }

    #[getter]
    fn __doc__(this: &GeneratorManager) -> PyResult<Option<Value>> {
        find_attr(&this.function, "__doc__")
    }
}
