//! The class `datetime`

use jiff::civil;

use super::calendar::{self, Micros, Zone, checked_date};
use super::date::{self, Date, Reading};
use super::delta::Delta;
use super::time::{LAST_TIME, OF_DAY, Time};
use super::zone::{self, ZoneArgument};
use super::{define_limits, instance_of, invalid_iso, rank};
use crate::runtime::prelude::*;
use crate::runtime::report::warn;

native_type! {
    #[py(
        "datetime", module("datetime"), base(class_of::<Date>), methods(&[OF_DAY, MOMENT]), prepare(prepare),
        subclassable, copy
    )]
    #[derive(Clone)]
    pub struct Moment { pub reading: Plain<civil::DateTime>, pub zone: Value, fold: bool }
}

fn prepare(class: &Obj<Class>) {
    let (least, most) = (civil::date(1, 1, 1).into(), civil::Date::MAX.to_datetime(LAST_TIME));
    define_limits(class, Moment::new(least, Value::NONE), Moment::new(most, Value::NONE), 1);
    class.set_own("__radd__", class.lookup("__add__"));
    class.set_own("__replace__", class.lookup("replace"));
}

impl Moment {
    fn new(reading: civil::DateTime, zone: Value) -> Moment {
        Moment { reading: Plain(reading), zone, fold: false }
    }

    fn combined(day: civil::Date, time: Time) -> Moment {
        Moment { reading: Plain(day.to_datetime(*time.clock)), zone: time.zone, fold: time.fold }
    }

    pub fn time(&self) -> Time {
        Time { clock: Plain(self.reading.time()), zone: self.zone.clone(), fold: self.fold }
    }

    /// What a zone's clock shows at an instant. With no zone, what the local clock shows.
    fn at(class: &Obj<Class>, instant: Micros, zone: Value) -> PyResult {
        let offset = if zone.is_none() { Zone::local_at(instant)?.offset.unwrap_or(0) } else { 0 };
        let moment = instance_of(class, Moment::new(calendar::from_micros(instant + offset)?, zone.clone()))?;
        if zone.is_none() { Ok(moment) } else { zone::ask(&zone, "fromutc", &moment) }
    }

    fn naive_utc(class: &Obj<Class>, instant: Micros, method: &str) -> PyResult {
        let advice =
            format!("datetime.datetime.{method}() is deprecated; pass datetime.UTC to now() or fromtimestamp()");
        warn(Exc::DeprecationWarning, &advice)?;
        instance_of(class, Moment::new(calendar::from_micros(instant)?, Value::NONE))
    }
}

impl This<'_, Moment> {
    fn instant(&self) -> PyResult<Micros> {
        match rank(self.value)? {
            Some((instant, true)) => Ok(instant),
            _ => calendar::local_instant(*self.reading, self.fold),
        }
    }

    fn shifted(&self, micros: Micros) -> PyResult {
        let reading = calendar::from_micros(calendar::to_micros(*self.reading) + micros)?;
        instance_of(self.value.class(), Moment::new(reading, self.zone.clone()))
    }

    fn iso(&self, separator: &str, timespec: &str) -> PyResult<String> {
        let time = self.time().iso(timespec, zone::offset_of(&self.zone, self.value)?)?;
        Ok(format!("{}{separator}{time}", self.reading.date()))
    }
}

fn parse_iso(text: &str) -> Option<Moment> {
    let (day, rest) = text.split_at_checked(if text.get(4..5) == Some("-") { 10 } else { 8 })?;
    let mut rest = rest.chars();
    let time =
        if rest.next().is_some() { Time::parse_iso(rest.as_str())? } else { Time::naive(civil::Time::midnight()) };
    Some(Moment::combined(date::parse_iso(day)?, time))
}

