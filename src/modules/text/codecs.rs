//! `codecs`, for the built-in text encodings.

use crate::runtime::builtins::builtins;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::text::{Bytes, BytesLike, Codec, Decoder, Encoder, to_text};

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<CodecInfo>],
    init: Some(init),
    ..ModuleDef::named("codecs")
};

fn init(namespace: &Obj<Dict>) -> PyResult<()> {
    let marks: [(&[&str], &[u8]); 5] = [
        (&["BOM_UTF8"], b"\xef\xbb\xbf"),
        (&["BOM", "BOM_LE", "BOM_UTF16", "BOM_UTF16_LE"], b"\xff\xfe"),
        (&["BOM_BE", "BOM_UTF16_BE"], b"\xfe\xff"),
        (&["BOM_UTF32", "BOM_UTF32_LE"], b"\xff\xfe\0\0"),
        (&["BOM_UTF32_BE"], b"\0\0\xfe\xff"),
    ];
    for (names, mark) in marks {
        names.iter().for_each(|&name| namespace.set_name(name, Bytes::new(mark.to_vec())));
    }
    Ok(())
}

native_type! {
    #[py("CodecInfo", module("codecs"), methods(&[CODEC_INFO]), copy)]
    #[derive(Clone)]
    struct CodecInfo { codec: Codec }
}

natives! { CODEC_INFO for "CodecInfo":
    #[getter]
    fn name(this: &CodecInfo) -> &'static str {
        this.codec.name()
    }

    /// The bytes, and how many characters were used.
    fn encode(this: &CodecInfo, input: &Text, errors: &str = "strict") -> PyResult<(Bytes, usize)> {
        Ok((Bytes::new(this.codec.encode(input, errors)?), input.char_count()))
    }

    /// The text, and how many bytes were used.
    fn decode(this: &CodecInfo, input: BytesLike, errors: &str = "strict") -> PyResult<(Text, usize)> {
        Ok((to_text(&this.codec.decode(&input, errors)?)?, input.len()))
    }

    /// A decoder for input that arrives in pieces.
    fn incrementaldecoder(this: &CodecInfo, errors: &str = "strict") -> IncrementalDecoder {
        IncrementalDecoder { decoder: Decoder::new(this.codec, errors).into() }
    }
}

native_type! {
    #[py("IncrementalDecoder", module("codecs"), methods(&[INCREMENTAL_DECODER]), copy)]
    #[derive(Clone)]
    struct IncrementalDecoder { decoder: RefCell<Decoder> }
}

impl IncrementalDecoder {
    fn decode(&self, input: &[u8], is_last: bool) -> PyResult<Text> {
        let mut text = String::new();
        self.decoder.borrow_mut().decode(input, is_last, &mut text).and_then(|()| to_text(&text))
    }
}

natives! { INCREMENTAL_DECODER for "IncrementalDecoder":
    /// The text that is complete so far.
    fn decode(this: &IncrementalDecoder, input: BytesLike, r#final: bool = false) -> PyResult<Text> {
        this.decode(&input, r#final)
    }

    /// Forgets any incomplete character.
    fn reset(this: &IncrementalDecoder) -> () {
        this.decoder.borrow_mut().reset(true);
    }
}

native_type! {
    #[py("iterdecode", module("codecs"), iterator, copy)]
    #[derive(Clone)]
    struct Decoded { source: Iter, decoder: IncrementalDecoder }
}

impl PyIterator for Decoded {
    fn next(&self) -> PyResult<Option<Value>> {
        loop {
            let piece = self.source.next()?;
            let bytes = piece.as_ref().map(BytesLike::require).transpose()?;
            let text = self.decoder.decode(bytes.as_deref().unwrap_or_default(), piece.is_none())?;
            if !text.is_empty() || piece.is_none() {
                return Ok((!text.is_empty()).then(|| text.into()));
            }
        }
    }
}

native_type! {
    #[py("iterencode", module("codecs"), iterator, copy)]
    #[derive(Clone)]
    struct Encoded { source: Iter, encoder: RefCell<Encoder> }
}

impl PyIterator for Encoded {
    fn next(&self) -> PyResult<Option<Value>> {
        let mut bytes = Vec::new();
        while bytes.is_empty() {
            let Some(piece) = self.source.next()? else { return Ok(None) };
            let Some(text) = piece.as_str() else {
                raise!(TypeError, "can only encode str, not {}", piece.type_name())
            };
            self.encoder.borrow_mut().encode(text, &mut bytes)?;
        }
        Ok(Some(Bytes::new(bytes).into()))
    }
}

/// The one codec that turns text into text.
fn rot13(text: &str, encoding: &str) -> Option<Value> {
    let rotate = |character: char| match character.to_ascii_lowercase() {
        'a'..='m' => char::from(character as u8 + 13),
        'n'..='z' => char::from(character as u8 - 13),
        _ => character,
    };
    let is_wanted = encoding.replace(['-', '_'], "").eq_ignore_ascii_case("rot13");
    is_wanted.then(|| text.chars().map(rotate).collect::<String>().into())
}

natives! { FUNCTIONS for "codecs":
    /// The text as bytes.
    fn encode(obj: &str, encoding: &str = "utf-8", errors: &str = "strict") -> PyResult {
        rot13(obj, encoding).map_or_else(|| Ok(Bytes::new(Codec::lookup(encoding)?.encode(obj, errors)?).into()), Ok)
    }

    /// The bytes as text.
    fn decode(obj: &Value, encoding: &str = "utf-8", errors: &str = "strict") -> PyResult {
        if let Some(rotated) = obj.as_str().and_then(|text| rot13(text, encoding)) {
            return Ok(rotated);
        }
        let bytes = match obj.as_str() {
            Some(text) if Codec::lookup(encoding)?.name().ends_with("escape") => BytesLike::Fixed(text.as_bytes(), None),
            _ => BytesLike::require(obj)?,
        };
        bytes.decode(Some(encoding), Some(errors)).map(Value::from)
    }

    /// The codec with this name.
    fn lookup(encoding: &str, /) -> PyResult<CodecInfo> {
        Codec::lookup(encoding).map(|codec| CodecInfo { codec })
    }

    /// What to call for a decoder of input that arrives in pieces.
    fn getincrementaldecoder(encoding: &str) -> PyResult {
        get_attr(&CodecInfo { codec: Codec::lookup(encoding)? }.into(), "incrementaldecoder")
    }

    /// Decodes an iterable's bytes as they are needed.
    fn iterdecode(iterator: Iter, encoding: &str, errors: &str = "strict") -> PyResult<Decoded> {
        let decoder = IncrementalDecoder { decoder: Decoder::new(Codec::lookup(encoding)?, errors).into() };
        Ok(Decoded { source: iterator, decoder })
    }

    /// Encodes an iterable's strings as they are needed.
    fn iterencode(iterator: Iter, encoding: &str, errors: &str = "strict") -> PyResult<Encoded> {
        Ok(Encoded { source: iterator, encoder: Encoder::new(Codec::lookup(encoding)?, errors).into() })
    }

    /// Opens a file. With an encoding, it is a text file that leaves line endings as they are.
    fn open(
        filename: Value, mode: &str = "r", encoding: OrNone<Value>, errors: &str = "strict", buffering: i64 = -1
    ) -> PyResult {
        let open = builtins().get_name("open").unwrap_or_default();
        match encoding.0 {
            Some(encoding) => {
                let mode = mode.replace('b', "").into();
                call(&open, &[filename, mode, buffering.into(), encoding, errors.into(), "".into()])
            }
            None => call(&open, &[filename, mode.into(), buffering.into()]),
        }
    }
}
