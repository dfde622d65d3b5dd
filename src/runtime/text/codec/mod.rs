//! Encodings. Nothing here runs Python, so a decoder or encoder may be used while it is borrowed.

mod decode;
mod encode;
mod escapes;
mod legacy;

use std::ops::Range;

pub use decode::Decoder;
pub use encode::Encoder;
use legacy::Legacy;

use crate::runtime::error::ExceptionState;
use crate::runtime::prelude::*;

#[derive(Clone, Copy)]
pub struct Codec {
    name: &'static str,
    form: Form,
    /// Whether the bytes start with a byte order mark.
    has_mark: bool,
}
holds_no_values!(Codec);

#[derive(Clone, Copy)]
enum Form {
    Utf8,
    /// UTF-16 or UTF-32, by the bytes in a unit.
    Wide {
        unit: usize,
        is_big_endian: bool,
    },
    Ascii,
    Latin1,
    Escapes {
        is_raw: bool,
    },
    Legacy(&'static Legacy),
}

impl Form {
    /// The name that errors give.
    fn label(self) -> &'static str {
        match self {
            Form::Utf8 => "utf-8",
            Form::Wide { unit, is_big_endian } => {
                [["utf-16-le", "utf-16-be"], ["utf-32-le", "utf-32-be"]][unit / 4][usize::from(is_big_endian)]
            }
            Form::Ascii => "ascii",
            Form::Latin1 => "latin-1",
            Form::Escapes { is_raw: false } => "unicodeescape",
            Form::Escapes { is_raw: true } => "rawunicodeescape",
            Form::Legacy(legacy) => legacy.label(),
        }
    }
}

impl Codec {
    pub const UTF_8: Codec = Codec { name: "utf-8", form: Form::Utf8, has_mark: false };

    pub fn lookup(name: &str) -> PyResult<Codec> {
        if matches!(name, "utf-8" | "utf8" | "UTF-8") {
            return Ok(Codec::UTF_8);
        }
        let key: String =
            name.chars().filter(|it| !matches!(it, '-' | '_' | ' ')).map(|it| it.to_ascii_lowercase()).collect();
        let wide = |unit, is_big_endian| Form::Wide { unit, is_big_endian };
        let (name, form) = match key.as_str() {
            "utf8" | "u8" | "utf" | "cp65001" => return Ok(Codec::UTF_8),
            "utf8sig" => ("utf-8-sig", Form::Utf8),
            "utf16" | "u16" => ("utf-16", wide(2, false)),
            "utf16le" => ("utf-16-le", wide(2, false)),
            "utf16be" => ("utf-16-be", wide(2, true)),
            "utf32" | "u32" => ("utf-32", wide(4, false)),
            "utf32le" => ("utf-32-le", wide(4, false)),
            "utf32be" => ("utf-32-be", wide(4, true)),
            "ascii" | "usascii" | "us" | "646" => ("ascii", Form::Ascii),
            "latin1" | "latin" | "l1" | "iso88591" | "8859" | "cp819" => ("iso8859-1", Form::Latin1),
            "unicodeescape" => ("unicode-escape", Form::Escapes { is_raw: false }),
            "rawunicodeescape" => ("raw-unicode-escape", Form::Escapes { is_raw: true }),
            _ => match Legacy::find(&key) {
                Some(legacy) => (legacy.name, Form::Legacy(legacy)),
                None => raise!(LookupError, "unknown encoding: {name}"),
            },
        };
        Ok(Codec { name, form, has_mark: matches!(name, "utf-8-sig" | "utf-16" | "utf-32") })
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn encode(self, text: &str, errors: &str) -> PyResult<Vec<u8>> {
        let mut out = Vec::with_capacity(text.len());
        Encoder::new(self, errors).encode(text, &mut out).map(|()| out)
    }

    pub fn decode(self, bytes: &[u8], errors: &str) -> PyResult<String> {
        let mut out = String::with_capacity(bytes.len());
        Decoder::for_whole_input(self, errors).decode(bytes, true, &mut out).map(|()| out)
    }
}

/// What to do with what an encoding cannot express.
#[derive(Clone, PartialEq, Eq)]
enum Handler {
    Strict,
    Ignore,
    Replace,
    BackslashReplace,
    XmlCharRefReplace,
    NameReplace,
    SurrogateEscape,
    SurrogatePass,
    /// It is an error only once it is needed.
    Unknown(String),
}

impl Handler {
    fn named(name: &str) -> Handler {
        match name {
            "strict" => Handler::Strict,
            "ignore" => Handler::Ignore,
            "replace" => Handler::Replace,
            "backslashreplace" => Handler::BackslashReplace,
            "xmlcharrefreplace" => Handler::XmlCharRefReplace,
            "namereplace" => Handler::NameReplace,
            "surrogateescape" => Handler::SurrogateEscape,
            "surrogatepass" => Handler::SurrogatePass,
            _ => Handler::Unknown(name.to_owned()),
        }
    }

    /// Raises for a fault that this handler does not mend.
    fn refuse(&self, kind: Exc, encoding: &str, object: Value, range: Range<usize>, reason: &str) -> Raised {
        if let Handler::Unknown(name) = self {
            return Exc::LookupError.raise(format!("unknown error handler name '{name}'"));
        }
        let fields = [encoding.into(), object, range.start.into(), range.end.into(), reason.into()];
        let exception = kind.with(fields.clone());
        if let Some(state) = exception.cast::<ExceptionState>() {
            for (name, value) in ["encoding", "object", "start", "end", "reason"].into_iter().zip(fields) {
                state.set_detail(name, value);
            }
        }
        Raised::new(exception)
    }
}

/// Bytes that cannot be decoded.
struct Fault {
    range: Range<usize>,
    reason: &'static str,
    /// Whether more input might complete them.
    is_cut_short: bool,
}

impl Fault {
    fn invalid(start: usize, len: usize, reason: &'static str) -> Result<(), Fault> {
        Err(Fault { range: start..start + len, reason, is_cut_short: false })
    }

    fn cut_short(range: Range<usize>, reason: &'static str) -> Result<(), Fault> {
        Err(Fault { range, reason, is_cut_short: true })
    }
}
