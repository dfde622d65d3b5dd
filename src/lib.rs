//! A Python interpreter for learning and exploring generators.

mod check;
mod cli;
mod compare;
mod cps;
#[doc(hidden)]
pub mod fuzzing;
mod heap;
mod interpreter;
mod learn;
mod modules;
mod repl;
mod runtime;
mod syntax;
mod trace;
mod vm;

#[doc(hidden)]
pub use cli::main;
pub use interpreter::{EngineKind, Error, Interpreter, Output, Step};
