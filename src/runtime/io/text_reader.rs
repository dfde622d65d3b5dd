//! Decoding a channel a chunk at a time.

use super::channel::Channel;
use super::newline::Newline;
use crate::runtime::prelude::*;
use crate::runtime::text::Decoder;

/// CPython's size, which decides when a bad byte is reported, and at what position.
const CHUNK_BYTES: usize = 8192;

#[derive(Clone)]
pub struct TextReader {
    decoder: Decoder,
    /// The chunk and the decoder as it was before it, from which `read_ahead` works out a position.
    raw: Vec<u8>,
    decoder_before: Decoder,
    decoded: String,
    taken: usize,
    /// The chunk decoded to the very same bytes.
    is_verbatim: bool,
}

impl TextReader {
    pub fn new(decoder: Decoder) -> Self {
        let decoder_before = decoder.clone();
        Self { decoder, raw: Vec::new(), decoder_before, decoded: String::new(), taken: 0, is_verbatim: true }
    }

    pub fn has_chunk(&self) -> bool {
        !self.raw.is_empty()
    }

    /// For when the channel has moved.
    pub fn restart(&mut self, at_start: bool) {
        self.decoder.reset(at_start);
        self.forget_chunk();
    }

    fn forget_chunk(&mut self) {
        self.raw.clear();
        self.decoded.clear();
        (self.taken, self.is_verbatim) = (0, true);
    }

    /// Leaves nothing decoded only at the end of the file.
    fn refill(&mut self, channel: &mut Channel, to_the_end: bool) -> PyResult<()> {
        self.forget_chunk();
        self.decoder_before.clone_from(&self.decoder);
        // A chunk never ends between the halves of a `\r\n`.
        while self.decoded.is_empty() || self.decoded.ends_with('\r') {
            let start = self.raw.len();
            let limit = if to_the_end { usize::MAX } else { CHUNK_BYTES };
            channel.read(limit, &mut self.raw, |waiting| (!to_the_end).then_some(waiting.len()))?;
            let is_last = to_the_end || self.raw.len() == start;
            if let Err(raised) = self.decoder.decode(&self.raw[start..], is_last, &mut self.decoded) {
                self.forget_chunk();
                return Err(raised);
            }
            if is_last {
                break;
            }
        }
        self.is_verbatim = !to_the_end && self.raw == self.decoded.as_bytes();
        Ok(())
    }

    #[inline]
    pub fn read_line(&mut self, channel: &mut Channel, newline: Newline) -> PyResult<Text> {
        match newline.plain_line(&self.decoded[self.taken..]) {
            Some(line) => {
                self.taken += line.len();
                Ok(Text::new(line))
            }
            None => self.read(channel, newline, None, true),
        }
    }

    /// At most `limit` characters, and at most one line if `one_line`.
    pub fn read(
        &mut self,
        channel: &mut Channel,
        newline: Newline,
        mut limit: Option<usize>,
        one_line: bool,
    ) -> PyResult<Text> {
        let (mut gathered, wants_all) = (String::new(), limit.is_none() && !one_line);
        while limit != Some(0) {
            let refills = self.taken == self.decoded.len();
            if refills {
                self.refill(channel, wants_all)?;
            }
            let piece = newline.take(&self.decoded[self.taken..], limit, one_line);
            self.taken += piece.bytes;
            limit = limit.map(|limit| limit - piece.text.chars().count());
            let is_last = piece.ends_line || piece.bytes == 0 || limit == Some(0) || wants_all && refills;
            reserve(gathered.len() + piece.text.len(), 1)?;
            if is_last && gathered.is_empty() {
                let text = Text::new(&piece.text);
                self.release_large_chunk();
                return Ok(text);
            }
            gathered.push_str(&piece.text);
            if is_last {
                break;
            }
        }
        self.release_large_chunk();
        Ok(Text::new(&gathered))
    }

    fn release_large_chunk(&mut self) {
        if self.raw.len() > 2 * CHUNK_BYTES && self.taken == self.decoded.len() {
            (self.raw, self.decoded, self.taken) = (Vec::new(), String::new(), 0);
        }
    }

    /// How many bytes it has taken from the channel and not yet given out as text.
    pub fn read_ahead(&self) -> PyResult<usize> {
        if self.is_verbatim || self.taken == self.decoded.len() {
            return Ok(self.decoded.len() - self.taken + self.decoder.pending_len());
        }
        let (mut decoder, mut text, mut rest) = (self.decoder_before.clone(), String::new(), &self.raw[..]);
        while text.len() < self.taken && !rest.is_empty() {
            // No encoding spends less than a byte on four bytes of text, so a step cannot overshoot.
            let step;
            (step, rest) = rest.split_at(((self.taken - text.len()) / 4).clamp(1, rest.len()));
            decoder.decode(step, false, &mut text)?;
        }
        Ok(rest.len() + decoder.pending_len())
    }
}
