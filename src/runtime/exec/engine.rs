//! The one way from the runtime to an engine, and running Python from Rust through it.

use std::any::Any;

use super::{Code, Frame, FrameRef, Function, stack};
use crate::runtime::call::{Begun, frame_for};
use crate::runtime::prelude::*;
use crate::syntax::Span;

/// The `return_to` of a frame that Rust is waiting for. Engines give other values their own meaning.
pub const NATIVE_CALLER: usize = 0;

pub struct Prepared {
    /// How many slots the engine wants after [`Code::scratch_start`].
    pub scratch: u32,
    /// The position of a frame that has not started.
    pub entry: usize,
    /// The compiled code, which the code object keeps. It may hold constants but no other values.
    pub program: Box<dyn Any>,
}

pub trait Engine {
    fn name(&self) -> &'static str;

    /// Compiles a code object, at its first call.
    fn prepare(&self, code: &Obj<Code>) -> PyResult<Prepared>;

    /// Runs the current frame from its position, until a frame whose `return_to` is [`NATIVE_CALLER`]
    /// returns, yields or raises. `input` is the outcome of the `yield` that it is paused at, if any.
    ///
    /// A frame paused in `yield from` or `await` sends `input` on to its delegate. If the runtime has
    /// emptied the delegate's slot, `input` is instead the result of the delegation.
    fn run(&self, frame: FrameRef, input: PyResult) -> PyResult;

    /// The source of the operation at a position.
    fn span(&self, code: &Obj<Code>, position: usize) -> Span;

    /// A copy of a frame that is not running, with its own position, variables and loop iterators.
    fn copy_frame(&self, frame: &Obj<Frame>) -> PyResult<Gc<Frame>>;
}

thread_local! {
    static ENGINE: Cell<Option<&'static dyn Engine>> = const { Cell::new(None) };
}

pub fn set_engine(engine: &'static dyn Engine) {
    ENGINE.set(Some(engine));
}

#[inline]
pub fn engine() -> &'static dyn Engine {
    ENGINE.get().expect("runtime::start sets the engine")
}

/// Runs a new frame of a plain function to its end.
#[inline(always)]
pub fn run_frame(frame: Gc<Frame>) -> PyResult {
    guard_depth()?;
    tick()?;
    let frame = stack::push(frame, stack::top(), NATIVE_CALLER)?;
    engine().run(frame, Ok(Value::NONE))
}

#[inline(always)]
fn finish(begun: Begun) -> PyResult {
    match begun {
        Begun::Frame(frame) => run_frame(frame),
        Begun::Done(generator) => Ok(generator),
        Begun::Switch(_, outcome) => outcome,
    }
}

pub fn run_function(function: &Obj<Function>, args: Args) -> PyResult {
    // With a known count, the loop that fills the frame is unrolled.
    let argument = |at: usize| args.values[at].clone();
    let is_plain = args.names.is_empty() && !function.code.is_resumable();
    run_frame(match args.values.len() {
        1 if is_plain && function.code.takes_exactly(1) => Frame::with_arguments(function.to_gc(), 1, 0, argument),
        2 if is_plain && function.code.takes_exactly(2) => Frame::with_arguments(function.to_gc(), 2, 0, argument),
        _ => return run_with_any_arguments(function, args),
    })
}

#[inline(never)]
fn run_with_any_arguments(function: &Obj<Function>, args: Args) -> PyResult {
    finish(Frame::begin(frame_for(function, None, args, 0)?))
}

/// Runs a module's or class's body with `namespace`, which is any mapping, as its locals.
pub fn run_body(body: &Obj<Function>, namespace: Value) -> PyResult {
    body.code.prepare()?;
    finish(Frame::begin(Frame::with_arguments(body.to_gc(), 1, 0, |_| namespace.clone())))
}

/// Runs a module's code. Code with a top-level `await` gives a coroutine instead.
pub fn execute(code: &Obj<Code>, globals: &Obj<Dict>, namespace: Value) -> PyResult {
    run_body(&Function::create(code.to_gc(), globals.to_gc(), |_| Value::NONE), namespace)
}
