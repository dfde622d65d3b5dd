//! `f_locals`: a mapping that reads and writes a function's variables in place.

use crate::runtime::error::unless;
use crate::runtime::exec::{Frame, FrameHold};
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

native_type! {
    #[py("FrameLocalsProxy", methods(&[FRAME_LOCALS]), unhashable)]
    pub struct FrameLocals { frame: FrameHold }
}

/// `locals()` for a frame: its namespace, or a new dictionary of a function's variables.
pub fn locals_of(frame: &Obj<Frame>) -> PyResult {
    frame.namespace().map_or_else(|| Ok(to_dict(frame)?.into()), Ok)
}

fn to_dict(frame: &Obj<Frame>) -> PyResult<Dict> {
    let dict = Dict::default();
    frame.variables().for_each(|(name, value)| dict.set_name(name, value));
    for (key, value) in frame.existing_extra().map(|extra| extra.added_locals.get().pairs()).unwrap_or_default() {
        dict.set(key, value)?;
    }
    Ok(dict)
}

impl FrameLocals {
    pub fn of(frame: &Obj<Frame>) -> Self {
        Self { frame: FrameHold::new(frame) }
    }

    /// A comprehension's variable hides the function's only while it is bound.
    fn variable(&self, key: &Value) -> Option<(Name, Place)> {
        let wanted = key.as_str()?;
        let places: Vec<_> = self.frame.variable_places().filter(|(name, _)| **name == *wanted).collect();
        places.iter().rfind(|(_, place)| self.frame.peek(*place).is_some()).or(places.first()).copied()
    }

    fn added(&self) -> Gc<Dict> {
        self.frame.extra().added_locals.get()
    }

    fn get(&self, key: &Value) -> PyResult<Option<Value>> {
        self.variable(key).map_or_else(|| self.added().get(key), |(_, place)| Ok(self.frame.peek(place)))
    }

    fn set(&self, key: Value, value: Value) -> PyResult<()> {
        let Some((name, place)) = self.variable(&key) else { return self.added().set(key, value) };
        self.frame.extra().replaced.borrow_mut().extend(self.frame.peek(place));
        self.frame.store(name, place, value)
    }

    fn remove(&self, key: &Value) -> PyResult {
        if self.variable(key).is_some() {
            raise!(ValueError, "cannot remove local variables from FrameLocalsProxy");
        }
        self.added().remove(key)?.ok_or_else(|| Exc::KeyError.raise(key))
    }

    fn update(&self, other: &Value) -> PyResult<()> {
        let Some(other) = as_dict(other)? else {
            raise!(TypeError, "update() argument must be dict or another FrameLocalsProxy")
        };
        other.pairs().into_iter().try_for_each(|(key, value)| self.set(key, value))
    }

    fn list(&self, item: fn((Value, Value)) -> Value) -> PyResult<Vec<Value>> {
        Ok(to_dict(&self.frame)?.pairs().into_iter().map(item).collect())
    }
}

fn as_dict(value: &Value) -> PyResult<Option<Gc<Dict>>> {
    match value.exact::<FrameLocals>() {
        Some(proxy) => Ok(Some(Gc::new(to_dict(&proxy.frame)?))),
        None => Ok(value.cast::<Dict>().map(Obj::to_gc)),
    }
}

/// Does `work` on both operands as dictionaries, if they can be.
fn as_dicts(left: &Value, right: &Value, work: fn(&Value, &Value) -> PyResult) -> PyResult {
    match (as_dict(left)?, as_dict(right)?) {
        (Some(left), Some(right)) => work(left.as_value(), right.as_value()),
        _ => Ok(Value::NOT_IMPLEMENTED),
    }
}

fn union(left: &Value, right: &Value) -> PyResult {
    ops::binary(BinaryOp::Or, left, right)
}

natives! { FRAME_LOCALS for "FrameLocalsProxy":
    fn __getitem__(this: &FrameLocals, key: &Value, /) -> PyResult {
        match this.get(key)? {
            Some(value) => Ok(value),
            None => raise!(KeyError, "local variable '{}' is not defined", ops::repr(key)?),
        }
    }

    fn __setitem__(this: &FrameLocals, key: Value, value: Value, /) -> PyResult<()> {
        this.set(key, value)
    }

    fn __delitem__(this: &FrameLocals, key: &Value, /) -> PyResult<()> {
        this.remove(key).map(drop)
    }

    fn __contains__(this: &FrameLocals, key: &Value, /) -> PyResult<bool> {
        Ok(this.get(key)?.is_some())
    }

    fn __len__(this: &FrameLocals) -> PyResult<usize> {
        Ok(to_dict(&this.frame)?.len())
    }

    fn __iter__(this: &FrameLocals) -> PyResult {
        ops::iter(&this.list(|(key, _)| key)?.into())
    }

    fn __reversed__(this: &FrameLocals) -> PyResult<Vec<Value>> {
        Ok(this.list(|(key, _)| key)?.into_iter().rev().collect())
    }

    fn __repr__(this: &FrameLocals) -> PyResult<Text> {
        let shown = ops::unless_showing(&this.frame.to_value(), || ops::repr(&to_dict(&this.frame)?.into()))?;
        Ok(shown.unwrap_or_else(|| Text::new("{...}")))
    }

    fn __eq__(this: &Value, other: &Value, /) -> PyResult {
        match (this.exact::<FrameLocals>(), other.exact::<FrameLocals>()) {
            (Some(this), Some(other)) => Ok(this.frame.is(&other.frame).into()),
            _ => as_dicts(this, other, |left, right| ops::compare(OrderOp::Equal, left, right)),
        }
    }

    fn __or__(this: &Value, other: &Value, /) -> PyResult {
        as_dicts(this, other, union)
    }

    fn __ror__(this: &Value, other: &Value, /) -> PyResult {
        as_dicts(other, this, union)
    }

    fn __ior__(this: &Obj<FrameLocals>, other: &Value, /) -> PyResult {
        this.update(other).map(|()| this.to_value())
    }

    fn keys(this: &FrameLocals) -> PyResult<Vec<Value>> {
        this.list(|(key, _)| key)
    }

    fn values(this: &FrameLocals) -> PyResult<Vec<Value>> {
        this.list(|(_, value)| value)
    }

    fn items(this: &FrameLocals) -> PyResult<Vec<Value>> {
        this.list(Value::from)
    }

    fn get(this: &FrameLocals, key: &Value, default: Value = Value::NONE, /) -> PyResult {
        Ok(this.get(key)?.unwrap_or(default))
    }

    fn pop(this: &FrameLocals, key: &Value, default: Option<Value>, /) -> PyResult {
        let Some(default) = default else { return this.remove(key) };
        Ok(unless(Exc::KeyError, this.remove(key))?.unwrap_or(default))
    }

    fn setdefault(this: &FrameLocals, key: Value, default: Value = Value::NONE, /) -> PyResult {
        this.get(&key)?.map_or_else(|| this.set(key, default.clone()).map(|()| default), Ok)
    }

    fn update(this: &FrameLocals, other: &Value, /) -> PyResult<()> {
        this.update(other)
    }

    fn copy(this: &FrameLocals) -> PyResult<Dict> {
        to_dict(&this.frame)
    }
}
