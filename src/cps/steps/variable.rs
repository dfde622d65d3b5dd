//! Slots, cells and globals.

use super::{compute, general, never, performing};
use crate::cps::closure::{At, Unlinked};
use crate::cps::operand::{Operand, Shape, by_shape};
use crate::runtime::builtins::builtins;
use crate::runtime::exec::CellObject;
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

/// Hands an operand on. With a store fused, it is an assignment.
pub fn pass(operand: Operand) -> Unlinked {
    by_shape!(operand => Unlinked::fast_value(never(), move |at| Some(at.give(operand.take(at)))))
}

pub fn discard() -> Unlinked {
    Unlinked::fast(never(), |at| Some(at.proceed().tidying(Operand::Input.release(at))))
}

/// Empties a slot, and leaves any input as it is.
pub fn clear(slot: u32) -> Unlinked {
    Unlinked::fast(never(), move |at| Some(at.proceed().tidying(Operand::Temporary(slot).release(at))))
}

/// Empties a slot and hands its input on.
pub fn clear_and_pass(slot: u32) -> Unlinked {
    Unlinked::fast_value(never(), move |at| {
        Some(at.give(at.take_input()).tidying(Operand::Temporary(slot).release(at)))
    })
}

/// The dictionary that a global or module-level name is in. `None` in a class body, whose namespace comes first.
#[inline(always)]
fn globals(at: &At, is_global: bool) -> Option<&Obj<Dict>> {
    let globals = &at.frame.function.globals;
    (is_global || at.slot(0).word() == globals.as_value().word()).then_some(globals)
}

/// The cache has the globals' stamp, the built-ins' if the name is there, and the entry's position.
#[inline(always)]
pub fn cached_global(at: At, is_global: bool) -> Option<Value> {
    let cache = &at.step.cache;
    let globals = globals(&at, is_global).filter(|globals| globals.has_stamp(cache.key.get()))?;
    let home = if cache.detail.get() == 0 {
        globals
    } else {
        Some(builtins()).filter(|it| it.has_stamp(cache.detail.get()))?
    };
    home.value_at(cache.index.get())
}

fn remember_global(at: At, name: Name, place: Place) {
    let Some(globals) = globals(&at, place == Place::Global) else { return };
    if let Some(index) = globals.position_of_name(name) {
        at.step.cache.remember(globals.stamp(), 0, index);
    } else if let Some(index) = builtins().position_of_name(name) {
        at.step.cache.remember(globals.stamp(), builtins().stamp(), index);
    }
}

#[inline(always)]
fn content(cell: &Value) -> Option<&ValueCell> {
    Some(&cell.exact::<CellObject>()?.content)
}

pub fn load(name: Name, place: Place) -> Unlinked {
    let general = general(move |at| {
        if matches!(place, Place::Global | Place::Namespace) {
            remember_global(at, name, place);
        }
        Ok(at.give(at.frame.load(name, place)?))
    });
    match place {
        Place::Local(slot) => Unlinked::fast_value(general, move |at| Some(at.give(at.slot(slot).get().bound()?))),
        Place::Cell(slot) => {
            Unlinked::fast_value(general, move |at| Some(at.give(content(&at.lend_slot(slot))?.get().bound()?)))
        }
        Place::Free(index) => Unlinked::fast_value(general, move |at| {
            Some(at.give(content(at.frame.function.frozen_tail().get(index as usize)?)?.get().bound()?))
        }),
        Place::Global => Unlinked::fast_value(general, |at| Some(at.give(cached_global(at, true)?))),
        Place::Namespace => Unlinked::fast_value(general, |at| Some(at.give(cached_global(at, false)?))),
        Place::NamespaceOrFree(_) => Unlinked::boxed(general),
    }
}

/// For any place but a plain slot.
pub fn store(name: Name, place: Place, value: Operand) -> Unlinked {
    let general = performing([value.clone()], move |at, [value]| {
        at.frame.store(name, place, value)?;
        if matches!(place, Place::Global | Place::Namespace) {
            remember_global(at, name, place);
        }
        Ok(())
    });
    let replaced = |at: At, old: Value| at.proceed().tidying(old.drop_unless_last().is_some());
    let is_global = place == Place::Global;
    by_shape!(value => match place {
        Place::Cell(slot) => Unlinked::fast(general, move |at| Some(replaced(at, content(&at.lend_slot(slot))?.replace(value.take(at))))),
        Place::Free(index) => Unlinked::fast(general, move |at| {
            Some(replaced(at, content(at.frame.function.frozen_tail().get(index as usize)?)?.replace(value.take(at))))
        }),
        Place::Global | Place::Namespace => Unlinked::fast(general, move |at| {
            let cache = &at.step.cache;
            let globals = globals(&at, is_global).filter(|globals| globals.has_stamp(cache.key.get()))?;
            Some(replaced(at, globals.replace_at(cache.index.get(), value.take(at))))
        }),
        Place::Local(_) | Place::NamespaceOrFree(_) => Unlinked::boxed(general),
    })
}

pub fn load_cell_itself(slot: u32) -> Unlinked {
    compute([Operand::Slot(slot)], |_, [cell]| Ok(cell))
}
