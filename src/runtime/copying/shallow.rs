//! `copy.copy`

use foldhash::HashMap;

use super::{is_atomic, is_frozen, reduce, referents, twin};
use crate::heap::Word;
use crate::runtime::exec::generator::{self, frame_of};
use crate::runtime::exec::{CellObject, Frame, engine};
use crate::runtime::prelude::*;

struct Shared;

impl reduce::Parts for Shared {
    fn copy(&mut self, part: &Value) -> PyResult {
        Ok(part.clone())
    }

    fn started(&mut self, _: &Value, _: &Value) {}
}

pub fn shallow_copy(value: &Value) -> PyResult {
    if is_atomic(value) || is_frozen(value) {
        return Ok(value.clone());
    }
    if let Some(frame) = frame_of(value) {
        return Positions::default().generator(frame);
    }
    if let Some(file) = crate::runtime::io::fork_file(value) {
        return file;
    }
    if let Some(copy) = ops::bound_from_class(value, "__copy__")? {
        return call(&copy, &[]);
    }
    if reduce::is_customised(value) || reduce::has_own_construction(value) {
        return reduce::rebuild(value, &mut Shared);
    }
    let copy = twin(value)?;
    if let Some(instance) = value.exact::<Instance>() {
        // Its dictionary and its native object are parts of it, though they are objects apart.
        let dict = (!instance.has_shape()).then(|| Value::from(instance.dict()));
        for part in dict.iter().chain(Some(&instance.base).filter(|base| !is_atomic(base))) {
            replace_in(&copy, part, &twin(part)?);
        }
    }
    Ok(copy)
}

fn is_file(value: &Value) -> bool {
    value.class().native.module == "_io"
}

fn replace_in(copy: &Value, old: &Value, new: &Value) {
    copy.remap_fresh_copy(&mut |held| if held.is(old) { new.clone() } else { held.clone() });
}

/// Gives a generator's copy its own place in everything that it is iterating over.
#[derive(Default)]
struct Positions {
    copies: HashMap<Word, (Value, Value)>,
}

impl Positions {
    fn generator(&mut self, original: &Obj<Frame>) -> PyResult {
        generator::require_idle(original)?;
        let frame = engine().copy_frame(original)?;
        let copy = generator::wrap(frame.clone());
        // If a part cannot be copied, the half-made copy must not run `finally` blocks.
        copy.disarm_finaliser();
        let code = original.code();
        for (slot, cell) in (0..).zip(frame.cells()) {
            let Some(value) = cell.get().bound() else { continue };
            // A generator expression's parameter is its loop's iterator.
            let is_variable = code.local_names.get(slot as usize).is_some_and(|name| &**name != ".0");
            // A display that is half built is held by the two frames and by `value` alone.
            let is_half_built =
                value.reference_count() == 3 && value.class().is_builtin && value.class().native.unhashable;
            if is_variable && value.exact::<CellObject>().is_some() || !is_variable && is_half_built {
                cell.set(twin(&value)?);
            } else if !is_variable {
                cell.set(self.iterator(&value)?);
            }
        }
        copy.rearm_finaliser();
        Ok(copy)
    }

    /// Copies an iterator and those that it draws from. Anything else is shared.
    fn iterator(&mut self, value: &Value) -> PyResult {
        guard_depth()?;
        if let Some((_, copy)) = self.copies.get(&value.word()) {
            return Ok(copy.clone());
        }
        let frame = frame_of(value);
        if frame.is_none() && value.class().special(Special::Next).is_none() {
            return Ok(value.clone());
        }
        // Until it is copied, a cycle that leads back to it gets the original.
        self.copies.insert(value.word(), (value.clone(), value.clone()));
        let copy = match frame {
            Some(frame) => self.generator(frame)?,
            None => shallow_copy(value)?,
        };
        if frame.is_none() && copy.reference_count() == 1 && !is_file(value) {
            let attributes = copy.exact::<Instance>().filter(|it| !it.has_shape()).map(|it| Value::from(it.dict()));
            for holder in [&copy].into_iter().chain(&attributes) {
                for source in referents(holder).iter().filter(|source| !source.is(value)) {
                    let own = self.iterator(source)?;
                    if !own.is(source) {
                        replace_in(holder, source, &own);
                    }
                }
            }
        }
        self.copies.insert(value.word(), (value.clone(), copy.clone()));
        Ok(copy)
    }
}
