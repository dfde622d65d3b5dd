//! The interactive prompt.

/// Reads and runs input in `__main__` until it ends. Gives the exit status.
pub fn run() -> u8 {
    1
}
