//! `date`, and the methods that `datetime` inherits from it.

use jiff::civil;

use super::calendar::{self, CTIME, DAY, Micros, Zone, checked_date};
use super::delta::Delta;
use super::moment::Moment;
use super::{FORMATTED, ORDERED, define_limits, instance_of, invalid_iso};
use crate::runtime::import::import;
use crate::runtime::prelude::*;

/// The ordinal of 1 January 1970.
const EPOCH_ORDINAL: Micros = 719_163;

native_type! {
    #[py("date", module("datetime"), methods(&[ORDERED, FORMATTED, DATE]), prepare(prepare), subclassable, copy)]
    #[derive(Clone)]
    pub struct Date { pub day: Plain<civil::Date> }
}

fn prepare(class: &Obj<Class>) {
    define_limits(class, Date::new(civil::date(1, 1, 1)), Date::new(civil::Date::MAX), DAY);
    class.set_own("__radd__", class.lookup("__add__"));
    class.set_own("__str__", class.lookup("isoformat"));
    class.set_own("__replace__", class.lookup("replace"));
}

impl Date {
    pub fn new(day: civil::Date) -> Date {
        Date { day: Plain(day) }
    }

    fn shifted(this: &This<Date>, days: Micros) -> PyResult {
        let day = calendar::from_micros(calendar::to_micros(this.day.0.into()) + days * DAY)?.date();
        instance_of(this.value.class(), Date::new(day))
    }
}

/// A `date`, as its midnight, or a `datetime`.
pub struct Reading(pub civil::DateTime);

impl FromArg<'_> for Reading {
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        let reading = value.cast::<Date>().map(|date| date.day.0.into());
        reading
            .or_else(|| Some(*value.cast::<Moment>()?.reading))
            .map(Reading)
            .ok_or(Mismatch::Expected("datetime.date"))
    }
}

/// `class(year, month, day)`, which suits `datetime` too.
fn construct(class: &Obj<Class>, day: civil::Date) -> PyResult {
    call(&class.into(), &[day.year().into(), day.month().into(), day.day().into()].map(|field: i32| field.into()))
}

pub fn parse_iso(text: &str) -> Option<civil::Date> {
    text.parse().ok().filter(|day: &civil::Date| day.year() >= 1 && text.len() <= 10)
}

pub fn replaced(
    day: civil::Date,
    year: Option<i64>,
    month: Option<i64>,
    day_of_month: Option<i64>,
) -> PyResult<civil::Date> {
    checked_date(
        year.unwrap_or(day.year().into()),
        month.unwrap_or(day.month().into()),
        day_of_month.unwrap_or(day.day().into()),
    )
}

natives! { DATE for "date":
    #[new]
    fn new(year: i64, month: i64, day: i64) -> PyResult<Date> {
        checked_date(year, month, day).map(Date::new)
    }

    #[classmethod]
    fn today(class: &Value) -> PyResult {
        call_method(class, "fromtimestamp", &[calendar::to_seconds(calendar::now()).into()])
    }

    #[classmethod]
    fn fromtimestamp(class: &Obj<Class>, timestamp: f64, /) -> PyResult {
        let instant = calendar::from_seconds(timestamp)?;
        construct(class, calendar::from_micros(instant + Zone::local_at(instant)?.offset.unwrap_or(0))?.date())
    }

    #[classmethod]
    fn fromordinal(class: &Obj<Class>, ordinal: i64, /) -> PyResult {
        if ordinal < 1 {
            raise!(ValueError, "ordinal must be >= 1");
        }
        construct(class, calendar::from_micros((Micros::from(ordinal) - EPOCH_ORDINAL) * DAY)?.date())
    }

    #[classmethod]
    fn fromisoformat(class: &Obj<Class>, text: &str, /) -> PyResult {
        construct(class, parse_iso(text).ok_or_else(|| invalid_iso(text))?)
    }

    #[classmethod]
    fn strptime(class: &Obj<Class>, text: &str, format: &str, /) -> PyResult {
        construct(class, calendar::strptime(text, format)?.0.date())
    }

    #[getter]
    fn year(this: Reading) -> i32 {
        this.0.year().into()
    }

    #[getter]
    fn month(this: Reading) -> i32 {
        this.0.month().into()
    }

    #[getter]
    fn day(this: Reading) -> i32 {
        this.0.day().into()
    }

    /// Return the day of the week, from 0 for Monday.
    fn weekday(this: Reading) -> i32 {
        this.0.weekday().to_monday_zero_offset().into()
    }

    /// Return the day of the week, from 1 for Monday.
    fn isoweekday(this: Reading) -> i32 {
        this.0.weekday().to_monday_one_offset().into()
    }

    fn isocalendar(this: Reading) -> PyResult {
        let week = this.0.iso_week_date();
        let fields = [week.year().into(), week.week().into(), week.weekday().to_monday_one_offset().into()];
        call_method(&import("_records")?, "IsoCalendarDate", &[Tuple::of(fields.map(|field: i32| field.into()))])
    }

    fn toordinal(this: Reading) -> i64 {
        (calendar::to_micros(this.0).div_euclid(DAY) + EPOCH_ORDINAL) as i64
    }

    fn timetuple(this: Reading) -> PyResult {
        calendar::struct_time(this.0, Zone::default())
    }

    fn ctime(this: Reading) -> PyResult<String> {
        calendar::strftime(CTIME, this.0, &Zone::default())
    }

    fn strftime(this: Reading, format: &str) -> PyResult<String> {
        calendar::strftime(format, this.0, &Zone::default())
    }

    fn isoformat(this: Reading) -> String {
        this.0.date().to_string()
    }

    fn replace(this: This<Date>, year: Option<i64>, month: Option<i64>, day: Option<i64>) -> PyResult {
        instance_of(this.value.class(), Date::new(replaced(*this.day, year, month, day)?))
    }

    fn __repr__(this: This<Date>) -> String {
        format!("{}({}, {}, {})", this.value.type_name(), this.day.year(), this.day.month(), this.day.day())
    }

    fn __add__(this: This<Date>, other: &Value, /) -> PyResult {
        Delta::of(other).map_or(Ok(Value::NOT_IMPLEMENTED), |delta| Date::shifted(&this, delta.div_euclid(DAY)))
    }

    fn __sub__(this: This<Date>, other: &Value, /) -> PyResult {
        if let Some(other) = other.cast::<Date>() {
            return Delta::checked(this.day.duration_since(*other.day).as_micros());
        }
        Delta::of(other).map_or(Ok(Value::NOT_IMPLEMENTED), |delta| Date::shifted(&this, -delta.div_euclid(DAY)))
    }
}
