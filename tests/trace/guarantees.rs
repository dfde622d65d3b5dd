//! Tracing changes nothing, and survives whatever the script does.

use crate::support::{ENGINES, PYKONT, difference, programs_in, project_path, run_file};
use crate::{parse, printed, trace};

#[test]
fn every_lesson_prints_the_same_traced_as_untraced() {
    let cases = ["tests/cases/lessons", "tests/cases/semantics", "tests/cases/continuations"];
    let is_repeatable = |lesson: &std::path::PathBuf| {
        project_path("tests/lessons").join(lesson.file_name().unwrap()).with_extension("out").exists()
    };
    let course = programs_in(&project_path("repl_examples")).into_iter().filter(is_repeatable);
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let mut faults = Vec::new();
    for lesson in cases.into_iter().flat_map(|folder| programs_in(&project_path(folder))).chain(course) {
        for engine in ENGINES {
            // A page looks at more than the other formats do.
            let options = ["trace", "--limit", "5000", "--html", page.to_str().unwrap()];
            let [plain, traced] =
                [&[][..], &options].map(|more| run_file(&[&[PYKONT, "--engine", engine], more].concat(), &lesson));
            let [plain, traced] = [plain, traced].map(|run| format!("{}status {:?}\n", run.output, run.status));
            faults.extend(difference(&plain, &traced).map(|diff| format!("{} on {engine}\n{diff}", lesson.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn no_code_of_the_script_runs_and_no_finaliser_waits() {
    let source = "\
class Spy(list):
    def __repr__(self): print('repr')
    def __iter__(self): print('iter')
    def __getattribute__(self, name): print('attribute')
    def __del__(self): print('gone')
def g(numbers):
    yield Spy([1])
    print('next')
    yield [numbers, {'key': Spy()}]
numbers = iter([1, 2])
h = g(numbers)
next(h); next(h)
print(list(numbers))
";
    let events = parse(&trace(&["--json"], source).output);
    assert_eq!(printed(&events), "gone\nnext\ngone\n[1, 2]\n");
    let yielded: Vec<_> =
        events.iter().filter(|event| event["event"] == "yield").map(|event| &event["value"]).collect();
    assert_eq!(yielded, ["Spy([1])", "[<list_iterator>, {'key': Spy([])}]"]);
}

#[test]
fn values_are_shown_as_they_were_and_cut() {
    let source = "\
def g():
    items = []
    yield items
    items.append(items)
    yield items
    yield 10 ** 100_000
    yield '长' * 10 ** 6
list(g())
";
    let events = parse(&trace(&["--json"], source).output);
    let yielded: Vec<_> =
        events.iter().filter(|event| event["event"] == "yield").map(|event| &event["value"]).collect();
    assert_eq!(yielded, ["[]", "[[[[[…]]]]]", "<int of 332193 bits>", &format!("'{}…", "长".repeat(78))]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let source = "\
def g():
    yield '\\x1b[2J', type('\\x1b]0;title\\x07\\x9b', (), {})()  # \x1b[31m
list(g())
";
    let output = trace(&[], source).output;
    assert!(output.contains("yields") && output.chars().all(|it| it == '\n' || !it.is_control()), "{output:?}");
}

#[test]
fn past_the_limit_the_script_goes_on() {
    let source = "print(sum(n for n in range(1000)))";
    let outcome = trace(&["--limit", "5"], source);
    assert_eq!(outcome.output.lines().count(), 7);
    assert!(outcome.output.contains("recording stopped after 5 events") && outcome.output.ends_with("\n499500\n"));
    assert_eq!(printed(&parse(&trace(&["--limit", "5", "--json"], source).output)), "499500\n");
}

#[test]
fn a_script_that_raises_leaves_its_trace() {
    let outcome = trace(&[], "def g():\n    yield 1 / 0\nnext(g())");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.output.contains("g#1 ends with ZeroDivisionError('division by zero')"));
    assert!(outcome.errors.ends_with("ZeroDivisionError: division by zero\n"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_page() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let source = "import time\nnext(n for n in [7])\ntime.sleep(0.2)\nprint(flush=True)\nwhile True: pass";
    std::fs::write(folder.path().join("script.py"), source).unwrap();
    let mut command = Command::new(PYKONT);
    command.args(["trace", "--html", "page.html", "script.py"]).current_dir(&folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("#1 yields 7") && page.contains("KeyboardInterrupt"));
}
