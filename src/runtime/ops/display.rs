//! `repr` and `str`.

use super::call_special;
use crate::heap::Word;
use crate::runtime::prelude::*;

fn require_text(result: Value, method: &str) -> PyResult<Text> {
    result
        .as_text()
        .cloned()
        .ok_or_else(|| Exc::TypeError.raise(format!("{method} returned non-string (type {})", result.type_name())))
}

#[inline(never)]
pub fn decimal(number: i64) -> Text {
    Text::short_decimal(number).unwrap_or_else(|| Text::new(itoa::Buffer::new().format(number)))
}

pub fn repr(value: &Value) -> PyResult<Text> {
    if let Some(number) = value.small_int() {
        return Ok(decimal(number));
    }
    match call_special(value, Special::Repr, []) {
        Some(result) => require_text(result?, "__repr__"),
        None => Ok(default_repr(value)),
    }
}

#[inline]
pub fn str(value: &Value) -> PyResult<Text> {
    if let Some(text) = value.exact_text() {
        return Ok(text.clone());
    }
    call_special(value, Special::Str, []).map_or_else(|| repr(value), |result| require_text(result?, "__str__"))
}

/// `object.__repr__`
pub fn default_repr(value: &Value) -> Text {
    Text::new(&format!("<{} object at {}>", qualified_name(value.class(), true), address(value)))
}

/// The address as reprs show it.
pub fn address(value: &Value) -> String {
    format!("{:#x}", value.word().bits())
}

/// `module.qualname`, without a module of `builtins`, or of `__main__` unless `with_main`.
pub fn qualified_name(class: &Obj<Class>, with_main: bool) -> String {
    let qualname = class.qualname.borrow();
    match class.dict().get_name("__module__").as_ref().and_then(Value::as_str) {
        Some(module) if module != "builtins" && (with_main || module != "__main__") => format!("{module}.{qualname}"),
        _ => qualname.to_string(),
    }
}

/// Runs `show` for a container's repr, or gives `None` if that repr is already in progress.
pub fn unless_showing<T>(container: &Value, show: impl FnOnce() -> PyResult<T>) -> PyResult<Option<T>> {
    thread_local!(static SHOWING: RefCell<foldhash::HashSet<Word>> = RefCell::default());
    if !SHOWING.with_borrow_mut(|showing| showing.insert(container.word())) {
        return Ok(None);
    }
    let shown = show();
    SHOWING.with_borrow_mut(|showing| showing.remove(&container.word()));
    shown.map(Some)
}
