//! The reprs of futures, tasks and callbacks.

use super::future::{Future, Status, Waiter};
use super::gather::Gathering;
use super::task::Task;
use crate::modules::data::support::guarded_repr;
use crate::runtime::class::BoundMethod;
use crate::runtime::exec::{Code, Function, State, generator};
use crate::runtime::import::import;
use crate::runtime::objects::generators::qualname_of;
use crate::runtime::prelude::*;

pub fn status(future: &Future) -> &'static str {
    match future.status.get() {
        Status::Pending => "pending",
        Status::Cancelled => "cancelled",
        Status::Succeeded | Status::Failed => "finished",
    }
}

fn abbreviated(value: &Value) -> PyResult<Text> {
    ops::str(&call_method(&import("reprlib")?, "repr", std::slice::from_ref(value))?)
}

fn place(code: &Code, line: u32) -> String {
    format!("{}:{line}", code.unit.source.name)
}

pub fn callback(callback: &Value) -> PyResult<String> {
    let name = find_attr(callback, "__qualname__")?.map_or_else(|| ops::repr(callback), |name| ops::str(&name))?;
    let function = callback.exact::<BoundMethod>().map_or(callback, |method| &method.function);
    let origin = function.exact::<Function>().map(|it| format!(" at {}", place(&it.code, it.code.first_line())));
    Ok(format!("{name}(){}", origin.unwrap_or_default()))
}

fn waiter(waiter: &Waiter) -> PyResult<String> {
    Ok(match &waiter.target {
        function if waiter.context.is_some() => callback(function)?,
        task if task.cast::<Task>().is_some() => "Task.task_wakeup()".into(),
        gathering if gathering.exact::<Gathering>().is_some() => "gather.<locals>._done_callback()".into(),
        _ => "_run_until_complete_cb()".into(),
    })
}

fn callbacks(future: &Future) -> PyResult<Option<String>> {
    let listed = match &future.waiters()[..] {
        [] => return Ok(None),
        [only] => waiter(only)?,
        [first, second] => format!("{}, {}", waiter(first)?, waiter(second)?),
        [first, between @ .., last] => format!("{}, <{} more>, {}", waiter(first)?, between.len(), waiter(last)?),
    };
    Ok(Some(format!("cb=[{listed}]")))
}

fn coroutine(coroutine: &Value) -> String {
    let Some(frame) = generator::frame_of(coroutine) else {
        return format!("<{} without __name__>()", coroutine.class().name());
    };
    let (name, code) = (qualname_of(frame), frame.code());
    match frame.state() {
        State::Finished => format!("{name}() done, defined at {}", place(code, code.first_line())),
        State::Created => format!("{name}() running at {}", place(code, code.first_line())),
        _ => format!("{name}() running at {}", place(code, frame.line())),
    }
}

pub fn future(this: &This<Future>) -> PyResult<String> {
    guarded_repr(this.value, "...", || {
        let mut parts = vec![this.value.class().name().to_string(), status(this).to_owned()];
        if let Some(task) = this.value.cast::<Task>() {
            if task.cancel_requests.get() > 0 && !this.is_done() {
                parts[1] = "cancelling".into();
            }
            parts.push(format!("name={} coro=<{}>", ops::repr(&task.name())?, coroutine(&task.coroutine.get())));
            if let awaited = task.awaited.get()
                && !awaited.is_none()
            {
                parts.push(format!("wait_for={}", ops::repr(&awaited)?));
            }
        }
        parts.extend(match this.status.get() {
            Status::Succeeded => Some(format!("result={}", abbreviated(&this.outcome.get())?)),
            Status::Failed => Some(format!("exception={}", ops::repr(&this.outcome.get())?)),
            Status::Pending | Status::Cancelled => callbacks(this)?,
        });
        Ok(format!("<{}>", parts.join(" ")))
    })
}
