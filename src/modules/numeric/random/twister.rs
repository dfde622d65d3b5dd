//! `random.Random`: its Mersenne Twister, seeding and saved states.

use num_bigint::{BigInt, BigUint, Sign};
use rand_mt::Mt;
use sha2::{Digest, Sha512};

use crate::runtime::numbers::{Int, as_float, to_i64};
use crate::runtime::prelude::*;
use crate::runtime::text::BytesLike;

const BLOCK: usize = 624;
const STATE_VERSION: i64 = 3;

native_type! {
    #[py("Random", module("random"), bare_name, methods(super::TABLES), subclassable, copy,
        doc("A generator of pseudo-random numbers with a state of its own."))]
    #[derive(Clone)]
    pub struct Random { twister: Plain<RefCell<Box<Twister>>>, pub spare_gauss: Cell<Option<f64>> }
}

/// The crate hides its state, so outputs are drawn a block at a time: a whole block determines the state.
#[derive(Clone)]
struct Twister {
    engine: Mt,
    block: [u32; BLOCK],
    position: usize,
}

impl Twister {
    fn new(mut engine: Mt) -> Twister {
        Twister { block: std::array::from_fn(|_| engine.next_u32()), engine, position: 0 }
    }

    #[inline]
    fn word(&mut self) -> u32 {
        if self.position >= BLOCK {
            self.block.fill_with(|| self.engine.next_u32());
            self.position = 0;
        }
        self.position += 1;
        self.block[self.position - 1]
    }
}

/// The four steps that turn a word of the state into an output, each giving what it mixes in.
const TEMPERING: [fn(u32) -> u32; 4] = [|x| x >> 11, |x| x << 7 & 0x9d2c_5680, |x| x << 15 & 0xefc6_0000, |x| x >> 18];

fn temper(word: u32) -> u32 {
    TEMPERING.iter().fold(word, |word, step| word ^ step(word))
}

/// Each guess gets at least seven more bits right.
fn untemper(output: u32) -> u32 {
    TEMPERING.iter().rfold(output, |mixed, step| (0..5).fold(mixed, |guess, _| mixed ^ step(guess)))
}

impl Random {
    /// In [0, 1), with 53 random bits.
    #[inline]
    pub fn unit(&self) -> f64 {
        let mut twister = self.twister.borrow_mut();
        (u64::from(twister.word() >> 5) << 26 | u64::from(twister.word() >> 6)) as f64 / (1u64 << 53) as f64
    }

    /// `count` is at most 64.
    #[inline]
    pub fn few_bits(&self, count: u32) -> u64 {
        let mut twister = self.twister.borrow_mut();
        match count {
            0 => 0,
            1..=32 => u64::from(twister.word() >> (32 - count)),
            _ => u64::from(twister.word()) | u64::from(twister.word() >> (64 - count)) << 32,
        }
    }

    fn bits(&self, count: i64) -> PyResult {
        match count {
            ..0 => raise!(ValueError, "Cannot convert negative int"),
            0..64 => Ok((self.few_bits(count as u32) as i64).into()),
            _ => {
                reserve(count as usize / 8, 2)?;
                let words = (0..count).step_by(32).map(|done| self.few_bits((count - done).min(32) as u32) as u32);
                Ok(BigInt::from(BigUint::new(words.collect())).into())
            }
        }
    }
}

fn entropy() -> PyResult<BigInt> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| Exc::OSError.raise(error.to_string()))?;
    Ok(BigInt::from_bytes_le(Sign::Plus, &bytes))
}

fn seed_number(seed: &Value, version: i64) -> PyResult<BigInt> {
    let stretch = |bytes: &[u8]| {
        if version != 2 {
            raise!(NotImplementedError, "seeding from text is supported only with version=2");
        }
        Ok(BigInt::from_bytes_be(Sign::Plus, &[bytes, &Sha512::digest(bytes)].concat()))
    };
    match (Int::of(seed), seed.as_str(), BytesLike::of(seed)) {
        _ if seed.is_none() => entropy(),
        _ if as_float(seed).is_some() => Ok((ops::hash(seed)? as u64).into()),
        (Some(int), ..) => Ok(int.big().into_owned()),
        (_, Some(text), _) => stretch(text.as_bytes()),
        (.., Some(bytes)) => stretch(&bytes),
        _ => raise!(TypeError, "The only supported seed types are:\nNone, int, float, str, bytes, and bytearray."),
    }
}

fn restore(vector: &Value) -> PyResult<Twister> {
    let Some(vector) = vector.cast::<Tuple>() else { raise!(TypeError, "state vector must be a tuple") };
    let numbers = vector.items().iter().map(to_i64).collect::<PyResult<Vec<_>>>()?;
    let Some((words, &[position])) = numbers.split_first_chunk::<BLOCK>() else {
        raise!(ValueError, "state vector is the wrong size")
    };
    if !(0..=BLOCK as i64).contains(&position) {
        raise!(ValueError, "invalid state");
    }
    let block = words.map(|word| temper(word as u32));
    Ok(Twister { engine: Mt::from(block), block, position: position as usize })
}

natives! { pub METHODS for "Random":
    #[new]
    fn new(.._args) -> Random {
        let twister = Twister::new(Mt::new(getrandom::u32().unwrap_or_default()));
        Random { twister: Plain(RefCell::new(twister.into())), spare_gauss: Cell::new(None) }
    }

    fn __init__(this: &Value, x: Value = Value::NONE) -> PyResult<()> {
        call_method(this, "seed", &[x]).map(drop)
    }

    /// Starts the sequence that belongs to a number or a text; with None, an unpredictable one.
    fn seed(this: &Random, a: Value = Value::NONE, version: i64 = 2) -> PyResult<()> {
        let mut key = seed_number(&a, version)?.magnitude().to_u32_digits();
        key.resize(key.len().max(1), 0);
        **this.twister.borrow_mut() = Twister::new(Mt::new_with_key(key));
        this.spare_gauss.set(None);
        Ok(())
    }

    /// A float from 0 up to, but not including, 1.
    fn random(this: &Random) -> f64 {
        this.unit()
    }

    /// An integer of k random bits.
    fn getrandbits(this: &Random, k: i64, /) -> PyResult {
        this.bits(k)
    }

    /// A value from which `setstate` can carry on the sequence.
    fn getstate(this: &Random) -> Value {
        let twister = this.twister.borrow();
        let number = |at| twister.block.get(at).map_or(twister.position.into(), |&output| untemper(output).into());
        Tuple::of([STATE_VERSION.into(), Tuple::from_fn(BLOCK + 1, number), this.spare_gauss.get().into()])
    }

    /// Goes back to what `getstate` returned.
    fn setstate(this: &Random, state: &Value) -> PyResult<()> {
        let [version, vector, spare_gauss] = ops::unpack_array(state)?;
        if version.small_int() != Some(STATE_VERSION) {
            let version = ops::str(&version)?;
            raise!(ValueError, "state with version {version} passed to Random.setstate() of version {STATE_VERSION}");
        }
        let twister = restore(&vector)?;
        **this.twister.borrow_mut() = twister;
        this.spare_gauss.set(as_float(&spare_gauss));
        Ok(())
    }
}
