//! Notes, at each step, what the page needs in order to show the whole program's state.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use serde_json::json;

use super::{NOTHING, Page, Recording};
use crate::runtime::exec::{Code, Frame, State};
use crate::runtime::io::Stream;
use crate::runtime::prelude::*;
use crate::syntax::{self, Source};
use crate::trace::cast::{Actor, Cast, Change};
use crate::trace::event::{Event, Kind, Sink, limit_notice};
use crate::trace::preview::preview;
use crate::{trace, vm};

/// A frame's values can change while it waits. At each step, this many running frames and this many
/// of the latest generators are looked at again: as many as the page shows in full.
const RUNNING_WATCHED: usize = 8;
const SUSPENDED_WATCHED: usize = 12;
/// In bytes.
const MOST_OUTPUT: usize = 4 << 20;

pub struct Stage {
    page: Page,
    sources: Vec<Rc<Source>>,
    /// By address. Holding the code keeps that from being used again.
    codes: HashMap<usize, (Gc<Code>, i64)>,
    places: HashMap<(i64, usize), i64>,
    /// Each actor's latest place.
    whereabouts: HashMap<usize, i64>,
    /// By the stack under an actor, and the actor.
    stacks: HashMap<[i64; 2], i64>,
    /// Each actor on the last step's stack, and the stack that it tops.
    last_stack: Vec<(usize, i64)>,
    /// The stack of each greenlet that is waiting.
    parked: HashMap<usize, i64>,
    latest: VecDeque<Rc<Actor>>,
    output_bytes: usize,
    /// Whether the last step is output, whose line has not ended.
    is_mid_line: bool,
}

impl Stage {
    pub fn new(page: Page) -> Stage {
        let (sources, codes, places, whereabouts, last_stack, parked, latest) = Default::default();
        let (stacks, output_bytes, is_mid_line) = ([([NOTHING, 0], 0)].into(), 0, false);
        Stage {
            page,
            sources,
            codes,
            places,
            whereabouts,
            stacks,
            last_stack,
            parked,
            latest,
            output_bytes,
            is_mid_line,
        }
    }

    fn code(&mut self, recording: &mut Recording, code: &Obj<Code>, cast: &Cast) -> i64 {
        if let Some(&(_, known)) = self.codes.get(&code.address()) {
            return known;
        }
        let source = &code.unit.source;
        let source = self.sources.iter().position(|known| Rc::ptr_eq(known, source)).unwrap_or_else(|| {
            // A page is for sharing, so it does not tell where the teacher keeps things.
            let name = std::path::Path::new(&source.name).file_name().unwrap_or_default().to_string_lossy();
            recording.sources.push(json!({"name": name, "text": source.text}));
            self.sources.push(source.clone());
            self.sources.len() - 1
        });
        let rows = vm::rows(code, &|constant| Ok(preview(constant, cast))).map_err(Raised::take).unwrap_or_default();
        let rows: Vec<_> = rows.iter().map(|row| json!([row.name(), row.arg, row.meaning])).collect();
        recording.codes.push(json!({"source": source, "instructions": rows}));
        self.codes.insert(code.address(), (code.to_gc(), recording.codes.len() as i64 - 1));
        recording.codes.len() as i64 - 1
    }

    fn place(&mut self, recording: &mut Recording, frame: &Obj<Frame>, cast: &Cast) -> i64 {
        let (code, position) = (self.code(recording, frame.code(), cast), frame.position.get());
        *self.places.entry((code, position)).or_insert_with(|| {
            let rest = frame.code().is_resumable().then(|| {
                recording.string(&syntax::rest(&frame.code().unit, frame.has_started().then(|| frame.span())))
            });
            let offset = vm::last_offset(frame.code(), position).map_err(Raised::take).unwrap_or(NOTHING);
            recording.places.push([code, frame.line().into(), offset, rest.unwrap_or(NOTHING)]);
            recording.places.len() as i64 - 1
        })
    }

    fn note_changes(recording: &mut Recording, actor: &Actor, changes: &[Change]) {
        for (name, value) in changes {
            let (name, value) = (recording.string(name), value.as_ref().map_or(NOTHING, |it| recording.string(it)));
            recording.updates.push([recording.steps.len() as i64, actor.id as i64, name, value]);
        }
    }

    fn note_place(&mut self, recording: &mut Recording, actor: &Actor, frame: &Obj<Frame>, cast: &Cast) {
        let place = self.place(recording, frame, cast);
        if self.whereabouts.insert(actor.id, place) != Some(place) {
            Stage::move_to(recording, actor, place);
        }
    }

    fn move_to(recording: &mut Recording, actor: &Actor, place: i64) {
        recording.updates.push([recording.steps.len() as i64, actor.id as i64, NOTHING, place]);
    }

    fn look_at(&mut self, recording: &mut Recording, actor: &Actor, cast: &Cast) {
        if let Some(frame) = actor.frame() {
            self.note_place(recording, actor, &frame, cast);
            if frame.state() != State::Finished {
                Stage::note_changes(recording, actor, &actor.changes(&frame, cast));
            }
        }
    }

