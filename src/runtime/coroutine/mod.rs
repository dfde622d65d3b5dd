//! Coroutines and asynchronous generators, on the generator's state machine.

mod async_generator;
mod async_step;
mod builtins;
mod delegate;
mod hooks;
mod surface;

pub use async_generator::AsyncGenerator;
pub use builtins::define_builtins;
pub use delegate::Delegate;
pub(crate) use delegate::delegate_natives;
pub use hooks::{HOOK_FUNCTIONS, Hooks};
pub use surface::{COROUTINE, warn_never_awaited};
