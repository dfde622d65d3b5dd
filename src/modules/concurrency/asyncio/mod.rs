//! `asyncio`, without networks, processes or threads.
//!
//! The loop, futures and tasks are native. What must be a coroutine, and policy such as locks and timeouts,
//! is Python. Callbacks are queued at the same moments as in CPython, so that programs print in the same order.

mod describe;
mod event_loop;
mod functions;
mod future;
mod gather;
mod handle;
mod loop_methods;
mod queue;
mod reporting;
mod task;
mod timers;

use crate::modules::data::support::{exception_class, lazy_classes};
use crate::runtime::error::new_exception;
use crate::runtime::import::{ModuleDef, import, sys_attribute};
use crate::runtime::prelude::*;

const LOCK_NAMES: &[&str] =
    &["Barrier", "BoundedSemaphore", "BrokenBarrierError", "Condition", "Event", "Lock", "Semaphore"];
const POLICY_NAMES: &[&str] = &["DefaultEventLoopPolicy", "get_event_loop_policy", "set_event_loop_policy"];
const WAITING_NAMES: &[&str] = &["Timeout", "as_completed", "shield", "timeout", "timeout_at", "wait", "wait_for"];

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[functions::FUNCTIONS, functions::UNSUPPORTED, gather::FUNCTIONS],
    classes: &[
        class_of::<future::Future>,
        class_of::<task::Task>,
        class_of::<handle::Handle>,
        class_of::<queue::QueueCore>,
        handle::timer_class,
        cancelled_error,
        invalid_state_error,
        queue::empty_error,
        queue::full_error,
        queue::shut_down_error,
    ],
    init: Some(add_aliases),
    source: Some(include_str!("_core.py")),
    lazy: &[
        (LOCK_NAMES, LOCKS.name),
        (WAITING_NAMES, WAITING.name),
        (&["TaskGroup"], TASK_GROUPS.name),
        (POLICY_NAMES, POLICIES.name),
    ],
    ..ModuleDef::named("asyncio")
};

pub const LOCKS: ModuleDef = ModuleDef::python("asyncio.locks", include_str!("_locks.py"));
pub const POLICIES: ModuleDef = ModuleDef::python("asyncio._policies", include_str!("_policies.py"));
pub const TASK_GROUPS: ModuleDef = ModuleDef::python("asyncio.taskgroups", include_str!("_task_groups.py"));
pub const WAITING: ModuleDef = ModuleDef::python("asyncio.timeouts", include_str!("_waiting.py"));

lazy_classes! {
    cancelled_error = exception_class("asyncio.exceptions", "CancelledError", Exc::BaseException);
    invalid_state_error = exception_class("asyncio.exceptions", "InvalidStateError", Exc::Exception);
}

fn add_aliases(namespace: &Obj<Dict>) -> PyResult<()> {
    namespace.set_name("TimeoutError", Exc::TimeoutError.class());
    for name in ["AbstractEventLoop", "BaseEventLoop", "EventLoop", "SelectorEventLoop"] {
        namespace.set_name(name, class_of::<event_loop::EventLoop>());
    }
    for name in ["ALL_COMPLETED", "FIRST_COMPLETED", "FIRST_EXCEPTION"] {
        namespace.set_name(name, name);
    }
    // Programs name CPython's submodules, as in `asyncio.exceptions.CancelledError`. Here they are all one module.
    let (module, modules) = (import("asyncio")?, sys_attribute("modules").into());
    ["base_events", "coroutines", "events", "exceptions", "futures", "queues", "runners", "tasks"]
        .into_iter()
        .try_for_each(|name| {
            namespace.set_name(name, &module);
            ops::set_item(&modules, &format!("asyncio.{name}").into(), module.clone())
        })
}

fn invalid_state(message: &str) -> Raised {
    Raised::new(new_exception(invalid_state_error(), Tuple::of([message.into()])))
}

/// These two stop the loop instead of being kept or logged.
fn ends_program(exception: &Value) -> bool {
    exception.is_instance(Exc::SystemExit.class()) || exception.is_instance(Exc::KeyboardInterrupt.class())
}

/// Declares a table of functions that say they are outside the subset.
macro_rules! unsupported {
    ($vis:vis $table:ident: $($need:literal: $($name:ident)*;)*) => {
        natives! { $vis $table for "asyncio": $($(
            fn $name(.._args) -> PyResult {
                let name = stringify!($name);
                raise!(NotImplementedError, "{name}() needs {}, which are outside pykont's subset", $need)
            }
        )*)* }
    };
}
use unsupported;
