//! `atexit`. The interpreter calls `_run_exitfuncs` as it ends.

use std::mem::ManuallyDrop;

use crate::runtime::call::OwnedArgs;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::report::report_unraisable;

pub const MODULE: ModuleDef = ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::named("atexit") };

type Callbacks = RefCell<Vec<(Value, OwnedArgs)>>;

thread_local! {
    static CALLBACKS: ManuallyDrop<Callbacks> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

natives! { FUNCTIONS for "atexit":
    /// Call func(*args, **kwargs) when the program ends. The last registered is called first.
    fn register(func: Value, ..args) -> PyResult {
        if !crate::runtime::call::is_callable(&func) {
            raise!(TypeError, "the first argument must be callable");
        }
        CALLBACKS.with(|callbacks| callbacks.borrow_mut().push((func.clone(), args.to_owned())));
        Ok(func)
    }

    /// Forget every registration of func.
    fn unregister(func: &Value, /) -> PyResult<()> {
        for (known, _) in CALLBACKS.with(|callbacks| callbacks.borrow().clone()) {
            if ops::same_or_equal(&known, func)? {
                CALLBACKS.with(|callbacks| callbacks.borrow_mut().retain(|(other, _)| !other.is(&known)));
            }
        }
        Ok(())
    }

    fn _run_exitfuncs() -> () {
        for (function, args) in CALLBACKS.with(|callbacks| callbacks.take()).into_iter().rev() {
            if let Err(raised) = call_with(&function, args.borrow()) {
                report_unraisable(raised, "Exception ignored in atexit callback", &function);
            }
        }
    }
}
