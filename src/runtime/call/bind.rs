//! Binds arguments to the parameters of a function written in Python.

use crate::runtime::exec::{Frame, Function};
use crate::runtime::prelude::*;
use crate::runtime::text::closest_name;

/// A frame for the call, not yet started. `first` goes before the arguments; `spare` slots go after the frame's own.
#[inline(always)]
pub fn frame_for(function: &Obj<Function>, first: Option<&Value>, args: Args, spare: usize) -> PyResult<Gc<Frame>> {
    let skipped = usize::from(first.is_some());
    let count = skipped + args.values.len();
    if !args.names.is_empty() {
        return bind_arguments(function, first, args, spare);
    }
    if !function.code.takes_exactly(count) {
        return bind_with_defaults(function, first, args, spare);
    }
    let argument = |at: usize| first.filter(|_| at == 0).unwrap_or_else(|| &args.values[at - skipped]).clone();
    Ok(Frame::with_arguments(function.to_gc(), count, spare, argument))
}

/// For a call with no keywords. It is quick if all that is left out are positional parameters with defaults.
#[inline(never)]
fn bind_with_defaults(
    function: &Obj<Function>,
    first: Option<&Value>,
    args: Args,
    spare: usize,
) -> PyResult<Gc<Frame>> {
    let (count, skipped, defaults) =
        (function.code.parameters.positional as usize, usize::from(first.is_some()), function.defaults.get());
    let given = skipped + args.values.len();
    let defaults = defaults.exact::<Tuple>().filter(|_| function.code.takes_exactly(count)).map(|it| it.items());
    let Some(defaults) = defaults.and_then(|all| all.get(all.len().checked_sub(count.checked_sub(given)?)?..)) else {
        return bind_arguments(function, first, args, spare);
    };
    let argument = |at: usize| match first {
        _ if at >= given => defaults[at - given].clone(),
        Some(first) if at == 0 => first.clone(),
        _ => args.values[at - skipped].clone(),
    };
    Ok(Frame::with_arguments(function.to_gc(), count, spare, argument))
}

#[inline(never)]
fn bind_arguments(function: &Obj<Function>, first: Option<&Value>, args: Args, spare: usize) -> PyResult<Gc<Frame>> {
    let code = &function.code;
    code.prepare()?;
    let parameters = code.parameters.0;
    let (positional, named) =
        (parameters.positional as usize, (parameters.positional + parameters.keyword_only) as usize);
    let (skipped, rest) = (usize::from(first.is_some()), args.positional());
    let given = skipped + rest.len();
    let argument = |at: usize| first.filter(|_| at == 0).unwrap_or_else(|| &rest[at - skipped]).clone();
    let frame = Frame::without_cells(function.to_gc(), given.min(positional), spare, argument);
    let slots = frame.cells();
    if parameters.var_positional {
        slots[named].fill(Tuple::from_fn(given.saturating_sub(positional), |at| argument(positional + at)));
    }
    let extra = parameters.var_keyword.then(Dict::default);
    for (name, value) in args.keywords() {
        match (parameter_named(function, name), &extra) {
            (Some(at), _) if slots[at].is_unbound() => slots[at].fill(value.clone()),
            (Some(at), _) => {
                let name = code.local_names[at];
                raise!(TypeError, "{}() got multiple values for argument '{name}'", function.qualname())
            }
            (None, Some(extra)) => extra.set(name.clone(), value.clone())?,
            (None, None) => return Err(unexpected_keyword(function, name, args)),
        }
    }
    if let Some(extra) = extra {
        slots[named + usize::from(parameters.var_positional)].fill(extra.into());
    }
    if given > positional && !parameters.var_positional {
        return Err(too_many(
            function,
            given,
            slots[positional..named].iter().filter(|slot| !slot.is_unbound()).count(),
        ));
    }
    let mut is_complete = true;
    for (at, slot) in slots[..named].iter().enumerate().skip(given.min(positional)) {
        is_complete &= !slot.is_unbound() || default_for(function, at).map(|default| slot.fill(default)).is_some();
    }
    if !is_complete {
        return Err(missing(function, &slots[..named], positional));
    }
    frame.make_cells();
    Ok(frame)
}

