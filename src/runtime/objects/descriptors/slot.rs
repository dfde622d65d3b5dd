//! The descriptor for one name in `__slots__`.

use crate::runtime::class::{SlotDescriptor, attribute_error};
use crate::runtime::prelude::*;

impl SlotDescriptor {
    fn holder<'a>(&self, object: &'a Value) -> PyResult<&'a Obj<Instance>> {
        let Some(instance) = object.exact::<Instance>().filter(|_| object.is_instance(&self.owner)) else {
            let (name, owner, found) = (self.name, self.owner.name(), object.type_name());
            raise!(TypeError, "descriptor '{name}' for '{owner}' objects doesn't apply to a '{found}' object");
        };
        Ok(instance)
    }
}

natives! { pub SLOT for "member_descriptor":
    fn __get__(this: This<SlotDescriptor>, object: &Value, _owner: Option<&Value>, /) -> PyResult {
        if object.is_none() {
            return Ok(this.value.clone());
        }
        this.holder(object)?.field(this.field).bound().ok_or_else(|| {
            let class = ops::qualified_name(object.class(), false);
            attribute_error(format!("'{class}' object has no attribute '{}'", this.name), object, this.name)
        })
    }

    fn __set__(this: &SlotDescriptor, object: &Value, value: Value, /) -> PyResult<()> {
        this.holder(object).map(|instance| drop(instance.replace_field(this.field, value)))
    }

    fn __delete__(this: &SlotDescriptor, object: &Value, /) -> PyResult<()> {
        let old = this.holder(object)?.replace_field(this.field, Value::UNBOUND);
        old.bound().map(drop).ok_or_else(|| Exc::AttributeError.raise(this.name))
    }

    fn __repr__(this: &SlotDescriptor) -> String {
        format!("<member '{}' of '{}' objects>", this.name, this.owner.name())
    }

    #[getter]
    fn __name__(this: &SlotDescriptor) -> Name {
        this.name
    }

    #[getter]
    fn __qualname__(this: &SlotDescriptor) -> String {
        format!("{}.{}", this.owner.qualname.borrow(), this.name)
    }

    #[getter]
    fn __objclass__(this: &SlotDescriptor) -> Gc<Class> {
        this.owner.clone()
    }
}
