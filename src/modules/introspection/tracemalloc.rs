//! `tracemalloc`, from the allocator's running totals. Where each block was allocated is not recorded.

use crate::heap;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::named("tracemalloc") };

#[derive(Clone, Copy)]
struct Tracing {
    /// The bytes in use when tracing started.
    baseline: usize,
    /// The allocator's peak counts whole pages, so the room that they had to spare is taken off it.
    spare_at_reset: usize,
    /// The most that has been reported, so that the peak never falls.
    highest: usize,
}

thread_local! {
    static TRACING: Cell<Option<Tracing>> = const { Cell::new(None) };
}

fn bytes_in_use() -> usize {
    heap::allocated_bytes().saturating_sub(heap::spare_bytes())
}

fn trace_from(baseline: usize) {
    heap::reset_peak();
    TRACING.set(Some(Tracing { baseline, spare_at_reset: heap::spare_bytes(), highest: 0 }));
}

natives! { FUNCTIONS for "tracemalloc":
    /// Start counting memory from here.
    fn start(nframe: i64 = 1, /) -> PyResult<()> {
        if !(1..=65535).contains(&nframe) {
            raise!(ValueError, "the number of frames must be in range [1; 65535]");
        }
        if TRACING.get().is_none() { Class::complete_all(); trace_from(bytes_in_use());
        }
        Ok(())
    }

    fn stop() -> () {
        TRACING.set(None);
    }

    fn is_tracing() -> bool {
        TRACING.get().is_some()
    }

    fn clear_traces() -> () {
        TRACING.get().inspect(|_| trace_from(bytes_in_use()));
    }

    fn reset_peak() -> () {
        TRACING.get().inspect(|tracing| trace_from(tracing.baseline));
    }

    /// Return how many more bytes are in use than at the start: now, and at the peak.
    fn get_traced_memory() -> (usize, usize) {
        let Some(tracing) = TRACING.get() else { return (0, 0) };
        let current = bytes_in_use().saturating_sub(tracing.baseline);
        let peak = heap::peak_bytes().saturating_sub(tracing.baseline + tracing.spare_at_reset);
        let highest = tracing.highest.max(current).max(peak);
        TRACING.set(Some(Tracing { highest, ..tracing }));
        (current, highest)
    }

    fn take_snapshot() -> PyResult<()> {
        raise!(NotImplementedError, "pykont counts memory but not where it was allocated: use get_traced_memory()")
    }
}
