//! A future that runs a coroutine, one step between each two waits.

use super::event_loop::Loop;
use super::future::{Future, Status, Waiter, future_subtype, new_cancelled_error};
use super::{cancelled_error, ends_program};
use crate::modules::concurrency::contextvars::Context;
use crate::runtime::coroutine::events::{Event, listener};
use crate::runtime::error::{ExceptionState, Traceback};
use crate::runtime::exec::{Coroutine, Generator, Resumed, State, generator};
use crate::runtime::import::import;
use crate::runtime::prelude::*;

native_type! {
    #[py(
        "Task", module("_asyncio"), methods(&[TASK]), base(class_of::<Future>), inner(Task::future_in),
        subclassable, dict, finaliser,
    )]
    pub struct Task {
        pub future: Gc<Future>,
        pub coroutine: ValueCell,
        context: OnceCell<Gc<Context>>,
        /// A string, or the number in its default name.
        name: ValueCell,
        /// Orders tasks by age.
        pub number: u64,
        /// The future that it is waiting for, or `None`.
        pub awaited: ValueCell,
        /// The message of a cancellation that its next step must deliver; unbound if there is none.
        pending_cancel: ValueCell,
        pub cancel_requests: Cell<usize>,
        place_in_loop: Cell<usize>,
    }
}
future_subtype!(Task);

pub fn is_coroutine(value: &Value) -> bool {
    value.exact::<Coroutine>().is_some()
        || ["__await__", "send", "throw", "close"].into_iter().all(|name| value.class().lookup(name).is_some())
}

impl Task {
    fn blank() -> Task {
        thread_local!(static CREATED: Cell<u64> = const { Cell::new(0) });
        CREATED.set(CREATED.get() + 1);
        Task {
            future: Gc::new(Future::new(None)),
            coroutine: ValueCell::default(),
            context: OnceCell::new(),
            name: ValueCell::default(),
            number: CREATED.get(),
            awaited: ValueCell::default(),
            pending_cancel: ValueCell::unbound(),
            cancel_requests: Cell::new(0),
            place_in_loop: Cell::new(usize::MAX),
        }
    }

    pub fn name(&self) -> Value {
        let name = self.name.get();
        name.small_int().map_or(name, |serial| format!("Task-{serial}").into())
    }

    fn leave_loop(&self, this: &Value, event_loop: &Loop) {
        let (mut tasks, at) = (event_loop.tasks.borrow_mut(), self.place_in_loop.get());
        if tasks.get(at).is_some_and(|listed| listed.is(this)) {
            tasks.swap_remove(at);
            tasks.get(at).and_then(Value::cast::<Task>).inspect(|moved| moved.place_in_loop.set(at));
        }
    }
}

#[derive(Default)]
struct Options<'a> {
    name: Option<&'a Value>,
    context: Option<&'a Obj<Context>>,
    starts_eagerly: bool,
}

fn start(task: &This<Task>, event_loop: Loop, coroutine: &Value, options: Options) -> PyResult<()> {
    thread_local!(static UNNAMED: Cell<i64> = const { Cell::new(0) });
    if !is_coroutine(coroutine) {
        raise!(TypeError, "a coroutine was expected, got {}", ops::repr(coroutine)?);
    }
    event_loop.require_open()?;
    if task.context.set(Context::given_or_copy(options.context)).is_err() {
        raise!(RuntimeError, "a task is initialised only once");
    }
    UNNAMED.set(UNNAMED.get() + i64::from(options.name.is_none()));
    task.name.set(options.name.map(ops::str).transpose()?.map_or_else(|| UNNAMED.get().into(), Value::from));
    task.coroutine.set(coroutine.clone());
    task.future.attach(event_loop.clone());
    task.future.must_be_noticed.set(true);
    task.place_in_loop.set(event_loop.tasks.borrow().len());
    event_loop.tasks.borrow_mut().push(task.value.clone());
    if let Some(listener) = listener() {
        listener(Event::TaskCreated { coroutine, name: task.name().as_str().unwrap_or_default() });
    }
    if options.starts_eagerly && event_loop.is_running.get() {
        return wake(task, &Value::NONE);
    }
    event_loop.schedule(Waiter::native(task.value.clone()), Value::NONE)
}

