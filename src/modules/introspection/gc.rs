//! `gc`. The collector has one generation, and runs when memory has grown rather than after a count of objects.

use crate::heap;
use crate::runtime::exec::{Collecting, collect_garbage, collecting, set_collecting};
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    init: Some(|namespace| {
        namespace.set_name("garbage", Vec::<Value>::new());
        Ok(())
    }),
    ..ModuleDef::named("gc")
};

thread_local! {
    static WHEN_ENABLED: Cell<Collecting> = const { Cell::new(Collecting::WhenDue) };
    static IS_ENABLED: Cell<bool> = const { Cell::new(true) };
    static THRESHOLDS: Cell<[i64; 3]> = const { Cell::new([2000, 10, 10]) };
}

fn check_generation(generation: i64) -> PyResult<()> {
    if (0..3).contains(&generation) { Ok(()) } else { raise!(ValueError, "invalid generation") }
}

/// Makes a change to the settings, and then starts or stops the automatic collections to suit them.
fn configure(change: impl FnOnce()) {
    if collecting() != Collecting::Never {
        WHEN_ENABLED.set(collecting());
    }
    change();
    let is_automatic = IS_ENABLED.get() && THRESHOLDS.get()[0] != 0;
    set_collecting(if is_automatic { WHEN_ENABLED.get() } else { Collecting::Never });
}

/// Every container, but not the native halves of instances, which programs never see alone.
fn visible_containers() -> Vec<Value> {
    let mut all = heap::every_container();
    let halves = all.iter().filter(|object| !object.native().is(object)).map(|object| object.native().word());
    let halves: foldhash::HashSet<_> = halves.collect();
    all.retain(|object| !halves.contains(&object.word()));
    all
}

fn referents(object: &Value) -> Vec<Value> {
    let native = object.native();
    // The collector's own view leaves out numbers and short strings, which are held in the word.
    let mut found = if let Some(list) = native.exact::<List>() {
        list.items.borrow().iter().rev().cloned().collect()
    } else if let Some(tuple) = native.exact::<Tuple>() {
        tuple.items().iter().rev().cloned().collect()
    } else if let Some(dict) = native.exact::<Dict>() {
        dict.pairs()
            .into_iter()
            .flat_map(|(key, value)| [key.as_str().is_none().then_some(key), Some(value)])
            .flatten()
            .collect()
    } else {
        let mut found = Vec::new();
        native.for_each_referent(&mut |referent| found.push(referent.clone()));
        found
    };
    if !native.is(object) {
        object.for_each_referent(&mut |referent| found.extend((!referent.is(native)).then(|| referent.clone())));
    }
    found
}

natives! { FUNCTIONS for "gc":
    /// Free unreachable cycles, and return how many objects were in them.
    fn collect(generation: i64 = 2) -> PyResult<usize> {
        check_generation(generation).map(|()| collect_garbage())
    }

    fn enable() -> () {
        configure(|| IS_ENABLED.set(true));
    }

    fn disable() -> () {
        configure(|| IS_ENABLED.set(false));
    }

    fn isenabled() -> bool {
        IS_ENABLED.get()
    }

    /// Return the objects that the collector watches.
    fn get_objects(generation: OrNone<i64>) -> PyResult<Vec<Value>> {
        generation.0.map(check_generation).transpose()?;
        Ok(visible_containers())
    }

    /// Return the objects that these refer to directly.
    fn get_referents(*objects) -> Vec<Value> {
        objects.iter().flat_map(referents).collect()
    }

    /// Return the objects that refer directly to any of these.
    fn get_referrers(*objects) -> Vec<Value> {
        let refers = |holder: &Value| referents(holder).iter().any(|held| objects.iter().any(|object| object.is(held)));
        visible_containers().into_iter().filter(refers).collect()
    }

    /// Return how many objects each generation has. They are all in the first.
    fn get_count() -> Value {
        Tuple::of([visible_containers().len(), 0, 0].map(Value::from))
    }

    fn get_stats() -> PyResult<()> {
        raise!(NotImplementedError, "gc.get_stats() is outside pykont's subset: its collector has no generations")
    }

    fn get_threshold() -> Value {
        Tuple::of(THRESHOLDS.get().map(Value::from))
    }

    /// Set the thresholds. If the first is zero, the collector runs only when asked to.
    fn set_threshold(first: i64, second: Option<i64>, third: Option<i64>, /) -> () {
        let [_, old_second, old_third] = THRESHOLDS.get();
        configure(|| THRESHOLDS.set([first, second.unwrap_or(old_second), third.unwrap_or(old_third)]));
    }

    fn is_tracked(object: &Value, /) -> bool {
        heap::every_container().iter().any(|container| container.is(object))
    }
}
