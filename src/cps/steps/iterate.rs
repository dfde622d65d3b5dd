//! The steps of a `for` loop.

use super::call::call_into;
use super::{generator, never};
use crate::cps::closure::{Jump, Unlinked, fast, fast_value, tier};
use crate::cps::operand::{Operand, Shape};

use crate::runtime::exec::{Frame, Function, Generator, stack};
use crate::runtime::prelude::*;
use crate::runtime::text::quick_character;

pub fn iterator_of(iterable: Operand) -> Unlinked {
    let general = super::computing([iterable.clone()], |_, [iterable]| ops::iter(iterable));
    fast_value!(general, |at| {
        iterable.with(at, |it| it.exact::<Generator>().is_some()).then(|| at.give(iterable.take(at)))
    })
}

/// Gives the next item of the iterator in `slot`, or goes to `done` with a value to discard.
pub fn advance(slot: u32) -> Unlinked {
    /// It takes the iterator by value, because a closure that lends out its locals cannot end in a tail call.
    #[inline(never)]
    fn next(iterator: Value) -> PyResult<Option<Value>> {
        ops::next(&iterator)
    }
    let general = tier!(never(), |at| {
        at.pause();
        Some(at.unless_raised(next(at.slot(slot).get()), |item| match item {
            Some(item) => at.give(item).burning(),
            None => {
                // Otherwise the optimiser picks the link by arithmetic, and every later step waits for the item.
                std::hint::black_box(());
                Jump::to(at.step.done.get(), at.frame, Value::NONE)
            }
        }))
    });
    let general = tier!(general, |at| {
        let method: Gc<Function> =
            at.lend_slot(slot).exact::<Instance>()?.class.get().special(Special::Next)?.into_exact().ok()?;
        (method.code.takes_exactly(1) && !method.code.is_resumable() && stack::has_room_above(at.frame))
            .then_some(())?;
        at.pause();
        Some(call_into(at, method.code.entry.get(), Frame::with_arguments(method, 1, 0, |_| at.slot(slot).get())))
    });
    let general = tier!(general, |at| Some(at.give(quick_character(&at.lend_slot(slot))?).burning()));
    fast_value!(general, |at| {
        let iterator = at.lend_slot(slot);
        if let Some(generator) = iterator.exact::<Generator>() {
            return generator::resume(at, &generator.frame, true, || Value::NONE);
        }
        std::hint::black_box(());
        Some(at.give(ops::quick_step(&iterator)?).burning())
    })
}

/// The `done` of [`advance`].
pub fn end_loop(slot: u32) -> Unlinked {
    fast!(never(), |at| {
        Some(at.proceed().dropping(Operand::Input.release(at)).dropping(Operand::Temporary(slot).release(at)))
    })
}
