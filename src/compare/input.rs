//! Gives every run the same standard input, without waiting for an end that may never come.

use std::io::{self, IsTerminal, Read, Write};
use std::process::ChildStdin;
use std::sync::{Arc, Mutex};

const CHUNK_BYTES: usize = 1 << 16;

/// All that has been read so far.
#[derive(Clone, Default)]
pub struct SharedInput(Arc<Mutex<Vec<u8>>>);

impl SharedInput {
    /// Feeds the pipe in the background, until the input ends or the run does.
    pub fn feed(&self, mut pipe: ChildStdin) {
        let (input, mut sent) = (self.clone(), 0);
        if io::stdin().is_terminal() {
            return;
        }
        std::thread::spawn(move || {
            while let Some(chunk) = input.known_from(sent).or_else(|| input.read_from(sent))
                && pipe.write_all(&chunk).is_ok()
            {
                sent += chunk.len();
            }
        });
    }

    fn known_from(&self, start: usize) -> Option<Vec<u8>> {
        let known = self.0.lock().ok()?;
        (start < known.len()).then(|| known[start..known.len().min(start + CHUNK_BYTES)].to_vec())
    }

    fn read_from(&self, start: usize) -> Option<Vec<u8>> {
        let mut stdin = io::stdin().lock();
        // An earlier run's feeder may have read more while this one waited for the lock.
        self.known_from(start).or_else(|| {
            let mut chunk = vec![0; CHUNK_BYTES];
            let count = stdin.read(&mut chunk).ok()?;
            self.0.lock().ok()?.extend_from_slice(&chunk[..count]);
            self.known_from(start)
        })
    }
}