/// `loop.create_task`
pub fn create(event_loop: Loop, coroutine: &Value, options: Args) -> PyResult {
    let factory = event_loop.task_factory.get();
    if options.values.is_empty() && factory.is_none() {
        let task = Gc::new(Task::blank());
        start(&This { value: task.as_value(), object: &task }, event_loop, coroutine, Options::default())?;
        return Ok(task.into());
    }
    if !factory.is_none() {
        return options
            .with_first(coroutine, |args| args.with_first(&event_loop.into(), |args| call_with(&factory, args)));
    }
    let values = [std::slice::from_ref(coroutine), options.values, &[event_loop.into()]].concat();
    let names = [options.names, &["loop".into()]].concat();
    call_with(&class_of::<Task>().into(), Args { values: &values, names: &names })
}

/// Runs a task's next step. `cause` is the future that it waited for, an exception to throw, or `None`.
#[inline]
pub fn wake(task: &This<Task>, cause: &Value) -> PyResult<()> {
    let (event_loop, Some(context)) = (task.future.event_loop()?, task.context.get()) else { return Ok(()) };
    let mut exception = match cause.cast::<Future>() {
        Some(future) if future.status.get() == Status::Succeeded => None,
        Some(future) => future.result().err().map(Raised::take),
        None => Some(cause.clone()).filter(|cause| !cause.is_none()),
    };
    if let Some(message) = task.pending_cancel.take().bound() {
        exception.take_if(|exception| !exception.is_instance(cancelled_error()));
        exception.get_or_insert_with(|| new_cancelled_error(message));
    }
    task.awaited.set(Value::NONE);
    let outer = event_loop.current_task.replace(task.value.clone());
    let result = context.run(|| match resume(&task.coroutine.get(), exception) {
        Ok(Resumed::Yielded(value)) => wait_for(task, &event_loop, value),
        Ok(Resumed::Returned(value)) => finish(task, &event_loop, Ok(value)),
        Err(raised) => finish(task, &event_loop, Err(raised.take())),
    });
    event_loop.current_task.set(outer);
    result
}

#[inline]
fn resume(coroutine: &Value, exception: Option<Value>) -> PyResult<Resumed> {
    match (exception, generator::frame_of(coroutine)) {
        (None, _) => generator::send_to(coroutine, Value::NONE),
        (Some(exception), Some(frame)) => generator::throw(frame, exception),
        (Some(exception), None) => generator::from_protocol(call_method(coroutine, "throw", &[exception])),
    }
}

fn finish(task: &This<Task>, event_loop: &Loop, outcome: Result<Value, Value>) -> PyResult<()> {
    task.leave_loop(task.value, event_loop);
    match (outcome, task.pending_cancel.take().bound()) {
        (Ok(result), None) => task.future.set_result(task.value, result),
        (Ok(_), Some(message)) => task.future.cancel(task.value, message, Value::NONE).map(drop),
        (Err(error), _) if error.is_instance(cancelled_error()) => {
            task.future.cancel(task.value, Value::NONE, error).map(drop)
        }
        (Err(error), _) => {
            task.future.set_exception(task.value, error.clone())?;
            if ends_program(&error) { Err(Raised::again(error)) } else { Ok(()) }
        }
    }
}

/// Acts on what the coroutine handed up: a future, or `None` to let the other tasks have a turn.
#[inline]
fn wait_for(task: &This<Task>, event_loop: &Loop, yielded: Value) -> PyResult<()> {
    let waiter = Waiter::native(task.value.clone());
    let is_proper = |future: &&Obj<Future>| future.belongs_to(event_loop) && future.is_blocking.get();
    let Some(future) = yielded.cast::<Future>().filter(is_proper).filter(|_| !yielded.is(task.value)) else {
        let complaint = if yielded.is_none() { yielded } else { bad_yield(task.value, event_loop, &yielded)? };
        return event_loop.schedule(waiter, complaint);
    };
    future.is_blocking.set(false);
    future.add_waiter(&yielded, waiter)?;
    task.awaited.set(yielded.clone());
    if let Some(message) = task.pending_cancel.get().bound()
        && cancel(&yielded, message)?
    {
        task.pending_cancel.set(Value::UNBOUND);
    }
    Ok(())
}

