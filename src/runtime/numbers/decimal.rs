//! Numbers as decimal text.

use std::fmt::Write;

use super::Int;
use crate::runtime::prelude::*;

thread_local! {
    static DIGIT_LIMIT: Cell<usize> = const { Cell::new(4300) };
}

natives! { pub DIGIT_LIMIT_FUNCTIONS for "sys":
    /// The most decimal digits that an int is converted to or from. Zero means no limit.
    fn get_int_max_str_digits() -> usize {
        DIGIT_LIMIT.get()
    }

    /// Sets the most decimal digits that an int is converted to or from.
    fn set_int_max_str_digits(maxdigits: i64) -> PyResult<()> {
        if !matches!(maxdigits, 0 | 640..) {
            raise!(ValueError, "maxdigits must be >= 640 or 0");
        }
        DIGIT_LIMIT.set(maxdigits as usize);
        Ok(())
    }
}

/// `detail` goes in the middle of the message.
pub(super) fn check_digit_count(count: usize, detail: std::fmt::Arguments) -> PyResult<()> {
    let limit = DIGIT_LIMIT.get();
    if limit != 0 && count > limit {
        raise!(
            ValueError,
            "Exceeds the limit ({limit} digits) for integer string conversion{detail}; \
             use sys.set_int_max_str_digits() to increase the limit"
        );
    }
    Ok(())
}

/// `repr` of an `int`.
pub fn int_repr(int: Int) -> PyResult<Text> {
    match int {
        Int::Small(number) => Ok(Text::new(itoa::Buffer::new().format(number))),
        Int::Big(big) => {
            // A bit is worth a little over 0.3 digits, so this refuses a huge number before the slow work.
            check_digit_count(big.value.bits() as usize * 3 / 10, format_args!(""))?;
            let text = big.value.to_str_radix(10);
            check_digit_count(text.len() - usize::from(int.is_negative()), format_args!(""))?;
            Ok(Text::new(&text))
        }
    }
}

/// `repr` of a float.
pub fn float_repr(number: f64) -> String {
    if number.is_nan() {
        return "nan".into();
    }
    let mut text = String::with_capacity(24);
    if number.is_infinite() || number == 0.0 || (1e-4..1e16).contains(&number.abs()) {
        let _ = write!(text, "{number:?}");
        return settle_tie(number, text, |decimals| format!("{number:.decimals$}"));
    }
    let text = settle_tie(number, format!("{number:e}"), |decimals| format!("{number:.decimals$e}"));
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

/// Of two shortest spellings that are equally near, Rust takes the greater and Python the even one.
fn settle_tie(number: f64, shortest: String, with_decimals: impl FnOnce(usize) -> String) -> String {
    // A tie needs an exact expansion of 17 or 18 digits, and so few binary places.
    if shortest.len() < 17 || (number * f64::from(1 << 26)).fract() != 0.0 {
        return shortest;
    }
    let decimals = shortest.bytes().skip_while(|&byte| byte != b'.').skip(1).take_while(u8::is_ascii_digit).count();
    Some(with_decimals(decimals)).filter(|even| even.parse() == Ok(number)).unwrap_or(shortest)
}
