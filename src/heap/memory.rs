//! The global allocator, which counts each thread's bytes to pace the collector and for `tracemalloc`.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

use mimalloc::MiMalloc;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    // Signed, because a thread can free what another allocated.
    static ALLOCATED: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

#[inline(always)]
fn count(block: *mut u8, growth: isize) -> *mut u8 {
    if !block.is_null() {
        let total = ALLOCATED.get().wrapping_add(growth);
        ALLOCATED.set(total);
        PEAK.set(PEAK.get().max(total));
    }
    block
}

// SAFETY: every call goes to mimalloc unchanged.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the same contract.
        count(unsafe { MiMalloc.alloc(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        ALLOCATED.set(ALLOCATED.get().wrapping_sub(layout.size() as isize));
        // SAFETY: the same contract.
        unsafe { MiMalloc.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the same contract.
        count(unsafe { MiMalloc.realloc(block, layout, size) }, size as isize - layout.size() as isize)
    }
}

#[inline]
pub fn allocated_bytes() -> usize {
    ALLOCATED.get().max(0) as usize
}

pub fn peak_bytes() -> usize {
    PEAK.get().max(0) as usize
}

pub fn reset_peak() {
    PEAK.set(ALLOCATED.get());
}

/// Runs a tool's work, whose memory is not the program's.
pub fn uncounted(work: impl FnOnce()) {
    let before = (ALLOCATED.get(), PEAK.get());
    work();
    ALLOCATED.set(before.0);
    PEAK.set(before.1);
}
