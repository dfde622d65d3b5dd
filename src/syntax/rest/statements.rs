//! What is left of the statements that the frame is paused in, from the innermost out.

use super::expressions::SENT;
use super::{Writer, loop_header, rest_of};
use crate::syntax::ast::{Block, Expr, For, Stmt, StmtKind, Try, WithItem};

/// Where control goes after what has been written, as far as that is certain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Onward,
    Break,
    Continue,
    Out,
}

fn flow_of(statement: &Stmt) -> Flow {
    match statement.kind {
        StmtKind::Break => Flow::Break,
        StmtKind::Continue => Flow::Continue,
        StmtKind::Return(_) | StmtKind::Raise { .. } => Flow::Out,
        _ => Flow::Onward,
    }
}

/// Those that it evaluates before any block, in order.
fn expressions_of(statement: &Stmt) -> Vec<&Expr> {
    match &statement.kind {
        StmtKind::Expr(only) | StmtKind::Delete(only) | StmtKind::Match { subject: only, .. } => vec![only],
        StmtKind::Assign { targets, value } => std::iter::once(value).chain(targets).collect(),
        StmtKind::AugAssign { target, value, .. } => vec![target, value],
        StmtKind::Annotated { target, value, .. } => value.iter().chain([target]).collect(),
        StmtKind::Return(value) => value.iter().collect(),
        StmtKind::Raise { exception, cause } => exception.iter().chain(cause).collect(),
        StmtKind::Assert { test, message } => std::iter::once(test).chain(message).collect(),
        StmtKind::For(statement) => vec![&statement.iterable],
        StmtKind::With { items, .. } => items.iter().map(|item| &item.manager).collect(),
        _ => Vec::new(),
    }
}

