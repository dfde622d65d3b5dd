//! Compiles a unit in one walk. Each step is linked to its continuation as soon as that exists.
//!
//! An expression's value is handed to the next step as its input. Where other steps come between, the value
//! is named: it goes in a temporary slot. That one rule lets a `yield` stand in any position.

mod assignment;
mod call;
mod condition;
mod display;
mod expression;
mod flow;
mod loops;
mod protection;
mod statement;

use super::closure::{Cont, Program, Unlinked};
use super::operand::Operand;
use super::steps;
use crate::runtime::exec::{Code, Prepared};
use crate::runtime::prelude::*;
use crate::syntax::Span;
use crate::syntax::tree::UnitKind;
use flow::{Escapes, Flow, Link, SlotSet};

/// The most steps in a row that burn no fuel.
const STRAIGHT_RUN: u32 = 64;

struct Compiler<'a> {
    code: &'a Obj<Code>,
    program: Program,
    /// The links that the next step will fill.
    flow: Flow,
    escapes: Escapes,
    /// How many enclosing constructs must see a `return` go by.
    cleanups: u32,
    handler: Option<Cont>,
    span: Span,
    /// The next free temporary slot, and the frame size so far.
    temporaries: u32,
    frame_size: u32,
    /// Locals that `del` or `:=` can change while an expression is being evaluated, so are never read in place.
    volatile: SlotSet,
    /// Every step on a path, in order.
    emitted: Vec<Cont>,
    at_statement_start: bool,
    straight_run: u32,
    /// Equal literals are one object, as in CPython. The key is the literal written out.
    constants: foldhash::HashMap<String, Value>,
}

pub fn compile(code: &Obj<Code>) -> PyResult<Prepared> {
    let (prepared, volatile) = Compiler::run(code, SlotSet::default())?;
    // A variable may have been read in place before the walk found what makes it volatile.
    if volatile.is_empty() { Ok(prepared) } else { Compiler::run(code, volatile).map(|(prepared, _)| prepared) }
}

impl Compiler<'_> {
    fn run(code: &Obj<Code>, volatile: SlotSet) -> PyResult<(Prepared, SlotSet)> {
        let (unit, parameters) = (&code.unit, code.parameters.0);
        let mut compiler = Compiler {
            code,
            program: Program::new(),
            flow: Flow::default(),
            escapes: Escapes::default(),
            cleanups: 0,
            handler: None,
            span: Span { start: unit.span.start, end: unit.span.start },
            temporaries: code.scratch_start,
            frame_size: code.scratch_start,
            volatile,
            emitted: Vec::new(),
            at_statement_start: false,
            straight_run: 0,
            constants: Default::default(),
        };
        // The entry is never run. It is the position of a new frame, and says where that starts.
        let entry = compiler.end(steps::checkpoint());
        compiler.open(entry, &[Link::Landing]);
        compiler.then(steps::variable::discard());
        compiler.open(entry, &[Link::Next, Link::Other]);
        let variadic = u32::from(parameters.var_positional) + u32::from(parameters.var_keyword);
        let bound = if unit.kind == UnitKind::Function {
            parameters.positional + parameters.keyword_only + variadic
        } else {
            1
        };
        (0..bound).for_each(|slot| compiler.flow.bound.insert(slot));

        compiler.block(&unit.body)?;
        compiler.span =
            unit.body.last().map_or(compiler.span, |last| Span { start: last.span.end.saturating_sub(1), ..last.span });
        compiler.return_value(Operand::Constant(Value::NONE));
        let scratch = compiler.frame_size - code.scratch_start;
        Ok((Prepared { scratch, entry: entry.position(), program: Box::new(compiler.program) }, compiler.volatile))
    }

    /// Adds a step that nothing leads to yet.
    fn detached(&mut self, step: Unlinked) -> Cont {
        let step = self.program.add(step);
        step.span.set(self.span);
        step.handler.set(self.handler);
        step
    }

    /// Adds a step as the continuation of everything open, and opens none of its links.
    fn end(&mut self, step: Unlinked) -> Cont {
        self.straight_run += 1;
        if self.straight_run > STRAIGHT_RUN {
            self.straight_run = 0;
            self.then(steps::checkpoint());
        }
        let step = self.detached(step);
        step.is_interruptible.set(std::mem::take(&mut self.at_statement_start));
        self.flow.lead_to(step);
        self.emitted.push(step);
        step
    }

    fn open(&mut self, step: Cont, links: &[Link]) {
        self.flow.open(step, links);
    }

    fn then(&mut self, step: Unlinked) -> Cont {
        let step = self.end(step);
        self.open(step, &[Link::Next]);
        step
    }

    /// Adds a step that has a result.
    fn produce(&mut self, step: Unlinked) -> Operand {
        let step = self.end(step);
        self.open(step, &[Link::Result, Link::Landing]);
        Operand::Input
    }

    fn temporary(&mut self) -> u32 {
        self.temporaries += 1;
        self.frame_size = self.frame_size.max(self.temporaries);
        self.temporaries - 1
    }

    /// Compiles with `span` as the place to blame, and frees the temporaries that were taken meanwhile.
    fn within<T>(&mut self, span: Span, compile: impl FnOnce(&mut Self) -> PyResult<T>) -> PyResult<T> {
        guard_depth()?;
        let (outer, temporaries) = (std::mem::replace(&mut self.span, span), self.temporaries);
        let compiled = compile(self);
        (self.span, self.temporaries) = (outer, temporaries);
        compiled
    }

    fn make_input(&mut self, operand: Operand) -> Operand {
        if matches!(operand, Operand::Input) { operand } else { self.produce(steps::variable::pass(operand)) }
    }

    /// Steps that give the value store it themselves where they can. Values that land take a step of their own.
    fn store(&mut self, value: Operand, slot: u32) {
        self.make_input(value);
        let stored = self.flow.fuse_store(slot);
        if self.flow.is_reachable() {
            let store = self.then(steps::variable::pass(Operand::Input));
            store.only_stores.set(store.store_into(slot));
        }
        self.flow.join(stored);
    }

    /// Puts a value in a new temporary.
    fn name(&mut self, value: Operand) -> u32 {
        let slot = self.temporary();
        self.store(value, slot);
        slot
    }

    /// The same value, in a form that survives other steps.
    fn keep(&mut self, value: Operand) -> Operand {
        if matches!(value, Operand::Input) { Operand::Temporary(self.name(value)) } else { value }
    }

    fn discard(&mut self, value: Operand) {
        match value {
            Operand::Input => {
                let has_none = self.flow.split_off_none();
                self.then(steps::variable::discard());
                self.flow.join(has_none);
            }
            Operand::Temporary(slot) => drop(self.then(steps::variable::clear(slot))),
            Operand::Slot(_) | Operand::Constant(_) => {}
        }
    }
}

impl Operand {
    fn slot(&self) -> Option<u32> {
        if let Operand::Slot(slot) | Operand::Temporary(slot) = self { Some(*slot) } else { None }
    }
    /// The same value, read without being consumed. It must not be the input.
    fn shared(&self) -> Operand {
        if let Operand::Temporary(slot) = self { Operand::Slot(*slot) } else { self.clone() }
    }
}
