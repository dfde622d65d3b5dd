//! The command line, exit statuses, and faults in the world outside the program.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

/// Standard output, standard error and the exit status.
type Outcome = (String, String, i32);

fn pykont(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pykont"));
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    (text(&output.stdout), text(&output.stderr), output.status.code().unwrap())
}

fn run(command: &mut Command) -> Outcome {
    finish(command.spawn().unwrap())
}

fn run_with_input(arguments: &[&str], input: &str) -> Outcome {
    let mut child = pykont(arguments).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    finish(child)
}

fn printed(text: &str) -> Outcome {
    (text.to_owned(), String::new(), 0)
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

#[track_caller]
fn assert_fails((_, stderr, status): Outcome, expected_status: i32, message: &str) {
    assert!(stderr.contains(message), "{stderr}");
    assert_eq!(status, expected_status, "{stderr}");
}

#[test]
fn a_script_gets_its_arguments_and_imports_its_neighbours() {
    let script = "import sys, helper\nprint(__name__, sys.argv, helper.x)";
    let folder = folder_with(&[("课程/main.py", script), ("课程/helper.py", "x = 1")]);
    let outcome = run(pykont(&["课程/main.py", "-i", "--help"]).current_dir(&folder));
    assert_eq!(outcome, printed("__main__ ['课程/main.py', '-i', '--help'] 1\n"));
}

#[test]
fn code_can_come_from_an_argument_or_a_pipe() {
    let code = "import sys; print(sys.argv)";
    assert_eq!(run(&mut pykont(&["--engine", "frames", "-uc", code, "a"])), printed("['-c', 'a']\n"));
    assert_eq!(run_with_input(&["-", "a"], code), printed("['-', 'a']\n"));
    assert_eq!(run_with_input(&[], code), printed("['']\n"));
}

#[test]
fn a_package_runs_as_a_module() {
    let folder =
        folder_with(&[("app/__init__.py", "x = 1"), ("app/__main__.py", "from . import x\nprint(__name__, x)")]);
    assert_eq!(run(pykont(&["-m", "app"]).current_dir(&folder)), printed("__main__ 1\n"));
    assert_fails(run(&mut pykont(&["-m", "nowhere"])), 1, "No module named nowhere");
}

#[test]
fn the_prompt_can_follow_a_program() {
    let (stdout, _, status) = run_with_input(&["-i", "-c", "x = 6"], "x * 7\n");
    assert!(stdout.contains("42") && status == 0, "{stdout}");
}

#[test]
fn input_reads_a_pipe() {
    let code = "import sys; print(input('? '), list(sys.stdin))";
    assert_eq!(run_with_input(&["-c", code], "一\n二\n三"), printed("? 一 ['二\\n', '三']\n"));
}

#[test]
fn usage_is_explained() {
    assert!(run(&mut pykont(&["--help"])).0.contains("--virtual-time"));
    assert_eq!(run(&mut pykont(&["--version"])), printed(concat!("pykont ", env!("CARGO_PKG_VERSION"), "\n")));
    assert_fails(run(&mut pykont(&["--engine", "jet"])), 2, "the engines are cps and frames");
    assert_fails(run(&mut pykont(&["--fast"])), 2, "invalid option '--fast'");
}

#[test]
fn exit_statuses_follow_python() {
    assert_fails(run(&mut pykont(&["-c", "exit(7)"])), 7, "");
    assert_fails(run(&mut pykont(&["-c", "raise SystemExit('why')"])), 1, "why");
    assert_fails(run(&mut pykont(&["-c", "1 / 0"])), 1, "ZeroDivisionError");
}

#[test]
fn virtual_time_passes_at_once() {
    let code = "import time; time.sleep(3600); print(round(time.monotonic()), time.ctime())";
    assert_eq!(run(&mut pykont(&["--virtual-time", "-c", code])), printed("3600 Wed Jan  1 01:00:00 2025\n"));
}

#[test]
fn a_missing_standard_module_is_explained() {
    assert_fails(run(&mut pykont(&["-c", "import socket"])), 1, "outside pykont's subset");
}

#[test]
fn a_file_that_hides_a_standard_module_is_named() {
    let folder = folder_with(&[("glob.py", "import glob\nglob.iglob")]);
    assert_fails(run(pykont(&["glob.py"]).current_dir(&folder)), 1, "consider renaming");
}

#[test]
fn a_missing_script_or_a_folder_gets_one_line() {
    let folder = folder_with(&[("lessons/one.py", "")]);
    for (script, status, message) in [("none.py", 2, "can't open file"), ("lessons", 1, "can't find '__main__'")] {
        let outcome = run(pykont(&[script]).current_dir(&folder));
        assert_eq!(outcome.1.lines().count(), 1);
        assert_fails(outcome, status, message);
    }
}

#[test]
fn files_left_open_are_flushed_even_after_an_error() {
    let folder = folder_with(&[]);
    run(pykont(&["-c", "f = open('out', 'w'); f.write('kept'); 1 / 0"]).current_dir(&folder));
    assert_eq!(std::fs::read_to_string(folder.path().join("out")).unwrap(), "kept");
}

#[test]
fn output_comes_before_the_traceback() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    run(pykont(&["-c", "print('first'); 1 / 0"]).stdout(writer.try_clone().unwrap()).stderr(writer));
    assert!(std::io::read_to_string(&mut reader).unwrap().starts_with("first"));
}

#[test]
fn a_closed_pipe_raises() {
    let mut child = pykont(&["-c", "while True: print('y')"]).spawn().unwrap();
    drop(child.stdout.take());
    assert_fails(finish(child), 1, "BrokenPipeError");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let full = "[Errno 28] No space left on device";
    assert_fails(run(&mut pykont(&["-c", "with open('/dev/full', 'w') as f: f.write('x')"])), 1, full);
    assert_fails(run(&mut pykont(&["-c", "open('/dev/full', 'w').write('x')"])), 0, full);
    assert_fails(run(pykont(&["-c", "print('x')"]).stdout(std::fs::File::create("/dev/full").unwrap())), 120, full);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_loops_and_waits() {
    use std::io::Read;

    for wait in ["while True: pass", "sum(itertools.count())", "time.sleep(1000)", "input()"] {
        // Sleeping flushes the output, and gives the signal's handler time to be set.
        let code = format!("import itertools, time\ntime.sleep(0.1)\nprint(end='.')\ntime.sleep(0)\n{wait}");
        let mut child = pykont(&["-c", &code]).stdin(Stdio::piped()).spawn().unwrap();
        let _kept_open = child.stdin.take();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        assert_fails(finish(child), 130, "KeyboardInterrupt");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_input_at_a_terminal() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pykont"));
    command.args(["-c", "import time; time.sleep(0.1); input('name? ')"]);
    let mut terminal = rexpect::session::spawn_command(command, Some(10_000)).unwrap();
    terminal.exp_string("name? ").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_string("KeyboardInterrupt").unwrap();
}

#[cfg(unix)]
#[test]
fn a_history_file_that_cannot_be_written_costs_one_message() {
    let folder = folder_with(&[]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_pykont"));
    command.env("PYKONT_HISTORY", folder.path().join("missing/history")).env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(10_000)).unwrap();
    terminal.exp_string(">>>").unwrap();
    terminal.send_line("6 * 7").unwrap();
    terminal.exp_string("history file").unwrap();
    terminal.exp_string("42").unwrap();
}
