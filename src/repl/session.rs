//! Running one input. The prompt, `check` and `learn` all go through here, so they cannot differ.

use super::commands;
use super::timeline::Timelines;
use crate::runtime::error::ExceptionState;
use crate::runtime::exec::{Code, execute};
use crate::runtime::import::{compile_source, import};
use crate::runtime::objects::frames::traceback_entries;
use crate::runtime::prelude::*;
use crate::syntax::{Mode, Options};

native_type! {
    #[py("Session", module("pykont"), methods(&[SESSION]))]
    #[derive(Default)]
    pub struct Session {
        pub(super) timelines: Timelines,
    }
}

impl Session {
    /// `name` is the file name that tracebacks give the input.
    pub fn execute(&self, input: &str, name: &str, namespace: &Obj<Dict>) -> PyResult<()> {
        self.timelines.forget_dead();
        match input.trim().strip_prefix(':') {
            Some(command) => commands::run(command, &commands::Context { session: self, name, namespace }),
            None => self.run(&format!("{}\n", input.trim_end()), Mode::Interactive, name, namespace).map(drop),
        }
    }

    pub(super) fn run(&self, text: &str, mode: Mode, name: &str, namespace: &Obj<Dict>) -> PyResult {
        let code = compile_source(name, text, Options { mode, top_level_await: true })?;
        let result = execute(&code, namespace, namespace.to_value())?;
        if !code.is_resumable() {
            return Ok(result);
        }
        let outcome = call_method(&import("asyncio")?, "_run_at_prompt", &[result]);
        outcome.inspect_err(|raised| hide_event_loop(&raised.peek(), &code))
    }
}

/// Starts the traceback at the input's own frame.
fn hide_event_loop(exception: &Value, input: &Obj<Code>) {
    if let Some(state) = exception.cast::<ExceptionState>() {
        state.traceback.set(traceback_entries(state.traceback.get()).find(|entry| entry.frame.code().is(input)).into());
    }
}

natives! { SESSION for "Session":
    fn execute(this: &Session, input: &str, name: &str, namespace: &Obj<Dict>, /) -> PyResult<()> {
        this.execute(input, name, namespace)
    }
}
