//! `datetime`

mod date;
mod delta;
mod moment;
mod time;
mod zone;

use super::calendar::{self, Micros};
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    classes: &[
        class_of::<date::Date>,
        class_of::<moment::Moment>,
        class_of::<time::Time>,
        class_of::<delta::Delta>,
        class_of::<zone::TzInfo>,
        class_of::<zone::FixedZone>,
    ],
    init: Some(|datetime| {
        datetime.set_name("MINYEAR", 1);
        datetime.set_name("MAXYEAR", 9999);
        datetime.set_name("UTC", zone::utc());
        Ok(())
    }),
    ..ModuleDef::named("datetime")
};

/// Where a value of this module stands among those of its type, and whether it knows its offset from UTC.
type Rank = (Micros, bool);

fn rank(value: &Value) -> PyResult<Option<Rank>> {
    let zoned = |micros, offset: Option<Micros>| Some((micros - offset.unwrap_or(0), offset.is_some()));
    Ok(if let Some(moment) = value.cast::<moment::Moment>() {
        zoned(calendar::to_micros(*moment.reading), zone::offset_of(&moment.zone, value)?)
    } else if let Some(date) = value.cast::<date::Date>() {
        zoned(calendar::to_micros(date.day.0.into()), None)
    } else if let Some(time) = value.cast::<time::Time>() {
        zoned(calendar::to_micros(time.on_default_day()), zone::offset_of(&time.zone, &Value::NONE)?)
    } else {
        delta::Delta::of(value).map(|micros| (micros, false))
    })
}

fn compare(op: OrderOp, this: &Value, other: &Value) -> PyResult {
    if this.native().kind() != other.native().kind() {
        return Ok(Value::NOT_IMPLEMENTED);
    }
    let Some((left, right)) = rank(this)?.zip(rank(other)?) else { return Ok(Value::NOT_IMPLEMENTED) };
    if left.1 != right.1 && !matches!(op, OrderOp::Equal | OrderOp::NotEqual) {
        raise!(TypeError, "can't compare offset-naive and offset-aware {}s", this.native().class().name());
    }
    Ok(ops::small::holds(op, &left, &right).into())
}

natives! { ORDERED for "datetime":
    fn __eq__(this: &Value, other: &Value, /) -> PyResult {
        compare(OrderOp::Equal, this, other)
    }

    fn __ne__(this: &Value, other: &Value, /) -> PyResult {
        compare(OrderOp::NotEqual, this, other)
    }

    fn __lt__(this: &Value, other: &Value, /) -> PyResult {
        compare(OrderOp::Less, this, other)
    }

    fn __le__(this: &Value, other: &Value, /) -> PyResult {
        compare(OrderOp::LessEqual, this, other)
    }

    fn __gt__(this: &Value, other: &Value, /) -> PyResult {
        compare(OrderOp::Greater, this, other)
    }

    fn __ge__(this: &Value, other: &Value, /) -> PyResult {
        compare(OrderOp::GreaterEqual, this, other)
    }

    fn __hash__(this: &Value) -> PyResult<i64> {
        let micros = rank(this)?.map_or(0, |(micros, _)| micros);
        ops::hash_items(&[(micros as i64).into()])
    }
}

natives! { FORMATTED for "datetime":
    fn __format__(this: &Value, spec: &Text, /) -> PyResult {
        if spec.is_empty() { ops::str(this).map(Value::from) } else { call_method(this, "strftime", &[spec.into()]) }
    }
}

fn define_limits(class: &Obj<Class>, least: impl Into<Value>, most: impl Into<Value>, resolution: Micros) {
    class.set_own("min", Some(least.into()));
    class.set_own("max", Some(most.into()));
    class.set_own("resolution", Some(delta::Delta::unchecked(resolution).into()));
}

/// A result of a class method or of arithmetic, as an instance of the class that it was asked of.
fn instance_of(class: &Obj<Class>, native: impl Into<Value>) -> PyResult {
    let native = native.into();
    if !class.is_subclass(native.class()) || !std::ptr::eq(class.native, native.class().native) {
        raise!(TypeError, "'{}' cannot hold a '{}'", class.name(), native.type_name());
    }
    Ok(class.adopt(native))
}

fn invalid_iso(text: &str) -> Raised {
    match ops::repr(&text.into()) {
        Ok(text) => Exc::ValueError.raise(format!("Invalid isoformat string: {text}")),
        Err(raised) => raised,
    }
}
