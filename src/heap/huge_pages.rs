//! Linux's huge pages are put off until the heap is large. The allocator asks for them from the start, but clearing
//! one can take longer than all the rest of a short script, above all in a virtual machine.

#[cfg(target_os = "linux")]
#[used]
// SAFETY: the loader calls this before `main`, by which time Rust has allocated. It makes one system call.
#[unsafe(link_section = ".init_array")]
static AT_START: extern "C" fn() = {
    extern "C" fn forbid() {
        nix::sys::prctl::set_thp_disable(true).ok();
    }
    forbid
};

/// A child process inherits the choice.
pub fn allow_huge_pages() {
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_thp_disable(false).ok();
}
