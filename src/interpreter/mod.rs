//! Puts the layers together: an engine, the runtime and the library, on a large stack.

mod api;
mod program;
mod shutdown;

use std::thread::JoinHandle;

pub use api::{Error, Interpreter, Output, Step};
pub use program::{conclude, exit_status, run_module, run_script, run_stdin, run_text};

use crate::runtime::exec::{self, Collecting, Engine};
use crate::runtime::prelude::*;
use crate::runtime::{self, clock, import, io};
use crate::{cps, heap, modules, vm};

/// Only the pages that are touched cost memory.
const STACK_BYTES: usize = 256 << 20;
/// Left for the code that runs between two checks of the depth, such as the parser.
const STACK_MARGIN: usize = 32 << 20;

/// The two ways in which pykont can run a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    /// Closures in continuation-passing style. Its generators can be forked.
    #[default]
    Cps,
    /// Bytecode and frames, as in CPython.
    Frames,
}

impl std::str::FromStr for EngineKind {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "cps" => Ok(Self::Cps),
            "frames" => Ok(Self::Frames),
            _ => Err("the engines are cps and frames"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub engine: EngineKind,
    pub virtual_time: bool,
    pub unbuffered: bool,
    pub argv: Vec<String>,
}

/// Runs `work` in an interpreter with a `__main__` module, shuts that down, and gives the exit status.
/// A thread can do this once. Starting another thread would take a sixth of a short script's run.
pub fn launch(settings: Settings, work: impl FnOnce() -> u8) -> u8 {
    exec::catch_ctrl_c();
    if !heap::can_map(STACK_BYTES) {
        return cannot_start(&std::io::ErrorKind::OutOfMemory.into());
    }
    stacker::grow(STACK_BYTES, || run(settings, work))
}

/// The same on a thread of its own, so that it can be done many times.
pub fn launch_apart(settings: Settings, work: impl FnOnce() -> u8 + Send + 'static) -> u8 {
    exec::catch_ctrl_c();
    match spawn(settings, work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => cannot_start(&error),
    }
}

fn cannot_start(error: &std::io::Error) -> u8 {
    eprintln!("pykont: can't start the interpreter: {error}");
    1
}

fn spawn(settings: Settings, work: impl FnOnce() -> u8 + Send + 'static) -> std::io::Result<JoinHandle<u8>> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run(settings, work))
}

fn run(settings: Settings, work: impl FnOnce() -> u8) -> u8 {
    start(settings);
    shutdown::finish(work())
}

fn start(settings: Settings) {
    let engine: &'static dyn Engine = match settings.engine {
        EngineKind::Cps => &cps::Cps,
        EngineKind::Frames => &vm::Frames,
    };
    runtime::start(engine, STACK_BYTES - STACK_MARGIN);
    modules::GROUPS.iter().copied().chain([cps::MODULES, vm::MODULES]).for_each(import::register);
    vm::install_offsets();
    if std::env::var_os("PYKONT_COLLECT").is_some_and(|when| when == "always") {
        exec::set_collecting(Collecting::Always);
    }
    if settings.virtual_time {
        clock::use_virtual_time();
    }

    let sys = import::sys_namespace();
    io::open_standard_streams(sys, settings.unbuffered);
    let argv = if settings.argv.is_empty() { vec![String::new()] } else { settings.argv };
    sys.set_name("argv", argv.into_iter().map(Value::from).collect::<Vec<_>>());
    let extra = std::env::var_os("PYTHONPATH");
    let extra = extra.iter().flat_map(std::env::split_paths).map(io::path_value);
    sys.set_name("path", std::iter::once("".into()).chain(extra).collect::<Vec<Value>>());
}
