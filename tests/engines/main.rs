//! Tests that the two engines agree.

mod compare_command;
mod lock_step;
mod random;
#[path = "../support/mod.rs"]
mod support;