    fn stack_with(&mut self, recording: &mut Recording, under: i64, actor: &Actor) -> i64 {
        *self.stacks.entry([under, actor.id as i64]).or_insert_with_key(|&link| {
            recording.stacks.push(link);
            recording.stacks.len() as i64 - 1
        })
    }

    /// Brings the recording up to date for the step that comes next, and gives the stack.
    fn survey(&mut self, recording: &mut Recording, cast: &Cast) -> i64 {
        for actor in &cast.actors[recording.actors.len()..] {
            let row = [recording.string(&actor.label), recording.string(actor.role), NOTHING];
            recording.actors.push(row);
        }
        let running: Vec<_> = std::iter::once(&cast.greenlet).chain(&cast.stack).collect();
        let kept = running.iter().zip(&self.last_stack).take_while(|(actor, last)| actor.id == last.0).count();
        self.last_stack.truncate(kept);
        for actor in &running[kept..] {
            let stack = self.stack_with(recording, self.last_stack.last().map_or(NOTHING, |last| last.1), actor);
            self.last_stack.push((actor.id, stack));
        }
        let watched = &running[kept.saturating_sub(1).min(running.len().saturating_sub(RUNNING_WATCHED))..];
        let latest = self.latest.clone();
        watched.iter().copied().chain(&latest).for_each(|actor| self.look_at(recording, actor, cast));
        self.last_stack.last().map_or(0, |last| last.1)
    }

    /// The greenlet that is leaving is shown as its innermost frame. Gives the stack of the one that is arriving.
    fn switch(&mut self, recording: &mut Recording, arriving: &Actor, left: i64, cast: &Cast) -> i64 {
        if let Some(top) = cast.stack.last().and_then(|top| top.frame()) {
            self.note_place(recording, &cast.greenlet, &top, cast);
        }
        self.parked.insert(cast.greenlet.id, left);
        self.parked.remove(&arriving.id).unwrap_or_else(|| self.stack_with(recording, NOTHING, arriving))
    }
}

impl Sink for Stage {
    fn event(&mut self, event: &Event, cast: &mut Cast) {
        let (page, subject) = (self.page.clone(), &event.subject);
        let recording = &mut *page.lock();
        self.latest.retain(|actor| actor.id != subject.id);
        if event.state != "finished" {
            self.latest.truncate(SUSPENDED_WATCHED - 1);
            self.latest.push_front(subject.clone());
        }
        Stage::note_changes(
            recording,
            if event.kind == Kind::Switch { &cast.greenlet } else { subject },
            &event.changed,
        );
        match (subject.frame(), &event.line) {
            (Some(frame), Some(line)) if event.state == "finished" => {
                let place = self.place(recording, &frame, cast);
                let [code, _, offset, _] = recording.places[place as usize];
                recording.places.push([code, line.number.into(), offset, NOTHING]);
                Stage::move_to(recording, subject, recording.places.len() as i64 - 1);
            }
            _ => self.look_at(recording, subject, cast),
        }
        let mut stack = self.survey(recording, cast);
        // What an `await` passes up is the event loop's business.
        let value =
            if event.delegate.is_some() && subject.can_await() { Some("await") } else { event.value.as_deref() };
        let value = value.map_or(NOTHING, |value| recording.string(value));
        match event.kind {
            Kind::Switch => stack = self.switch(recording, subject, stack, cast),
            Kind::Task => recording.actors[subject.id][2] = value,
            _ => {}
        }
        let [kind, sentence, state] =
            [event.kind.name(), &event.sentence(), event.state].map(|it| recording.string(it));
        recording.steps.push([kind, sentence, subject.id as i64, state, value, stack]);
        self.is_mid_line = false;
    }

    fn output(&mut self, stream: Stream, text: &str, cast: Option<&mut Cast>) -> bool {
        let Some(cast) = cast.filter(|_| !text.is_empty() && self.output_bytes < MOST_OUTPUT) else { return false };
        let page = self.page.clone();
        let recording = &mut *page.lock();
        let is_new_step = !std::mem::replace(&mut self.is_mid_line, !text.ends_with('\n'));
        if is_new_step {
            cast.look_at_stack();
            let stack = self.survey(recording, cast);
            let writer = cast.stack.last().map_or("The interpreter", |top| &top.label);
            let deed = if stream == Stream::Stdout { "prints" } else { "writes to standard error" };
            recording.remark("output", &format!("{writer} {deed}"), stack);
        }
        let kept = &text[..text.floor_char_boundary(MOST_OUTPUT - self.output_bytes)];
        self.output_bytes += text.len();
        let notice = if self.output_bytes < MOST_OUTPUT { "" } else { "\n[later output was not recorded]\n" };
        let piece = [recording.steps.len() as i64 - 1, stream as i64, recording.string(&format!("{kept}{notice}"))];
        recording.output.push(piece);
        is_new_step
    }

    fn limit_reached(&mut self, limit: usize) {
        let notice = limit_notice(limit);
        trace::warn(&notice);
        self.page.lock().remark("limit", &notice, self.last_stack.last().map_or(0, |last| last.1));
    }
}
