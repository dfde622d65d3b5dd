//! Python's semantics, written once for both engines: types, operators, attributes, calls, exceptions,
//! the generator protocol and import. It reaches an engine only through [`exec::Engine`].

pub mod builtins;
pub mod call;
pub mod class;
pub mod clock;
pub mod containers;
pub mod copying;
pub mod coroutine;
pub mod error;
pub mod exec;
pub mod import;
pub mod intrinsics;
pub mod io;
pub mod native;
pub mod numbers;
pub mod objects;
pub mod ops;
pub mod prelude;
pub mod report;
pub mod text;

/// Sets up this thread's interpreter. `stack_bytes` is how much native stack it may use from here.
pub fn start(engine: &'static dyn exec::Engine, stack_bytes: usize) {
    crate::heap::start();
    native::register_fixed_kinds();
    exec::set_engine(engine);
    exec::limit_native_stack(stack_bytes);
}
