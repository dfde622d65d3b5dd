//! A frozen generator state.

use crate::cps::closure::Cont;
use crate::cps::continuation::Continuation;
use crate::heap::Weak;
use crate::runtime::copying::Copier;
use crate::runtime::exec::generator::frame_of;
use crate::runtime::exec::{Frame, State};
use crate::runtime::prelude::*;

native_type! {
    /// It holds copies that nothing else can reach. Where they referred to the generator, they refer to the snapshot.
    #[py("Snapshot", module("pykont"), methods(&[METHODS]), shared, doc("A generator's state, frozen."))]
    pub struct Snapshot { continuation: OnceCell<Continuation> }
}

impl Snapshot {
    pub fn take(frame: &Obj<Frame>) -> PyResult<Gc<Snapshot>> {
        let snapshot = Gc::new(Snapshot { continuation: OnceCell::new() });
        let mut copier = Copier::forking();
        copier.substitute(&frame.into(), snapshot.as_value());
        copier.copy_contents(frame)?;

        // The link is weak, so that a generator does not keep old values alive.
        let latest = &frame.extra().latest_snapshot;
        let earlier = latest.take().and_then(|weak| weak.upgrade()?.into_exact::<Snapshot>().ok());
        let earlier = earlier.as_ref().and_then(|earlier| earlier.continuation.get());
        snapshot.continuation.get_or_init(|| Continuation::capture(frame, earlier, |value| copier.known(value)));
        latest.replace(Weak::new(snapshot.as_value()));
        copier.finish(false).map(|()| snapshot)
    }

    fn continuation(&self) -> PyResult<&Continuation> {
        self.continuation.get().ok_or_else(|| Exc::ValueError.raise("the snapshot is still being taken"))
    }

    /// `None` once the generator has finished.
    fn line(&self) -> PyResult<Option<u32>> {
        let Continuation { function, position, state, .. } = self.continuation()?;
        Ok((state.0 != State::Finished)
            .then(|| function.code.unit.source.line_of(Cont::at(*position).span.get().start)))
    }
}

fn thaw(snapshot: &Obj<Snapshot>, is_live: bool) -> PyResult {
    let mut copier = Copier::forking();
    let generator = copier.revive(snapshot.continuation()?.instantiate(), &snapshot.into())?;
    copier.finish(is_live).map(|()| generator)
}

natives! { METHODS for "Snapshot":
    /// A new generator that goes on from this state.
    fn resume(this: &Obj<Snapshot>) -> PyResult {
        thaw(this, true)
    }

    #[getter]
    fn line(this: &Snapshot) -> PyResult<Option<u32>> {
        this.line()
    }

    /// Copies of the variables, so that the snapshot cannot be altered.
    #[getter]
    fn locals(this: &Obj<Snapshot>) -> PyResult<Dict> {
        let (generator, locals) = (thaw(this, false)?, Dict::default());
        for (name, value) in frame_of(&generator).into_iter().flat_map(|frame| frame.variables()) {
            locals.set_name(name, value);
        }
        Ok(locals)
    }

    fn __repr__(this: &Snapshot) -> PyResult<String> {
        let place = this.line()?.map_or_else(|| "finished".to_owned(), |line| format!("at line {line}"));
        Ok(format!("<snapshot of {}, {place}>", this.continuation()?.function.qualname()))
    }
}
