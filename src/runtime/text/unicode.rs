//! Classes of characters, and their cases, as Python defines them.

use std::ops::RangeInclusive;

use unicode_general_category::GeneralCategory::{self, *};
use unicode_general_category::get_general_category;

use crate::syntax::surrogate;

/// The common Chinese characters: letters that have no case, so no table need be searched for them.
const HAN: RangeInclusive<char> = '\u{4E00}'..='\u{9FFF}';

/// Letters that are also numbers.
const HAN_NUMERALS: &str = "㐅㒃㠪㭍一七万三两九二五亖京亿什仟仨伍佰俩倆億兆兩八六十\
    千卄卅卌叁参參叄四壱壹幺廾廿弌弍弎弐拐拾捌柒洞漆玖百皕秭肆萬貮貳贰\
    鈎钩阡陆陌陸零\u{F96B}\u{F973}\u{F978}\u{F9B2}\u{F9D1}\u{F9D3}\u{F9FD}\
    \u{20001}\u{20064}\u{200E2}\u{20121}\u{2092A}\u{20983}\u{2098C}\u{2099C}\u{20AEA}\u{20AFD}\u{20B19}\
    \u{22390}\u{22998}\u{23B1B}\u{2626D}\u{2F890}";

pub fn category(character: char) -> GeneralCategory {
    if is_surrogate(character) { Surrogate } else { get_general_category(character) }
}

#[inline]
pub fn is_surrogate(character: char) -> bool {
    surrogate::to_code_point(character) != u32::from(character)
}

#[inline]
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1c'..='\x1f')
}

#[inline]
pub fn is_alpha(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphabetic();
    }
    HAN.contains(&character)
        || matches!(
            get_general_category(character),
            UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
        )
}

#[inline]
pub fn is_decimal(character: char) -> bool {
    character.is_ascii_digit() || !character.is_ascii() && get_general_category(character) == DecimalNumber
}

/// The value of a decimal digit in any script. Unicode keeps each script's ten together, starting with zero.
pub fn decimal_digit(character: char) -> Option<u32> {
    if character.is_ascii() {
        return character.to_digit(10);
    }
    let digits_so_far = ('\0'..=character).rev().take_while(|&earlier| is_decimal(earlier)).count() as u32;
    Some(digits_so_far.checked_sub(1)? % 10)
}

/// Decimal digits, and raised, circled and similar forms of them.
#[inline]
pub fn is_digit(character: char) -> bool {
    is_decimal(character)
        || matches!(u32::from(character),
            0xB2 | 0xB3 | 0xB9 | 0x1369..=0x1371 | 0x19DA | 0x2070 | 0x2074..=0x2079 | 0x2080..=0x2089
            | 0x2460..=0x2468 | 0x2474..=0x247C | 0x2488..=0x2490 | 0x24EA | 0x24F5..=0x24FD | 0x24FF
            | 0x2776..=0x277E | 0x2780..=0x2788 | 0x278A..=0x2792 | 0x10A40..=0x10A43 | 0x10E60..=0x10E68
            | 0x11052..=0x1105A | 0x1F100..=0x1F10A)
}

#[inline]
pub fn is_numeric(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_digit();
    }
    match get_general_category(character) {
        DecimalNumber | LetterNumber | OtherNumber => true,
        OtherLetter => HAN_NUMERALS.contains(character),
        _ => false,
    }
}

#[inline]
pub fn is_alphanumeric(character: char) -> bool {
    is_alpha(character) || is_numeric(character)
}

#[inline]
pub fn is_printable(character: char) -> bool {
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    HAN.contains(&character)
        || !matches!(
            get_general_category(character),
            Control | Format | PrivateUse | Unassigned | SpaceSeparator | LineSeparator | ParagraphSeparator
        )
}

pub fn is_identifier(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
        && characters.all(unicode_ident::is_xid_continue)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
    Title,
}

#[inline]
pub fn case_of(character: char) -> Option<Case> {
    match character {
        'a'..='z' => Some(Case::Lower),
        'A'..='Z' => Some(Case::Upper),
        _ if character.is_ascii() || HAN.contains(&character) => None,
        _ if character.is_lowercase() => Some(Case::Lower),
        _ if character.is_uppercase() => Some(Case::Upper),
        _ => (get_general_category(character) == TitlecaseLetter).then_some(Case::Title),
    }
}

/// Gives `each` the one or more characters that spell `character` in another case.
#[inline]
pub fn convert_case(character: char, case: Case, mut each: impl FnMut(char)) {
    match case {
        Case::Lower if character.is_ascii() => each(character.to_ascii_lowercase()),
        _ if character.is_ascii() => each(character.to_ascii_uppercase()),
        Case::Lower => character.to_lowercase().for_each(each),
        Case::Upper => character.to_uppercase().for_each(each),
        Case::Title => to_title_case(character, each),
    }
}

fn to_title_case(character: char, mut each: impl FnMut(char)) {
    let code = u32::from(character);
    let own_form = match code {
        // Latin digraphs come in threes: upper, title, lower.
        0x1C4..=0x1CC => char::from_u32(code - (code - 0x1C4) % 3 + 1),
        0x1F1..=0x1F3 => Some('\u{1F2}'),
        // Georgian has capitals, but does not start words with them.
        0x10D0..=0x10FF => Some(character),
        // Greek vowels keep their subscript iota.
        0x1F80..=0x1FAF => char::from_u32(code | 8),
        0x1FB3 | 0x1FBC | 0x1FC3 | 0x1FCC | 0x1FF3 | 0x1FFC => char::from_u32(code & !0xF | 0xC),
        _ => None,
    };
    if let Some(form) = own_form {
        return each(form);
    }
    let mut has_capital = false;
    for part in character.to_uppercase() {
        match part {
            'Ι' if has_capital => each('\u{345}'),
            _ if has_capital => part.to_lowercase().for_each(&mut each),
            _ => each(part),
        }
        has_capital |= part.is_uppercase();
    }
}

/// Whether a character is skipped in deciding if a sigma ends its word.
pub fn is_ignored_by_case(character: char) -> bool {
    matches!(character, '\'' | '.' | ':' | '·' | '‘' | '’')
        || matches!(category(character), NonspacingMark | EnclosingMark | Format | ModifierLetter | ModifierSymbol)
}
