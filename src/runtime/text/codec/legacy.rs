//! National encodings and code pages.
//!
//! `encoding_rs` has the web's versions of them, which accept more than Python's, so bytes are screened as well.

use encoding_rs::{DecoderResult, EncoderResult, Encoding};

use super::Fault;

pub struct Legacy {
    pub name: &'static str,
    /// In small letters, without punctuation.
    aliases: &'static [&'static str],
    encoding: &'static Encoding,
    screen: Screen,
}

#[derive(Clone, Copy)]
enum Screen {
    Nothing,
    Unassigned(&'static [u8]),
    /// Which pairs of bytes are assigned, in an encoding where all but ASCII comes in pairs.
    Pairs(fn(u8, u8) -> bool),
}

static ALL: &[Legacy] = {
    use Screen::*;
    use encoding_rs::*;
    const fn row(name: &'static str, aliases: &'static [&str], encoding: &'static Encoding, screen: Screen) -> Legacy {
        Legacy { name, aliases, encoding, screen }
    }
    &[
        row("gbk", &["gbk", "cp936", "ms936", "936"], &GBK_INIT, Pairs(is_in_gbk)),
        row("gb2312", &["gb2312", "euccn", "chinese", "gb231280"], &GBK_INIT, Pairs(is_in_gb2312)),
        row("gb18030", &["gb18030", "gb180302000"], &GB18030_INIT, Nothing),
        row("big5", &["big5", "big5tw"], &BIG5_INIT, Pairs(is_in_big5)),
        row("cp950", &["cp950", "ms950", "950"], &BIG5_INIT, Pairs(is_in_big5)),
        row("shift_jis", &["shiftjis", "sjis"], &SHIFT_JIS_INIT, Nothing),
        row("cp932", &["cp932", "ms932", "932", "mskanji"], &SHIFT_JIS_INIT, Nothing),
        row("euc_jp", &["eucjp", "ujis"], &EUC_JP_INIT, Nothing),
        row("euc_kr", &["euckr", "korean"], &EUC_KR_INIT, Pairs(|lead, trail| lead.min(trail) > 0xA0)),
        row("cp949", &["cp949", "ms949", "949", "uhc"], &EUC_KR_INIT, Nothing),
        row("cp1250", &["cp1250", "windows1250"], &WINDOWS_1250_INIT, Unassigned(b"\x81\x83\x88\x90\x98")),
        row("cp1251", &["cp1251", "windows1251"], &WINDOWS_1251_INIT, Unassigned(b"\x98")),
        row("cp1252", &["cp1252", "windows1252"], &WINDOWS_1252_INIT, Unassigned(b"\x81\x8d\x8f\x90\x9d")),
        row("cp866", &["cp866", "ibm866"], &IBM866_INIT, Nothing),
        row("koi8-r", &["koi8r"], &KOI8_R_INIT, Nothing),
        row("mac-roman", &["macroman", "macintosh"], &MACINTOSH_INIT, Nothing),
        row("iso8859-2", &["iso88592", "latin2"], &ISO_8859_2_INIT, Nothing),
        row("iso8859-5", &["iso88595", "cyrillic"], &ISO_8859_5_INIT, Nothing),
        row("iso8859-7", &["iso88597", "greek"], &ISO_8859_7_INIT, Nothing),
        row("iso8859-15", &["iso885915", "latin9"], &ISO_8859_15_INIT, Nothing),
    ]
};

fn is_in_gbk(lead: u8, trail: u8) -> bool {
    if matches!((lead, trail), (0xB0..=0xD6, 0x40..)) {
        // The commonest characters.
        return true;
    }
    let is_for_users = matches!((lead, trail), (0xA1..=0xA7, ..=0xA0) | (0xAA..=0xAF | 0xF8.., 0xA1..));
    let is_gap = matches!(u16::from_be_bytes([lead, trail]),
        0xA2AB..=0xA2B0 | 0xA2E3..=0xA2E4 | 0xA2EF..=0xA2F0 | 0xA2FD..=0xA2FE | 0xA4F4..=0xA4FE | 0xA5F7..=0xA5FE
        | 0xA6B9..=0xA6C0 | 0xA6D9..=0xA6DF | 0xA6EC..=0xA6ED | 0xA6F3 | 0xA6F6..=0xA6FE | 0xA7C2..=0xA7D0
        | 0xA7F2..=0xA7FE | 0xA896..=0xA8A0 | 0xA8BC | 0xA8BF | 0xA8C1..=0xA8C4 | 0xA8EA..=0xA8FE | 0xA958 | 0xA95B
        | 0xA95D..=0xA95F | 0xA989..=0xA995 | 0xA997..=0xA9A3 | 0xA9F0..=0xA9FE | 0xD7FA..=0xD7FE | 0xFE50..);
    lead > 0x80 && trail >= 0x40 && !is_for_users && !is_gap
}

fn is_in_gb2312(lead: u8, trail: u8) -> bool {
    let came_with_gbk =
        matches!(u16::from_be_bytes([lead, trail]), 0xA2A1..=0xA2AA | 0xA6E0..=0xA6F5 | 0xA8BB..=0xA8C0);
    lead.min(trail) > 0xA0 && !came_with_gbk && is_in_gbk(lead, trail)
}

fn is_in_big5(lead: u8, _trail: u8) -> bool {
    matches!(lead, 0xA1..=0xF9)
}

/// Work is done in pieces of this size, so that the cost of a fault does not grow with what follows it.
const PIECE: usize = 256;

impl Legacy {
    pub fn find(key: &str) -> Option<&'static Legacy> {
        ALL.iter().find(|legacy| legacy.aliases.contains(&key))
    }

