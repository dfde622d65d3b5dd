//! `copy.deepcopy`, which for a generator is a fork.

use foldhash::HashMap;

use super::{is_atomic, is_constant, is_frozen, reduce, referents, twin};
use crate::heap::Word;
use crate::runtime::containers::{FrozenSet, Set};

use crate::runtime::exec::generator::{self, frame_of};
use crate::runtime::exec::{Frame, Function, engine};
use crate::runtime::import::Module;
use crate::runtime::prelude::*;
use crate::syntax::tree::LocalRole;

/// `memo` is the dictionary that `__deepcopy__` methods pass along.
pub fn deep_copy(value: &Value, memo: Option<&Obj<Dict>>) -> PyResult {
    let mut copier = Copier { memo: memo.map(Obj::to_gc), ..Copier::default() };
    let copy = copier.copy(value)?;
    copier.finish(true).map(|()| copy)
}

#[derive(Default)]
pub struct Copier {
    /// Originals are kept too, so that no address is used twice.
    copies: HashMap<Word, (Value, Value)>,
    /// The same by `id`, once Python code takes part.
    memo: Option<Gc<Dict>>,
    /// Inside a generator, closures are copied as well, and the program's fixtures are shared.
    is_forking: bool,
    /// The objects made here. They get finalisers only when the whole copy has succeeded.
    made: Vec<Value>,
}

impl Copier {
    pub fn forking() -> Copier {
        Copier { is_forking: true, ..Copier::default() }
    }

    /// Has `copy` stand for `original` wherever that is met.
    pub fn substitute(&mut self, original: &Value, copy: &Value) {
        self.copies.insert(original.word(), (original.clone(), copy.clone()));
        if let Some(memo) = self.memo.as_ref().filter(|_| !original.is(copy)) {
            Copier::publish(memo, original, copy);
        }
    }

    fn publish(memo: &Dict, original: &Value, copy: &Value) {
        // The original goes under a key of its own to keep it alive for as long as the memo.
        let id = original.word().bits() as i64;
        for (key, value) in [(id, copy), (-id, original)] {
            memo.set(key.into(), value.clone()).unwrap_or_else(|raised| drop(raised.take()));
        }
    }

    /// The copy that has been made of a value, or else the value.
    pub fn known(&self, value: &Value) -> Value {
        self.copies.get(&value.word()).map_or(value, |(_, copy)| copy).clone()
    }

    /// Without `is_live`, the copies are a record: they never run `finally` blocks or `__del__`.
    pub fn finish(self, is_live: bool) -> PyResult<()> {
        // Keys have their final hashes only now, as a key can be part of a cycle.
        for copy in &self.made {
            copy.cast::<Dict>().map_or(Ok(()), |dict| dict.rehash())?;
            copy.cast::<Set>().map_or(Ok(()), |set| set.rehash())?;
            copy.cast::<FrozenSet>().map_or(Ok(()), |set| set.rehash())?;
        }
        self.made.iter().filter(|_| is_live).for_each(Value::rearm_finaliser);
        Ok(())
    }

    pub fn copy(&mut self, value: &Value) -> PyResult {
        if is_constant(value) {
            return Ok(value.clone());
        }
        let identity = frame_of(value).map_or_else(|| value.clone(), Value::from);
        if let Some((_, copy)) = self.copies.get(&identity.word()).or_else(|| self.copies.get(&value.word())) {
            let copy = copy.clone();
            self.copies.entry(value.word()).or_insert_with(|| (value.clone(), copy.clone()));
            return Ok(copy);
        }
        guard_depth()?;
        tick()?;
        let known =
            self.memo.as_ref().map(|memo| memo.get(&(value.word().bits() as i64).into())).transpose()?.flatten();
        let copy = match known {
            Some(copy) => copy,
            None if self.is_shared(value) => return Ok(value.clone()),
            None => self.first_copy(value)?,
        };
        self.substitute(value, &copy);
        Ok(copy)
    }

    fn is_shared(&mut self, value: &Value) -> bool {
        if !self.is_forking {
            return is_atomic(value);
        }
        if let Some(function) = value.exact::<Function>() {
            return function.frozen_tail().is_empty();
        }
        // A bare `object()` has no state, and is only ever a sentinel that is compared by identity.
        is_atomic(value)
            || value.cast::<Module>().is_some()
            || value.exact::<Frame>().is_some()
            || value.class().is(Class::object())
    }

