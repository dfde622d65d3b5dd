//! Slices of values that are gathered from several places without touching a count.

use std::mem::MaybeUninit;

use super::{Value, Word};

const MOST_LENT: usize = 8;

/// Runs `work` on the values as one slice.
#[inline(always)]
pub fn with_slice<const N: usize, R>(values: [&Value; N], work: impl FnOnce(&[Value]) -> R) -> R {
    let words = values.map(Value::word);
    // SAFETY: a value is laid out as its word, and the references keep each alive until `work` returns.
    work(unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), N) })
}

/// Runs `work` on `first` followed by `rest`.
#[inline]
pub fn with_prefix<R>(first: &Value, rest: &[Value], work: impl FnOnce(&[Value]) -> R) -> R {
    let (mut words, mut owned) = ([const { MaybeUninit::<Word>::uninit() }; MOST_LENT], Vec::new());
    work(if rest.len() < MOST_LENT {
        words[0].write(first.word());
        for (word, value) in words[1..].iter_mut().zip(rest) {
            // This keeps the loop from becoming a call to `memcpy`.
            std::hint::black_box(());
            word.write(value.word());
        }
        // SAFETY: as above, and that many words were written.
        unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), rest.len() + 1) }
    } else {
        owned.extend(std::iter::once(first).chain(rest).cloned());
        &owned
    })
}
