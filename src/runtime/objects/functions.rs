//! What programs see of functions written in Python, and of their cells.

use super::{name, require_text};
use crate::runtime::builtins::builtins;
use crate::runtime::call::is_callable;
use crate::runtime::class::BoundMethod;
use crate::runtime::exec::{CellObject, Code, Function};
use crate::runtime::numbers::comparisons;
use crate::runtime::prelude::*;
use crate::syntax::tree::UnitKind;

/// Calls an `__annotate__` function for the annotations' values. `None` has no annotations.
pub fn evaluate_annotations(annotate: &Value) -> PyResult {
    if !is_callable(annotate) {
        return Ok(Dict::default().into());
    }
    let annotations = call(annotate, &[1.into()])?;
    if annotations.cast::<Dict>().is_none() {
        raise!(TypeError, "__annotate__ returned non-dict of type '{}'", annotations.type_name());
    }
    Ok(annotations)
}

pub fn require_annotate(annotate: Value) -> PyResult {
    if !annotate.is_none() && !is_callable(&annotate) {
        raise!(TypeError, "__annotate__ must be callable or None");
    }
    Ok(annotate)
}

/// The new value of an attribute that is a `T` or `None`.
fn optional<T: crate::runtime::native::NativeType>(value: Option<Value>, attribute: &str) -> PyResult {
    let value = value.unwrap_or_default();
    if !value.is_none() && value.cast::<T>().is_none() {
        raise!(TypeError, "{attribute} must be set to a {} object", T::spec().name);
    }
    Ok(value.native().clone())
}

