//! All of `Queue` but its coroutines, which are in `_core.py`.

use std::collections::VecDeque;

use super::event_loop::Loop;
use super::future::{Future, Status};
use crate::modules::data::collections::Deque;
use crate::modules::data::support::{exception_class, lazy_classes, raise_class};
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

lazy_classes! {
    pub empty_error = exception_class("asyncio.queues", "QueueEmpty", Exc::Exception);
    pub full_error = exception_class("asyncio.queues", "QueueFull", Exc::Exception);
    pub shut_down_error = exception_class("asyncio.queues", "QueueShutDown", Exc::Exception);
}

traced! {
    /// The futures of waiting tasks, in order of arrival.
    #[derive(Default)]
    struct Line { futures: RefCell<VecDeque<Gc<Future>>> }
}

impl Line {
    fn join(&self) -> PyResult<Gc<Future>> {
        let future = Gc::new(Future::new(Loop::require_running()?));
        self.futures.borrow_mut().push_back(future.clone());
        Ok(future)
    }

    /// False if nobody was waiting.
    #[inline]
    fn wake_one(&self) -> PyResult<bool> {
        let next = std::iter::from_fn(|| self.futures.borrow_mut().pop_front()).find(|future| !future.is_done());
        next.map_or(Ok(false), |future| future.set_result(future.as_value(), Value::NONE).map(|()| true))
    }

    fn wake_all(&self) -> PyResult<()> {
        while self.wake_one()? {}
        Ok(())
    }

    /// A task that was woken and then cancelled passes its turn on, if there is still `reason` to.
    fn leave(&self, future: &Obj<Future>, reason: bool) -> PyResult<()> {
        if future.status.get() == Status::Succeeded {
            return if reason { self.wake_one().map(drop) } else { Ok(()) };
        }
        let mut futures = self.futures.borrow_mut();
        futures.iter().position(|waiting| waiting.is(future)).map(|at| futures.remove(at));
        Ok(())
    }
}

native_type! {
    #[py("_QueueCore", module("asyncio"), methods(&[QUEUE, CLASS_GETITEM]), subclassable)]
    #[derive(Default)]
    pub struct QueueCore {
        items: ValueCell,
        limit: Cell<i64>,
        /// Whether its class overrides `_put` or `_get`.
        has_own_order: Cell<bool>,
        getters: Line,
        putters: Line,
        joiners: Line,
        unfinished: Cell<usize>,
        is_shut_down: Cell<bool>,
    }
}

impl QueueCore {
    #[inline]
    fn len(&self) -> PyResult<usize> {
        let items = self.items.get();
        items.exact::<Deque>().map_or_else(|| ops::len(&items), |deque| Ok(deque.len()))
    }

    #[inline]
    fn is_full(&self) -> PyResult<bool> {
        Ok(self.limit.get() > 0 && self.len()? as i64 >= self.limit.get())
    }

    #[inline]
    fn require_open(&self) -> PyResult<()> {
        if self.is_shut_down.get() { Err(raise_class(shut_down_error())) } else { Ok(()) }
    }

    #[inline]
    fn push(&self, item: Value) -> PyResult<()> {
        let items = self.items.get();
        match items.exact::<Deque>() {
            Some(deque) => deque.push(item, false),
            None => call_method(&items, "append", &[item]).map(drop),
        }
    }

    #[inline]
    fn pop(&self) -> PyResult {
        let items = self.items.get();
        items.exact::<Deque>().map_or_else(|| call_method(&items, "popleft", &[]), |deque| deque.pop(true))
    }

    fn finish(&self, count: usize) -> PyResult<()> {
        self.unfinished.update(|unfinished| unfinished.saturating_sub(count));
        if self.unfinished.get() == 0 { self.joiners.wake_all() } else { Ok(()) }
    }
}

#[inline]
fn take(queue: &This<QueueCore>) -> PyResult {
    if queue.has_own_order.get() { call_method(queue.value, "_get", &[]) } else { queue.pop() }
}

fn summary(queue: &QueueCore) -> PyResult<String> {
    let mut text = format!("maxsize={}", queue.limit.get());
    if queue.len()? > 0 {
        text += &format!(" _queue={}", ops::repr(&ops::collect(&queue.items.get())?.into())?);
    }
    for (name, line) in [("_getters", &queue.getters), ("_putters", &queue.putters)] {
        if let count @ 1.. = line.futures.borrow().len() {
            text += &format!(" {name}[{count}]");
        }
    }
    if let count @ 1.. = queue.unfinished.get() {
        text += &format!(" tasks={count}");
    }
    Ok(text + if queue.is_shut_down.get() { " shutdown" } else { "" })
}

