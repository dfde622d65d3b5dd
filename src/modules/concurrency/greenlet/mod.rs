//! `greenlet`. Each greenlet is a stack of heap frames, so a switch only changes which frame is current.

mod switching;

use switching::{Message, current};

use crate::modules::data::support::{exception_class, lazy_classes};
use crate::runtime::class::LazyDict;
use crate::runtime::error::ExceptionState;
use crate::runtime::exec::{Frame, current_frame};
use crate::runtime::import::{ModuleDef, import};
use crate::runtime::native::{Finalise, HasDict};
use crate::runtime::objects::generators::exception_from_parts;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<Greenlet>, exit_class, error_class],
    source: Some(include_str!("_bottom.py")),
    ..ModuleDef::named("greenlet")
};

lazy_classes! {
    exit_class = exception_class("greenlet", "GreenletExit", Exc::BaseException);
    error_class = exception_class("greenlet", "error", Exc::Exception);
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Life {
    #[default]
    Pending,
    Active,
    Dead,
}

native_type! {
    #[py(
        "greenlet", module("greenlet"), doc("A call stack that can be paused at any depth and resumed later."),
        methods(&[GREENLET]), prepare(add_class_attributes), subclassable, dict, finaliser,
    )]
    #[derive(Default)]
    struct Greenlet {
        life: Cell<Life>,
        /// What to call, until it starts.
        run: RefCell<Option<Value>>,
        /// `None` only for the main greenlet.
        parent: ValueCell,
        bottom: RefCell<Option<Gc<Frame>>>,
        /// The frame that switched away, while it is paused.
        top: RefCell<Option<Gc<Frame>>>,
        context: ValueCell,
        dict: LazyDict,
    }
}

impl HasDict for Greenlet {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

fn add_class_attributes(class: &Obj<Class>) {
    class.dict().set_name("GreenletExit", exit_class());
    class.dict().set_name("error", error_class());
    class.dict().set_name("getcurrent", crate::modules::data::support::native_function(FUNCTIONS, "getcurrent"));
}

fn python_part(name: &str) -> PyResult {
    get_attr(&import(MODULE.name)?, name)
}

/// A greenlet, then its parent, and so on to the main one.
fn lineage(greenlet: &Value) -> impl Iterator<Item = Value> {
    let parent = |child: &Value| Some(child.cast::<Greenlet>()?.parent.get()).filter(|parent| !parent.is_none());
    std::iter::successors(Some(greenlet.clone()), parent)
}

impl Obj<Greenlet> {
    fn is_main(&self) -> bool {
        self.parent.get().is_none()
    }

    fn set_parent(&self, parent: Value) -> PyResult<()> {
        if self.is_main() {
            raise!(AttributeError, "cannot set the parent of a main greenlet");
        }
        if parent.cast::<Greenlet>().is_none() {
            raise!(TypeError, "GreenletChecker: Expected any type of greenlet, not {}", parent.type_name());
        }
        if lineage(&parent).any(|ancestor| ancestor.cast::<Greenlet>().is_some_and(|ancestor| ancestor.is(self))) {
            raise!(ValueError, "cyclic parent chain");
        }
        self.parent.set(parent);
        Ok(())
    }

    fn set_run(&self, run: Option<Value>) -> PyResult<()> {
        if self.life.get() != Life::Pending {
            raise!(AttributeError, "run cannot be set after the start of the greenlet");
        }
        self.run.replace(run);
        Ok(())
    }
}

natives! { FUNCTIONS for "greenlet":
    /// Returns the greenlet that is running.
    fn getcurrent() -> Value {
        current()
    }

    /// Ends the running greenlet. `outcome` holds its result and its exception, and is emptied.
    #[switches]
    fn _finish(outcome: &List, /) -> PyResult {
        let [result, exception] = ops::unpack_array(&outcome.items.take().into())?;
        let has_failed = exception.cast::<ExceptionState>().is_some();
        switching::finish(if has_failed { Message::Exception(exception) } else { Message::Value(result) })
    }
}

natives! { GREENLET for "greenlet":
    #[new]
    fn new(.._args) -> Greenlet {
        Greenlet { parent: current().into(), ..Greenlet::default() }
    }

    fn __init__(this: &Obj<Greenlet>, run: Option<Value>, parent: OrNone<Value>) -> PyResult<()> {
        run.map_or(Ok(()), |run| this.set_run(Some(run)))?;
        parent.0.map_or(Ok(()), |parent| this.set_parent(parent))
    }

    /// Pauses the running greenlet and runs this one, passing it the arguments.
    #[switches]
    fn switch(this: This<Greenlet>, ..args) -> PyResult {
        switching::switch(this.value, Message::Arguments(args))
    }

    /// Switches to this greenlet and raises an exception there, by default GreenletExit.
    #[switches]
    fn throw(
        this: This<Greenlet>, kind: Value = exit_class().into(), value: Option<Value>, traceback: Option<Value>, /
    ) -> PyResult {
        let exception = exception_from_parts(&kind, &value.into(), &traceback.into())?;
        switching::switch(this.value, Message::Exception(exception))
    }

    #[getter]
    fn dead(this: &Greenlet) -> bool {
        this.life.get() == Life::Dead
    }

    #[getter]
    fn gr_frame(this: &Greenlet) -> Option<Gc<Frame>> {
        this.top.borrow().clone()
    }

    #[getter]
    fn parent(this: &Greenlet) -> Value {
        this.parent.get()
    }

    #[setter]
    fn parent(this: &Obj<Greenlet>, parent: Value, /) -> PyResult<()> {
        this.set_parent(parent)
    }

    #[getter]
    fn run(this: &Greenlet) -> PyResult {
        this.run.borrow().clone().ok_or_else(|| Exc::AttributeError.raise("run"))
    }

    #[setter]
    fn run(this: &Obj<Greenlet>, run: Option<Value>, /) -> PyResult<()> {
        this.set_run(run)
    }

    fn __bool__(this: &Greenlet) -> bool {
        this.life.get() == Life::Active
    }

    fn __repr__(this: This<Greenlet>) -> String {
        let state = match this.life.get() {
            Life::Pending => "pending",
            Life::Active if current().is(this.value) => "current active started",
            Life::Active => "suspended active started",
            Life::Dead => "dead",
        };
        let main = if this.is_main() { " main" } else { "" };
        format!("<{} object at {} {state}{main}>", this.value.type_name(), ops::address(this.value))
    }
}

impl Finalise for Greenlet {
    fn wants_finaliser(this: &Obj<Self>) -> bool {
        this.life.get() == Life::Active && !this.is_main()
    }

    fn finalise(this: &Obj<Self>) -> PyResult<()> {
        // Like the real package, it leaves alone those that are still paused when the program ends.
        if current_frame().is_none() {
            return Ok(());
        }
        call(&python_part("_unwind")?, &[this.into()]).map(drop)
    }
}
