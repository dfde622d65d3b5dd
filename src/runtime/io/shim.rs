//! UTF-8 alone, in the shape of the codecs.

use crate::runtime::prelude::*;

#[derive(Clone, Copy)]
pub struct Codec;
impl Codec {
    pub const UTF_8: Codec = Codec;
    pub fn lookup(_: &str) -> PyResult<Codec> {
        Ok(Codec)
    }
    pub fn name(self) -> &'static str {
        "utf-8"
    }
}
#[derive(Clone)]
pub struct Decoder;
impl Decoder {
    pub fn new(_: Codec, _: &str) -> Self {
        Self
    }
    pub fn decode(&mut self, bytes: &[u8], _: bool, out: &mut String) -> PyResult<()> {
        out.push_str(&String::from_utf8_lossy(bytes));
        Ok(())
    }
    pub fn pending_len(&self) -> usize {
        0
    }
    pub fn reset(&mut self, _: bool) {}
}
#[derive(Clone)]
pub struct Encoder;
impl Encoder {
    pub fn new(_: Codec, _: &str) -> Self {
        Self
    }
    pub fn encode(&mut self, text: &str, out: &mut Vec<u8>) -> PyResult<()> {
        out.extend_from_slice(text.as_bytes());
        Ok(())
    }
    pub fn skip_bom(&mut self) {}
}
pub struct BytesLike<'a>(&'a [u8]);
impl<'a> BytesLike<'a> {
    pub fn of(value: &'a Value) -> Option<Self> {
        Some(Self(&value.cast::<crate::runtime::text::Bytes>()?.bytes))
    }
    pub fn require(value: &'a Value) -> PyResult<Self> {
        Self::of(value).ok_or_else(|| Exc::TypeError.raise_bare())
    }
}
impl std::ops::Deref for BytesLike<'_> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        self.0
    }
}
