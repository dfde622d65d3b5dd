//! `sys`. The interpreter has already set `modules`, `path`, `argv` and the standard streams.

use crate::runtime::error::handled_exception;
use crate::runtime::import::{ModuleDef, embedded_modules, standard_names};
use crate::runtime::objects::frames::resumable_frame;
use crate::runtime::prelude::*;
use crate::runtime::{builtins, coroutine, exec, io, numbers, report};

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS, io::DISPLAY_HOOK, report::HOOKS, coroutine::HOOK_FUNCTIONS, numbers::DIGIT_LIMIT_FUNCTIONS],
    init: Some(init),
    lazy: &[(
        &["version_info", "implementation", "flags", "float_info", "int_info", "hash_info", "stdlib_module_names"],
        "_records",
    )],
    ..ModuleDef::named("sys")
};

fn init(sys: &Obj<Dict>) -> PyResult<()> {
    for hook in ["displayhook", "excepthook", "unraisablehook"] {
        sys.set_name(&*format!("__{hook}__"), sys.get_name(hook));
    }
    let platform = match std::env::consts::OS {
        "windows" => "win32",
        "macos" => "darwin",
        other => other,
    };
    sys.set_name("platform", platform);
    sys.set_name("version", concat!("3.14.0 (pykont ", env!("CARGO_PKG_VERSION"), ")"));
    sys.set_name("hexversion", 0x030e_00f0);
    sys.set_name("maxsize", i64::MAX);
    sys.set_name("maxunicode", u32::from(char::MAX));
    sys.set_name("byteorder", "little");
    sys.set_name("float_repr_style", "short");
    sys.set_name("dont_write_bytecode", true);
    sys.set_name("warnoptions", List::default());
    sys.set_name("executable", io::path_value(std::env::current_exe().unwrap_or_default()));
    let mut embedded: Vec<_> = embedded_modules().map(|def| def.name).collect();
    embedded.sort_unstable();
    sys.set_name("builtin_module_names", Tuple::from_vec(embedded.into_iter().map(Value::from).collect()));
    sys.set_name("_machine", std::env::consts::ARCH);
    Ok(())
}

fn size_of_object(object: &Value) -> PyResult<i64> {
    let Some(measure) = ops::bound_from_class(object, "__sizeof__")? else {
        raise!(TypeError, "Type {} doesn't define __sizeof__", object.type_name());
    };
    let own = numbers::to_i64(&call(&measure, &[])?)?;
    if own < 0 {
        raise!(ValueError, "__sizeof__() should return >= 0");
    }
    // A generator's frame is a separate object here, but it is what the generator costs.
    Ok(own.saturating_add(resumable_frame(object).map_or(0, |frame| frame.to_value().object_bytes() as i64)))
}

natives! { FUNCTIONS for "sys":
    /// End the program by raising SystemExit.
    fn exit(status: OrNone<&Value>, /) -> PyResult {
        let arguments = status.0.map_or(&[][..], crate::runtime::objects::items_or_self);
        Err(Raised::new(call(&Exc::SystemExit.class().into(), arguments)?))
    }

    /// Return the exception that is being handled, or None.
    fn exception() -> Option<Value> {
        handled_exception()
    }

    /// Return the type, value and traceback of the exception that is being handled.
    fn exc_info() -> Value {
        Tuple::of(handled_exception().as_ref().map(ops::exit_arguments).unwrap_or_default())
    }

    /// Return the frame that is depth calls below the current one.
    fn _getframe(depth: Index = Index(0), /) -> PyResult {
        let frame = exec::running_frames().nth(depth.0.max(0) as usize).map(|frame| frame.to_value());
        frame.ok_or_else(|| Exc::ValueError.raise("call stack is not deep enough"))
    }

    fn _getframemodulename(depth: Index = Index(0)) -> Option<Value> {
        exec::running_frames().nth(depth.0.max(0) as usize)?.function.globals.get_name("__name__")
    }

    /// Return how deep calls may nest.
    fn getrecursionlimit() -> u32 {
        exec::recursion_limit()
    }

    /// Set how deep calls may nest.
    fn setrecursionlimit(limit: i64, /) -> PyResult<()> {
        let depth = exec::running_frames().count();
        match i32::try_from(limit) {
            Err(_) => raise!(OverflowError, "Python int too large to convert to C int"),
            Ok(..1) => raise!(ValueError, "recursion limit must be greater or equal than 1"),
            Ok(_) if limit as usize <= depth => raise!(
                RecursionError,
                "cannot set the recursion limit to {limit} at the recursion depth {depth}: the limit is too low"
            ),
            Ok(limit) => exec::set_recursion_limit(limit as u32),
        }
        Ok(())
    }

    /// Return the bytes that an object takes in pykont, without the objects that it refers to.
    fn getsizeof(object: &Value, default: Option<Value>) -> PyResult {
        match (size_of_object(object), default) {
            (Err(raised), Some(default)) => raised.catch(Exc::TypeError).map(|_| default),
            (size, _) => size.map(Value::from),
        }
    }

    /// Return how many references there are to an object. Values that are not counted give a very large number.
    fn getrefcount(object: &Value, /) -> u32 {
        if object.kind().is_some() { object.reference_count() } else { u32::MAX }
    }

    /// Return the one shared copy of a string.
    fn intern(string: Name, /) -> Name {
        string
    }

    fn getdefaultencoding() -> &'static str {
        "utf-8"
    }

    fn getfilesystemencoding() -> &'static str {
        "utf-8"
    }

    /// Return None: pykont has no tracing hook. See `pykont trace`.
    fn gettrace() -> () {}

    /// Return None: pykont has no profiling hook.
    fn getprofile() -> () {}

    fn settrace(function: &Value, /) -> PyResult<()> {
        if !function.is_none() {
            raise!(NotImplementedError, "sys.settrace is outside pykont's subset; try the command 'pykont trace'");
        }
        Ok(())
    }

    fn _standard_names() -> PyResult {
        let names: Vec<Value> = standard_names().map(Value::from).collect();
        call(&builtins::builtins().get_name("frozenset").into(), &[names.into()])
    }
}
