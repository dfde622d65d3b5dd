//! `contextvars`. A context's dictionary is never changed, only replaced, so copying a context is one word.

use std::mem::ManuallyDrop;

use crate::runtime::import::ModuleDef;
use crate::runtime::objects::{CLASS_GETITEM, equality};
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<Context>, class_of::<Variable>, class_of::<Token>],
    ..ModuleDef::named("contextvars")
};

thread_local! {
    /// `None` until one is needed.
    static CURRENT: ManuallyDrop<ValueCell> = const { ManuallyDrop::new(ValueCell::new(Value::NONE)) };
}

native_type! {
    #[py("Context", module("_contextvars"), methods(&[CONTEXT]), unhashable)]
    #[derive(Default)]
    pub struct Context {
        /// A dictionary from variables to values, or `None` if there are none.
        values: ValueCell,
        is_entered: Cell<bool>,
    }
}

/// Changes the current context without entering or leaving one, as a greenlet's switch does.
pub fn swap_current(context: Value) -> Value {
    CURRENT.with(|current| current.replace(context))
}

impl Context {
    #[inline]
    pub fn current() -> Gc<Context> {
        CURRENT.with(|current| current.get()).into_exact().unwrap_or_else(|_| {
            let context = Gc::new(Context::default());
            swap_current(context.clone().into());
            context
        })
    }

    #[inline]
    fn copy(&self) -> Gc<Context> {
        Gc::new(Context { values: self.values.clone(), is_entered: Cell::new(false) })
    }

    /// The context that was asked for, or else a copy of the current one.
    #[inline]
    pub fn given_or_copy(given: Option<&Obj<Context>>) -> Gc<Context> {
        given.map_or_else(|| Context::current().copy(), Obj::to_gc)
    }

    fn dict(&self) -> Gc<Dict> {
        self.values.get().into_exact().unwrap_or_else(|_| Gc::new(Dict::default()))
    }

    fn get(&self, variable: &Value) -> PyResult<Option<Value>> {
        if variable.exact::<Variable>().is_none() {
            raise!(TypeError, "a ContextVar key was expected, got {}", ops::repr(variable)?);
        }
        self.values.get().exact::<Dict>().map_or(Ok(None), |values| values.get(variable))
    }

    /// `None` removes the variable.
    fn assign(&self, variable: Value, value: Option<Value>) -> PyResult<()> {
        let values = Dict::clone(&self.dict());
        match value {
            Some(value) => values.set(variable, value)?,
            None => drop(values.remove(&variable)?),
        }
        self.values.set(values.into());
        Ok(())
    }
}

impl Obj<Context> {
    #[inline]
    pub fn run<T>(&self, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        if self.is_entered.replace(true) {
            raise!(RuntimeError, "cannot enter context: {} is already entered", ops::repr(&self.into())?);
        }
        let outer = swap_current(self.into());
        let result = work();
        swap_current(outer);
        self.is_entered.set(false);
        result
    }
}

natives! { FUNCTIONS for "contextvars":
    /// Returns a copy of the current context.
    fn copy_context() -> Gc<Context> {
        Context::current().copy()
    }
}

natives! { CONTEXT for "Context":
    #[new]
    fn new() -> Context {
        Context::default()
    }

    /// Calls a function with this as the current context.
    fn run(this: &Obj<Context>, function: &Value, ..args) -> PyResult {
        this.run(|| call_with(function, args))
    }

    fn copy(this: &Context) -> Gc<Context> {
        this.copy()
    }

    fn get(this: &Context, variable: &Value, default: Value = Value::NONE, /) -> PyResult {
        Ok(this.get(variable)?.unwrap_or(default))
    }

    fn keys(this: &Context) -> PyResult {
        call_method(this.dict().as_value(), "keys", &[])
    }

    fn values(this: &Context) -> PyResult {
        call_method(this.dict().as_value(), "values", &[])
    }

    fn items(this: &Context) -> PyResult {
        call_method(this.dict().as_value(), "items", &[])
    }

    fn __getitem__(this: &Context, variable: &Value, /) -> PyResult {
        this.get(variable)?.ok_or_else(|| Exc::KeyError.raise(variable))
    }

    fn __contains__(this: &Context, variable: &Value, /) -> PyResult<bool> {
        Ok(this.get(variable)?.is_some())
    }

    fn __len__(this: &Context) -> usize {
        this.dict().len()
    }

    fn __iter__(this: &Context) -> PyResult {
        ops::iter(this.dict().as_value())
    }

    fn __eq__(this: &Context, other: &Value, /) -> PyResult {
        let equal = other.exact::<Context>().map(|other| ops::same_or_equal(&this.dict().into(), &other.dict().into()));
        Ok(equality(equal.transpose()?))
    }
}

