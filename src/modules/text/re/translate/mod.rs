//! Checks a Python pattern and rewrites it in the syntax of `fancy-regex`.

mod characters;
mod groups;

use std::fmt::Write;

use super::flags::{ASCII, DOT_ALL, IGNORE_CASE, LOCALE, MULTILINE, UNICODE, VERBOSE};
use super::reader::Reader;
use crate::runtime::prelude::*;

/// What is known about the text to be searched. Knowing it allows a simpler, faster pattern.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Target {
    /// Whether a character may take several bytes.
    pub is_wide: bool,
    pub ending: Ending,
}

/// It matters because `$` also matches before a final newline.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    NoNewline,
    OnlyNewline,
    LastOfManyNewlines,
}

#[derive(Clone, Default)]
pub struct Translation {
    pub text: String,
    /// With those that the pattern sets itself.
    pub flags: i64,
    /// From group 1.
    pub groups: Vec<Group>,
    pub depends_on_ending: bool,
}

#[derive(Clone, Default)]
pub struct Group {
    pub name: Option<String>,
    /// Where its closing parenthesis is, once that has been read.
    pub end: Option<usize>,
    width: Width,
}

/// How many characters something matches, if that is fixed.
type Width = Option<u64>;

struct Translator<'a> {
    reader: Reader<'a>,
    target: Target,
    /// Those in force here.
    flags: i64,
    result: Translation,
    /// The highest group that a condition asks about, and where.
    last_condition: (usize, usize),
}

/// What a quantifier would apply to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Repeatable(Width),
    Repeated(Width),
    Anchor,
    /// A comment, or flags.
    Nothing,
}

pub fn translate(source: &Value, flags: i64, target: Target) -> PyResult<Translation> {
    let (reader, result) = (Reader::new(source)?, Translation::default());
    let mut translator = Translator { reader, target, flags, result, last_condition: (0, 0) };
    translator.alternatives(true)?;
    let Translator { reader, flags, mut result, last_condition: (group, at), .. } = translator;
    match (reader.is_bytes, flags & (ASCII | UNICODE | LOCALE)) {
        _ if reader.peek().is_some() => return reader.fail(reader.at, "unbalanced parenthesis"),
        _ if group > result.groups.len() => return reader.fail(at, format!("invalid group reference {group}")),
        (false, kinds) if kinds & LOCALE != 0 => raise!(ValueError, "cannot use LOCALE flag with a str pattern"),
        (true, kinds) if kinds & UNICODE != 0 => raise!(ValueError, "cannot use UNICODE flag with a bytes pattern"),
        (_, kinds) if kinds == ASCII | UNICODE => raise!(ValueError, "ASCII and UNICODE flags are incompatible"),
        (false, 0) => result.flags = flags | UNICODE,
        _ => result.flags = flags,
    }
    if flags & IGNORE_CASE != 0 {
        result.text.insert_str(0, "(?i)");
    }
    Ok(result)
}

