//! The source lines of one traceback entry, with `~~~^^^` under the part that failed.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::syntax::tree::{ExprKind, StmtKind};
use crate::syntax::{self, Mode, Options, Source, Span};

/// Whole lines, and the bytes of them to point at.
#[derive(Clone)]
pub struct Excerpt {
    pub text: String,
    pub marked: Option<Range<usize>>,
}

/// How many columns of a terminal the text fills.
pub fn display_width(text: &str) -> usize {
    text.chars().map(|character| character.width().unwrap_or(1)).sum()
}

/// The operator of a binary operation, or the brackets of a call or subscript.
struct Focus {
    bytes: Range<usize>,
    is_call: bool,
    calls_a_name: bool,
}

impl Focus {
    fn within(expression: &str) -> Option<Focus> {
        const OPENING: &str = "async def f():(\n";
        let source = Source::new("", &format!("{OPENING}{expression}\n)\n"));
        let module = syntax::compile(source.into(), Options { mode: Mode::Exec, top_level_await: false }).ok()?;
        let StmtKind::Expr(parsed) = &module.children.first()?.body.first()?.kind else { return None };
        let (left, length) = match &parsed.kind {
            ExprKind::Binary(op, left, _) => (left, Some(op.symbol().len())),
            ExprKind::Call(left, _) | ExprKind::Subscript(left, _) => (left, None),
            _ => return None,
        };
        let start = next_token(expression, (left.span.end as usize).checked_sub(OPENING.len())?)?;
        let is_call = matches!(parsed.kind, ExprKind::Call(..));
        Some(Focus {
            bytes: start..length.map_or(expression.len(), |length| start + length),
            is_call,
            calls_a_name: is_call && matches!(left.kind, ExprKind::Variable(_)),
        })
    }
}

/// Skips space, comments and the brackets that close an operand.
fn next_token(text: &str, from: usize) -> Option<usize> {
    let mut in_comment = false;
    let found = text.get(from..)?.find(|character: char| {
        in_comment = character == '#' || in_comment && character != '\n';
        !in_comment && !character.is_whitespace() && !matches!(character, ')' | '\\')
    });
    Some(from + found?)
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t', '\x0c']).len()
}

impl Excerpt {
    pub fn at(source: &Source, span: Span) -> Option<Excerpt> {
        let end = span.start + source.slice(span).trim_end().len() as u32;
        let start_of_lines = source.line_start(source.line_of(span.start))? as usize;
        let end_of_lines = end as usize + source.text.get(end as usize..)?.split('\n').next()?.len();
        Some(Excerpt {
            text: source.text.get(start_of_lines..end_of_lines)?.to_owned(),
            marked: Some(span.start as usize - start_of_lines..end as usize - start_of_lines),
        })
    }

    /// Each line is indented by four spaces and ends in a newline.
    pub fn render(&self) -> String {
        if self.text.trim().is_empty() {
            return String::new();
        }
        let Some(marked) = self.marked.clone().filter(|marked| self.text.get(marked.clone()).is_some()) else {
            return format!("    {}\n", self.text.lines().next().unwrap_or_default().trim());
        };
        let focus = Focus::within(&self.text[marked.clone()]);
        let has_carets = self.needs_carets(&marked, focus.as_ref());
        let focus = focus.map(|focus| marked.start + focus.bytes.start..marked.start + focus.bytes.end);

        let lines: Vec<(usize, &str)> = (self.text.split('\n'))
            .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len() + 1), line.trim_end())))
            .collect();
        let margin = lines.iter().filter(|(_, line)| !line.is_empty()).map(|(_, line)| indent_of(line)).min();
        let margin = margin.unwrap_or(0);
        let line_of = |offset: usize| lines.partition_point(|(start, _)| *start <= offset) - 1;
        let focus_lines: Vec<_> = focus.iter().flat_map(|focus| [line_of(focus.start), line_of(focus.end)]).collect();
        let matters = |at: usize| at == 0 || at == lines.len() - 1 || focus_lines.iter().any(|it| it.abs_diff(at) <= 1);

        let mut shown = String::new();
        let mut left_out = 0;
        for (at, &(start, line)) in lines.iter().enumerate() {
            let is_lone_gap = left_out == 0 && matters(at + 1);
            if !matters(at) && !is_lone_gap {
                left_out += 1;
                continue;
            }
            if left_out > 0 {
                shown += &format!("    ...<{} lines>...\n", std::mem::take(&mut left_out));
            }
            let line = line.get(margin..).unwrap_or_default();
            shown += &format!("    {line}\n");
            if has_carets {
                shown += &format!("    {}\n", carets(line, start + margin, &marked, focus.as_ref().unwrap_or(&marked)));
            }
        }
        shown
    }

    /// Carets say nothing under a whole statement, nor under the call in `x = f()` or `return f()`.
    fn needs_carets(&self, marked: &Range<usize>, focus: Option<&Focus>) -> bool {
        let (before, after) = (self.text[..marked.start].trim(), self.text[marked.end..].trim());
        let Some(focus) = focus else { return !marked.is_empty() && (!before.is_empty() || !after.is_empty()) };
        let is_name = |text: &str| !text.is_empty() && text.chars().all(unicode_ident::is_xid_continue);
        let is_assigned = focus.is_call && before.strip_suffix('=').is_some_and(|target| is_name(target.trim_end()));
        let is_returned = focus.calls_a_name && before == "return";
        !((is_assigned || is_returned) && (after.is_empty() || after.starts_with('#')))
    }
}

/// `start` is the offset of `line` in the text that the ranges measure.
fn carets(line: &str, start: usize, marked: &Range<usize>, focus: &Range<usize>) -> String {
    let first = marked.start.max(start + indent_of(line));
    let marks = line.char_indices().take_while(|(at, _)| start + at < marked.end).flat_map(|(at, character)| {
        let mark = match start + at {
            at if at < first => ' ',
            at if focus.contains(&at) => '^',
            _ => '~',
        };
        std::iter::repeat_n(mark, character.width().unwrap_or(1))
    });
    marks.collect()
}
