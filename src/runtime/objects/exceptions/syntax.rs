//! `SyntaxError`

use super::base::initialise;
use super::with_fields;
use crate::runtime::error::ExceptionState;
use crate::runtime::prelude::*;

/// In the order of the second argument's items.
const LOCATION: [&str; 6] = ["filename", "lineno", "offset", "text", "end_lineno", "end_offset"];

fn field(this: &ExceptionState, name: &str) -> Option<Value> {
    this.detail(name).or_else(|| match LOCATION.iter().position(|&field| field == name) {
        Some(at) if this.argument_count() == 2 => this.argument(1)?.cast::<Tuple>()?.items().get(at).cloned(),
        _ => this.argument(0).filter(|_| name == "msg"),
    })
}

with_fields! {
    SYNTAX_ERROR for "SyntaxError", field, [msg filename lineno offset text end_lineno end_offset print_file_and_line]:

    fn __init__(this: This<ExceptionState>, ..args) -> PyResult<()> {
        initialise(&this, args)?;
        args.values.first().inspect(|&message| this.set_detail("msg", message));
        let [_, location] = args.values else { return Ok(()) };
        let location = ops::collect(location)?;
        match location.len() {
            given @ 0..=3 => raise!(TypeError, "function takes at least 4 arguments ({given} given)"),
            5 => raise!(TypeError, "end_offset must be provided when end_lineno is provided"),
            given @ 8.. => raise!(TypeError, "function takes at most 7 arguments ({given} given)"),
            _ => LOCATION.into_iter().zip(location).for_each(|(name, value)| this.set_detail(name, value)),
        }
        Ok(())
    }

    fn __str__(this: &ExceptionState) -> PyResult<String> {
        let message = ops::str(&field(this, "msg").into())?;
        let path = field(this, "filename").unwrap_or_default();
        let file = path.as_str().and_then(|path| path.rsplit('/').next());
        Ok(match (file, field(this, "lineno").and_then(|line| line.small_int())) {
            (Some(file), Some(line)) => format!("{message} ({file}, line {line})"),
            (Some(file), None) => format!("{message} ({file})"),
            (None, Some(line)) => format!("{message} (line {line})"),
            (None, None) => message.to_string(),
        })
    }
}