#[cold]
fn bad_yield(task: &Value, event_loop: &Loop, yielded: &Value) -> PyResult {
    let (shown_task, shown) = (ops::repr(task)?, ops::repr(yielded)?);
    let message = match yielded.cast::<Future>() {
        Some(future) if !future.belongs_to(event_loop) => {
            format!("Task {shown_task} got Future {shown} attached to a different loop")
        }
        Some(future) if future.is_blocking.replace(false) => format!("Task cannot await on itself: {shown_task}"),
        Some(_) => format!("yield was used instead of yield from in task {shown_task} with {shown}"),
        None if yielded.exact::<Generator>().is_some() => {
            format!("yield was used instead of yield from for generator in task {shown_task} with {shown}")
        }
        None => format!("Task got bad yield: {shown}"),
    };
    Ok(Exc::RuntimeError.with([message.into()]))
}

/// Calls a future's `cancel`, whichever kind of future it is.
pub fn cancel(future: &Value, message: Value) -> PyResult<bool> {
    guard_depth()?;
    ops::is_true(&call_method(future, "cancel", &[message])?)
}

/// The frame that it is paused in, or the frames that its exception passed through.
fn frames(task: &Task) -> Vec<Value> {
    let coroutine = task.coroutine.get();
    if let Some(frame) = generator::frame_of(&coroutine).filter(|frame| frame.state() != State::Finished) {
        return vec![frame.into()];
    }
    let first = task.future.failure().and_then(|error| Some(error.cast::<ExceptionState>()?.traceback.get()));
    let entries = std::iter::successors(first, |entry| Some(entry.exact::<Traceback>()?.next.get()));
    entries.filter_map(|entry| Some(entry.exact::<Traceback>()?.frame.to_value())).collect()
}

natives! { TASK for "Task":
    #[new]
    fn new(.._args) -> Task {
        Task::blank()
    }

    fn __init__(
        this: This<Task>, coro: &Value, *, r#loop: OrNone<Loop>, name: OrNone<&Value>,
        context: OrNone<&Obj<Context>>, eager_start: bool = false
    ) -> PyResult<()> {
        let options = Options { name: name.0, context: context.0, starts_eagerly: eager_start };
        start(&this, Loop::given_or_current(r#loop.0)?, coro, options)
    }

    /// Asks it to stop, by raising CancelledError where it waits. Returns False if it was already done.
    fn cancel(this: &Task, msg: Value = Value::NONE) -> PyResult<bool> {
        if this.future.is_done() {
            this.future.must_be_noticed.set(false);
            return Ok(false);
        }
        this.cancel_requests.update(|count| count + 1);
        let awaited = this.awaited.get();
        if awaited.is_none() || !cancel(&awaited, msg.clone())? {
            this.pending_cancel.set(msg);
        }
        Ok(true)
    }

    /// Returns how many requests to cancel it are outstanding.
    fn cancelling(this: &Task) -> usize {
        this.cancel_requests.get()
    }

    /// Withdraws one request to cancel it, and returns how many remain.
    fn uncancel(this: &Task) -> usize {
        if this.cancel_requests.replace(this.cancel_requests.get().saturating_sub(1)) == 1 {
            this.pending_cancel.set(Value::UNBOUND);
        }
        this.cancel_requests.get()
    }

    fn get_coro(this: &Task) -> Value {
        this.coroutine.get()
    }

    fn get_context(this: &Task) -> Option<Gc<Context>> {
        this.context.get().cloned()
    }

    fn get_name(this: &Task) -> Value {
        this.name()
    }

    fn set_name(this: &Task, name: &Value, /) -> PyResult<()> {
        ops::str(name).map(|name| this.name.set(name.into()))
    }

    fn get_stack(this: &Task, *, limit: OrNone<Index>) -> Vec<Value> {
        frames(this).into_iter().take(limit.0.map_or(usize::MAX, |limit| limit.0.max(0) as usize)).collect()
    }

    fn print_stack(this: Value, *, limit: Option<Value>, file: Option<Value>) -> PyResult {
        call_method(&import("asyncio")?, "_print_stack", &[this, limit.into(), file.into()])
    }

    fn set_result(this: &Task, _result: &Value, /) -> PyResult {
        let _ = this;
        raise!(RuntimeError, "Task does not support set_result operation")
    }

    fn set_exception(this: &Task, _exception: &Value, /) -> PyResult {
        let _ = this;
        raise!(RuntimeError, "Task does not support set_exception operation")
    }
}