native_type! {
    #[py("ContextVar", module("_contextvars"), methods(&[VARIABLE, CLASS_GETITEM]), shared)]
    struct Variable { name: Value, default: Option<Value> }
}

natives! { VARIABLE for "ContextVar":
    #[new]
    fn new(name: Value, /, *, default: Option<Value>) -> PyResult<Variable> {
        if name.as_str().is_none() {
            raise!(TypeError, "context variable name must be a str");
        }
        Ok(Variable { name, default })
    }

    #[getter]
    fn name(this: &Variable) -> Value {
        this.name.clone()
    }

    /// Returns its value in the current context, or else a default.
    fn get(this: This<Variable>, default: Option<Value>, /) -> PyResult {
        let value = Context::current().get(this.value)?.or(default).or_else(|| this.default.clone());
        value.ok_or_else(|| Exc::LookupError.raise(this.value))
    }

    /// Sets its value in the current context, and returns a token for `reset`.
    fn set(this: This<Variable>, value: Value, /) -> PyResult<Token> {
        let context = Context::current();
        let old = context.get(this.value)?;
        context.assign(this.value.clone(), Some(value))?;
        Ok(Token { variable: this.value.clone(), old, context, is_used: Cell::new(false) })
    }

    /// Undoes the `set` that made the token.
    fn reset(this: This<Variable>, token: &Obj<Token>, /) -> PyResult<()> {
        undo(token, this.value)
    }

    fn __repr__(this: This<Variable>) -> PyResult<String> {
        let default = this.default.as_ref().map(ops::repr).transpose()?;
        let default = default.map(|default| format!(" default={default}")).unwrap_or_default();
        Ok(format!("<ContextVar name={}{default} at {}>", ops::repr(&this.name)?, ops::address(this.value)))
    }
}

native_type! {
    #[py("Token", module("_contextvars"), methods(&[TOKEN, CLASS_GETITEM]), prepare(add_missing), unhashable)]
    struct Token { variable: Value, old: Option<Value>, context: Gc<Context>, is_used: Cell<bool> }
}

fn undo(token: &Obj<Token>, variable: &Value) -> PyResult<()> {
    let shown = || ops::repr(&token.into());
    if token.is_used.get() {
        raise!(RuntimeError, "{} has already been used once", shown()?);
    }
    if !token.variable.is(variable) {
        raise!(ValueError, "{} was created by a different ContextVar", shown()?);
    }
    if !token.context.is(&Context::current()) {
        raise!(ValueError, "{} was created in a different Context", shown()?);
    }
    token.is_used.set(true);
    token.context.assign(variable.clone(), token.old.clone())
}

natives! { TOKEN for "Token":
    #[getter]
    fn var(this: &Token) -> Value {
        this.variable.clone()
    }

    #[getter]
    fn old_value(this: &Token) -> Option<Value> {
        this.old.clone().or_else(|| class_of::<Token>().lookup("MISSING"))
    }

    fn __enter__(this: Value) -> Value {
        this
    }

    fn __exit__(this: &Obj<Token>, *_failure) -> PyResult<()> {
        undo(this, &this.variable)
    }

    fn __repr__(this: This<Token>) -> PyResult<String> {
        let used = if this.is_used.get() { " used" } else { "" };
        Ok(format!("<Token{used} var={} at {}>", ops::repr(&this.variable)?, ops::address(this.value)))
    }
}

native_type! {
    #[py("MISSING", module("Token"), methods(&[MISSING]))]
    struct Missing {}
}

fn add_missing(token_class: &Obj<Class>) {
    token_class.dict().set_name("MISSING", Missing {});
}

natives! { MISSING for "MISSING":
    fn __repr__(this: &Value) -> String {
        format!("<{}>", this.type_name())
    }
}