/// The slot of the parameter that a keyword fills.
#[inline(always)]
pub(super) fn parameter_named(function: &Function, keyword: &Value) -> Option<usize> {
    let parameters = function.code.parameters.0;
    let first = parameters.positional_only as usize;
    let candidates = &function.code.local_names[first..(parameters.positional + parameters.keyword_only) as usize];
    let by_text = || candidates.iter().position(|known| Some(known.as_text()) == keyword.as_text());
    candidates.iter().position(|known| known.as_value().is(keyword)).or_else(by_text).map(|at| first + at)
}

#[inline(always)]
pub(super) fn default_for(function: &Function, parameter: usize) -> Option<Value> {
    let positional = function.code.parameters.positional as usize;
    if parameter >= positional {
        return function
            .details()
            .keyword_defaults
            .get()
            .cast::<Dict>()?
            .get_name(function.code.local_names[parameter]);
    }
    let defaults = function.defaults.get();
    let defaults = defaults.native().exact::<Tuple>()?.items();
    defaults.get((defaults.len() + parameter).wrapping_sub(positional)).cloned()
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

#[cold]
fn missing(function: &Function, slots: &[ValueCell], positional: usize) -> Raised {
    let (kind, range) = match slots[..positional].iter().any(ValueCell::is_unbound) {
        true => ("positional", 0..positional),
        false => ("keyword-only", positional..slots.len()),
    };
    let names: Vec<_> =
        range.filter(|&at| slots[at].is_unbound()).map(|at| format!("'{}'", function.code.local_names[at])).collect();
    let listed = match &names[..] {
        [first, second] => format!("{first} and {second}"),
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        _ => names.concat(),
    };
    let (name, count) = (function.qualname(), names.len());
    Exc::TypeError.raise(format!("{name}() missing {count} required {kind} argument{}: {listed}", plural(count)))
}

#[cold]
fn too_many(function: &Function, given: usize, keywords: usize) -> Raised {
    let most = function.code.parameters.positional as usize;
    let takes = match function.defaults.get().cast::<Tuple>().map_or(0, |defaults| defaults.items().len()) {
        0 => format!("{most} positional argument{}", plural(most)),
        defaults => format!("from {} to {most} positional arguments", most.saturating_sub(defaults)),
    };
    let got = match (given, keywords) {
        (1, 0) => "1 was".to_owned(),
        (_, 0) => format!("{given} were"),
        _ => format!(
            "{given} positional argument{} (and {keywords} keyword-only argument{}) were",
            plural(given),
            plural(keywords)
        ),
    };
    Exc::TypeError.raise(format!("{}() takes {takes} but {got} given", function.qualname()))
}

#[cold]
fn unexpected_keyword(function: &Function, keyword: &Value, args: Args) -> Raised {
    let (name, parameters) = (function.qualname(), function.code.parameters.0);
    let names = &function.code.local_names[..(parameters.positional + parameters.keyword_only) as usize];
    let (positional_only, others) = names.split_at(parameters.positional_only as usize);
    let is_given = |known: &&Name| args.names.iter().any(|given| given.as_text() == Some(known.as_text()));
    let misused: Vec<&str> = positional_only.iter().filter(is_given).map(|known| &**known).collect();
    if !misused.is_empty() {
        let misused = misused.join(", ");
        return Exc::TypeError
            .raise(format!("{name}() got some positional-only arguments passed as keyword arguments: '{misused}'"));
    }
    let keyword = keyword.as_str().unwrap_or_default();
    let hint =
        closest_name(keyword, others.iter().map(|known| &**known)).map(|near| format!(". Did you mean '{near}'?"));
    Exc::TypeError.raise(format!("{name}() got an unexpected keyword argument '{keyword}'{}", hint.unwrap_or_default()))
}
