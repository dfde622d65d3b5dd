//! Where objects live: pages of equal cells, so that the collector can find every container
//! without any object carrying list links.

use std::alloc::{Layout, alloc, dealloc, handle_alloc_error};
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::ptr;

use foldhash::{HashSet, HashSetExt};

use super::object::Header;

/// Larger objects get an allocation each.
const SMALL_WORDS: usize = 127;
const CLASSES: usize = 2 * (SMALL_WORDS + 1);

#[repr(C)]
struct FreeCell {
    header: Header,
    next: *mut FreeCell,
}

#[derive(Clone, Copy)]
struct Page {
    start: *mut u8,
    cells: usize,
    words: usize,
    is_container: bool,
}

struct Space {
    pages: Vec<Page>,
    pages_made: [u8; CLASSES],
    large_containers: HashSet<*mut Header>,
}

thread_local! {
    static FREE: [Cell<*mut FreeCell>; CLASSES] = const { [const { Cell::new(ptr::null_mut()) }; CLASSES] };
    // Never dropped: values in other thread-locals may be released after it.
    static SPACE: ManuallyDrop<RefCell<Space>> = ManuallyDrop::new(RefCell::new(Space {
        pages: Vec::new(),
        pages_made: [0; CLASSES],
        large_containers: HashSet::new(),
    }));
}

#[inline(always)]
fn class_of(words: usize, is_container: bool) -> usize {
    (words & SMALL_WORDS) + usize::from(is_container) * (SMALL_WORDS + 1)
}

fn layout(words: usize) -> Layout {
    Layout::array::<u64>(words).unwrap_or_else(|_| handle_alloc_error(Layout::new::<u64>()))
}

fn allocate_words(words: usize) -> *mut u8 {
    // SAFETY: no caller asks for zero words.
    let start = unsafe { alloc(layout(words)) };
    if start.is_null() { handle_alloc_error(layout(words)) } else { start }
}

impl Page {
    /// A cell needs room for the free list's link.
    fn cell_words(&self) -> usize {
        self.words.max(2)
    }

    fn cells(self) -> impl DoubleEndedIterator<Item = *mut FreeCell> {
        (0..self.cells).map(move |index| self.start.wrapping_add(index * self.cell_words() * 8).cast())
    }

    fn is_free(cell: *mut FreeCell) -> bool {
        // SAFETY: every cell of a page has a header from the start.
        unsafe { (*cell).header.kind() == 0 }
    }
}

/// Takes a cell off its free list, if one is waiting there. Its header still says that it is free.
#[inline(always)]
pub(super) fn take_free(words: usize, is_container: bool) -> Option<*mut Header> {
    if words > SMALL_WORDS {
        return None;
    }
    let class = class_of(words, is_container);
    let cell = Some(FREE.with(|free| free[class].get())).filter(|cell| !cell.is_null())?;
    // SAFETY: the free list holds only free cells.
    FREE.with(|free| free[class].set(unsafe { (*cell).next }));
    Some(cell.cast())
}

/// # Safety
/// `take_free` must have given the cell for these arguments, and it must not have been used.
#[inline(always)]
pub(super) unsafe fn give_back(cell: *mut Header, words: usize, is_container: bool) {
    // SAFETY: the caller's promise.
    unsafe { push_free(cell.cast(), class_of(words, is_container)) }
}

/// Gives an object its header, with a count of one. `small_words` is zero for a large object.
///
/// # Safety
/// The memory must come from this module, and not be in use.
#[inline(always)]
pub(super) unsafe fn occupy(object: *mut Header, kind: u16, small_words: usize) -> *mut Header {
    // SAFETY: the memory is at least a word long. This is the header, in one store.
    unsafe { object.cast::<u64>().write(1 | u64::from(kind) << 32 | (small_words as u64) << 56) };
    object
}

/// Returns room for an object, with its header filled in.
#[inline(always)]
pub(super) fn allocate(kind: u16, words: usize, is_container: bool) -> *mut Header {
    match take_free(words, is_container) {
        // SAFETY: the cell was free.
        Some(cell) => unsafe { occupy(cell, kind, words) },
        None => allocate_afresh(kind, words, is_container),
    }
}

#[cold]
#[inline(never)]
fn allocate_afresh(kind: u16, words: usize, is_container: bool) -> *mut Header {
    if words > SMALL_WORDS {
        // SAFETY: the memory is new.
        return unsafe { occupy(allocate_large(words, is_container), kind, 0) };
    }
    let first = add_page(words, is_container);
    FREE.with(|free| free[class_of(words, is_container)].set(first));
    allocate(kind, words, is_container)
}

