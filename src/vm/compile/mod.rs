//! Compiles the tree to the bytecode that CPython 3.9 would make, as far as 3.14's semantics allow.

mod assemble;
mod calls;
mod displays;
mod expressions;
mod flow;
mod guards;
mod statements;
mod tidy;

use std::collections::HashMap;

use super::machine::NameEntry;
use super::opcode::Op;
use super::program::{Origin, Program, Tables};
use crate::runtime::exec::{Code, constant_value};
use crate::runtime::prelude::*;
use crate::syntax::Span;
use crate::syntax::tree::{Constant, Place, UnitKind, Variable};

/// An instruction before assembly. A jump's `arg` is a label at first, and later the index of a draft.
#[derive(Clone, Copy)]
struct Draft {
    op: Op,
    arg: u32,
    origin: Origin,
}

#[derive(Clone, Copy)]
struct Label(u32);

#[derive(Clone, Copy)]
enum Access {
    Load,
    Store,
    Delete,
}

struct Compiler<'a> {
    code: &'a Obj<Code>,
    drafts: Vec<Draft>,
    /// The draft that each label stands before.
    labels: Vec<u32>,
    tables: Tables,
    /// Keyed by debug text, which tells `0.0` from `-0.0`.
    constant_indices: HashMap<String, u32>,
    name_indices: HashMap<Name, u32>,
    /// The statements that a `return`, `break` or `continue` here would leave, outermost first.
    enclosing: Vec<guards::Enclosing<'a>>,
    /// Where the next instruction comes from.
    origin: Origin,
    /// Why the code cannot be put in bytecode, if it cannot.
    refusal: Option<&'static str>,
}

pub fn compile(code: &Obj<Code>) -> PyResult<Program> {
    let unit = &**code.unit;
    let own_cells = code.cell_slots.iter().map(|&slot| (code.local_names[slot as usize], Place::Cell(slot)));
    let captured = unit.captures.iter().zip(0..).map(|(capture, at)| (Name::new(&capture.name), Place::Free(at)));
    let mut compiler = Compiler {
        code,
        drafts: Vec::new(),
        labels: Vec::new(),
        tables: Tables { cells: own_cells.chain(captured).collect(), ..Tables::default() },
        constant_indices: HashMap::new(),
        name_indices: HashMap::new(),
        enclosing: Vec::new(),
        origin: Origin::at(before_start(code)),
        refusal: None,
    };
    if unit.kind == UnitKind::Function && &*unit.name != "<genexpr>" {
        compiler.constant(&unit.doc.clone().map_or(Constant::None, Constant::Str));
    }
    compiler.block(&unit.body);
    if unit.body.is_empty() {
        // The tree keeps no `pass`, but that is where it was.
        compiler.origin.listed_at = unit.span.end.saturating_sub(1);
    }
    compiler.load_none();
    compiler.emit(Op::RETURN_VALUE);

    if let Some(refusal) = compiler.refusal {
        raise!(SyntaxError, "{refusal} in {}, for bytecode", unit.qualname);
    }
    let Compiler { mut drafts, labels, tables, .. } = compiler;
    drafts.iter_mut().filter(|draft| draft.op.has_target()).for_each(|jump| jump.arg = labels[jump.arg as usize]);
    Ok(assemble::assemble(&tidy::tidy(drafts), tables, code.scratch_start))
}

/// Where a frame is before its first instruction.
pub(super) fn before_start(code: &Code) -> Span {
    Span { start: code.unit.span.start, end: code.unit.span.start }
}

impl Origin {
    fn at(span: Span) -> Origin {
        Origin { span, listed_at: span.start }
    }
}

impl Compiler<'_> {
    fn emit(&mut self, op: Op) {
        self.emit_with(op, 0);
    }

    fn emit_all(&mut self, ops: &[Op]) {
        ops.iter().for_each(|&op| self.emit(op));
    }

    fn emit_with(&mut self, op: Op, arg: u32) {
        self.drafts.push(Draft { op, arg, origin: self.origin });
    }

    fn emit_count(&mut self, op: Op, count: usize) {
        self.emit_with(op, count as u32);
    }

    fn emit_name(&mut self, op: Op, name: &str) {
        let (name, names) = (Name::new(name), &mut self.tables.names);
        let index = *self.name_indices.entry(name).or_insert_with(|| {
            names.push(NameEntry::new(name));
            names.len() as u32 - 1
        });
        self.emit_with(op, index);
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.drafts.len() as u32;
    }

    fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    fn jump(&mut self, op: Op, target: Label) {
        self.emit_with(op, target.0);
    }

    /// Emits a jump to a label that is yet to be placed.
    fn jump_ahead(&mut self, op: Op) -> Label {
        let target = self.label();
        self.jump(op, target);
        target
    }

    /// What `emit` emits comes from `span`.
    fn within<R>(&mut self, span: Span, emit: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.origin, Origin::at(span));
        let result = emit(self);
        self.origin = outer;
        result
    }

    /// Errors in what `emit` emits point at `span`, though listings keep it with the current line.
    fn blaming<R>(&mut self, span: Span, emit: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.origin.span, span);
        let result = emit(self);
        self.origin.span = outer;
        result
    }

    fn intern_constant(&mut self, key: String, value: impl FnOnce() -> Value) -> u32 {
        let constants = &mut self.tables.constants;
        *self.constant_indices.entry(key).or_insert_with(|| {
            constants.push(value());
            constants.len() as u32 - 1
        })
    }

    fn constant(&mut self, constant: &Constant) -> u32 {
        self.intern_constant(format!("{constant:?}"), || constant_value(constant))
    }

    fn load_constant(&mut self, constant: &Constant) {
        let index = self.constant(constant);
        self.emit_with(Op::LOAD_CONST, index);
    }

    fn load_none(&mut self) {
        self.load_constant(&Constant::None);
    }

    fn cell_index(&self, place: Place) -> u32 {
        match place {
            Place::Cell(slot) => self.code.cell_slots.partition_point(|&earlier| earlier < slot) as u32,
            Place::Free(index) | Place::NamespaceOrFree(index) => self.code.cell_slots.len() as u32 + index,
            Place::Local(_) | Place::Global | Place::Namespace => unreachable!("only cells are captured"),
        }
    }

    fn variable(&mut self, variable: &Variable, access: Access) {
        let pick = |ops: [Op; 3]| ops[access as usize];
        match variable.place {
            Place::Local(slot) => self.emit_with(pick([Op::LOAD_FAST, Op::STORE_FAST, Op::DELETE_FAST]), slot),
            Place::Global => {
                self.emit_name(pick([Op::LOAD_GLOBAL, Op::STORE_GLOBAL, Op::DELETE_GLOBAL]), &variable.name)
            }
            Place::Namespace => self.emit_name(pick([Op::LOAD_NAME, Op::STORE_NAME, Op::DELETE_NAME]), &variable.name),
            Place::NamespaceOrFree(_) => self.emit_with(Op::LOAD_CLASSDEREF, self.cell_index(variable.place)),
            Place::Cell(_) | Place::Free(_) => {
                let op = pick([Op::LOAD_DEREF, Op::STORE_DEREF, Op::DELETE_DEREF]);
                self.emit_with(op, self.cell_index(variable.place));
            }
        }
    }
}
