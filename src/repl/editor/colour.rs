//! Colouring as you type. Half-typed code does not parse, so this has a forgiving scanner of its own.

use std::ops::Range;

use unicode_ident::is_xid_continue;

use crate::runtime::builtins::builtins;
use crate::runtime::report::colour::{BOLD, BOLD_BLUE, BOLD_MAGENTA, CYAN, GREEN, GREY, YELLOW, painted};
use crate::syntax::KEYWORDS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Space,
    Comment,
    String,
    /// A string that has not been closed.
    OpenString,
    Number,
    Word,
    Other,
}

pub struct Token {
    pub kind: Kind,
    pub bytes: Range<usize>,
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (kind, length) = first_token(&text[at..])?;
        at += length;
        Some(Token { kind, bytes: at - length..at })
    })
}

fn first_token(text: &str) -> Option<(Kind, usize)> {
    let run = |belongs: fn(char) -> bool| text.find(|character| !belongs(character)).unwrap_or(text.len());
    let prefix = run(|character| "rbftuRBFTU".contains(character));
    if prefix <= 2 && text[prefix..].starts_with(['"', '\'']) {
        let (kind, length) = string_token(&text[prefix..]);
        return Some((kind, prefix + length));
    }
    Some(match text.chars().next()? {
        '#' => (Kind::Comment, run(|character| character != '\n')),
        '0'..='9' => (Kind::Number, run(|character| character.is_ascii_alphanumeric() || "._".contains(character))),
        first if first.is_whitespace() => (Kind::Space, run(char::is_whitespace)),
        first if is_xid_continue(first) => (Kind::Word, run(is_xid_continue)),
        first => (Kind::Other, first.len_utf8()),
    })
}

fn string_token(text: &str) -> (Kind, usize) {
    let quote = ["\"\"\"", "'''"].into_iter().find(|triple| text.starts_with(triple)).unwrap_or(&text[..1]);
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '\n' if quote.len() == 1 => return (Kind::OpenString, at),
            _ if text[at..].starts_with(quote) => return (Kind::String, at + quote.len()),
            _ => {}
        }
    }
    (Kind::OpenString, text.len())
}

pub fn paint_prompt(prompt: &str) -> String {
    painted(prompt, BOLD_MAGENTA)
}

/// Paints `line`, which continues `earlier`.
pub fn paint(earlier: &str, line: &str) -> String {
    let text = format!("{earlier}{line}");
    let (mut shown, mut previous) = (String::new(), "");
    for Token { kind, bytes } in tokens(&text) {
        let word = &text[bytes.clone()];
        let style = match kind {
            _ if text.starts_with(':') && bytes.start <= 1 => Some(BOLD_MAGENTA),
            Kind::Comment => Some(GREY),
            Kind::String | Kind::OpenString => Some(GREEN),
            Kind::Number => Some(YELLOW),
            Kind::Word if ["yield", "await"].contains(&word) || (previous, word) == ("yield", "from") => {
                Some(BOLD_MAGENTA)
            }
            Kind::Word if KEYWORDS.contains(&word) => Some(BOLD_BLUE),
            Kind::Word if ["def", "class"].contains(&previous) => Some(BOLD),
            Kind::Word if previous != "." && word != "_" && builtins().get_name(word).is_some() => Some(CYAN),
            _ => None,
        };
        if kind != Kind::Space {
            previous = word;
        }
        let visible = text.get(bytes.start.max(earlier.len())..bytes.end).unwrap_or_default();
        shown += &style.map_or_else(|| visible.to_owned(), |style| painted(visible, style));
    }
    shown
}
