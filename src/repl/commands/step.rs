//! The commands that move a generator: `:step`, `:send`, `:back` and `:fork`.

use super::show::{brief, chain, place, variables};
use super::{Context, Fault, Outcome, not_a_generator, split_word, words};
use crate::heap::Weak;
use crate::repl::timeline::continuations;
use crate::runtime::builtins::builtins;
use crate::runtime::error::unless;
use crate::runtime::exec::generator::{self, Resumed, frame_of};
use crate::runtime::exec::{Frame, State, check_interrupt, run_finalisers};
use crate::runtime::io::write_stdout;
use crate::runtime::prelude::*;
use crate::runtime::report::counted;

/// How many of a chain's innermost frames are watched for changes.
const FRAMES_WATCHED: usize = 8;

/// What variables looked like before a move. It holds no frame or value, so it delays no clean-up.
struct Before(Vec<(Weak, Vec<(Name, String)>)>);

impl Before {
    fn of(outermost: Option<&Obj<Frame>>) -> Before {
        let frames = outermost.map(chain).unwrap_or_default();
        let watch = |frame: &Gc<Frame>| Some((Weak::new(frame.as_value())?, variables(frame)));
        Before(frames.iter().rev().take(FRAMES_WATCHED).filter_map(watch).collect())
    }

    /// A line for each variable of the innermost frame that is new, changed or gone.
    fn changes(&self, outermost: &Obj<Frame>) -> String {
        let Some(frame) = chain(outermost).pop() else { return String::new() };
        let watched = self.0.iter().find(|(weak, _)| weak.upgrade().is_some_and(|it| it.is(frame.as_value())));
        let (old, new) = (watched.map_or(&[][..], |(_, old)| old), variables(&frame));
        let changed = new.iter().filter_map(|(name, value)| match old.iter().find(|(known, _)| known == name) {
            None => Some(format!("  {name} = {value}\n")),
            Some((_, before)) => (before != value).then(|| format!("  {name} = {value}  (was {before})\n")),
        });
        let gone = old.iter().filter(|(name, _)| new.iter().all(|(kept, _)| kept != name));
        changed.chain(gone.map(|(name, _)| format!("  del {name}\n"))).collect()
    }
}

fn name_and_count(arguments: &str) -> Outcome<(&str, usize)> {
    match words(arguments)[..] {
        [name] => Ok((name, 1)),
        [name, count] => count.parse().ok().filter(|count| *count > 0).map(|count| (name, count)).ok_or(Fault::Usage),
        _ => Err(Fault::Usage),
    }
}

fn require_name(word: &str) -> Outcome {
    let is_name = word.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first))
        && word.chars().all(unicode_ident::is_xid_continue);
    if is_name { Ok(()) } else { Err(Fault::Refused(format!("{word} is not a variable's name."))) }
}

/// Resumes once and reports. Gives whether it yielded.
fn resume(context: &Context, name: &str, iterator: &Value, sent: Value) -> Outcome<bool> {
    let frame = frame_of(iterator);
    match frame.map(|frame| frame.state()) {
        Some(State::Finished) => return Err(Fault::Refused(format!("{name} has finished."))),
        // A generator that cannot be copied can still be stepped, and `:back` will give the reason.
        Some(_) => drop(unless(Exc::Exception, context.session.timelines.follow(iterator, Vec::new()))?),
        None if iterator.class().special(Special::Next).is_none() => return Err(not_a_generator(name, iterator)),
        None => {}
    }
    let before = Before::of(frame);
    let resumed = generator::send_to(iterator, sent)?;
    run_finalisers();
    let (report, value) = match (&resumed, frame) {
        (Resumed::Yielded(value), Some(frame)) => {
            (format!("yielded {} {}\n{}", brief(value), place(frame), before.changes(frame)), value)
        }
        (Resumed::Yielded(value), None) => (format!("yielded {}\n", brief(value)), value),
        (Resumed::Returned(value), _) => (format!("returned {}\n", brief(value)), value),
    };
    builtins().set_name("_", value);
    write_stdout(&report)?;
    Ok(matches!(resumed, Resumed::Yielded(_)))
}

pub(super) fn step(context: &Context, arguments: &str) -> Outcome {
    let (name, count) = name_and_count(arguments)?;
    let iterator = context.evaluate(name)?;
    for _ in 0..count {
        check_interrupt()?;
        if !resume(context, name, &iterator, Value::NONE)? {
            break;
        }
    }
    Ok(())
}

pub(super) fn send(context: &Context, arguments: &str) -> Outcome {
    let (name, expression) = split_word(arguments);
    let iterator = context.evaluate(name)?;
    resume(context, name, &iterator, context.evaluate(expression)?).map(drop)
}

/// Binds `name` to a generator that takes over these earlier states.
fn bind(context: &Context, name: &str, generator: &Value, past: Vec<Value>) -> Outcome<String> {
    context.session.timelines.follow(generator, past)?;
    context.namespace.set_name(name, generator);
    Ok(frame_of(generator).map(place).unwrap_or_default())
}

pub(super) fn back(context: &Context, arguments: &str) -> Outcome {
    let (name, count) = name_and_count(arguments)?;
    require_name(name)?;
    let (abandoned, frame) = context.generator(name)?;
    let mut past = context.session.timelines.past(&abandoned, frame.state() == State::Finished)?;
    drop(frame);
    if past.is_empty() {
        return Err(Fault::Refused(format!(
            "{name} has no earlier state. They are kept from the first :step or :send."
        )));
    }
    let Some(kept) = past.len().checked_sub(count) else {
        return Err(Fault::Refused(format!("{name} can go back only {}.", counted(past.len(), "step"))));
    };
    let rewound = call_method(&past.split_off(kept)[0], "resume", &[])?;
    let place = bind(context, name, &rewound, past)?;
    // If anything else has the old generator, it is theirs to finish.
    if abandoned.reference_count() == 1 {
        continuations("discard", &abandoned)?;
    }
    let variables = frame_of(&rewound).map(|frame| Before::of(None).changes(frame)).unwrap_or_default();
    Ok(write_stdout(&format!("went back {}, and is {place}\n{variables}", counted(count, "step")))?)
}

pub(super) fn fork(context: &Context, arguments: &str) -> Outcome {
    let [original, name] = words(arguments)[..] else { return Err(Fault::Usage) };
    require_name(name)?;
    let (generator, frame) = context.generator(original)?;
    if frame.state() == State::Finished {
        return Err(Fault::Refused(format!("{original} has finished.")));
    }
    let copy = continuations("fork", &generator)?;
    let place = bind(context, name, &copy, context.session.timelines.past(&generator, false)?)?;
    Ok(write_stdout(&format!("{name} is a fork of {original}, {place}\n"))?)
}
