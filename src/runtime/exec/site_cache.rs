//! What one place in a program has learnt about the global, attribute or method that it names.
//!
//! A site uses one pair of methods. The first of a pair answers from the cache or declines, having done nothing.
//! The second does the full lookup, and fills the cache. A [`Lent`] answer must be cloned before any Python runs.
#![allow(unsafe_code)]

use super::{Frame, FramePlan, Function};
use crate::heap::{Lent, TEXT_KIND, Word};
use crate::runtime::builtins::builtins;
use crate::runtime::call::initialiser_of;
use crate::runtime::class::{
    Property, SlotDescriptor, bind_attribute, find_method, is_data_descriptor, is_plain_data, takes_receiver,
};
use crate::runtime::import::Module;
use crate::runtime::native::{MethodDescriptor, kinds};
use crate::runtime::objects::descriptors::Super;
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

/// Marks a key as a module dictionary's stamp, which could otherwise equal a layout.
const MODULE_KEY: u64 = 1 << 63;
/// Marks a key as made from the versions of a class and its metaclass.
const CLASS_KEY: u64 = 1 << 62;
/// In place of a field: the attribute comes from the class.
const INHERITED: usize = usize::MAX;

/// `key` says when the rest applies: it is a dictionary's stamp, an instance's layout, a class's version or a kind.
struct Way {
    key: Cell<u64>,
    index: Cell<usize>,
    /// The built-ins' stamp, or an instance's layout after gaining the attribute.
    detail: Cell<u64>,
    /// Held without a count, so that code keeps no class alive.
    method: Cell<Word>,
}

const NO_KEY: u64 = u64::MAX;

impl Way {
    fn set(&self, key: u64, index: usize, detail: u64, method: Word) {
        self.key.set(key);
        self.index.set(index);
        self.detail.set(detail);
        self.method.set(method);
    }
}

impl Default for Way {
    fn default() -> Way {
        Way { key: Cell::new(NO_KEY), index: Cell::new(0), detail: Cell::new(0), method: Cell::new(Word::UNBOUND) }
    }
}

const OTHER_WAYS: usize = 16;

/// It remembers the last answer, and a site that sees several classes gets a small table for the earlier ones.
#[derive(Default)]
pub struct SiteCache {
    recent: Way,
    earlier: OnceCell<Box<[Way; OTHER_WAYS]>>,
    /// A native type's kind, and the method of it that this site calls. Native types never change.
    native: Cell<Option<(&'static NativeDef, u16)>>,
}

#[inline(always)]
fn way_for(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60) as usize
}

/// The code that a call site last called with exactly its parameters.
#[derive(Default)]
pub struct CallCache {
    code_id: Cell<u64>,
    plan: Cell<FramePlan>,
}

impl CallCache {
    /// The plan for the function's frame, if its code is the one that `learn` accepted.
    #[inline(always)]
    pub fn plan(&self, function: &Function) -> Option<FramePlan> {
        (self.code_id.get() == function.code_id).then(|| self.plan.get())
    }

    /// Whether the code has no cells, and `count` arguments are exactly its parameters. `count` must never vary.
    #[inline(always)]
    pub fn learn(&self, function: &Function, count: usize) -> bool {
        let fits = function.code.takes_exactly(count) && function.code.cell_slots.is_empty();
        if fits {
            self.code_id.set(function.code_id);
            self.plan.set(function.code.plan());
        }
        fits
    }
}

pub enum Read {
    Value(Value),
    /// Call this property's getter with the object.
    Getter(Value),
}

impl SiteCache {
    fn remember(&self, key: u64, index: usize, detail: u64, method: &Value) {
        let recent = &self.recent;
        if recent.key.get() != NO_KEY {
            let earlier = &self.earlier.get_or_init(Box::default)[way_for(recent.key.get())];
            earlier.set(recent.key.get(), recent.index.get(), recent.detail.get(), recent.method.get());
        }
        recent.set(key, index, detail, method.word());
    }

    #[inline(always)]
    fn way(&self, key: u64) -> Option<&Way> {
        if self.recent.key.get() == key {
            return Some(&self.recent);
        }
        std::hint::cold_path();
        Some(&self.earlier.get()?[way_for(key)]).filter(|way| way.key.get() == key)
    }

    #[inline(always)]
    fn method_under(&self, key: u64) -> Option<Lent> {
        let method = self.way(key)?.method.get();
        // SAFETY: the key names a class, unchanged since the method went in its lookup caches, which hold it still.
        (method != Word::UNBOUND).then(|| unsafe { Lent::new(method) })
    }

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
    fn module_entry(&self, object: &Value) -> Option<Lent> {
        let Way { key, index, .. } = &self.recent;
        object.exact::<Module>().filter(|module| module.dict.has_stamp(key.get() ^ MODULE_KEY))?;
        // SAFETY: as for a global.
        Some(unsafe { Lent::new((*(index.get() as *const ValueCell)).word()) })
    }

