//! The bits of a value, without its ownership.
//!
//! | Low bits   | Meaning |
//! |------------|---------|
//! | `1`        | a 63-bit integer |
//! | `10`       | a float, rotated so that two of its exponent bits are the tag |
//! | `n0lll100` | a string of `lll` bytes, held in the upper seven; `n` if it is not ASCII |
//! | `01000100` | a singleton |
//! | `000`      | a pointer to an object |

/// A `Word` can be copied and compared freely, since nothing follows its pointer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(transparent)]
pub struct Word(pub(super) u64);

/// Brings zero, the infinities and magnitudes from 2^-127 to 2^129 to the tag `10`.
const FLOAT_BIAS: u64 = (1 << 59) + (2 << 60);

impl Word {
    pub const NONE: Word = Word::singleton(0);
    pub const FALSE: Word = Word::singleton(1);
    pub const TRUE: Word = Word::singleton(2);
    pub const EMPTY_TEXT: Word = Word(4);
    pub const UNBOUND: Word = Word::singleton(5);

    pub(super) const fn singleton(index: u64) -> Word {
        Word(index << 8 | 0x44)
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn is_object(self) -> bool {
        self.0 & 7 == 0
    }

    #[inline(always)]
    pub fn is_short_text(self) -> bool {
        self.0 & 0x47 == 4
    }

    #[inline(always)]
    pub fn small_int(self) -> Option<i64> {
        if self.0 & 1 == 1 { Some(self.0 as i64 >> 1) } else { None }
    }

    /// Two small integers, still tagged: they order as the integers do.
    #[inline(always)]
    pub fn tagged_ints(self, other: Word) -> Option<(i64, i64)> {
        if self.0 & other.0 & 1 == 1 { Some((self.0 as i64, other.0 as i64)) } else { None }
    }

    #[inline(always)]
    pub fn small_float(self) -> Option<f64> {
        if self.0 & 3 == 2 { Some(f64::from_bits(self.0.rotate_right(4).wrapping_sub(FLOAT_BIAS))) } else { None }
    }

    #[inline(always)]
    pub(super) fn from_float(number: f64) -> Option<Word> {
        let bits = number.to_bits().wrapping_add(FLOAT_BIAS).rotate_left(4);
        if bits & 3 == 2 { Some(Word(bits)) } else { None }
    }

    /// A well-mixed hash of the bits.
    #[inline(always)]
    pub fn scrambled(self) -> u64 {
        let wide = u128::from(self.0) * 0x9E37_79B9_7F4A_7C15;
        (wide >> 64) as u64 ^ wide as u64
    }
}
