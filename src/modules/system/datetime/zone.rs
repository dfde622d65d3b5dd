//! `tzinfo` and `timezone`

use super::calendar::{DAY, Micros, Zone, show_offset};
use super::delta::Delta;
use super::moment::Moment;
use crate::runtime::prelude::*;

native_type! {
    #[py("tzinfo", module("datetime"), methods(&[TZINFO]), subclassable, copy)]
    #[derive(Clone)]
    pub struct TzInfo {}
}

native_type! {
    #[py("timezone", module("datetime"), base(class_of::<TzInfo>), methods(&[TIMEZONE]), prepare(prepare), shared)]
    pub struct FixedZone { offset: i64, name: Option<Text> }
}

fn prepare(class: &Obj<Class>) {
    class.set_own("utc", Some(FixedZone { offset: 0, name: None }.into()));
}

pub fn utc() -> Value {
    class_of::<FixedZone>().lookup("utc").into()
}

/// `None` for no offset.
pub fn fixed(offset: Option<Micros>, name: Option<&str>) -> Value {
    match (offset, name) {
        (Some(0), None) => utc(),
        _ => offset.map(|offset| FixedZone { offset: offset as i64, name: name.map(Text::new) }).into(),
    }
}

/// A `tzinfo` argument.
pub struct ZoneArgument(pub Value);

impl FromArg<'_> for ZoneArgument {
    const OPTIONAL: bool = true;

    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        if value.is_none() || value.is_instance(class_of::<TzInfo>()) {
            return Ok(Self(value.clone()));
        }
        let message = format!("tzinfo argument must be None or of a tzinfo subclass, not type '{}'", value.type_name());
        Err(Exc::TypeError.raise(message).into())
    }

    fn omitted() -> Result<Self, Mismatch> {
        Ok(Self(Value::NONE))
    }
}

/// Calls a method of a zone, which may be `None`, about a `datetime`, which may be too.
pub fn ask(zone: &Value, method: &str, moment: &Value) -> PyResult {
    if zone.is_none() { Ok(Value::NONE) } else { call_method(zone, method, std::slice::from_ref(moment)) }
}

fn checked_offset(offset: &Value) -> PyResult<Micros> {
    match Delta::of(offset) {
        Some(micros) if micros.abs() < DAY => Ok(micros),
        Some(_) => raise!(
            ValueError,
            "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not {}",
            ops::repr(offset)?
        ),
        None => raise!(TypeError, "tzinfo.utcoffset() must return None or timedelta, not '{}'", offset.type_name()),
    }
}

pub fn offset_of(zone: &Value, moment: &Value) -> PyResult<Option<Micros>> {
    if let Some(fixed) = zone.exact::<FixedZone>() {
        return Ok(Some(fixed.offset.into()));
    }
    Some(ask(zone, "utcoffset", moment)?).filter(|offset| !offset.is_none()).as_ref().map(checked_offset).transpose()
}

/// As much of a zone as `format` shows, since a subclass need not define the rest.
pub fn for_format(zone: &Value, moment: &Value, format: &str) -> PyResult<Zone> {
    let name = if format.contains("%Z") { ask(zone, "tzname", moment)? } else { Value::NONE };
    Ok(Zone { offset: offset_of(zone, moment)?, name: name.as_str().map(str::to_owned), is_dst: None })
}

fn undefined(zone: &Value, method: &str) -> PyResult {
    raise!(NotImplementedError, "a tzinfo subclass such as {} must implement {method}()", zone.class().name())
}

natives! { TZINFO for "tzinfo":
    #[new]
    fn new(.._args) -> TzInfo {
        TzInfo {}
    }

    fn utcoffset(this: &Value, _dt: &Value, /) -> PyResult {
        undefined(this, "utcoffset")
    }

    fn dst(this: &Value, _dt: &Value, /) -> PyResult {
        undefined(this, "dst")
    }

    fn tzname(this: &Value, _dt: &Value, /) -> PyResult {
        undefined(this, "tzname")
    }

    /// Move a reading of UTC, already marked with this zone, to this zone's clock.
    fn fromutc(this: &Value, dt: This<Moment>, /) -> PyResult {
        let saving = |moment: &Value| ask(this, "dst", moment).map(|saving| Delta::of(&saving).unwrap_or(0));
        let shifted = |moment: &Value, micros| ops::binary(BinaryOp::Add, moment, &Delta::unchecked(micros).into());
        let standard = shifted(dt.value, offset_of(this, dt.value)?.unwrap_or(0) - saving(dt.value)?)?;
        shifted(&standard, saving(&standard)?)
    }
}

impl FixedZone {
    fn name(&self) -> String {
        let unnamed = || format!("UTC{}", show_offset(Some(self.offset.into()).filter(|&offset| offset != 0), ":"));
        self.name.as_ref().map_or_else(unnamed, Text::to_string)
    }
}

natives! { TIMEZONE for "timezone":
    #[new]
    fn new(offset: This<Delta>, name: Option<&str>) -> PyResult {
        Ok(fixed(Some(checked_offset(offset.value)?), name))
    }

    fn utcoffset(this: &FixedZone, _dt: &Value, /) -> Delta {
        Delta::unchecked(this.offset.into())
    }

    fn dst(_this: &FixedZone, _dt: &Value, /) -> () {}

    fn tzname(this: &FixedZone, _dt: &Value, /) -> String {
        this.name()
    }

    fn __str__(this: &FixedZone) -> String {
        this.name()
    }

    fn __repr__(this: &FixedZone) -> PyResult<String> {
        let offset = ops::repr(&Delta::unchecked(this.offset.into()).into())?;
        Ok(match &this.name {
            Some(name) => format!("datetime.timezone({offset}, {})", ops::repr(name.as_value())?),
            None if this.offset == 0 => "datetime.timezone.utc".to_owned(),
            None => format!("datetime.timezone({offset})"),
        })
    }

    fn __eq__(this: &FixedZone, other: &Value, /) -> Value {
        crate::runtime::objects::equality(other.exact::<FixedZone>().map(|other| other.offset == this.offset))
    }

    fn __hash__(this: &FixedZone) -> i64 {
        ops::avoid_minus_one(this.offset)
    }
}