    fn learn_module_entry(&self, object: &Value, name: Name) {
        if let Some(module) = object.exact::<Module>().filter(|_| !name.starts_with("__"))
            && let Some(index) = module.dict.value_address(name)
        {
            self.recent.set(module.dict.stamp() ^ MODULE_KEY, index, 0, Word::UNBOUND);
        }
    }

    #[inline(always)]
    pub fn attribute(&self, object: &Value) -> Option<Value> {
        match object.exact::<Instance>() {
            Some(instance) => instance.cells().get(self.way(instance.layout())?.index.get())?.get().bound(),
            None => self.module_entry(object).as_deref().cloned(),
        }
    }

    pub fn read_attribute(&self, object: &Value, name: Name) -> PyResult<Read> {
        let key = match (object.exact::<Instance>(), object.exact::<Class>()) {
            (Some(instance), _) => instance.layout(),
            (_, Some(class)) => pair_key(class, object.class()),
            _ => method_key(object).unwrap_or(0),
        };
        if self.way(key).is_none() {
            self.learn_attribute(object, name, key);
        }
        let found = match (self.way(key).map(|way| way.index.get()), self.method_under(key)) {
            (Some(INHERITED), Some(descriptor)) => {
                match descriptor.exact::<Property>().map(|property| property.get.get()) {
                    Some(getter) if !getter.is_none() => return Ok(Read::Getter(getter)),
                    _ => Some(bind_attribute(descriptor.clone(), Some(object), object.class())?),
                }
            }
            (Some(INHERITED), None) => object.exact::<Class>().unwrap_or(object.class()).lookup(name),
            (Some(field), _) => object.exact::<Instance>().and_then(|instance| instance.field(field).bound()),
            (None, _) => None,
        };
        found.map_or_else(|| get_attr(object, name), Ok).map(Read::Value)
    }

    /// A site can go straight to a field, to a descriptor that the class has, or to the class for its plain data.
    #[inline(never)]
    fn learn_attribute(&self, object: &Value, name: Name, key: u64) {
        let class = object.class();
        let inherited = class.lookup(name);
        let descriptor = inherited.clone().filter(is_data_descriptor);
        let is_default =
            |method: Value| object.exact::<Class>().is_some() && method.exact::<MethodDescriptor>().is_some();
        if key == 0 || !class.special(Special::GetAttribute).is_none_or(is_default) || class.native.dict.is_some() {
            return self.learn_module_entry(object, name);
        }
        if let Some(own) = object.exact::<Class>() {
            let binds_to_nothing = |it: &Value| it.exact::<Function>().is_some() || is_plain_data(it);
            if descriptor.is_none() && own.lookup(name).as_ref().is_some_and(binds_to_nothing) {
                self.remember(key, INHERITED, 0, &Value::UNBOUND);
            }
            return;
        }
        let instance = object.exact::<Instance>();
        if let Some(field) = instance.and_then(|instance| field_for(instance, name, descriptor.as_ref())) {
            return self.remember(key, field, 0, &Value::UNBOUND);
        }
        let cannot_be_hidden = descriptor.as_ref().is_some_and(|it| it.class().is_builtin)
            || instance.is_none_or(|it| it.has_shape() && descriptor.is_none());
        if let Some(attribute) = inherited.filter(|_| cannot_be_hidden && !class.has_special(Special::GetAttr)) {
            self.remember(key, INHERITED, 0, &if is_plain_data(&attribute) { Value::UNBOUND } else { attribute });
        }
    }

    /// Gives the old value, which is unbound if there was none.
    #[inline(always)]
    pub fn replace_attribute(&self, object: &Value, value: impl FnOnce() -> Value) -> Option<Value> {
        let instance = object.exact::<Instance>()?;
        let way = self.way(instance.layout())?;
        let field = instance.cells().get(way.index.get())?;
        instance.advance_to(way.detail.get());
        Some(field.replace(value()))
    }

    pub fn write_attribute(&self, object: &Value, name: Name, value: Value) -> PyResult<()> {
        let class = object.class();
        let is_plain = !class.has_special(Special::SetAttr) && class.native.dict.is_none();
        let Some(instance) = object.exact::<Instance>().filter(|_| is_plain) else {
            return set_attr(object, name, value);
        };
        let (before, descriptor) = (instance.layout(), class.lookup(name).filter(is_data_descriptor));
        set_attr(object, name, value)?;
        if let Some(field) = field_for(instance, name, descriptor.as_ref()) {
            self.remember(before, field, instance.layout(), &Value::UNBOUND);
        }
        Ok(())
    }

