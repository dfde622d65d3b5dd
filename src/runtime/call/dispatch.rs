//! Works out what a call means. Python code is not run here: its frame is handed back to be run.

use super::frame_for;
use crate::runtime::class::{BoundMethod, bind_attribute, takes_receiver};
use crate::runtime::error::new_exception;
use crate::runtime::exec::{self, Frame, FrameRef, Function};
use crate::runtime::native::{BuiltinFunction, MethodDescriptor, Role};
use crate::runtime::objects::classes::new_object;
use crate::runtime::prelude::*;

pub enum Begun {
    Done(Value),
    /// Push this frame and run it.
    Frame(Gc<Frame>),
    /// Go on in this frame, which is now current, as if the call that it is paused at had this outcome.
    Switch(FrameRef, PyResult),
}

#[inline(always)]
pub fn call(callee: &Value, arguments: &[Value]) -> PyResult {
    match callee.exact::<Function>() {
        Some(function) => exec::run_function(function, Args::new(arguments)),
        None => call_with(callee, Args::new(arguments)),
    }
}

/// A call from Rust. Python code runs in a nested loop of the engine.
pub fn call_with(callee: &Value, args: Args) -> PyResult {
    if let Some(function) = callee.exact::<Function>() {
        return exec::run_function(function, args);
    }
    if let Some(method) = callee.exact::<MethodDescriptor>() {
        return method.def.invoke(args);
    }
    guard_depth()?;
    if let Some(function) = callee.exact::<BuiltinFunction>() {
        return function.call(args);
    }
    match begin(callee, None, args, false)? {
        Begun::Done(result) | Begun::Switch(_, Ok(result)) => Ok(result),
        Begun::Frame(frame) => exec::run_frame(frame),
        Begun::Switch(_, Err(raised)) => Err(raised),
    }
}

pub fn call_method(object: &Value, name: impl Into<Name>, arguments: &[Value]) -> PyResult {
    match crate::runtime::class::find_method(object, name.into())? {
        (method, true) => Args::new(arguments).with_first(object, |args| call_with(&method, args)),
        (callee, false) => call(&callee, arguments),
    }
}

/// A call from an engine, which runs the frame without using the native stack.
#[inline(always)]
pub fn begin_call(callee: &Value, args: Args) -> PyResult<Begun> {
    match callee.exact::<Class>() {
        Some(class) if let Some([new, init]) = class.native_initialiser.get() => {
            initialise(new, init, args).map(Begun::Done)
        }
        Some(class) if class.metaclass.is_none() => begin_construction(class, args),
        _ => begin(callee, None, args, true),
    }
}

fn begin(callee: &Value, first: Option<&Value>, args: Args, may_switch: bool) -> PyResult<Begun> {
    if let Some(function) = callee.exact::<Function>() {
        return Ok(Frame::begin(frame_for(function, first, args, 0)?));
    }
    if let Some(first) = first {
        guard_depth()?;
        return args.with_first(first, |args| begin(callee, None, args, may_switch));
    }
    if let Some(function) = callee.exact::<BuiltinFunction>() {
        return match function.def.switches && may_switch {
            true if function.receiver.is_unbound() => begin_switch(function.def, args),
            true => args.with_first(&function.receiver, |args| begin_switch(function.def, args)),
            false => function.call(args).map(Begun::Done),
        };
    }
    if let Some(MethodDescriptor { def }) = callee.exact::<MethodDescriptor>().map(|method| &**method) {
        return if def.switches && may_switch { begin_switch(def, args) } else { def.invoke(args).map(Begun::Done) };
    }
    if let Some(method) = callee.exact::<BoundMethod>() {
        return begin(&method.function, Some(&method.receiver), args, may_switch);
    }
    if let Some(class) = callee.exact::<Class>().filter(|_| has_default_call(callee.class())) {
        return begin_construction(class, args);
    }
    let Some(method) = callee.class().special(Special::Call) else {
        raise!(TypeError, "'{}' object is not callable", callee.type_name());
    };
    guard_depth()?;
    if let Some(native) = method.exact::<MethodDescriptor>().filter(|it| !it.def.switches && takes_receiver(&method)) {
        return args.with_first(callee, |args| native.def.invoke(args)).map(Begun::Done);
    }
    if takes_receiver(&method) {
        return begin(&method, Some(callee), args, may_switch);
    }
    begin(&bind_attribute(method, Some(callee), callee.class())?, None, args, may_switch)
}

