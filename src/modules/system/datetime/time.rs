//! `time`, and the methods that `datetime` has in common with it.

use jiff::civil;

use super::calendar::{self, Micros, in_range, show_offset};
use super::moment::Moment;
use super::zone::{self, ZoneArgument};
use super::{FORMATTED, ORDERED, define_limits, instance_of, invalid_iso};
use crate::runtime::prelude::*;

native_type! {
    #[py(
        "time", module("datetime"), methods(&[ORDERED, FORMATTED, OF_DAY, TIME]), prepare(prepare), subclassable, copy
    )]
    #[derive(Clone)]
    pub struct Time { pub clock: Plain<civil::Time>, pub zone: Value, pub fold: bool }
}

pub const LAST_TIME: civil::Time = civil::time(23, 59, 59, 999_999_000);

fn prepare(class: &Obj<Class>) {
    define_limits(class, Time::naive(civil::Time::midnight()), Time::naive(LAST_TIME), 1);
    class.set_own("__str__", class.lookup("isoformat"));
    class.set_own("__replace__", class.lookup("replace"));
}

/// The hour, minute, second and microsecond, where they were given.
pub type Fields = [Option<i64>; 4];

impl Time {
    pub fn naive(clock: civil::Time) -> Time {
        Time { clock: Plain(clock), zone: Value::NONE, fold: false }
    }

    pub fn on_default_day(&self) -> civil::DateTime {
        self.clock.on(1900, 1, 1)
    }

    fn fields(&self) -> [i64; 4] {
        let clock = *self.clock;
        [clock.hour().into(), clock.minute().into(), clock.second().into(), (clock.subsec_nanosecond() / 1000).into()]
    }

    pub fn with(&self, given: Fields, zone: Option<ZoneArgument>, fold: Option<i64>) -> PyResult<Time> {
        let field = |at: usize, name, most| in_range(name, given[at].unwrap_or(self.fields()[at]), 0, most);
        let (hour, minute, second) = (field(0, "hour", 23)?, field(1, "minute", 59)?, field(2, "second", 59)?);
        let clock =
            civil::time(hour as i8, minute as i8, second as i8, field(3, "microsecond", 999_999)? as i32 * 1000);
        if let Some(fold) = fold.filter(|fold| !matches!(fold, 0 | 1)) {
            raise!(ValueError, "fold must be either 0 or 1, not {fold}");
        }
        let zone = zone.map_or_else(|| self.zone.clone(), |zone| zone.0);
        Ok(Time { clock: Plain(clock), zone, fold: fold.map_or(self.fold, |fold| fold == 1) })
    }

    pub fn parse_iso(text: &str) -> Option<Time> {
        let parse = |text: &str| text.parse::<civil::Time>().ok().filter(|_| !text.contains(['+', '-', '[']));
        let (clock, offset) = text.split_at(text.find(['+', '-', 'Z']).unwrap_or(text.len()));
        let offset = match offset.split_at_checked(1) {
            None => None,
            Some(("Z", rest)) => Some(rest.is_empty().then_some(0)?),
            Some((sign, size)) => {
                let size = parse(size)?.duration_since(civil::Time::midnight()).as_micros();
                Some(if sign == "-" { -size } else { size })
            }
        };
        let clock = parse(clock)?;
        let clock = clock.with().nanosecond(0).build().ok()?;
        Some(Time { zone: zone::fixed(offset, None), ..Time::naive(clock) })
    }

    pub fn iso(&self, timespec: &str, offset: Option<Micros>) -> PyResult<String> {
        let [hour, minute, second, micros] = self.fields();
        let length = match timespec {
            "hours" => 2,
            "minutes" => 5,
            "seconds" => 8,
            "auto" if micros == 0 => 8,
            "milliseconds" => 12,
            "microseconds" | "auto" => 15,
            _ => raise!(ValueError, "Unknown timespec value"),
        };
        Ok(format!("{hour:02}:{minute:02}:{second:02}.{micros:06}")[..length].to_owned() + &show_offset(offset, ":"))
    }

