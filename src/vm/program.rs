//! One code object's bytecode, and the tables that its arguments index.

use super::machine::NameEntry;
use super::opcode::{Instruction, Op};
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;
use crate::syntax::{Intrinsic, Span};

pub struct Program {
    pub code: Box<[Instruction]>,
    /// One for each instruction.
    pub layouts: Box<[Layout]>,
    /// One for each instruction.
    pub origins: Box<[Origin]>,
    pub blocks: Vec<Block>,
    pub tables: Tables,
    /// The frame's slots that hold the value stack.
    pub stack: std::ops::Range<usize>,
}

#[derive(Default)]
pub struct Tables {
    pub constants: Vec<Value>,
    pub names: Vec<NameEntry>,
    /// The code's own cells, then those that it captures.
    pub cells: Vec<(Name, Place)>,
    /// Each with the number of values that it takes.
    pub intrinsics: Vec<(Intrinsic, u32)>,
    /// The slots of each comprehension's variables.
    pub comprehensions: Vec<Vec<u32>>,
}

/// What is known of a frame that is about to run an instruction. CPython 3.9 keeps these two in the frame.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// The first free slot of the value stack.
    pub top: u32,
    /// The innermost open block.
    pub block: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Origin {
    /// What a traceback underlines.
    pub span: Span,
    /// A point in the source, on the line that listings give for the instruction.
    pub listed_at: u32,
}

/// Something that an exception must undo on its way out of a frame.
#[derive(Clone, Copy)]
pub struct Block {
    pub kind: BlockKind,
    /// The stack's height and the open block, outside this one.
    pub outside: Layout,
}

#[derive(Clone, Copy)]
pub enum BlockKind {
    /// The body of a `try` or `with`, and the index of its handler's first instruction.
    Guarded(u32),
    /// A handler. The exception that was being handled before is its lowest value.
    Handling,
    Comprehension(u32),
}

impl Program {
    /// The instruction at an index, with any `EXTENDED_ARG`s that start there folded in.
    pub fn decode(&self, index: usize) -> Option<(Op, usize)> {
        let mut arg = 0;
        for instruction in self.code.get(index..)? {
            arg = arg << 8 | usize::from(instruction.arg);
            if instruction.op != Op::EXTENDED_ARG {
                return Some((instruction.op, arg));
            }
        }
        None
    }
}
