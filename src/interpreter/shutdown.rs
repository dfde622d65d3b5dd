//! What a program can see of the interpreter's end. The heap itself is left for the operating system to free.

use foldhash::HashSet;

use super::Error;
use crate::heap;
use crate::runtime::import::{Module, loaded, main_namespace, sys_attribute};
use crate::runtime::prelude::*;
use crate::runtime::{exec, io};

/// CPython's status when the last of the output cannot be written.
const OUTPUT_LOST: u8 = 120;

/// Beyond this many objects, the order of finalisers is not worth the search.
const MOST_SEARCHED: usize = 100_000;
/// Finalisers can make objects that want finalisers in turn, for ever.
const MOST_ROUNDS: usize = 3;

/// Objects nearer the start of `__main__` first, and each before what it holds. That is usually the order in which
/// they were made, which is the one that CPython follows.
fn in_program_order(objects: Vec<Value>) -> Vec<Value> {
    let mut missing: HashSet<_> = objects.iter().map(Value::word).collect();
    let (mut ordered, mut seen, mut pending) = (Vec::new(), HashSet::default(), vec![Value::from(main_namespace())]);
    while let Some(object) = pending.pop().filter(|_| missing.len() > 1 && seen.len() < MOST_SEARCHED) {
        if seen.insert(object.word()) && object.exact::<Module>().is_none() {
            let first_child = pending.len();
            object.for_each_referent(&mut |child| pending.push(child.clone()));
            pending[first_child..].reverse();
            ordered.extend(missing.remove(&object.word()).then_some(object));
        }
    }
    ordered.extend(objects.into_iter().filter(|object| missing.contains(&object.word())));
    ordered
}

/// Runs every finaliser that is left while the globals are still intact, as they are in CPython.
fn finalise_survivors() {
    for _ in 0..MOST_ROUNDS {
        let survivors = heap::awaiting_finalisers();
        if survivors.is_empty() {
            break;
        }
        for object in in_program_order(survivors) {
            heap::finalise_soon(&object);
            exec::run_finalisers();
        }
    }
}

fn run_exit_functions() -> PyResult<()> {
    loaded("atexit")?.map_or(Ok(()), |atexit| call_method(&atexit, "_run_exitfuncs", &[]).map(drop))
}

/// The program may have put an object of its own, with its own buffer, in `sys.stdout`.
fn flush_output() -> PyResult<()> {
    let own = sys_attribute("stdout").filter(|stdout| stdout.exact::<Instance>().is_some());
    own.and_then(|stdout| call_method(&stdout, "flush", &[]).map_err(Raised::take).ok());
    io::flush_stdout()
}

pub fn finish(status: u8) -> u8 {
    exec::run_finalisers();
    run_exit_functions().map_err(Raised::take).ok();
    exec::run_finalisers();
    finalise_survivors();
    let flushed = flush_output();
    io::flush_open_files();
    let Err(error) = flushed.map_err(Error::caught) else { return status };
    io::write_stderr(&format!("Exception ignored while flushing sys.stdout:\n{error}\n")).map_err(Raised::take).ok();
    OUTPUT_LOST
}
