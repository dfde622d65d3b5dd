//! Which variable each name means, and where that variable lives.
//!
//! A name's meaning depends on code that comes after it, so the table is used twice: one walk over the program
//! records what each scope does with each name, [`Scopes::resolve`] decides, and the same walk again asks for places.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Span;
use super::error::{Checked, fail};
use super::tree::{Capture, Ident, Local, LocalRole, Place};

/// A name that begins with a dot is the front end's own: it has a slot even in a module or class body.
pub const CLASS_CELL: &str = ".__class__";
/// The parameter of annotation functions. Programs see it without the dot, but it does not hide the built-in.
pub const FORMAT: &str = ".format";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Class,
    Function,
    /// For annotations, type parameters and aliases, with what messages call it. It can see a class's variables.
    Annotation(&'static str),
    /// With what messages call it. An inlined one keeps its variables in the frame of the scope around it.
    Comprehension {
        description: &'static str,
        is_inlined: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Read,
    Write,
    Parameter,
    Annotate,
    Global,
    Nonlocal,
}

type ScopeId = usize;
type SymbolId = usize;

struct Symbol {
    name: Ident,
    scope: ScopeId,
    usages: u8,
    /// Of its `global` or `nonlocal` statement.
    declaration: Span,
    is_captured: bool,
    place: Place,
}

impl Symbol {
    fn has(&self, usage: Usage) -> bool {
        self.usages & 1 << usage as u8 != 0
    }

    fn is_bound(&self) -> bool {
        [Usage::Write, Usage::Parameter, Usage::Annotate].into_iter().any(|usage| self.has(usage))
            && !self.has(Usage::Global)
            && !self.has(Usage::Nonlocal)
    }
}

struct Scope {
    kind: ScopeKind,
    parent: Option<ScopeId>,
    /// The scope whose frame it runs in.
    host: ScopeId,
    symbols: HashMap<Ident, SymbolId>,
    /// The variables of outer frames that it needs, for itself or to hand on.
    free: BTreeMap<Ident, SymbolId>,
    locals: Vec<Local>,
    captures: Vec<Capture>,
}

#[derive(Default)]
pub struct Scopes {
    scopes: Vec<Scope>,
    /// In order of first use, which is the order of slots.
    symbols: Vec<Symbol>,
    current: ScopeId,
    entered: usize,
    pub is_resolved: bool,
}

impl Scopes {
    pub fn enter(&mut self, kind: ScopeKind) {
        let id = self.entered;
        if !self.is_resolved {
            let is_inlined = matches!(kind, ScopeKind::Comprehension { is_inlined: true, .. });
            self.scopes.push(Scope {
                kind,
                parent: (id > 0).then_some(self.current),
                host: if is_inlined { self.scopes[self.current].host } else { id },
                symbols: HashMap::default(),
                free: BTreeMap::new(),
                locals: Vec::new(),
                captures: Vec::new(),
            });
        }
        (self.current, self.entered) = (id, id + 1);
    }

    /// Gives the slots and captures of the scope's frame, if it has one.
    pub fn leave(&mut self) -> (Vec<Local>, Vec<Capture>) {
        let scope = &mut self.scopes[self.current];
        self.current = scope.parent.unwrap_or_default();
        (std::mem::take(&mut scope.locals), std::mem::take(&mut scope.captures))
    }

    fn outwards(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |&id| self.scopes[id].parent)
    }

    /// Of the current scope, and then of each around it.
    pub fn kinds(&self) -> impl Iterator<Item = ScopeKind> {
        self.outwards(self.current).map(|id| self.scopes[id].kind)
    }

    pub fn kind(&self) -> ScopeKind {
        self.scopes[self.current].kind
    }

    fn find(&self, scope: ScopeId, name: &str) -> Option<&Symbol> {
        self.scopes[scope].symbols.get(name).map(|&id| &self.symbols[id])
    }

    fn record(&mut self, scope: ScopeId, name: &Ident, usage: Usage) -> &mut Symbol {
        let id = self.scopes[scope].symbols.get(name).copied().unwrap_or_else(|| {
            let (declaration, place) = (Span::default(), Place::Global);
            self.symbols.push(Symbol { name: name.clone(), scope, usages: 0, declaration, is_captured: false, place });
            self.scopes[scope].symbols.insert(name.clone(), self.symbols.len() - 1);
            self.symbols.len() - 1
        });
        self.symbols[id].usages |= 1 << usage as u8;
        &mut self.symbols[id]
    }

    /// The answer means nothing until the table is resolved.
    pub fn place(&mut self, name: &Ident, usage: Usage) -> Place {
        self.record(self.current, name, usage).place
    }

    /// Whether the scope that is `levels` out from the current one uses the name so.
    pub fn uses(&self, levels: usize, name: &str, usage: Usage) -> bool {
        let scope = self.outwards(self.current).nth(levels);
        scope.and_then(|scope| self.find(scope, name)).is_some_and(|symbol| symbol.has(usage))
    }

    /// Notes a `:=` in a comprehension, which binds in the scope that is `levels` out.
    pub fn bind_outside(&mut self, levels: usize, name: &Ident) {
        let scope = self.outwards(self.current).nth(levels).unwrap_or_default();
        self.record(scope, name, Usage::Write);
    }

    pub fn declare(&mut self, name: &Ident, usage: Usage, span: Span) -> Checked<()> {
        if self.is_resolved {
            return Ok(());
        }
        let keyword = if usage == Usage::Global { "global" } else { "nonlocal" };
        if usage == Usage::Nonlocal && self.kind() == ScopeKind::Module {
            fail!(span, "nonlocal declaration not allowed at module level");
        }
        let symbol = self.record(self.current, name, usage);
        match () {
            _ if symbol.has(Usage::Parameter) => fail!(span, "name '{name}' is parameter and {keyword}"),
            _ if symbol.has(Usage::Read) => fail!(span, "name '{name}' is used prior to {keyword} declaration"),
            _ if symbol.has(Usage::Annotate) => fail!(span, "annotated name '{name}' can't be {keyword}"),
            _ if symbol.has(Usage::Write) => fail!(span, "name '{name}' is assigned to before {keyword} declaration"),
            _ if symbol.has(Usage::Global) && symbol.has(Usage::Nonlocal) => {
                fail!(symbol.declaration, "name '{name}' is nonlocal and global")
            }
            _ => symbol.declaration = span,
        }
        if usage == Usage::Global {
            self.record(0, name, usage);
        }
        Ok(())
    }

    /// A new slot in the current frame.
    pub fn hidden_slot(&mut self) -> u32 {
        let host = self.scopes[self.current].host;
        let locals = &mut self.scopes[host].locals;
        locals.push(Local {
            name: crate::syntax::tree::Variable::HIDDEN.into(),
            captured: false,
            role: LocalRole::Hidden,
        });
        locals.len() as u32 - 1
    }

    /// The slots of the current scope's own variables.
    pub fn own_slots(&self) -> Vec<u32> {
        let symbols = self.scopes[self.current].symbols.values().map(|&id| &self.symbols[id]);
        let mut slots: Vec<u32> = (symbols.filter(|symbol| symbol.is_bound()))
            .filter_map(
                |symbol| if let Place::Local(slot) | Place::Cell(slot) = symbol.place { Some(slot) } else { None },
            )
            .collect();
        slots.sort_unstable();
        slots
    }

    fn has_slot(&self, symbol: &Symbol) -> bool {
        let has_namespace = matches!(self.scopes[symbol.scope].kind, ScopeKind::Module | ScopeKind::Class);
        symbol.is_bound() && (!has_namespace || symbol.name.starts_with('.'))
    }

    fn host_of(&self, symbol: SymbolId) -> ScopeId {
        self.scopes[self.symbols[symbol].scope].host
    }

    /// The symbol with a slot that this one stands for, if any.
    fn owner(&self, id: SymbolId) -> Option<SymbolId> {
        let symbol = &self.symbols[id];
        if symbol.is_bound() || symbol.has(Usage::Global) {
            return self.has_slot(symbol).then_some(id);
        }
        for scope in self.outwards(symbol.scope).skip(1).map(|scope| &self.scopes[scope]) {
            let is_class = scope.kind == ScopeKind::Class;
            let name = if is_class && &*symbol.name == "__class__" { CLASS_CELL } else { &symbol.name };
            match scope.symbols.get(name) {
                Some(&outer) if self.has_slot(&self.symbols[outer]) => return Some(outer),
                Some(&outer) if !is_class && self.symbols[outer].has(Usage::Global) => return None,
                _ => {}
            }
        }
        None
    }

    pub fn resolve(&mut self) -> Checked<()> {
        let owners: Vec<_> = (0..self.symbols.len()).map(|id| self.owner(id)).collect();
        for (id, &owner) in owners.iter().enumerate() {
            let symbol = &self.symbols[id];
            match owner {
                Some(owner) => self.capture(id, owner),
                None if symbol.has(Usage::Nonlocal) => {
                    fail!(symbol.declaration, "no binding for nonlocal '{}' found", symbol.name)
                }
                None => {}
            }
        }
        self.assign_slots();
        let free_indices = self.list_captures();
        for (id, owner) in owners.into_iter().enumerate() {
            let (symbol, host) = (&self.symbols[id], self.host_of(id));
            let in_class = self.scopes[symbol.scope].kind == ScopeKind::Class && !symbol.has(Usage::Nonlocal);
            let is_global = symbol.has(Usage::Global) || host == 0 && self.is_global_in_module(&symbol.name);
            self.symbols[id].place = match owner {
                Some(owner) if self.host_of(owner) == host => self.symbols[owner].place,
                Some(owner) if in_class => Place::NamespaceOrFree(free_indices[&(host, owner)]),
                Some(owner) => Place::Free(free_indices[&(host, owner)]),
                None if !is_global && (in_class || host == 0) => Place::Namespace,
                None => Place::Global,
            };
        }
        (self.entered, self.is_resolved) = (0, true);
        Ok(())
    }

    fn is_global_in_module(&self, name: &str) -> bool {
        self.find(0, name).is_some_and(|symbol| symbol.has(Usage::Global))
    }

    /// Hands the owner's cell down through every frame between it and the user.
    fn capture(&mut self, user: SymbolId, owner: SymbolId) {
        let (mut frame, home) = (self.host_of(user), self.host_of(owner));
        while frame != home {
            self.symbols[owner].is_captured = true;
            self.scopes[frame].free.insert(self.symbols[user].name.clone(), owner);
            frame = self.frame_around(frame);
        }
    }

    fn frame_around(&self, scope: ScopeId) -> ScopeId {
        self.scopes[self.scopes[scope].parent.unwrap_or_default()].host
    }

    /// In CPython's order: parameters and plain variables as they appear, then cells by name.
    fn assign_slots(&mut self) {
        for scope in &mut self.scopes {
            scope.locals.clear();
            if matches!(scope.kind, ScopeKind::Module | ScopeKind::Class) {
                scope.locals.push(Local { name: ".namespace".into(), captured: false, role: LocalRole::Hidden });
            }
        }
        let mut owners: Vec<_> = (0..self.symbols.len()).filter(|&id| self.has_slot(&self.symbols[id])).collect();
        owners.sort_by_key(|&id| {
            let symbol = &self.symbols[id];
            (symbol.is_captured && !symbol.has(Usage::Parameter)).then_some(&symbol.name)
        });
        for id in owners {
            let (host, symbol) = (self.host_of(id), &mut self.symbols[id]);
            let role = match symbol.name.starts_with('.') && !symbol.has(Usage::Parameter) {
                true => LocalRole::Hidden,
                false if host == symbol.scope => LocalRole::Variable,
                false => LocalRole::Comprehension,
            };
            let locals = &mut self.scopes[host].locals;
            symbol.place = if symbol.is_captured { Place::Cell } else { Place::Local }(locals.len() as u32);
            let name = if &*symbol.name == FORMAT { FORMAT[1..].into() } else { symbol.name.clone() };
            locals.push(Local { name, captured: symbol.is_captured, role });
        }
    }

    /// Gives the index of each owner's cell among the captures of each frame that has it.
    fn list_captures(&mut self) -> HashMap<(ScopeId, SymbolId), u32> {
        let mut indices = HashMap::default();
        for frame in 0..self.scopes.len() {
            let outer = self.frame_around(frame);
            for ((name, owner), index) in std::mem::take(&mut self.scopes[frame].free).into_iter().zip(0..) {
                let from = indices.get(&(outer, owner)).map_or(self.symbols[owner].place, |&index| Place::Free(index));
                self.scopes[frame].captures.push(Capture { name, from });
                indices.insert((frame, owner), index);
            }
        }
        indices
    }
}
