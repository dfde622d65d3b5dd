//! Listings of bytecode, and the `dis` module.

use std::fmt::Write;

use super::offsets::with_program;
use super::opcode::{HAS_SPEC, ORDERS, Op, Operand};
use super::program::Program;
use crate::runtime::exec::Code;
use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub(super) const MODULES: [ModuleDef; 2] = [
    ModuleDef::python("dis", include_str!("dis.py")),
    ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::named("_dis") },
];

/// One instruction, as `dis` shows it.
pub struct Row {
    offset: usize,
    op: Op,
    pub arg: Option<usize>,
    /// What the argument stands for.
    value: Value,
    pub meaning: String,
    starts_line: Option<u32>,
    is_jump_target: bool,
}

impl Row {
    pub fn name(&self) -> String {
        format!("{:?}", self.op)
    }
}

/// Gives the text for a constant.
type Describe<'a> = &'a dyn Fn(&Value) -> PyResult<String>;

fn full_repr(constant: &Value) -> PyResult<String> {
    Ok(ops::repr(constant)?.to_string())
}

pub fn rows(code: &Obj<Code>, describe: Describe) -> PyResult<Vec<Row>> {
    with_program(code, |program| {
        let (mut rows, mut last_line) = (Vec::new(), None);
        for (index, (instruction, origin)) in program.code.iter().zip(&program.origins).enumerate() {
            let (op, offset, arg) = (instruction.op, 2 * index, instruction.arg as usize);
            let (value, meaning) = explain(code, program, op, arg, offset);
            let meaning = if op.operand() == Operand::Constant { describe(&value)? } else { meaning };
            let line = Some(code.unit.source.line_of(origin.listed_at));
            let starts_line = line.filter(|_| std::mem::replace(&mut last_line, line) != line);
            let arg = (op.operand() != Operand::Nothing).then_some(arg);
            rows.push(Row { offset, op, arg, value, meaning, starts_line, is_jump_target: false });
        }
        for index in 0..rows.len() {
            if let Some(target) = rows[index].value.small_int().filter(|_| rows[index].op.has_target()) {
                rows[target as usize / 2].is_jump_target = true;
            }
        }
        Ok(rows)
    })?
}

fn explain(code: &Code, program: &Program, op: Op, arg: usize, offset: usize) -> (Value, String) {
    let tables = &program.tables;
    let named = |name: &str| (Value::from(name), name.to_owned());
    match op.operand() {
        Operand::Nothing => (Value::NONE, String::new()),
        Operand::Constant => (tables.constants[arg].clone(), String::new()),
        Operand::Name => named(&tables.names[arg].name),
        Operand::Local => named(&code.local_names[arg]),
        Operand::Cell => named(&tables.cells[arg].0),
        Operand::Comparison => named(ORDERS[arg].symbol()),
        Operand::Intrinsic => named(&format!("{:?}", tables.intrinsics[arg].0)),
        Operand::Relative => ((offset + 2 + arg).into(), format!("to {}", offset + 2 + arg)),
        Operand::Absolute | Operand::Number => (arg.into(), flag_names(op, arg).join(", ")),
    }
}

fn flag_names(op: Op, flags: usize) -> Vec<&'static str> {
    let names = match op {
        Op::MAKE_FUNCTION => {
            let all = ["defaults", "kwdefaults", "annotations", "closure"].into_iter().enumerate();
            all.map(|(bit, name)| if flags >> bit & 1 == 1 { name } else { "" }).collect()
        }
        Op::FORMAT_VALUE => {
            vec![["", "str", "repr", "ascii"][flags & 3], if flags as u32 & HAS_SPEC == 0 { "" } else { "with format" }]
        }
        _ => Vec::new(),
    };
    names.into_iter().filter(|name| !name.is_empty()).collect()
}

/// What `dis.disassemble` prints, with an arrow at the offset `current`.
fn listing(code: &Obj<Code>, current: i64) -> PyResult<String> {
    let rows = rows(code, &full_repr)?;
    let digits = |largest: Option<usize>| largest.unwrap_or(0).to_string().len();
    let line_width = digits(rows.iter().filter_map(|row| row.starts_line).max().map(|line| line as usize)).max(3);
    let offset_width = digits(rows.last().map(|row| row.offset)).max(4);
    let mut text = String::new();
    for row in &rows {
        let gap = if row.starts_line.is_some() && row.offset > 0 { "\n" } else { "" };
        let line = row.starts_line.map(|line| line.to_string()).unwrap_or_default();
        let arrow = if row.offset as i64 == current { "-->" } else { "" };
        let target = if row.is_jump_target { ">>" } else { "" };
        let arg = row.arg.map(|arg| arg.to_string()).unwrap_or_default();
        let meaning = if row.meaning.is_empty() { String::new() } else { format!("({})", row.meaning) };
        let (offset, name) = (row.offset, row.name());
        let columns =
            format!("{line:>line_width$} {arrow:3} {target:2} {offset:offset_width$} {name:20} {arg:>5} {meaning}");
        _ = writeln!(text, "{gap}{}", columns.trim_end());
    }
    Ok(text)
}

natives! { FUNCTIONS for "_dis":
    fn listing(code: &Obj<Code>, current: i64, /) -> PyResult<String> {
        listing(code, current)
    }

    /// The fields of a `dis.Instruction`, for each instruction.
    fn instructions(code: &Obj<Code>, /) -> PyResult<Vec<Value>> {
        let fields = |row: Row| {
            Tuple::of([
                row.name().into(),
                (row.op as usize).into(),
                row.arg.into(),
                row.value,
                row.meaning.into(),
                row.offset.into(),
                row.starts_line.into(),
                row.is_jump_target.into(),
            ])
        };
        Ok(rows(code, &full_repr)?.into_iter().map(fields).collect())
    }

    /// Each instruction's name and number.
    fn opcodes() -> Vec<Value> {
        Op::ALL.iter().map(|&op| (format!("{op:?}"), op as usize).into()).collect()
    }
}
