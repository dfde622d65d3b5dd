//! Filtering and showing warnings. It works without the `warnings` module, which takes over the settings once imported.

use super::hooks::write_report;
use crate::runtime::error::ExceptionState;
use crate::runtime::exec::{Frame, running_frames};
use crate::runtime::prelude::*;

/// A warning's place (a file, or nothing for "once"), line, category and text.
type Occurrence = (String, i64, String, String);

thread_local! {
    static SETTINGS: Cell<Option<&'static Obj<Dict>>> = const { Cell::new(None) };
    static SHOWN: RefCell<foldhash::HashSet<Occurrence>> = RefCell::default();
}

/// From now on, `filters` and `_deliver` in this namespace decide what happens to a warning.
pub fn use_settings(namespace: &Obj<Dict>) {
    namespace.set_name("filters", default_filters());
    SETTINGS.set(Some(namespace.to_gc().leak()));
}

/// Lets warnings that were shown once be shown again, as happens when the filters change.
pub fn forget_shown() {
    SHOWN.take();
}

fn setting(name: &str) -> Option<Value> {
    SETTINGS.get()?.get_name(name)
}

fn default_filters() -> Value {
    let filter = |action: &str, category: Exc, module: Option<&str>| {
        Tuple::of([action.into(), Value::NONE, category.class().to_value(), module.into(), 0.into()])
    };
    let quiet = [Exc::DeprecationWarning, Exc::PendingDeprecationWarning, Exc::ImportWarning, Exc::ResourceWarning];
    let mut filters = vec![filter("default", Exc::DeprecationWarning, Some("__main__"))];
    filters.extend(quiet.map(|category| filter("ignore", category, None)));
    filters.into()
}

/// What a warning is blamed on.
pub struct Origin {
    pub file: String,
    pub line: i64,
    pub module: String,
    /// Whether a second warning from here is a repeat.
    pub remembers: bool,
}

impl Origin {
    /// The running frame `level` steps out, counting the innermost as 1 and passing over files with these prefixes.
    pub fn of_caller(level: usize, skipped: &[&str]) -> Origin {
        let is_skipped = |frame: &Frame| skipped.iter().any(|it| frame.code().unit.source.name.starts_with(it));
        let mut frames = running_frames().enumerate().filter(|(at, frame)| *at == 0 || !is_skipped(frame));
        let Some((_, frame)) = frames.nth(level.saturating_sub(1)) else {
            return Origin { file: "<sys>".into(), line: 0, module: "sys".into(), remembers: true };
        };
        let module = frame.function.globals.get_name("__name__");
        Origin {
            file: frame.code().unit.source.name.clone(),
            line: frame.line().into(),
            module: module.as_ref().and_then(Value::as_str).unwrap_or("<string>").to_owned(),
            remembers: true,
        }
    }

    pub fn in_file(file: &str, line: i64) -> Origin {
        Origin { file: file.into(), line, module: file.strip_suffix(".py").unwrap_or(file).into(), remembers: false }
    }
}

/// Issues a warning for the running code.
pub fn warn(category: Exc, message: &str) -> PyResult<()> {
    issue(category.with([message.into()]), &Origin::of_caller(1, &[]), Value::NONE)
}

/// Issues a warning about a line of a file, as the compiler does.
pub fn warn_at(category: Exc, message: &str, file: &str, line: u32) -> PyResult<()> {
    issue(category.with([message.into()]), &Origin::in_file(file, line.into()), Value::NONE)
}

/// `warning` is an exception object, and `source` the object that it is about.
pub fn issue(warning: Value, origin: &Origin, source: Value) -> PyResult<()> {
    let (text, category) = (ops::str(&warning)?, warning.class().to_value());
    let is_first = |file: &str, line: i64| {
        let occurrence = (file.to_owned(), line, ops::address(&category), text.to_string());
        SHOWN.with_borrow_mut(|shown| shown.insert(occurrence))
    };
    let is_shown = match action_for(&warning, &text, origin)?.as_str() {
        "ignore" => false,
        "error" if warning.cast::<ExceptionState>().is_some() => return Err(Raised::new(warning)),
        "always" | "all" => true,
        "default" => !origin.remembers || is_first(&origin.file, origin.line),
        "module" => !origin.remembers || is_first(&origin.file, 0),
        "once" => is_first("", 0),
        action => raise!(RuntimeError, "Unrecognized action ('{action}') in warnings.filters"),
    };
    match setting("_deliver").filter(|_| is_shown) {
        Some(deliver) => {
            call(&deliver, &[warning, category, origin.file.as_str().into(), origin.line.into(), source])?;
        }
        None if is_shown => {
            write_report(&format_warning(&text, &warning.class().name(), &origin.file, origin.line, None));
        }
        None => {}
    }
    Ok(())
}

fn action_for(warning: &Value, text: &str, origin: &Origin) -> PyResult<Text> {
    let accepts = |pattern: &Value, subject: &str| match pattern.as_str() {
        _ if pattern.is_none() => Ok(true),
        Some(exact) => Ok(exact == subject),
        None => ops::is_true(&call_method(pattern, "match", &[subject.into()])?),
    };
    for filter in ops::collect(&setting("filters").unwrap_or_else(default_filters))? {
        let [action, message, category, module, line] = ops::unpack_array(&filter)?;
        if category.exact::<Class>().is_some_and(|category| warning.is_instance(category))
            && line.small_int().is_some_and(|line| line == 0 || line == origin.line)
            && accepts(&message, text)?
            && accepts(&module, &origin.module)?
        {
            return ops::str(&action);
        }
    }
    Ok(Text::new("default"))
}

/// `quoted` is the source line, which is looked up if it is not given.
pub fn format_warning(text: &str, category: &str, file: &str, line: i64, quoted: Option<&str>) -> String {
    let quoted = quoted.map(str::to_owned).or_else(|| source_line(file, line.try_into().ok()?)).unwrap_or_default();
    match quoted.trim() {
        "" => format!("{file}:{line}: {category}: {text}\n"),
        quoted => format!("{file}:{line}: {category}: {text}\n  {quoted}\n"),
    }
}

/// Running code has its source at hand, already decoded.
fn source_line(file: &str, line: u32) -> Option<String> {
    if !std::path::Path::new(file).is_file() {
        return None;
    }
    match running_frames().find(|frame| frame.code().unit.source.name == file) {
        Some(frame) => frame.code().unit.source.line(line).map(str::to_owned),
        None => std::fs::read_to_string(file).ok()?.lines().nth(line.checked_sub(1)? as usize).map(str::to_owned),
    }
}
