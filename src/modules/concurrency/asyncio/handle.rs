//! A callback that has been scheduled, and can be cancelled.

use super::describe;
use crate::modules::concurrency::contextvars::Context;
use crate::modules::data::support::{lazy_classes, tuple_items};
use crate::runtime::prelude::*;

native_type! {
    #[py("Handle", module("asyncio.events"), methods(&[HANDLE]), subclassable, bare_name)]
    pub struct Handle {
        /// Unbound once it is cancelled.
        pub callback: ValueCell,
        arguments: ValueCell,
        context: Gc<Context>,
        when: Option<f64>,
    }
}

lazy_classes! {
    pub timer_class = Class::derive_builtin("asyncio.events", "TimerHandle", &[class_of::<Handle>()], TIMER_HANDLE);
}

impl Handle {
    pub fn new(callback: Value, arguments: &[Value], context: Option<&Obj<Context>>, when: Option<f64>) -> Handle {
        let (callback, arguments) = (callback.into(), Tuple::from_slice(arguments).into());
        Handle { callback, arguments, context: Context::given_or_copy(context), when }
    }

    pub fn is_cancelled(&self) -> bool {
        self.callback.is_unbound()
    }

    pub fn run(&self) -> PyResult<()> {
        let Some(callback) = self.callback.get().bound() else { return Ok(()) };
        self.context.run(|| call(&callback, tuple_items(&self.arguments.get()))).map(drop)
    }
}

natives! { HANDLE for "Handle":
    /// Keeps the callback from being called.
    fn cancel(this: &Handle) -> () {
        this.callback.set(Value::UNBOUND);
        this.arguments.set(Value::NONE);
    }

    fn cancelled(this: &Handle) -> bool {
        this.is_cancelled()
    }

    fn get_context(this: &Handle) -> Gc<Context> {
        this.context.clone()
    }

    fn __repr__(this: This<Handle>) -> PyResult<String> {
        let when = this.when.map(|when| format!(" when={when:?}")).unwrap_or_default();
        let name = this.value.class().name();
        Ok(match this.callback.get().bound() {
            Some(callback) => format!("<{name}{when} {}>", describe::callback(&callback)?),
            None => format!("<{name} cancelled{when}>"),
        })
    }
}

natives! { TIMER_HANDLE for "TimerHandle":
    fn when(this: &Handle) -> Option<f64> {
        this.when
    }
}