impl Translator<'_> {
    fn has(&self, flag: i64) -> bool {
        self.flags & flag != 0
    }

    fn emit(&mut self, text: &str) {
        self.result.text.push_str(text);
    }

    fn alternatives(&mut self, is_outermost: bool) -> PyResult<Width> {
        guard_depth()?;
        let mut width = self.sequence(is_outermost)?;
        while self.reader.skip('|') {
            self.emit("|");
            width = self.sequence(false)?.filter(|&other| Some(other) == width);
        }
        Ok(width)
    }

    fn sequence(&mut self, is_first: bool) -> PyResult<Width> {
        // Each piece, with where its translation starts.
        let mut pieces: Vec<(Piece, usize)> = Vec::new();
        while let Some(next) = self.reader.take_if(|next| !matches!(next, '|' | ')')) {
            let (start, emitted) = (self.reader.at - 1, self.result.text.len());
            if let Some(counts) = self.quantifier(next)? {
                match pieces.last_mut() {
                    Some((piece @ Piece::Repeatable(_), emitted)) => *piece = self.repeat(*piece, *emitted, counts),
                    Some((Piece::Repeated(_), _)) => return self.reader.fail(start, "multiple repeat"),
                    _ => return self.reader.fail(start, "nothing to repeat"),
                }
                continue;
            }
            let piece = self.piece(next, is_first && pieces.is_empty())?;
            pieces.extend((piece != Piece::Nothing).then_some((piece, emitted)));
        }
        Ok(pieces.iter().try_fold(0u64, |total, (piece, _)| match piece {
            Piece::Repeatable(width) | Piece::Repeated(width) => total.checked_add((*width)?),
            _ => Some(total),
        }))
    }

    /// `first` has been read.
    fn piece(&mut self, first: char, is_at_start: bool) -> PyResult<Piece> {
        let start = self.reader.at - 1;
        match first {
            ' ' | '\t'..='\r' if self.has(VERBOSE) => return Ok(Piece::Nothing),
            '#' if self.has(VERBOSE) => {
                while self.reader.take_if(|next| next != '\n').is_some() {}
                return Ok(Piece::Nothing);
            }
            '^' if self.has(MULTILINE) => return Ok(self.anchor("(?m:^)")),
            '^' => return Ok(self.anchor(r"\A")),
            '$' if self.has(MULTILINE) => return Ok(self.anchor("(?m:$)")),
            '$' => {
                self.result.depends_on_ending = true;
                return Ok(self.anchor([r"\z", "(?m:$)", r"(?=\n?\z)"][self.target.ending as usize]));
            }
            '(' => return self.group(start, is_at_start),
            '\\' => return self.escape(start),
            '[' => self.set(start)?,
            '.' => self.emit(if self.has(DOT_ALL) { "(?s:.)" } else { "." }),
            _ => self.literal(first),
        }
        Ok(Piece::Repeatable(Some(1)))
    }

    fn anchor(&mut self, text: &str) -> Piece {
        self.emit(text);
        Piece::Anchor
    }

    /// The least and most repetitions, if `first` starts a quantifier.
    fn quantifier(&mut self, first: char) -> PyResult<Option<(u32, Option<u32>)>> {
        match first {
            '?' => return Ok(Some((0, Some(1)))),
            '*' => return Ok(Some((0, None))),
            '+' => return Ok(Some((1, None))),
            '{' if self.reader.peek() != Some('}') => {}
            _ => return Ok(None),
        }
        let (start, least) = (self.reader.at, self.reader.number(10, usize::MAX));
        let most = if self.reader.skip(',') { self.reader.number(10, usize::MAX) } else { least };
        if !self.reader.skip('}') {
            self.reader.at = start;
            return Ok(None);
        }
        if least.max(most) == Some(u32::MAX) {
            raise!(OverflowError, "the repetition number is too large");
        }
        if most.is_some() && most < least {
            return self.reader.fail(start, "min repeat greater than max repeat");
        }
        Ok(Some((least.unwrap_or(0), most)))
    }

    fn repeat(&mut self, piece: Piece, emitted: usize, (least, most): (u32, Option<u32>)) -> Piece {
        let (manner, text) = (self.reader.take_if(|next| matches!(next, '?' | '+')), &mut self.result.text);
        let width = if let Piece::Repeatable(width) = piece { width } else { None };
        if width == Some(0) {
            // The engine refuses to repeat what takes no characters, and once is as good as many times.
            let (before, after) = match (least, manner) {
                _ if most == Some(0) => ("(?:|(?!)", ")"),
                (0, Some('?')) => ("(?:|", ")"),
                (0, _) => ("(?:", "|)"),
                _ => ("", ""),
            };
            text.insert_str(emitted, before);
            text.push_str(after);
            return Piece::Repeated(width);
        }
        _ = write!(text, "{{{least},{}}}", most.map(|most| most.to_string()).unwrap_or_default());
        text.extend(manner);
        Piece::Repeated(width.filter(|_| most == Some(least)).and_then(|width| width.checked_mul(least.into())))
    }
}
