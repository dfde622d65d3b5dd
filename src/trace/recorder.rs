//! Turns what the runtime reports into events, and decides which of them are kept.

use std::collections::VecDeque;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::cast::{Actor, Cast, is_library};
use super::event::{Event, Kind, Line, Sink};
use super::preview::preview;
use crate::heap::{Weak, uncounted};
use crate::runtime::coroutine::events as concurrent;
use crate::runtime::error::{ExceptionState, Traceback, keeping_pending};
use crate::runtime::exec::{Frame, State, generator, observe};
use crate::runtime::io::{self, Stream};
use crate::runtime::prelude::*;
use crate::runtime::text::printable;

/// Nothing reports the end of a generator that never ran, so each event looks at this many of them.
const UNSTARTED_CHECKED: usize = 16;

pub struct Selection {
    /// Function names. If there are none, all are traced.
    pub only: Vec<String>,
    pub limit: usize,
}

struct Recorder {
    selection: Selection,
    unmatched: Vec<String>,
    sink: Box<dyn Sink>,
    cast: Cast,
    unstarted: VecDeque<Rc<Actor>>,
    recorded: usize,
    has_stopped: bool,
}

thread_local! {
    static RECORDER: ManuallyDrop<RefCell<Option<Recorder>>> = ManuallyDrop::default();
}

pub fn start(selection: Selection, sink: Box<dyn Sink>) {
    io::intercept(sink.intercept(), Box::new(|stream, text| with_recorder(|it| it.on_output(stream, text))));
    let (unmatched, cast, unstarted) = (selection.only.clone(), Cast::new(), VecDeque::new());
    let recorder = Recorder { selection, unmatched, sink, cast, unstarted, recorded: 0, has_stopped: false };
    RECORDER.with(|slot| slot.replace(Some(recorder)));
    observe::set_tracer(Some(|frame, event| with_recorder(|it| it.on_generator(frame, event))));
    concurrent::set_listener(Some(|event| with_recorder(|it| it.on_concurrency(event))));
}

/// The names given to `--only` that nothing has had.
pub fn unmatched_names() -> Vec<String> {
    let mut names = Vec::new();
    with_recorder(|recorder| names.extend(recorder.unmatched.drain(..).filter(|_| !recorder.has_stopped)));
    names
}

fn with_recorder(work: impl FnOnce(&mut Recorder)) {
    RECORDER.with(|slot| {
        if let Ok(Some(recorder)) = slot.try_borrow_mut().as_deref_mut() {
            uncounted(|| keeping_pending(|| work(recorder)));
        }
    });
}

fn line_of(frame: &Frame) -> Line {
    Line { source: frame.code().unit.source.clone(), number: frame.line() }
}

/// The line that ended a generator: where the exception arose or its `return`, and otherwise its first.
fn last_line(frame: &Obj<Frame>, exception: Option<&Value>) -> Line {
    let source = frame.code().unit.source.clone();
    let traceback = exception.and_then(Value::cast::<ExceptionState>).map(|state| state.traceback.get());
    let number = match traceback.as_ref().and_then(Value::exact::<Traceback>) {
        Some(entry) if entry.frame.is(frame) => entry.line(),
        _ if exception.is_none() && source.slice(frame.span()).starts_with("return") => frame.line(),
        _ => frame.code().first_line(),
    };
    Line { source, number }
}

impl Recorder {
    fn is_selected(&mut self, frame: &Frame) -> bool {
        let unit = &frame.code().unit;
        let matches = |name: &String| *name == *unit.name || *name == *unit.qualname;
        let is_selected =
            !is_library(frame) && (self.selection.only.is_empty() || self.selection.only.iter().any(matches));
        self.unmatched.retain(|name| !(is_selected && matches(name)));
        is_selected
    }

    /// Whether one more step may be recorded. The first refusal is announced.
    fn has_room(&mut self) -> bool {
        if self.recorded >= self.selection.limit && !std::mem::replace(&mut self.has_stopped, true) {
            observe::set_tracer(None);
            concurrent::set_listener(None);
            self.sink.limit_reached(self.selection.limit);
        }
        !self.has_stopped
    }

    fn emit(&mut self, event: Event) {
        if self.has_room() {
            self.recorded += 1;
            self.sink.event(&event, &mut self.cast);
        }
    }

    /// An event caused by the innermost running frame other than the subject's.
    fn event(&self, kind: Kind, subject: &Rc<Actor>, state: &'static str) -> Event {
        let stack = &self.cast.stack;
        let depth = stack.len() - usize::from(stack.last().is_some_and(|top| top.id == subject.id));
        let caller = stack[..depth].last();
        let task = subject.task.get().filter(|_| kind != Kind::Task);
        Event {
            kind,
            subject: subject.clone(),
            state,
            by: task.or(caller.map(|caller| &caller.label)).map_or("the interpreter".to_owned(), String::clone),
            value: None,
            is_thrown: matches!(kind, Kind::Throw | Kind::Raise),
            delegate: None,
            line: subject.frame().map(|frame| line_of(&frame)),
            by_line: caller.filter(|_| task.is_none()).and_then(|caller| caller.frame()).map(|frame| line_of(&frame)),
            depth,
            changed: Vec::new(),
        }
    }

    fn on_output(&mut self, stream: Stream, text: &str) {
        if !self.has_stopped && !self.unstarted.is_empty() {
            self.cast.look_at_stack();
            self.notice_drops();
        }
        let cast = self.has_room().then_some(&mut self.cast);
        self.recorded += usize::from(self.sink.output(stream, text, cast));
    }

