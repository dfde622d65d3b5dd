//! Where exceptions that nothing caught end up: `sys.excepthook` and `sys.unraisablehook`.

use super::render::traceback_of;
use super::{Style, attempt, colour, render, safe_repr};
use crate::runtime::error::{ExceptionState, Traceback};
use crate::runtime::import::sys_attribute;
use crate::runtime::io::write_stderr;
use crate::runtime::prelude::*;

/// Output that is still buffered belongs before the report.
pub(super) fn write_report(text: &str) {
    let flush = |stream| sys_attribute(stream).and_then(|stream| attempt(call_method(&stream, "flush", &[])));
    flush("stdout");
    attempt(write_stderr(text));
    flush("stderr");
}

fn print_exception(heading: &str, exception: &Value, style: Style) {
    let limit = sys_attribute("tracebacklimit").and_then(|limit| limit.small_int()).map(|limit| -limit.max(0));
    let mut pieces = render(exception, traceback_of(exception), Style { limit, ..style });
    if colour::can_write_to("stderr") {
        pieces.iter_mut().for_each(|piece| *piece = colour::paint_piece(piece));
    }
    write_report(&(heading.to_owned() + &pieces.concat()));
}

fn print_uncaught(heading: &str, exception: &Value) {
    print_exception(heading, exception, Style { hints: true, ..Style::default() });
}

fn print_ignored(message: &str, exception: &Value) {
    print_exception(&format!("{message}:\n"), exception, Style { chain: false, ..Style::default() });
}

/// Prints an uncaught exception, through `sys.excepthook`.
pub fn report_uncaught(exception: &Value) {
    let Some(hook) = sys_attribute("excepthook") else { return print_uncaught("", exception) };
    if let Err(raised) = call(&hook, &ops::exit_arguments(exception)) {
        print_uncaught("Error in sys.excepthook:\n", &raised.take());
        print_uncaught("\nOriginal exception was:\n", exception);
    }
}

/// Reports an exception that has nowhere to go, through `sys.unraisablehook`, as "`message` `repr(object)`:".
pub fn report_unraisable(raised: Raised, message: &str, object: &Value) {
    let exception = raised.take();
    let message = format!("{message} {}", safe_repr(object, "object"));
    let Some(hook) = sys_attribute("unraisablehook").filter(|hook| !hook.is_none()) else {
        return print_ignored(&message, &exception);
    };
    if let Err(raised) = call(&hook, &[Unraisable { exception, message }.into()]) {
        let failure = raised.take();
        print_ignored(&format!("Exception ignored in sys.unraisablehook {}", safe_repr(&hook, "object")), &failure);
    }
}

native_type! {
    #[py("UnraisableHookArgs", methods(&[UNRAISABLE]))]
    struct Unraisable { exception: Value, message: String }
}

natives! { UNRAISABLE for "UnraisableHookArgs":
    #[getter]
    fn exc_type(this: &Unraisable) -> Value {
        this.exception.class().to_value()
    }

    #[getter]
    fn exc_value(this: &Unraisable) -> Value {
        this.exception.clone()
    }

    #[getter]
    fn exc_traceback(this: &Unraisable) -> Value {
        traceback_of(&this.exception)
    }

    #[getter]
    fn err_msg(this: &Unraisable) -> String {
        this.message.clone()
    }

    /// Always None: the message already names the object.
    #[getter]
    fn object(this: &Unraisable) -> () {
        let _ = this;
    }
}

natives! { pub HOOKS for "sys":
    /// Print an exception and its traceback to sys.stderr.
    fn excepthook(_class: &Value, exception: &Value, traceback: Value, /) -> () {
        let Some(state) = exception.cast::<ExceptionState>() else {
            let found = exception.type_name();
            let complaint = format!("print_exception(): Exception expected for value, {found} found");
            return write_report(&format!("TypeError: {complaint}\n"));
        };
        if state.traceback.get().is_none() && traceback.exact::<Traceback>().is_some() {
            state.traceback.set(traceback);
        }
        print_uncaught("", exception);
    }

    /// Print an exception that could not be raised to sys.stderr.
    fn unraisablehook(unraisable: &Unraisable, /) -> () {
        print_ignored(&unraisable.message, &unraisable.exception);
    }
}
