//! A named tuple's attribute.

use crate::runtime::prelude::*;

native_type! {
    #[py("_tuplegetter", module("collections"), methods(&[FIELD]), shared)]
    pub struct TupleField { pub index: usize, pub doc: ValueCell }
}

natives! { FIELD for "_tuplegetter":
    fn __get__(this: &Obj<TupleField>, object: &Value, _owner: Option<&Value>, /) -> PyResult {
        let (index, items) = (this.index, object.cast::<Tuple>().map(|tuple| tuple.items()));
        match items {
            Some(items) => items.get(index).cloned().ok_or_else(|| Exc::IndexError.raise("tuple index out of range")),
            None if object.is_none() => Ok(this.into()),
            None => {
                let descriptor = format!("descriptor for index '{index}' for tuple subclasses");
                raise!(TypeError, "{descriptor} doesn't apply to '{}' object", object.type_name())
            }
        }
    }

    fn __set__(this: &TupleField, _object: &Value, _value: &Value, /) -> PyResult {
        let _ = this;
        raise!(AttributeError, "can't set attribute")
    }

    fn __delete__(this: &TupleField, _object: &Value, /) -> PyResult {
        let _ = this;
        raise!(AttributeError, "can't delete attribute")
    }

    #[getter]
    fn __doc__(this: &TupleField) -> Value {
        this.doc.get()
    }

    #[setter]
    fn __doc__(this: &TupleField, doc: Value, /) -> () {
        this.doc.set(doc);
    }

    fn __repr__(this: &TupleField) -> PyResult<String> {
        Ok(format!("_tuplegetter({}, {})", this.index, ops::repr(&this.doc.get())?))
    }
}
