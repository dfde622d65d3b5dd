//! `queue`. There are no threads, so nothing can end a wait: one with no timeout raises instead of hanging.

use super::collections::Deque;
use super::heapq::Heap;
use super::support::{exception_class, lazy_classes, open_class, raise_class};
use crate::runtime::clock;
use crate::runtime::import::ModuleDef;
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    classes: &[empty, full, shut_down, queue, lifo_queue, priority_queue, class_of::<SimpleQueue>],
    ..ModuleDef::named("queue")
};

lazy_classes! {
    empty = exception_class("_queue", "Empty", Exc::Exception);
    full = exception_class("queue", "Full", Exc::Exception);
    shut_down = exception_class("queue", "ShutDown", Exc::Exception);
    queue = open_class("queue", "Queue", Class::object(), &[QUEUE, FIRST_IN, CLASS_GETITEM]);
    lifo_queue = open_class("queue", "LifoQueue", queue(), &[LAST_IN]);
    priority_queue = open_class("queue", "PriorityQueue", queue(), &[LOWEST]);
}

/// Declares the methods that decide the order of one kind of queue.
macro_rules! storage {
    ($table:ident, $blank:ty, |$store:ident, $item:ident| $put:expr, $get:expr) => {
        natives! { $table for "Queue":
            fn _init(this: &Value, _maxsize: &Value, /) -> PyResult<()> {
                set_attr(this, "queue", <$blank>::default())
            }

            fn _put(this: &Value, $item: Value, /) -> PyResult<()> {
                let $store = &get_attr(this, "queue")?;
                $put.map(drop)
            }

            fn _get(this: &Value) -> PyResult {
                let $store = &get_attr(this, "queue")?;
                $get
            }
        }
    };
}
storage!(FIRST_IN, Deque, |store, item| call_method(store, "append", &[item]), call_method(store, "popleft", &[]));
storage!(LAST_IN, List, |store, item| call_method(store, "append", &[item]), call_method(store, "pop", &[]));
storage!(LOWEST, List, |store, item| as_heap(store)?.push(item), as_heap(store)?.pop());

fn as_heap(store: &Value) -> PyResult<Heap<'_>> {
    let Some(list) = store.cast::<List>() else { raise!(TypeError, "a priority queue's items must be in a list") };
    Ok(Heap { list, largest_first: false })
}

fn endless_wait(method: &str) -> Raised {
    Exc::RuntimeError.raise(format!("{method}() would wait for ever: pykont has no threads that could end the wait"))
}

/// What comes of waiting for room or for an item.
fn fail_after_waiting(method: &str, block: bool, timeout: Option<f64>, failure: &Obj<Class>) -> Raised {
    let waited = match timeout {
        _ if !block => Ok(()),
        None => Err(endless_wait(method)),
        Some(seconds) if seconds < 0.0 => Err(Exc::ValueError.raise("'timeout' must be a non-negative number")),
        Some(seconds) => clock::sleep(seconds),
    };
    waited.map_or_else(|raised| raised, |()| raise_class(failure))
}

fn size(queue: &Value) -> PyResult {
    call_method(queue, "_qsize", &[])
}

fn is_full(queue: &Value) -> PyResult<bool> {
    let limit = get_attr(queue, "maxsize")?;
    Ok(ops::test(OrderOp::Less, &0.into(), &limit)? && ops::test(OrderOp::LessEqual, &limit, &size(queue)?)?)
}

fn is_shut_down(queue: &Value) -> PyResult<bool> {
    ops::is_true(&get_attr(queue, "is_shutdown")?)
}

fn unfinished(queue: &Value) -> PyResult<i64> {
    crate::runtime::numbers::to_i64(&get_attr(queue, "unfinished_tasks")?)
}

fn add_unfinished(queue: &Value, change: i64) -> PyResult<()> {
    set_attr(queue, "unfinished_tasks", unfinished(queue)?.saturating_add(change).max(0))
}

