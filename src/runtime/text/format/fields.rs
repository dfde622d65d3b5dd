//! `str.format`: templates with fields in braces.

use super::spec::{Reader, shown};
use super::{append, format_field, is_plain, write_builtin};
use crate::runtime::prelude::*;
use crate::runtime::text::build_text;
use crate::syntax::tree::Conversion;

/// `{name!conversion:spec}`
pub struct Field<'a> {
    pub name: &'a str,
    pub conversion: Option<char>,
    pub spec: &'a str,
}

/// Takes literal text from the front of a template, and the field after it if there is one.
#[inline]
pub fn take_piece<'a>(template: &mut &'a str) -> PyResult<(&'a str, Option<Field<'a>>)> {
    let text = std::mem::take(template);
    let Some(at) = text.bytes().position(|byte| matches!(byte, b'{' | b'}')) else { return Ok((text, None)) };
    match text.as_bytes()[at..] {
        [brace, next, ..] if brace == next => {
            *template = &text[at + 2..];
            Ok((&text[..=at], None))
        }
        [b'{', _, ..] => {
            *template = &text[at + 1..];
            Ok((&text[..at], Some(take_field(template)?)))
        }
        _ => raise!(ValueError, "Single '{}' encountered in format string", &text[at..=at]),
    }
}

fn take_field<'a>(template: &mut &'a str) -> PyResult<Field<'a>> {
    let mut is_in_key = false;
    let end = template.bytes().position(|byte| {
        is_in_key = if is_in_key { byte != b']' } else { byte == b'[' };
        !is_in_key && matches!(byte, b'{' | b'}' | b':' | b'!')
    });
    let Some(end) = end else { raise!(ValueError, "expected '}}' before end of string") };
    let (mut field, mut reader) =
        (Field { name: &template[..end], conversion: None, spec: "" }, Reader(&template[end..]));
    if reader.skip('{') {
        raise!(ValueError, "unexpected '{{' in field name");
    }
    if reader.skip('!') {
        field.conversion = reader.take_if(|_| true);
        if field.conversion.is_none() {
            raise!(ValueError, "end of string while looking for conversion specifier");
        }
    }
    if !reader.skip(':') && reader.0.starts_with(|next| next != '}') {
        raise!(ValueError, "expected ':' after conversion specifier");
    }
    let mut depth = 1;
    let end = reader.0.bytes().position(|byte| {
        depth += i64::from(byte == b'{') - i64::from(byte == b'}');
        depth == 0
    });
    let Some(end) = end else { raise!(ValueError, "unmatched '{{' in format spec") };
    (field.spec, *template) = (&reader.0[..end], &reader.0[end + 1..]);
    Ok(field)
}

/// Splits `point.x[0]` into the argument's name and the path that follows it.
pub fn split_name(name: &str) -> (&str, &str) {
    name.split_at(name.bytes().position(|byte| matches!(byte, b'.' | b'[')).unwrap_or(name.len()))
}

/// A name that is all digits stands for a number.
pub fn as_position(name: &str) -> PyResult<Option<usize>> {
    let mut reader = Reader(name);
    Ok(reader.number()?.filter(|_| reader.0.is_empty()))
}

/// Applies the attributes and subscripts in a path such as `.x[0]`.
pub fn follow(mut object: Value, mut path: &str) -> PyResult {
    while !path.is_empty() {
        let (step, rest) = match (path.strip_prefix('.'), path.strip_prefix('[').map(|key| key.split_once(']'))) {
            (Some(attribute), _) => split_name(attribute),
            (_, Some(Some(key))) => key,
            (_, Some(None)) => raise!(ValueError, "Missing ']' in format string"),
            _ => raise!(ValueError, "Only '.' or '[' may follow ']' in format field specifier"),
        };
        object = match step {
            "" => raise!(ValueError, "Empty attribute in format string"),
            _ if path.starts_with('.') => get_attr(&object, step)?,
            _ => ops::get_item(&object, &as_position(step)?.map_or_else(|| step.into(), Value::from))?,
        };
        path = rest;
    }
    Ok(object)
}

/// Where the values of fields come from.
pub enum Source<'a> {
    Arguments(Args<'a>),
    Mapping(&'a Value),
}

struct Filler<'a> {
    source: Source<'a>,
    /// How many fields have been numbered automatically.
    counted: usize,
    has_numbered_field: bool,
}

pub fn fill(template: &str, source: Source) -> PyResult<Text> {
    build_text(|out| Filler { source, counted: 0, has_numbered_field: false }.write(template, false, out))
}

impl Filler<'_> {
    fn write(&mut self, mut template: &str, is_spec: bool, out: &mut String) -> PyResult<()> {
        while !template.is_empty() {
            let (literal, field) = take_piece(&mut template)?;
            out.push_str(literal);
            field.map_or(Ok(()), |field| self.write_field(&field, is_spec, out))?;
        }
        Ok(())
    }

    fn write_field(&mut self, field: &Field, is_in_spec: bool, out: &mut String) -> PyResult<()> {
        let (argument, path) = split_name(field.name);
        let value = follow(self.argument(argument)?, path)?;
        let conversion = match field.conversion {
            None => None,
            Some('s') => Some(Conversion::Str),
            Some('r') => Some(Conversion::Repr),
            Some('a') => Some(Conversion::Ascii),
            Some(other) => raise!(ValueError, "Unknown conversion specifier {}", shown(other)),
        };
        let (mut spec, mut expanded) = (field.spec, String::new());
        if spec.contains('{') {
            if is_in_spec {
                raise!(ValueError, "Max string recursion exceeded");
            }
            self.write(spec, true, &mut expanded)?;
            spec = &expanded;
        }
        match spec {
            "" => append(&format_field(&value, conversion, None)?, out),
            _ if conversion.is_none() && is_plain(&value) => write_builtin(&value, spec, out),
            _ => append(&format_field(&value, conversion, Some(&spec.into()))?, out),
        }
    }

    fn argument(&mut self, name: &str) -> PyResult {
        match (self.position(name)?, &self.source) {
            (Some(at), Source::Arguments(args)) => match args.positional().get(at) {
                Some(value) => Ok(value.clone()),
                None => raise!(IndexError, "Replacement index {at} out of range for positional args tuple"),
            },
            (None, Source::Arguments(args)) => match args.keywords().find(|(key, _)| key.as_str() == Some(name)) {
                Some((_, value)) => Ok(value.clone()),
                None => Err(Exc::KeyError.raise(name)),
            },
            (Some(_), Source::Mapping(_)) => raise!(ValueError, "Format string contains positional fields"),
            (None, Source::Mapping(mapping)) => ops::get_item(mapping, &name.into()),
        }
    }

    fn position(&mut self, name: &str) -> PyResult<Option<usize>> {
        const AUTOMATIC: &str = "automatic field numbering";
        const MANUAL: &str = "manual field specification";
        if name.is_empty() {
            if self.has_numbered_field {
                raise!(ValueError, "cannot switch from {MANUAL} to {AUTOMATIC}");
            }
            self.counted += 1;
            return Ok(Some(self.counted - 1));
        }
        let position = as_position(name)?;
        self.has_numbered_field |= position.is_some();
        if self.has_numbered_field && self.counted > 0 {
            raise!(ValueError, "cannot switch from {AUTOMATIC} to {MANUAL}");
        }
        Ok(position)
    }
}
