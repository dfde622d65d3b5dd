//! The `pykont` module: what continuations allow and CPython does not.

mod history;
mod snapshot;

use crate::runtime::copying::deep_copy;
use crate::runtime::exec::generator::{frame_of, require_idle};
use crate::runtime::exec::{Engine, Frame, State, engine};
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use history::History;
use snapshot::Snapshot;

/// The top layer registers these under either engine.
pub static MODULES: &[ModuleDef] = &[ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<Snapshot>, class_of::<History>],
    init: Some(|namespace| {
        namespace.set_name("engine", engine().name());
        namespace.set_name("__version__", env!("CARGO_PKG_VERSION"));
        Ok(())
    }),
    ..ModuleDef::named("pykont")
}];

/// The frame of a generator or coroutine that `function` may work on.
fn paused<'a>(function: &str, generator: &'a Value) -> PyResult<&'a Obj<Frame>> {
    if engine().name() != super::Cps.name() {
        raise!(RuntimeError, "pykont.{function}() needs the CPS engine: run without --engine frames");
    }
    let Some(frame) = frame_of(generator) else {
        raise!(TypeError, "{function}() argument must be a generator or coroutine, not {}", generator.type_name());
    };
    require_idle(frame).map(|()| frame)
}

natives! { FUNCTIONS for "pykont":
    /// An independent generator at the same point: the same as copy.deepcopy.
    fn fork(generator: &Value, /) -> PyResult {
        paused("fork", generator)?;
        deep_copy(generator, None)
    }

    /// The generator's state, frozen. It can be resumed any number of times.
    fn snapshot(generator: &Value, /) -> PyResult<Gc<Snapshot>> {
        Snapshot::take(paused("snapshot", generator)?)
    }

    /// A live sequence of snapshots: the state now, then one at each later yield.
    fn history(generator: &Value, /, maxlen: OrNone<i64>) -> PyResult {
        let Ok(maxlen) = maxlen.0.map(usize::try_from).transpose() else { raise!(ValueError, "maxlen must be non-negative") };
        History::start(paused("history", generator)?, maxlen)
    }

    /// What is left for the generator to do, as Python source. Generators that it delegates to come first.
    fn rest(generator: &Value, /) -> PyResult<String> {
        let mut frames = vec![paused("rest", generator)?.to_gc()];
        while let Some(inner) = frames.last().and_then(|frame| frame_of(&frame.delegate()?).map(Obj::to_gc)) {
            frames.push(inner);
        }
        frames.retain(|frame| frame.state() != State::Finished);
        let rests = frames.iter().rev().map(|frame| {
            let rest = crate::syntax::rest(&frame.code().unit, frame.has_started().then(|| frame.span()));
            if frames.len() == 1 { rest } else { format!("# in {}()\n{rest}", frame.function.qualname()) }
        });
        Ok(rests.collect::<Vec<_>>().join("\n\n"))
    }

    /// Finishes the generator without running its finally blocks, or those of the generators that only it holds.
    fn discard(generator: &Value, /) -> PyResult<()> {
        crate::runtime::exec::generator::abandon(paused("discard", generator)?);
        Ok(())
    }
}
