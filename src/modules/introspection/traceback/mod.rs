//! `traceback`, as a thin layer over the runtime's own reports.

use crate::runtime::error::Traceback;
use crate::runtime::exec::Frame;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::report::{self, Entry, Excerpt, Style};

pub const MODULE: ModuleDef = ModuleDef::python("traceback", include_str!("traceback.py"));
pub const NATIVE: ModuleDef = ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::named("_traceback") };

fn to_list(pieces: Vec<String>) -> Vec<Value> {
    pieces.into_iter().map(Value::from).collect()
}

/// Reads what `FrameSummary._entry` gives.
fn to_entry(fields: &Value) -> PyResult<Entry> {
    let [file, line, name, text, marked, locals] = ops::unpack_array(fields)?;
    let marked = (!marked.is_none()).then(|| ops::unpack_array(&marked)).transpose()?;
    let offset = |value: Value| usize::try_from(value.small_int()?).ok();
    let marked = marked.and_then(|[start, end]| Some(offset(start)?..offset(end)?));
    let shown = |(name, value): (Value, Value)| Ok((ops::str(&name)?.to_string(), ops::str(&value)?.to_string()));
    Ok(Entry {
        file: ops::str(&file)?.to_string(),
        line: line.small_int().unwrap_or(0),
        name: ops::str(&name)?.to_string(),
        excerpt: text.as_str().map(|text| Excerpt { text: text.to_owned(), marked }),
        locals: locals.cast::<Dict>().map(|it| it.pairs()).into_iter().flatten().map(shown).collect::<PyResult<_>>()?,
    })
}

natives! { FUNCTIONS for "_traceback":
    fn render(
        exception: &Value, traceback: Value, limit: OrNone<Index>, chain: bool, locals: bool, width: Index,
        depth: Index, /
    ) -> Vec<Value> {
        let (group_width, group_depth) = (width.0.max(0) as usize, depth.0.max(0) as usize);
        let style = Style { limit: limit.0.map(|it| it.0), chain, locals, group_width, group_depth, hints: false };
        to_list(report::render(exception, traceback, style))
    }

    fn summarise(exception: &Value, show_group: bool, /) -> PyResult<Vec<Value>> {
        report::summarise(exception, show_group).map(to_list)
    }

    fn format_entries(entries: &Value, /) -> PyResult<Vec<Value>> {
        let entries = ops::collect(entries)?.iter().map(to_entry).collect::<PyResult<Vec<_>>>()?;
        Ok(to_list(report::format_stack(&entries)))
    }

    /// Return the source lines where a frame or traceback entry is, and the bytes of them that are running.
    fn quote(place: &Value, /) -> PyResult<(Option<String>, Value)> {
        let entry = match (place.exact::<Frame>(), place.exact::<Traceback>()) {
            (Some(frame), _) => Entry::at(frame, frame.span()),
            (_, Some(step)) => Entry::at(&step.frame, step.span()),
            _ => raise!(TypeError, "expected a frame or traceback, not {}", place.type_name()),
        };
        let Some(Excerpt { text, marked }) = entry.excerpt else { return Ok((None, Value::NONE)) };
        Ok((Some(text), marked.map(|marked| (marked.start, marked.end)).into()))
    }

    fn limit_stack(items: &Value, limit: OrNone<Index>, /) -> PyResult<Vec<Value>> {
        Ok(report::limit_stack(ops::collect(items)?, limit.0.map(|it| it.0)))
    }

    fn safe_repr(value: &Value, role: &str, /) -> String {
        report::safe_repr(value, role)
    }

    /// Return a source file's text, decoded as it would be to run it, or None.
    fn read_source(path: &str, /) -> Option<String> {
        let text = crate::syntax::decode_source(path, &std::fs::read(path).ok()?).ok()?;
        Some(crate::syntax::Source::new(path, &text).text)
    }
}
