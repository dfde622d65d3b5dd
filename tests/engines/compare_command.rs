//! `pykont compare`

use crate::support::{Outcome, PYKONT, run_source};

fn compare(options: &[&str], source: &str, input: &str) -> Outcome {
    run_source(&[&[PYKONT, "compare"], options].concat(), "script.py", source.as_bytes(), input.as_bytes())
}

#[test]
fn runs_agree_despite_addresses_and_a_shared_exception() {
    let outcome = compare(&[], "print(object(), (n for n in []))\n1 / 0", "");
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    assert!(["script.py: agree", "time", "peak memory"].iter().all(|part| outcome.output.contains(part)));
}

#[test]
fn every_run_gets_the_same_input() {
    let outcome = compare(&[], "import sys\nprint(len(sys.stdin.read()))", &"line\n".repeat(50_000));
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
}

#[test]
fn the_first_differing_line_is_shown() {
    let outcome = compare(&[], "import pykont\nprint('same')\nprint('on', pykont.engine)", "");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.output.ends_with("at line 2:\n    cps     on cps\n    frames  on frames\n"), "{outcome:?}");
}

#[test]
fn exceptions_and_statuses_are_compared() {
    let outcome = compare(&[], "import pykont\nassert pykont.engine == 'cps', 'wrong engine'", "");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.output.contains("frames  AssertionError: wrong engine"), "{outcome:?}");
    assert!(outcome.output.contains("the exit status differs"), "{outcome:?}");
}

#[test]
fn wrong_calls_exit_with_2() {
    for options in [&["--nonsense"][..], &["missing.py"], &["--python", "no-such-python"]] {
        let outcome = compare(options, "", "");
        assert_eq!((outcome.status, &*outcome.output), (Some(2), ""), "{outcome:?}");
    }
}
