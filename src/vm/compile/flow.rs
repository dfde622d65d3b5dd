//! Follows every path through the code, to learn the stack's height and the open blocks at each instruction.
//!
//! Both are the same on every path to an instruction. So a frame need not store them, and
//! `SETUP_FINALLY` and `POP_BLOCK` have nothing left to do when they run.

use std::num::NonZeroU32;

use super::Draft;
use crate::vm::opcode::{HANDLER_VALUES, Op};
use crate::vm::program::{Block, BlockKind, Layout, Tables};

pub(super) struct Flow {
    /// `None` for a draft that nothing reaches.
    pub layouts: Vec<Option<Layout>>,
    pub blocks: Vec<Block>,
}

impl Layout {
    fn grown(self, by: i32) -> Layout {
        Layout { top: self.top.wrapping_add_signed(by), ..self }
    }
}

impl Flow {
    /// `starts` has the index of each draft's first instruction.
    pub(super) fn of(drafts: &[Draft], starts: &[u32], tables: &Tables, stack_start: u32) -> Flow {
        let mut flow = Flow { layouts: vec![None; drafts.len()], blocks: Vec::new() };
        let mut pending = vec![(0, Layout { top: stack_start, block: None })];
        while let Some((at, before)) = pending.pop() {
            if let Some(known) = flow.layouts[at].replace(before) {
                debug_assert_eq!((known.top, known.block), (before.top, before.block));
                continue;
            }
            let Draft { op, arg, .. } = drafts[at];
            let count = if op == Op::CALL_INTRINSIC { tables.intrinsics[arg as usize].1 } else { arg };
            let mut after = before.grown(op.effect(count as i32));
            let mut at_target = after;
            match op {
                Op::SETUP_FINALLY | Op::SETUP_WITH | Op::SETUP_ASYNC_WITH => {
                    // What `__enter__` gave is inside the block, and `__exit__` is outside it.
                    let outside = after.grown(if op == Op::SETUP_FINALLY { 0 } else { -1 });
                    after.block = flow.open(BlockKind::Guarded(starts[arg as usize]), outside);
                    at_target = Layout { block: flow.open(BlockKind::Handling, outside), ..outside };
                    at_target = at_target.grown(HANDLER_VALUES);
                }
                Op::SETUP_COMPREHENSION => after.block = flow.open(BlockKind::Comprehension(arg), before),
                Op::POP_BLOCK | Op::POP_EXCEPT | Op::END_ASYNC_FOR | Op::END_COMPREHENSION => {
                    after.block = before.block.and_then(|block| flow.blocks[block.get() as usize - 1].outside.block)
                }
                Op::FOR_ITER => at_target = before.grown(-1),
                Op::JUMP_IF_FALSE_OR_POP | Op::JUMP_IF_TRUE_OR_POP => at_target = before,
                _ => {}
            }
            pending.extend(op.has_target().then_some((arg as usize, at_target)));
            pending.extend(op.falls_through().then_some((at + 1, after)));
        }
        flow
    }

    fn open(&mut self, kind: BlockKind, outside: Layout) -> Option<NonZeroU32> {
        self.blocks.push(Block { kind, outside });
        NonZeroU32::new(self.blocks.len() as u32)
    }
}
