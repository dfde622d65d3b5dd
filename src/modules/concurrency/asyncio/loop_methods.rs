//! What programs see of the loop.

use super::event_loop::{EventLoop, Loop};
use super::future::{Future, Waiter};
use super::handle::{Handle, timer_class};
use super::{functions, reporting, task, unsupported};
use crate::heap::Weak;
use crate::modules::concurrency::contextvars::Context;
use crate::runtime::call::is_callable;
use crate::runtime::clock;
use crate::runtime::import::import;
use crate::runtime::prelude::*;

type GivenContext<'a> = OrNone<&'a Obj<Context>>;

fn call_soon(this: &EventLoop, callback: Value, arguments: &[Value], context: GivenContext) -> PyResult {
    let handle = Value::from(Handle::new(callback, arguments, context.0, None));
    this.schedule(Waiter::native(handle.clone()), Value::NONE).map(|()| handle)
}

fn call_at(this: &EventLoop, when: f64, callback: Value, arguments: &[Value], context: GivenContext) -> PyResult {
    this.require_open()?;
    if when.is_nan() {
        raise!(ValueError, "Invalid delay: NaN (not a number)");
    }
    let handle = Instance::wrap(timer_class(), Handle::new(callback, arguments, context.0, Some(when)).into());
    this.timers.borrow_mut().add(when, handle.clone());
    Ok(handle)
}

fn run_until_complete(this: &Loop, awaitable: &Value) -> PyResult {
    this.require_startable()?;
    let value = functions::ensure_future(awaitable, Some(this.clone()))?;
    let future = Future::of(&value)?;
    future.add_waiter(&value, Waiter::native(this.clone().into()))?;
    let outcome = this.run_forever();
    future.remove_waiters(|waiter| waiter.target.is(this.as_value()));
    if !value.is(awaitable) {
        // The caller never saw this task, so it is not blamed for neglecting it.
        future.must_be_noticed.set(false);
    }
    outcome?;
    if !future.is_done() {
        raise!(RuntimeError, "Event loop stopped before Future completed.");
    }
    future.result()
}

fn callable_or_none(value: Value, refusal: &str) -> PyResult {
    if !value.is_none() && !is_callable(&value) {
        raise!(TypeError, "{refusal}, got {}", ops::repr(&value)?);
    }
    Ok(value)
}

