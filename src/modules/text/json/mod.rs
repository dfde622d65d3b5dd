//! `json`. The classes are in Python, and load only for programs that name them or pass hooks.

mod read;
mod write;

use read::{Hooks, Parser};
use write::{Style, Writer};

use crate::runtime::call::OwnedArgs;
use crate::runtime::import::{ModuleDef, import};
use crate::runtime::prelude::*;
use crate::runtime::text::{BytesLike, to_text};

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    init: Some(|namespace| {
        super::export(namespace, &["JSONDecoder", "JSONDecodeError", "JSONEncoder"]);
        Ok(())
    }),
    lazy: &[(&["JSONDecoder", "JSONDecodeError"], "json.decoder"), (&["JSONEncoder"], "json.encoder")],
    ..ModuleDef::named("json")
};

pub const HELPERS: ModuleDef = ModuleDef { functions: &[FOR_CLASSES], ..ModuleDef::named("_json") };

/// Makes the decoder or encoder that the keywords describe.
fn configure(default_class: &str, keywords: &Keywords) -> PyResult {
    let (mut class, mut args) = (Value::NONE, OwnedArgs::default());
    for &(name, value) in keywords {
        if name.as_str() == Some("cls") {
            class = value.clone();
        } else {
            args.names.push(name.clone());
            args.values.push(value.clone());
        }
    }
    call_with(&if class.is_none() { get_attr(&import("json")?, default_class)? } else { class }, args.borrow())
}

/// JSON starts with ASCII, so its zero bytes or its byte order mark tell the encoding.
fn encoding_of(bytes: &[u8]) -> &'static str {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => "utf-32",
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "utf-16",
        [0, 0, ..] => "utf-32-be",
        [0, _, ..] => "utf-16-be",
        [_, 0, 0, 0, ..] => "utf-32-le",
        [_, 0, ..] => "utf-16-le",
        _ => "utf-8-sig",
    }
}

fn decode(source: &Value, keywords: &Keywords) -> PyResult {
    let text = match (source.as_text(), BytesLike::of(source)) {
        (Some(text), _) => text.clone(),
        (_, Some(bytes)) => bytes.decode(Some(encoding_of(&bytes)), Some("surrogatepass"))?,
        _ => raise!(TypeError, "the JSON object must be str, bytes or bytearray, not {}", source.class().name()),
    };
    let mut parser = Parser::new(&text, 0, Hooks::default());
    if text.starts_with('\u{FEFF}') {
        return parser.fail(0, "Unexpected UTF-8 BOM (decode using utf-8-sig)");
    }
    if keywords.is_empty() {
        return parser.document();
    }
    call_method(&configure("JSONDecoder", keywords)?, "decode", &[text.into()])
}

/// `None` if the keywords call for an encoder object.
fn encode(object: &Value, keywords: &Keywords) -> PyResult<Option<Text>> {
    let Some(style) = Style::from_keywords(keywords)? else { return Ok(None) };
    to_text(&Writer::run(object, style, false)?.text).map(Some)
}

natives! { FUNCTIONS for "json":
    /// The object that a JSON text describes.
    fn loads(s: &Value, **keywords) -> PyResult {
        decode(s, &keywords)
    }

    /// The object that a file's JSON text describes.
    fn load(fp: &Value, **keywords) -> PyResult {
        decode(&call_method(fp, "read", &[])?, &keywords)
    }

    /// The object as JSON text.
    fn dumps(obj: &Value, **keywords) -> PyResult {
        match encode(obj, &keywords)? {
            Some(text) => Ok(text.into()),
            None => call_method(&configure("JSONEncoder", &keywords)?, "encode", std::slice::from_ref(obj)),
        }
    }

    /// Writes the object to a file as JSON text.
    fn dump(obj: &Value, fp: &Value, **keywords) -> PyResult<()> {
        let write = |text| call_method(fp, "write", &[text]).map(drop);
        if let Some(text) = encode(obj, &keywords)? {
            return write(text.into());
        }
        let encoder = configure("JSONEncoder", &keywords)?;
        ops::for_each(&call_method(&encoder, "iterencode", std::slice::from_ref(obj))?, write)
    }
}

natives! { FOR_CLASSES for "_json":
    /// The value that starts at an index, and the index after it.
    fn scan(decoder: &Value, text: &Text, index: i64, /) -> PyResult<(Value, usize)> {
        let Ok(index) = usize::try_from(index) else { raise!(ValueError, "idx cannot be negative") };
        let mut parser = Parser::new(text, if index == 0 { 0 } else { text.byte_offset(index) }, Hooks::of(decoder)?);
        Ok((parser.value()?, parser.index()))
    }

    /// The JSON text of an object, as a list of one piece or of many.
    fn pieces(encoder: &Value, object: &Value, is_split: bool, /) -> PyResult<Vec<Value>> {
        Writer::run(object, Style::of(encoder)?, is_split)?.pieces()
    }
}