natives! { QUEUE for "Queue":
    #[new]
    fn new(.._args) -> QueueCore {
        QueueCore::default()
    }

    fn __init__(this: This<QueueCore>, maxsize: Index = Index(0)) -> PyResult<()> {
        let method = |class: &Obj<Class>, name| Value::from(class.lookup(name));
        let overrides = |name| !method(this.value.class(), name).is(&method(class_of::<QueueCore>(), name));
        this.has_own_order.set(overrides("_put") || overrides("_get"));
        this.limit.set(maxsize.0);
        call_method(this.value, "_init", &[maxsize.0.into()]).map(drop)
    }

    fn _init(this: &QueueCore, _maxsize: &Value, /) -> () {
        this.items.set(Deque::default().into());
    }

    fn _put(this: &QueueCore, item: Value, /) -> PyResult<()> {
        this.push(item)
    }

    fn _get(this: &QueueCore) -> PyResult {
        this.pop()
    }

    #[getter]
    fn _queue(this: &QueueCore) -> Value {
        this.items.get()
    }

    #[setter]
    fn _queue(this: &QueueCore, items: Value, /) -> () {
        this.items.set(items);
    }

    #[getter]
    fn maxsize(this: &QueueCore) -> i64 {
        this.limit.get()
    }

    fn qsize(this: &QueueCore) -> PyResult<usize> {
        this.len()
    }

    fn empty(this: &QueueCore) -> PyResult<bool> {
        Ok(this.len()? == 0)
    }

    fn full(this: &QueueCore) -> PyResult<bool> {
        this.is_full()
    }

    /// Adds an item, or raises QueueFull.
    fn put_nowait(this: This<QueueCore>, item: Value) -> PyResult<()> {
        this.require_open()?;
        if this.is_full()? {
            return Err(raise_class(full_error()));
        }
        if this.has_own_order.get() { drop(call_method(this.value, "_put", &[item])?) } else { this.push(item)? }
        this.unfinished.update(|count| count + 1);
        this.getters.wake_one().map(drop)
    }

    /// Removes and returns the next item, or raises QueueEmpty.
    fn get_nowait(this: This<QueueCore>) -> PyResult {
        if this.len()? == 0 {
            this.require_open()?;
            return Err(raise_class(empty_error()));
        }
        let item = take(&this)?;
        this.putters.wake_one().map(|_| item)
    }

    /// Says that the work on one item is complete.
    fn task_done(this: &QueueCore) -> PyResult<()> {
        if this.unfinished.get() == 0 {
            raise!(ValueError, "task_done() called too many times");
        }
        this.finish(1)
    }

    /// Refuses further items and, if `immediate`, discards those that are waiting.
    fn shutdown(this: This<QueueCore>, immediate: bool = false) -> PyResult<()> {
        this.is_shut_down.set(true);
        if immediate {
            let count = this.len()?;
            (0..count).try_for_each(|_| take(&this).map(drop))?;
            this.finish(count)?;
        }
        this.getters.wake_all()?;
        this.putters.wake_all()
    }

    /// The future to await before putting, or None if there is room.
    fn _wait_for_room(this: &QueueCore) -> PyResult<Option<Gc<Future>>> {
        this.is_full()?.then(|| this.require_open().and_then(|()| this.putters.join())).transpose()
    }

    /// The future to await before getting, or None if there is an item.
    fn _wait_for_item(this: &QueueCore) -> PyResult<Option<Gc<Future>>> {
        (this.len()? == 0).then(|| this.require_open().and_then(|()| this.getters.join())).transpose()
    }

    /// The future to await for all work to be done, or None if it is.
    fn _wait_for_work(this: &QueueCore) -> PyResult<Option<Gc<Future>>> {
        (this.unfinished.get() > 0).then(|| this.joiners.join()).transpose()
    }

    fn _stop_putting(this: &QueueCore, turn: &Obj<Future>, /) -> PyResult<()> {
        this.putters.leave(turn, !this.is_full()?)
    }

    fn _stop_getting(this: &QueueCore, turn: &Obj<Future>, /) -> PyResult<()> {
        this.getters.leave(turn, this.len()? > 0)
    }

    fn __repr__(this: This<QueueCore>) -> PyResult<String> {
        Ok(format!("<{} at {} {}>", this.value.class().name(), ops::address(this.value), summary(&this)?))
    }

    fn __str__(this: This<QueueCore>) -> PyResult<String> {
        Ok(format!("<{} {}>", this.value.class().name(), summary(&this)?))
    }
}
