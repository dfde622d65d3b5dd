//! A class, and finding a name along its method resolution order.

use foldhash::HashMap;

use super::shape::Shapes;
use crate::heap::{LentCell, Weak, Word};
use crate::runtime::native::kinds;
use crate::runtime::objects::classes::TYPE;
use crate::runtime::prelude::*;

native_type! {
    #[py("type", kind(kinds::CLASS), methods(&[TYPE]), shared, subclassable)]
    pub struct Class {
        name: RefCell<Text>,
        pub qualname: RefCell<Text>,
        /// Absent for `type`.
        pub metaclass: Option<LentCell<Class>>,
        pub bases: Vec<Gc<Class>>,
        /// The method resolution order, without the class itself.
        pub ancestors: Vec<Gc<Class>>,
        pub(super) dict: Gc<Dict>,
        /// A native type's kind, until its methods have been put in `dict`.
        pub(super) incomplete: Cell<Option<u16>>,
        /// The native type whose object an instance wraps or is.
        pub native: &'static TypeSpec,
        pub is_builtin: bool,
        /// Whether instances take attributes beyond their `__slots__`.
        pub has_dict: bool,
        /// How many `__slots__` it and its bases declare.
        pub slot_count: u32,
        pub is_abstract: Cell<bool>,
        /// For a native type, its `#[new]` function, if calling the class means no more than that.
        pub native_constructor: Cell<Option<&'static NativeDef>>,
        /// The same, for one whose `__init__` must follow.
        pub native_initialiser: Cell<Option<[&'static NativeDef; 2]>>,
        pub(super) has_finaliser: Cell<bool>,
        pub(super) shapes: Plain<Shapes>,
        version: Cell<u32>,
        found: RefCell<HashMap<Name, Value>>,
        specials: OnceCell<Box<[ValueCell]>>,
        subclasses: RefCell<Vec<Weak>>,
    }
}

pub struct ClassParts {
    pub name: Text,
    pub qualname: Text,
    pub metaclass: Option<Gc<Class>>,
    pub bases: Vec<Gc<Class>>,
    pub ancestors: Vec<Gc<Class>>,
    pub dict: Gc<Dict>,
    pub native: &'static TypeSpec,
    pub is_builtin: bool,
    pub has_dict: bool,
    pub slot_count: u32,
}

fn fresh_version() -> u32 {
    thread_local!(static LAST: Cell<u32> = const { Cell::new(0) });
    LAST.set(LAST.get().wrapping_add(1).max(1));
    LAST.get()
}

impl Class {
    pub fn create(parts: ClassParts) -> Gc<Class> {
        let class = Gc::new(Class {
            name: parts.name.into(),
            qualname: parts.qualname.into(),
            metaclass: parts.metaclass.map(LentCell::new),
            bases: parts.bases,
            ancestors: parts.ancestors,
            dict: parts.dict,
            incomplete: Cell::new(None),
            native: parts.native,
            is_builtin: parts.is_builtin,
            has_dict: parts.has_dict,
            slot_count: parts.slot_count,
            is_abstract: Cell::new(false),
            native_constructor: Cell::new(None),
            native_initialiser: Cell::new(None),
            has_finaliser: Cell::new(false),
            shapes: Plain::default(),
            version: Cell::new(fresh_version()),
            found: RefCell::default(),
            specials: OnceCell::new(),
            subclasses: RefCell::default(),
        });
        for base in &class.bases {
            let mut subclasses = base.subclasses.borrow_mut();
            if subclasses.len() == subclasses.capacity() {
                subclasses.retain(Weak::is_alive);
            }
            subclasses.extend(Weak::new(class.as_value()));
        }
        class.note_finaliser();
        class
    }

    /// Its own namespace. Change that through `set_own`, which keeps the caches true.
    #[inline]
    pub fn dict(&self) -> &Gc<Dict> {
        self.complete();
        &self.dict
    }

    pub fn name(&self) -> Text {
        self.name.borrow().clone()
    }

    pub fn rename(&self, name: Text) {
        self.name.replace(name);
    }

    /// Unique among classes, and new whenever a method or descriptor of it or a base changes. Never zero.
    #[inline(always)]
    pub fn version(&self) -> u32 {
        self.version.get()
    }

    pub fn subclasses(&self) -> Vec<Gc<Class>> {
        self.subclasses.borrow().iter().filter_map(|weak| weak.upgrade()?.into_exact().ok()).collect()
    }
}

impl Obj<Class> {
    pub fn mro(&self) -> impl Iterator<Item = &Obj<Class>> {
        std::iter::once(self).chain(self.ancestors.iter().map(|ancestor| &**ancestor))
    }

    /// By inheritance alone; `__subclasscheck__` is not asked.
    #[inline]
    pub fn is_subclass(&self, other: &Obj<Class>) -> bool {
        self.is(other) || self.ancestors.iter().any(|ancestor| ancestor.is(other))
    }

    /// The attribute as the class or a base holds it, unbound.
    #[inline]
    pub fn lookup(&self, name: impl Into<Name>) -> Option<Value> {
        let name = name.into();
        if let Some(found) = self.found.borrow().get(&name) {
            return found.clone().bound();
        }
        self.search(name)
    }

    #[inline(never)]
    fn search(&self, name: Name) -> Option<Value> {
        let found = self.mro().find_map(|class| class.dict().get_name(name));
        self.found.borrow_mut().insert(name, found.clone().unwrap_or(Value::UNBOUND));
        found
    }

    /// A special method, unless it is only `object`'s: the operators have those defaults built in.
    #[inline]
    pub fn special(&self, special: Special) -> Option<Value> {
        match self.specials.get().map(|cache| cache[special as usize].get()) {
            Some(cached) if !cached.is(&Value::MARKER) => cached.bound(),
            _ => self.search_special(special),
        }
    }

    #[inline]
    pub fn has_special(&self, special: Special) -> bool {
        self.special_word(special) != Word::UNBOUND
    }

    /// Whether both classes have the same method, or neither has one.
    #[inline]
    pub fn shares_special(&self, other: &Obj<Class>, special: Special) -> bool {
        self.special_word(special) == other.special_word(special)
    }

    #[inline(always)]
    fn special_word(&self, special: Special) -> Word {
        match self.specials.get().map(|cache| cache[special as usize].word()) {
            Some(cached) if cached != Value::MARKER.word() => cached,
            _ => self.search_special(special).map_or(Word::UNBOUND, |method| method.word()),
        }
    }

    #[inline(never)]
    fn search_special(&self, special: Special) -> Option<Value> {
        let name = Name::new(special.name());
        let found = self.mro().filter(|class| !class.bases.is_empty()).find_map(|class| class.dict().get_name(name));
        let cache = self.specials.get_or_init(|| Special::ALL.iter().map(|_| Value::MARKER.into()).collect());
        cache[special as usize].set(found.clone().unwrap_or(Value::UNBOUND));
        found
    }

    /// Sets an attribute in the class's own namespace, or deletes it. Returns the old value.
    pub fn set_own(&self, name: impl Into<Name>, value: Option<Value>) -> Option<Value> {
        let name = name.into();
        let old = self.dict().get_name(name);
        // `Counter.total += 1` should not empty every site's cache, and sites never cache plain data.
        let is_data = |value: &Option<Value>| value.as_ref().is_some_and(super::is_plain_data);
        let keeps_version = is_data(&old) && is_data(&value) && !name.starts_with("__");
        match value {
            Some(value) => self.dict.set_name(name, value),
            None => drop(self.dict.remove_name(name)),
        }
        let mut pending = self.subclasses();
        self.forget(name, keeps_version);
        while let Some(class) = pending.pop() {
            class.forget(name, keeps_version);
            pending.extend(class.subclasses());
        }
        old
    }

    fn forget(&self, name: Name, keeps_version: bool) {
        self.found.borrow_mut().remove(&name);
        if !keeps_version {
            self.version.set(fresh_version());
            self.specials.get().into_iter().flatten().for_each(|cached| cached.set(Value::MARKER));
            self.note_finaliser();
        }
    }

    fn note_finaliser(&self) {
        self.has_finaliser.set(self.mro().any(|class| !class.is_builtin && class.dict.get_name("__del__").is_some()));
    }

    /// Makes a native object an instance of this class, which is its type or a subclass of that.
    #[inline]
    pub fn adopt(&self, native: Value) -> Value {
        if native.class().is(self) && !self.native.wrapped { native } else { Instance::wrap(self, native) }
    }
}
