//! The global allocator, which counts each thread's bytes to pace the collector and for `tracemalloc`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::NonNull;

use mimalloc::MiMalloc;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// What must stay free, so that a `MemoryError` can be raised and handled.
const HEADROOM: usize = 32 << 20;

thread_local! {
    // Signed, because a thread can free what another allocated.
    static ALLOCATED: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    /// The count can grow to this before the system need be asked whether it has more.
    static ASSURED: Cell<usize> = const { Cell::new(HEADROOM) };
    /// The largest block that has been resized since `is_running_out` last looked.
    static LARGEST_GROWN: Cell<usize> = const { Cell::new(0) };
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
        LARGEST_GROWN.set(LARGEST_GROWN.get().max(size));
        // SAFETY: the same contract.
        count(unsafe { MiMalloc.realloc(block, layout, size) }, size as isize - layout.size() as isize)
    }
}

#[inline]
pub fn allocated_bytes() -> usize {
    ALLOCATED.get().max(0) as usize
}

/// Whether `bytes` more can be had. A failed allocation aborts the process, so it has to be foreseen.
#[inline]
pub fn has_room_for(bytes: usize) -> bool {
    allocated_bytes().saturating_add(bytes) <= ASSURED.get() || ask_for_room(bytes)
}

/// Whether small objects would soon not fit, or a growing buffer could not double again.
#[inline]
pub fn is_running_out() -> bool {
    !has_room_for(LARGEST_GROWN.take().saturating_mul(2))
}

/// Takes a block and gives it back untouched. Asking for more than is needed makes this rare.
#[cold]
fn ask_for_room(bytes: usize) -> bool {
    super::allow_huge_pages();
    let wanted = bytes.saturating_add(bytes / 8 + HEADROOM);
    let Ok(layout) = Layout::array::<u8>(wanted.saturating_add(HEADROOM)) else { return false };
    // SAFETY: the size is not zero.
    let block = unsafe { MiMalloc.alloc(layout) };
    if !block.is_null() {
        // SAFETY: it was just allocated with this layout.
        unsafe { MiMalloc.dealloc(block, layout) };
    }
    // After a refusal, the handler may use a part of the headroom.
    ASSURED.set(allocated_bytes() + if block.is_null() { HEADROOM / 8 } else { wanted });
    !block.is_null()
}

/// Whether the system would give this much address space apart from the heap, as for a stack.
pub fn can_map(bytes: usize) -> bool {
    let Ok(layout) = Layout::array::<u8>(bytes.max(1)) else { return false };
    // SAFETY: the size is not zero, and a block goes back with its own layout.
    unsafe { NonNull::new(std::hint::black_box(System.alloc(layout))).map(|it| System.dealloc(it.as_ptr(), layout)) }
        .is_some()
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
