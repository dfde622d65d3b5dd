//! The built-ins that talk to the user.

use super::standard::{current_stream, write_to};
use super::{flush_stdout, write_stdout};
use crate::runtime::builtins::builtins;
use crate::runtime::import::import;
use crate::runtime::prelude::*;

fn separator<'a>(name: &str, given: Option<&'a Value>, default: &'a str) -> PyResult<&'a str> {
    let Some(given) = given else { return Ok(default) };
    given
        .as_str()
        .ok_or_else(|| Exc::TypeError.raise(format!("{name} must be None or a string, not {}", given.type_name())))
}

fn flush_stream(stream: &Value) -> PyResult<()> {
    if stream.is_none() { Ok(()) } else { call_method(stream, "flush", &[]).map(drop) }
}

/// What `sys.displayhook` does by default.
pub fn echo(value: &Value) -> PyResult<()> {
    if !value.is_none() {
        write_stdout(&format!("{}\n", ops::repr(value)?))?;
        builtins().set_name("_", value);
    }
    Ok(())
}

natives! { pub DISPLAY_HOOK for "sys":
    /// Print the repr of a value other than None, and keep the value as _.
    fn displayhook(object: &Value, /) -> PyResult<()> {
        echo(object)
    }
}

natives! { pub BUILTINS for "":
    /// Print the values to a stream, or to sys.stdout by default.
    fn print(*values, sep: OrNone<&Value>, end: OrNone<&Value>, file: OrNone<Value>, flush: bool = false)
        -> PyResult<()>
    {
        let stream = file.0.map_or_else(|| current_stream("stdout"), Ok)?;
        let (sep, end) = (separator("sep", sep.0, " ")?, separator("end", end.0, "\n")?);
        for (at, value) in values.iter().enumerate() {
            if at > 0 {
                write_to(&stream, sep)?;
            }
            match value.small_int() {
                Some(number) => write_to(&stream, itoa::Buffer::new().format(number))?,
                None => write_to(&stream, &ops::str(value)?)?,
            }
        }
        write_to(&stream, end)?;
        if flush { flush_stream(&stream) } else { Ok(()) }
    }

    /// Show the prompt, then read a line from standard input and return it without its newline.
    fn input(prompt: Option<&Value>, /) -> PyResult<Text> {
        let stdout = current_stream("stdout")?;
        if let Some(prompt) = prompt {
            write_to(&stdout, &ops::str(prompt)?)?;
        }
        // As in CPython, a stream that cannot be flushed is no reason not to read.
        crate::runtime::error::unless(Exc::Exception, flush_stream(&stdout))?;
        flush_stdout()?;
        let line = call_method(&current_stream("stdin")?, "readline", &[])?;
        match line.as_str() {
            None => raise!(TypeError, "object.readline() returned non-string"),
            Some("") => raise!(EOFError, "EOF when reading a line"),
            Some(line) => Ok(Text::new(line.strip_suffix('\n').unwrap_or(line))),
        }
    }

    /// Not available: pykont has no debugger.
    fn breakpoint(.._args) -> PyResult<()> {
        raise!(NotImplementedError, "breakpoint() needs pdb, which is outside pykont's subset; try 'pykont trace'")
    }

    /// Describe a function, class, module or other object.
    fn help(*subjects) -> PyResult {
        call_method(&import("_help")?, "help", subjects)
    }
}

native_type! {
    #[py("Quitter", module("_sitebuiltins"), methods(&[QUITTER]), shared)]
    struct Quitter { name: &'static str }
}

natives! { QUITTER for "Quitter":
    fn __call__(_this: &Quitter, code: Option<Value>) -> PyResult {
        call(&Exc::SystemExit.class().into(), &[code.into()]).and_then(|exit| Err(Raised::new(exit)))
    }

    fn __repr__(this: &Quitter) -> String {
        let keys = if cfg!(windows) { "Ctrl-Z plus Return" } else { "Ctrl-D (i.e. EOF)" };
        format!("Use {}() or {keys} to exit", this.name)
    }
}

native_type! {
    /// Stands where CPython has a notice about itself.
    #[py("_Printer", module("_sitebuiltins"), methods(&[NOTICE]), shared)]
    struct Notice { name: &'static str }
}

impl Notice {
    fn explanation(&self) -> String {
        format!("{}() shows a notice about CPython, and this is pykont", self.name)
    }
}

natives! { NOTICE for "_Printer":
    fn __call__(this: &Notice) -> PyResult<()> {
        Err(Exc::NotImplementedError.raise(this.explanation()))
    }

    fn __repr__(this: &Notice) -> String {
        this.explanation()
    }
}

pub fn define_prompt_helpers(namespace: &Dict) {
    for name in ["exit", "quit"] {
        namespace.set_name(name, Quitter { name });
    }
    for name in ["copyright", "credits", "license"] {
        namespace.set_name(name, Notice { name });
    }
}
