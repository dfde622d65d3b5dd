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
    ModuleDef::python("_os_extras", include_str!("python/folders.py")),
    ModuleDef::python("_records", include_str!("python/records.py")),
];
