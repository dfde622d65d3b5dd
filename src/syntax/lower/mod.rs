//! From the syntax tree to the resolved tree, with the errors that CPython finds after parsing.

mod annotations;
mod build;
mod comprehensions;
mod constants;
mod definitions;
mod expressions;
mod generics;
mod handlers;
mod imports;
mod patterns;
mod statements;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::error::{Checked, fail};
use super::scopes::{ScopeKind, Scopes, Usage};
use super::tree::{Block, Flavor, Ident, Parameters, Place, Unit, UnitKind, Variable};
use super::{Mode, Options, Source, Span, ast};

pub fn lower(module: &ast::Block, source: &Rc<Source>, options: Options) -> Checked<Rc<Unit>> {
    let mut lowerer = Lowerer {
        source,
        options,
        future: imports::Future::of(module)?,
        scopes: Scopes::default(),
        unit: Draft::default(),
        class: None,
        stored_attributes: BTreeSet::new(),
        in_iterable: false,
    };
    // The first walk only fills the table of scopes.
    lowerer.module(module)?;
    lowerer.scopes.resolve()?;
    let unit = lowerer.module(module)?;
    Ok(lowerer.unit.children.swap_remove(unit as usize))
}

struct Lowerer<'a> {
    source: &'a Rc<Source>,
    options: Options,
    future: imports::Future,
    scopes: Scopes,
    unit: Draft<'a>,
    /// The name of the innermost class, which private names take as a prefix.
    class: Option<Ident>,
    /// What that class's methods assign to `self`.
    stored_attributes: BTreeSet<Ident>,
    /// Whether this is the iterable of a comprehension.
    in_iterable: bool,
}

/// A statement that matters to a `break`, `continue` or `return` inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Enclosure {
    Loop,
    Finally,
    StarHandler,
}

/// What is known of the unit being lowered.
#[derive(Default)]
struct Draft<'a> {
    /// What the qualified names of its children begin with.
    prefix: String,
    qualname: Ident,
    doc: Option<Rc<str>>,
    parameters: Parameters,
    first_parameter: Option<Ident>,
    children: Vec<Rc<Unit>>,
    is_async: bool,
    yields: bool,
    handles_exceptions: bool,
    delegates: bool,
    return_with_value: Option<Span>,
    enclosures: Vec<Enclosure>,
    /// How many blocks deep the current statement is; the body itself is one.
    block_depth: usize,
    annotations: Vec<annotations::Deferred<'a>>,
    /// Hidden slots that are free for use again.
    spare_slots: Vec<u32>,
}

impl<'a> Lowerer<'a> {
    fn module(&mut self, module: &'a ast::Block) -> Checked<u32> {
        let span = Span::new(0, self.source.text.len());
        self.child(ScopeKind::Module, "<module>".into(), span, |this| {
            let mut body = Block::new();
            let start = module.first().map_or(Span::default(), |first| Span { end: first.span.start, ..first.span });
            match this.options.mode {
                Mode::Eval => body = this.block(module)?,
                mode => this.namespace_body(module, mode == Mode::Exec, start, &mut body)?,
            }
            Ok(body)
        })
    }

    /// Lowers a unit inside the current one, and gives its index there.
    fn child(
        &mut self,
        scope: ScopeKind,
        name: Ident,
        span: Span,
        lower_body: impl FnOnce(&mut Self) -> Checked<Block>,
    ) -> Checked<u32> {
        let is_global = scope == ScopeKind::Module || self.scopes.uses(0, &self.mangle(&name), Usage::Global);
        let qualname = if is_global { name.clone() } else { [&self.unit.prefix, &*name].concat().into() };
        let (kind, prefix) = match scope {
            ScopeKind::Module => (UnitKind::Module, String::new()),
            ScopeKind::Class => (UnitKind::Class, [&qualname, "."].concat()),
            ScopeKind::Function => (UnitKind::Function, [&qualname, ".<locals>."].concat()),
            ScopeKind::Comprehension { .. } => (UnitKind::Function, [&qualname, "."].concat()),
            ScopeKind::Annotation(_) => (UnitKind::Function, self.unit.prefix.clone()),
        };
        let outer = std::mem::replace(&mut self.unit, Draft { prefix, qualname, ..Draft::default() });
        self.scopes.enter(scope);
        let body = lower_body(self)?;
        let (locals, captures) = self.scopes.leave();
        let draft = std::mem::replace(&mut self.unit, outer);
        let flavor = match (draft.is_async, draft.yields, draft.return_with_value) {
            (true, true, Some(span)) => fail!(span, "'return' with value in async generator"),
            (true, true, None) => Flavor::AsyncGenerator,
            (true, false, _) => Flavor::Coroutine,
            (false, true, _) => Flavor::Generator,
            (false, false, _) => Flavor::Plain,
        };
        let Draft { qualname, doc, parameters, children, handles_exceptions, delegates, .. } = draft;
        let source = self.source.clone();
        self.unit.children.push(Rc::new(Unit {
            kind,
            flavor,
            name,
            qualname,
            doc,
            parameters,
            locals,
            captures,
            children,
            body,
            handles_exceptions,
            delegates,
            span,
            source,
        }));
        Ok(self.unit.children.len() as u32 - 1)
    }

    fn mangle(&self, name: &Ident) -> Ident {
        match self.class.as_deref().map(|class| class.trim_start_matches('_')) {
            Some(class)
                if !class.is_empty() && name.starts_with("__") && !name.ends_with("__") && !name.contains('.') =>
            {
                format!("_{class}{name}").into()
            }
            _ => name.clone(),
        }
    }

    fn variable(&mut self, name: &Ident, usage: Usage) -> Variable {
        let name = self.mangle(name);
        Variable { place: self.scopes.place(&name, usage), name }
    }

    /// For a name that the program assigns to.
    fn assigned(&mut self, name: &Ident, span: Span) -> Checked<Variable> {
        check_assignable(name, span)?;
        Ok(self.variable(name, Usage::Write))
    }

    /// A hidden slot that nothing else is using. It is free again once it is put in `spare_slots`.
    fn temporary(&mut self) -> u32 {
        self.unit.spare_slots.pop().unwrap_or_else(|| self.scopes.hidden_slot())
    }

    fn warn(&self, message: String, span: Span) {
        if self.scopes.is_resolved {
            self.source.warn(message, span);
        }
    }

    /// Notes something that awaits, and says whether that is allowed here.
    fn may_await(&mut self) -> bool {
        let host = self.scopes.kinds().find(|kind| !matches!(kind, ScopeKind::Comprehension { is_inlined: true, .. }));
        self.unit.delegates = true;
        self.unit.is_async |= match host {
            Some(ScopeKind::Module) => self.options.top_level_await,
            host => matches!(host, Some(ScopeKind::Comprehension { .. })),
        };
        self.unit.is_async
    }
}

fn check_assignable(name: &str, span: Span) -> Checked<()> {
    if name == "__debug__" {
        fail!(span, "cannot assign to __debug__");
    }
    Ok(())
}

fn hidden(slot: u32) -> Variable {
    Variable { name: Variable::HIDDEN.into(), place: Place::Local(slot) }
}
