//! `timedelta`

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::calendar::{DAY, HOUR, MINUTE, Micros, SECOND, to_seconds};
use super::{ORDERED, define_limits};
use crate::runtime::numbers::{BigInteger, to_i64};
use crate::runtime::prelude::*;

const MOST_DAYS: Micros = 999_999_999;

native_type! {
    /// The length is kept as bytes, because the heap aligns objects only to words.
    #[py("timedelta", module("datetime"), methods(&[ORDERED, DELTA]), prepare(prepare), subclassable, copy)]
    #[derive(Clone)]
    pub struct Delta { bytes: Plain<[u8; size_of::<Micros>()]> }
}

fn prepare(class: &Obj<Class>) {
    define_limits(class, Delta::unchecked(-MOST_DAYS * DAY), Delta::unchecked((MOST_DAYS + 1) * DAY - 1), 1);
    class.set_own("__radd__", class.lookup("__add__"));
    class.set_own("__rmul__", class.lookup("__mul__"));
}

impl Delta {
    pub fn unchecked(micros: Micros) -> Delta {
        Delta { bytes: Plain(micros.to_le_bytes()) }
    }

    fn micros(&self) -> Micros {
        Micros::from_le_bytes(*self.bytes)
    }

    pub fn checked(micros: Micros) -> PyResult {
        let days = micros.div_euclid(DAY);
        if days.abs() > MOST_DAYS {
            raise!(OverflowError, "days={days}; must have magnitude <= {MOST_DAYS}");
        }
        Ok(Delta::unchecked(micros).into())
    }

    pub fn of(value: &Value) -> Option<Micros> {
        value.cast::<Delta>().map(|delta| delta.micros())
    }

    /// Days, seconds and microseconds. Only the days can be negative.
    fn parts(&self) -> [i64; 3] {
        let (days, rest) = self.micros().div_mod_floor(&DAY);
        [days, rest / SECOND, rest % SECOND].map(|part| part as i64)
    }

    fn divided_by(&self, divisor: Micros) -> PyResult<(Micros, Micros)> {
        if divisor == 0 {
            raise!(ZeroDivisionError, "division by zero");
        }
        Ok(self.micros().div_mod_floor(&divisor))
    }

    /// Multiplied or divided by a number, exactly, then rounded to the even microsecond.
    fn scaled(&self, number: &Value, divides: bool) -> PyResult {
        if integer(number)?.is_none() && number.native().exact_float().is_none() {
            return Ok(Value::NOT_IMPLEMENTED);
        }
        let big = |part: Value| {
            part.cast::<BigInteger>().map_or_else(|| to_i64(&part).map(BigInt::from), |it| Ok(it.value.clone()))
        };
        let [top, bottom] = ops::unpack_array(&call_method(number, "as_integer_ratio", &[])?)?.map(big);
        let (top, bottom) = if divides { (bottom?, top?) } else { (top?, bottom?) };
        if bottom == BigInt::ZERO {
            raise!(ZeroDivisionError, "division by zero");
        }
        let (floor, rest) = (top * self.micros()).div_mod_floor(&bottom);
        let rounds_up = (rest.magnitude() * 2u8 + u8::from(floor.is_odd())) > *bottom.magnitude();
        Delta::checked((floor + u8::from(rounds_up)).to_i128().unwrap_or(Micros::MAX))
    }
}

fn integer(value: &Value) -> PyResult<Option<Micros>> {
    value.is_instance(class_of::<BigInteger>()).then(|| to_i64(value).map(Micros::from)).transpose()
}

fn with_other(other: &Value, result: impl FnOnce(Micros) -> PyResult) -> PyResult {
    Delta::of(other).map_or(Ok(Value::NOT_IMPLEMENTED), result)
}

