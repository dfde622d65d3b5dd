//! `super`

use crate::runtime::class::{bind_attribute, generic_attribute, missing_attribute};
use crate::runtime::exec::current_frame;
use crate::runtime::objects::classes::claimed_class;
use crate::runtime::prelude::*;

native_type! {
    #[py("super", methods(&[METHODS]), doc("Finds attributes in the classes after a given one."), subclassable, copy)]
    #[derive(Clone)]
    pub struct Super {
        class: Gc<Class>,
        receiver: Value,
        /// The class whose method resolution order is followed. Absent if there is no object.
        start: Option<Gc<Class>>,
    }
}

impl Super {
    #[inline]
    fn new(class: &Value, object: Value) -> PyResult<Super> {
        let Some(class) = class.exact::<Class>() else {
            raise!(TypeError, "super() argument 1 must be a type, not {}", class.type_name());
        };
        let start = if object.is_none() { None } else { Some(Super::start_for(class, &object)?) };
        Ok(Super { class: class.to_gc(), receiver: object, start })
    }

    fn start_for(class: &Obj<Class>, object: &Value) -> PyResult<Gc<Class>> {
        let as_class = object.exact::<Class>();
        if let Some(start) = as_class.into_iter().chain([object.class()]).find(|start| start.is_subclass(class)) {
            return Ok(start.to_gc());
        }
        if let Some(claimed) = claimed_class(object)?.filter(|claimed| claimed.is_subclass(class)) {
            return Ok(claimed);
        }
        let (kind, name) = as_class.map_or_else(|| ("instance of", object.type_name()), |it| ("type", it.name()));
        let class = class.name();
        raise!(TypeError, "super(type, obj): obj ({kind} {name}) is not an instance or subtype of type ({class}).")
    }

    /// A call with no arguments that the front end could not recognise, such as one under another name.
    fn in_current_frame() -> PyResult<Super> {
        let Some(frame) = current_frame().filter(|frame| frame.code().parameters.positional > 0) else {
            raise!(RuntimeError, "super(): no arguments")
        };
        let Some((_, class)) = frame.variables().find(|(name, _)| &**name == "__class__") else {
            raise!(RuntimeError, "super(): __class__ cell not found")
        };
        let Some(object) = frame.variable_places().next().and_then(|(_, place)| frame.peek(place)) else {
            raise!(RuntimeError, "super(): arg[0] deleted")
        };
        Super::new(&class, object)
    }

    /// The attribute, unbound, in the classes that follow `class` in `start`'s order.
    #[inline]
    pub fn lookup_after(class: &Obj<Class>, start: &Obj<Class>, name: Name) -> Option<Value> {
        let rest = &start.ancestors[start.mro().position(|ancestor| ancestor.is(class))?..];
        match rest.split_first()? {
            // What remains is then that class's own order, for which it has a cache.
            (next, after) if next.ancestors.len() == after.len() => next.lookup(name),
            _ => rest.iter().find_map(|ancestor| ancestor.dict().get_name(name)),
        }
    }

    /// The same, bound to `object`, which is an instance of `start` or `start` itself.
    pub fn attribute_after(
        class: &Obj<Class>,
        object: &Value,
        start: &Obj<Class>,
        name: Name,
    ) -> PyResult<Option<Value>> {
        let instance = Some(object).filter(|object| !object.exact::<Class>().is_some_and(|it| it.is(start)));
        Super::lookup_after(class, start, name).map(|found| bind_attribute(found, instance, start)).transpose()
    }
}

natives! { METHODS for "super":
    #[new]
    fn new(class: Option<&Value>, object: Value = Value::NONE, /) -> PyResult<Super> {
        class.map_or_else(Super::in_current_frame, |class| Super::new(class, object))
    }

    fn __getattribute__(this: This<Super>, name: Name, /) -> PyResult {
        if let Some(start) = this.start.as_ref().filter(|_| &*name != "__class__")
            && let Some(found) = Super::attribute_after(&this.class, &this.receiver, start, name)?
        {
            return Ok(found);
        }
        generic_attribute(this.value, name)?.ok_or_else(|| missing_attribute(this.value, name))
    }

    fn __get__(this: This<Super>, object: Value, _owner: Option<&Value>, /) -> PyResult {
        if object.is_none() || this.start.is_some() {
            return Ok(this.value.clone());
        }
        Super::new(this.class.as_value(), object).map(Value::from)
    }

    fn __repr__(this: &Super) -> String {
        let object = this.start.as_ref().map_or_else(|| "NULL".into(), |start| format!("<{} object>", start.name()));
        format!("<super: <class '{}'>, {object}>", this.class.name())
    }

    #[getter]
    fn __thisclass__(this: &Super) -> Gc<Class> {
        this.class.clone()
    }

    #[getter]
    fn __self__(this: &Super) -> Value {
        this.receiver.clone()
    }

    #[getter]
    fn __self_class__(this: &Super) -> Option<Gc<Class>> {
        this.start.clone()
    }
}