    /// The callee for `object.name(...)`, and whether it takes the object as its first argument.
    #[inline(always)]
    pub fn method(&self, object: &Value) -> Option<(Lent, bool)> {
        match self.method_under(method_key(object)?) {
            Some(method) => Some((method, true)),
            None => Some((self.module_entry(object)?, false)),
        }
    }

    pub fn find_method(&self, object: &Value, name: Name) -> PyResult<(Value, bool)> {
        let (method, takes_object) = find_method(object, name)?;
        let has_only_fields =
            object.class().native.dict.is_none() && object.exact::<Instance>().is_none_or(|it| it.has_shape());
        match method_key(object).filter(|_| takes_object && has_only_fields) {
            Some(key) => self.remember(key, 0, 0, &method),
            None => self.learn_module_entry(object, name),
        }
        Ok((method, takes_object))
    }

    #[inline(always)]
    pub fn native_method(&self, object: &Value) -> Option<&'static NativeDef> {
        let (method, kind) = self.native.get()?;
        (native_kind(object)? == kind).then_some(method)
    }

    /// `method` must be what the object's type gives this site for every object of it.
    #[inline(always)]
    pub fn learn_native_method(&self, object: &Value, method: &'static NativeDef) {
        if let Some(kind) = native_kind(object).filter(|&kind| kind != kinds::INSTANCE && kind != kinds::CLASS) {
            self.native.set(Some((method, kind)));
        }
    }

    /// The `__init__` to run on a blank instance, if calling the class means no more than that.
    #[inline(always)]
    pub fn initialiser(&self, class: &Obj<Class>) -> Option<Value> {
        self.method_under(class.version().into()).filter(|_| !class.is_abstract.get()).as_deref().cloned()
    }

    pub fn learn_initialiser(&self, class: &Obj<Class>) {
        if self.initialiser(class).is_none()
            && let Some(init) = initialiser_of(class)
        {
            self.remember(class.version().into(), 0, 0, init.as_value());
        }
    }

    /// The method that `super(class, object).name` finds, if it takes the object as its first argument.
    #[inline]
    pub fn inherited_method(&self, class: &Obj<Class>, object: &Obj<Instance>, name: Name) -> Option<Value> {
        let start = object.class.get();
        let key = pair_key(start, class);
        if let Some(method) = self.method_under(key) {
            return Some(method.clone());
        }
        let method = Super::lookup_after(class, start, name).filter(takes_receiver)?;
        // Looking it up in its own class puts it in that class's cache.
        if start.mro().any(|owner| owner.lookup(name).is_some_and(|found| found.is(&method))) {
            self.remember(key, 0, 0, &method);
        }
        Some(method)
    }

    #[inline(always)]
    pub fn truth(&self, value: &Value) -> Option<bool> {
        match value.exact::<Instance>() {
            Some(instance) => self.way(instance.class.get().version().into()).map(|_| true),
            None => ops::quick_truth(value),
        }
    }

    /// For a native type, it learns the `__bool__` or `__len__` as its native method.
    pub fn find_truth(&self, value: &Value) -> PyResult<bool> {
        match value.class().special(Special::Bool).or_else(|| value.class().special(Special::Len)) {
            None if value.exact::<Instance>().is_some() => {
                self.remember(value.class().version().into(), 0, 0, &Value::UNBOUND)
            }
            Some(ref method) if let Some(method) = method.exact::<MethodDescriptor>() => {
                self.learn_native_method(value, method.def)
            }
            _ => {}
        }
        ops::is_true(value)
    }
}

fn pair_key(first: &Class, second: &Class) -> u64 {
    u64::from(first.version()) << 30 ^ u64::from(second.version()) | CLASS_KEY
}

/// The field that holds an attribute, given the class's data descriptor of that name.
fn field_for(instance: &Obj<Instance>, name: Name, descriptor: Option<&Value>) -> Option<usize> {
    let Some(descriptor) = descriptor else { return instance.field_of(name) };
    descriptor
        .exact::<SlotDescriptor>()
        .filter(|slot| instance.class.get().is_subclass(&slot.owner))
        .map(|slot| slot.field)
}

/// What decides which method an object has: an instance's layout, or a native object's type.
#[inline(always)]
fn method_key(object: &Value) -> Option<u64> {
    match object.exact::<Instance>() {
        Some(instance) => Some(instance.layout()),
        None => native_kind(object).map(u64::from),
    }
}

#[inline(always)]
fn native_kind(object: &Value) -> Option<u16> {
    object.kind().or_else(|| object.word().is_short_text().then_some(TEXT_KIND))
}