natives! { DELTA for "timedelta":
    #[new]
    fn new(
        days: Option<&Value>, seconds: Option<&Value>, microseconds: Option<&Value>, milliseconds: Option<&Value>,
        minutes: Option<&Value>, hours: Option<&Value>, weeks: Option<&Value>
    ) -> PyResult {
        let components = [
            ("days", days, DAY), ("seconds", seconds, SECOND), ("microseconds", microseconds, 1),
            ("milliseconds", milliseconds, 1000), ("minutes", minutes, MINUTE), ("hours", hours, HOUR),
            ("weeks", weeks, 7 * DAY),
        ];
        let (mut whole, mut fraction) = (0, 0.0);
        for (name, count, unit) in components {
            let Some(count) = count else { continue };
            if let Some(float) = count.native().exact_float() {
                whole += Micros::from(to_i64(&call_method(count, "__trunc__", &[])?)?) * unit;
                let part = float.fract() * unit as f64;
                whole += part.trunc() as Micros;
                fraction += part.fract();
            } else if let Some(count) = integer(count)? {
                whole += count * unit;
            } else {
                raise!(TypeError, "unsupported type for timedelta {name} component: {}", count.type_name());
            }
        }
        let odd = whole & 1;
        Delta::checked(whole - odd + (fraction + odd as f64).round_ties_even() as Micros)
    }

    #[getter]
    fn days(this: &Delta) -> i64 {
        this.parts()[0]
    }

    #[getter]
    fn seconds(this: &Delta) -> i64 {
        this.parts()[1]
    }

    #[getter]
    fn microseconds(this: &Delta) -> i64 {
        this.parts()[2]
    }

    /// Return the whole length in seconds.
    fn total_seconds(this: &Delta) -> f64 {
        to_seconds(this.micros())
    }

    fn __repr__(this: This<Delta>) -> String {
        let parts = ["days", "seconds", "microseconds"].into_iter().zip(this.parts()).filter(|&(_, count)| count != 0);
        let parts: Vec<_> = parts.map(|(name, count)| format!("{name}={count}")).collect();
        format!("{}({})", this.value.type_name(), if parts.is_empty() { "0".to_owned() } else { parts.join(", ") })
    }

    fn __str__(this: &Delta) -> String {
        let [days, seconds, micros] = this.parts();
        let days = match days {
            0 => String::new(),
            1 | -1 => format!("{days} day, "),
            _ => format!("{days} days, "),
        };
        let fraction = if micros == 0 { String::new() } else { format!(".{micros:06}") };
        format!("{days}{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    fn __bool__(this: &Delta) -> bool {
        this.micros() != 0
    }

    fn __pos__(this: &Delta) -> Delta {
        this.clone()
    }

    fn __neg__(this: &Delta) -> PyResult {
        Delta::checked(-this.micros())
    }

    fn __abs__(this: &Delta) -> PyResult {
        Delta::checked(this.micros().abs())
    }

    fn __add__(this: &Delta, other: &Value, /) -> PyResult {
        with_other(other, |other| Delta::checked(this.micros() + other))
    }

    fn __sub__(this: &Delta, other: &Value, /) -> PyResult {
        with_other(other, |other| Delta::checked(this.micros() - other))
    }

    fn __mul__(this: &Delta, other: &Value, /) -> PyResult {
        match integer(other)? {
            Some(factor) => Delta::checked(this.micros().saturating_mul(factor)),
            None => this.scaled(other, false),
        }
    }

    fn __truediv__(this: &Delta, other: &Value, /) -> PyResult {
        match Delta::of(other) {
            Some(other) => {
                let [left, right] = [this.micros(), other].map(|micros| Value::from(BigInt::from(micros)));
                ops::binary(BinaryOp::TrueDivide, &left, &right)
            }
            None => this.scaled(other, true),
        }
    }

    fn __floordiv__(this: &Delta, other: &Value, /) -> PyResult {
        match integer(other)? {
            Some(divisor) => Delta::checked(this.divided_by(divisor)?.0),
            None => with_other(other, |other| Ok(BigInt::from(this.divided_by(other)?.0).into())),
        }
    }

    fn __mod__(this: &Delta, other: &Value, /) -> PyResult {
        with_other(other, |other| Delta::checked(this.divided_by(other)?.1))
    }

    fn __divmod__(this: &Delta, other: &Value, /) -> PyResult {
        with_other(other, |other| {
            let (times, rest) = this.divided_by(other)?;
            Ok((BigInt::from(times), Delta::unchecked(rest)).into())
        })
    }
}
