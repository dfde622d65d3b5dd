//! Reading and writing attributes.

use super::{SiteCache, method_key, pair_key};
use crate::runtime::class::{Property, SlotDescriptor, bind_attribute, binds_to_nothing, is_data_descriptor};
use crate::runtime::native::{MethodDescriptor, kinds};
use crate::runtime::objects::descriptors::TupleField;
use crate::runtime::prelude::*;

/// In place of a field: the attribute is a descriptor that the class has.
const DESCRIPTOR: usize = usize::MAX;
/// In place of a field: it is at position `detail` in the dictionary of a class.
const CLASS_DATA: usize = usize::MAX - 1;
/// In place of a field: it is item `detail` of a named tuple.
const TUPLE_ITEM: usize = usize::MAX - 2;

pub enum Read {
    Value(Value),
    /// Call this property's getter with the object.
    Getter(Value),
}

impl SiteCache {
    #[inline(always)]
    pub fn attribute(&self, object: &Value) -> Option<Value> {
        match object.exact::<Instance>() {
            Some(instance) => instance.cells().get(self.way(instance.layout())?.index.get())?.get().bound(),
            None => self.module_entry(object).as_deref().cloned(),
        }
    }

    /// An attribute that is in no field, but that takes no call to read.
    #[inline(always)]
    pub fn stored_attribute(&self, object: &Value, name: Name) -> Option<Value> {
        let key = attribute_key(object)?;
        let way = self.way(key)?;
        match (way.index.get(), way.detail.get() as usize) {
            (CLASS_DATA, at) => {
                self.method_under(key)?.exact::<Dict>()?.value_named_at(at, name).filter(still_binds_to_nothing)
            }
            (TUPLE_ITEM, at) => object.native().exact::<Tuple>()?.items().get(at).cloned(),
            _ => None,
        }
    }

    pub fn knows_attribute(&self, object: &Value) -> bool {
        attribute_key(object).is_some_and(|key| self.way(key).is_some())
    }

    pub fn read_attribute(&self, object: &Value, name: Name) -> PyResult<Read> {
        let key = attribute_key(object).unwrap_or(0);
        if self.way(key).is_none() {
            self.learn_attribute(object, name);
        }
        let found = match (self.way(key).map(|way| way.index.get()), self.method_under(key)) {
            (Some(DESCRIPTOR), Some(descriptor)) => match (object.exact::<Class>(), descriptor.exact::<Property>()) {
                (Some(class), _) => Some(bind_attribute(descriptor.clone(), None, class)?),
                (_, Some(property)) if !property.get.get().is_none() => return Ok(Read::Getter(property.get.get())),
                _ => Some(bind_attribute(descriptor.clone(), Some(object), object.class())?),
            },
            (Some(CLASS_DATA | TUPLE_ITEM), _) => self.stored_attribute(object, name),
            (Some(field), _) => object.exact::<Instance>().and_then(|instance| instance.field(field).bound()),
            (None, _) => None,
        };
        found.map_or_else(|| get_attr(object, name), Ok).map(Read::Value)
    }

    /// A site can go straight to a field, or to the descriptor or data that the class has.
    #[inline(never)]
    pub fn learn_attribute(&self, object: &Value, name: Name) {
        let class = object.class();
        let inherited = class.lookup(name);
        let descriptor = inherited.clone().filter(is_data_descriptor);
        let is_default =
            |method: Value| object.exact::<Class>().is_some() && method.exact::<MethodDescriptor>().is_some();
        let is_ordinary = class.special(Special::GetAttribute).is_none_or(is_default) && class.native.dict.is_none();
        let Some(key) = attribute_key(object).filter(|_| is_ordinary) else {
            return self.learn_module_entry(object, name);
        };
        if let Some(own) = object.exact::<Class>() {
            // A descriptor written in Python may fail, and then the metaclass has a say.
            let is_sure = |it: &Value| it.class().is_builtin || binds_to_nothing(it);
            if let Some(attribute) = own.lookup(name).filter(|it| descriptor.is_none() && is_sure(it)) {
                self.learn_class_attribute(key, own, name, &attribute);
            }
            return;
        }
        let instance = object.exact::<Instance>();
        if let Some(field) = instance.and_then(|instance| field_for(instance, name, descriptor.as_ref())) {
            return self.remember(key, field, 0, &Value::UNBOUND);
        }
        let cannot_be_hidden = descriptor.as_ref().is_some_and(|it| it.class().is_builtin)
            || instance.is_none_or(|it| it.has_shape() && descriptor.is_none());
        match inherited.filter(|_| cannot_be_hidden && !class.has_special(Special::GetAttr)) {
            Some(ref field) if let Some(field) = field.exact::<TupleField>() => {
                self.remember(key, TUPLE_ITEM, field.index as u64, &Value::UNBOUND)
            }
            Some(attribute) => self.learn_class_attribute(key, class, name, &attribute),
            None => {}
        }
    }

    /// Data can change while the class keeps its version, so what is learnt is where to find it.
    fn learn_class_attribute(&self, key: u64, class: &Obj<Class>, name: Name, attribute: &Value) {
        let place = class.mro().find_map(|owner| Some((owner.dict(), owner.dict().position_of_name(name)?)));
        match place.filter(|_| binds_to_nothing(attribute)) {
            Some((dict, at)) => self.remember(key, CLASS_DATA, at as u64, dict.as_value()),
            None => self.remember(key, DESCRIPTOR, 0, attribute),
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
}

#[inline(always)]
fn attribute_key(object: &Value) -> Option<u64> {
    match object.exact::<Class>() {
        Some(class) => Some(pair_key(class, object.class())),
        None => method_key(object),
    }
}

/// The class of an instance can gain a `__get__`, and so can a metaclass.
#[inline(always)]
fn still_binds_to_nothing(data: &Value) -> bool {
    !matches!(data.kind(), Some(kinds::INSTANCE | kinds::CLASS)) || !data.class().has_special(Special::Get)
}

/// The field that holds an attribute, given the class's data descriptor of that name.
fn field_for(instance: &Obj<Instance>, name: Name, descriptor: Option<&Value>) -> Option<usize> {
    let Some(descriptor) = descriptor else { return instance.field_of(name) };
    descriptor
        .exact::<SlotDescriptor>()
        .filter(|slot| instance.class.get().is_subclass(&slot.owner))
        .map(|slot| slot.field)
}
