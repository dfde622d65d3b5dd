//! Running a program as `__main__`. Each function reports an uncaught exception and gives the exit status.

use std::io::Read;
use std::path::Path;

use crate::runtime::exec::{Code, execute};
use crate::runtime::import::{compile_file, compile_module, main_namespace, run_as_main, sys_attribute};
use crate::runtime::io::{describe_os_error, path_value, write_stderr};
use crate::runtime::prelude::*;
use crate::runtime::report::report_uncaught;

const FAILED: u8 = 1;
const UNREADABLE: u8 = 2;
/// What shells report for a process that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub fn run_script(path: &Path) -> u8 {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut content = std::fs::read(&path);
    if content.is_err() && path.is_dir() {
        let entry = path.join("__main__.py");
        if !entry.exists() {
            return complain(&format!("can't find '__main__' module in '{}'", path.display()), FAILED);
        }
        (content, path) = (std::fs::read(&entry), entry);
    }
    match content {
        Ok(bytes) => {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            conclude(
                search_first(real.parent().unwrap_or(&real)).and_then(|()| run_bytes(&path.to_string_lossy(), &bytes)),
            )
        }
        Err(error) => {
            complain(&format!("can't open file '{}': {}", path.display(), describe_os_error(&error)), UNREADABLE)
        }
    }
}

pub fn run_stdin() -> u8 {
    let mut bytes = Vec::new();
    match std::io::stdin().read_to_end(&mut bytes) {
        Ok(_) => conclude(run_bytes("<stdin>", &bytes)),
        Err(error) => complain(&format!("can't read standard input: {}", describe_os_error(&error)), UNREADABLE),
    }
}

pub fn run_text(name: &str, text: &str) -> u8 {
    conclude(compile_module(name, text).and_then(|code| run_in_main(&code)))
}

pub fn run_module(name: &str) -> u8 {
    match search_first(&std::env::current_dir().unwrap_or_default()).and_then(|()| run_as_main(name)) {
        Ok(Some(missing)) => complain(&format!("No module named {missing}"), FAILED),
        outcome => conclude(outcome),
    }
}

fn search_first(folder: &Path) -> PyResult<()> {
    ops::set_item(&sys_attribute("path").into(), &0.into(), path_value(folder))
}

fn run_bytes(name: &str, bytes: &[u8]) -> PyResult {
    let main = main_namespace();
    main.set_name("__file__", name);
    main.set_name("__cached__", Value::NONE);
    run_in_main(&*compile_file(name, bytes)?)
}

pub(super) fn run_in_main(code: &Obj<Code>) -> PyResult {
    let main = main_namespace();
    execute(code, &main, main.clone().into())
}

fn complain(message: &str, status: u8) -> u8 {
    write_stderr(&format!("pykont: {message}\n")).map_err(Raised::take).ok();
    status
}

pub fn conclude<T>(outcome: PyResult<T>) -> u8 {
    let Err(exception) = outcome.map_err(Raised::take) else { return 0 };
    exit_status(&exception).unwrap_or_else(|| {
        report_uncaught(&exception);
        if exception.is_instance(Exc::KeyboardInterrupt.class()) { INTERRUPTED } else { FAILED }
    })
}

/// The status that a `SystemExit` asks for, printing its code if that is a message. `None` for other exceptions.
pub fn exit_status(exception: &Value) -> Option<u8> {
    let status = || {
        let code = get_attr(exception, "code")?;
        if code.is_none() {
            return Ok(0);
        }
        if code.is_instance(Value::from(0).class()) {
            // The operating system keeps only the low byte.
            return Ok(crate::runtime::numbers::to_clamped_i64(&code)? as u8);
        }
        write_stderr(&format!("{}\n", ops::str(&code)?)).map(|()| FAILED)
    };
    exception.is_instance(Exc::SystemExit.class()).then(|| status().map_err(Raised::take).unwrap_or(FAILED))
}
