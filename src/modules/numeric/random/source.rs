//! Where the functions get their randomness: the twister itself, or a subclass's `random` and `getrandbits`.

use super::twister::Random;
use crate::runtime::numbers::{Int, to_f64, to_i64};
use crate::runtime::prelude::*;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub value: &'a Value,
    pub generator: &'a Random,
}

impl<'a> FromArg<'a> for Source<'a> {
    #[inline]
    fn from_arg(value: &'a Value) -> Result<Self, Mismatch> {
        Ok(Source { value, generator: FromArg::from_arg(value)? })
    }
}

impl Source<'_> {
    #[inline]
    fn is_plain(self) -> bool {
        self.value.exact::<Random>().is_some()
    }

    #[inline]
    pub fn unit(self) -> PyResult<f64> {
        if self.is_plain() {
            Ok(self.generator.unit())
        } else {
            tick().and_then(|()| to_f64(&call_method(self.value, "random", &[])?))
        }
    }

    /// Any of `0..count`, which is not empty.
    #[inline]
    pub fn position(self, count: usize) -> PyResult<usize> {
        if !self.is_plain() {
            return Ok(to_i64(&self.below(&count.into())?)? as usize % count);
        }
        loop {
            let drawn = self.generator.few_bits(usize::BITS - count.leading_zeros()) as usize;
            if drawn < count {
                return Ok(drawn);
            }
        }
    }

    /// The same, for a positive integer of any size.
    #[inline]
    pub fn below(self, limit: &Value) -> PyResult {
        match limit.small_int() {
            Some(count) if self.is_plain() => self.position(count as usize).map(Value::from),
            _ if self.has_only_floats() => self.below_from_floats(to_f64(limit)?),
            _ => loop {
                tick()?;
                let bits = Int::of(limit).map_or(0, Int::bit_length) as usize;
                let drawn = call_method(self.value, "getrandbits", &[bits.into()])?;
                if ops::test(OrderOp::Less, &drawn, limit)? {
                    return Ok(drawn);
                }
            },
        }
    }

    /// Whether a subclass replaces `random` and leaves `getrandbits` behind.
    fn has_only_floats(self) -> bool {
        let defines = |class: &Obj<Class>, name: &str| class.dict().get_name(name).is_some();
        let nearest = self.value.class().mro().find(|class| defines(class, "getrandbits") || defines(class, "random"));
        nearest.is_some_and(|class| !defines(class, "getrandbits"))
    }

    fn below_from_floats(self, limit: f64) -> PyResult {
        const SPAN: f64 = (1u64 << 53) as f64;
        if limit >= SPAN {
            return crate::runtime::numbers::truncate(self.unit()? * limit);
        }
        loop {
            // The top of the span is refused, since it would favour the small results.
            let drawn = (self.unit()? * SPAN).floor();
            if drawn < SPAN - SPAN % limit {
                return Ok((drawn.rem_euclid(limit) as i64).into());
            }
        }
    }
}
