//! `pykont check`, `pykont learn` and the prompt on piped input.

#[expect(dead_code, reason = "these tests need only part of it")]
mod support;

use std::fs;
use std::process::Command;

use support::{Outcome, PYKONT, project_path, run_source};

fn check(name: &str, text: &str) -> Outcome {
    run_source(&[PYKONT, "check"], name, text.as_bytes(), b"")
}

/// The last argument also names an empty file in the folder, which does no harm.
fn run(command: &[&str], last: &str, input: &str) -> Outcome {
    run_source(&[&[PYKONT], command].concat(), last, b"", input.as_bytes())
}

fn assert_passes(paths: &[std::path::PathBuf]) {
    let outcome = Command::new(PYKONT).arg("check").args(paths).output().unwrap();
    let report = [outcome.stdout, outcome.stderr].concat();
    assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&report));
}

#[test]
fn every_example_in_the_project_passes() {
    assert_passes(&["README.md", "docs", "repl_examples", "tests/transcripts"].map(project_path));
}

#[test]
fn a_failure_shows_its_place_and_a_diff() {
    let outcome = check("page.md", "Text.\n\n```pycon\n>>> 1 + 1\n3\n>>> 2\n2\n```\n");
    let report = "page.md:4: the output of this example differs (- expected, + actual)\n    1 + 1\n- 3\n+ 2\n\n";
    assert_eq!(outcome.output, format!("{report}1 of 2 examples in 1 file failed\n"));
    assert_eq!(outcome.status, Some(1));
}

#[test]
fn output_before_a_traceback_is_compared() {
    let page = |printed| {
        format!(
            ">>> print('a'); 1 / 0\n{printed}\nTraceback (most recent call last):\nZeroDivisionError: division by zero\n"
        )
    };
    assert_eq!(check("page.txt", &page("a")).status, Some(0));
    assert_eq!(check("page.txt", &page("b")).status, Some(1));
}

#[test]
fn docstrings_are_checked() {
    let script = "def f():\n    '''\n    >>> f()\n    <generator object f at 0x1>\n    >>> next(f())\n    2\n    '''\n    yield 1\n";
    assert!(check("script.py", script).output.starts_with("script.py:5: "));
}

#[test]
fn finding_nothing_to_check_is_an_error() {
    for (text, complaint) in [("No examples.\n", "found no >>> examples"), (">>>1\n", "lacks blank after >>>")] {
        let outcome = check("page.txt", text);
        assert!(outcome.status == Some(1) && outcome.errors.contains(complaint), "{outcome:?}");
    }
}

#[test]
fn piped_input_echoes_values_and_survives_errors() {
    let outcome =
        run(&["-i"], "empty.py", "def g():\n    yield 1\n\nnext(g())\n1 / 0\n_ + 1\n:step g() 2\nexit(3)\n4\n");
    assert_eq!(outcome.output, "1\n2\nyielded 1 at line 2 of g: yield 1\nreturned None\n");
    assert!(outcome.errors.contains("ZeroDivisionError"));
    assert_eq!(outcome.status, Some(3));
}

#[test]
fn a_saved_session_passes_and_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("a session.txt");
    let typed = "def g():\n    print('one\\n\\ntwo')\n    yield object()\n    undefined\n\nh = g()\n:step h\nh\n\
                 print('x', end=''); next(h)\nnubmer = pritn\n1 +\n:time 1 + 1\n";
    let outcome = run(&["-i"], "empty.py", &format!("{typed}:save {0}\n1\n:save {0}\n", saved.display()));
    assert!(outcome.errors.contains("Saved 8 inputs") && outcome.errors.contains("already exists"), "{outcome:?}");
    assert!(!fs::read_to_string(&saved).unwrap().contains(">>> 1\n"));
    assert_passes(&[saved]);
}

#[test]
fn learn_lists_and_runs_every_lesson() {
    let listing = String::from_utf8(Command::new(PYKONT).arg("learn").output().unwrap().stdout).unwrap();
    let index = fs::read_to_string(project_path("repl_examples/README.md")).unwrap();
    for entry in fs::read_dir(project_path("repl_examples")).unwrap() {
        let path = entry.unwrap().path();
        let file = path.file_name().unwrap().to_str().unwrap();
        let Some(number) = file.split_once('_').and_then(|(number, _)| number.parse::<u32>().ok()) else { continue };
        let text = fs::read_to_string(&path).unwrap();
        let title = text.lines().next().unwrap().trim_start_matches("# ");
        assert!(listing.contains(&format!("{number:3}  {title}\n")), "{file} is not listed");
        assert!(index.contains(&format!("[{number}. {title}]({file})")), "{file} is not in the index");
        let outcome = run(&["learn"], &number.to_string(), "");
        assert!(["Notice", "Try:", "end of lesson"].iter().all(|it| outcome.output.contains(it)), "{file}");
        assert!(outcome.status == Some(0) && !outcome.errors.contains("Error"), "{file}: {}", outcome.errors);
    }
}

#[test]
fn learn_runs_what_is_typed_between_steps() {
    let outcome = run(&["learn"], "1", "colours * 2\n\nexit\n");
    assert!(outcome.output.contains("['red', 'green', 'red', 'green']") && outcome.output.contains("no more colours"));
    assert!(!outcome.output.contains("Countdown"));
    assert_eq!(run(&["learn"], "99", "").status, Some(2));
}