    /// As the constructor takes them.
    pub fn arguments(&self) -> PyResult<String> {
        let fields = self.fields();
        let count = fields.iter().rposition(|&field| field != 0).map_or(0, |last| last + 1).max(2);
        let mut shown: Vec<_> = fields[..count].iter().map(i64::to_string).collect();
        if !self.zone.is_none() {
            shown.push(format!("tzinfo={}", ops::repr(&self.zone)?));
        }
        shown.extend(self.fold.then(|| "fold=1".to_owned()));
        Ok(shown.join(", "))
    }
}

/// A `time`, or a `datetime`'s.
struct OfDay {
    time: Time,
    /// What its zone is asked about: the `datetime`, or `None`.
    moment: Value,
}

impl FromArg<'_> for OfDay {
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        if let Some(moment) = value.cast::<Moment>() {
            return Ok(OfDay { time: moment.time(), moment: value.clone() });
        }
        Ok(OfDay { time: <&Time>::from_arg(value)?.clone(), moment: Value::NONE })
    }
}

natives! { pub OF_DAY for "time":
    #[getter]
    fn hour(this: OfDay) -> i64 {
        this.time.fields()[0]
    }

    #[getter]
    fn minute(this: OfDay) -> i64 {
        this.time.fields()[1]
    }

    #[getter]
    fn second(this: OfDay) -> i64 {
        this.time.fields()[2]
    }

    #[getter]
    fn microsecond(this: OfDay) -> i64 {
        this.time.fields()[3]
    }

    #[getter]
    fn tzinfo(this: OfDay) -> Value {
        this.time.zone
    }

    #[getter]
    fn fold(this: OfDay) -> i32 {
        this.time.fold.into()
    }

    fn utcoffset(this: OfDay) -> PyResult {
        zone::ask(&this.time.zone, "utcoffset", &this.moment)
    }

    fn dst(this: OfDay) -> PyResult {
        zone::ask(&this.time.zone, "dst", &this.moment)
    }

    fn tzname(this: OfDay) -> PyResult {
        zone::ask(&this.time.zone, "tzname", &this.moment)
    }

    fn strftime(this: OfDay, format: &str) -> PyResult<String> {
        let reading = this.moment.cast::<Moment>().map_or_else(|| this.time.on_default_day(), |moment| *moment.reading);
        calendar::strftime(format, reading, &zone::for_format(&this.time.zone, &this.moment, format)?)
    }
}

natives! { TIME for "time":
    #[new]
    fn new(
        hour: Option<i64>, minute: Option<i64>, second: Option<i64>, microsecond: Option<i64>,
        tzinfo: Option<ZoneArgument>, *, fold: Option<i64>
    ) -> PyResult<Time> {
        Time::naive(civil::Time::midnight()).with([hour, minute, second, microsecond], tzinfo, fold)
    }

    #[classmethod]
    fn fromisoformat(class: &Obj<Class>, text: &str, /) -> PyResult {
        instance_of(class, Time::parse_iso(text).ok_or_else(|| invalid_iso(text))?)
    }

    fn replace(
        this: This<Time>, hour: Option<i64>, minute: Option<i64>, second: Option<i64>, microsecond: Option<i64>,
        tzinfo: Option<ZoneArgument>, *, fold: Option<i64>
    ) -> PyResult {
        instance_of(this.value.class(), this.with([hour, minute, second, microsecond], tzinfo, fold)?)
    }

    fn isoformat(this: &Time, timespec: &str = "auto") -> PyResult<String> {
        this.iso(timespec, zone::offset_of(&this.zone, &Value::NONE)?)
    }

    fn __repr__(this: This<Time>) -> PyResult<String> {
        Ok(format!("{}({})", this.value.type_name(), this.arguments()?))
    }
}
