//! What running code is made of: code objects, functions, frames, the call stack and generators.

mod code;
mod engine;
mod frame;
mod function;
pub mod generator;
mod limits;
pub mod observe;
mod safe_point;
mod site_cache;
pub mod stack;
mod variables;

pub use code::{Code, FramePlan, constant_value};
pub use engine::{Engine, NATIVE_CALLER, Prepared, engine, execute, run_body, run_frame, run_function, set_engine};
pub use frame::{Frame, FrameHold, State, any_frame_is_handling, constructed};
pub use function::{CellObject, Function};
pub use generator::{Coroutine, Generator, Resumed};
pub use limits::{guard_depth, limit_native_stack, recursion_limit, reserve, set_recursion_limit};
pub use safe_point::*;
pub use site_cache::{Read, SiteCache};
pub use stack::{FrameRef, current_frame, request_switch, running_frames, take_switch};
pub use variables::*;
