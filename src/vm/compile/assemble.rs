//! Turns drafts into two-byte instructions.

use super::Draft;
use super::flow::Flow;
use crate::vm::opcode::{Op, Operand};
use crate::vm::program::{Instruction, Program, Tables};

/// How many instructions it takes to hold an argument.
fn width(arg: u32) -> u32 {
    arg.max(1).ilog2() / 8 + 1
}

fn argument(drafts: &[Draft], at: usize, starts: &[u32]) -> u32 {
    let Draft { op, arg, .. } = drafts[at];
    match op.operand() {
        Operand::Absolute => 2 * starts[arg as usize],
        Operand::Relative => 2 * (starts[arg as usize] - starts[at + 1]),
        _ => arg,
    }
}

/// The index of each draft's first instruction, and of the end. Widening one jump can lengthen others.
fn settle_starts(drafts: &[Draft]) -> Vec<u32> {
    let mut starts: Vec<u32> = (0..=drafts.len() as u32).collect();
    loop {
        let mut end = 0;
        let ends = (0..drafts.len()).map(|at| {
            end += width(argument(drafts, at, &starts));
            end
        });
        let widened: Vec<u32> = std::iter::once(0).chain(ends).collect();
        if widened == starts {
            return starts;
        }
        starts = widened;
    }
}

pub(super) fn assemble(drafts: &[Draft], tables: Tables, stack_start: u32) -> Program {
    let starts = settle_starts(drafts);
    let flow = Flow::of(drafts, &starts, &tables, stack_start);
    let (mut code, mut origins) = (Vec::new(), Vec::new());
    for (at, draft) in drafts.iter().enumerate() {
        let arg = argument(drafts, at, &starts);
        for byte in (0..width(arg)).rev() {
            let op = if byte == 0 { draft.op } else { Op::EXTENDED_ARG };
            code.push(Instruction { op, arg: arg >> (8 * byte), layout: flow.layouts[at].unwrap_or_default() });
            origins.push(draft.origin);
        }
    }
    let stack_end = code.iter().fold(stack_start, |end, instruction| end.max(instruction.layout.top));
    Program {
        code: code.into(),
        origins: origins.into(),
        blocks: flow.blocks,
        tables,
        stack: stack_start as usize..stack_end as usize,
    }
}
