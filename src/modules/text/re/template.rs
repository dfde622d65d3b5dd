//! Replacement templates, such as `\1-\g<name>`.

use super::pattern::Pattern;
use super::program::Spans;
use super::reader::Reader;
use super::subject::Subject;
use crate::runtime::prelude::*;
use crate::runtime::text::{control_character, str_repr};

/// Literal text, with groups to be put in at offsets within it.
pub struct Template {
    literal: Vec<u8>,
    groups: Vec<(usize, usize)>,
}

/// The replacement as it is, if it suits the subject. `item` is its place among the pieces of the result.
pub fn same_kind<'a>(replacement: &'a Value, subject: &Subject, item: usize) -> PyResult<Subject<'a>> {
    match crate::runtime::error::unless(Exc::TypeError, Subject::of(replacement))? {
        Some(text) if text.is_bytes() == subject.is_bytes() => Ok(text),
        _ => {
            let expected = if subject.is_bytes() { "a bytes-like object" } else { "str instance" };
            raise!(TypeError, "sequence item {item}: expected {expected}, {} found", replacement.type_name())
        }
    }
}

impl Template {
    pub fn parse(source: &Value, pattern: &Pattern, subject: &Subject) -> PyResult<Template> {
        if Subject::of(source).map_err(Raised::take).is_err() {
            raise!(TypeError, "decoding to str: need a bytes-like object, {} found", source.type_name());
        }
        let text = same_kind(source, subject, 0)?;
        if !text.raw().contains(&b'\\') {
            return Ok(Template { literal: text.raw().to_vec(), groups: Vec::new() });
        }
        let (mut reader, mut template) = (Reader::new(source)?, Template { literal: Vec::new(), groups: Vec::new() });
        while let Some(next) = reader.take() {
            if next == '\\' { template.escape(&mut reader, pattern)? } else { template.push(next, &reader) }
        }
        Ok(template)
    }

    fn push(&mut self, character: char, reader: &Reader) {
        match reader.is_bytes {
            true => self.literal.push(character as u8),
            false => self.literal.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }

    fn escape(&mut self, reader: &mut Reader, pattern: &Pattern) -> PyResult<()> {
        let (start, letter) = (reader.at - 1, reader.escaped()?);
        let character = match letter {
            'g' if !reader.skip('<') => return reader.fail(reader.at, "missing <"),
            'g' => {
                let (at, name) = (reader.at, reader.name('>', "group name")?);
                if let Some(number) = name.parse().ok().filter(|_| !name.starts_with('+')) {
                    return self.add_group(number, at, reader, pattern);
                }
                reader.check_group_name(&name, at)?;
                let Some(number) = pattern.group_named(&name) else {
                    raise!(IndexError, "unknown group name {}", str_repr(&name));
                };
                return self.add_group(number, at, reader, pattern);
            }
            _ if reader.is_octal_escape(start) => reader.octal_escape(start)?,
            '1'..='9' => {
                reader.at -= 1;
                return self.add_group(reader.number(10, 2).unwrap_or(0) as usize, start + 1, reader, pattern);
            }
            'a'..='z' | 'A'..='Z' => control_character(letter).map_or_else(|| reader.bad_escape(start), Ok)?,
            '\\' => '\\',
            _ => {
                self.push('\\', reader);
                letter
            }
        };
        self.push(character, reader);
        Ok(())
    }

    fn add_group(&mut self, number: usize, at: usize, reader: &Reader, pattern: &Pattern) -> PyResult<()> {
        if number > pattern.groups().len() {
            return reader.fail(at, format!("invalid group reference {number}"));
        }
        self.groups.push((self.literal.len(), number));
        Ok(())
    }

    pub fn needs_groups(&self) -> bool {
        self.groups.iter().any(|&(_, number)| number > 0)
    }

    pub fn expand(&self, subject: &Subject, spans: &Spans, out: &mut Vec<u8>) -> PyResult<()> {
        let mut from = 0;
        for &(at, number) in &self.groups {
            out.extend_from_slice(&self.literal[from..at]);
            out.extend_from_slice(subject.slice(spans.get(number).cloned().flatten().unwrap_or_default()));
            reserve(out.len(), 1)?;
            from = at;
        }
        out.extend_from_slice(&self.literal[from..]);
        reserve(out.len(), 1)
    }
}
