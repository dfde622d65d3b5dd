//! What an engine may cache about an attribute. Each answer holds for every instance with the same layout.

use super::{Property, SlotDescriptor, is_data_descriptor};
use crate::runtime::prelude::*;

pub enum Route {
    /// The attribute is this field, if that is bound.
    Field(usize),
    /// The attribute is the result of calling this with the instance, and nothing catches its errors.
    Getter(Value),
    General,
}

/// Whether the object can have no attributes of its own but the fields that its layout tells of.
pub fn has_only_fields(object: &Value) -> bool {
    object.class().native.dict.is_none() && object.exact::<Instance>().is_none_or(|instance| instance.has_shape())
}

fn slot_field(class: &Obj<Class>, attribute: &Value) -> Option<usize> {
    attribute.exact::<SlotDescriptor>().filter(|slot| class.is_subclass(&slot.owner)).map(|slot| slot.field)
}

pub fn route_to_read(instance: &Obj<Instance>, name: Name) -> Route {
    let class = instance.class.get();
    if class.special(Special::GetAttribute).is_some() || class.native.dict.is_some() {
        return Route::General;
    }
    let Some(descriptor) = class.lookup(name).filter(is_data_descriptor) else {
        return instance.field_of(name).map_or(Route::General, Route::Field);
    };
    match descriptor.exact::<Property>().map(|property| property.get.get()) {
        Some(getter) if !getter.is_none() && class.special(Special::GetAttr).is_none() => Route::Getter(getter),
        _ => slot_field(class, &descriptor).map_or(Route::General, Route::Field),
    }
}

/// Whether setting the attribute does no more than fill a field, and perhaps change the shape.
pub fn writes_to_field(instance: &Obj<Instance>, name: Name) -> bool {
    let class = instance.class.get();
    class.special(Special::SetAttr).is_none()
        && class
            .lookup(name)
            .is_none_or(|attribute| !is_data_descriptor(&attribute) || slot_field(class, &attribute).is_some())
}
