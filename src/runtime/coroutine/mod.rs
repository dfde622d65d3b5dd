//! Coroutines and asynchronous generators, on the generator's state machine.

mod async_generator;
mod async_step;
mod builtins;
mod delegate;
pub mod events;
mod hooks;
mod surface;

pub use async_generator::AsyncGenerator;
pub use builtins::define_builtins;
pub(crate) use delegate::delegate_natives;
pub use delegate::{Delegate, SELF_AWAITING, send_slot};
pub use hooks::{HOOK_FUNCTIONS, Hooks};
pub use surface::{COROUTINE, warn_never_awaited};
