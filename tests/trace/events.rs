//! What a trace says.

use serde_json::json;

use crate::support::{ENGINES, difference};
use crate::{parse, trace};

const DELEGATION: &str = "\
def inner(total):
    try:
        total += yield total
    except KeyError:
        yield 'caught'
    return total

def outer():
    result = yield from inner(1)
    yield result

g = outer()
print(next(g))
g.send(2)
g.close()
h = inner(0)
next(h)
h.throw(KeyError('k'))
h.close()
inner(5)
print('done')
";

/// Checks the timeline on both engines, without the source lines that it quotes.
fn check(options: &[&str], source: &str, expected: &str) {
    for engine in ENGINES {
        let outcome = trace(&[&["--engine", engine], options].concat(), source);
        let lines = outcome.output.lines().map(|line| format!("{}\n", line.split("  # ").next().unwrap().trim_end()));
        if let Some(diff) = difference(&expected[1..], &lines.collect::<String>()) {
            panic!("on {engine}:\n{diff}\n{}", outcome.errors);
        }
    }
}

#[test]
fn generators_from_creation_to_their_end() {
    check(
        &[],
        DELEGATION,
        "
  12 │ + <module> creates outer#1
  13 │ → <module> resumes outer#1
   9 │   + outer#1 creates inner#1  total=1
   9 │ ↳ outer#1 delegates to inner#1
   9 │   → outer#1 resumes inner#1
   3 │   ← inner#1 yields 1
   9 │ ← outer#1 passes on 1 from inner#1
1
  14 │ → <module> sends 2 to outer#1
   9 │   → outer#1 sends 2 to inner#1
   6 │   ■ inner#1 returns 3
  10 │ ← outer#1 yields 3  result=3
  15 │ × <module> closes outer#1
  10 │ ! outer#1 ends with GeneratorExit()
  16 │ + <module> creates inner#2  total=0
  17 │ → <module> resumes inner#2
   3 │ ← inner#2 yields 0
  18 │ ! <module> throws KeyError('k') into inner#2
   5 │ ← inner#2 yields 'caught'
  19 │ × <module> closes inner#2
   5 │ ! inner#2 ends with GeneratorExit()
  20 │ + <module> creates inner#3  total=5
     │ × inner#3 was dropped without being resumed
done
",
    );
}

#[test]
fn only_narrows_to_some_functions() {
    check(
        &["--only", "outer"],
        DELEGATION,
        "
  12 │ + <module> creates outer#1
  13 │ → <module> resumes outer#1
   9 │ ↳ outer#1 delegates to <generator inner>
   9 │ ← outer#1 passes on 1 from <generator inner>
1
  14 │ → <module> sends 2 to outer#1
  10 │ ← outer#1 yields 3  result=3
  15 │ × <module> closes outer#1
  10 │ ! outer#1 ends with GeneratorExit()
done
",
    );
    assert!(trace(&["--only", "outr"], DELEGATION).errors.contains("named 'outr'"));
}

#[test]
fn tasks_resume_their_coroutines() {
    let source = "\
import asyncio
async def work(delay):
    await asyncio.sleep(delay)
    return delay
async def main():
    print(await asyncio.create_task(work(2), name='slow'))
asyncio.run(main())
";
    check(
        &["--virtual-time"],
        source,
        "
   7 │ + <module> creates main#1
   7 │ + <module> schedules main#1 as Task-1
   5 │ → Task-1 resumes main#1
   6 │   + main#1 creates work#1  delay=2
   6 │   + main#1 schedules work#1 as slow
   6 │ ↳ main#1 awaits <Task>
   6 │ ← main#1 pauses, waiting for <Task>
   2 │ → slow resumes work#1
   3 │ ↳ work#1 awaits <coroutine sleep>
   3 │ ← work#1 pauses, waiting for <coroutine sleep>
   3 │ → slow resumes work#1
   4 │ ■ work#1 returns 2
   6 │ → Task-1 resumes main#1
2
   5 │ ■ main#1 returns None
",
    );
}

#[test]
fn greenlets_switch() {
    let source = "\
from greenlet import greenlet
def echo(word):
    reply = child.parent.switch(word * 2)
    return reply
child = greenlet(echo)
print(child.switch('a'))
child.throw(greenlet.GreenletExit)
";
    check(
        &[],
        source,
        "
   6 │ ⇄ main switches to greenlet#1 with 'a'  child=greenlet#1
   3 │ ⇄ greenlet#1 switches to main with 'aa'  word='a'
aa
   7 │ ⇄ main switches to greenlet#1, raising GreenletExit() there
     │ ■ greenlet#1 finishes
     │ ⇄ greenlet#1 switches to main with GreenletExit()
",
    );
}

#[test]
fn json_has_the_documented_fields() {
    let events = parse(&trace(&["--json"], DELEGATION).output);
    assert_eq!(events[0], json!({"event": "start", "version": 1, "script": "script.py", "engine": "cps"}));
    let sent = events.iter().find(|event| event["value"] == "2").unwrap();
    let expected = json!({
        "event": "resume", "subject": "outer#1", "kind": "generator", "state": "running", "by": "<module>",
        "value": "2", "thrown": false, "delegate": null, "file": "script.py", "line": 9, "by_line": 14, "depth": 1,
        "changed": {},
    });
    assert_eq!(*sent, expected);
    assert!(events.contains(&json!({"event": "output", "stream": "stdout", "text": "1\n"})));
    assert_eq!(events.last(), Some(&json!({"event": "end", "status": 0})));
}

#[test]
fn arguments_after_the_script_are_its_own() {
    let command = [crate::PYKONT, "trace", "script.py", "--json"];
    let outcome = crate::run_source(&command, "script.py", b"import sys; print(sys.argv)", b"");
    assert_eq!(outcome.output, "['script.py', '--json', 'script.py']\n");
}

#[test]
fn wrong_calls_exit_with_2_and_run_nothing() {
    let wrong: [&[&str]; 5] = [
        &["--html", "script.py"],
        &["--html", "no/such/folder.html"],
        &["--json", "--html", "page.html"],
        &["--limit", "many"],
        &["missing.py"],
    ];
    for options in wrong {
        let outcome = trace(options, "print('ran')");
        assert_eq!((outcome.status, &*outcome.output), (Some(2), ""), "{options:?}");
    }
}
