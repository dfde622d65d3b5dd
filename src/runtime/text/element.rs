//! Numbers as machine bytes, by the type codes that `array`, `memoryview` and `struct` share.

use num_traits::ToPrimitive;

use crate::runtime::error::unless;
use crate::runtime::numbers::{from_i128, has_index, to_f64, with_index};
use crate::runtime::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element {
    pub code: char,
    pub size: usize,
}

/// Why a value cannot be stored. Each user of the codes has its own words for these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misfit {
    WrongType,
    TooSmall,
    TooLarge,
}

/// A 16-bit float has a sign, five bits of exponent and ten of fraction.
const HALF_INFINITY: u64 = 0x7c00;

fn from_half(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let size = match exponent {
        0 => libm::ldexp(fraction, -24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => libm::ldexp(fraction + 1024.0, exponent - 25),
    };
    if bits >> 15 == 0 { size } else { -size }
}

fn to_half(number: f64) -> u64 {
    let exponent = libm::ilogb(number).clamp(-14, 16);
    // The leading bit adds one to the exponent's field, and so does any carry from rounding.
    let digits = libm::ldexp(number.abs(), 10 - exponent).round_ties_even() as u64;
    let size = digits.saturating_add(((exponent + 14) as u64) << 10).min(HALF_INFINITY);
    u64::from(number.is_sign_negative()) << 15 | if number.is_nan() { HALF_INFINITY | 512 } else { size }
}

impl Element {
    pub const BYTE: Element = Element { code: 'B', size: 1 };

    /// With the size that the code has on a 64-bit machine.
    pub fn native(code: char) -> Option<Element> {
        let size = match code {
            'b' | 'B' | '?' => 1,
            'h' | 'H' | 'e' => 2,
            'i' | 'I' | 'f' => 4,
            'l' | 'L' => size_of::<std::ffi::c_long>(),
            'q' | 'Q' | 'n' | 'N' | 'P' | 'd' => 8,
            _ => return None,
        };
        Some(Element { code, size })
    }

    pub fn is_float(self) -> bool {
        matches!(self.code, 'e' | 'f' | 'd')
    }

    /// The least and the greatest integer that fit.
    pub fn bounds(self) -> (i128, i128) {
        let count = 1_i128 << (8 * self.size);
        if self.code.is_ascii_lowercase() { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    /// `bytes` are one item's, in little-endian order.
    #[inline]
    pub fn unpack(self, bytes: &[u8]) -> Value {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let spare = 64 - 8 * self.size;
        match self.code {
            '?' => (bits != 0).into(),
            'e' => from_half(bits).into(),
            'f' => f64::from(f32::from_bits(bits as u32)).into(),
            'd' => f64::from_bits(bits).into(),
            'a'..='z' => ((bits << spare) as i64 >> spare).into(),
            _ => from_i128(bits.into()),
        }
    }

    /// The item is the first `size` bytes, in little-endian order.
    #[inline]
    pub fn pack(self, value: &Value) -> PyResult<Result<[u8; 8], Misfit>> {
        let bits = if self.code == '?' {
            ops::is_true(value)?.into()
        } else if self.is_float() {
            let Some(number) = unless(Exc::TypeError, to_f64(value))? else { return Ok(Err(Misfit::WrongType)) };
            match self.code {
                'e' => to_half(number),
                'f' => (number as f32).to_bits().into(),
                _ => number.to_bits(),
            }
        } else {
            let number = match value.small_int() {
                Some(number) => number.into(),
                None if has_index(value) => with_index(value, |number| {
                    number.big().to_i128().unwrap_or(if number.is_negative() { i128::MIN } else { i128::MAX })
                })?,
                None => return Ok(Err(Misfit::WrongType)),
            };
            match self.bounds() {
                (least, _) if number < least => return Ok(Err(Misfit::TooSmall)),
                (_, greatest) if number > greatest => return Ok(Err(Misfit::TooLarge)),
                _ => number as u64,
            }
        };
        Ok(Ok(bits.to_le_bytes()))
    }

    pub fn unpack_all(self, bytes: &[u8]) -> PyResult<Vec<Value>> {
        reserve(bytes.len() / self.size, size_of::<Value>())?;
        Ok(bytes.chunks_exact(self.size).map(|item| self.unpack(item)).collect())
    }

    /// `None` past the end.
    #[inline]
    pub fn item(self, bytes: &[u8], index: usize) -> Option<Value> {
        bytes.chunks_exact(self.size).nth(index).map(|item| self.unpack(item))
    }
}
