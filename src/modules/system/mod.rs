//! The interpreter, files and time.

mod atexit;
mod calendar;
mod datetime;
mod importlib;
mod io;
mod os;
mod sys;
mod time;

use crate::runtime::import::ModuleDef;

pub static MODULES: &[ModuleDef] = &[
    atexit::MODULE,
    datetime::MODULE,
    importlib::MODULE,
    io::MODULE,
    os::MODULE,
    os::errno::MODULE,
    os::path::MODULE,
    os::temporary::MODULE,
    sys::MODULE,
    time::MODULE,
    // The runtime makes this one itself.
    ModuleDef::named("builtins"),
    ModuleDef::python("argparse", include_str!("argparse/command_lines.py")),
    ModuleDef::python("_argparse_actions", include_str!("argparse/_argparse_actions.py")),
    ModuleDef::python("_argparse_help", include_str!("argparse/_argparse_help.py")),
    ModuleDef::python("fnmatch", include_str!("python/name_patterns.py")),
    ModuleDef::python("glob", include_str!("python/path_patterns.py")),
    ModuleDef::python("logging", include_str!("python/loggers.py")),
    ModuleDef::python("pathlib", include_str!("python/path_objects.py")),
    ModuleDef::python("platform", include_str!("python/host.py")),
    ModuleDef::python("shutil", include_str!("python/file_trees.py")),
    ModuleDef::python("tempfile", include_str!("python/temporary_files.py")),
    ModuleDef::python("timeit", include_str!("python/timers.py")),
    ModuleDef::python("_help", include_str!("python/help_pages.py")),
    ModuleDef::python("_os_extras", include_str!("python/folders.py")),
    ModuleDef::python("_records", include_str!("python/records.py")),
];
