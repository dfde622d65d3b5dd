//! Runs one script in one process, and measures it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use fancy_regex::Regex;
use wait4::Wait4;

use super::input::SharedInput;

/// An address as `repr` shows it, or a hexadecimal number long enough to be `hex(id(x))`.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"( at )0x[0-9a-fA-F]+|0x[0-9a-fA-F]{9,}").expect("the pattern is valid"));

pub struct Interpreter {
    pub name: &'static str,
    pub program: OsString,
    pub options: Vec<&'static str>,
}

pub struct Run {
    pub name: &'static str,
    pub output: String,
    /// The last line of standard error, if the run failed.
    pub exception: Option<String>,
    pub status: ExitStatus,
    pub time: Duration,
    pub peak_bytes: u64,
}

impl Interpreter {
    pub fn run(&self, script: &Path, input: &SharedInput) -> Result<Run, String> {
        self.measure(script, input).map_err(|error| format!("can't run '{}': {error}", self.program.display()))
    }

    fn measure(&self, script: &Path, input: &SharedInput) -> io::Result<Run> {
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        crate::heap::allow_huge_pages();
        let started = Instant::now();
        let mut child = Command::new(&self.program)
            .args(&self.options)
            // With a folder before it, a script called `trace` is not taken for the command.
            .arg(if script.extension().is_some() { script.to_owned() } else { Path::new(".").join(script) })
            .stdin(Stdio::piped())
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?)
            .spawn()?;
        child.stdin.take().into_iter().for_each(|pipe| input.feed(pipe));
        let ended = child.wait4()?;
        let time = started.elapsed();
        let exception =
            masked(errors)?.trim_end().lines().last().filter(|_| !ended.status.success()).map(str::to_owned);
        let (status, peak_bytes) = (ended.status, ended.rusage.maxrss);
        Ok(Run { name: self.name, output: masked(output)?, exception, status, time, peak_bytes })
    }
}

fn masked(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(ADDRESS.replace_all(&String::from_utf8_lossy(&bytes), "${1}0x...").into_owned())
}
