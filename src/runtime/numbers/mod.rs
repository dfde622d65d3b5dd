//! `int`, `bool`, `float` and `complex`.

mod complex;
mod complex_arithmetic;
mod convert;
mod decimal;
mod float;
mod float_arithmetic;
mod hexadecimal;
mod int;
mod int_arithmetic;
mod int_methods;
mod parse;
mod summation;
mod tables;

pub use complex::Complex;
pub use convert::*;
pub use decimal::{DIGIT_LIMIT_FUNCTIONS, float_repr, int_repr};
pub use float::{FLOAT, float_ratio};
pub use float_arithmetic::{float_binary, round_float};
pub use int::{BigInteger, Int};
pub use int_arithmetic::{int_binary, ratio_to_float};
pub use int_methods::BOOL;
pub use parse::{parse_float, parse_int};
pub use summation::{CompensatedSum, Total};
pub(crate) use tables::{comparisons, operators};
