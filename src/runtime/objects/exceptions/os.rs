//! `OSError`, which picks its subclass from the error number.

use super::base::{initialise, reduce};
use super::{class_to_make, with_fields};
use crate::runtime::class::StaticMethod;
use crate::runtime::error::{ExceptionState, new_exception};
use crate::runtime::exec::Function;
use crate::runtime::objects::items_or_self;
use crate::runtime::prelude::*;

/// In the order of the arguments. The fourth is for Windows.
const FIELDS: [&str; 5] = ["errno", "strerror", "filename", "winerror", "filename2"];

fn class_for(number: i64) -> Option<Exc> {
    Some(match i32::try_from(number).ok()? {
        libc::EAGAIN | libc::EALREADY | libc::EINPROGRESS => Exc::BlockingIOError,
        libc::ECHILD => Exc::ChildProcessError,
        libc::EPIPE => Exc::BrokenPipeError,
        libc::ECONNABORTED => Exc::ConnectionAbortedError,
        libc::ECONNREFUSED => Exc::ConnectionRefusedError,
        libc::ECONNRESET => Exc::ConnectionResetError,
        libc::EEXIST => Exc::FileExistsError,
        libc::ENOENT => Exc::FileNotFoundError,
        libc::EINTR => Exc::InterruptedError,
        libc::EISDIR => Exc::IsADirectoryError,
        libc::ENOTDIR => Exc::NotADirectoryError,
        libc::EACCES | libc::EPERM => Exc::PermissionError,
        libc::ESRCH => Exc::ProcessLookupError,
        libc::ETIMEDOUT => Exc::TimeoutError,
        _ => return None,
    })
}

fn has_fields(argument_count: usize) -> bool {
    (2..=FIELDS.len()).contains(&argument_count)
}

fn field(this: &ExceptionState, name: &str) -> Option<Value> {
    let from_arguments = || this.argument(FIELDS.iter().position(|&field| field == name)?);
    this.detail(name).or_else(|| from_arguments().filter(|_| has_fields(this.argument_count())))
}

fn file(this: &ExceptionState, name: &str) -> Option<Value> {
    field(this, name).filter(|file| !file.is_none())
}

with_fields! { OS_ERROR for "OSError", field, [errno strerror filename filename2]:
    fn __new__(class: &Value, ..args) -> PyResult {
        let (class, arguments) = (class_to_make(class, Exc::OSError)?, args.positional());
        // A subclass with only an `__init__` of its own decides there what the arguments are.
        let has_own_init = class.special(Special::Init).is_some_and(|init| init.exact::<Function>().is_some());
        let has_own_new = class.special(Special::New).is_some_and(|new| new.exact::<StaticMethod>().is_some());
        let arguments = if has_own_init && !has_own_new { &[] } else { arguments };
        let number = arguments.first().filter(|_| has_fields(arguments.len()) && class.is(Exc::OSError.class()));
        let chosen = number.and_then(|number| class_for(number.native().small_int()?));
        Ok(new_exception(chosen.map_or(class, |kind| kind.class()), Tuple::from_slice(arguments)))
    }

    fn __init__(this: This<ExceptionState>, ..args) -> PyResult<()> {
        initialise(&this, args)?;
        if has_fields(args.values.len()) {
            FIELDS.iter().zip(args.values).for_each(|(&name, value)| this.set_detail(name, value));
            match file(&this, "filename") {
                Some(count) if count.small_int().is_some() && this.value.class().is(Exc::BlockingIOError.class()) => {
                    this.set_detail("characters_written", count);
                    this.set_detail("filename", Value::NONE);
                }
                Some(_) => this.set_arguments(&args.values[..2]),
                None => {}
            }
        }
        Ok(())
    }

    #[getter]
    fn characters_written(this: &ExceptionState) -> PyResult {
        this.detail("characters_written").ok_or_else(|| Exc::AttributeError.raise("characters_written"))
    }

    #[setter]
    fn characters_written(this: &ExceptionState, count: i64, /) -> () {
        this.set_detail("characters_written", count);
    }

    fn __str__(this: &ExceptionState) -> PyResult {
        let (number, reason, first) = (field(this, "errno"), field(this, "strerror"), file(this, "filename"));
        if first.is_none() && (number.is_none() || reason.is_none()) {
            return this.message().map(Value::from);
        }
        let mut message = format!("[Errno {}] {}", ops::str(&number.into())?, ops::str(&reason.into())?);
        if let Some(first) = first {
            message += &format!(": {}", ops::repr(&first)?);
            if let Some(second) = file(this, "filename2") {
                message += &format!(" -> {}", ops::repr(&second)?);
            }
        }
        Ok(message.into())
    }

    fn __reduce__(this: This<ExceptionState>) -> PyResult {
        let mut arguments = items_or_self(&this.args.get()).to_vec();
        if let Some(first) = file(&this, "filename").filter(|_| arguments.len() == 2) {
            arguments.push(first);
            arguments.extend(file(&this, "filename2").into_iter().flat_map(|second| [Value::NONE, second]));
        }
        reduce(&this, Tuple::from_vec(arguments), &[])
    }
}
