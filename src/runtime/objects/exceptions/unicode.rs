//! The errors of encoding, decoding and translating.

use super::base::initialise;
use super::with_fields;
use crate::runtime::error::ExceptionState;
use crate::runtime::numbers::to_i64;
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::syntax::surrogate;

/// In the order of the arguments. A translation has no encoding.
const FIELDS: [&str; 5] = ["encoding", "object", "start", "end", "reason"];

fn field(this: &ExceptionState, name: &str) -> Option<Value> {
    let fields = &FIELDS[FIELDS.len().checked_sub(this.argument_count()).filter(|&omitted| omitted < 2).unwrap_or(5)..];
    this.detail(name).or_else(|| this.argument(fields.iter().position(|&field| field == name)?))
}

fn fill(this: &This<ExceptionState>, args: Args, fields: &[&str], holds_bytes: bool) -> PyResult<()> {
    initialise(this, args)?;
    if args.values.len() != fields.len() {
        raise!(TypeError, "function takes exactly {} arguments ({} given)", fields.len(), args.values.len());
    }
    for (at, (&name, value)) in fields.iter().zip(args.values).enumerate() {
        let value = match name {
            "start" | "end" => to_i64(value)?.into(),
            "object" if holds_bytes && value.class().lookup("decode").is_none() => {
                raise!(TypeError, "a bytes-like object is required, not '{}'", value.type_name())
            }
            "object" if holds_bytes => call(&class_of::<Bytes>().into(), std::slice::from_ref(value))?,
            _ if value.as_text().is_none() => {
                raise!(TypeError, "argument {} must be str, not {}", at + 1, value.type_name())
            }
            _ => value.clone(),
        };
        this.set_detail(name, value);
    }
    Ok(())
}

/// The character or byte at a position, as the message shows it.
fn culprit(object: &Value, at: i64) -> Option<String> {
    let at = usize::try_from(at).ok()?;
    let Some(text) = object.as_text() else {
        return Some(format!("byte 0x{:02x}", object.cast::<Bytes>()?.bytes.get(at)?));
    };
    let character = Some(at).filter(|&at| at < text.char_count()).and_then(|at| text.char_at(at))?;
    Some(match surrogate::to_code_point(character) {
        code @ ..0x100 => format!("character '\\x{code:02x}'"),
        code @ ..0x1_0000 => format!("character '\\u{code:04x}'"),
        code => format!("character '\\U{code:08x}'"),
    })
}

fn describe(this: &ExceptionState, verb: &str) -> PyResult<String> {
    let Some(object) = field(this, "object") else { return Ok(String::new()) };
    let (start, end) = (to_i64(&field(this, "start").into())?, to_i64(&field(this, "end").into())?);
    let last = end.saturating_sub(1);
    let place = match culprit(&object, start).filter(|_| last == start) {
        Some(culprit) => format!("{culprit} in position {start}"),
        None => format!("{} in position {start}-{last}", if verb == "decode" { "bytes" } else { "characters" }),
    };
    let codec = match verb {
        "translate" => String::new(),
        _ => format!("'{}' codec ", ops::str(&field(this, "encoding").into())?),
    };
    Ok(format!("{codec}can't {verb} {place}: {}", ops::str(&field(this, "reason").into())?))
}

macro_rules! unicode_errors {
    ($($table:ident for $owner:literal: $verb:literal, $fields:expr;)*) => {$(
        with_fields! { $table for $owner, field, [encoding object start end reason]:
            fn __init__(this: This<ExceptionState>, ..args) -> PyResult<()> {
                fill(&this, args, $fields, $verb == "decode")
            }

            fn __str__(this: &ExceptionState) -> PyResult<String> {
                describe(this, $verb)
            }
        }
    )*};
}
unicode_errors! {
    ENCODE_ERROR for "UnicodeEncodeError": "encode", &FIELDS;
    DECODE_ERROR for "UnicodeDecodeError": "decode", &FIELDS;
    TRANSLATE_ERROR for "UnicodeTranslateError": "translate", &FIELDS[1..];
}
