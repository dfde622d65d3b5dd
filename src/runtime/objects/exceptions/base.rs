//! `BaseException`

use crate::runtime::error::{ExceptionState, Traceback};
use crate::runtime::objects::{items_or_self, join_with};
use crate::runtime::prelude::*;

impl ExceptionState {
    pub(super) fn argument_count(&self) -> usize {
        items_or_self(&self.args.get()).len()
    }

    /// `__new__` has usually stored the same arguments already.
    #[inline]
    pub(super) fn set_arguments(&self, arguments: &[Value]) {
        let stored = self.args.get();
        if !items_or_self(&stored).iter().map(Value::word).eq(arguments.iter().map(Value::word)) {
            self.args.set(Tuple::from_slice(arguments));
        }
    }

    /// `BaseException.__str__`
    pub(super) fn message(&self) -> PyResult<Text> {
        let args = self.args.get();
        match items_or_self(&args) {
            [] => Ok(Text::new("")),
            [only] => ops::str(only),
            _ => ops::str(&args),
        }
    }

    fn set_traceback(&self, traceback: Value) -> PyResult<()> {
        if !traceback.is_none() && traceback.exact::<Traceback>().is_none() {
            raise!(TypeError, "__traceback__ must be a traceback or None");
        }
        self.traceback.set(traceback);
        Ok(())
    }
}

/// `BaseException.__init__`
#[inline]
pub(super) fn initialise(this: &This<ExceptionState>, args: Args) -> PyResult<()> {
    if !args.names.is_empty() {
        raise!(TypeError, "{}() takes no keyword arguments", this.value.type_name());
    }
    this.set_arguments(args.values);
    Ok(())
}

/// A `__reduce__` result that calls the class on `args`, then restores the attributes and these fields.
pub(super) fn reduce(this: &This<ExceptionState>, args: Value, fields: &[&str]) -> PyResult {
    let state = Dict::default();
    for (name, value) in this.value.exact::<Instance>().map(|it| it.attributes()).unwrap_or_default() {
        state.set(name, value)?;
    }
    for &field in fields {
        this.detail(field).inspect(|value| state.set_name(field, value));
    }
    let class = this.value.class().into();
    Ok(if state.is_empty() { Tuple::of([class, args]) } else { Tuple::of([class, args, state.into()]) })
}

pub fn add_note(exception: &Value, note: Value) -> PyResult<()> {
    match find_attr(exception, "__notes__")? {
        Some(notes) => {
            let Some(notes) = notes.cast::<List>() else {
                raise!(TypeError, "Cannot add note: __notes__ is not a list")
            };
            notes.push(note);
            Ok(())
        }
        None => set_attr(exception, "__notes__", vec![note]),
    }
}

/// The new value of `__cause__` or `__context__`.
fn linked(exception: Option<Value>, role: &str) -> PyResult {
    let Some(exception) = exception else { raise!(TypeError, "__{role}__ may not be deleted") };
    if !exception.is_none() && exception.cast::<ExceptionState>().is_none() {
        raise!(TypeError, "exception {role} must be None or derive from BaseException");
    }
    Ok(exception)
}

natives! { pub BASE_EXCEPTION for "BaseException":
    #[new]
    fn new(..args) -> ExceptionState {
        let state = ExceptionState::default();
        state.args.set(Tuple::from_slice(args.positional()));
        state
    }

    fn __init__(this: This<ExceptionState>, ..args) -> PyResult<()> {
        initialise(&this, args)
    }

    fn __str__(this: &ExceptionState) -> PyResult<Text> {
        this.message()
    }

    fn __repr__(this: This<ExceptionState>) -> PyResult<String> {
        let arguments = join_with(items_or_self(&this.args.get()), ", ", ops::repr)?;
        Ok(format!("{}({arguments})", this.value.class().name()))
    }

    /// Sets `__traceback__` and returns the exception.
    fn with_traceback(this: This<ExceptionState>, traceback: Value, /) -> PyResult {
        this.set_traceback(traceback).map(|()| this.value.clone())
    }

    /// Adds a line to show after the exception's message.
    #[name = "add_note"]
    fn note(this: This<ExceptionState>, note: &Text, /) -> PyResult<()> {
        add_note(this.value, note.into())
    }

    fn __reduce__(this: This<ExceptionState>) -> PyResult {
        reduce(&this, this.args.get(), &[])
    }

    fn __setstate__(this: &Value, state: &Value, /) -> PyResult<()> {
        let pairs = match state.cast::<Dict>() {
            Some(state) => state.pairs(),
            None if state.is_none() => Vec::new(),
            None => raise!(TypeError, "state is not a dictionary"),
        };
        pairs.into_iter().try_for_each(|(name, value)| {
            set_attr(this, crate::runtime::objects::object::attribute_name(&name)?, value)
        })
    }

    #[getter]
    fn args(this: &ExceptionState) -> Value {
        this.args.get()
    }

    #[setter]
    fn args(this: &ExceptionState, args: Option<&Value>, /) -> PyResult<()> {
        let Some(args) = args else { raise!(TypeError, "args may not be deleted") };
        ops::collect(args).map(|args| this.args.set(Tuple::from_vec(args)))
    }

    #[getter]
    fn __traceback__(this: &ExceptionState) -> Value {
        this.traceback.get()
    }

    #[setter]
    fn __traceback__(this: &ExceptionState, traceback: Option<Value>, /) -> PyResult<()> {
        let Some(traceback) = traceback else { raise!(TypeError, "__traceback__ may not be deleted") };
        this.set_traceback(traceback)
    }

    #[getter]
    fn __cause__(this: &ExceptionState) -> Value {
        this.cause.get()
    }

    #[setter]
    fn __cause__(this: &ExceptionState, cause: Option<Value>, /) -> PyResult<()> {
        linked(cause, "cause").map(|cause| this.set_cause(cause))
    }

    #[getter]
    fn __context__(this: &ExceptionState) -> Value {
        this.context.get()
    }

    #[setter]
    fn __context__(this: &ExceptionState, context: Option<Value>, /) -> PyResult<()> {
        linked(context, "context").map(|context| this.context.set(context))
    }

    #[getter]
    fn __suppress_context__(this: &ExceptionState) -> bool {
        this.suppress_context.get()
    }

    #[setter]
    fn __suppress_context__(this: &ExceptionState, suppress: &Value, /) -> PyResult<()> {
        let Some(suppress) = suppress.as_bool() else { raise!(TypeError, "attribute value type must be bool") };
        this.suppress_context.set(suppress);
        Ok(())
    }
}
