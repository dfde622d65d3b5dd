//! `os`: files, folders and the environment, but not processes.

pub mod errno;
pub mod path;
pub mod temporary;

use std::fs::{self, Metadata};
use std::io::{Read, Write};
use std::path::{MAIN_SEPARATOR_STR, Path};
use std::time::{Duration, SystemTime};

use crate::runtime::builtins::builtins;
use crate::runtime::import::{ModuleDef, import};
use crate::runtime::io::{self, FilePath, os_error, path_value, take_descriptor};
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::runtime::text::BytesLike;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    init: Some(init),
    lazy: &[
        (&["path"], "os.path"),
        (&["stat_result"], "_records"),
        (&["environ", "getenv", "walk", "scandir", "DirEntry", "PathLike", "makedirs", "removedirs"], "_os_extras"),
    ],
    ..ModuleDef::named("os")
};

const READABLE: i64 = 4;
const WRITABLE: i64 = 2;
const EXECUTABLE: i64 = 1;

/// The names that `os` and `os.path` both have.
fn define_separators(namespace: &Obj<Dict>) -> PyResult<()> {
    namespace.set_name("sep", MAIN_SEPARATOR_STR);
    namespace.set_name("altsep", cfg!(windows).then_some("/"));
    namespace.set_name("pathsep", if cfg!(windows) { ";" } else { ":" });
    namespace.set_name("devnull", if cfg!(windows) { "nul" } else { "/dev/null" });
    for (name, text) in [("curdir", "."), ("pardir", ".."), ("extsep", ".")] {
        namespace.set_name(name, text);
    }
    Ok(())
}

fn init(os: &Obj<Dict>) -> PyResult<()> {
    os.set_name("name", if cfg!(windows) { "nt" } else { "posix" });
    os.set_name("linesep", if cfg!(windows) { "\r\n" } else { "\n" });
    os.set_name("error", Exc::OSError.class());
    os.set_name("unlink", os.get_name("remove"));
    os.set_name("replace", os.get_name("rename"));
    super::io::SEEK_ORIGINS.into_iter().for_each(|(name, origin)| os.set_name(name, origin));
    for (name, bit) in [("F_OK", 0), ("R_OK", READABLE), ("W_OK", WRITABLE), ("X_OK", EXECUTABLE)] {
        os.set_name(name, bit);
    }
    define_separators(os)
}

fn checked<T>(result: std::io::Result<T>) -> PyResult<T> {
    result.map_err(|error| os_error(&error, None))
}

fn seconds(time: std::io::Result<SystemTime>) -> f64 {
    time.ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok()).unwrap_or_default().as_secs_f64()
}

/// The mode, inode, device, links, user and group, and the time of the last change.
#[cfg(unix)]
fn identity(file: &Metadata) -> ([u64; 6], f64) {
    use std::os::unix::fs::MetadataExt;
    let numbers = [file.mode().into(), file.ino(), file.dev(), file.nlink(), file.uid().into(), file.gid().into()];
    (numbers, file.ctime() as f64 + file.ctime_nsec() as f64 / 1e9)
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> ([u64; 6], f64) {
    let kind = if file.is_dir() { 0o040_111 } else { 0o100_000 };
    ([kind | if file.permissions().readonly() { 0o444 } else { 0o666 }, 0, 0, 1, 0, 0], seconds(file.created()))
}

fn stat_result(file: &Metadata) -> PyResult {
    let (numbers, changed) = identity(file);
    let numbers = numbers.into_iter().chain([file.len()]).map(|number| Value::from(number as usize));
    let times = [seconds(file.accessed()), seconds(file.modified()), changed];
    let fields: Vec<_> = numbers.chain(times.map(|time| (time as i64).into())).chain(times.map(Value::from)).collect();
    call_method(&import("_records")?, "stat_result", &[fields.into()])
}

#[cfg(unix)]
fn make_folder(path: &Path, mode: u32) -> std::io::Result<()> {
    std::os::unix::fs::DirBuilderExt::mode(&mut fs::DirBuilder::new(), mode).create(path)
}

#[cfg(not(unix))]
fn make_folder(path: &Path, _mode: u32) -> std::io::Result<()> {
    fs::create_dir(path)
}

fn set_mode(path: &Path, mode: u32) -> std::io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    #[cfg(unix)]
    std::os::unix::fs::PermissionsExt::set_mode(&mut permissions, mode);
    #[cfg(not(unix))]
    permissions.set_readonly(mode & 0o200 == 0);
    fs::set_permissions(path, permissions)
}

