//! Reporting errors that no task is there to catch.

use super::event_loop::{Job, Loop};
use super::future::Future;
use super::handle::Handle;
use super::{describe, ends_program};
use crate::runtime::error::ExceptionState;
use crate::runtime::import::{import, sys_attribute};
use crate::runtime::io::write_stderr;
use crate::runtime::prelude::*;
use crate::runtime::report::{Style, render, safe_repr};

fn context_of(message: String, details: &[(&str, &Value)]) -> Gc<Dict> {
    let context = Gc::new(Dict::default());
    context.set_name("message", message);
    details.iter().for_each(|&(name, value)| context.set_name(name, value));
    context
}

fn report(event_loop: &Loop, message: String, details: &[(&str, &Value)]) -> PyResult<()> {
    call_method(event_loop.as_value(), "call_exception_handler", &[context_of(message, details).into()]).map(drop)
}

#[cold]
pub fn callback_failed(event_loop: &Loop, job: &Job, exception: Value) -> PyResult<()> {
    let target = &job.waiter.target;
    let callback = target.cast::<Handle>().and_then(|handle| handle.callback.get().bound());
    let shown = describe::callback(callback.as_ref().unwrap_or(target))?;
    report(event_loop, format!("Exception in callback {shown}"), &[("exception", &exception), ("handle", target)])
}

/// For a future that is dropped with an exception that nobody saw, or a task that is dropped unfinished.
pub fn went_unnoticed(object: &Value, future: &Future) -> PyResult<()> {
    if !future.must_be_noticed.replace(false) {
        return Ok(());
    }
    let Some(exception) = future.failure() else {
        return report(&future.event_loop()?, "Task was destroyed but it is pending!".into(), &[("task", object)]);
    };
    let message = format!("{} exception was never retrieved", object.class().name());
    report(&future.event_loop()?, message, &[("exception", &exception), ("future", object)])
}

pub fn call_handler(event_loop: &Loop, context: &Obj<Dict>) -> PyResult<()> {
    let (handler, event_loop) = (event_loop.exception_handler.get(), event_loop.as_value());
    if handler.is_none() {
        return call_method(event_loop, "default_exception_handler", &[context.into()]).map(drop);
    }
    match call(&handler, &[event_loop.clone(), context.into()]) {
        Err(raised) if !ends_program(&raised.peek()) => {
            let details = [("exception", &raised.take()), ("context", &context.into())];
            log(&context_of("Unhandled error in exception handler".into(), &details))
        }
        result => result.map(drop),
    }
}

/// The default handler. It writes to the `asyncio` logger, or straight to `sys.stderr` if nothing uses `logging`.
pub fn log(context: &Dict) -> PyResult<()> {
    let mut details = Vec::new();
    for (name, value) in context.pairs() {
        if !matches!(name.as_str(), Some("message" | "exception")) {
            details.push(format!("\n{}: {}", ops::str(&name)?, safe_repr(&value, "value")));
        }
    }
    details.sort();
    let message = context.get_name("message").unwrap_or_else(|| "Unhandled exception in event loop".into());
    let (text, exception) = (format!("{}{}", ops::str(&message)?, details.concat()), context.get_name("exception"));
    if ops::contains(&sys_attribute("modules").into(), &"logging".into())? {
        let logger = call_method(&import("logging")?, "getLogger", &["asyncio".into()])?;
        let args = Args { values: &[text.into(), exception.into()], names: &["exc_info".into()] };
        return call_with(&get_attr(&logger, "error")?, args).map(drop);
    }
    let traceback = exception.and_then(|exception| {
        Some(render(&exception, exception.cast::<ExceptionState>()?.traceback.get(), Style::default()).concat())
    });
    write_stderr(&format!("{text}\n{}", traceback.unwrap_or_default()))
}
