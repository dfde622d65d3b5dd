//! Operators on numbers held in the word. They neither allocate nor raise: `None` means "ask the general
//! routine". With a constant operator they inline to a few instructions, which is how engines use them.

use crate::heap::{Value, Word};
use crate::syntax::tree::{BinaryOp, OrderOp};

#[inline(always)]
pub fn binary(op: BinaryOp, left: Word, right: Word) -> Option<Value> {
    if let Some((a, b)) = left.tagged_ints(right) {
        return tagged_int_binary(op, a, b);
    }
    if !matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::TrueDivide) {
        return None;
    }
    let (a, b) = (as_float(left)?, as_float(right)?);
    Value::try_small_float(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        _ if b == 0.0 => return None,
        _ => a / b,
    })
}

#[inline(always)]
pub fn negative(word: Word) -> Option<Value> {
    match word.small_float() {
        Some(number) => Value::try_small_float(-number),
        None => word.small_int().and_then(|number| number.checked_mul(-2)).map(Value::from_doubled),
    }
}

#[inline(always)]
fn as_float(word: Word) -> Option<f64> {
    match word.small_float() {
        Some(number) => Some(number),
        None => {
            std::hint::cold_path();
            word.small_int().map(|number| number as f64)
        }
    }
}

#[inline(always)]
fn is_exact_in_float(number: i64) -> bool {
    number.unsigned_abs() <= 1 << 53
}

/// Each operand is twice its integer, plus one.
#[inline(always)]
fn tagged_int_binary(op: BinaryOp, left: i64, right: i64) -> Option<Value> {
    let (a, b) = (left >> 1, right >> 1);
    Some(Value::from_doubled(match op {
        BinaryOp::Add => left.checked_add(right - 1)?,
        BinaryOp::Subtract => left.checked_sub(right)?,
        BinaryOp::Multiply => a.checked_mul(right - 1)?,
        BinaryOp::Power if b == 2 => a.checked_mul(left - 1)?,
        BinaryOp::FloorDivide if b > 0 => divide(a, b).0 << 1,
        BinaryOp::Modulo if b > 0 => divide(a, b).1 << 1,
        BinaryOp::TrueDivide if b != 0 && is_exact_in_float(a) && is_exact_in_float(b) => {
            return Value::try_small_float(a as f64 / b as f64);
        }
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::ShiftRight if b >= 0 => left >> b.min(63),
        BinaryOp::ShiftLeft if (0..62).contains(&b) => (left - 1).checked_mul(1 << b)?,
        _ => return None,
    }))
}

/// Floor division and its remainder, for a positive divisor.
#[inline(always)]
fn divide(a: i64, b: i64) -> (i64, i64) {
    if (a | b) >> 32 == 0 {
        (i64::from(a as u32 / b as u32), i64::from(a as u32 % b as u32))
    } else {
        (a.div_euclid(b), a.rem_euclid(b))
    }
}

#[inline(always)]
pub fn holds<T: PartialOrd + ?Sized>(op: OrderOp, a: &T, b: &T) -> bool {
    match op {
        OrderOp::Less => a < b,
        OrderOp::LessEqual => a <= b,
        OrderOp::Equal => a == b,
        OrderOp::NotEqual => a != b,
        OrderOp::Greater => a > b,
        OrderOp::GreaterEqual => a >= b,
    }
}

#[inline(always)]
pub fn compare(op: OrderOp, left: Word, right: Word) -> Option<bool> {
    if let Some((a, b)) = left.tagged_ints(right) {
        return Some(holds(op, &a, &b));
    }
    if left.is_short_text() && right.is_short_text() {
        // Reversed, the word is the text padded with zeros, and then a byte that grows with its length.
        let is_equality = matches!(op, OrderOp::Equal | OrderOp::NotEqual);
        let key = |word: Word| if is_equality { word.bits() } else { word.bits().rotate_right(8).swap_bytes() };
        return Some(holds(op, &key(left), &key(right)));
    }
    let exactly = |word: Word| {
        word.small_float().or_else(|| word.small_int().filter(|&it| is_exact_in_float(it)).map(|it| it as f64))
    };
    Some(holds(op, &exactly(left)?, &exactly(right)?))
}

#[inline(always)]
pub fn truth(word: Word) -> Option<bool> {
    match word {
        _ if word.small_int().is_some() => Some(word.small_int() != Some(0)),
        Word::TRUE => Some(true),
        Word::FALSE | Word::NONE => Some(false),
        _ => None,
    }
}
