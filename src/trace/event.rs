//! One step of a trace, and the things that take steps in.

use std::rc::Rc;

use super::cast::{Actor, Cast, Change};
use crate::runtime::io::{Intercept, Stream};
use crate::syntax::Source;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Create,
    /// An asyncio task takes charge of a coroutine.
    Task,
    Resume,
    Throw,
    Close,
    Delegate,
    Yield,
    Return,
    Raise,
    /// A generator was freed before it started.
    Drop,
    Switch,
}

#[derive(Clone)]
pub struct Line {
    pub source: Rc<Source>,
    pub number: u32,
}

pub struct Event {
    pub kind: Kind,
    pub subject: Rc<Actor>,
    /// The subject's state afterwards.
    pub state: &'static str,
    /// Who caused it, or to whom the value goes.
    pub by: String,
    pub value: Option<String>,
    /// Whether the value arrives as an exception.
    pub is_thrown: bool,
    /// What a `yield from` or `await` is waiting for, when the value yielded comes from there.
    pub delegate: Option<String>,
    pub line: Option<Line>,
    pub by_line: Option<Line>,
    /// How many of the program's frames are under the subject.
    pub depth: usize,
    pub changed: Vec<Change>,
}

pub trait Sink {
    /// Whether the script's output is still written as usual.
    fn intercept(&self) -> Intercept {
        Intercept::Copy
    }

    fn event(&mut self, event: &Event, cast: &mut Cast);

    /// Gives whether that made a step, which then counts towards the limit. `cast` is absent past the limit.
    fn output(&mut self, stream: Stream, text: &str, cast: Option<&mut Cast>) -> bool;

    fn limit_reached(&mut self, limit: usize);
}

pub fn limit_notice(limit: usize) -> String {
    format!("recording stopped after {limit} events, and the script went on; --limit changes that")
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["create", "task", "resume", "throw", "close", "delegate", "yield", "return", "raise", "drop", "switch"]
            [self as usize]
    }
}

impl Event {
    /// The line that did it.
    pub fn cause(&self) -> Option<&Line> {
        match self.kind {
            Kind::Delegate | Kind::Yield | Kind::Return | Kind::Raise => self.line.as_ref(),
            _ => self.by_line.as_ref().or(self.line.as_ref()),
        }
    }

    pub fn sentence(&self) -> String {
        let (subject, by, value) = (&self.subject.label, &self.by, self.value.as_deref().unwrap_or("None"));
        let awaits = self.subject.can_await();
        match (self.kind, &self.delegate) {
            (Kind::Throw, _) => format!("{by} throws {value} into {subject}"),
            (Kind::Switch, _) if self.is_thrown => format!("{by} switches to {subject}, raising {value} there"),
            (Kind::Create, _) => format!("{by} creates {subject}"),
            (Kind::Task, _) => format!("{by} schedules {subject} as {value}"),
            (Kind::Resume, _) if self.value.is_some() => format!("{by} sends {value} to {subject}"),
            (Kind::Resume, _) => format!("{by} resumes {subject}"),
            (Kind::Close, _) => format!("{by} closes {subject}"),
            (Kind::Delegate, _) if awaits => format!("{subject} awaits {value}"),
            (Kind::Delegate, _) => format!("{subject} delegates to {value}"),
            (Kind::Yield, Some(delegate)) if awaits => format!("{subject} pauses, waiting for {delegate}"),
            (Kind::Yield, Some(delegate)) => format!("{subject} passes on {value} from {delegate}"),
            (Kind::Yield, None) => format!("{subject} yields {value}"),
            (Kind::Return, _) if self.subject.role == "greenlet" => format!("{subject} finishes"),
            (Kind::Return, _) => format!("{subject} returns {value}"),
            (Kind::Raise, _) => format!("{subject} ends with {value}"),
            (Kind::Drop, _) => format!("{subject} was dropped without being resumed"),
            (Kind::Switch, _) if self.value.is_some() => format!("{by} switches to {subject} with {value}"),
            (Kind::Switch, _) => format!("{by} switches to {subject}"),
        }
    }
}
