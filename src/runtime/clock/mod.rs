//! Time, real or simulated.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use crate::runtime::exec::check_interrupt;
use crate::runtime::io::flush_stdout;
use crate::runtime::prelude::*;

/// The simulated calendar starts at midnight UTC on 1 January 2025.
const VIRTUAL_EPOCH: Duration = Duration::from_secs(1_735_689_600);
/// Each reading moves simulated time on by this much, so that a loop which waits for the clock ends.
const VIRTUAL_READING: Duration = Duration::from_micros(1);
/// How long a wait may go without noticing Ctrl-C.
pub const INTERRUPT_LATENCY: Duration = Duration::from_millis(25);

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

thread_local! {
    static VIRTUAL_NOW: Cell<Option<Duration>> = const { Cell::new(None) };
}

pub fn use_virtual_time() {
    VIRTUAL_NOW.set(Some(Duration::ZERO));
}

pub fn is_virtual() -> bool {
    VIRTUAL_NOW.get().is_some()
}

/// Moves simulated time on, and gives what it was. `None` if time is real.
fn advance(step: Duration) -> Option<Duration> {
    VIRTUAL_NOW.get().inspect(|now| VIRTUAL_NOW.set(Some(now.saturating_add(step))))
}

/// The time since an arbitrary moment, which never goes back.
pub fn elapsed() -> Duration {
    advance(VIRTUAL_READING).unwrap_or_else(|| START.elapsed())
}

pub fn monotonic() -> f64 {
    elapsed().as_secs_f64()
}

/// The time since 1970.
pub fn since_epoch() -> Duration {
    let real = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    advance(VIRTUAL_READING).map_or_else(real, |now| VIRTUAL_EPOCH.saturating_add(now))
}

/// Flushes output first, and stops early with `KeyboardInterrupt`.
pub fn sleep(seconds: f64) -> PyResult<()> {
    flush_stdout()?;
    let length = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
    if advance(length).is_none() {
        let start = Instant::now();
        while let Some(left) = length.checked_sub(start.elapsed()).filter(|left| !left.is_zero()) {
            check_interrupt()?;
            std::thread::sleep(left.min(INTERRUPT_LATENCY));
        }
    }
    check_interrupt()
}

/// How long the processor has worked for this process. Where that is unknown or simulated, the time elapsed.
pub fn processor_time() -> Duration {
    #[cfg(unix)]
    if !is_virtual()
        && let Ok(used) = nix::time::clock_gettime(nix::time::ClockId::CLOCK_PROCESS_CPUTIME_ID)
    {
        return used.into();
    }
    elapsed()
}
