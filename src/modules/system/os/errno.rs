//! `errno`

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef { init: Some(init), ..ModuleDef::named("errno") };

macro_rules! codes {
    ($($name:ident)*) => { &[$((stringify!($name), libc::$name)),*] };
}

/// Those that every platform has. Where two share a number, the later names it.
const CODES: &[(&str, i32)] = codes!(
    EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EWOULDBLOCK EAGAIN ENOMEM EACCES EFAULT EBUSY EEXIST
    EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY EFBIG ENOSPC ESPIPE EROFS EMLINK EPIPE EDOM ERANGE EDEADLK
    ENAMETOOLONG ENOSYS ENOTEMPTY ELOOP EADDRINUSE EALREADY ECONNABORTED ECONNREFUSED ECONNRESET EINPROGRESS ENOTCONN
    ETIMEDOUT EADDRNOTAVAIL EAFNOSUPPORT EHOSTUNREACH EILSEQ EISCONN EMSGSIZE ENETDOWN ENETRESET ENETUNREACH ENOBUFS
    ENOLCK ENOTSOCK EOPNOTSUPP EOVERFLOW
);

fn init(errno: &Obj<Dict>) -> PyResult<()> {
    let names = Dict::default();
    for &(name, code) in CODES {
        errno.set_name(name, code);
        names.set(code.into(), name.into())?;
    }
    errno.set_name("errorcode", names);
    Ok(())
}
