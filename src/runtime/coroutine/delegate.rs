//! Native iterators that `await` can drive as it would a generator.

use crate::heap::Body;
use crate::runtime::exec::Resumed;
use crate::runtime::prelude::*;

pub trait Delegate {
    fn send(&self, value: Value) -> PyResult<Resumed>;

    fn throw(&self, exception: Value) -> PyResult<Resumed> {
        Err(Raised::again(exception))
    }

    fn close(&self) -> PyResult {
        Ok(Value::NONE)
    }
}

/// For the `send` option, through which `await` gets a result with no `StopIteration` made.
pub fn send_slot<T: Delegate + Body>(delegate: &Value, value: Value) -> PyResult<Resumed> {
    delegate.exact::<T>().map_or(Ok(Resumed::Returned(Value::NONE)), |delegate| delegate.send(value))
}

/// Declares the table and the iterator slot of a [`Delegate`]. Any further methods follow the colon.
macro_rules! delegate_natives {
    ($table:ident for $owner:literal, $type:ident: $($own:tt)*) => {
        impl PyIterator for $type {
            fn next(&self) -> PyResult<Option<Value>> {
                self.send(Value::NONE)?.into_protocol().map(Some)
            }
        }

        natives! { $table for $owner:
            fn send(this: &$type, value: Value, /) -> PyResult {
                this.send(value)?.into_protocol()
            }

            fn throw(this: &$type, kind: &Value, value: Option<&Value>, traceback: Option<&Value>, /) -> PyResult {
                this.throw($crate::runtime::objects::generators::thrown(kind, value, traceback)?)?.into_protocol()
            }

            fn close(this: &$type) -> PyResult {
                this.close()
            }

            $($own)*
        }
    };
}
pub(crate) use delegate_natives;

natives! { pub SELF_AWAITING for "awaitable":
    fn __await__(this: Value) -> Value {
        this
    }
}