    fn first_copy(&mut self, value: &Value) -> PyResult {
        if let Some(frame) = frame_of(value) {
            let was_forking = std::mem::replace(&mut self.is_forking, true);
            let copy = self.generator(frame, value);
            self.is_forking = was_forking;
            return copy;
        }
        if is_frozen(value) {
            return self.frozen(value);
        }
        if let Some(method) = ops::bound_from_class(value, "__deepcopy__")? {
            return call(&method, &[self.python_memo().into()]);
        }
        if reduce::is_customised(value) || !self.is_forking && reduce::has_own_construction(value) {
            return reduce::rebuild(value, self);
        }
        if let Some(function) = value.exact::<Function>() {
            self.substitute(function.globals.as_value(), function.globals.as_value());
        }
        if let Some(file) = crate::runtime::io::fork_file(value) {
            return file;
        }
        let copy = twin(value)?;
        self.adopt(value, &copy);
        self.fill(&copy).map(|()| copy)
    }

    fn python_memo(&mut self) -> Gc<Dict> {
        let copies = self.copies.values().filter(|(original, copy)| !original.is(copy));
        let make = || {
            let memo = Gc::new(Dict::default());
            copies.for_each(|(original, copy)| Copier::publish(&memo, original, copy));
            memo
        };
        self.memo.get_or_insert_with(make).clone()
    }

    fn adopt(&mut self, original: &Value, copy: &Value) {
        if self.is_forking {
            // With the same hashes, the fork's sets come out in the same order as the original's.
            copy.inherit_identity_hash(original);
        }
        copy.disarm_finaliser();
        self.substitute(original, copy);
        self.made.push(copy.clone());
    }

    /// Replaces what a twin holds with copies.
    fn fill(&mut self, twin: &Value) -> PyResult<()> {
        referents(twin).iter().try_for_each(|referent| self.copy(referent).map(drop))?;
        self.remap(twin);
        Ok(())
    }

    fn remap(&self, twin: &Value) {
        twin.remap_fresh_copy(&mut |held| self.known(held));
    }

    fn frozen(&mut self, value: &Value) -> PyResult {
        let (parts, mut has_changed) = (referents(value), false);
        for part in &parts {
            has_changed |= !self.copy(part)?.is(part);
        }
        if parts.iter().all(is_constant) {
            value.mark_immutable();
        }
        // It may have been copied meanwhile, through a cycle.
        if !has_changed || self.copies.contains_key(&value.word()) {
            return Ok(self.known(value));
        }
        let copy = twin(value)?;
        self.adopt(value, &copy);
        self.remap(&copy);
        Ok(copy)
    }

    fn generator(&mut self, original: &Obj<Frame>, value: &Value) -> PyResult {
        generator::require_idle(original)?;
        self.revive(engine().copy_frame(original)?, value)
    }

    /// Makes an independent generator of a new frame that still holds another's values. It stands for `original`.
    pub fn revive(&mut self, frame: Gc<Frame>, original: &Value) -> PyResult {
        let copy = generator::wrap(frame.clone());
        self.adopt(original, &copy);
        self.copy_contents(&frame)?;
        self.remap(frame.as_value());
        Ok(copy)
    }

    /// Copies all that a frame holds, after which `known` gives the copies.
    pub fn copy_contents(&mut self, frame: &Obj<Frame>) -> PyResult<()> {
        let function = &frame.function;
        let slots = frame.cells().iter().enumerate().map(|(index, slot)| (slot.get(), index, false));
        let captured = function.frozen_tail().iter().enumerate().map(|(index, cell)| (cell.clone(), index, true));
        for (value, index, is_free) in slots.chain(captured).filter(|(value, ..)| !is_constant(value)) {
            self.substitute(function.globals.as_value(), function.globals.as_value());
            self.copy(&value).map_err(|raised| blame(raised, frame, index, is_free))?;
        }
        self.copy(function.as_value()).map(drop)
    }
}

impl reduce::Parts for Copier {
    fn copy(&mut self, part: &Value) -> PyResult {
        Copier::copy(self, part)
    }

    fn started(&mut self, original: &Value, copy: &Value) {
        self.substitute(original, copy);
    }
}

/// Says which variable led to something that cannot be copied.
#[cold]
fn blame(raised: Raised, frame: &Obj<Frame>, index: usize, is_free: bool) -> Raised {
    let unit = &frame.code().unit;
    let holder = match unit.locals.get(index).filter(|local| local.role != LocalRole::Hidden && &*local.name != ".0") {
        _ if is_free => format!("variable '{}'", unit.captures[index].name),
        Some(local) => format!("variable '{}'", local.name),
        None if frame.code().delegate_slot == Some(index as u32) => "the delegate".to_owned(),
        None => format!("a value in use at line {}", frame.line()),
    };
    let message = |reason: Value| Ok(format!("cannot copy {holder} of {}(): {}", unit.qualname, ops::str(&reason)?));
    raised.catch(Exc::TypeError).and_then(message).map_or_else(|raised| raised, |message| Exc::TypeError.raise(message))
}
