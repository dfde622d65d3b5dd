//! The objects that stand for native functions, methods and attributes.

use super::{Role, kinds};
use crate::runtime::objects::native_functions as surface;
use crate::runtime::prelude::*;

native_type! {
    #[py("builtin_function_or_method", kind(kinds::BUILTIN_FUNCTION), methods(&[surface::BUILTIN_FUNCTION]), copy)]
    #[derive(Clone)]
    pub struct BuiltinFunction {
        pub def: &'static NativeDef,
        /// Unbound for a plain function. For `__new__`, the class that declares it.
        pub receiver: Value,
    }
}

native_type! {
    /// A method or class method, as the class holds it.
    #[py("method_descriptor", kind(kinds::METHOD_DESCRIPTOR), methods(&[surface::METHOD_DESCRIPTOR]), shared)]
    pub struct MethodDescriptor { pub def: &'static NativeDef }
}

native_type! {
    #[py("getset_descriptor", methods(&[surface::GETTER]), shared)]
    pub struct Getter {
        pub get: &'static NativeDef,
        pub set: Option<&'static NativeDef>,
        /// The name of the class that holds it, since some tables serve many classes.
        pub owner: Text,
    }
}

impl BuiltinFunction {
    #[inline]
    pub fn call(&self, args: Args) -> PyResult {
        if self.receiver.is_unbound() {
            return self.def.invoke(args);
        }
        match self.receiver.exact::<Class>() {
            Some(owner) if self.def.signature.role == Role::New => self.construct(owner, args),
            _ => args.with_first(&self.receiver, |args| self.def.invoke(args)),
        }
    }

    fn construct(&self, owner: &Obj<Class>, args: Args) -> PyResult {
        let name = owner.name();
        let Some(first) = args.positional().first() else {
            raise!(TypeError, "{name}.__new__(): not enough arguments")
        };
        let Some(class) = first.exact::<Class>() else {
            raise!(TypeError, "{name}.__new__(X): X is not a type object ({})", first.type_name());
        };
        if !class.is_subclass(owner) {
            raise!(TypeError, "{name}.__new__({0}): {0} is not a subtype of {name}", class.name());
        }
        if !class.is(owner) && !class.native.subclassable {
            raise!(TypeError, "{name}.__new__({}) is not safe, use {}.__new__()", class.name(), class.native.name);
        }
        self.def.instantiate(class, Args { values: &args.values[1..], ..args })
    }
}

impl NativeDef {
    /// Runs a `#[new]` function for its class or a subclass. Keywords that it has no use for are left to an
    /// `__init__` written in Python.
    pub fn instantiate(&self, class: &Obj<Class>, mut args: Args) -> PyResult {
        if !args.names.is_empty()
            && !self.signature.takes_keywords()
            && class.special(Special::Init).is_some_and(|init| init.exact::<MethodDescriptor>().is_none())
        {
            args = Args::new(args.positional());
        }
        Ok(class.adopt(self.invoke(args)?))
    }

    /// A call from Rust, across which no greenlet can switch.
    #[inline]
    pub fn invoke(&self, args: Args) -> PyResult {
        if self.switches {
            raise!(
                RuntimeError,
                "{}() cannot be called by a built-in function: call it from Python code",
                self.signature.name
            );
        }
        (self.call)(args.values, args.names)
    }
}

impl Getter {
    pub fn read(&self, object: &Value) -> PyResult {
        (self.get.call)(std::slice::from_ref(object), &[])
    }

    /// `None` deletes.
    pub fn write(&self, object: &Value, value: Option<Value>) -> PyResult<()> {
        let (name, owner) = (self.get.signature.name, self.get.signature.owner);
        let Some(set) = self.set else {
            raise!(AttributeError, "attribute '{name}' of '{owner}' objects is not writable")
        };
        match value {
            Some(value) => (set.call)(&[object.clone(), value], &[]).map(drop),
            None if matches!(set.signature.parameters.get(1), Some(super::Parameter::Named { optional: true, .. })) => {
                (set.call)(std::slice::from_ref(object), &[]).map(drop)
            }
            None => raise!(TypeError, "cannot delete '{name}' attribute of '{owner}' objects"),
        }
    }
}

/// Puts a table's definitions in a module's or class's namespace. `owner` is the class, if there is one.
pub fn define_all(namespace: &Dict, table: &'static [NativeDef], owner: Option<&Obj<Class>>) {
    for def in table {
        let name = def.signature.name;
        let value: Value = match def.signature.role {
            Role::Function => BuiltinFunction { def, receiver: Value::UNBOUND }.into(),
            Role::New => BuiltinFunction { def, receiver: owner.map_or(Value::UNBOUND, Value::from) }.into(),
            Role::Method | Role::ClassMethod => MethodDescriptor { def }.into(),
            Role::Getter => {
                let set =
                    table.iter().find(|other| other.signature.role == Role::Setter && other.signature.name == name);
                Getter { get: def, set, owner: owner.map_or_else(|| Text::new(def.signature.owner), |it| it.name()) }
                    .into()
            }
            Role::Setter => continue,
        };
        namespace.set_name(name, value);
    }
}
