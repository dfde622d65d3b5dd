//! Runs Python programs on the binary, each in an empty folder.

use std::fs::{self, File};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use fancy_regex::Regex;

pub const PYKONT: &str = env!("CARGO_BIN_EXE_pykont");
pub const ENGINES: [&str; 2] = ["cps", "frames"];

/// Generous, since tests run on unoptimised builds and busy machines.
const PATIENCE: Duration = Duration::from_secs(300);

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b0x[0-9a-fA-F]{6,}\b").unwrap());

/// Addresses and the folder's path are masked.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// `None` if the process was killed.
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

pub fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Every Python file under a folder, in order.
pub fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let expand = |path: PathBuf| if path.is_dir() { programs_in(&path) } else { vec![path] };
    paths.into_iter().flat_map(expand).filter(|path| path.extension().is_some_and(|it| it == "py")).collect()
}

/// Runs a copy of a file, with the `.in` file beside it, if any, as its input.
pub fn run_file(command: &[&str], path: &Path) -> Outcome {
    let input = fs::read(path.with_extension("in")).unwrap_or_default();
    run_source(command, path.file_name().unwrap().to_str().unwrap(), &fs::read(path).unwrap(), &input)
}

/// Saves `source` as `name`, and runs the command with that name as its last argument.
pub fn run_source(command: &[&str], name: &str, source: &[u8], input: &[u8]) -> Outcome {
    let (folder, streams) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let stream = |name| streams.path().join(name);
    fs::write(folder.path().join(name), source).unwrap();
    fs::write(stream("in"), input).unwrap();
    let mut child = Command::new(command[0])
        .args(&command[1..])
        .arg(name)
        .current_dir(&folder)
        .stdin(File::open(stream("in")).unwrap())
        .stdout(File::create(stream("out")).unwrap())
        .stderr(File::create(stream("err")).unwrap())
        .spawn()
        .unwrap();
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(2));
    }
    _ = child.kill();
    let status = child.wait().unwrap().code();
    let prefix = format!("{}{MAIN_SEPARATOR}", folder.path().canonicalize().unwrap().display());
    let read = |name| {
        let text = String::from_utf8_lossy(&fs::read(stream(name)).unwrap()).replace(&prefix, "");
        ADDRESS.replace_all(&text, "0x...").into_owned()
    };
    Outcome { status, output: read("out"), errors: read("err") }
}

/// The lines that differ, or `None` if the texts are equal.
pub fn difference(expected: &str, found: &str) -> Option<String> {
    let diff = || similar::TextDiff::from_lines(expected, found).unified_diff().context_radius(2).to_string();
    (expected != found).then(|| diff().lines().take(60).collect::<Vec<_>>().join("\n"))
}
