//! The two peephole optimisations that show most in listings. Jumps name drafts by index here.

use super::Draft;
use crate::vm::opcode::Op;

pub(super) fn tidy(drafts: Vec<Draft>) -> Vec<Draft> {
    let mut drafts = drop_after_returns(drafts);
    (0..drafts.len()).rev().for_each(|at| shorten_jump(&mut drafts, at));
    drafts
}

/// Drops what follows a `RETURN_VALUE`, up to the next target of a jump.
fn drop_after_returns(drafts: Vec<Draft>) -> Vec<Draft> {
    let mut is_target = vec![false; drafts.len()];
    drafts.iter().filter(|draft| draft.op.has_target()).for_each(|jump| is_target[jump.arg as usize] = true);
    let (mut kept, mut new_indices) = (Vec::<Draft>::new(), Vec::new());
    for (draft, is_target) in drafts.into_iter().zip(is_target) {
        new_indices.push(kept.len() as u32);
        if is_target || kept.last().is_none_or(|last| last.op != Op::RETURN_VALUE) {
            kept.push(draft);
        }
    }
    kept.iter_mut().filter(|draft| draft.op.has_target()).for_each(|jump| jump.arg = new_indices[jump.arg as usize]);
    kept
}

/// A jump to a jump goes straight to the end. This also keeps `(a and b) or c` from testing `a` twice.
fn shorten_jump(drafts: &mut [Draft], at: usize) {
    let Draft { op, arg: target, .. } = drafts[at];
    if !op.has_target() {
        return;
    }
    let next = drafts[target as usize];
    (drafts[at].op, drafts[at].arg) = match (op, next.op) {
        (Op::JUMP_IF_FALSE_OR_POP, Op::JUMP_IF_TRUE_OR_POP) => (Op::POP_JUMP_IF_FALSE, target + 1),
        (Op::JUMP_IF_TRUE_OR_POP, Op::JUMP_IF_FALSE_OR_POP) => (Op::POP_JUMP_IF_TRUE, target + 1),
        (Op::JUMP_IF_FALSE_OR_POP, Op::POP_JUMP_IF_TRUE) => (Op::POP_JUMP_IF_FALSE, target + 1),
        (Op::JUMP_IF_TRUE_OR_POP, Op::POP_JUMP_IF_FALSE) => (Op::POP_JUMP_IF_TRUE, target + 1),
        (Op::JUMP_IF_FALSE_OR_POP, Op::JUMP_IF_FALSE_OR_POP | Op::POP_JUMP_IF_FALSE)
        | (Op::JUMP_IF_TRUE_OR_POP, Op::JUMP_IF_TRUE_OR_POP | Op::POP_JUMP_IF_TRUE) => (next.op, next.arg),
        (_, Op::RETURN_VALUE) if op.always_jumps() => (Op::RETURN_VALUE, 0),
        (Op::JUMP_FORWARD, _) if next.op.always_jumps() => (Op::JUMP_ABSOLUTE, next.arg),
        (Op::JUMP_ABSOLUTE | Op::POP_JUMP_IF_FALSE | Op::POP_JUMP_IF_TRUE, _) if next.op.always_jumps() => {
            (op, next.arg)
        }
        _ => return,
    };
}
