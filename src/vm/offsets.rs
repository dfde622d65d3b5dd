//! Bytecode and `f_lasti` under either engine.

use std::collections::VecDeque;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::compile::compile;
use super::opcode::Op;
use super::program::{Origin, Program};
use crate::runtime::exec::{Code, engine};
use crate::runtime::objects::frames::{BytecodePart, set_bytecode_service, set_offset_service};
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::syntax::Span;

const PROGRAMS_KEPT: usize = 16;

type Compiled = (Gc<Code>, Rc<Program>);

thread_local! {
    /// The bytecode last asked for of code that the VM is not running.
    static RECENT: ManuallyDrop<RefCell<VecDeque<Compiled>>> = ManuallyDrop::default();
}

/// Lets `f_lasti`, `co_code` and the like be answered under either engine.
pub fn install_offsets() {
    set_offset_service(last_offset);
    set_bytecode_service(|code, part| with_program(code, |program| bytecode_part(code, program, part)));
}

fn bytecode_part(code: &Code, program: &Program, part: BytecodePart) -> Value {
    let source = &code.unit.source;
    let column = |offset| offset - source.line_start(source.line_of(offset)).unwrap_or(0);
    let numbers = |numbers: &[u32]| Tuple::from_fn(numbers.len(), |at| numbers[at].into());
    match part {
        BytecodePart::Instructions => {
            let bytes = program.code.iter().flat_map(|instruction| [instruction.op as u8, instruction.arg as u8]);
            Bytes::new(bytes.collect()).into()
        }
        BytecodePart::Constants => Tuple::from_slice(&program.tables.constants),
        BytecodePart::Names => Tuple::from_vec(program.tables.names.iter().map(|entry| entry.name.into()).collect()),
        BytecodePart::StackSize => program.stack.len().into(),
        BytecodePart::Lines => {
            let lines: Vec<u32> = program.origins.iter().map(|origin| source.line_of(origin.listed_at)).collect();
            let mut end = 0;
            let runs = lines.chunk_by(u32::eq).map(|run| {
                let start = end;
                end += 2 * run.len() as u32;
                numbers(&[start, end, run[0]])
            });
            runs.collect::<Vec<_>>().into()
        }
        BytecodePart::Positions => {
            let positions = program.origins.iter().map(|&Origin { span: Span { start, end }, .. }| {
                numbers(&[source.line_of(start), source.line_of(end), column(start), column(end)])
            });
            positions.collect::<Vec<_>>().into()
        }
    }
}

pub(super) fn with_program<R>(code: &Obj<Code>, work: impl FnOnce(&Program) -> R) -> PyResult<R> {
    if let Some(program) = code.program() {
        return Ok(work(program));
    }
    let known = RECENT.with(|recent| recent.borrow().iter().find(|(known, _)| known.is(code)).cloned());
    if let Some((_, program)) = known {
        return Ok(work(&program));
    }
    let program = Rc::new(compile(code)?);
    RECENT.with(|recent| {
        let mut recent = recent.borrow_mut();
        recent.truncate(PROGRAMS_KEPT - 1);
        recent.push_front((code.to_gc(), program.clone()));
    });
    Ok(work(&program))
}

/// `f_lasti` for a position in the running engine's terms.
///
/// A `finally` block has a copy for each way out of its `try`, but only one continuation. So that the
/// engines agree, both name the instruction in the first copy.
pub fn last_offset(code: &Obj<Code>, position: usize) -> PyResult<i64> {
    if position == code.entry.get() {
        return Ok(-1);
    }
    let span = engine().span(code, position);
    let running = code.program::<Program>().and_then(|program| program.code.get(position.checked_sub(1)?));
    with_program(code, |program| 2 * instruction_for(program, span, running.map(|running| running.op)) as i64)
}

/// The first of the instructions that fit `span` best.
fn instruction_for(program: &Program, span: Span, op: Option<Op>) -> usize {
    let misfit = |&index: &usize| {
        let (found, candidate) = (program.origins[index].span, program.code[index].op);
        let distance = (found.end.abs_diff(span.end), found.start.abs_diff(span.start));
        (op.is_some_and(|op| op != candidate), distance, unlikeliness(candidate))
    };
    (0..program.code.len()).min_by_key(misfit).unwrap_or(0)
}

/// Ranks the instructions of one expression by how likely a frame is to be seen at them.
fn unlikeliness(op: Op) -> u8 {
    match op {
        Op::YIELD_VALUE | Op::YIELD_FROM => 0,
        Op::CALL_FUNCTION | Op::CALL_FUNCTION_KW | Op::CALL_FUNCTION_EX | Op::CALL_METHOD => 1,
        Op::FOR_ITER | Op::SETUP_WITH | Op::RAISE_VARARGS => 2,
        Op::LOAD_CONST | Op::EXTENDED_ARG => 4,
        _ => 3,
    }
}