natives! { QUEUE for "Queue":
    fn __init__(this: &Value, maxsize: Value = 0.into()) -> PyResult<()> {
        set_attr(this, "maxsize", &maxsize)?;
        call_method(this, "_init", &[maxsize])?;
        set_attr(this, "unfinished_tasks", 0)?;
        set_attr(this, "is_shutdown", false)
    }

    fn _qsize(this: &Value) -> PyResult<usize> {
        ops::len(&get_attr(this, "queue")?)
    }

    fn qsize(this: &Value) -> PyResult {
        size(this)
    }

    fn empty(this: &Value) -> PyResult<bool> {
        Ok(!ops::is_true(&size(this)?)?)
    }

    fn full(this: &Value) -> PyResult<bool> {
        is_full(this)
    }

    /// Adds an item.
    fn put(this: &Value, item: Value, block: bool = true, timeout: OrNone<f64>) -> PyResult<()> {
        if is_shut_down(this)? {
            return Err(raise_class(shut_down()));
        }
        if is_full(this)? {
            return Err(fail_after_waiting("put", block, timeout.0, full()));
        }
        call_method(this, "_put", &[item])?;
        add_unfinished(this, 1)
    }

    /// Removes and returns the next item.
    fn get(this: &Value, block: bool = true, timeout: OrNone<f64>) -> PyResult {
        if ops::is_true(&size(this)?)? {
            return call_method(this, "_get", &[]);
        }
        Err(if is_shut_down(this)? {
            raise_class(shut_down())
        } else {
            fail_after_waiting("get", block, timeout.0, empty())
        })
    }

    fn put_nowait(this: &Value, item: Value) -> PyResult {
        call_method(this, "put", &[item, Value::FALSE])
    }

    fn get_nowait(this: &Value) -> PyResult {
        call_method(this, "get", &[Value::FALSE])
    }

    /// Says that the work on one item is complete.
    fn task_done(this: &Value) -> PyResult<()> {
        if unfinished(this)? <= 0 {
            raise!(ValueError, "task_done() called too many times");
        }
        add_unfinished(this, -1)
    }

    fn join(this: &Value) -> PyResult<()> {
        if unfinished(this)? > 0 { Err(endless_wait("join")) } else { Ok(()) }
    }

    /// Refuses further items and, if `immediate`, discards those that are waiting.
    fn shutdown(this: &Value, immediate: bool = false) -> PyResult<()> {
        set_attr(this, "is_shutdown", true)?;
        while immediate && ops::is_true(&size(this)?)? {
            tick()?;
            call_method(this, "_get", &[])?;
            add_unfinished(this, -1)?;
        }
        Ok(())
    }
}

native_type! {
    #[py("SimpleQueue", module("_queue"), methods(&[SIMPLE_QUEUE, CLASS_GETITEM]), subclassable, copy)]
    #[derive(Clone, Default)]
    struct SimpleQueue { items: RefCell<std::collections::VecDeque<Value>> }
}

natives! { SIMPLE_QUEUE for "SimpleQueue":
    #[new]
    fn new() -> SimpleQueue {
        SimpleQueue::default()
    }

    /// Adds an item. There is always room, so it never waits.
    fn put(this: &SimpleQueue, item: Value, block: Option<bool>, timeout: OrNone<f64>) -> () {
        let _ = (block, timeout);
        this.items.borrow_mut().push_back(item);
    }

    fn put_nowait(this: &SimpleQueue, item: Value) -> () {
        this.items.borrow_mut().push_back(item);
    }

    fn get(this: &SimpleQueue, block: bool = true, timeout: OrNone<f64>) -> PyResult {
        let item = this.items.borrow_mut().pop_front();
        item.ok_or_else(|| fail_after_waiting("get", block, timeout.0, empty()))
    }

    fn get_nowait(this: &SimpleQueue) -> PyResult {
        this.items.borrow_mut().pop_front().ok_or_else(|| raise_class(empty()))
    }

    fn qsize(this: &SimpleQueue) -> usize {
        this.items.borrow().len()
    }

    fn empty(this: &SimpleQueue) -> bool {
        this.items.borrow().is_empty()
    }
}
