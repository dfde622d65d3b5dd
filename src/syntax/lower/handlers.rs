//! `try`, with `except` or `except*`.

use super::build::At;
use super::{Enclosure, Lowerer, hidden};
use crate::syntax::error::{Checked, fail};
use crate::syntax::tree::{Block, Handler, Stmt, StmtKind, TargetKind};
use crate::syntax::{Intrinsic, ast};

fn catch_all(body: Block, at: At) -> Handler {
    Handler { class: None, name: None, body, span: at.0 }
}

fn attempt(body: Block, handler: Option<Handler>, finally: Block, at: At) -> Stmt {
    at.stmt(StmtKind::Try { body, handlers: handler.into_iter().collect(), otherwise: Block::new(), finally })
}

impl<'a> Lowerer<'a> {
    pub(super) fn try_statement(&mut self, statement: &'a ast::Try) -> Checked<StmtKind> {
        self.unit.handles_exceptions = true;
        let (body, otherwise) = (self.block(&statement.body)?, self.block(&statement.otherwise)?);
        let handlers = match &statement.handlers[..] {
            all @ [first, ..] if first.is_star => vec![self.group_handler(all, At(first.span))?],
            all => {
                if let Some(early) = all.iter().rev().skip(1).rfind(|handler| handler.class.is_none()) {
                    fail!(early.span, "default 'except:' must be last");
                }
                all.iter().map(|handler| self.handler(handler)).collect::<Checked<_>>()?
            }
        };
        Ok(StmtKind::Try { body, handlers, otherwise, finally: self.enclosed(Enclosure::Finally, &statement.finally)? })
    }

    fn handler(&mut self, handler: &'a ast::Handler) -> Checked<Handler> {
        Ok(Handler {
            class: self.optional(&handler.class)?,
            name: handler.name.as_ref().map(|name| self.assigned(&name.text, name.span)).transpose()?,
            body: match handler.is_star {
                true => self.enclosed(Enclosure::StarHandler, &handler.body)?,
                false => self.block(&handler.body)?,
            },
            span: handler.span,
        })
    }

    /// One handler that catches everything, offers it to each clause in turn, and raises what is left.
    fn group_handler(&mut self, clauses: &'a [ast::Handler], at: At) -> Checked<Handler> {
        let (state, part) = (self.temporary(), self.temporary());
        let mut steps = vec![at.assign(hidden(state), at.intrinsic(Intrinsic::BeginGroup, []))];
        for clause in clauses {
            let (Handler { class, name, mut body, .. }, at) = (self.handler(clause)?, At(clause.span));
            let mut unbind = Block::new();
            if let Some(name) = name {
                body.insert(0, at.assign(name.clone(), at.load(hidden(part))));
                unbind.push(at.assign(name.clone(), at.none()));
                unbind.push(at.stmt(StmtKind::Delete(vec![at.target(TargetKind::Variable(name))])));
            }
            let record = at.stmt(StmtKind::Expr(at.intrinsic(Intrinsic::RecordRaised, [at.load(hidden(state))])));
            let split = at.intrinsic(Intrinsic::SplitGroup, [at.load(hidden(state))].into_iter().chain(class));
            let run = attempt(body, Some(catch_all(vec![record], at)), unbind, at);
            steps.push(at.when(at.is_not_none(at.bind(hidden(part), split)), vec![run]));
        }
        let raise = at.stmt(StmtKind::Raise { exception: None, cause: None });
        steps.push(at.when(at.intrinsic(Intrinsic::EndGroup, [at.load(hidden(state))]), vec![raise]));
        self.unit.spare_slots.extend([state, part]);
        Ok(catch_all(vec![attempt(steps, None, vec![at.stmt(StmtKind::Clear(vec![state, part]))], at)], at))
    }
}
