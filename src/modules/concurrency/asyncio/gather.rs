//! `gather`

use super::event_loop::Loop;
use super::functions::ensure_future;
use super::future::{Future, Status, Waiter, future_subtype, new_cancelled_error};
use super::task;
use crate::runtime::prelude::*;

native_type! {
    #[py(
        "_GatheringFuture", module("asyncio.tasks"), methods(&[GATHERING]), base(class_of::<Future>),
        inner(Gathering::future_in), dict, finaliser, bare_name,
    )]
    pub struct Gathering {
        future: Gc<Future>,
        children: Vec<Value>,
        unfinished: Cell<usize>,
        returns_exceptions: bool,
        /// The message that it was asked to cancel with; unbound if it was not.
        cancel_request: ValueCell,
    }
}
future_subtype!(Gathering);

/// A finished child's result, or else its exception.
fn outcome_of(child: &Future) -> PyResult {
    child.must_be_noticed.set(false);
    Ok(match child.status.get() {
        Status::Cancelled => {
            new_cancelled_error(Some(child.outcome.get()).filter(|it| !it.is_none()).unwrap_or("".into()))
        }
        _ => child.outcome.get(),
    })
}

impl Obj<Gathering> {
    pub fn child_finished(&self, child: &Value) -> PyResult<()> {
        let (this, child) = (self.to_value(), Future::of(child)?);
        self.unfinished.update(|count| count.saturating_sub(1));
        child.must_be_noticed.set(false);
        match child.status.get() {
            _ if self.future.is_done() => Ok(()),
            Status::Cancelled if !self.returns_exceptions => self.future.set_exception(&this, child.cancelled_error()),
            Status::Failed if !self.returns_exceptions => self.future.set_exception(&this, child.outcome.get()),
            _ if self.unfinished.get() > 0 => Ok(()),
            _ => match self.cancel_request.get().bound() {
                Some(message) => self.future.set_exception(&this, new_cancelled_error(message)),
                None => {
                    let results = self.children.iter().map(|child| outcome_of(Future::of(child)?));
                    self.future.set_result(&this, results.collect::<PyResult<Vec<_>>>()?.into())
                }
            },
        }
    }
}

natives! { GATHERING for "_GatheringFuture":
    /// Cancels the children that are not done.
    fn cancel(this: &Gathering, msg: Value = Value::NONE) -> PyResult<bool> {
        let mut any_cancelled = false;
        for child in if this.future.is_done() { &[][..] } else { &this.children } {
            any_cancelled |= task::cancel(child, msg.clone())?;
        }
        if any_cancelled {
            this.cancel_request.set(msg);
        }
        Ok(any_cancelled)
    }
}

natives! { pub FUNCTIONS for "asyncio":
    /// Runs awaitables concurrently, and returns a future for the list of their results.
    fn gather(*awaitables, return_exceptions: bool = false) -> PyResult {
        // An awaitable that is given twice still runs once.
        let (known, mut distinct, mut children) = (Dict::default(), Vec::new(), Vec::new());
        let mut event_loop = None;
        for awaitable in awaitables {
            let hash = Dict::hash_key(awaitable)?;
            if let Some(at) = known.find(awaitable, hash)? {
                children.extend(known.value_at(at));
                continue;
            }
            let child = ensure_future(awaitable, event_loop)?;
            event_loop = Some(Future::of(&child)?.event_loop()?);
            known.push_new(awaitable.clone(), hash, child.clone());
            distinct.push(child.clone());
            children.push(child);
        }
        let gathering = Gc::new(Gathering {
            future: Gc::new(Future::new(Loop::given_or_current(event_loop)?)),
            children,
            unfinished: Cell::new(distinct.len()),
            returns_exceptions: return_exceptions,
            cancel_request: ValueCell::unbound(),
        });
        if distinct.is_empty() {
            gathering.future.set_result(gathering.as_value(), List::default().into())?;
        }
        for child in &distinct {
            match Future::of(child)? {
                future if future.is_done() => gathering.child_finished(child)?,
                future => future.add_waiter(child, Waiter::native(gathering.clone().into()))?,
            }
        }
        Ok(gathering.into())
    }
}
