//! The earlier states of the generators that commands have stepped, for `:back`.

use crate::heap::Weak;
use crate::runtime::import::import;
use crate::runtime::prelude::*;

/// How many steps back can be gone.
pub const STEPS_KEPT: usize = 1000;

/// Calls a function of the `pykont` module.
pub fn continuations(function: &str, generator: &Value) -> PyResult {
    call_method(&import("pykont")?, function, std::slice::from_ref(generator))
}

traced! {
    #[derive(Clone)]
    struct Timeline {
        /// Weak, so that `del g` still closes it.
        generator: Weak,
        /// Snapshots from before it was forked or rewound.
        inherited: Vec<Value>,
        /// Its `pykont.history`.
        live: Value,
    }
}

traced! {
    #[derive(Default)]
    pub struct Timelines { known: RefCell<Vec<Timeline>> }
}

impl Timelines {
    pub fn forget_dead(&self) {
        self.known.borrow_mut().retain(|timeline| timeline.generator.is_alive());
    }

    fn find(&self, generator: &Value) -> Option<Timeline> {
        self.known.borrow().iter().find(|it| it.generator.upgrade().is_some_and(|it| it.is(generator))).cloned()
    }

    /// Records the generator's states from now on, after the `inherited` ones, unless that is being done.
    pub fn follow(&self, generator: &Value, inherited: Vec<Value>) -> PyResult<()> {
        let Some(weak) = Weak::new(generator).filter(|_| self.find(generator).is_none()) else { return Ok(()) };
        let history = get_attr(&import("pykont")?, "history")?;
        let arguments = Args { values: &[generator.clone(), (STEPS_KEPT + 1).into()], names: &["maxlen".into()] };
        let live = call_with(&history, arguments)?;
        self.known.borrow_mut().push(Timeline { generator: weak, inherited, live });
        Ok(())
    }

    /// Snapshots of the states before the present one, oldest first.
    pub fn past(&self, generator: &Value, is_finished: bool) -> PyResult<Vec<Value>> {
        self.follow(generator, Vec::new())?;
        let Some(Timeline { inherited: mut past, live, .. }) = self.find(generator) else { return Ok(Vec::new()) };
        past.extend(ops::collect(&live)?);
        // A history ends with the present state, unless that is the end.
        past.truncate(past.len().saturating_sub(usize::from(!is_finished)));
        Ok(past.split_off(past.len().saturating_sub(STEPS_KEPT)))
    }
}
