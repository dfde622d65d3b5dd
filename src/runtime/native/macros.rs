//! The two declaring macros. They stay thin: the work is in `signature.rs` and `spec.rs`.

/// Declares a struct as a Python type. The options are the methods of `Declaration`.
///
/// ```text
/// native_type! {
///     #[py("filter", methods(&[FILTER]), iterator, copy)]
///     #[derive(Clone)]
///     pub struct Filter { keep: Value, source: Iter }
/// }
/// ```
macro_rules! native_type {
    ($(#[doc = $doc:literal])* #[py($python_name:literal $(, $option:ident $(($($argument:expr),*))?)* $(,)?)]
     $(#[$meta:meta])* $vis:vis struct $name:ident { $($fields:tt)* }) => {
        $crate::heap::traced! { $(#[doc = $doc])* $(#[$meta])* $vis struct $name { $($fields)* } }

        const _: () = {
            use $crate::heap::{Body, Gc, Obj, Tail, Value, Vtable};
            use $crate::runtime::native::{Declaration, NativeType, TypeSpec};

            static VTABLE: Vtable = Vtable::of::<$name>();
            static SPEC: TypeSpec = <$name>::DECLARED.spec;

            impl NativeType for $name {
                const DECLARED: Declaration<Self> = Declaration::new($python_name)$(.$option($($(const { $argument }),*)?))*;
                fn spec() -> &'static TypeSpec {
                    &SPEC
                }
            }

            impl Body for $name {
                const FIXED_KIND: u16 = Self::DECLARED.fixed_kind;
                const TAIL: Tail = Self::DECLARED.tail;
                #[inline(always)]
                fn vtable() -> &'static Vtable {
                    &VTABLE
                }
                fn register() -> u16 {
                    SPEC.register(VTABLE.register(Self::FIXED_KIND))
                }
                #[inline(always)]
                fn wants_finaliser(object: &Obj<Self>) -> bool {
                    (Self::DECLARED.wants_finaliser)(object)
                }
            }

            impl From<$name> for Value {
                #[inline]
                fn from(body: $name) -> Value {
                    Gc::new(body).into()
                }
            }
        };
    };
}
pub(crate) use native_type;

/// Declares a table of functions or methods. The signature is the declaration.
///
/// Parameters read as in Python: `/` ends the positional-only ones, `*` or `*rest` starts the keyword-only
/// ones, and `**keywords` takes other keywords. `..args` takes all that is left, untouched, as `Args`.
/// A parameter's type converts it (see `FromArg`). A function whose first parameter is `this` is a method.
/// Attributes are the methods of `Signature`: `#[getter]`, `#[new]`, `#[classmethod]` and so on.
///
/// ```text
/// natives! { pub LIST for "list":
///     /// Becomes the `__doc__`.
///     fn pop(this: &List, index: Index = Index(-1), /) -> PyResult { ... }
/// }
/// ```
macro_rules! natives {
    ($vis:vis $table:ident for $owner:literal: $(
        $(#[$attribute:ident $(= $setting:literal)?])*
        fn $name:ident($($parameters:tt)*) -> $output:ty $body:block
    )*) => {
        $vis static $table: &[$crate::runtime::native::NativeDef] = &[$(
            $crate::runtime::native::native_def!(
                {$owner $name [$(.$attribute($($setting)?))*] $output, $body} [] [] $($parameters)*,
            )
        ),*];
    };
}
pub(crate) use natives;

/// Reads one parameter at a time, into a list for the signature and a list for the Rust function.
macro_rules! native_def {
    ($head:tt [$($shape:tt)*] $taken:tt /, $($more:tt)*) => {
        $crate::runtime::native::native_def!($head [$($shape)* (Slash)] $taken $($more)*)
    };
    ($head:tt [$($shape:tt)*] $taken:tt *, $($more:tt)*) => {
        $crate::runtime::native::native_def!($head [$($shape)* (Star)] $taken $($more)*)
    };
    ($head:tt [$($shape:tt)*] [$($taken:tt)*] **$name:ident, $($more:tt)*) => {
        $crate::runtime::native::native_def!($head [$($shape)* (Keywords)]
            [$($taken)* ($name: $crate::runtime::call::Keywords<'_>, keywords())] $($more)*)
    };
    ($head:tt [$($shape:tt)*] [$($taken:tt)*] *$name:ident, $($more:tt)*) => {
        $crate::runtime::native::native_def!($head [$($shape)* (Rest)]
            [$($taken)* ($name: &[$crate::heap::Value], rest())] $($more)*)
    };
    ($head:tt [$($shape:tt)*] [$($taken:tt)*] ..$name:ident, $($more:tt)*) => {
        $crate::runtime::native::native_def!($head [$($shape)* (Slash) (Rest) (Keywords)]
            [$($taken)* ($name: $crate::runtime::call::Args<'_>, remaining())] $($more)*)
    };
    ($head:tt [$($shape:tt)*] [$($taken:tt)*] $name:ident: $type:ty = $default:expr, $($more:tt)*) => {
        $crate::runtime::native::native_def!($head [$($shape)* (named(stringify!($name), true))]
            [$($taken)* ($name: $type, take_or(|| $default))] $($more)*)
    };
    ($head:tt [$($shape:tt)*] [$($taken:tt)*] $name:ident: $type:ty, $($more:tt)*) => {
        $crate::runtime::native::native_def!($head
            [$($shape)* (named(stringify!($name), <$type as $crate::runtime::native::FromArg>::OPTIONAL))]
            [$($taken)* ($name: $type, take())] $($more)*)
    };
    ({$owner:literal $function:ident [$($attributes:tt)*] $output:ty, $body:block}
     [$(($($shape:tt)*))*] [$(($name:ident: $type:ty, $($fetch:tt)*))*] $(,)*) => {{
        const SIGNATURE: &$crate::runtime::native::Signature = &$crate::runtime::native::Signature::declare(
            $owner, stringify!($function), &[$($crate::runtime::native::Parameter::$($shape)*),*],
        ) $($attributes)*;

        #[allow(clippy::too_many_arguments, reason = "Python decides how many there are")]
        fn body_($($name: $type),*) -> $output $body

        fn call_(values: &[$crate::heap::Value], names: &[$crate::heap::Value]) -> $crate::runtime::error::PyResult {
            let _bound = &mut $crate::runtime::native::Bound::<{ SIGNATURE.named }>::new(SIGNATURE, values, names)?;
            $crate::runtime::native::Returned::into_result(body_($(_bound.$($fetch)*?),*))
        }

        $crate::runtime::native::NativeDef { signature: SIGNATURE, call: call_, switches: SIGNATURE.switches }
    }};
}
pub(crate) use native_def;