    pub fn is_single_byte(&self) -> bool {
        self.encoding.is_single_byte()
    }

    pub fn has_every_character(&self) -> bool {
        self.encoding == encoding_rs::GB18030
    }

    pub fn label(&self) -> &'static str {
        if self.is_single_byte() { "charmap" } else { self.name }
    }

    pub fn reason(&self) -> &'static str {
        if self.is_single_byte() { "character maps to <undefined>" } else { "illegal multibyte sequence" }
    }

    /// How many bytes pass the screen, looking at about one piece.
    fn screened(&self, bytes: &[u8]) -> usize {
        let (mut at, end) = (0, bytes.len().min(PIECE));
        while at < end {
            match (self.screen, &bytes[at..]) {
                (Screen::Nothing, _) => return end,
                (Screen::Unassigned(gaps), [byte, ..]) if byte.is_ascii() || !gaps.contains(byte) => at += 1,
                (Screen::Pairs(_), [..0x80, ..]) => at += 1,
                (Screen::Pairs(is_assigned), &[lead, trail, ..]) if is_assigned(lead, trail) => at += 2,
                _ => break,
            }
        }
        at
    }

    pub fn decode(&self, bytes: &[u8], out: &mut String) -> Result<(), Fault> {
        let incomplete = |start| Fault::cut_short(start..bytes.len(), "incomplete multibyte sequence");
        let (mut decoder, mut buffer, mut at) = (self.encoding.new_decoder_without_bom_handling(), [0; PIECE * 4], 0);
        while at < bytes.len() {
            let piece = &bytes[at..at + self.screened(&bytes[at..])];
            if piece.is_empty() {
                let is_lone_lead = at + 1 == bytes.len() && !self.is_single_byte();
                return if is_lone_lead { incomplete(at) } else { Fault::invalid(at, 1, self.reason()) };
            }
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(piece, &mut buffer, false);
            out.push_str(str::from_utf8(&buffer[..written]).unwrap_or_default());
            at += read;
            if let DecoderResult::Malformed(bad, after) = result {
                return Fault::invalid(at - usize::from(bad + after), 1, self.reason());
            }
        }
        match decoder.decode_to_utf8_without_replacement(&[], &mut buffer, true).0 {
            DecoderResult::Malformed(bad, after) => incomplete(at - usize::from(bad + after)),
            _ => Ok(()),
        }
    }

    /// Gives how many bytes of `text` were encoded.
    pub fn encode(&self, text: &str, out: &mut Vec<u8>) -> usize {
        let (mut encoder, mut buffer, mut at) = (self.encoding.new_encoder(), [0; PIECE], 0);
        loop {
            let (result, read, written) = encoder.encode_from_utf8_without_replacement(&text[at..], &mut buffer, true);
            let passed = &buffer[..self.screened(&buffer[..written])];
            out.extend_from_slice(passed);
            if passed.len() < written {
                let count = self.encoding.decode_without_bom_handling(passed).0.chars().count();
                return at + text[at..].chars().take(count).map(char::len_utf8).sum::<usize>();
            }
            at += read;
            match result {
                EncoderResult::InputEmpty => return at,
                EncoderResult::Unmappable(character) => return at - character.len_utf8(),
                EncoderResult::OutputFull => {}
            }
        }
    }
}
