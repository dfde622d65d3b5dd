//! `inspect`. Predicates and generator states are native; the rest is Python, loaded when first asked for.

mod predicates;

use crate::runtime::exec::{Code, Frame, State, current_frame};
use crate::runtime::import::{ModuleDef, compile_source};
use crate::runtime::objects::frames::{FrameLocals, flags, resumable_frame};
use crate::runtime::prelude::*;
use crate::runtime::report::Excerpt;
use crate::syntax::tree::{Flavor, Unit, UnitKind};
use crate::syntax::{Mode, Options};

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[predicates::PREDICATES, STATES],
    init: Some(define_constants),
    lazy: &[
        (&["signature", "Signature", "Parameter", "BoundArguments", "getfullargspec", "FullArgSpec"], SIGNATURE.name),
        (&["getcallargs"], SIGNATURE.name),
        (&["getmembers", "getmro", "getdoc", "cleandoc", "getmodule", "getattr_static", "unwrap"], MEMBERS.name),
        (&["get_annotations", "getclosurevars", "ClosureVars", "getfile", "getsourcefile", "getabsfile"], MEMBERS.name),
        (&["getsource", "getsourcelines", "stack", "trace", "getframeinfo", "getouterframes"], MEMBERS.name),
        (&["getinnerframes", "getlineno", "getargvalues", "ArgInfo", "FrameInfo", "Traceback"], MEMBERS.name),
    ],
    ..ModuleDef::named("inspect")
};
pub const MEMBERS: ModuleDef = ModuleDef::python("_inspect_members", include_str!("_inspect_members.py"));
pub const SIGNATURE: ModuleDef = ModuleDef::python("_inspect_signature", include_str!("_inspect_signature.py"));
pub const SOURCE: ModuleDef = ModuleDef { functions: &[DEFINITIONS], ..ModuleDef::named("_inspect_source") };

const FLAGS: &[(&str, u32)] = &[
    ("CO_OPTIMIZED", flags::OPTIMIZED),
    ("CO_NEWLOCALS", flags::NEWLOCALS),
    ("CO_VARARGS", flags::VARARGS),
    ("CO_VARKEYWORDS", flags::VARKEYWORDS),
    ("CO_NESTED", flags::NESTED),
    ("CO_GENERATOR", flags::GENERATOR),
    ("CO_NOFREE", 0x40),
    ("CO_COROUTINE", flags::COROUTINE),
    ("CO_ITERABLE_COROUTINE", 0x100),
    ("CO_ASYNC_GENERATOR", flags::ASYNC_GENERATOR),
    ("CO_HAS_DOCSTRING", flags::HAS_DOCSTRING),
    ("CO_METHOD", flags::METHOD),
];

fn define_constants(namespace: &Obj<Dict>) -> PyResult<()> {
    FLAGS.iter().for_each(|&(name, bit)| namespace.set_name(name, bit));
    for kind in [&GENERATOR, &COROUTINE, &ASYNC_GENERATOR] {
        for state in [State::Created, State::Running, State::Suspended, State::Finished] {
            let name = kind.name_of(state);
            namespace.set_name(name, name);
        }
    }
    Ok(())
}

struct Kind {
    flavor: Flavor,
    state_prefix: &'static str,
    attribute_prefix: &'static str,
}

const GENERATOR: Kind = Kind { flavor: Flavor::Generator, state_prefix: "GEN", attribute_prefix: "gi" };
const COROUTINE: Kind = Kind { flavor: Flavor::Coroutine, state_prefix: "CORO", attribute_prefix: "cr" };
const ASYNC_GENERATOR: Kind = Kind { flavor: Flavor::AsyncGenerator, state_prefix: "AGEN", attribute_prefix: "ag" };

impl Kind {
    fn name_of(&self, state: State) -> Name {
        let state = match state {
            State::Created => "CREATED",
            State::Running | State::Linked => "RUNNING",
            State::Suspended => "SUSPENDED",
            State::Finished => "CLOSED",
        };
        Name::new(&[self.state_prefix, "_", state].concat())
    }

    fn frame<'a>(&self, object: &'a Value) -> Option<&'a Obj<Frame>> {
        resumable_frame(object).filter(|frame| frame.code().flavor.0 == self.flavor)
    }

    fn attribute(&self, object: &Value, name: &str) -> PyResult {
        get_attr(object, format!("{}_{name}", self.attribute_prefix).as_str())
    }

    fn state(&self, object: &Value) -> PyResult<Name> {
        // An asynchronous generator also counts as running while it waits, which only its attributes tell.
        let state = match self.frame(object).filter(|_| self.flavor != Flavor::AsyncGenerator) {
            Some(frame) => frame.state(),
            None if ops::is_true(&self.attribute(object, "running")?)? => State::Running,
            None if ops::is_true(&self.attribute(object, "suspended")?)? => State::Suspended,
            None if self.attribute(object, "frame")?.is_none() => State::Finished,
            None => State::Created,
        };
        Ok(self.name_of(state))
    }

    fn locals(&self, object: &Value, noun: &str) -> PyResult {
        match self.frame(object) {
            Some(frame) if frame.state() != State::Finished => Ok(FrameLocals::of(frame).into()),
            None if self.flavor != Flavor::Coroutine => {
                raise!(TypeError, "{} is not a Python {noun}", ops::repr(object)?)
            }
            _ => Ok(Dict::default().into()),
        }
    }
}

natives! { STATES for "inspect":
    /// Return GEN_CREATED, GEN_RUNNING, GEN_SUSPENDED or GEN_CLOSED.
    fn getgeneratorstate(generator: &Value) -> PyResult<Name> {
        GENERATOR.state(generator)
    }

    fn getcoroutinestate(coroutine: &Value) -> PyResult<Name> {
        COROUTINE.state(coroutine)
    }

    fn getasyncgenstate(agen: &Value) -> PyResult<Name> {
        ASYNC_GENERATOR.state(agen)
    }

    /// Return a mapping of the generator's variables, which is empty once it has finished.
    fn getgeneratorlocals(generator: &Value) -> PyResult {
        GENERATOR.locals(generator, "generator")
    }

    fn getcoroutinelocals(coroutine: &Value) -> PyResult {
        COROUTINE.locals(coroutine, "coroutine")
    }

    fn getasyncgenlocals(agen: &Value) -> PyResult {
        ASYNC_GENERATOR.locals(agen, "async generator")
    }

    /// Return the caller's frame.
    fn currentframe() -> Option<Gc<Frame>> {
        current_frame()
    }
}

/// The whole lines of a definition, and the number of the first.
fn definition(unit: &Unit) -> Option<(String, u32)> {
    Some((Excerpt::at(&unit.source, unit.span)?.text + "\n", unit.source.line_of(unit.span.start)))
}

fn find_class<'a>(unit: &'a Unit, qualname: &str) -> Option<&'a Unit> {
    if unit.kind == UnitKind::Class && *unit.qualname == *qualname {
        return Some(unit);
    }
    unit.children.iter().rev().find_map(|child| find_class(child, qualname))
}

natives! { DEFINITIONS for "_inspect_source":
    fn whole_source(code: &Code, /) -> Value {
        code.unit.source.text.as_str().into()
    }

    fn code_source(code: &Code, /) -> Option<(String, u32)> {
        definition(&code.unit)
    }

    fn class_source(module_text: &str, qualname: &str, /) -> PyResult<Option<(String, u32)>> {
        let module = compile_source("<unknown>", module_text, Options { mode: Mode::Exec, top_level_await: true })?;
        Ok(find_class(&module.unit, qualname).and_then(definition))
    }
}
