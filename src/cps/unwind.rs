//! Finding where an exception goes. Each step knows its handler, so nothing is paid until one is raised.

use super::closure::{Cont, Jump};
use crate::runtime::error::add_traceback;
use crate::runtime::exec::{FrameRef, NATIVE_CALLER, generator, stack};
use crate::runtime::prelude::*;

#[cold]
#[inline(never)]
pub fn raised_in(frame: FrameRef, raised: Raised) -> Jump {
    let exception = raised.take();
    add_traceback(&exception, &frame);
    passing_through(frame, exception)
}

/// For an exception whose traceback has this frame already.
pub fn passing_through(mut frame: FrameRef, mut exception: Value) -> Jump {
    loop {
        frame.delegate_cell().map(ValueCell::take);
        if let Some(handler) = Cont::of(frame).handler.get() {
            return Jump::to(handler, frame, exception);
        }
        clear_temporaries(frame, frame.code().scratch_start);
        let destination = if frame.code().is_resumable() {
            let destination = stack::finish_generator(frame);
            exception = generator::escaping(&frame, Raised::again(exception)).take();
            destination
        } else {
            stack::pop(frame)
        };
        match destination.caller.filter(|_| destination.return_to != NATIVE_CALLER) {
            Some(caller) => frame = caller,
            None => return Jump::fail(frame, Raised::again(exception)),
        }
        if Cont::of(frame).awaits_item.get() && exception.is_instance(Exc::StopIteration.class()) {
            return Jump::to(Cont::of(frame).done.get(), frame, Value::NONE);
        }
        add_traceback(&exception, &frame);
    }
}

/// Newest first, as a stack machine would drop them.
#[inline]
pub fn clear_temporaries(frame: FrameRef, from: u32) {
    let end = frame.cells().len() - usize::from(frame.is_constructor());
    let slots = frame.cells().get(from as usize..end).unwrap_or_default();
    slots.iter().rev().filter(|slot| slot.word().is_object()).for_each(|slot| drop(slot.take()));
}
