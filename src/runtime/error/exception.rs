//! What every exception object holds.

use crate::runtime::objects::exceptions::BASE_EXCEPTION;
use crate::runtime::prelude::*;

native_type! {
    #[py("BaseException", methods(&[BASE_EXCEPTION]), subclassable, wrapped, copy)]
    #[derive(Clone, Default)]
    pub struct ExceptionState {
        /// A tuple.
        pub args: ValueCell,
        pub traceback: ValueCell,
        pub cause: ValueCell,
        pub context: ValueCell,
        pub suppress_context: Cell<bool>,
        /// The fields of particular classes, such as `errno` and `name`, where they were set.
        details: RefCell<Vec<(Name, Value)>>,
    }
}

/// Makes an instance of an exception class without calling its `__init__`.
pub fn new_exception(class: &Obj<Class>, args: Value) -> Value {
    Instance::wrap(class, ExceptionState { args: args.into(), ..Default::default() }.into())
}

impl ExceptionState {
    pub fn detail(&self, name: impl Into<Name>) -> Option<Value> {
        let name = name.into();
        self.details.borrow().iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone())
    }

    pub fn set_detail(&self, name: impl Into<Name>, value: impl Into<Value>) {
        let (name, value) = (name.into(), value.into());
        let mut details = self.details.borrow_mut();
        details.retain(|(known, _)| *known != name);
        details.push((name, value));
    }

    pub fn argument(&self, index: usize) -> Option<Value> {
        self.args.get().cast::<Tuple>()?.items().get(index).cloned()
    }

    pub fn set_cause(&self, cause: Value) {
        self.cause.set(cause);
        self.suppress_context.set(true);
    }
}

impl Obj<ExceptionState> {
    /// Makes `context` this exception's context, first cutting any link that would close a loop.
    pub fn chain_to(&self, context: Value) {
        let is_this = |exception: &Value| exception.cast::<ExceptionState>().is_some_and(|state| state.is(self));
        let context_of = |exception: &Value| exception.cast::<ExceptionState>().map(|state| state.context.get());
        if is_this(&context) {
            return;
        }
        // `trailing` moves at half speed, to notice a loop that the program made itself.
        let (mut link, mut trailing, mut moves) = (context.clone(), context.clone(), false);
        while let Some(next) = context_of(&link).filter(|next| !next.is(&trailing)) {
            if let Some(state) = link.cast::<ExceptionState>().filter(|_| is_this(&next)) {
                state.context.set(Value::NONE);
                break;
            }
            link = next;
            if moves {
                trailing = context_of(&trailing).unwrap_or_default();
            }
            moves = !moves;
        }
        self.context.set(context);
    }
}

pub fn stop_iteration_value(exception: &Value) -> Value {
    exception.cast::<ExceptionState>().and_then(|state| state.detail("value").or_else(|| state.argument(0))).into()
}
