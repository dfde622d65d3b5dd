//! What programs see of generators.

use crate::runtime::exec::{Generator, generator};
use crate::runtime::prelude::*;

natives! { pub GENERATOR for "generator":
    fn __next__(this: &Generator) -> PyResult {
        generator::send(&this.frame, Value::NONE)?.into_protocol()
    }

    fn send(this: &Generator, value: Value, /) -> PyResult {
        generator::send(&this.frame, value)?.into_protocol()
    }
}
