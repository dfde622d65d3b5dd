//! Decoding `unicode_escape` and `raw_unicode_escape`.

use super::Fault;
use crate::runtime::text::control_character;
use crate::syntax::surrogate;

pub fn decode(bytes: &[u8], is_raw: bool, out: &mut String) -> Result<(), Fault> {
    let mut escape = Escape { bytes, start: 0, end: 0 };
    while let Some(&byte) = bytes.get(escape.end) {
        escape = Escape { bytes, start: escape.end, end: escape.end + 1 };
        if byte == b'\\' { escape.decode(is_raw, out)? } else { out.push(byte.into()) }
    }
    Ok(())
}

/// The part of the input that has been read for one escape.
struct Escape<'a> {
    bytes: &'a [u8],
    start: usize,
    end: usize,
}

impl Escape<'_> {
    fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let next = self.bytes.get(self.end).map(|&byte| char::from(byte)).filter(|&next| wanted(next))?;
        self.end += 1;
        Some(next)
    }

    /// At most `most` digits, and how many there were.
    fn number(&mut self, radix: u32, most: usize) -> (u32, usize) {
        let digits = std::iter::from_fn(|| self.take_if(|next| next.is_digit(radix))?.to_digit(radix));
        digits.take(most).fold((0, 0), |(number, count), digit| (number * radix + digit, count + 1))
    }

    fn fault(&self, reason: &'static str) -> Fault {
        Fault { range: self.start..self.end, reason, is_cut_short: self.end == self.bytes.len() }
    }

    fn decode(&mut self, is_raw: bool, out: &mut String) -> Result<(), Fault> {
        let character = match self.take_if(|_| true) {
            Some('u') => self.hexadecimal(4, "truncated \\uXXXX escape")?,
            Some('U') => self.hexadecimal(8, "truncated \\UXXXXXXXX escape")?,
            other if is_raw => {
                out.extend(std::iter::once('\\').chain(other));
                return Ok(());
            }
            Some('x') => self.hexadecimal(2, "truncated \\xXX escape")?,
            Some('N') => self.named()?,
            Some('0'..='7') => {
                self.end -= 1;
                char::from_u32(self.number(8, 3).0).unwrap_or_default()
            }
            Some('\n') => return Ok(()),
            Some(itself @ ('\\' | '\'' | '"')) => itself,
            Some(letter) => control_character(letter).unwrap_or_else(|| {
                out.push('\\');
                letter
            }),
            None => return Err(self.fault("\\ at end of string")),
        };
        out.push(character);
        Ok(())
    }

    fn hexadecimal(&mut self, digits: usize, if_short: &'static str) -> Result<char, Fault> {
        match self.number(16, digits) {
            (_, count) if count < digits => Err(self.fault(if_short)),
            (code_point, _) => surrogate::to_char(code_point).ok_or_else(|| self.fault("illegal Unicode character")),
        }
    }

    fn named(&mut self) -> Result<char, Fault> {
        let mut name = String::new();
        if self.take_if(|next| next == '{').is_some() {
            name.extend(std::iter::from_fn(|| self.take_if(|next| next != '}')));
        }
        if name.is_empty() || self.take_if(|next| next == '}').is_none() {
            return Err(self.fault("malformed \\N character escape"));
        }
        unicode_names2::character(&name).ok_or_else(|| self.fault("unknown Unicode character name"))
    }
}
