//! Mistakes in the shape of a statement.

use super::{Rule, Scene};
use crate::syntax::Span;
use crate::syntax::ast::ExprKind;
use crate::syntax::error::{Checked, Fault, fail};
use crate::syntax::layout::mark;
use crate::syntax::parse::NO_HANDLER;
use crate::syntax::parse::targets::{Purpose, check_target};

impl Scene<'_, '_> {
    pub(super) fn statement(&mut self) -> Checked<()> {
        self.indentation()?;
        self.alias_target()?;
        match self.keyword_of(self.line) {
            "import" | "from" => self.import(),
            "def" => self.function_header(),
            _ => self.header(),
        }
    }

    fn keyword_of(&self, line: usize) -> &str {
        self.spelling(line + usize::from(self.spelling(line) == "async"))
    }

    fn indentation(&self) -> Checked<()> {
        let span = self.span(self.at);
        let message = match (self.behind(2), self.behind(1), self.behind(0)) {
            (.., mark::INDENT) => "unexpected indent".to_owned(),
            (":", mark::LINE_END, _) => {
                let header = self.builder.layout.line_start(self.at - 1);
                let statement = match self.keyword_of(header) {
                    "def" => "function definition".to_owned(),
                    "class" => "class definition".to_owned(),
                    "except" if self.spelling(header + 1) == "*" => "'except*' statement".to_owned(),
                    keyword => format!("'{keyword}' statement"),
                };
                let line = self.builder.source.line_of(self.span(header).start);
                format!("expected an indented block after {statement} on line {line}")
            }
            (.., mark::DEDENT) => "unexpected unindent".to_owned(),
            (.., "elif") if self.at == self.line && self.previous_clause() == Some("else") => {
                fail!(span, "'elif' block follows an 'else' block")
            }
            _ if self.at == self.line && self.previous_clause() == Some("try") => {
                fail!(span, "{NO_HANDLER}")
            }
            _ => return Ok(()),
        };
        Err(Fault::indentation(message, span))
    }

    /// The first token of the last line that is indented like this one.
    fn previous_clause(&self) -> Option<&str> {
        let mut depth = 0;
        let end = (0..self.line).rfind(|&index| {
            depth += i32::from(self.spelling(index) == mark::DEDENT) - i32::from(self.spelling(index) == mark::INDENT);
            depth <= 0 && self.spelling(index) == mark::LINE_END
        });
        end.filter(|_| depth == 0).map(|end| self.spelling(self.builder.layout.line_start(end)))
    }

    fn import(&self) -> Checked<()> {
        let span = self.span(self.at);
        match (self.spelling(self.line), self.behind(1), self.behind(0)) {
            (_, "import", mark::LINE_END) => {
                fail!(Span { end: span.start, ..span }, "Expected one or more names after 'import'")
            }
            ("from", ",", mark::LINE_END) => fail!(span, "trailing comma not allowed without surrounding parentheses"),
            ("import", _, "from") if self.is_name(self.at + 1) => {
                let end =
                    (self.at + 1..).take_while(|&index| self.is_name(index) || self.spelling(index) == ".").last();
                let span = self.span(self.line).to(self.span(end.unwrap_or(self.at)));
                fail!(span, "Did you mean to use 'from ... import ...' instead?")
            }
            _ => Ok(()),
        }
    }

    /// Something other than a name after `as`.
    fn alias_target(&mut self) -> Checked<()> {
        let Some(keyword) = self.nearest(&["as"]).filter(|keyword| self.at - keyword <= 2) else { return Ok(()) };
        let Some((target, _)) = self.read(Rule::expression, keyword + 1) else { return Ok(()) };
        let what = target.description();
        match self.spelling(self.line) {
            _ if matches!(target.kind, ExprKind::Name(_)) => Ok(()),
            "import" | "from" => fail!(target.span, "cannot use {what} as import target"),
            "case" => fail!(target.span, "cannot use {what} as pattern target"),
            "except" if self.spelling(self.line + 1) == "*" => {
                fail!(target.span, "cannot use except* statement with {what}")
            }
            "except" => fail!(target.span, "cannot use except statement with {what}"),
            _ => Ok(()),
        }
    }

    fn function_header(&mut self) -> Checked<()> {
        let (span, keyword) = (self.span(self.at), self.line + usize::from(self.spelling(self.line) == "async"));
        if self.bracket.is_some() || self.nearest(&[":"]).is_some() || self.at < keyword + 2 {
            return Ok(());
        }
        match self.nearest(&["->", ")"]) {
            None => fail!(span, "expected '('"),
            Some(arrow) if self.behind(1) == "->" => fail!(self.span(arrow), "expected ':'"),
            Some(_) => fail!(span, "expected ':'"),
        }
    }

    /// The line that opens a block.
    fn header(&mut self) -> Checked<()> {
        if self.bracket.is_some() || self.at == self.line || self.nearest(&[":"]).is_some() {
            return Ok(());
        }
        let ends_line = self.behind(0) == mark::LINE_END;
        let is_whole = self.is_name(self.at - 1)
            || self.is(self.at - 1, &[")", "]", "}", "None", "True", "False", "except"])
            || self.is(self.at - 1, &[mark::NUMBER, mark::STRING, mark::FORMAT_END, mark::ELLIPSIS]);
        let lacks_colon = match self.keyword_of(self.line) {
            "else" | "try" | "finally" => true,
            "for" if self.nearest(&["in"]).is_none() => {
                let target = self.read(Rule::expressions, self.line + 1);
                return target.map_or(Ok(()), |(target, _)| check_target(&target, Purpose::Assign));
            }
            "if" | "elif" | "while" | "for" | "with" | "class" | "except" | "match" | "case" => ends_line && is_whole,
            _ => false,
        };
        if lacks_colon
            && self.nearest(&["if"]).is_none_or(|keyword| keyword == self.line || self.spelling(self.line) == "case")
        {
            fail!(self.span(self.at), "expected ':'");
        }
        Ok(())
    }
}
