//! Global variables, which are found again by their position while the namespaces keep the same keys.

use crate::runtime::builtins::builtins;
use crate::runtime::exec::Frame;
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;
use crate::vm::program::NameEntry;

#[derive(Default)]
pub struct GlobalCache(Cell<Option<Found>>);

#[derive(Clone, Copy)]
struct Found {
    globals_stamp: u64,
    /// Present if the name is a built-in.
    builtins_stamp: Option<u64>,
    position: usize,
}

#[inline(always)]
fn means_global(frame: &Obj<Frame>, place: Place) -> bool {
    place == Place::Global || frame.cells()[0].word() == frame.function.globals.as_value().word()
}

impl NameEntry {
    #[inline(always)]
    fn cached(&self, frame: &Obj<Frame>, place: Place) -> Option<Found> {
        let found = self.global.0.get()?;
        (frame.function.globals.has_stamp(found.globals_stamp) && means_global(frame, place)).then_some(found)
    }

    #[inline(never)]
    fn refresh(&self, globals: &Dict) {
        let found = |position, builtins_stamp| Found { globals_stamp: globals.stamp(), builtins_stamp, position };
        self.global.0.set(match globals.position_of_name(self.name) {
            Some(position) => Some(found(position, None)),
            None => builtins().position_of_name(self.name).map(|position| found(position, Some(builtins().stamp()))),
        });
    }

    #[inline(always)]
    pub(super) fn load(&self, frame: &Obj<Frame>, place: Place) -> PyResult {
        let value = self.cached(frame, place).and_then(|found| match found.builtins_stamp {
            None => frame.function.globals.value_at(found.position),
            Some(stamp) => builtins().value_at(found.position).filter(|_| builtins().has_stamp(stamp)),
        });
        value.map(Ok).unwrap_or_else(|| {
            self.refresh(&frame.function.globals);
            frame.load(self.name, place)
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, frame: &Obj<Frame>, place: Place, value: Value) -> PyResult<()> {
        match self.cached(frame, place) {
            Some(Found { builtins_stamp: None, position, .. }) => {
                frame.function.globals.replace_at(position, value);
            }
            _ => {
                frame.store(self.name, place, value)?;
                self.refresh(&frame.function.globals);
            }
        }
        Ok(())
    }

    /// The variable's value, if it is a global whose position is known.
    pub(super) fn peek(&self, frame: &Obj<Frame>, place: Place) -> Option<Value> {
        let found = self.cached(frame, place).filter(|found| found.builtins_stamp.is_none())?;
        frame.function.globals.value_at(found.position)
    }
}
