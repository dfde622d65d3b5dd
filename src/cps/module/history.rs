//! A generator's snapshots, one for each yield.

use std::collections::VecDeque;

use super::snapshot::Snapshot;
use crate::heap::Weak;
use crate::runtime::containers::Slice;
use crate::runtime::exec::Frame;
use crate::runtime::exec::observe::{self, Event};
use crate::runtime::prelude::*;

native_type! {
    /// Where a state could not be copied, its entry is the exception, which is raised on asking for it.
    #[py("History", module("pykont"), methods(&[METHODS]), shared, doc("A generator's snapshots, oldest first."))]
    pub struct History { entries: RefCell<VecDeque<Value>>, maxlen: Option<usize> }
}

impl History {
    pub fn start(frame: &Obj<Frame>, maxlen: Option<usize>) -> PyResult {
        let history = Gc::new(History { entries: RefCell::default(), maxlen });
        history.push(Snapshot::take(frame)?.into());
        frame.extra().listeners.borrow_mut().extend(Weak::new(history.as_value()));
        observe::set_historian(record);
        observe::start(frame);
        Ok(history.into())
    }

    fn push(&self, entry: Value) {
        let mut entries = self.entries.borrow_mut();
        entries.push_back(entry);
        if self.maxlen.is_some_and(|maxlen| entries.len() > maxlen) {
            entries.pop_front();
        }
    }

    fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    fn get(&self, at: Option<usize>) -> PyResult {
        match at.and_then(|at| self.entries.borrow().get(at).cloned()) {
            Some(entry) if entry.exact::<Snapshot>().is_some() => Ok(entry),
            Some(exception) => Err(Raised::new(exception)),
            None => raise!(IndexError, "history index out of range"),
        }
    }
}

fn record(frame: &Obj<Frame>, event: Event) {
    let (Event::Yielded(_), Some(extra)) = (event, frame.existing_extra()) else { return };
    extra.listeners.borrow_mut().retain(Weak::is_alive);
    if extra.listeners.borrow().is_empty() {
        return observe::stop(frame);
    }
    frame.unlink();
    let entry = Snapshot::take(frame).map_or_else(Raised::take, Value::from);
    for history in extra.listeners.borrow().iter().filter_map(Weak::upgrade) {
        history.exact::<History>().inspect(|history| history.push(entry.clone()));
    }
}

natives! { METHODS for "History":
    fn __len__(this: &History) -> usize {
        this.len()
    }

    fn __getitem__(this: &History, key: &Value, /) -> PyResult {
        let Some(slice) = key.exact::<Slice>() else {
            return this.get(Index(crate::runtime::numbers::to_clamped_i64(key)?).within(this.len()));
        };
        slice.select(|| this.len())?.positions().map(|at| this.get(Some(at))).collect::<PyResult<Vec<_>>>().map(Value::from)
    }

    #[getter]
    fn maxlen(this: &History) -> Option<usize> {
        this.maxlen
    }

    fn __repr__(this: &History) -> String {
        format!("<history of {} snapshot{}>", this.len(), if this.len() == 1 { "" } else { "s" })
    }
}
