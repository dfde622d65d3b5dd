//! The format specification: `[[fill]align][sign][z][#][0][width][grouping][.precision[grouping]][kind]`.

use std::iter::repeat_n;

use super::append;
use crate::runtime::prelude::*;
use crate::runtime::text::decimal_digit;

pub const NO_KIND: char = '\0';

#[derive(Clone, Copy)]
pub struct Spec {
    pub fill: char,
    /// One of `<`, `>`, `^` and `=`.
    pub align: char,
    pub sign: Option<char>,
    pub drops_negative_zero: bool,
    pub is_alternate: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub fraction_grouping: Option<char>,
    pub kind: char,
}

/// What is left of a specification that is being read.
pub struct Reader<'a>(pub &'a str);

impl Reader<'_> {
    #[inline]
    pub fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let mut rest = self.0.chars();
        let next = rest.next().filter(|&next| wanted(next))?;
        self.0 = rest.as_str();
        Some(next)
    }

    #[inline]
    pub fn skip(&mut self, wanted: char) -> bool {
        self.take_if(|next| next == wanted).is_some()
    }

    #[inline]
    pub fn number(&mut self) -> PyResult<Option<usize>> {
        let mut number: Option<i64> = None;
        while let Some(digit) = self.take_if(|next| decimal_digit(next).is_some()).and_then(decimal_digit) {
            number = number.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
            if number.is_none() {
                raise!(ValueError, "Too many decimal digits in format string");
            }
        }
        Ok(number.map(|number| number as usize))
    }

    #[inline]
    fn grouping(&mut self) -> PyResult<Option<char>> {
        let Some(grouping) = self.take_if(|next| matches!(next, ',' | '_')) else { return Ok(None) };
        if self.skip(if grouping == ',' { '_' } else { ',' }) {
            raise!(ValueError, "Cannot specify both ',' and '_'.");
        }
        Ok(Some(grouping))
    }
}

/// A character as error messages show it.
pub fn shown(code: char) -> String {
    if code.is_ascii_graphic() { code.into() } else { format!("\\x{:x}", u32::from(code)) }
}

impl Spec {
    pub const fn of_kind(kind: char) -> Spec {
        Spec {
            fill: ' ',
            align: '>',
            sign: None,
            drops_negative_zero: false,
            is_alternate: false,
            width: 0,
            grouping: None,
            precision: None,
            fraction_grouping: None,
            kind,
        }
    }

    /// `value` is only for error messages.
    pub fn parse(text: &str, value: &Value, usual_kind: char) -> PyResult<Spec> {
        let is_align = |character| matches!(character, '<' | '>' | '^' | '=');
        let (mut spec, mut reader) = (Spec::of_kind(usual_kind), Reader(text));
        let fill = reader.take_if(|_| text.chars().nth(1).is_some_and(is_align));
        let align = reader.take_if(is_align);
        spec.sign = reader.take_if(|next| matches!(next, '+' | '-' | ' '));
        spec.drops_negative_zero = reader.skip('z');
        spec.is_alternate = reader.skip('#');
        let has_zeros = fill.is_none() && reader.skip('0');
        spec.fill = fill.unwrap_or(if has_zeros { '0' } else { ' ' });
        spec.align = align.unwrap_or(match usual_kind {
            's' => '<',
            _ if has_zeros => '=',
            _ => '>',
        });
        spec.width = reader.number()?.unwrap_or(0);
        spec.grouping = reader.grouping()?;
        if reader.skip('.') {
            (spec.precision, spec.fraction_grouping) = (reader.number()?, reader.grouping()?);
            if spec.precision.is_none() && spec.fraction_grouping.is_none() {
                raise!(ValueError, "Format specifier missing precision");
            }
        }
        spec.kind = reader.take_if(|_| true).unwrap_or(usual_kind);
        if !reader.0.is_empty() {
            raise!(ValueError, "Invalid format specifier '{text}' for object of type '{}'", value.type_name());
        }
        spec.check_grouping().map(|()| spec)
    }

    fn check_grouping(&self) -> PyResult<()> {
        let misplaced = match (self.grouping, self.kind) {
            (_, 'd' | 'e'..='g' | 'E'..='G' | '%' | NO_KIND) | (Some('_'), 'b' | 'o' | 'x' | 'X') => None,
            (None, 'n') => self.fraction_grouping,
            (grouping, _) => grouping,
        };
        match misplaced {
            Some(grouping) => raise!(ValueError, "Cannot specify '{grouping}' with '{}'.", shown(self.kind)),
            None => Ok(()),
        }
    }

    pub fn unknown_kind(&self, value: &Value) -> Raised {
        let (kind, class) = (shown(self.kind), value.type_name());
        Exc::ValueError.raise(format!("Unknown format code '{kind}' for object of type '{class}'"))
    }

    pub fn checked_for_text(self, value: &Value) -> PyResult<Spec> {
        let refused = match self {
            _ if self.kind != 's' => return Err(self.unknown_kind(value)),
            Spec { sign: Some(' '), .. } => "Space",
            Spec { sign: Some(_), .. } => "Sign",
            Spec { drops_negative_zero: true, .. } => "Negative zero coercion (z)",
            Spec { is_alternate: true, .. } => "Alternate form (#)",
            Spec { align: '=', .. } => "'=' alignment",
            _ => return Ok(self),
        };
        raise!(ValueError, "{refused} not allowed in string format specifier")
    }

    /// Cuts the text to the precision and pads it to the width.
    pub fn write_text(&self, text: &Text, out: &mut String) -> PyResult<()> {
        match self.precision {
            Some(most) if most < text.char_count() => self.pad("", &text[..text.byte_offset(most)], most, out),
            _ => self.pad("", text, text.char_count(), out),
        }
    }

    /// `=` puts the padding between `head` and `body`, which together have `count` characters.
    #[inline]
    pub fn pad(&self, head: &str, body: &str, count: usize, out: &mut String) -> PyResult<()> {
        let missing = self.width.saturating_sub(count);
        if missing == 0 {
            out.push_str(head);
            return append(body, out);
        }
        reserve(missing.saturating_add(out.len()), self.fill.len_utf8())?;
        let (before, between) = match self.align {
            '<' => (0, 0),
            '^' => (missing / 2, 0),
            '=' => (0, missing),
            _ => (missing, 0),
        };
        out.extend(repeat_n(self.fill, before));
        out.push_str(head);
        out.extend(repeat_n(self.fill, between));
        append(body, out)?;
        out.extend(repeat_n(self.fill, missing - before - between));
        Ok(())
    }
}