#[cold]
fn allocate_large(words: usize, is_container: bool) -> *mut Header {
    let start = allocate_words(words + 1).cast::<usize>();
    // SAFETY: the allocation has a word to spare for the size.
    unsafe { start.write(words) };
    let object = start.wrapping_add(1).cast();
    if is_container {
        SPACE.with(|space| space.borrow_mut().large_containers.insert(object));
    }
    object
}

#[cold]
fn add_page(words: usize, is_container: bool) -> *mut FreeCell {
    SPACE.with(|space| {
        let mut space = space.borrow_mut();
        // Pages start small, since a short script should touch little memory, and grow to 64 KiB.
        let made = &mut space.pages_made[class_of(words, is_container)];
        let cells = ((128usize << *made) / words.max(2)).max(1);
        *made = (*made + 1).min(6);
        let page = Page { start: allocate_words(cells * words.max(2)), cells, words, is_container };
        space.pages.push(page);
        page.cells().rev().fold(ptr::null_mut(), |next, cell| {
            let header = Header { count: Cell::new(0), kind: Cell::new(0), flags: Cell::new(0), small_words: 0 };
            // SAFETY: the cell lies in the new page.
            unsafe { cell.write(FreeCell { header, next }) };
            cell
        })
    })
}

/// # Safety
/// The object's contents must have been dropped, and nothing may use it again.
#[inline(always)]
pub(super) unsafe fn free(object: *mut Header, is_container: bool) {
    // SAFETY: the caller's promise.
    unsafe {
        if (*object).small_words == 0 { free_large(object, is_container) } else { free_small(object, is_container) }
    }
}

/// # Safety
/// As for `free`, and the object must lie in a page.
#[inline(always)]
pub(super) unsafe fn free_small(object: *mut Header, is_container: bool) {
    // SAFETY: the caller's promise.
    unsafe {
        (*object).kind.set(0);
        push_free(object.cast(), class_of(usize::from((*object).small_words), is_container));
    }
}

#[inline(always)]
unsafe fn push_free(cell: *mut FreeCell, class: usize) {
    // SAFETY: the caller passes a free cell of this class.
    FREE.with(|free| unsafe { (*cell).next = free[class].replace(cell) });
}

#[cold]
unsafe fn free_large(object: *mut Header, is_container: bool) {
    if is_container {
        SPACE.with(|space| space.borrow_mut().large_containers.remove(&object));
    }
    // SAFETY: this undoes `allocate_large`.
    unsafe { dealloc(object.cast::<u8>().sub(8), layout((*object).words() + 1)) }
}

/// `each` must not make or free objects.
#[inline]
pub(super) fn for_each_container(mut each: impl FnMut(&Header)) {
    SPACE.with(|space| {
        let space = space.borrow();
        let small = space.pages.iter().filter(|page| page.is_container).flat_map(|page| page.cells());
        let small = small.filter(|&cell| !Page::is_free(cell)).map(|cell| cell.cast::<Header>());
        // SAFETY: cells that are not free, and registered large objects, are live.
        small.chain(space.large_containers.iter().copied()).for_each(|object| each(unsafe { &*object }));
    });
}

/// Gives empty pages back, and puts the free lists in address order.
pub(super) fn trim() {
    FREE.with(|free| free.iter().for_each(|list| list.set(ptr::null_mut())));
    SPACE.with(|space| {
        space.borrow_mut().pages.retain(|page| {
            let in_use = !page.cells().all(Page::is_free);
            if in_use {
                for cell in page.cells().rev().filter(|&cell| Page::is_free(cell)) {
                    // SAFETY: the cell is free, and the lists were emptied above.
                    unsafe { push_free(cell, class_of(page.words, page.is_container)) };
                }
            } else {
                // SAFETY: this undoes `add_page`, and no list holds the page's cells.
                unsafe { dealloc(page.start, layout(page.cells * page.cell_words())) };
            }
            in_use
        });
    });
}

/// The bytes in free cells, which [`super::allocated_bytes`] counts but no object uses.
pub fn spare_bytes() -> usize {
    let spare = |page: &Page| page.cells().filter(|&cell| Page::is_free(cell)).count() * page.cell_words() * 8;
    SPACE.with(|space| space.borrow().pages.iter().map(spare).sum())
}
