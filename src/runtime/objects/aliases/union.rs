//! `X | Y`, which is also `typing.Union[X, Y]`.

use super::{GenericAlias, parameters_of, substitute, type_repr};
use crate::runtime::import::import;
use crate::runtime::objects::{items_or_self, join_with};
use crate::runtime::prelude::*;

native_type! {
    #[py("Union", module("typing"), methods(&[METHODS]), doc("Any one of several types."), shared)]
    pub struct Union {
        /// A tuple of two or more.
        pub members: Value,
    }
}

fn holds(members: &[Value], wanted: &Value) -> PyResult<bool> {
    members.iter().try_fold(false, |found, member| Ok(found || ops::same_or_equal(member, wanted)?))
}

impl Union {
    /// `left | right` where one is a class or an alias of one.
    pub fn operator(left: &Value, right: &Value) -> PyResult {
        let is_type = |it: &Value| {
            it.is_none()
                || it.exact::<Class>().is_some()
                || it.cast::<GenericAlias>().is_some()
                || it.exact::<Union>().is_some()
        };
        if is_type(left) && is_type(right) {
            Union::of(&[left.clone(), right.clone()])
        } else {
            Ok(Value::NOT_IMPLEMENTED)
        }
    }

    /// Flattens unions and drops repeats. A union of one type is that type.
    pub fn of(types: &[Value]) -> PyResult {
        let mut members = Vec::new();
        for member in types.iter().flat_map(|it| it.exact::<Union>().map_or(std::slice::from_ref(it), |it| it.items()))
        {
            let member = Union::member(member)?;
            if !holds(&members, &member)? {
                members.push(member);
            }
        }
        match &members[..] {
            [] => raise!(TypeError, "Cannot take a Union of no types."),
            [only] => Ok(only.clone()),
            _ => Ok(Union { members: Tuple::from_vec(members) }.into()),
        }
    }

    /// A value as a type: `None` stands for its class, and a string for a type that is defined later.
    pub fn member(value: &Value) -> PyResult {
        if value.as_text().is_some() {
            return call_method(&import("annotationlib")?, "ForwardRef", std::slice::from_ref(value));
        }
        Ok(if value.is_none() { value.class().into() } else { value.clone() })
    }

    fn items(&self) -> &[Value] {
        items_or_self(&self.members)
    }
}

natives! { METHODS for "Union":
    #[classmethod]
    fn __class_getitem__(_class: &Value, types: &Value, /) -> PyResult {
        Union::of(items_or_self(types))
    }

    fn __repr__(this: &Union) -> PyResult<String> {
        join_with(this.items(), " | ", type_repr)
    }

    fn __eq__(this: &Union, other: &Value, /) -> PyResult {
        let Some(other) = other.exact::<Union>() else { return Ok(Value::NOT_IMPLEMENTED) };
        let same_size = this.items().len() == other.items().len();
        let all_held = this.items().iter().try_fold(same_size, |all, member| Ok(all && holds(other.items(), member)?));
        all_held.map(Value::from)
    }

    fn __hash__(this: &Union) -> PyResult<i64> {
        this.items().iter().try_fold(0, |hash, member| Ok(hash ^ ops::hash(member)?))
    }

    fn __or__(this: Value, other: Value, /) -> PyResult {
        Union::of(&[this, other])
    }

    fn __ror__(this: Value, other: Value, /) -> PyResult {
        Union::of(&[other, this])
    }

    fn __getitem__(this: This<Union>, subscript: &Value, /) -> PyResult {
        Union::of(&substitute(this.value, this.items(), subscript)?)
    }

    fn __mro_entries__(this: &Value, _bases: &Value, /) -> PyResult {
        raise!(TypeError, "Cannot subclass {}", ops::repr(this)?)
    }

    fn __reduce__(this: &Union) -> PyResult {
        Ok((get_attr(&class_of::<Union>().into(), "__class_getitem__")?, Tuple::of([this.members.clone()])).into())
    }

    #[getter]
    fn __args__(this: &Union) -> Value {
        this.members.clone()
    }

    #[getter]
    fn __parameters__(this: &Union) -> PyResult {
        parameters_of(this.items()).map(Tuple::from_vec)
    }

    #[getter]
    fn __origin__(this: &Value) -> Value {
        this.class().into()
    }

    #[getter]
    fn __name__(this: &Value) -> Text {
        this.class().name()
    }
}
