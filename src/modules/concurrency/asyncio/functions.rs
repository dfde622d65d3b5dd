//! The module's native functions.

use super::event_loop::{EventLoop, Loop};
use super::future::Future;
use super::task::{self, Task, is_coroutine};
use super::unsupported;
use crate::runtime::clock;
use crate::runtime::containers::Set;
use crate::runtime::coroutine::{Delegate, SELF_AWAITING, delegate_natives, send_slot};
use crate::runtime::exec::{Generator, Resumed};
use crate::runtime::import::import;
use crate::runtime::numbers::to_f64;
use crate::runtime::prelude::*;
use crate::runtime::report::warn;

pub fn ensure_future(awaitable: &Value, event_loop: Option<Loop>) -> PyResult {
    if let Some(future) = awaitable.cast::<Future>() {
        if event_loop.is_some_and(|event_loop| !future.belongs_to(&event_loop)) {
            raise!(ValueError, "The future belongs to a different loop than the one specified as the loop argument");
        }
        return Ok(awaitable.clone());
    }
    let is_awaitable = || {
        awaitable.class().special(Special::Await).is_some()
            || awaitable.exact::<Generator>().is_some_and(|it| it.frame.function.is_iterable_coroutine())
    };
    let coroutine = match is_coroutine(awaitable) {
        true => awaitable,
        false if is_awaitable() => {
            &call_method(&import("asyncio")?, "_wrap_awaitable", std::slice::from_ref(awaitable))?
        }
        false => raise!(TypeError, "An asyncio.Future, a coroutine or an awaitable is required"),
    };
    task::create(Loop::given_or_current(event_loop)?, coroutine, Args::new(&[]))
}

fn unfinished_tasks(event_loop: Option<Loop>) -> PyResult<Vec<Value>> {
    let mut tasks = event_loop.map_or_else(Loop::require_running, Ok)?.tasks.borrow().clone();
    tasks.sort_by_key(|task| task.cast::<Task>().map(|task| task.number));
    Ok(tasks)
}

natives! { pub FUNCTIONS for "asyncio":
    fn new_event_loop() -> EventLoop {
        EventLoop::default()
    }

    fn set_event_loop(r#loop: OrNone<Loop>) -> () {
        Loop::install(r#loop.0);
    }

    /// Returns the running loop, or else the one that `set_event_loop` installed.
    fn get_event_loop() -> PyResult<Loop> {
        Loop::given_or_current(None)
    }

    fn get_running_loop() -> PyResult<Loop> {
        Loop::require_running()
    }

    fn _get_running_loop() -> Option<Loop> {
        Loop::running()
    }

    /// Wraps a coroutine in a task on the running loop.
    fn create_task(coro: &Value, ..options) -> PyResult {
        task::create(Loop::require_running()?, coro, options)
    }

    /// Returns a future as it is, and wraps any other awaitable in a task.
    fn ensure_future(coro_or_future: &Value, *, r#loop: OrNone<Loop>) -> PyResult {
        ensure_future(coro_or_future, r#loop.0)
    }

    fn current_task(r#loop: OrNone<Loop>) -> PyResult {
        Ok(r#loop.0.map_or_else(Loop::require_running, Ok)?.current_task.get())
    }

    /// Returns the set of a loop's unfinished tasks.
    fn all_tasks(r#loop: OrNone<Loop>) -> PyResult<Set> {
        let tasks = Set::default();
        tasks.extend_from(&unfinished_tasks(r#loop.0)?.into()).map(|()| tasks)
    }

    /// The same as a list, oldest first.
    fn _unfinished_tasks(event_loop: Loop, /) -> PyResult<Vec<Value>> {
        unfinished_tasks(Some(event_loop))
    }

    fn isfuture(obj: &Value) -> bool {
        obj.cast::<Future>().is_some()
    }

    fn iscoroutine(obj: &Value) -> bool {
        is_coroutine(obj)
    }

    fn iscoroutinefunction(func: Value) -> PyResult {
        let advice = "is deprecated and slated for removal in Python 3.16; use inspect.iscoroutinefunction() instead";
        warn(Exc::DeprecationWarning, &format!("'asyncio.iscoroutinefunction' {advice}"))?;
        call_method(&import("inspect")?, "iscoroutinefunction", &[func])
    }

    /// What `sleep` awaits. A timer whose future is cancelled is dropped, so it needs no cleaning up.
    fn _pause(delay: &Value, /) -> PyResult {
        if ops::test(OrderOp::LessEqual, delay, &0.into())? {
            return Ok(Turn { has_passed: Cell::new(false) }.into());
        }
        let (seconds, event_loop) = (to_f64(delay)?, Loop::require_running()?);
        if seconds.is_nan() {
            raise!(ValueError, "Invalid delay: NaN (not a number)");
        }
        let future = Value::from(Future::new(event_loop.clone()));
        event_loop.timers.borrow_mut().add(clock::monotonic() + seconds, future.clone());
        Ok(future)
    }
}

unsupported! { pub UNSUPPORTED:
    "threads": to_thread run_coroutine_threadsafe wrap_future;
    "processes": create_subprocess_exec create_subprocess_shell;
    "sockets": open_connection open_unix_connection start_server start_unix_server;
}

native_type! {
    /// Yields once, which lets the other tasks have a turn.
    #[py("_turn", module("asyncio"), methods(&[TURN, SELF_AWAITING]), iterator, send(send_slot::<Turn>), copy)]
    #[derive(Clone)]
    struct Turn { has_passed: Cell<bool> }
}

delegate_natives! { TURN for "_turn", Turn: }

impl Delegate for Turn {
    fn send(&self, _: Value) -> PyResult<Resumed> {
        Ok(if self.has_passed.replace(true) { Resumed::Returned(Value::NONE) } else { Resumed::Yielded(Value::NONE) })
    }
}
