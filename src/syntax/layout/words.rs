//! Names, keywords and numbers.

use unicode_general_category::{GeneralCategory as Category, get_general_category};
use unicode_ident::{is_xid_continue, is_xid_start};

use super::{Scanner, mark};
use crate::syntax::Span;
use crate::syntax::error::{Checked, Fault, fail};

macro_rules! keywords {
    ($($hard:literal)+; $($soft:literal)+) => {
        pub const KEYWORDS: &[&str] = &[$($hard),+];

        /// Soft keywords included: the grammar takes those as names too.
        fn is_keyword(word: &str) -> bool {
            matches!(word, $($hard)|+ | $($soft)|+)
        }
    };
}

keywords! {
    "False" "None" "True" "and" "as" "assert" "async" "await" "break" "class" "continue" "def" "del" "elif" "else"
    "except" "finally" "for" "from" "global" "if" "import" "in" "is" "lambda" "nonlocal" "not" "or" "pass" "raise"
    "return" "try" "while" "with" "yield";
    "case" "match" "type"
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

fn invalid_character(character: char, at: usize) -> Fault {
    let code = character as u32;
    let is_invisible = character.is_whitespace()
        || matches!(
            get_general_category(character),
            Category::Control | Category::Format | Category::PrivateUse | Category::Unassigned
        );
    let message = if is_invisible {
        format!("invalid non-printable character U+{code:04X}")
    } else {
        format!("invalid character '{character}' (U+{code:04X})")
    };
    Fault::new(message, Span::new(at, at))
}

impl Scanner<'_> {
    pub(super) fn word(&mut self) -> Checked<()> {
        let start = self.at;
        while is_word_byte(self.peek(0)) {
            self.at += 1;
        }
        let word = &self.text[start..self.at];
        if matches!(self.peek(0), b'"' | b'\'') && self.is_string_prefix(start)? {
            return self.string(start);
        }
        if !word.is_ascii() {
            let fits =
                |at, letter| if at == 0 { letter == '_' || is_xid_start(letter) } else { is_xid_continue(letter) };
            if let Some((at, character)) = word.char_indices().find(|&(at, letter)| !fits(at, letter)) {
                return Err(invalid_character(character, start + at));
            }
        }
        self.emit(if is_keyword(word) { word } else { mark::NAME }, start);
        Ok(())
    }

    pub(super) fn number(&mut self) -> Checked<()> {
        let start = self.at;
        match (self.peek(0), self.peek(1).to_ascii_lowercase()) {
            (b'0', b'x') => self.prefixed_integer(16, "hexadecimal")?,
            (b'0', b'o') => self.prefixed_integer(8, "octal")?,
            (b'0', b'b') => self.prefixed_integer(2, "binary")?,
            _ => self.decimal()?,
        }
        self.emit(mark::NUMBER, start);
        Ok(())
    }

    fn invalid_number(&self, kind: &str) -> Fault {
        Fault::new(format!("invalid {kind} literal"), Span::new(self.at - 1, self.at - 1))
    }

    fn is_digit(&self, radix: u32) -> bool {
        (self.peek(0) as char).is_digit(radix)
    }

    /// Stops after an underscore that no digit follows, and then gives false.
    fn digits(&mut self, radix: u32) -> bool {
        while self.is_digit(radix) {
            self.at += 1;
            if self.peek(0) == b'_' {
                self.at += 1;
                if !self.is_digit(radix) {
                    return false;
                }
            }
        }
        true
    }

    fn prefixed_integer(&mut self, radix: u32, kind: &str) -> Checked<()> {
        self.at += if self.peek(2) == b'_' { 3 } else { 2 };
        let is_whole = self.is_digit(radix) && self.digits(radix);
        if self.is_digit(10) {
            fail!(self.here(), "invalid digit '{}' in {kind} literal", self.peek(0) as char);
        }
        if is_whole { self.end_number(kind) } else { Err(self.invalid_number(kind)) }
    }

    fn decimal(&mut self) -> Checked<()> {
        let start = self.at;
        let mut is_whole = self.digits(10);
        let integer_end = self.at;
        if is_whole && self.peek(0) == b'.' {
            self.at += 1;
            is_whole = self.digits(10);
        }
        let sign = usize::from(matches!(self.peek(1), b'+' | b'-'));
        if is_whole && matches!(self.peek(0), b'e' | b'E') && (sign == 1 || self.peek(1).is_ascii_digit()) {
            self.at += 1 + sign;
            is_whole = self.is_digit(10) && self.digits(10);
        }
        if !is_whole {
            return Err(self.invalid_number("decimal"));
        }
        if matches!(self.peek(0), b'j' | b'J') {
            self.at += 1;
            return self.end_number("imaginary");
        }
        let significant = self.text[start..self.at].find(|digit| !matches!(digit, '0' | '_'));
        if let Some(zeros @ 1..) = significant.filter(|_| self.at == integer_end) {
            fail!(
                Span::new(start, start + zeros),
                "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers"
            );
        }
        self.end_number("decimal")
    }

    /// A keyword may touch a number, as in `1if x else 2`, at the price of a warning.
    fn end_number(&self, kind: &str) -> Checked<()> {
        if !self.peek(0).is_ascii() || !is_word_byte(self.peek(0)) {
            return Ok(());
        }
        let fault = self.invalid_number(kind);
        let word = self.text.as_bytes()[self.at..].split(|&byte| !is_word_byte(byte)).next().unwrap_or_default();
        if !matches!(word, b"and" | b"else" | b"for" | b"or" | b"not" | [b'i', b'f' | b'n' | b's', ..]) {
            return Err(fault);
        }
        self.source.warn(fault.message, fault.span);
        Ok(())
    }
}
