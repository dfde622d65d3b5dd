//! Imports, those from `__future__` among them.

use super::Lowerer;
use super::build::At;
use crate::syntax::error::{Checked, fail};
use crate::syntax::scopes::ScopeKind;
use crate::syntax::tree::{Block, Ident, StmtKind};
use crate::syntax::{Span, ast};

const FUTURE: &str = "__future__";
const ALWAYS_ON: [&str; 8] = [
    "absolute_import",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
];

/// What the `__future__` imports at the top of a module ask for.
#[derive(Default)]
pub struct Future {
    pub annotations: bool,
    /// Where they end.
    end: u32,
}

impl Future {
    pub fn of(module: &ast::Block) -> Checked<Future> {
        let mut future = Future::default();
        for statement in ast::split_docstring(module).1 {
            let ast::StmtKind::ImportFrom { module, level: 0, names } = &statement.kind else { break };
            if &**module != FUTURE {
                break;
            }
            for ast::Alias { name, .. } in names {
                match &*name.text {
                    "annotations" => future.annotations = true,
                    "braces" => fail!(name.span, "not a chance"),
                    feature if ALWAYS_ON.contains(&feature) => {}
                    feature => fail!(name.span, "future feature {feature} is not defined"),
                }
            }
            future.end = statement.span.end;
        }
        Ok(future)
    }
}

impl Lowerer<'_> {
    pub(super) fn import(&mut self, aliases: &[ast::Alias], at: At, out: &mut Block) -> Checked<()> {
        for ast::Alias { name, rename } in aliases {
            let package = name.text.split('.').next().unwrap_or_default();
            let bound = rename.as_ref().map_or_else(|| package.into(), |rename| rename.text.clone());
            let target = self.assigned(&bound, name.span)?;
            out.push(at.stmt(StmtKind::Import { module: self.mangle(&name.text), target, aliased: rename.is_some() }));
        }
        Ok(())
    }

    pub(super) fn import_from(
        &mut self,
        module: &Ident,
        level: u32,
        names: &[ast::Alias],
        span: Span,
    ) -> Checked<StmtKind> {
        if &**module == FUTURE && level == 0 && span.start >= self.future.end {
            fail!(span, "from __future__ imports must occur at the beginning of the file");
        }
        let module = self.mangle(module);
        if names.is_empty() {
            if self.scopes.kind() != ScopeKind::Module {
                fail!(Span { start: span.end - 1, ..span }, "import * only allowed at module level");
            }
            return Ok(StmtKind::ImportStar { module, level });
        }
        let names = names.iter().map(|ast::Alias { name, rename }| {
            Ok((self.mangle(&name.text), self.assigned(&rename.as_ref().unwrap_or(name).text, name.span)?))
        });
        Ok(StmtKind::ImportFrom { module, level, names: names.collect::<Checked<_>>()? })
    }
}
