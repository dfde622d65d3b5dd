//! Slots, cells and globals.

use super::{compute, general, never, performing};
use crate::cps::closure::{At, Unlinked, fast, fast_value};
use crate::cps::operand::{Operand, Shape, by_shape};

use crate::runtime::exec::CellObject;
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

/// Hands an operand on. With a store fused, it is an assignment.
pub fn pass(operand: Operand) -> Unlinked {
    by_shape!(operand => fast_value!(never(), |at| Some(at.give(operand.take(at)))))
}

pub fn discard() -> Unlinked {
    fast!(never(), |at| Some(at.proceed().dropping(Operand::Input.release(at))))
}

/// Empties a slot, and leaves any input as it is.
pub fn clear(slot: u32) -> Unlinked {
    fast!(never(), |at| Some(at.proceed().dropping(Operand::Temporary(slot).release(at))))
}

/// Empties a slot and hands its input on.
pub fn clear_and_pass(slot: u32) -> Unlinked {
    fast_value!(never(), |at| { Some(at.give(at.take_input()).dropping(Operand::Temporary(slot).release(at))) })
}

#[inline(always)]
fn content(cell: &Value) -> Option<&ValueCell> {
    Some(&cell.exact::<CellObject>()?.content)
}

pub fn load(name: Name, place: Place) -> Unlinked {
    let general = general(move |at| Ok(at.give(at.step.cache.load(&at.frame, name, place)?)));
    match place {
        Place::Local(slot) => fast_value!(general, |at| Some(at.give(at.slot(slot).get().bound()?))),
        Place::Cell(slot) => {
            fast_value!(general, |at| Some(at.give(content(&at.lend_slot(slot))?.get().bound()?)))
        }
        Place::Free(index) => fast_value!(general, |at| {
            Some(at.give(content(at.frame.function.frozen_tail().get(index as usize)?)?.get().bound()?))
        }),
        Place::Global => {
            fast_value!(general, |at| Some(at.give(at.step.cache.global(&at.frame, Place::Global)?.clone())))
        }
        Place::Namespace => {
            fast_value!(general, |at| Some(at.give(at.step.cache.global(&at.frame, Place::Namespace)?.clone())))
        }
        Place::NamespaceOrFree(_) => Unlinked::general(general),
    }
}

/// For any place but a plain slot.
pub fn store(name: Name, place: Place, value: Operand) -> Unlinked {
    let general = performing([value.clone()], move |at, [value]| at.step.cache.store(&at.frame, name, place, value));
    let replaced = |at: At, old: Value| at.proceed().dropping(Some(old));

    by_shape!(value => match place {
        Place::Cell(slot) => fast!(general, |at| Some(replaced(at, content(&at.lend_slot(slot))?.replace(value.take(at))))),
        Place::Free(index) => fast!(general, |at| {
            Some(replaced(at, content(at.frame.function.frozen_tail().get(index as usize)?)?.replace(value.take(at))))
        }),
        Place::Global => fast!(general, |at| {
            Some(replaced(at, at.step.cache.replace_global(&at.frame, Place::Global, || value.take(at))?))
        }),
        Place::Namespace => fast!(general, |at| {
            Some(replaced(at, at.step.cache.replace_global(&at.frame, Place::Namespace, || value.take(at))?))
        }),
        Place::Local(_) | Place::NamespaceOrFree(_) => Unlinked::general(general),
    })
}

pub fn load_cell_itself(slot: u32) -> Unlinked {
    compute([Operand::Slot(slot)], |_, [cell]| Ok(cell))
}
