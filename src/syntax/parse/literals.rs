//! The values of numbers and strings.

use num_bigint::BigInt;

use super::escapes::{Style, unescape};
use super::{Builder, Pair, Parts, Rule, inner};
use crate::syntax::ast::{Expr, ExprKind, Field, FormatPart};
use crate::syntax::error::{Checked, fail};
use crate::syntax::tree::{Constant, Conversion};
use crate::syntax::{Span, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Text,
    Bytes,
    Template,
}

fn push_text(parts: &mut Vec<FormatPart>, text: String) {
    match parts.last_mut() {
        Some(FormatPart::Text(before)) => before.push_str(&text),
        _ if text.is_empty() => {}
        _ => parts.push(FormatPart::Text(text)),
    }
}

impl<'a> Builder<'a> {
    pub(super) fn number(&self, span: Span) -> Checked<Constant> {
        if let Ok(number) = self.source.slice(span).parse() {
            return Ok(Constant::Int(number));
        }
        let text = self.source.slice(span).replace('_', "").to_ascii_lowercase();
        let (digits, radix) = match text.split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0o", digits)) => (digits, 8),
            Some(("0b", digits)) => (digits, 2),
            _ if text.contains(['.', 'e', 'j']) => {
                let number = text.trim_end_matches('j').parse().unwrap_or_default();
                return Ok(if text.ends_with('j') { Constant::Imaginary(number) } else { Constant::Float(number) });
            }
            _ if text.len() > limits::DECIMAL_DIGITS => fail!(
                Span { end: span.start, ..span },
                "Exceeds the limit ({} digits) for integer string conversion: value has {} digits; use \
                 sys.set_int_max_str_digits() to increase the limit - Consider hexadecimal for huge integer literals \
                 to avoid decimal conversion limits.",
                limits::DECIMAL_DIGITS,
                text.len()
            ),
            _ => (text.as_str(), 10),
        };
        let number = BigInt::parse_bytes(digits.as_bytes(), radix).unwrap_or_default();
        Ok(i64::try_from(&number).map_or_else(|_| Constant::BigInt(number.into()), Constant::Int))
    }

    /// Adjacent literals, joined.
    pub(super) fn strings(&mut self, pair: Pair<'a>, whole: Span) -> Checked<ExprKind> {
        let after = self.span_after(&pair);
        let (mut parts, mut is_formatted, mut previous) = (Vec::new(), false, None);
        for literal in pair.into_inner() {
            let span = self.span(&literal);
            let text = self.source.slice(span);
            let (prefix, quoted) = text.split_at(text.find(['"', '\'']).unwrap_or_default());
            let family = match prefix {
                _ if prefix.contains(['b', 'B']) => Family::Bytes,
                _ if prefix.contains(['t', 'T']) => Family::Template,
                _ => Family::Text,
            };
            match previous.replace((family, span)) {
                Some((before, start)) if (before == Family::Template) != (family == Family::Template) => {
                    fail!(start.to(span), "cannot mix t-string literals with string or bytes literals")
                }
                Some((before, _)) if before != family => fail!(after, "cannot mix bytes and nonbytes literals"),
                _ => {}
            }
            let style =
                Style { is_raw: prefix.contains(['r', 'R']), is_bytes: family == Family::Bytes, has_fields: false };
            if literal.as_rule() == Rule::STRING {
                let quotes = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
                let body = Span { start: span.start + prefix.len() as u32 + quotes, end: span.end - quotes };
                push_text(&mut parts, unescape(self.source, body, style, span)?);
            } else {
                is_formatted = true;
                self.format_parts(literal, Style { has_fields: true, ..style }, family, &mut parts)?;
            }
        }
        let text = if let [FormatPart::Text(text)] = &parts[..] { text.as_str() } else { "" };
        Ok(match previous.unwrap_or((Family::Text, whole)).0 {
            Family::Template => ExprKind::Template(parts),
            Family::Text if is_formatted => ExprKind::FString(parts),
            Family::Text => ExprKind::Constant(Constant::Str(text.into())),
            Family::Bytes => ExprKind::Constant(Constant::Bytes(text.chars().map(|byte| byte as u8).collect())),
        })
    }

    fn format_parts(
        &mut self,
        pair: Pair<'a>,
        style: Style,
        family: Family,
        parts: &mut Vec<FormatPart>,
    ) -> Checked<()> {
        for part in pair.into_inner() {
            let span = self.span(&part);
            match part.as_rule() {
                Rule::FORMAT_TEXT => push_text(parts, unescape(self.source, span, style, span)?),
                Rule::field => self.field(part, style, family, parts)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn field(&mut self, pair: Pair<'a>, style: Style, family: Family, parts: &mut Vec<FormatPart>) -> Checked<()> {
        let (source, start) = (self.source, self.span(&pair).start + 1);
        let text_before = |next: Span| source.slice(Span { start, end: next.start });
        let mut field = Parts::of(pair);
        let value = field.required();
        let text = text_before(self.span_after(&value)).trim_end().into();
        let value = self.expression(value)?;
        let echo = field.optional(Rule::echo).map(|echo| text_before(self.span_after(&echo)));
        let conversion = field.optional(Rule::conversion).map(|pair| self.conversion(pair, family)).transpose()?;
        let spec = field.next().map(|spec| {
            let (span, mut spec_parts) = (self.span(&spec), Vec::new());
            self.format_parts(spec, style, family, &mut spec_parts)?;
            Ok(Expr::new(ExprKind::FString(spec_parts), span))
        });
        let spec = spec.transpose()?;
        let conversion = conversion.or((echo.is_some() && spec.is_none()).then_some(Conversion::Repr));
        push_text(parts, echo.unwrap_or_default().to_owned());
        parts.push(FormatPart::Field(Field { value, text, conversion, spec }.into()));
        Ok(())
    }

    fn conversion(&self, pair: Pair, family: Family) -> Checked<Conversion> {
        let kind = if family == Family::Template { "t-string" } else { "f-string" };
        let span = self.span(&pair);
        let name = self.name(inner(pair));
        match &*name.text {
            _ if name.span.start > span.start + 1 => {
                fail!(span, "{kind}: conversion type must come right after the exclamation mark")
            }
            "s" => Ok(Conversion::Str),
            "r" => Ok(Conversion::Repr),
            "a" => Ok(Conversion::Ascii),
            other => fail!(name.span, "{kind}: invalid conversion character '{other}': expected 's', 'r', or 'a'"),
        }
    }
}
