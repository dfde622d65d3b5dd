//! The last lines of a report: the type and message, a syntax error's place, and notes.

use super::{attempt, attribute, display_width, safe_repr, safe_str, suggest};
use crate::runtime::error::ExceptionState;
use crate::runtime::prelude::*;
use crate::syntax::{ErrorKind, SyntaxError};

/// Raises the front end's error as a `SyntaxError`.
pub fn syntax_error(error: SyntaxError) -> Raised {
    syntax_exception(&error).map_or_else(|raised| raised, Raised::new)
}

fn syntax_exception(error: &SyntaxError) -> PyResult {
    let kind = match error.kind {
        ErrorKind::Syntax => Exc::SyntaxError,
        ErrorKind::Indentation => Exc::IndentationError,
        ErrorKind::Tab => Exc::TabError,
    };
    let source = &error.source;
    let position = |offset: u32| {
        let line = source.line_of(offset);
        let before = source.slice(crate::syntax::Span { start: source.line_start(line).unwrap_or(0), end: offset });
        (line, before.chars().count() + 1)
    };
    let ((line, column), (end_line, end_column)) = (position(error.span.start), position(error.span.end));
    let text = source.line(line).map(|text| format!("{text}\n"));
    let file = source.name.as_str();
    let place = Tuple::of([file.into(), line.into(), column.into(), text.into(), end_line.into(), end_column.into()]);
    let exception = call(&kind.class().to_value(), &[error.message.as_str().into(), place])?;
    if let Some(state) = exception.cast::<ExceptionState>() {
        if let Some(hint) = &error.hint {
            state.set_detail("hint", hint.as_str());
        }
        if let Some(typo) = error.as_keyword_typo() {
            state.set_detail("shown_as", syntax_exception(&typo)?);
        }
    }
    Ok(exception)
}

pub(super) fn group_members(exception: &Value) -> Option<Vec<Value>> {
    let members =
        exception.is_instance(Exc::BaseExceptionGroup.class()).then(|| attribute(exception, "exceptions"))??;
    Some(members.cast::<Tuple>()?.items().to_vec())
}

/// What `traceback.format_exception_only` gives. With `show_group`, a group's members follow it, indented.
pub fn summarise(exception: &Value, show_group: bool) -> PyResult<Vec<String>> {
    guard_depth()?;
    let (mut pieces, message) = summary_parts(exception, &Value::NONE);
    pieces.extend(message);
    for member in group_members(exception).filter(|_| show_group).unwrap_or_default() {
        let inner = summarise(&member, true)?;
        pieces.extend(inner.iter().flat_map(|piece| piece.split_inclusive('\n')).map(|line| format!("   {line}")));
    }
    Ok(pieces)
}

/// The lines that place a syntax error; then the message and notes. A hint goes between the two.
pub(super) fn summary_parts(exception: &Value, traceback: &Value) -> (Vec<String>, Vec<String>) {
    let (location, text) = if exception.is_instance(Exc::SyntaxError.class()) {
        syntax_error_parts(
            &exception.cast::<ExceptionState>().and_then(|state| state.detail("shown_as")).unwrap_or(exception.clone()),
        )
    } else {
        (Vec::new(), safe_str(exception, "exception") + &suggest::suggestion(exception, traceback).unwrap_or_default())
    };
    let name = ops::qualified_name(exception.class(), false);
    let mut message = vec![if text.is_empty() { format!("{name}\n") } else { format!("{name}: {text}\n") }];
    message.extend(notes(exception));
    (location, message)
}

fn notes(exception: &Value) -> Vec<String> {
    let Some(notes) = exception.cast::<ExceptionState>().and_then(|_| attribute(exception, "__notes__")) else {
        return Vec::new();
    };
    if notes.cast::<List>().is_none() && notes.cast::<Tuple>().is_none() {
        return vec![safe_repr(&notes, "__notes__") + "\n"];
    }
    let lines = |note: Value| safe_str(&note, "note").split('\n').map(|line| format!("{line}\n")).collect::<Vec<_>>();
    attempt(ops::collect(&notes)).unwrap_or_default().into_iter().flat_map(lines).collect()
}

fn syntax_error_parts(error: &Value) -> (Vec<String>, String) {
    let number = |name| attribute(error, name)?.small_int();
    let text = |name| attribute(error, name).map(|value| safe_str(&value, name));
    let mut message = text("msg").filter(|it| !it.is_empty()).unwrap_or_else(|| "<no detail available>".to_owned());
    let mut location = Vec::new();
    match (number("lineno"), text("filename")) {
        (Some(line), file) => {
            location.push(format!("  File \"{}\", line {line}\n", file.as_deref().unwrap_or("<string>")));
        }
        (None, Some(file)) => message += &format!(" ({file})"),
        (None, None) => {}
    }
    if let Some(line) = text("text") {
        let ends_here = number("end_lineno") == number("lineno");
        let end = if ends_here { number("end_offset").unwrap_or(0) } else { i64::MAX };
        location.extend(point_at(line.trim_end_matches('\n'), number("offset"), end));
    }
    (location, message)
}

/// The line and its carets. Columns count characters from 1, and `end` is not included.
fn point_at(line: &str, column: Option<i64>, end: i64) -> Vec<String> {
    let shown = line.trim_start_matches([' ', '\n', '\x0c']);
    let (margin, length) = ((line.len() - shown.len()) as i64, shown.chars().count() as i64);
    let mut pieces = vec![format!("    {shown}\n")];
    if let Some(start) = column.map(|column| (column - 1 - margin).min(length)).filter(|start| *start >= 0) {
        let count = ((end - 1 - margin).min(length) - start).max(1);
        let mut padding = String::new();
        for character in shown.chars().take(start as usize) {
            match character {
                '\t' => padding.push('\t'),
                _ => padding += &" ".repeat(display_width(character.encode_utf8(&mut [0; 4]))),
            }
        }
        let marked: String = shown.chars().skip(start as usize).take(count as usize).collect();
        pieces.push(format!("    {padding}{}\n", "^".repeat(display_width(&marked).max(1))));
    }
    pieces
}