natives! { FUNCTIONS for "os":
    /// Return the current folder.
    fn getcwd() -> PyResult {
        checked(std::env::current_dir()).map(path_value)
    }

    fn chdir(path: FilePath) -> PyResult<()> {
        path.attempt(std::env::set_current_dir)
    }

    /// Return the names in a folder, in no particular order.
    fn listdir(path: OrNone<FilePath>) -> PyResult<Vec<Value>> {
        let path = path.0.map_or_else(|| FilePath::new(&".".into()), Ok)?;
        path.attempt(|path| fs::read_dir(path)?.map(|entry| Ok(path_value(entry?.file_name()))).collect())
    }

    fn mkdir(path: FilePath, mode: i64 = 0o777) -> PyResult<()> {
        path.attempt(|path| make_folder(path, mode as u32))
    }

    fn rmdir(path: FilePath) -> PyResult<()> {
        path.attempt(fs::remove_dir)
    }

    /// Delete a file.
    fn remove(path: FilePath) -> PyResult<()> {
        path.attempt(fs::remove_file)
    }

    fn rename(src: FilePath, dst: FilePath) -> PyResult<()> {
        fs::rename(&src.path, &dst.path).map_err(|error| io::os_error_between(&error, &src.value, &dst.value))
    }

    fn chmod(path: FilePath, mode: i64) -> PyResult<()> {
        path.attempt(|path| set_mode(path, mode as u32))
    }

    /// Set when a file was last read and last changed, or else set both to the present.
    fn utime(path: FilePath, times: OrNone<&Value>) -> PyResult<()> {
        let moment = |seconds: &Value| {
            let length = Duration::try_from_secs_f64(crate::runtime::numbers::to_f64(seconds)?).ok();
            let moment = length.and_then(|length| SystemTime::UNIX_EPOCH.checked_add(length));
            moment.ok_or_else(|| Exc::OverflowError.raise("timestamp out of range for platform time_t"))
        };
        let (read, changed) = match times.0.map(ops::unpack_array).transpose()? {
            Some([read, changed]) => (moment(&read)?, moment(&changed)?),
            None => (SystemTime::now(), SystemTime::now()),
        };
        let times = fs::FileTimes::new().set_accessed(read).set_modified(changed);
        path.attempt(|path| fs::File::options().read(true).write(cfg!(windows)).open(path)?.set_times(times))
    }

    /// Return a file's size, times and mode.
    fn stat(path: &Value, *, follow_symlinks: bool = true) -> PyResult {
        if let Some(descriptor) = path.small_int() {
            return stat_result(&checked(take_descriptor(descriptor, true)?.metadata())?);
        }
        let look = |path| if follow_symlinks { fs::metadata(path) } else { fs::symlink_metadata(path) };
        stat_result(&FilePath::new(path)?.attempt(look)?)
    }

    fn lstat(path: FilePath) -> PyResult {
        stat_result(&path.attempt(fs::symlink_metadata)?)
    }

    fn readlink(path: FilePath) -> PyResult {
        path.attempt(fs::read_link).map(path_value)
    }

    /// Whether the file exists and its owner has the permissions in mode.
    fn access(path: FilePath, mode: i64) -> bool {
        fs::metadata(path.path).is_ok_and(|file| (identity(&file).0[0] >> 6) as i64 & mode == mode)
    }

    fn fspath(path: &Value) -> PyResult {
        io::fspath(path)
    }

    fn fsdecode(filename: FilePath) -> Value {
        path_value(filename.path)
    }

    fn fsencode(filename: FilePath) -> Bytes {
        Bytes::new(filename.path.into_os_string().into_encoded_bytes())
    }

    fn fdopen(fd: i64, ..args) -> PyResult {
        args.with_first(&fd.into(), |args| call_with(&builtins().get_name("open").into(), args))
    }

    fn close(fd: i64) -> PyResult<()> {
        take_descriptor(fd, false).map(drop)
    }

    fn write(fd: i64, data: &Value, /) -> PyResult<usize> {
        let bytes = BytesLike::require(data)?;
        let written = match fd {
            1 => io::flush_stdout().map(|()| io::Stream::Stdout.emit(&bytes))?,
            2 => io::Stream::Stderr.emit(&bytes),
            _ => take_descriptor(fd, true)?.write_all(&bytes),
        };
        checked(written).map(|()| bytes.len())
    }

    fn read(fd: i64, length: i64, /) -> PyResult<Bytes> {
        let mut bytes = Vec::new();
        checked(take_descriptor(fd, true)?.take(length as u64).read_to_end(&mut bytes))?;
        Ok(Bytes::new(bytes))
    }

    fn getpid() -> u32 {
        std::process::id()
    }

    fn cpu_count() -> Option<usize> {
        std::thread::available_parallelism().ok().map(usize::from)
    }

    fn strerror(code: i64, /) -> String {
        io::strerror(code as i32)
    }

    /// Return random bytes from the operating system.
    fn urandom(size: i64, /) -> PyResult<Bytes> {
        let Ok(size) = usize::try_from(size) else { raise!(ValueError, "negative argument not allowed") };
        reserve(size, 1)?;
        let mut bytes = vec![0; size];
        getrandom::fill(&mut bytes).map_err(|error| Exc::OSError.raise(error.to_string()))?;
        Ok(Bytes::new(bytes))
    }

    fn system(_command: &Value, /) -> PyResult {
        raise!(NotImplementedError, "os.system starts a process, which is outside pykont's subset")
    }

    fn _environment() -> Vec<Value> {
        std::env::vars_os().map(|(name, value)| (path_value(name), path_value(value)).into()).collect()
    }
}
