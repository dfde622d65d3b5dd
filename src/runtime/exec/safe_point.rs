//! Work that waits for a moment when Python may run: finalisers, the collector and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::heap;
use crate::runtime::error::keeping_pending;
use crate::runtime::native::{kinds, spec_of};
use crate::runtime::prelude::*;
use crate::runtime::report::report_unraisable;

const TICKS_BETWEEN_POLLS: u32 = 1024;
/// An unoptimised build uses native stack for each.
const JUMPS_BETWEEN_POLLS: u32 = if cfg!(debug_assertions) { 64 } else { 1024 };

static INTERRUPTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collecting {
    Never,
    WhenDue,
    /// At every poll, and polls come as often as they can. It is for testing the collector.
    Always,
}

thread_local! {
    static TICKS: Cell<u32> = const { Cell::new(TICKS_BETWEEN_POLLS) };
    static COLLECTING: Cell<Collecting> = const { Cell::new(Collecting::WhenDue) };
    static POLL_INTERVAL: Cell<u32> = const { Cell::new(JUMPS_BETWEEN_POLLS) };
    static OUT_OF_MEMORY: Cell<bool> = const { Cell::new(false) };
    static IN_COLLECTION: Cell<bool> = const { Cell::new(false) };
    static IN_FINALISERS: Cell<u32> = const { Cell::new(0) };
}

/// From here on, Ctrl-C raises `KeyboardInterrupt` instead of ending the process.
pub fn catch_ctrl_c() {
    INTERRUPTED.get_or_init(|| {
        let flag = Arc::default();
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&flag)).ok();
        flag
    });
}

/// Whether Ctrl-C or a lack of memory is waiting to stop the program.
#[inline]
pub fn is_interrupted() -> bool {
    INTERRUPTED.get().is_some_and(|flag| flag.load(Relaxed)) || OUT_OF_MEMORY.get()
}

#[inline]
pub fn check_interrupt() -> PyResult<()> {
    if is_interrupted() { take_interrupt() } else { Ok(()) }
}

#[cold]
fn take_interrupt() -> PyResult<()> {
    if OUT_OF_MEMORY.take() {
        return Err(Exc::MemoryError.raise_bare());
    }
    let was_pressed = INTERRUPTED.get().is_some_and(|flag| flag.swap(false, Relaxed));
    if was_pressed { Err(Exc::KeyboardInterrupt.raise_bare()) } else { Ok(()) }
}

pub fn collecting() -> Collecting {
    COLLECTING.get()
}

pub fn set_collecting(when: Collecting) {
    COLLECTING.set(when);
    POLL_INTERVAL.set(if when == Collecting::Always { 1 } else { JUMPS_BETWEEN_POLLS });
}

/// How many jumps an engine may make before it polls.
#[inline]
pub fn poll_interval() -> u32 {
    POLL_INTERVAL.get()
}

/// Call it in any Rust loop that the program can make long, with no `RefCell` borrowed. `Iter` calls it itself.
#[inline]
pub fn tick() -> PyResult<()> {
    let ticks = TICKS.get() - 1;
    TICKS.set(if ticks == 0 { TICKS_BETWEEN_POLLS } else { ticks });
    if ticks == 0 { poll() } else { Ok(()) }
}

#[inline(never)]
pub fn poll() -> PyResult<()> {
    tidy();
    check_interrupt()
}

/// The part of a poll that cannot raise.
#[inline]
pub fn tidy() {
    run_finalisers();
    if collecting() == Collecting::Always || heap::collection_due() && collecting() == Collecting::WhenDue {
        collect_garbage();
    }
    if heap::is_running_out() {
        OUT_OF_MEMORY.set(true);
    }
}

/// Engines call this after anything that may have dropped an object, before the next statement.
#[inline(always)]
pub fn run_finalisers() {
    if heap::finalisers_pending() {
        drain_finalisers();
    }
}

#[cold]
#[inline(never)]
fn drain_finalisers() {
    // Finalisers nest, so that one sees the effects of what it drops; but a long chain must not.
    const DEEPEST: u32 = 16;
    if IN_FINALISERS.get() == DEEPEST {
        return;
    }
    IN_FINALISERS.set(IN_FINALISERS.get() + 1);
    keeping_pending(|| {
        // Taking them all first keeps a finaliser's own safe points from starting its neighbours.
        while heap::finalisers_pending() {
            std::iter::from_fn(heap::next_to_finalise)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|object| finalise(&object));
        }
    });
    IN_FINALISERS.set(IN_FINALISERS.get() - 1);
}

fn finalise(object: &Value) {
    let Some(kind) = object.kind() else { return };
    let Some(Err(raised)) = spec_of(kind).finalise.map(|finalise| finalise(object)) else { return };
    match object.class().special(Special::Del).filter(|_| kind == kinds::INSTANCE) {
        Some(method) => report_unraisable(raised, "Exception ignored while calling deallocator", &method),
        None if kind == kinds::COROUTINE => {
            report_unraisable(raised, "Exception ignored while closing generator", object)
        }
        None => {
            report_unraisable(raised, &format!("Exception ignored while closing {}", object.class().name()), object)
        }
    }
}

/// Frees unreachable cycles, and returns how many objects were in them.
pub fn collect_garbage() -> usize {
    if IN_COLLECTION.replace(true) {
        return 0;
    }
    let collection = heap::Collection::begin();
    run_finalisers();
    let found = collection.finish();
    IN_COLLECTION.set(false);
    run_finalisers();
    found
}
