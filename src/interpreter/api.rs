//! Running Python from a Rust program.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use super::program::run_in_main;
use super::{EngineKind, Settings, spawn};
use crate::runtime::exec::{Resumed, generator, run_finalisers};
use crate::runtime::import::compile_source;
use crate::runtime::io::{self, Intercept, Stream};
use crate::runtime::prelude::*;
use crate::syntax::{Mode, Options};

type Job = Box<dyn FnOnce() + Send>;

/// A Python session whose output is captured. Values cross to Rust as their `repr`.
///
/// ```
/// use pykont::{EngineKind, Interpreter, Step};
///
/// let mut python = Interpreter::new(EngineKind::Cps)?;
/// python.run(
///     "
/// def greeter():
///     name = yield 'Who is there?'
///     print('Hello,', name)
///     return len(name)
///
/// g = greeter()",
/// )?;
/// assert_eq!(python.step("g")?, Step::Yielded("'Who is there?'".into()));
/// assert_eq!(python.send("g", "'Ada'")?, Step::Returned("3".into()));
/// assert_eq!(python.take_output().stdout, "Hello, Ada\n");
/// assert_eq!(python.eval("1 / 0").unwrap_err().to_string(), "ZeroDivisionError: division by zero");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Each session has a thread of its own. Dropping it runs `atexit` functions and finalisers, but the memory of the
/// objects that were still alive is not given back. The code runs with all the rights of the process.
pub struct Interpreter {
    /// `None` only while it is being dropped.
    running: Option<(Sender<Job>, JoinHandle<u8>)>,
    written: Receiver<(Stream, String)>,
}

/// What Python code has written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

/// How a generator stopped, with the `repr` of its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Yielded(String),
    Returned(String),
}

/// An exception that the Python code did not catch. The session can still be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The name of its class.
    pub class: String,
    pub message: String,
}

impl Interpreter {
    /// Starts a session. It fails only if the system refuses a new thread.
    pub fn new(engine: EngineKind) -> std::io::Result<Interpreter> {
        let ((jobs, queue), (writes, written)) = (mpsc::channel::<Job>(), mpsc::channel());
        let thread = spawn(Settings { engine, ..Settings::default() }, move || {
            io::intercept(
                Intercept::Divert,
                Box::new(move |stream, text| drop(writes.send((stream, text.to_owned())))),
            );
            queue.into_iter().for_each(|job| job());
            0
        })?;
        Ok(Interpreter { running: Some((jobs, thread)), written })
    }

    /// Runs statements in `__main__`, whose variables last for the session.
    pub fn run(&mut self, source: &str) -> Result<(), Error> {
        let source = source.to_owned();
        self.perform(move || evaluate(&source, Mode::Exec).map(drop))
    }

    /// Gives the `repr` of an expression's value.
    pub fn eval(&mut self, expression: &str) -> Result<String, Error> {
        let expression = expression.to_owned();
        self.perform(move || show(&evaluate(&expression, Mode::Eval)?))
    }

    /// Runs the generator that an expression names until its next `yield`, or to its end.
    pub fn step(&mut self, generator: &str) -> Result<Step, Error> {
        self.send(generator, "None")
    }

    /// Like [`step`](Self::step), with an expression for the value of the `yield` at which it is paused.
    pub fn send(&mut self, generator: &str, value: &str) -> Result<Step, Error> {
        let (target, value) = (generator.to_owned(), value.to_owned());
        self.perform(move || {
            match generator::send_to(&evaluate(&target, Mode::Eval)?, evaluate(&value, Mode::Eval)?)? {
                Resumed::Yielded(value) => show(&value).map(Step::Yielded),
                Resumed::Returned(value) => show(&value).map(Step::Returned),
            }
        })
    }

    /// Gives what has been written since the last call.
    pub fn take_output(&mut self) -> Output {
        let mut output = Output::default();
        for (stream, text) in self.written.try_iter() {
            if stream == Stream::Stdout { &mut output.stdout } else { &mut output.stderr }.push_str(&text);
        }
        output
    }

    pub(crate) fn perform<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> PyResult<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (answer, answered) = mpsc::channel();
        let job = Box::new(move || {
            let outcome = work().map_err(Error::caught);
            run_finalisers();
            answer.send(outcome).ok();
        });
        let outcome =
            self.running.as_ref().and_then(|(jobs, _)| jobs.send(job).ok()).and_then(|()| answered.recv().ok());
        outcome.unwrap_or_else(|| {
            Err(Error { class: "SystemError".into(), message: "the interpreter has stopped".into() })
        })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}

fn evaluate(source: &str, mode: Mode) -> PyResult {
    run_in_main(&*compile_source("<string>", source, Options { mode, top_level_await: false })?)
}

fn show(value: &Value) -> PyResult<String> {
    Ok(ops::repr(value)?.to_string())
}

impl Error {
    pub(super) fn caught(raised: Raised) -> Error {
        let exception = raised.take();
        let message = ops::str(&exception).map_err(Raised::take).map(|text| text.to_string()).unwrap_or_default();
        Error { class: exception.class().name().to_string(), message }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}{}{}", self.class, if self.message.is_empty() { "" } else { ": " }, self.message)
    }
}

impl std::error::Error for Error {}
