//! What `time` and `datetime` share: the local zone, `strftime` and `strptime`.

use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::runtime::clock;
use crate::runtime::import::import;
use crate::runtime::prelude::*;

/// A length of time, an offset from UTC, or a time since 1970.
pub type Micros = i128;

pub const SECOND: Micros = 1_000_000;
pub const MINUTE: Micros = 60 * SECOND;
pub const HOUR: Micros = 60 * MINUTE;
pub const DAY: Micros = 24 * HOUR;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// A zone as it is at one moment.
#[derive(Clone, Default)]
pub struct Zone {
    pub offset: Option<Micros>,
    pub name: Option<String>,
    pub is_dst: Option<bool>,
}

impl Zone {
    pub fn utc() -> Zone {
        Zone { offset: Some(0), name: Some("UTC".to_owned()), is_dst: Some(false) }
    }

    pub fn local_at(instant: Micros) -> PyResult<Zone> {
        let zone = local_zone();
        let timestamp = i64::try_from(instant).ok().and_then(|micros| Timestamp::from_microsecond(micros).ok());
        let info = zone.to_offset_info(timestamp.ok_or_else(out_of_range)?);
        let offset = Some(Micros::from(info.offset().seconds()) * SECOND);
        Ok(Zone { offset, name: Some(info.abbreviation().to_owned()), is_dst: Some(info.dst().is_dst()) })
    }
}

/// Simulated time is the same everywhere.
fn local_zone() -> TimeZone {
    if clock::is_virtual() { TimeZone::UTC } else { TimeZone::system() }
}

pub fn out_of_range() -> Raised {
    Exc::OverflowError.raise("date value out of range")
}

pub fn now() -> Micros {
    clock::since_epoch().as_micros() as Micros
}

pub fn from_seconds(seconds: f64) -> PyResult<Micros> {
    if seconds.is_nan() {
        raise!(ValueError, "Invalid value NaN (not a number)");
    }
    if seconds.abs() > 1e18 {
        raise!(OverflowError, "timestamp out of range for platform time_t");
    }
    Ok(seconds.trunc() as Micros * SECOND + (seconds.fract() * 1e6).round_ties_even() as Micros)
}

pub fn to_seconds(micros: Micros) -> f64 {
    micros as f64 / 1e6
}

/// The time from the start of 1970 to a reading of the same clock.
pub fn to_micros(reading: DateTime) -> Micros {
    reading.duration_since(EPOCH).as_micros()
}

pub fn from_micros(micros: Micros) -> PyResult<DateTime> {
    let reading = i64::try_from(micros).ok().and_then(|it| EPOCH.checked_add(SignedDuration::from_micros(it)).ok());
    reading.filter(|reading| reading.year() >= 1).ok_or_else(out_of_range)
}

/// The instant at which the local clock shows `reading`. If it does so twice, `fold` picks the second.
pub fn local_instant(reading: DateTime, fold: bool) -> PyResult<Micros> {
    let choices = local_zone().to_ambiguous_timestamp(reading);
    let instant = if fold { choices.later() } else { choices.compatible() };
    instant.map(|instant| instant.as_microsecond().into()).map_err(|_| out_of_range())
}

/// Such as `+08:00`.
pub fn show_offset(offset: Option<Micros>, separator: &str) -> String {
    let Some(offset) = offset else { return String::new() };
    let (sign, size) = (if offset < 0 { '-' } else { '+' }, offset.abs());
    let mut shown = format!("{sign}{:02}{separator}{:02}", size / HOUR, size % HOUR / MINUTE);
    if size % MINUTE != 0 {
        shown += &format!("{separator}{:02}", size % MINUTE / SECOND);
    }
    if size % SECOND != 0 {
        shown += &format!(".{:06}", size % SECOND);
    }
    shown
}

pub const CTIME: &str = "%a %b %e %H:%M:%S %Y";

