//! The methods of `dict`.

use crate::runtime::prelude::*;

natives! { pub DICT for "dict":
    fn get(this: &Dict, key: &Value, default: Value = Value::NONE, /) -> PyResult {
        Ok(this.get(key)?.unwrap_or(default))
    }
}
