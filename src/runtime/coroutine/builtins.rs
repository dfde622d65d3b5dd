//! `aiter` and `anext`.

use super::delegate::SELF_AWAITING;
use super::{Delegate, delegate_natives, send_slot};
use crate::runtime::exec::{Resumed, generator};
use crate::runtime::native::define_all;
use crate::runtime::ops::Awaited;
use crate::runtime::prelude::*;

pub fn define_builtins(namespace: &Dict) {
    define_all(namespace, FUNCTIONS, None);
}

natives! { FUNCTIONS for "":
    /// Returns the asynchronous iterator of an object.
    fn aiter(iterable: &Value, /) -> PyResult {
        let Some(iterator) = ops::call_special(iterable, Special::AIter, []).transpose()? else {
            raise!(TypeError, "'{}' object is not an async iterable", iterable.type_name());
        };
        if iterator.class().special(Special::ANext).is_none() {
            raise!(TypeError, "aiter() returned not an async iterator of type '{}'", iterator.type_name());
        }
        Ok(iterator)
    }

    /// Returns an awaitable for the next item of an asynchronous iterator, or for `default` at its end.
    fn anext(iterator: &Value, default: Option<Value>, /) -> PyResult {
        let Some(awaitable) = ops::call_special(iterator, Special::ANext, []).transpose()? else {
            raise!(TypeError, "'{}' object is not an async iterator", iterator.type_name());
        };
        Ok(match default {
            Some(default) => NextOrDefault { awaitable, delegate: ValueCell::unbound(), default }.into(),
            None => awaitable,
        })
    }
}

native_type! {
    #[py("anext_awaitable", methods(&[NEXT_OR_DEFAULT, SELF_AWAITING]), iterator, send(send_slot::<NextOrDefault>))]
    pub struct NextOrDefault { awaitable: Value, delegate: ValueCell, default: Value }
}

delegate_natives! { NEXT_OR_DEFAULT for "anext_awaitable", NextOrDefault: }

impl NextOrDefault {
    fn delegate(&self) -> PyResult {
        guard_depth()?;
        if self.delegate.is_unbound() {
            self.delegate.set(ops::awaitable(self.awaitable.clone(), Awaited::Expression)?);
        }
        Ok(self.delegate.get())
    }

    fn or_default(&self, outcome: PyResult<Resumed>) -> PyResult<Resumed> {
        outcome.or_else(|raised| raised.catch(Exc::StopAsyncIteration).map(|_| Resumed::Returned(self.default.clone())))
    }
}

impl Delegate for NextOrDefault {
    fn send(&self, value: Value) -> PyResult<Resumed> {
        self.or_default(generator::send_to(&self.delegate()?, value))
    }

    fn throw(&self, exception: Value) -> PyResult<Resumed> {
        self.or_default(generator::from_protocol(call_method(&self.delegate()?, "throw", &[exception])))
    }

    fn close(&self) -> PyResult {
        call_method(&self.delegate()?, "close", &[])
    }
}
