//! `time`

use std::time::Duration;

use jiff::civil::DateTime;

use super::calendar::{self, CTIME, DAY, HOUR, MINUTE, Micros, SECOND, Zone};
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::{clock, numbers};

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    lazy: &[(&["struct_time", "timezone", "altzone", "daylight", "tzname"], "_records")],
    ..ModuleDef::named("time")
};

fn nanoseconds(length: Duration) -> i64 {
    length.as_nanos().try_into().unwrap_or(i64::MAX)
}

fn instant(seconds: Option<f64>) -> PyResult<Micros> {
    seconds.map_or_else(|| Ok(calendar::now()), |seconds| calendar::from_seconds(seconds.floor()))
}

fn local_reading(seconds: Option<f64>) -> PyResult<(DateTime, Zone)> {
    let instant = instant(seconds)?;
    let zone = Zone::local_at(instant)?;
    Ok((calendar::from_micros(instant + zone.offset.unwrap_or(0))?, zone))
}

/// Fields that overflow are carried, as `mktime` does.
fn reading_of(tuple: &Value) -> PyResult<DateTime> {
    let Some(fields) = tuple.cast::<Tuple>().map(|tuple| tuple.items()).filter(|fields| fields.len() == 9) else {
        raise!(TypeError, "Tuple or struct_time argument required");
    };
    let field = |at: usize| numbers::to_i64(&fields[at]).map(Micros::from);
    let months = field(0)? * 12 + field(1)? - 1;
    let year = months.div_euclid(12).clamp(0, 10_000) as i64;
    let first = calendar::checked_date(year, months.rem_euclid(12) as i64 + 1, 1)?;
    let rest = (field(2)? - 1) * DAY + field(3)? * HOUR + field(4)? * MINUTE + field(5)? * SECOND;
    calendar::from_micros(calendar::to_micros(first.into()) + rest)
}

fn show(format: &str, tuple: Option<&Value>) -> PyResult<String> {
    let (reading, zone) = match tuple {
        None => local_reading(None)?,
        Some(tuple) => {
            let offset = find_attr(tuple, "tm_gmtoff")?.and_then(|offset| offset.small_int());
            let name = find_attr(tuple, "tm_zone")?.and_then(|name| name.as_str().map(str::to_owned));
            (
                reading_of(tuple)?,
                Zone { offset: offset.map(|offset| Micros::from(offset) * SECOND), name, is_dst: None },
            )
        }
    };
    calendar::strftime(format, reading, &zone)
}

natives! { FUNCTIONS for "time":
    /// Return the seconds since the start of 1970.
    fn time() -> f64 {
        clock::since_epoch().as_secs_f64()
    }

    fn time_ns() -> i64 {
        nanoseconds(clock::since_epoch())
    }

    /// Return the seconds on a clock that never goes back.
    fn monotonic() -> f64 {
        clock::monotonic()
    }

    fn monotonic_ns() -> i64 {
        nanoseconds(clock::elapsed())
    }

    /// Return the seconds on the most precise clock, for timing code.
    fn perf_counter() -> f64 {
        clock::monotonic()
    }

    fn perf_counter_ns() -> i64 {
        nanoseconds(clock::elapsed())
    }

    /// Return the processor time that the program has used, in seconds.
    fn process_time() -> f64 {
        clock::processor_time().as_secs_f64()
    }

    fn process_time_ns() -> i64 {
        nanoseconds(clock::processor_time())
    }

    /// Wait for a number of seconds.
    fn sleep(seconds: &Value, /) -> PyResult<()> {
        let Some(length) = crate::runtime::error::unless(Exc::TypeError, numbers::to_f64(seconds))? else {
            raise!(TypeError, "'{}' object cannot be interpreted as an integer or float", seconds.type_name());
        };
        calendar::from_seconds(length)?;
        if length < 0.0 {
            raise!(ValueError, "sleep length must be non-negative");
        }
        clock::sleep(length)
    }

    /// Break a time, or the present, into its fields in the local zone.
    fn localtime(seconds: OrNone<f64>, /) -> PyResult {
        let (reading, zone) = local_reading(seconds.0)?;
        calendar::struct_time(reading, zone)
    }

    /// Break a time, or the present, into its fields in UTC.
    fn gmtime(seconds: OrNone<f64>, /) -> PyResult {
        calendar::struct_time(calendar::from_micros(instant(seconds.0)?)?, Zone::utc())
    }

    /// The inverse of localtime().
    fn mktime(tuple: &Value, /) -> PyResult<f64> {
        calendar::local_instant(reading_of(tuple)?, false).map(calendar::to_seconds)
    }

    fn ctime(seconds: OrNone<f64>, /) -> PyResult<String> {
        let (reading, zone) = local_reading(seconds.0)?;
        calendar::strftime(CTIME, reading, &zone)
    }

    fn asctime(tuple: Option<&Value>, /) -> PyResult<String> {
        show(CTIME, tuple)
    }

    /// Format a struct_time, or the present.
    fn strftime(format: &str, tuple: Option<&Value>, /) -> PyResult<String> {
        show(format, tuple)
    }

    /// Read a struct_time from text.
    fn strptime(text: &str, format: &str = "%a %b %d %H:%M:%S %Y", /) -> PyResult {
        let (reading, offset) = calendar::strptime(text, format)?;
        calendar::struct_time(reading, Zone { offset, ..Zone::default() })
    }
}
