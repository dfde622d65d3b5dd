//! Global variables, built-ins and the attributes of modules, which are all entries of dictionaries.

use super::{MODULE_KEY, SiteCache, Way};
use crate::heap::{Lent, Word};
use crate::runtime::builtins::builtins;
use crate::runtime::exec::Frame;
use crate::runtime::import::Module;
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

impl SiteCache {
    /// The globals, unless the name is in a namespace that comes before them.
    #[inline(always)]
    fn globals(frame: &Obj<Frame>, place: Place) -> Option<&Obj<Dict>> {
        let globals = &frame.function.globals;
        let is_namespace = || frame.cells().first().is_some_and(|it| it.word() == globals.as_value().word());
        (place == Place::Global || place == Place::Namespace && is_namespace()).then_some(globals)
    }

    /// For a global, `index` is the address of its value, and for a built-in, `method` is the built-ins' dictionary.
    #[inline(always)]
    fn global_place(&self, frame: &Obj<Frame>, place: Place) -> Option<&ValueCell> {
        let Way { key, index, .. } = &self.recent;
        // SAFETY: while a dictionary has the same stamp its entries have not moved, and no engine runs during a borrow.
        Self::globals(frame, place)?.has_stamp(key.get()).then(|| unsafe { &*(index.get() as *const ValueCell) })
    }

    #[inline(always)]
    pub fn global(&self, frame: &Obj<Frame>, place: Place) -> Option<Lent> {
        let Way { detail, method, .. } = &self.recent;
        // SAFETY: the built-ins' dictionary lives for ever.
        let builtins = || unsafe { &*(method.get().bits() as *const Obj<Dict>) };
        if detail.get() != 0 && !builtins().has_stamp(detail.get()) {
            return None;
        }
        // SAFETY: the dictionary holds the value until Python next runs.
        self.global_place(frame, place).map(|place| unsafe { Lent::new(place.word()) })
    }

    fn learn_global(&self, frame: &Obj<Frame>, name: Name, place: Place) {
        let Some(globals) = Self::globals(frame, place) else { return };
        if let Some(address) = globals.value_address(name) {
            self.recent.set(globals.stamp(), address, 0, Word::UNBOUND);
        } else if let Some(address) = builtins().value_address(name).filter(|_| frame.own_builtins().is_none()) {
            self.recent.set(globals.stamp(), address, builtins().stamp(), builtins().to_value().word());
        }
    }

    /// For a variable in any place.
    pub fn load(&self, frame: &Obj<Frame>, name: Name, place: Place) -> PyResult {
        self.learn_global(frame, name, place);
        frame.load(name, place)
    }

    /// Gives the old value.
    #[inline(always)]
    pub fn replace_global(&self, frame: &Obj<Frame>, place: Place, value: impl FnOnce() -> Value) -> Option<Value> {
        Some(self.global_place(frame, place).filter(|_| self.recent.detail.get() == 0)?.replace(value()))
    }

    pub fn store(&self, frame: &Obj<Frame>, name: Name, place: Place, value: Value) -> PyResult<()> {
        frame.store(name, place, value).map(|()| self.learn_global(frame, name, place))
    }

    #[inline(always)]
    pub(super) fn module_entry(&self, object: &Value) -> Option<Lent> {
        let Way { key, index, .. } = &self.recent;
        object.exact::<Module>().filter(|module| module.dict.has_stamp(key.get() ^ MODULE_KEY))?;
        // SAFETY: as for a global.
        Some(unsafe { Lent::new((*(index.get() as *const ValueCell)).word()) })
    }

    pub(super) fn learn_module_entry(&self, object: &Value, name: Name) {
        if let Some(module) = object.exact::<Module>().filter(|_| !name.starts_with("__"))
            && let Some(index) = module.dict.value_address(name)
        {
            self.recent.set(module.dict.stamp() ^ MODULE_KEY, index, 0, Word::UNBOUND);
        }
    }
}
