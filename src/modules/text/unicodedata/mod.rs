//! `unicodedata`

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::text::{decimal_digit, to_text, unicode};

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    init: Some(|namespace| {
        let (major, minor, patch) = unicode_general_category::UNICODE_VERSION;
        namespace.set_name("unidata_version", format!("{major}.{minor}.{patch}"));
        Ok(())
    }),
    ..ModuleDef::named("unicodedata")
};

/// A property that no crate at hand provides, read from sorted entries such as `20..7E=Na`.
struct Table(Vec<(RangeInclusive<u32>, &'static str)>);

static NUMERIC_VALUES: LazyLock<Table> = LazyLock::new(|| Table::parse(include_str!("numeric_values.txt")));
static WIDTHS: LazyLock<Table> = LazyLock::new(|| Table::parse(include_str!("east_asian_widths.txt")));

impl Table {
    fn parse(text: &'static str) -> Table {
        let entries = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let entries = entries.filter_map(|entry| {
            let (range, value) = entry.split_once('=')?;
            let (first, last) = range.split_once("..").unwrap_or((range, range));
            Some((u32::from_str_radix(first, 16).ok()?..=u32::from_str_radix(last, 16).ok()?, value))
        });
        Table(entries.collect())
    }

    /// The value, and how far into its range the character is.
    fn get(&self, character: char) -> Option<(&'static str, u32)> {
        let code = crate::syntax::surrogate::to_code_point(character);
        let (range, value) = self.0.get(self.0.partition_point(|(range, _)| *range.end() < code))?;
        Some((value, code.checked_sub(*range.start())?))
    }
}

fn numeric_value(character: char) -> Option<f64> {
    decimal_digit(character).map(f64::from).or_else(|| {
        let (first, offset) = NUMERIC_VALUES.get(character)?;
        let (numerator, denominator) = first.split_once('/').unwrap_or((first, "1"));
        Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()? + f64::from(offset))
    })
}

/// An argument that is a string of one character.
struct Character(char);

impl FromArg<'_> for Character {
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        let only = value.as_text().filter(|text| text.char_count() == 1).and_then(|text| text.chars().next());
        only.map(Character).ok_or(Mismatch::Expected("a unicode character"))
    }
}

fn or_default(found: Option<impl Into<Value>>, default: Option<Value>, complaint: &str) -> PyResult {
    found.map(Into::into).or(default).ok_or_else(|| Exc::ValueError.raise(complaint))
}

fn normalise(form: &str, text: &Text) -> PyResult<Text> {
    let normal: String = match form {
        "NFC" | "NFD" | "NFKC" | "NFKD" if text.is_ascii() => return Ok(text.clone()),
        "NFC" if unicode_normalization::is_nfc(text) => return Ok(text.clone()),
        "NFC" => text.nfc().collect(),
        "NFD" => text.nfd().collect(),
        "NFKC" => text.nfkc().collect(),
        "NFKD" => text.nfkd().collect(),
        _ => raise!(ValueError, "invalid normalization form"),
    };
    to_text(&normal)
}

natives! { FUNCTIONS for "unicodedata":
    /// The character's name.
    fn name(chr: Character, default: Option<Value>, /) -> PyResult {
        or_default(unicode_names2::name(chr.0).map(|name| name.to_string()), default, "no such name")
    }

    /// The character with this name.
    fn lookup(name: &str, /) -> PyResult<char> {
        unicode_names2::character(name).ok_or_else(|| Exc::KeyError.raise(format!("undefined character name '{name}'")))
    }

    /// The character's general category, such as 'Lu'.
    fn category(chr: Character, /) -> &'static str {
        unicode::category(chr.0).abbreviation()
    }

    /// The character's canonical combining class.
    fn combining(chr: Character, /) -> u32 {
        canonical_combining_class(chr.0).into()
    }

    /// How wide the character is in East Asian text, such as 'W' or 'Na'.
    fn east_asian_width(chr: Character, /) -> &'static str {
        WIDTHS.get(chr.0).map_or("N", |(width, _)| width)
    }

    /// The value of a decimal digit.
    fn decimal(chr: Character, default: Option<Value>, /) -> PyResult {
        or_default(decimal_digit(chr.0), default, "not a decimal")
    }

    /// The value of a digit of any form.
    fn digit(chr: Character, default: Option<Value>, /) -> PyResult {
        let value = numeric_value(chr.0).filter(|_| unicode::is_digit(chr.0));
        or_default(value.map(|value| value as u32), default, "not a digit")
    }

    /// The value of any numeral.
    fn numeric(chr: Character, default: Option<Value>, /) -> PyResult {
        or_default(numeric_value(chr.0), default, "not a numeric character")
    }

    /// The string in one of the normal forms NFC, NFD, NFKC and NFKD.
    fn normalize(form: &str, unistr: &Text, /) -> PyResult<Text> {
        normalise(form, unistr)
    }

    /// Whether the string is in this normal form.
    fn is_normalized(form: &str, unistr: &Text, /) -> PyResult<bool> {
        Ok(normalise(form, unistr)? == *unistr)
    }
}