pub fn strftime(format: &str, reading: DateTime, zone: &Zone) -> PyResult<String> {
    // jiff does the directives that Python leaves to the C library.
    let (mut prepared, mut rest) = (String::new(), format);
    while let Some((before, after)) = rest.split_once('%') {
        let (replacement, length) = match after.as_bytes() {
            [b'f', ..] => (format!("{:06}", reading.subsec_nanosecond() / 1000), 1),
            [b'z', ..] => (show_offset(zone.offset, ""), 1),
            [b':', b'z', ..] => (show_offset(zone.offset, ":"), 2),
            [b'Z', ..] => (zone.name.as_deref().unwrap_or_default().replace('%', "%%"), 1),
            [b's', ..] => (local_instant(reading, false)?.div_euclid(SECOND).to_string(), 1),
            [b'%', ..] => ("%%".to_owned(), 1),
            [next, ..] if next.is_ascii() => ("%".to_owned(), 0),
            _ => ("%%".to_owned(), 0),
        };
        prepared.extend([before, &replacement]);
        rest = &after[length..];
    }
    let config = Config::new().custom(PosixCustom::new()).lenient(true);
    let shown = BrokenDownTime::from(reading).to_string_with_config(&config, prepared + rest);
    shown.map_err(|_| Exc::ValueError.raise("Invalid format string"))
}

/// The reading, and its offset from UTC if the text has one.
pub fn strptime(text: &str, format: &str) -> PyResult<(DateTime, Option<Micros>)> {
    // Python's `%z` takes each of these spellings.
    let spellings = [("%z", None), ("%:z", None), ("Z", Some(0))];
    let zone_name = if text.contains("GMT") { "GMT" } else { "UTC" };
    let parsed = spellings.into_iter().find_map(|(spelling, offset)| {
        let format = format.replace("%z", spelling).replace("%Z", zone_name);
        let (fields, used) = BrokenDownTime::parse_prefix(format, text).ok()?;
        Some((fields, used, offset))
    });
    let Some((fields, used, offset)) = parsed else {
        raise!(
            ValueError,
            "time data {} does not match format {}",
            ops::repr(&text.into())?,
            ops::repr(&format.into())?
        );
    };
    if let Some(rest) = text.get(used..).filter(|rest| !rest.is_empty()) {
        raise!(ValueError, "unconverted data remains: {rest}");
    }
    let date = match fields.to_date() {
        Ok(date) => date,
        Err(_) => {
            let (month, day) = (fields.month().unwrap_or(1), fields.day().unwrap_or(1));
            checked_date(fields.year().unwrap_or(1900).into(), month.into(), day.into())?
        }
    };
    let [hour, minute, second] = [fields.hour(), fields.minute(), fields.second()].map(|field| field.unwrap_or(0));
    let reading = date.at(hour, minute, second, fields.subsec_nanosecond().unwrap_or(0) / 1000 * 1000);
    Ok((reading, offset.or(fields.offset().map(|offset| Micros::from(offset.seconds()) * SECOND))))
}

pub fn in_range(name: &str, value: i64, least: i64, most: i64) -> PyResult<i64> {
    if !(least..=most).contains(&value) {
        raise!(ValueError, "{name} must be in {least}..{most}, not {value}");
    }
    Ok(value)
}

pub fn checked_date(year: i64, month: i64, day: i64) -> PyResult<Date> {
    let first = jiff::civil::date(in_range("year", year, 1, 9999)? as i16, in_range("month", month, 1, 12)? as i8, 1);
    let last = first.days_in_month();
    if !(1..=last.into()).contains(&day) {
        raise!(ValueError, "day {day} must be in range 1..{last} for month {month} in year {year}");
    }
    Ok(jiff::civil::date(first.year(), first.month(), day as i8))
}

pub fn struct_time(reading: DateTime, zone: Zone) -> PyResult {
    let weekday = reading.weekday().to_monday_zero_offset();
    let small = [reading.month(), reading.day(), reading.hour(), reading.minute(), reading.second(), weekday];
    let mut fields = vec![i32::from(reading.year())];
    fields.extend(small.map(i32::from));
    fields.extend([reading.day_of_year().into(), zone.is_dst.map_or(-1, i32::from)]);
    let extra = [zone.name.into(), zone.offset.map(|offset| (offset / SECOND) as i64).into()];
    let fields: Vec<Value> = fields.into_iter().map(Value::from).chain(extra).collect();
    call_method(&import("_records")?, "struct_time", &[fields.into()])
}