natives! { pub FUNCTION for "function":
    #[new]
    fn new(
        code: &Obj<Code>, globals: &Obj<Dict>, name: OrNone<&Text>, argdefs: Option<Value>,
        closure: OrNone<&Obj<Tuple>>, kwdefaults: Option<Value>
    ) -> PyResult<Gc<Function>> {
        let (cells, wanted) = (closure.0.map_or(&[][..], |closure| closure.items()), code.unit.captures.len());
        if code.unit.kind != UnitKind::Function {
            raise!(NotImplementedError, "pykont cannot make a function from the code of a module or class");
        }
        if cells.len() != wanted {
            raise!(ValueError, "{} requires closure of length {wanted}, not {}", code.unit.name, cells.len());
        }
        if let Some(other) = cells.iter().find(|cell| cell.exact::<CellObject>().is_none()) {
            raise!(TypeError, "arg 5 (closure) expected cell, found {}", other.type_name());
        }
        let function = Function::create(code.to_gc(), globals.to_gc(), |at| cells[at].clone());
        function.defaults.set(optional::<Tuple>(argdefs, "__defaults__")?);
        function.details().keyword_defaults.set(optional::<Dict>(kwdefaults, "__kwdefaults__")?);
        name.0.inspect(|&name| function.set_override(name!("__name__"), name.into()));
        Ok(function)
    }

    fn __repr__(this: This<Function>) -> String {
        format!("<function {} at {}>", this.qualname(), ops::address(this.value))
    }

    fn __call__(this: This<Function>, ..args) -> PyResult {
        call_with(this.value, args)
    }

    fn __get__(this: Value, object: Value, _owner: Option<&Value>, /) -> Value {
        if object.is_none() { this } else { BoundMethod { function: this, receiver: object }.into() }
    }

    #[getter]
    fn __name__(this: &Function) -> Text {
        this.name()
    }

    #[setter]
    fn __name__(this: &Function, name: Option<&Value>, /) -> PyResult<()> {
        require_text(name, "__name__").map(|name| this.set_override(name!("__name__"), name.into()))
    }

    #[getter]
    fn __qualname__(this: &Function) -> Text {
        this.qualname()
    }

    #[setter]
    fn __qualname__(this: &Function, name: Option<&Value>, /) -> PyResult<()> {
        require_text(name, "__qualname__").map(|name| this.set_override(name!("__qualname__"), name.into()))
    }

    #[getter]
    fn __doc__(this: &Function) -> Value {
        this.overridden(name!("__doc__")).unwrap_or_else(|| this.code.unit.doc.as_deref().into())
    }

    #[setter]
    fn __doc__(this: &Function, doc: Value = Value::NONE, /) -> () {
        this.set_override(name!("__doc__"), doc);
    }

    #[getter]
    fn __module__(this: &Function) -> Option<Value> {
        this.overridden(name!("__module__")).or_else(|| this.globals.get_name(name!("__name__")))
    }

    #[setter]
    fn __module__(this: &Function, module: Value = Value::NONE, /) -> () {
        this.set_override(name!("__module__"), module);
    }

    #[getter]
    fn __defaults__(this: &Function) -> Value {
        this.defaults.get()
    }

    #[setter]
    fn __defaults__(this: &Function, defaults: Option<Value>, /) -> PyResult<()> {
        optional::<Tuple>(defaults, "__defaults__").map(|defaults| this.defaults.set(defaults))
    }

    #[getter]
    fn __kwdefaults__(this: &Function) -> Value {
        this.details().keyword_defaults.get()
    }

    #[setter]
    fn __kwdefaults__(this: &Function, defaults: Option<Value>, /) -> PyResult<()> {
        optional::<Dict>(defaults, "__kwdefaults__").map(|defaults| this.details().keyword_defaults.set(defaults))
    }

    #[getter]
    fn __code__(this: &Function) -> Gc<Code> {
        this.code.clone()
    }

    #[setter]
    fn __code__(this: &Function, _code: &Value, /) -> PyResult<()> {
        raise!(NotImplementedError, "pykont cannot replace the __code__ of '{}'", this.qualname())
    }

    #[getter]
    fn __dict__(this: &Function) -> Gc<Dict> {
        this.details().dict.get()
    }

    #[setter]
    fn __dict__(this: &Function, dict: &Value, /) -> PyResult<()> {
        super::object::as_namespace(dict).map(|dict| this.details().dict.set(dict))
    }

    #[getter]
    fn __globals__(this: &Function) -> Gc<Dict> {
        this.globals.clone()
    }

    #[getter]
    fn __builtins__(_this: &Function) -> Value {
        builtins().into()
    }

    #[getter]
    fn __closure__(this: &Obj<Function>) -> Option<Value> {
        Some(this.frozen_tail()).filter(|cells| !cells.is_empty()).map(Tuple::from_slice)
    }

    #[getter]
    fn __type_params__(this: &Function) -> Value {
        this.overridden(name!("__type_params__")).unwrap_or_else(Tuple::empty)
    }

    #[setter]
    fn __type_params__(this: &Function, parameters: Value, /) -> PyResult<()> {
        if parameters.cast::<Tuple>().is_none() {
            raise!(TypeError, "__type_params__ must be set to a tuple");
        }
        this.set_override(name!("__type_params__"), parameters);
        Ok(())
    }

    #[getter]
    fn __annotate__(this: &Function) -> Value {
        this.details().annotate.get()
    }

    #[setter]
    fn __annotate__(this: &Function, annotate: Value, /) -> PyResult<()> {
        if !annotate.is_none() {
            this.set_override(name!("__annotations__"), Value::NONE);
        }
        require_annotate(annotate).map(|annotate| this.details().annotate.set(annotate))
    }

    #[getter]
    fn __annotations__(this: &Function) -> PyResult {
        if let Some(known) = this.overridden(name!("__annotations__")).filter(|known| !known.is_none()) {
            return Ok(known);
        }
        let annotations = evaluate_annotations(&this.details().annotate.get())?;
        this.set_override(name!("__annotations__"), annotations.clone());
        Ok(annotations)
    }

    #[setter]
    fn __annotations__(this: &Function, annotations: Option<Value>, /) -> PyResult<()> {
        this.set_override(name!("__annotations__"), optional::<Dict>(annotations, "__annotations__")?);
        this.details().annotate.set(Value::NONE);
        Ok(())
    }
}

natives! { pub CELL for "cell":
    #[new]
    fn new(contents: Value = Value::UNBOUND, /) -> CellObject {
        CellObject { content: contents.into() }
    }

    #[getter]
    fn cell_contents(this: &CellObject) -> PyResult {
        this.content.get().bound().ok_or_else(|| Exc::ValueError.raise("Cell is empty"))
    }

    #[setter]
    fn cell_contents(this: &CellObject, contents: Value = Value::UNBOUND, /) -> () {
        this.content.set(contents);
    }

    fn __repr__(this: This<CellObject>) -> String {
        let describe = |content: Value| format!("{} object at {}", content.type_name(), ops::address(&content));
        let content = this.content.get().bound().map_or_else(|| "empty".into(), describe);
        format!("<cell at {}: {content}>", ops::address(this.value))
    }
}

/// Cells compare by their contents, and an empty one is the least.
fn compare_cells(op: OrderOp, left: &CellObject, right: &Value) -> PyResult {
    let Some(right) = right.exact::<CellObject>() else { return Ok(Value::NOT_IMPLEMENTED) };
    match (left.content.get().bound(), right.content.get().bound()) {
        (Some(left), Some(right)) => ops::compare(op, &left, &right),
        (left, right) => ops::compare(op, &left.is_some().into(), &right.is_some().into()),
    }
}

comparisons!(pub CELL_COMPARISONS for "cell", &CellObject, compare_cells);
