//! One code object's bytecode, and the tables that its arguments index.

use std::num::NonZeroU32;

use super::machine::NameEntry;
use super::opcode::Op;
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;
use crate::syntax::{Intrinsic, Span};

pub struct Program {
    pub code: Box<[Instruction]>,
    /// One for each instruction.
    pub origins: Box<[Origin]>,
    pub blocks: Vec<Block>,
    pub tables: Tables,
    /// The frame's slots that hold the value stack.
    pub stack: std::ops::Range<usize>,
}

/// Two bytes of `co_code`, `op` and the low byte of `arg`, with what can be worked out from the bytes before them.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub op: Op,
    /// Its upper bytes are those of the `EXTENDED_ARG`s before it.
    pub arg: u32,
    pub layout: Layout,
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
    /// The innermost open block, counting from 1.
    pub block: Option<NonZeroU32>,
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
