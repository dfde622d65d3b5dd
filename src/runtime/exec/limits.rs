//! The limits that turn runaway programs into exceptions.

use crate::heap::has_room_for;
use crate::runtime::prelude::*;

/// The most that one request may ask for.
const LARGEST_ALLOCATION: usize = u32::MAX as usize;
/// Safe points notice when many requests of this size use up the memory.
const NEGLIGIBLE: usize = 4096;

thread_local! {
    static RECURSION_LIMIT: Cell<u32> = const { Cell::new(1000) };
    static STACK_FLOOR: Cell<usize> = const { Cell::new(0) };
}

#[inline(always)]
pub fn recursion_limit() -> u32 {
    RECURSION_LIMIT.get()
}

pub fn set_recursion_limit(limit: u32) {
    RECURSION_LIMIT.set(limit.min(i32::MAX as u32));
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker) as usize
}

pub fn limit_native_stack(bytes: usize) {
    STACK_FLOOR.set(stack_address().saturating_sub(bytes));
}

/// Call it in any Rust function that can recur as deep as the program's data.
#[inline]
pub fn guard_depth() -> PyResult<()> {
    if stack_address() < STACK_FLOOR.get() { Err(super::stack::too_deep()) } else { Ok(()) }
}

/// Call it before allocating `count` items of `size` bytes, when the program chose the count.
#[inline]
pub fn reserve(count: usize, size: usize) -> PyResult<()> {
    let bytes = count.saturating_mul(size);
    // Twice, since a buffer grows by doubling, or is copied into its object.
    let fits = bytes <= NEGLIGIBLE || bytes <= LARGEST_ALLOCATION && has_room_for(2 * bytes);
    if fits { Ok(()) } else { Err(Exc::MemoryError.raise_bare()) }
}
