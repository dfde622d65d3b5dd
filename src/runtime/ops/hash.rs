//! Hashing. Numbers and tuples hash as in CPython, so that sets of them print in the same order.

use crate::heap::Word;
use crate::runtime::numbers::to_i64;
use crate::runtime::prelude::*;

pub const HASH_MODULUS: i64 = (1 << 61) - 1;

#[inline(always)]
pub fn hash(value: &Value) -> PyResult<i64> {
    hash_in_word(value.word()).map_or_else(|| general_hash(value), Ok)
}

/// The hash of a short string, or of a small integer that is its own hash.
#[inline(always)]
pub fn hash_in_word(word: Word) -> Option<i64> {
    match word.small_int() {
        Some(number) => (0..HASH_MODULUS).contains(&number).then_some(number),
        None => word.is_short_text().then(|| halved(word.scrambled())),
    }
}

/// This keeps a hash a small integer, so that `__hash__` can return it unchanged.
#[inline(always)]
fn halved(bits: u64) -> i64 {
    (bits >> 2) as i64
}

#[inline]
pub fn hash_text(text: &Text) -> i64 {
    halved(text.hash())
}

#[inline]
pub fn avoid_minus_one(hash: i64) -> i64 {
    if hash == -1 { -2 } else { hash }
}

pub fn hash_identity(value: &Value) -> i64 {
    value.identity_hash() as i64
}

#[inline(never)]
fn general_hash(value: &Value) -> PyResult<i64> {
    if let Some(text) = value.exact_text() {
        return Ok(hash_text(text));
    }
    if let Some(number) = value.small_int() {
        return Ok(avoid_minus_one(if number.abs() < HASH_MODULUS { number } else { number % HASH_MODULUS }));
    }
    if let Some(tuple) = value.exact::<Tuple>() {
        return hash_items(tuple.items());
    }
    let Some(method) = value.class().special(Special::Hash) else { return Ok(hash_identity(value)) };
    if method.is_none() {
        raise!(TypeError, "unhashable type: '{}'", value.type_name());
    }
    let result = super::call_unbound(method, value, &[])?;
    if !result.is_instance(class_of::<crate::runtime::numbers::BigInteger>()) {
        raise!(TypeError, "__hash__ method should return an integer");
    }
    match crate::runtime::error::unless(Exc::OverflowError, to_i64(&result))? {
        Some(hash) => Ok(avoid_minus_one(hash)),
        None => hash(result.native()),
    }
}

/// A tuple's hash: the xxHash round over its items' hashes.
pub fn hash_items(items: &[Value]) -> PyResult<i64> {
    const PRIMES: [u64; 3] = [11400714785074694791, 14029467366897019727, 2870177450012600261];
    guard_depth()?;
    let mut state = PRIMES[2];
    for item in items {
        state =
            state.wrapping_add((hash(item)? as u64).wrapping_mul(PRIMES[1])).rotate_left(31).wrapping_mul(PRIMES[0]);
    }
    let hash = state.wrapping_add(items.len() as u64 ^ PRIMES[2] ^ 3527539) as i64;
    Ok(if hash == -1 { 1546275796 } else { hash })
}

/// `hash`, with the error saying what the value was to be used as: "dict key" or "set element".
#[inline]
pub fn hash_as(value: &Value, role: &str) -> PyResult<i64> {
    #[cold]
    fn explain(raised: Raised, value: &Value, role: &str) -> PyResult<i64> {
        if !raised.peek().class().is(Exc::TypeError.class()) {
            return Err(raised);
        }
        let reason = super::str(&raised.take())?;
        raise!(TypeError, "cannot use '{}' as a {role} ({reason})", super::qualified_name(value.class(), false))
    }
    hash(value).or_else(|raised| explain(raised, value, role))
}
