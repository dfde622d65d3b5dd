//! `abc`

mod interface;
mod registry;

pub use interface::Interface;
pub use registry::register;

use super::make_class;
use crate::runtime::import::ModuleDef;
use crate::runtime::objects::classes::{claimed_class, create_class};
use crate::runtime::objects::descriptors::is_abstract;
use crate::runtime::prelude::*;
use registry::Registry;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[metaclass],
    init: Some(|namespace| {
        make_class(metaclass(), "abc", "ABC", Vec::new(), Dict::default()).map(|class| namespace.set_name("ABC", class))
    }),
    lazy: &[(&["abstractclassmethod", "abstractproperty", "abstractstaticmethod"], "_abc_deprecated")],
    ..ModuleDef::named("abc")
};

/// `ABCMeta`
pub fn metaclass() -> &'static Obj<Class> {
    thread_local! {
        static CLASS: &'static Obj<Class> = Class::derive_builtin("abc", "ABCMeta", &[class_of::<Class>()], METACLASS);
    }
    CLASS.with(|class| *class)
}

/// Records which of the class's methods, its own or inherited, are still abstract.
fn note_abstract_methods(class: &Obj<Class>) -> PyResult<()> {
    let (mut names, value) = (Vec::new(), class.to_value());
    for (name, attribute) in class.dict().pairs() {
        if is_abstract(&attribute)? {
            names.push(name);
        }
    }
    for inherited in class.bases.iter().filter_map(|base| base.dict().get_name("__abstractmethods__")) {
        for name in ops::collect(&inherited)? {
            let Some(text) = name.as_text() else { continue };
            if is_abstract(&find_attr(&value, text)?.into())? {
                names.push(name);
            }
        }
    }
    let names = call(&class_of::<crate::runtime::containers::FrozenSet>().into(), &[names.into()])?;
    set_attr(&value, "__abstractmethods__", names)
}

natives! { METACLASS for "ABCMeta":
    /// Makes an abstract base class.
    fn __new__(class: &Obj<Class>, ..args) -> PyResult {
        if !class.is_subclass(metaclass()) {
            raise!(TypeError, "ABCMeta.__new__({0}): {0} is not a subtype of ABCMeta", class.name());
        }
        let made = create_class(class, args)?;
        if let Some(class) = made.exact::<Class>() {
            note_abstract_methods(class)?;
            Registry::of(class);
        }
        Ok(made)
    }

    /// Makes a class count as a subclass without inheriting, and returns it.
    #[name = "register"]
    fn register_class(this: &Obj<Class>, subclass: Value) -> PyResult {
        register(this, &subclass).map(|()| subclass)
    }

    fn __instancecheck__(this: This<Class>, object: &Value, /) -> PyResult<bool> {
        let known = Registry::of(&this).answer_for(object.class());
        if known.map_or_else(|| ask(this.value, object.class()), Ok)? {
            return Ok(true);
        }
        claimed_class(object)?.map_or(Ok(false), |claimed| ask(this.value, &claimed))
    }

    fn __subclasscheck__(this: &Obj<Class>, candidate: &Value, /) -> PyResult<bool> {
        let Some(candidate) = candidate.exact::<Class>() else {
            raise!(TypeError, "issubclass() arg 1 must be a class")
        };
        registry::admits(this, candidate)
    }
}

/// Through `__subclasscheck__`, which a metaclass may override.
fn ask(class: &Value, candidate: &Obj<Class>) -> PyResult<bool> {
    crate::runtime::objects::is_subclass(&candidate.into(), class)
}

natives! { FUNCTIONS for "abc":
    /// Marks a method that subclasses must override.
    fn abstractmethod(funcobj: Value) -> PyResult {
        set_attr(&funcobj, "__isabstractmethod__", true).map(|()| funcobj)
    }

    /// Works out afresh which of a class's methods are abstract.
    fn update_abstractmethods(cls: Value) -> PyResult {
        if let Some(class) = cls.exact::<Class>().filter(|class| class.dict().get_name("__abstractmethods__").is_some()) {
            note_abstract_methods(class)?;
        }
        Ok(cls)
    }

    /// A number that changes whenever a class is registered.
    fn get_cache_token() -> usize {
        registry::epoch()
    }

    /// A `__subclasshook__` result: whether the candidate has all the methods.
    fn _defines(candidate: &Obj<Class>, *names) -> Value {
        interface::defines(candidate, names.iter().filter_map(Value::as_str))
    }
}
