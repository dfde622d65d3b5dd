//! The built-in exception classes.

use super::{ExceptionState, new_exception};
use crate::runtime::objects::exceptions::own_methods;
use crate::runtime::prelude::*;

macro_rules! exceptions {
    ($($bases:tt: $($name:ident)*;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Exc { $($($name,)*)* }

        const TABLE: &[(Exc, &str, &[Exc])] = {
            use Exc::*;
            &[$($(($name, stringify!($name), &$bases),)*)*]
        };
    };
}

exceptions! {
    []: BaseException;
    [BaseException]: BaseExceptionGroup Exception GeneratorExit KeyboardInterrupt SystemExit;
    [Exception]: ArithmeticError AssertionError AttributeError BufferError EOFError ImportError LookupError MemoryError
        NameError OSError ReferenceError RuntimeError StopAsyncIteration StopIteration SyntaxError SystemError TypeError
        ValueError Warning;
    [BaseExceptionGroup, Exception]: ExceptionGroup;
    [ArithmeticError]: FloatingPointError OverflowError ZeroDivisionError;
    [ImportError]: ModuleNotFoundError;
    [LookupError]: IndexError KeyError;
    [NameError]: UnboundLocalError;
    [OSError]: BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError
        IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError;
    [ConnectionError]: BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError;
    [RuntimeError]: NotImplementedError PythonFinalizationError RecursionError;
    [SyntaxError]: IndentationError;
    [IndentationError]: TabError;
    [ValueError]: UnicodeError;
    [UnicodeError]: UnicodeDecodeError UnicodeEncodeError UnicodeTranslateError;
    [Warning]: BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning
        ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning;
}

thread_local! {
    static CLASSES: [Cell<Option<&'static Obj<Class>>>; TABLE.len()] = const { [const { Cell::new(None) }; TABLE.len()] };
}

impl Exc {
    pub fn all() -> impl Iterator<Item = Exc> {
        TABLE.iter().map(|row| row.0)
    }

    #[inline]
    pub fn class(self) -> &'static Obj<Class> {
        CLASSES.with(|classes| classes[self as usize].get()).unwrap_or_else(|| self.make_class())
    }

    #[cold]
    fn make_class(self) -> &'static Obj<Class> {
        let (_, name, bases) = TABLE[self as usize];
        let bases: Vec<_> = bases.iter().map(|base| base.class()).collect();
        let class = match bases[..] {
            [] => class_of::<ExceptionState>(),
            _ => Class::derive_builtin("builtins", name, &bases, own_methods(self)),
        };
        CLASSES.with(|classes| classes[self as usize].set(Some(class)));
        class
    }

    /// An exception object with these arguments, not yet raised.
    pub fn with<const N: usize>(self, arguments: [Value; N]) -> Value {
        new_exception(self.class(), Tuple::of(arguments))
    }

    /// Raises it with one argument, which is usually the message.
    #[cold]
    pub fn raise(self, argument: impl Into<Value>) -> Raised {
        Raised::new(self.with([argument.into()]))
    }

    pub fn raise_bare(self) -> Raised {
        Raised::new(self.with([]))
    }

    #[cold]
    #[inline(never)]
    pub fn raise_formatted(self, message: std::fmt::Arguments) -> Raised {
        self.raise(std::fmt::format(message))
    }
}
