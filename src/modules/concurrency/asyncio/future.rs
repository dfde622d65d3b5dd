//! A result that is not ready yet.

use super::event_loop::Loop;
use super::{cancelled_error, describe, invalid_state, reporting};
use crate::modules::concurrency::contextvars::Context;
use crate::runtime::class::LazyDict;
use crate::runtime::coroutine::{Delegate, delegate_natives, send_slot};
use crate::runtime::error::{ExceptionState, instantiate, new_exception};
use crate::runtime::exec::Resumed;
use crate::runtime::native::{Finalise, HasDict};
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

traced! {
    /// Something to run when a future is done: a callback in its context, or with no context an object that
    /// the loop knows how to wake.
    #[derive(Clone)]
    pub struct Waiter { pub target: Value, pub context: Option<Gc<Context>> }
}

impl Waiter {
    #[inline]
    pub fn native(target: Value) -> Waiter {
        Waiter { target, context: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Pending,
    Cancelled,
    Succeeded,
    Failed,
}

traced! {
    /// Most futures have one waiter, which then needs no allocation.
    #[derive(Default)]
    struct Waiters { first: Option<Waiter>, others: Vec<Waiter> }
}

native_type! {
    #[py("Future", module("_asyncio"), methods(&[FUTURE, CLASS_GETITEM]), subclassable, dict, finaliser)]
    pub struct Future {
        event_loop: RefCell<Option<Loop>>,
        pub status: Cell<Status>,
        /// The result, the exception, or the message that it was cancelled with.
        pub outcome: ValueCell,
        /// If it failed, the traceback that each `raise` starts from. If a task was cancelled, the
        /// `CancelledError` that ended it, until that is raised again.
        evidence: ValueCell,
        waiters: RefCell<Waiters>,
        /// Set while it is being handed up to a task, which tells an `await` from a stray `yield`.
        pub is_blocking: Cell<bool>,
        /// Whether dropping it should be reported, because nobody has seen its exception or its task's end.
        pub must_be_noticed: Cell<bool>,
        pub dict: LazyDict,
    }
}

impl HasDict for Future {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

pub fn new_cancelled_error(message: Value) -> Value {
    new_exception(cancelled_error(), if message.is_none() { Tuple::empty() } else { Tuple::of([message]) })
}

/// The methods that take `this` need the object that programs see, which callbacks receive.
impl Future {
    #[inline]
    pub fn new(event_loop: impl Into<Option<Loop>>) -> Future {
        Future {
            event_loop: RefCell::new(event_loop.into()),
            status: Cell::new(Status::Pending),
            outcome: ValueCell::default(),
            evidence: ValueCell::default(),
            waiters: RefCell::default(),
            is_blocking: Cell::new(false),
            must_be_noticed: Cell::new(false),
            dict: LazyDict::default(),
        }
    }

    #[inline]
    pub fn of(value: &Value) -> PyResult<&Obj<Future>> {
        value.cast().ok_or_else(|| Exc::TypeError.raise(format!("a future is required, not {}", value.type_name())))
    }

    #[inline]
    pub fn event_loop(&self) -> PyResult<Loop> {
        self.event_loop.borrow().clone().ok_or_else(|| Exc::RuntimeError.raise("Future object is not initialized."))
    }

    pub fn attach(&self, event_loop: Loop) {
        self.event_loop.replace(Some(event_loop));
    }

    #[inline]
    pub fn belongs_to(&self, event_loop: &Loop) -> bool {
        self.event_loop.borrow().as_ref().is_some_and(|own| own.as_value().is(event_loop.as_value()))
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.status.get() != Status::Pending
    }

    /// Its exception, without counting that as noticing it.
    pub fn failure(&self) -> Option<Value> {
        (self.status.get() == Status::Failed).then(|| self.outcome.get())
    }

    #[inline]
    pub fn add_waiter(&self, this: &Value, waiter: Waiter) -> PyResult<()> {
        if self.is_done() {
            return self.event_loop()?.schedule(waiter, this.clone());
        }
        match &mut *self.waiters.borrow_mut() {
            Waiters { first: first @ None, others } if others.is_empty() => *first = Some(waiter),
            Waiters { others, .. } => others.push(waiter),
        }
        Ok(())
    }

    pub fn waiters(&self) -> Vec<Waiter> {
        let waiters = self.waiters.borrow();
        waiters.first.iter().chain(&waiters.others).cloned().collect()
    }

    /// `matches` must not run Python.
    pub fn remove_waiters(&self, matches: impl Fn(&Waiter) -> bool) {
        let mut waiters = self.waiters.borrow_mut();
        waiters.first.take_if(|waiter| matches(waiter));
        waiters.others.retain(|waiter| !matches(waiter));
    }

    #[inline]
    fn settle(&self, this: &Value, status: Status, outcome: Value, evidence: Value) -> PyResult<()> {
        let event_loop = self.event_loop()?;
        if self.is_done() {
            return Err(invalid_state("invalid state"));
        }
        self.status.set(status);
        self.outcome.set(outcome);
        self.evidence.set(evidence);
        self.must_be_noticed.set(status == Status::Failed);
        let Waiters { first, others } = self.waiters.take();
        first.into_iter().chain(others).try_for_each(|waiter| event_loop.schedule(waiter, this.clone()))
    }

    #[inline]
    pub fn set_result(&self, this: &Value, result: Value) -> PyResult<()> {
        self.settle(this, Status::Succeeded, result, Value::NONE)
    }

    pub fn set_exception(&self, this: &Value, exception: Value) -> PyResult<()> {
        let traceback = exception.cast::<ExceptionState>().map(|state| state.traceback.get());
        self.settle(this, Status::Failed, exception, traceback.into())
    }

    /// `error` is the exception that ended a task, or `None`. False if it was done already.
    pub fn cancel(&self, this: &Value, message: Value, error: Value) -> PyResult<bool> {
        self.must_be_noticed.set(false);
        if self.is_done() { Ok(false) } else { self.settle(this, Status::Cancelled, message, error).map(|()| true) }
    }

    /// For a cancelled future.
    pub fn cancelled_error(&self) -> Value {
        let original = self.evidence.replace(Value::NONE);
        if original.is_none() { new_cancelled_error(self.outcome.get()) } else { original }
    }

    #[inline]
    pub fn result(&self) -> PyResult {
        match self.status.get() {
            Status::Succeeded => Ok(self.outcome.get()),
            Status::Pending => Err(invalid_state("Result is not set.")),
            Status::Cancelled => Err(Raised::new(self.cancelled_error())),
            Status::Failed => {
                let exception = self.outcome.get();
                self.must_be_noticed.set(false);
                exception.cast::<ExceptionState>().inspect(|state| state.traceback.set(self.evidence.get()));
                Err(Raised::new(exception))
            }
        }
    }

    pub fn exception(&self) -> PyResult<Option<Value>> {
        match self.status.get() {
            Status::Pending => Err(invalid_state("Exception is not set.")),
            Status::Cancelled => Err(Raised::new(self.cancelled_error())),
            Status::Succeeded | Status::Failed => {
                self.must_be_noticed.set(false);
                Ok(self.failure())
            }
        }
    }
}

natives! { FUTURE for "Future":
    #[new]
    fn new(.._args) -> Future {
        Future::new(None)
    }

    fn __init__(this: &Future, *, r#loop: OrNone<Loop>) -> PyResult<()> {
        Loop::given_or_current(r#loop.0).map(|event_loop| this.attach(event_loop))
    }

    fn get_loop(this: &Future) -> PyResult<Loop> {
        this.event_loop()
    }

    fn done(this: &Future) -> bool {
        this.is_done()
    }

    fn cancelled(this: &Future) -> bool {
        this.status.get() == Status::Cancelled
    }

    /// Returns the result, or raises the exception.
    fn result(this: &Future) -> PyResult {
        this.result()
    }

    /// Returns the exception, or None if there is a result.
    fn exception(this: &Future) -> PyResult<Option<Value>> {
        this.exception()
    }

    fn set_result(this: This<Future>, result: Value, /) -> PyResult<()> {
        this.set_result(this.value, result)
    }

    fn set_exception(this: This<Future>, exception: Value, /) -> PyResult<()> {
        let Some(mut exception) = instantiate(exception)? else { raise!(TypeError, "invalid exception object") };
        if exception.is_instance(Exc::StopIteration.class()) {
            let message = "StopIteration interacts badly with generators and cannot be raised into a Future";
            exception = Raised::again(exception).causing(Exc::RuntimeError.with([message.into()])).take();
        }
        this.set_exception(this.value, exception)
    }

    /// Cancels it and schedules its callbacks. Returns False if it was already done.
    fn cancel(this: This<Future>, msg: Value = Value::NONE) -> PyResult<bool> {
        this.cancel(this.value, msg, Value::NONE)
    }

    /// Has the loop call a function with this future, once it is done.
    fn add_done_callback(this: This<Future>, callback: Value, /, *, context: OrNone<&Obj<Context>>) -> PyResult<()> {
        this.add_waiter(this.value, Waiter { target: callback, context: Some(Context::given_or_copy(context.0)) })
    }

    /// Returns how many times the callback was removed.
    fn remove_done_callback(this: &Future, callback: &Value, /) -> PyResult<usize> {
        let mut equal = Vec::new();
        for waiter in this.waiters().into_iter().filter(|waiter| waiter.context.is_some()) {
            if ops::same_or_equal(&waiter.target, callback)? {
                equal.push(waiter.target);
            }
        }
        this.remove_waiters(|waiter| equal.iter().any(|callback| callback.is(&waiter.target)));
        Ok(equal.len())
    }

    #[getter]
    fn _state(this: &Future) -> String {
        describe::status(this).to_uppercase()
    }

    #[getter]
    fn _asyncio_future_blocking(this: &Future) -> bool {
        this.is_blocking.get()
    }

    #[setter]
    fn _asyncio_future_blocking(this: &Future, is_blocking: bool, /) -> () {
        this.is_blocking.set(is_blocking);
    }

    fn __await__(this: This<Future>) -> FutureIterator {
        FutureIterator { future: this.value.clone() }
    }

    fn __iter__(this: This<Future>) -> FutureIterator {
        FutureIterator { future: this.value.clone() }
    }

    fn __repr__(this: This<Future>) -> PyResult<String> {
        describe::future(&this)
    }
}

impl Finalise for Future {
    fn wants_finaliser(this: &Obj<Self>) -> bool {
        this.must_be_noticed.get()
    }

    fn finalise(this: &Obj<Self>) -> PyResult<()> {
        reporting::went_unnoticed(&this.into(), this)
    }
}

native_type! {
    #[py("FutureIter", module("_asyncio"), methods(&[FUTURE_ITERATOR]), iterator, send(send_slot::<FutureIterator>))]
    struct FutureIterator { future: Value }
}

delegate_natives! { FUTURE_ITERATOR for "FutureIter", FutureIterator: }

impl Delegate for FutureIterator {
    #[inline]
    fn send(&self, _: Value) -> PyResult<Resumed> {
        let future = Future::of(&self.future)?;
        if future.is_done() {
            return future.result().map(Resumed::Returned);
        }
        if future.is_blocking.replace(true) {
            raise!(RuntimeError, "await wasn't used with future");
        }
        Ok(Resumed::Yielded(self.future.clone()))
    }
}

/// Declares a kind of future: a struct that holds one in `future`, and stands in for it.
macro_rules! future_subtype {
    ($type:ident) => {
        impl $type {
            fn future_in(object: &Value) -> Option<&Value> {
                Some(object.exact::<$type>()?.future.as_value())
            }
        }

        impl $crate::runtime::native::HasDict for $type {
            fn dict(&self) -> Gc<Dict> {
                self.future.dict.get()
            }
        }

        impl $crate::runtime::native::Finalise for $type {
            fn wants_finaliser(this: &Obj<Self>) -> bool {
                this.future.must_be_noticed.get()
            }

            fn finalise(this: &Obj<Self>) -> PyResult<()> {
                super::reporting::went_unnoticed(&this.into(), &this.future)
            }
        }
    };
}
pub(super) use future_subtype;