natives! { MOMENT for "datetime":
    #[new]
    fn new(
        year: i64, month: i64, day: i64, hour: Option<i64>, minute: Option<i64>, second: Option<i64>,
        microsecond: Option<i64>, tzinfo: Option<ZoneArgument>, *, fold: Option<i64>
    ) -> PyResult<Moment> {
        let (day, midnight) = (checked_date(year, month, day)?, Time::naive(civil::Time::midnight()));
        Ok(Moment::combined(day, midnight.with([hour, minute, second, microsecond], tzinfo, fold)?))
    }

    /// Return the present, in the zone tz or else on the local clock.
    #[classmethod]
    fn now(class: &Obj<Class>, tz: ZoneArgument) -> PyResult {
        Moment::at(class, calendar::now(), tz.0)
    }

    #[classmethod]
    fn fromtimestamp(class: &Obj<Class>, timestamp: f64, tz: ZoneArgument) -> PyResult {
        Moment::at(class, calendar::from_seconds(timestamp)?, tz.0)
    }

    #[classmethod]
    fn utcnow(class: &Obj<Class>) -> PyResult {
        Moment::naive_utc(class, calendar::now(), "utcnow")
    }

    #[classmethod]
    fn utcfromtimestamp(class: &Obj<Class>, timestamp: f64, /) -> PyResult {
        Moment::naive_utc(class, calendar::from_seconds(timestamp)?, "utcfromtimestamp")
    }

    #[classmethod]
    fn combine(class: &Obj<Class>, date: Reading, time: &Time, tzinfo: Option<ZoneArgument>) -> PyResult {
        instance_of(class, Moment::combined(date.0.date(), time.with([None; 4], tzinfo, None)?))
    }

    #[classmethod]
    fn fromisoformat(class: &Obj<Class>, text: &str, /) -> PyResult {
        instance_of(class, parse_iso(text).ok_or_else(|| invalid_iso(text))?)
    }

    #[classmethod]
    fn strptime(class: &Obj<Class>, text: &str, format: &str, /) -> PyResult {
        let (reading, offset) = calendar::strptime(text, format)?;
        instance_of(class, Moment::new(reading, zone::fixed(offset, None)))
    }

    fn date(this: &Moment) -> Date {
        Date::new(this.reading.date())
    }

    fn time(this: &Moment) -> Time {
        Time { zone: Value::NONE, ..this.time() }
    }

    fn timetz(this: &Moment) -> Time {
        this.time()
    }

    /// Return the seconds since the start of 1970 in UTC.
    fn timestamp(this: This<Moment>) -> PyResult<f64> {
        this.instant().map(calendar::to_seconds)
    }

    fn astimezone(this: This<Moment>, tz: ZoneArgument) -> PyResult {
        let instant = this.instant()?;
        let local = || Zone::local_at(instant).map(|local| zone::fixed(local.offset, local.name.as_deref()));
        Moment::at(this.value.class(), instant, if tz.0.is_none() { local()? } else { tz.0 })
    }

    fn replace(
        this: This<Moment>, year: Option<i64>, month: Option<i64>, day: Option<i64>, hour: Option<i64>,
        minute: Option<i64>, second: Option<i64>, microsecond: Option<i64>, tzinfo: Option<ZoneArgument>,
        *, fold: Option<i64>
    ) -> PyResult {
        let day = date::replaced(this.reading.date(), year, month, day)?;
        let time = this.time().with([hour, minute, second, microsecond], tzinfo, fold)?;
        instance_of(this.value.class(), Moment::combined(day, time))
    }

    fn isoformat(this: This<Moment>, sep: &str = "T", timespec: &str = "auto") -> PyResult<String> {
        this.iso(sep, timespec)
    }

    fn __str__(this: This<Moment>) -> PyResult<String> {
        this.iso(" ", "auto")
    }

    fn __repr__(this: This<Moment>) -> PyResult<String> {
        let (class, day) = (this.value.type_name(), this.reading.date());
        Ok(format!("{class}({}, {}, {}, {})", day.year(), day.month(), day.day(), this.time().arguments()?))
    }

    fn __add__(this: This<Moment>, other: &Value, /) -> PyResult {
        Delta::of(other).map_or(Ok(Value::NOT_IMPLEMENTED), |delta| this.shifted(delta))
    }

    fn __sub__(this: This<Moment>, other: &Value, /) -> PyResult {
        match other.cast::<Moment>() {
            None => Delta::of(other).map_or(Ok(Value::NOT_IMPLEMENTED), |delta| this.shifted(-delta)),
            Some(other) if other.zone.is(&this.zone) => {
                Delta::checked(this.reading.duration_since(*other.reading).as_micros())
            }
            Some(_) => match rank(this.value)?.zip(rank(other)?) {
                Some((later, earlier)) if later.1 == earlier.1 => Delta::checked(later.0 - earlier.0),
                _ => raise!(TypeError, "can't subtract offset-naive and offset-aware datetimes"),
            },
        }
    }
}
