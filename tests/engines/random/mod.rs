//! Random generator programs, driven at random, must behave alike on both engines.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `PYKONT_PROGRAMS` | How many programs to run |
//! | `PYKONT_SEED` | A number that chooses them |
//! | `PYKONT_PYTHON` | The path of a CPython 3.14, which must then agree too |
//! | `PYKONT_BINARY` | The path of another build of pykont to test |

mod grammar;

use std::collections::HashMap;
use std::env;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{ENGINES, PYKONT, difference, run_source};
use grammar::Program;

const DRIVER: &str = include_str!("driver.py");
const END_OF_PROGRAM: &str = "-- end --\n";
const PROGRAMS_PER_PROCESS: usize = 100;
const MOST_SHRINKING_RUNS: usize = 500;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap())
}

/// The command line of each interpreter.
fn voices() -> Vec<Vec<String>> {
    let pykont = env::var("PYKONT_BINARY").unwrap_or(PYKONT.to_owned());
    let engines = ENGINES.map(|engine| vec![pykont.clone(), "--engine".to_owned(), engine.to_owned()]);
    engines.into_iter().chain(env::var("PYKONT_PYTHON").map(|python| vec![python])).collect()
}

/// The index of the first program on which the voices disagree, and how they do.
fn first_disagreement(programs: &[Program]) -> Option<(usize, String)> {
    let script: String = std::iter::once(DRIVER.to_owned()).chain(programs.iter().map(Program::to_string)).collect();
    let voices = voices();
    let run = |voice: &Vec<String>| {
        run_source(&voice.iter().map(String::as_str).collect::<Vec<_>>(), "random.py", script.as_bytes(), b"")
    };
    let outcomes: Vec<_> = voices.iter().map(run).collect();
    let logs: Vec<Vec<_>> = outcomes.iter().map(|it| it.output.split_inclusive(END_OF_PROGRAM).collect()).collect();
    (0..programs.len()).find_map(|index| {
        let log = |voice: usize| logs[voice].get(index).copied().filter(|log| log.ends_with(END_OF_PROGRAM));
        let fault = (0..voices.len()).find_map(|voice| match (log(0), log(voice)) {
            (Some(first), Some(other)) => {
                Some(format!("- {:?}\n+ {:?}\n{}", voices[0], voices[voice], difference(first, other)?))
            }
            _ => Some(format!("{:?} stopped early:\n{}", voices[voice], outcomes[voice].errors)),
        });
        Some((index, fault?))
    })
}

/// The simplest form of a failing program that still fails, and how.
fn shrink(mut tree: impl ValueTree<Value = Program>, fault: String) -> String {
    let mut simplest = (tree.current(), fault);
    // Many steps change only a part that the program's text does not use.
    let mut verdicts = HashMap::new();
    let mut has_more = tree.simplify();
    while has_more && verdicts.len() < MOST_SHRINKING_RUNS {
        let program = [tree.current()];
        has_more = match verdicts.entry(program[0].to_string()).or_insert_with(|| first_disagreement(&program)) {
            Some((_, fault)) => {
                simplest = (tree.current(), fault.clone());
                tree.simplify()
            }
            None => tree.complicate(),
        };
    }
    format!("this program, after tests/engines/random/driver.py:\n{}\n{}", simplest.0, simplest.1)
}

#[test]
fn engines_agree_on_random_programs() {
    let rng_seed = RngSeed::Fixed(setting("PYKONT_SEED", 1));
    let (mut runner, strategy) = (TestRunner::new(Config { rng_seed, ..Config::default() }), grammar::program());
    let total = setting("PYKONT_PROGRAMS", 500) as usize;
    for done in (0..total).step_by(PROGRAMS_PER_PROCESS) {
        let count = PROGRAMS_PER_PROCESS.min(total - done);
        let mut trees: Vec<_> = (0..count).map(|_| strategy.new_tree(&mut runner).unwrap()).collect();
        if let Some((index, fault)) = first_disagreement(&trees.iter().map(ValueTree::current).collect::<Vec<_>>()) {
            panic!("after {} that agreed, {}", done + index, shrink(trees.swap_remove(index), fault));
        }
    }
}
