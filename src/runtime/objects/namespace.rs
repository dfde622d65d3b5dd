//! `types.SimpleNamespace`

use crate::runtime::native::HasDict;
use crate::runtime::prelude::*;

native_type! {
    #[py("SimpleNamespace", module("types"), methods(&[METHODS]), subclassable, unhashable, dict, copy)]
    #[derive(Clone)]
    pub struct SimpleNamespace { pub dict: Gc<Dict> }
}

impl HasDict for SimpleNamespace {
    fn dict(&self) -> Gc<Dict> {
        self.dict.clone()
    }
}

impl SimpleNamespace {
    fn update(&self, pairs: Vec<(Value, Value)>) -> PyResult<()> {
        pairs.into_iter().try_for_each(|(name, value)| {
            if name.as_text().is_none() {
                raise!(TypeError, "keywords must be strings");
            }
            self.dict.set(name, value)
        })
    }
}

natives! { METHODS for "SimpleNamespace":
    #[new]
    fn new(.._args) -> SimpleNamespace {
        SimpleNamespace { dict: Gc::new(Dict::default()) }
    }

    fn __init__(this: &SimpleNamespace, contents: Option<Value>, /, **attributes) -> PyResult<()> {
        if let Some(contents) = contents {
            this.update(ops::mapping_pairs(&call(&class_of::<Dict>().into(), &[contents])?)?.unwrap_or_default())?;
        }
        attributes.into_iter().try_for_each(|(name, value)| this.dict.set(name.clone(), value.clone()))
    }

    fn __repr__(this: This<SimpleNamespace>) -> PyResult<String> {
        let is_exact = this.value.exact::<SimpleNamespace>().is_some();
        let name = if is_exact { Text::new("namespace") } else { this.value.type_name() };
        let fields = ops::unless_showing(this.value, || {
            let pairs = this.dict.pairs();
            let named = pairs.iter().filter_map(|(name, value)| Some((name.as_str()?, value)));
            named.map(|(name, value)| Ok(format!("{name}={}", ops::repr(value)?))).collect::<PyResult<Vec<_>>>()
        })?;
        Ok(format!("{name}({})", fields.map_or_else(|| "...".into(), |fields| fields.join(", "))))
    }

    fn __eq__(this: &SimpleNamespace, other: &Value, /) -> PyResult {
        match other.cast::<SimpleNamespace>() {
            Some(other) => ops::compare(OrderOp::Equal, this.dict.as_value(), other.dict.as_value()),
            None => Ok(Value::NOT_IMPLEMENTED),
        }
    }

    fn __reduce__(this: This<SimpleNamespace>) -> Value {
        Tuple::of([this.value.class().into(), Tuple::empty(), this.dict.clone().into()])
    }

    /// A copy with some attributes changed.
    fn __replace__(this: This<SimpleNamespace>, /, **changes) -> PyResult {
        let copy = call(&this.value.class().into(), &[])?;
        let Some(namespace) = copy.cast::<SimpleNamespace>() else {
            raise!(TypeError, "expect types.SimpleNamespace type, but got '{}' object", copy.type_name())
        };
        namespace.update(this.dict.pairs())?;
        namespace.update(changes.into_iter().map(|(name, value)| (name.clone(), value.clone())).collect())?;
        Ok(copy)
    }
}
