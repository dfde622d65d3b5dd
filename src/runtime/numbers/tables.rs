//! Method tables for whole families of operators, each family backed by one function.

/// The six comparisons, from `fn(OrderOp, this, &Value)`.
macro_rules! comparisons {
    ($vis:vis $table:ident for $owner:literal, $this:ty, $compare:expr) => {
        $crate::runtime::numbers::comparisons!($vis $table for $owner, $this, $compare;
            __lt__ Less __le__ LessEqual __eq__ Equal __ne__ NotEqual __gt__ Greater __ge__ GreaterEqual);
    };
    ($vis:vis $table:ident for $owner:literal, $this:ty, $compare:expr; $($name:ident $op:ident)*) => {
        natives! { $vis $table for $owner: $(
            fn $name(this: $this, other: &Value, /) -> PyResult {
                $compare(OrderOp::$op, this, other)
            }
        )* }
    };
}
pub(crate) use comparisons;

/// Binary operators and their reflections, from `fn(BinaryOp, left: &Value, right: &Value)`.
macro_rules! operators {
    ($vis:vis $table:ident for $owner:literal, $apply:expr; $($op:ident: $forward:ident $reflected:ident),* $(,)?) => {
        natives! { $vis $table for $owner: $(
            fn $forward(this: &Value, other: &Value, /) -> PyResult {
                $apply(BinaryOp::$op, this, other)
            }

            fn $reflected(this: &Value, other: &Value, /) -> PyResult {
                $apply(BinaryOp::$op, other, this)
            }
        )* }
    };
}
pub(crate) use operators;
