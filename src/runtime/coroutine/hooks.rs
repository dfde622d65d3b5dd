//! The hooks through which an event loop learns of asynchronous generators, so that it can close them.

use std::mem::ManuallyDrop;

use crate::runtime::call::is_callable;
use crate::runtime::prelude::*;

/// Each is a callable or `None`.
#[derive(Clone)]
pub struct Hooks {
    pub first_iteration: Value,
    pub finaliser: Value,
}

thread_local! {
    static HOOKS: ManuallyDrop<RefCell<Hooks>> =
        const { ManuallyDrop::new(RefCell::new(Hooks { first_iteration: Value::NONE, finaliser: Value::NONE })) };
    static HOOKS_CLASS: &'static Obj<Class> =
        Class::derive_builtin("builtins", "asyncgen_hooks", &[class_of::<Tuple>()], HOOKS_TUPLE);
}

impl Hooks {
    pub fn current() -> Hooks {
        HOOKS.with(|hooks| hooks.borrow().clone())
    }

    /// Returns the hooks that these replace.
    pub fn install(self) -> Hooks {
        HOOKS.with(|hooks| hooks.replace(self))
    }
}

fn checked(hook: Option<Value>, name: &str, current: Value) -> PyResult {
    match hook {
        Some(hook) if !hook.is_none() && !is_callable(&hook) => {
            raise!(TypeError, "callable {name} expected, got {}", hook.type_name())
        }
        hook => Ok(hook.unwrap_or(current)),
    }
}

natives! { pub HOOK_FUNCTIONS for "sys":
    /// Sets what is called when an asynchronous generator is first used, and when it is dropped unfinished.
    fn set_asyncgen_hooks(firstiter: Option<Value>, finalizer: Option<Value>) -> PyResult<()> {
        let current = Hooks::current();
        let finaliser = checked(finalizer, "finalizer", current.finaliser)?;
        Hooks { first_iteration: checked(firstiter, "firstiter", current.first_iteration)?, finaliser }.install();
        Ok(())
    }

    /// Returns the pair of hooks for asynchronous generators.
    fn get_asyncgen_hooks() -> Value {
        let Hooks { first_iteration, finaliser } = Hooks::current();
        HOOKS_CLASS.with(|class| Instance::wrap(class, Tuple::of([first_iteration, finaliser])))
    }
}

natives! { HOOKS_TUPLE for "asyncgen_hooks":
    #[getter]
    fn firstiter(this: &Obj<Tuple>) -> Option<Value> {
        this.items().first().cloned()
    }

    #[getter]
    fn finalizer(this: &Obj<Tuple>) -> Option<Value> {
        this.items().get(1).cloned()
    }

    fn __repr__(this: &Value) -> PyResult<String> {
        let [first, last] = ops::unpack_array(this)?;
        Ok(format!("asyncgen_hooks(firstiter={}, finalizer={})", ops::repr(&first)?, ops::repr(&last)?))
    }
}