    fn on_generator(&mut self, frame: &Obj<Frame>, reported: observe::Event) {
        use observe::Event::*;
        if !self.is_selected(frame) {
            return;
        }
        self.cast.look_at_stack();
        self.notice_drops();
        let subject = self.cast.of_frame(frame);
        let (kind, state, value) = match reported {
            Created => (Kind::Create, if frame.has_started() { "suspended" } else { "created" }, None),
            Resumed(sent) => (Kind::Resume, "running", Some(sent).filter(|sent| !sent.is_none())),
            Thrown(exception) if exception.is_instance(Exc::GeneratorExit.class()) => (Kind::Close, "running", None),
            Thrown(exception) => (Kind::Throw, "running", Some(exception)),
            Yielded(value) => (Kind::Yield, "suspended", Some(value)),
            Returned(value) => (Kind::Return, "finished", Some(value)),
            Raised(exception) => (Kind::Raise, "finished", Some(exception)),
            Closed => (Kind::Close, "finished", None),
        };
        match kind {
            Kind::Create => self.unstarted.push_front(subject.clone()),
            Kind::Resume => self.notice_delegation_by_caller(),
            Kind::Yield => self.notice_delegation(&subject, self.cast.stack.len()),
            _ => {}
        }
        subject.was_resumed.set(kind != Kind::Create);
        self.emit(Event {
            value: value.map(|value| preview(value, &self.cast)),
            delegate: frame.delegate().filter(|_| kind == Kind::Yield).map(|it| preview(&it, &self.cast)),
            line: Some(match kind {
                Kind::Return => last_line(frame, None),
                Kind::Raise => last_line(frame, value),
                _ => line_of(frame),
            }),
            // By now, a finished generator's variables are gone.
            changed: if frame.state() == State::Finished { Vec::new() } else { subject.changes(frame, &self.cast) },
            ..self.event(kind, &subject, state)
        });
    }

    fn notice_drops(&mut self) {
        for _ in 0..self.unstarted.len().min(UNSTARTED_CHECKED) {
            match self.unstarted.pop_front().filter(|actor| !actor.was_resumed.get()) {
                Some(actor) if actor.is_alive() => self.unstarted.push_back(actor),
                Some(actor) => self.emit(Event { by_line: None, ..self.event(Kind::Drop, &actor, "finished") }),
                None => {}
            }
        }
    }

    fn notice_delegation_by_caller(&mut self) {
        let Some(depth) = self.cast.stack.len().checked_sub(2) else { return };
        self.notice_delegation(&self.cast.stack[depth].clone(), depth);
    }

    /// Reports a delegation that has begun since the last look, as of when `delegator` was on top, at `depth`.
    fn notice_delegation(&mut self, delegator: &Rc<Actor>, depth: usize) {
        let Some(frame) = delegator.frame() else { return };
        let Some(delegate) = frame.delegate().filter(|_| self.is_selected(&frame)) else { return };
        let before = delegator.delegate.replace(Weak::new(&delegate)).and_then(|before| before.upgrade());
        if before.is_some_and(|before| before.is(&delegate)) {
            return;
        }
        let now = self.cast.stack.clone();
        self.cast.stack.truncate(depth);
        self.cast.stack.push(delegator.clone());
        self.emit(Event {
            value: Some(preview(&delegate, &self.cast)),
            changed: delegator.changes(&frame, &self.cast),
            ..self.event(Kind::Delegate, delegator, "running")
        });
        self.cast.stack = now;
    }

    fn on_concurrency(&mut self, reported: concurrent::Event) {
        self.cast.look_at_stack();
        match reported {
            concurrent::Event::TaskCreated { coroutine, name } => {
                let Some(frame) = generator::frame_of(coroutine).filter(|frame| self.is_selected(frame)) else {
                    return;
                };
                let subject = self.cast.of_frame(frame);
                let name = subject.task.get_or_init(|| printable(name)).clone();
                let state = if frame.has_started() { "suspended" } else { "created" };
                self.emit(Event { value: Some(name), ..self.event(Kind::Task, &subject, state) });
            }
            concurrent::Event::GreenletFinished(greenlet) => {
                let subject = self.cast.of_greenlet(greenlet);
                self.emit_for_greenlet(self.event(Kind::Return, &subject, "finished"));
            }
            concurrent::Event::Switched { from, to, passed, is_exception } => {
                self.cast.recognise_greenlet(from);
                let (from, to) = (self.cast.greenlet.clone(), self.cast.of_greenlet(to));
                let top = self.cast.stack.last().and_then(|top| top.frame());
                let is_nothing = passed.is_none() || passed.exact::<Tuple>().is_some_and(|it| it.items().is_empty());
                self.emit_for_greenlet(Event {
                    by: from.label.clone(),
                    is_thrown: is_exception,
                    value: (!is_nothing).then(|| preview(passed, &self.cast)),
                    changed: top.map(|top| from.changes(&top, &self.cast)).unwrap_or_default(),
                    ..self.event(Kind::Switch, &to, "running")
                });
                self.cast.greenlet = to;
            }
        }
    }

    /// With `--only`, a greenlet's events are kept while a chosen function is on its stack.
    fn emit_for_greenlet(&mut self, event: Event) {
        let frames: Vec<_> = self.cast.stack.iter().filter_map(|actor| actor.frame()).collect();
        if self.selection.only.is_empty() || frames.iter().any(|frame| self.is_selected(frame)) {
            self.emit(event);
        }
    }
}