fn begin_switch(def: &NativeDef, args: Args) -> PyResult<Begun> {
    let outcome = (def.call)(args.values, args.names);
    match exec::take_switch() {
        Some(target) => Ok(Begun::Switch(target, outcome)),
        None => outcome.map(Begun::Done),
    }
}

#[inline]
fn has_default_call(metaclass: &Obj<Class>) -> bool {
    metaclass.is_builtin
        || metaclass.special(Special::Call).is_none_or(|call| call.exact::<MethodDescriptor>().is_some())
}

/// The `__init__` to run on a blank instance, if calling the class means no more than that.
pub fn initialiser_of(class: &Obj<Class>) -> Option<Gc<Function>> {
    let is_plain = class.metaclass.as_ref().is_none_or(|metaclass| has_default_call(metaclass.get()))
        && !class.is_abstract.get()
        && !class.has_special(Special::New)
        && std::ptr::eq(class.native, Class::object().native);
    class.special(Special::Init).filter(|_| is_plain)?.into_exact().ok()
}

/// `type.__call__`
pub fn construct(class: &Obj<Class>, args: Args) -> PyResult {
    match begin_construction(class, args)? {
        Begun::Frame(frame) => exec::run_frame(frame),
        Begun::Done(object) => Ok(object),
        Begun::Switch(_, outcome) => outcome,
    }
}

/// Whether making one does no more than keep the arguments.
fn is_plain_exception(class: &Obj<Class>) -> bool {
    let base = Exc::BaseException.class();
    class.shares_special(base, Special::Init) && class.shares_special(base, Special::New)
}

/// Calls a native class that has both a `__new__` and an `__init__`.
#[inline(never)]
fn initialise(new: &NativeDef, init: &NativeDef, args: Args) -> PyResult {
    let object = (new.call)(args.values, args.names)?;
    match args.values {
        [only] => crate::heap::with_slice([&object, only], |values| (init.call)(values, args.names)),
        _ => args.with_first(&object, |args| init.invoke(args)),
    }
    .map(|_| object)
}

fn begin_construction(class: &Obj<Class>, args: Args) -> PyResult<Begun> {
    class.complete();
    if let Some(constructor) = class.native_constructor.get() {
        return constructor.invoke(args).map(Begun::Done);
    }
    if let Some([new, init]) = class.native_initialiser.get() {
        return initialise(new, init, args).map(Begun::Done);
    }
    if let ([only], []) = (args.values, args.names)
        && class.is(class_of::<Class>())
    {
        return Ok(Begun::Done(only.class().into()));
    }
    if class.native.wrapped && args.names.is_empty() && is_plain_exception(class) {
        return Ok(Begun::Done(new_exception(class, Tuple::from_slice(args.values))));
    }
    let object = match class.special(Special::New) {
        None => new_object(class, args)?,
        Some(new) => match new.exact::<BuiltinFunction>() {
            Some(native) if native.def.signature.role == Role::New => native.def.instantiate(class, args)?,
            _ => {
                let new = bind_attribute(new, None, class)?;
                args.with_first(&class.into(), |args| call_with(&new, args))?
            }
        },
    };
    let Some(init) = object.class().special(Special::Init).filter(|_| object.is_instance(class)) else {
        return Ok(Begun::Done(object));
    };
    let result = match init.exact::<Function>() {
        Some(init) if !init.code.is_resumable() => {
            let frame = frame_for(init, Some(&object), args, 1)?;
            frame.make_constructor(object);
            return Ok(Begun::Frame(frame));
        }
        _ if takes_receiver(&init) => args.with_first(&object, |args| call_with(&init, args))?,
        _ => call_with(&bind_attribute(init, Some(&object), object.class())?, args)?,
    };
    exec::constructed(object, &result).map(Begun::Done)
}

pub fn is_callable(value: &Value) -> bool {
    use crate::runtime::native::kinds::*;
    matches!(value.kind(), Some(FUNCTION | BUILTIN_FUNCTION | METHOD_DESCRIPTOR | BOUND_METHOD | CLASS))
        || value.class().has_special(Special::Call)
}
