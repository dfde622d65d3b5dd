//! The descriptor protocol, and the descriptors that lookups treat specially.

use crate::runtime::exec::Function;
use crate::runtime::native::{BuiltinFunction, Getter, HasDict, MethodDescriptor, Role, kinds};
use crate::runtime::objects::descriptors as surface;
use crate::runtime::prelude::*;

native_type! {
    #[py("method", kind(kinds::BOUND_METHOD), methods(&[surface::METHOD]), copy)]
    #[derive(Clone)]
    pub struct BoundMethod { pub function: Value, pub receiver: Value }
}

native_type! {
    #[py("property", methods(&[surface::PROPERTY]), shared, subclassable)]
    #[derive(Default)]
    pub struct Property { pub get: ValueCell, pub set: ValueCell, pub delete: ValueCell, pub doc: ValueCell, pub name: ValueCell }
}

native_type! {
    #[py("classmethod", methods(&[surface::CLASS_METHOD]), shared, subclassable, dict)]
    #[derive(Default)]
    pub struct ClassMethod { pub function: ValueCell, pub dict: LazyDict }
}

native_type! {
    #[py("staticmethod", methods(&[surface::STATIC_METHOD]), shared, subclassable, dict)]
    #[derive(Default)]
    pub struct StaticMethod { pub function: ValueCell, pub dict: LazyDict }
}

native_type! {
    /// One name in `__slots__`.
    #[py("member_descriptor", methods(&[surface::SLOT]), shared)]
    pub struct SlotDescriptor { pub name: Name, pub field: usize, pub owner: Gc<Class> }
}

traced! {
    /// A native object's `__dict__`, made when first needed.
    #[derive(Clone, Default)]
    pub struct LazyDict { dict: RefCell<Option<Gc<Dict>>> }
}

impl LazyDict {
    pub fn get(&self) -> Gc<Dict> {
        self.dict.borrow_mut().get_or_insert_with(|| Gc::new(Dict::default())).clone()
    }

    pub fn set(&self, dict: Gc<Dict>) {
        self.dict.replace(Some(dict));
    }
}

impl HasDict for ClassMethod {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

impl HasDict for StaticMethod {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

/// Whether calling the attribute with the receiver first is the same as binding it and calling that.
#[inline]
pub fn takes_receiver(attribute: &Value) -> bool {
    attribute.exact::<Function>().is_some()
        || attribute.exact::<MethodDescriptor>().is_some_and(|method| method.def.signature.role == Role::Method)
}

pub fn binds_to_nothing(attribute: &Value) -> bool {
    !attribute.class().has_special(Special::Get) && !takes_receiver(attribute)
}

/// A class attribute that binds to nothing, and never will.
pub fn is_plain_data(attribute: &Value) -> bool {
    attribute.class().is_builtin && binds_to_nothing(attribute)
}

/// Whether the class attribute takes precedence over an instance's own.
#[inline]
pub fn is_data_descriptor(attribute: &Value) -> bool {
    if attribute.kind().is_none() || takes_receiver(attribute) {
        return false;
    }
    let class = attribute.class();
    attribute.exact::<Getter>().is_some() || class.has_special(Special::Set) || class.has_special(Special::Delete)
}

/// `attribute.__get__(object, owner)`, or the attribute itself if it has no such method.
pub fn bind_attribute(attribute: Value, object: Option<&Value>, owner: &Obj<Class>) -> PyResult {
    if attribute.exact::<Function>().is_some() {
        let Some(object) = object else { return Ok(attribute) };
        return Ok(BoundMethod { function: attribute, receiver: object.clone() }.into());
    }
    if let Some(method) = attribute.exact::<MethodDescriptor>() {
        let receiver =
            if method.def.signature.role == Role::ClassMethod { Some(owner.into()) } else { object.cloned() };
        return Ok(
            receiver.map_or_else(|| attribute.clone(), |receiver| BuiltinFunction { def: method.def, receiver }.into())
        );
    }
    if let Some(getter) = attribute.exact::<Getter>() {
        return object.map_or_else(|| Ok(attribute.clone()), |object| getter.read(object));
    }
    if let Some(method) = attribute.exact::<ClassMethod>() {
        return Ok(BoundMethod { function: method.function.get(), receiver: owner.into() }.into());
    }
    if let Some(method) = attribute.exact::<StaticMethod>() {
        return Ok(method.function.get());
    }
    match attribute.class().special(Special::Get) {
        Some(get) => {
            guard_depth()?;
            crate::heap::with_slice([&attribute, object.unwrap_or(&Value::NONE), &owner.into()], |values| {
                call(&get, values)
            })
        }
        None => Ok(attribute),
    }
}

/// `__set__`, or `__delete__` if there is no value, on a data descriptor.
pub fn write_descriptor(descriptor: &Value, object: &Value, value: Option<Value>) -> PyResult<()> {
    if let Some(getter) = descriptor.exact::<Getter>() {
        return getter.write(object, value);
    }
    let (special, result) = match value {
        Some(value) => (Special::Set, ops::call_special(descriptor, Special::Set, [object, &value])),
        None => (Special::Delete, ops::call_special(descriptor, Special::Delete, [object])),
    };
    result.unwrap_or_else(|| Err(Exc::AttributeError.raise(special.name()))).map(drop)
}