impl Writer<'_> {
    fn is_paused_in_block(&self, block: &[Stmt]) -> bool {
        block.iter().any(|statement| self.is_paused_in(statement.span))
    }

    fn whole(&mut self, statement: &Stmt) {
        let mut span = statement.span;
        if let StmtKind::Definition(definition) = &statement.kind
            && !definition.decorators.is_empty()
        {
            span.start = self.source.text[..definition.span.start as usize].rfind('@').unwrap_or_default() as u32;
        }
        self.moved(self.slice(span), span.start);
    }

    /// Statements that have not begun.
    pub(super) fn block(&mut self, block: &[Stmt]) -> Flow {
        for statement in block {
            self.whole(statement);
            if flow_of(statement) != Flow::Onward {
                return flow_of(statement);
            }
        }
        Flow::Onward
    }

    fn clause(&mut self, header: &str, block: &[Stmt]) {
        if !block.is_empty() {
            self.under(header, |writer| writer.block(block));
        }
    }

    pub(super) fn resume_block(&mut self, block: &[Stmt]) -> Flow {
        let Some(current) = block.iter().position(|statement| self.is_paused_in(statement.span)) else {
            return self.block(block);
        };
        match self.resume(&block[current]) {
            Flow::Onward => self.block(&block[current + 1..]),
            flow => flow,
        }
    }

    fn resume(&mut self, statement: &Stmt) -> Flow {
        match &statement.kind {
            StmtKind::If { branches, otherwise } => self.resume_if(branches, otherwise),
            StmtKind::While { otherwise, .. } if self.is_paused_in_block(otherwise) => self.resume_block(otherwise),
            StmtKind::While { test, body, otherwise } => {
                if self.is_paused_in_block(body) {
                    return self.resume_pass(body, |writer| writer.whole(statement));
                }
                self.under(&format!("if {}:", self.remaining(test)), |writer| {
                    if matches!(writer.block(body), Flow::Onward | Flow::Continue) {
                        writer.whole(statement);
                    }
                });
                self.clause("else:", otherwise);
                Flow::Onward
            }
            StmtKind::For(each) if self.is_paused_in_block(&each.otherwise) => self.resume_block(&each.otherwise),
            StmtKind::For(each) if self.is_paused_in_block(&each.body) => {
                self.resume_pass(&each.body, |writer| writer.remaining_passes(each))
            }
            StmtKind::For(each) if each.is_async && [statement.span, each.iterable.span].contains(&self.paused) => {
                self.line("# waiting for the next item");
                self.remaining_passes(each);
                Flow::Onward
            }
            StmtKind::With { items, body, is_async } if self.is_paused_in_block(body) => {
                self.resume_with(items, body, *is_async)
            }
            StmtKind::With { items, is_async: true, .. }
                if self.paused == statement.span || items.iter().any(|item| item.manager.span == self.paused) =>
            {
                self.line("# waiting in __aenter__, with this block to come, or in __aexit__, with it done");
                self.block(std::slice::from_ref(statement))
            }
            StmtKind::Try(attempt) => self.resume_try(attempt),
            StmtKind::Match { cases, .. }
                if let Some(case) = cases.iter().find(|case| self.is_paused_in_block(&case.body)) =>
            {
                self.resume_block(&case.body)
            }
            _ => {
                let text = self.splice(statement.span, &expressions_of(statement));
                if text != SENT {
                    self.moved(&text, statement.span.start);
                }
                flow_of(statement)
            }
        }
    }

    fn resume_if(&mut self, branches: &[(Expr, Block)], otherwise: &Block) -> Flow {
        let Some(current) = branches.iter().position(|(test, _)| self.is_paused_in(test.span)) else {
            let taken = branches.iter().map(|(_, body)| body).find(|body| self.is_paused_in_block(body));
            return self.resume_block(taken.unwrap_or(otherwise));
        };
        for (number, (test, body)) in branches[current..].iter().enumerate() {
            self.clause(&format!("{} {}:", if number == 0 { "if" } else { "elif" }, self.remaining(test)), body);
        }
        self.clause("else:", otherwise);
        Flow::Onward
    }

    /// The rest of one pass of a loop, and then the others, unless this pass is sure to be the last.
    fn resume_pass(&mut self, body: &Block, others: impl FnOnce(&mut Self)) -> Flow {
        let start = self.text.len();
        let flow = self.resume_block(body);
        if matches!(flow, Flow::Break | Flow::Continue) {
            self.drop_last_jump();
        }
        if matches!(flow, Flow::Onward | Flow::Continue) {
            let pass = self.text.split_off(start);
            // A pass of an inner loop may have said so already.
            if !pass.is_empty() && !pass.trim_start().starts_with("# the ") {
                self.line("# the rest of this pass");
            }
            self.text += &pass;
            self.line("# the remaining passes");
            others(self);
        }
        if flow == Flow::Out { flow } else { Flow::Onward }
    }

    /// A `break` or `continue` that is sure to run needs no showing: what it leads to comes next.
    fn drop_last_jump(&mut self) {
        let last = self.text.trim_end().rfind('\n').map_or(0, |at| at + 1);
        if matches!(self.text[last..].get(self.depth * super::INDENT.len()..), Some("break\n" | "continue\n")) {
            self.text.truncate(last);
        }
    }

    fn remaining_passes(&mut self, each: &For) {
        let iterable = rest_of(self.slice(each.iterable.span));
        self.clause(&loop_header(self.slice(each.target.span), &iterable, each.is_async), &each.body);
        self.clause("else:", &each.otherwise);
    }

    fn resume_with(&mut self, items: &[WithItem], body: &Block, is_async: bool) -> Flow {
        let managers: Vec<_> =
            items.iter().map(|item| format!("<entered {}>", self.slice(item.manager.span))).collect();
        let (keyword, exit) = if is_async { ("async with", "__aexit__") } else { ("with", "__exit__") };
        let header = format!("{keyword} {}:  # {exit} is still to run", managers.join(", "));
        // The manager may swallow an exception, so what follows is kept even after a `raise`.
        match self.under(&header, |writer| writer.resume_block(body)) {
            Flow::Out => Flow::Onward,
            flow => flow,
        }
    }

    fn resume_try(&mut self, attempt: &Try) -> Flow {
        let Try { body, handlers, otherwise, finally } = attempt;
        if self.is_paused_in_block(finally) {
            self.line("# in a finally block: any exception or return that led here goes on after it");
            return self.resume_block(finally);
        }
        let handler = handlers.iter().find(|handler| self.is_paused_in(handler.span));
        let is_in_body = self.is_paused_in_block(body);
        let current = |writer: &mut Self| match handler {
            Some(handler) => {
                let class = handler.class.as_ref().map_or("an exception", |class| writer.slice(class.span));
                writer.line(&format!("# still handling {class}"));
                writer.resume_block(&handler.body)
            }
            None => writer.resume_block(if is_in_body { body } else { otherwise }),
        };
        if !is_in_body && finally.is_empty() {
            return current(self);
        }
        let mut flow = self.under("try:", current);
        if is_in_body && let [first, .., last] | [first @ last] = &handlers[..] {
            let span = first.span.to(last.span);
            self.moved(self.slice(span), span.start);
            self.clause("else:", otherwise);
            flow = Flow::Onward;
        }
        self.clause("finally:", finally);
        flow
    }
}
