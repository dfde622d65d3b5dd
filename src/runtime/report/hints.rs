//! Advice for the classic slips with generators. It is worked out from the failing line once the error is
//! uncaught, so running code pays nothing for it.

use super::{attribute, safe_str};
use crate::runtime::class::BoundMethod;
use crate::runtime::error::{ExceptionState, Traceback};
use crate::runtime::exec::{Function, Generator, State};
use crate::runtime::objects::frames::traceback_entries;
use crate::runtime::prelude::*;
use crate::syntax::tree::Flavor;

pub(super) const HEADING: &str = "  Hint: ";

/// For errors that their message identifies.
const BY_MESSAGE: &[(Exc, &str, &str)] = &[
    (
        Exc::TypeError,
        "object of type 'generator' has no len()",
        "a generator cannot know its length without running to the end.\n\
         Count with sum(1 for _ in g), which uses it up, or keep the items with list(g).",
    ),
    (
        Exc::TypeError,
        "'generator' object is not subscriptable",
        "a generator keeps no items to index.\nUse next(g), itertools.islice(g, start, stop), or list(g) first.",
    ),
    (Exc::TypeError, "'generator' object is not reversible", "a generator only runs forwards. Use reversed(list(g))."),
    (
        Exc::TypeError,
        "'generator' object is not callable",
        "this is already a generator, not the function that makes one. Resume it with next(g).",
    ),
    (
        Exc::TypeError,
        "can't send non-None value to a just-started generator",
        "no yield is waiting for a value yet. Call next(g) once to reach the first one.",
    ),
    (
        Exc::RuntimeError,
        "generator raised StopIteration",
        "end a generator with return, not with raise StopIteration.\n\
         If a next() inside it ran out, give that a default or catch the StopIteration.",
    ),
];

pub(super) fn hint(exception: &Value, traceback: &Value) -> Option<String> {
    if let Some(given) = exception.cast::<ExceptionState>()?.detail("hint") {
        return given.as_str().map(str::to_owned);
    }
    let is = |kind: Exc| exception.class().is(kind.class());
    let message = safe_str(exception, "exception");
    if let Some((.., advice)) = BY_MESSAGE.iter().find(|(kind, known, _)| is(*kind) && message == *known) {
        return Some((*advice).to_owned());
    }
    let failure = traceback_entries(traceback.clone()).last()?;
    if is(Exc::StopIteration) {
        finished_generator(&failure)
    } else if is(Exc::AttributeError) {
        missing_method(exception, &failure)
    } else if is(Exc::TypeError) {
        not_an_iterator(&message, &failure)
    } else {
        None
    }
}

fn failing_text(failure: &Traceback) -> &str {
    failure.frame.code().unit.source.slice(failure.span())
}

/// The dotted names in the failing expression, with their values. Finding them runs no Python.
fn mentioned(failure: &Traceback) -> impl Iterator<Item = (&str, Value)> {
    let frame = &failure.frame;
    let variable = move |wanted: &str| {
        let local = frame.variables().filter(|(name, _)| **name == *wanted).last().map(|(_, value)| value);
        let in_namespace = || frame.namespace()?.exact::<Dict>()?.get_name(wanted);
        local.or_else(in_namespace).or_else(|| frame.function.globals.get_name(wanted))
    };
    let paths = failing_text(failure).split(|it: char| it != '.' && !unicode_ident::is_xid_continue(it));
    paths.filter_map(move |path| {
        let mut names = path.split('.');
        let first = names.next()?;
        let (mut length, mut value) = (first.len(), variable(first)?);
        for name in names {
            let Some(instance) = value.exact::<Instance>() else { break };
            value = instance.own(Name::new(name)).or_else(|| value.class().lookup(name))?;
            length += 1 + name.len();
        }
        Some((&path[..length], value))
    })
}

fn is_generator_function(value: &Value) -> bool {
    let function = value.exact::<BoundMethod>().map_or(value, |method| &method.function);
    function.exact::<Function>().is_some_and(|function| function.code.flavor.0 == Flavor::Generator)
}

fn uncalled_function(failure: &Traceback) -> Option<String> {
    let (name, _) = mentioned(failure).find(|(_, value)| is_generator_function(value))?;
    Some(format!("{name} is a generator function. Call it to get a generator: g = {name}(...)"))
}

fn not_an_iterator(message: &str, failure: &Traceback) -> Option<String> {
    match message.strip_prefix('\'')?.split_once("' object is not ")? {
        ("function" | "method", "an iterator" | "iterable") => uncalled_function(failure),
        (kind @ ("list" | "tuple" | "str" | "bytes" | "range" | "dict" | "set"), "an iterator") => Some(format!(
            "a {kind} is iterable, but it keeps no position. Get an iterator first: it = iter(...), then next(it)."
        )),
        _ => None,
    }
}

fn missing_method(exception: &Value, failure: &Traceback) -> Option<String> {
    let (object, name) = (attribute(exception, "obj")?, attribute(exception, "name")?);
    match name.as_str()? {
        "next" | "__next__" | "send" | "throw" | "close" if is_generator_function(&object) => {
            uncalled_function(failure)
        }
        "next" if object.class().special(Special::Next).is_some() => {
            let iterator = mentioned(failure).find(|(_, value)| value.is(&object)).map_or("g", |(name, _)| name);
            Some(format!("{iterator}.next() is Python 2. Write next({iterator})."))
        }
        _ => None,
    }
}

fn finished_generator(failure: &Traceback) -> Option<String> {
    let resumes = ["next(", "__next__(", ".send("].iter().any(|call| failing_text(failure).contains(call));
    mentioned(failure).filter(|_| resumes).find_map(|(name, value)| {
        let frame = &value.exact::<Generator>().filter(|it| it.frame.state() == State::Finished)?.frame;
        let (unit, line) = (&frame.code().unit, frame.line());
        let ending = if frame.has_started() {
            let text = unit.source.line(line).unwrap_or_default().trim();
            format!("finished in {}, at line {line}: {text}", unit.name)
        } else {
            "was closed before it started.".to_owned()
        };
        Some(format!("{name} {ending}\nA generator runs only once. Make a new one, or use next({name}, default)."))
    })
}