natives! { pub EVENT_LOOP for "BaseEventLoop":
    #[new]
    fn new(.._args) -> EventLoop {
        EventLoop::default()
    }

    /// Runs until `stop` is called.
    fn run_forever(this: Loop) -> PyResult<()> {
        this.run_forever()
    }

    /// Runs until a future or coroutine is done, and returns its result.
    fn run_until_complete(this: Loop, future: &Value) -> PyResult {
        run_until_complete(&this, future)
    }

    /// Stops the loop once the callbacks that are ready have run.
    fn stop(this: &EventLoop) -> () {
        this.is_stopping.set(true);
    }

    fn close(this: &EventLoop) -> PyResult<()> {
        this.close()
    }

    fn is_running(this: &EventLoop) -> bool {
        this.is_running.get()
    }

    fn is_closed(this: &EventLoop) -> bool {
        this.is_closed.get()
    }

    /// Returns the time on the loop's clock, in seconds.
    fn time(this: &EventLoop) -> f64 {
        let _ = this;
        clock::monotonic()
    }

    /// Schedules a call for the loop's next pass.
    fn call_soon(this: &EventLoop, callback: Value, *arguments, context: GivenContext) -> PyResult {
        call_soon(this, callback, arguments, context)
    }

    fn call_soon_threadsafe(this: &EventLoop, callback: Value, *arguments, context: GivenContext) -> PyResult {
        call_soon(this, callback, arguments, context)
    }

    /// Schedules a call for `delay` seconds from now.
    fn call_later(this: &EventLoop, delay: f64, callback: Value, *arguments, context: GivenContext) -> PyResult {
        call_at(this, clock::monotonic() + delay, callback, arguments, context)
    }

    /// Schedules a call for a time on the loop's clock.
    fn call_at(this: &EventLoop, when: f64, callback: Value, *arguments, context: GivenContext) -> PyResult {
        call_at(this, when, callback, arguments, context)
    }

    fn create_future(this: Loop) -> Future {
        Future::new(this)
    }

    /// Wraps a coroutine in a task, which starts at the loop's next pass.
    fn create_task(this: Loop, coro: &Value, ..options) -> PyResult {
        task::create(this, coro, options)
    }

    fn get_task_factory(this: &EventLoop) -> Value {
        this.task_factory.get()
    }

    fn set_task_factory(this: &EventLoop, factory: Value) -> PyResult<()> {
        callable_or_none(factory, "task factory must be a callable or None").map(|it| this.task_factory.set(it))
    }

    fn get_exception_handler(this: &EventLoop) -> Value {
        this.exception_handler.get()
    }

    fn set_exception_handler(this: &EventLoop, handler: Value) -> PyResult<()> {
        callable_or_none(handler, "A callable object or None is expected").map(|it| this.exception_handler.set(it))
    }

    fn call_exception_handler(this: Loop, context: &Obj<Dict>) -> PyResult<()> {
        reporting::call_handler(&this, context)
    }

    fn default_exception_handler(this: &EventLoop, context: &Dict) -> PyResult<()> {
        let _ = this;
        reporting::log(context)
    }

    fn get_debug(this: &EventLoop) -> bool {
        this.is_debugging.get()
    }

    fn set_debug(this: &EventLoop, enabled: bool) -> () {
        this.is_debugging.set(enabled);
    }

    /// Returns a coroutine that closes the unfinished asynchronous generators.
    fn shutdown_asyncgens(this: Loop) -> PyResult {
        let alive: Vec<_> = this.async_generators.take().iter().filter_map(Weak::upgrade).collect();
        call_method(&import("asyncio")?, "_close_generators", &[this.into(), alive.into()])
    }

    /// Returns a coroutine that has nothing to wait for, as there are no executors.
    fn shutdown_default_executor(this: Loop, timeout: OrNone<f64>) -> PyResult {
        let _ = timeout;
        call_method(&import("asyncio")?, "_close_generators", &[this.into(), Tuple::empty()])
    }

    fn _note_generator(this: &EventLoop, generator: &Value, /) -> () {
        let mut known = this.async_generators.borrow_mut();
        if known.len() == known.capacity() {
            known.retain(Weak::is_alive);
            let survivors = known.len();
            known.reserve(survivors);
        }
        known.extend(Weak::new(generator));
    }

    fn _close_generator(this: Loop, generator: &Value, /) -> PyResult<()> {
        if !this.is_closed.get() {
            let closing = call_method(generator, "aclose", &[])?;
            call_soon(&this, get_attr(this.as_value(), "create_task")?, &[closing], OrNone(None))?;
        }
        Ok(())
    }

    #[getter]
    fn _main_task(this: &EventLoop) -> Value {
        this.main_task.get()
    }

    #[setter]
    fn _main_task(this: &EventLoop, task: Value, /) -> () {
        this.main_task.set(task);
    }

    fn __repr__(this: This<EventLoop>) -> PyResult<String> {
        let show = |flag: &Cell<bool>| ops::repr(&flag.get().into());
        let (running, closed, debug) = (show(&this.is_running)?, show(&this.is_closed)?, show(&this.is_debugging)?);
        Ok(format!("<{} running={running} closed={closed} debug={debug}>", this.value.class().name()))
    }
}

unsupported! { pub UNSUPPORTED:
    "threads": run_in_executor set_default_executor;
    "processes": subprocess_exec subprocess_shell connect_read_pipe connect_write_pipe;
    "signal handlers": add_signal_handler remove_signal_handler;
    "sockets": add_reader add_writer remove_reader remove_writer create_connection create_server
        create_datagram_endpoint create_unix_connection create_unix_server getaddrinfo getnameinfo
        sock_accept sock_connect sock_recv sock_sendall;
}
