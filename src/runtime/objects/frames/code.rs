//! The attributes of code objects. Those that describe bytecode come from a service, as only one engine has any.

use crate::runtime::exec::Code;
use crate::runtime::prelude::*;
use crate::syntax::tree::{Flavor, Local, LocalRole, Unit, UnitKind};

/// The bits of `co_flags`.
pub mod flags {
    pub const OPTIMIZED: u32 = 0x1;
    pub const NEWLOCALS: u32 = 0x2;
    pub const VARARGS: u32 = 0x4;
    pub const VARKEYWORDS: u32 = 0x8;
    pub const NESTED: u32 = 0x10;
    pub const GENERATOR: u32 = 0x20;
    pub const COROUTINE: u32 = 0x80;
    pub const ASYNC_GENERATOR: u32 = 0x200;
    pub const HAS_DOCSTRING: u32 = 0x400_0000;
    pub const METHOD: u32 = 0x800_0000;
}

#[derive(Clone, Copy)]
pub enum BytecodePart {
    /// `co_code`
    Instructions,
    /// `co_consts`
    Constants,
    /// `co_names`
    Names,
    /// `co_stacksize`
    StackSize,
    /// A list of what `co_lines()` yields.
    Lines,
    /// A list of what `co_positions()` yields.
    Positions,
}

type OffsetService = fn(&Obj<Code>, usize) -> PyResult<i64>;
type BytecodeService = fn(&Obj<Code>, BytecodePart) -> PyResult;

thread_local! {
    static OFFSET_SERVICE: Cell<Option<OffsetService>> = const { Cell::new(None) };
    static BYTECODE_SERVICE: Cell<Option<BytecodeService>> = const { Cell::new(None) };
}

/// How the top layer supplies `f_lasti` and `tb_lasti`, from a code object and an engine's position.
pub fn set_offset_service(service: OffsetService) {
    OFFSET_SERVICE.set(Some(service));
}

pub fn set_bytecode_service(service: BytecodeService) {
    BYTECODE_SERVICE.set(Some(service));
}

fn no_bytecode() -> Raised {
    Exc::NotImplementedError.raise("this interpreter was started without a bytecode compiler")
}

pub(super) fn offset(code: &Obj<Code>, position: usize) -> PyResult<i64> {
    OFFSET_SERVICE.get().ok_or_else(no_bytecode)?(code, position)
}

fn bytecode(code: &Obj<Code>, part: BytecodePart) -> PyResult {
    BYTECODE_SERVICE.get().ok_or_else(no_bytecode)?(code, part)
}

fn code_flags(unit: &Unit) -> u32 {
    let is_function = unit.kind == UnitKind::Function;
    let parent = unit.qualname.rsplit_once('.').map(|(parent, _)| parent);
    let bits = [
        (flags::OPTIMIZED | flags::NEWLOCALS, is_function),
        (flags::VARARGS, unit.parameters.var_positional),
        (flags::VARKEYWORDS, unit.parameters.var_keyword),
        (flags::NESTED, is_function && parent.is_some_and(|parent| parent.contains('<'))),
        (flags::GENERATOR, unit.flavor == Flavor::Generator),
        (flags::COROUTINE, unit.flavor == Flavor::Coroutine),
        (flags::ASYNC_GENERATOR, unit.flavor == Flavor::AsyncGenerator),
        (flags::HAS_DOCSTRING, is_function && unit.doc.is_some()),
        (flags::METHOD, is_function && parent.is_some_and(|parent| !parent.ends_with('>'))),
    ];
    bits.into_iter().filter_map(|(bit, is_set)| is_set.then_some(bit)).sum()
}

/// The distinct names of the visible locals that `keep` accepts, given each with its slot.
fn local_names(code: &Code, keep: impl Fn(&Local, u32) -> bool) -> Vec<Name> {
    let mut seen = foldhash::HashSet::default();
    let locals = code.unit.locals.iter().zip(0..);
    let kept = locals.filter(|&(local, slot)| local.role != LocalRole::Hidden && keep(local, slot));
    kept.map(|(_, slot)| code.local_names[slot as usize]).filter(|name| seen.insert(*name)).collect()
}

fn variable_names(code: &Code) -> Vec<Name> {
    let shape = code.parameters.0;
    let parameters =
        shape.positional + shape.keyword_only + u32::from(shape.var_positional) + u32::from(shape.var_keyword);
    local_names(code, |local, slot| slot < parameters || !local.captured)
}

fn name_tuple(names: Vec<Name>) -> Value {
    Tuple::from_fn(names.len(), |at| names[at].into())
}

fn sorted_name_tuple(mut names: Vec<Name>) -> Value {
    names.sort_by(|a, b| str::cmp(a, b));
    name_tuple(names)
}

natives! { pub CODE for "code":
    #[getter]
    fn co_name(this: &Code) -> Value {
        Value::from(&*this.unit.name)
    }

    #[getter]
    fn co_qualname(this: &Code) -> Value {
        Value::from(&*this.unit.qualname)
    }

    #[getter]
    fn co_filename(this: &Code) -> Value {
        this.unit.source.name.as_str().into()
    }

    #[getter]
    fn co_firstlineno(this: &Code) -> u32 {
        this.first_line()
    }

    #[getter]
    fn co_flags(this: &Code) -> u32 {
        code_flags(&this.unit)
    }

    #[getter]
    fn co_argcount(this: &Code) -> u32 {
        this.parameters.positional
    }

    #[getter]
    fn co_posonlyargcount(this: &Code) -> u32 {
        this.parameters.positional_only
    }

    #[getter]
    fn co_kwonlyargcount(this: &Code) -> u32 {
        this.parameters.keyword_only
    }

    #[getter]
    fn co_nlocals(this: &Code) -> usize {
        variable_names(this).len()
    }

    #[getter]
    fn co_varnames(this: &Code) -> Value {
        name_tuple(variable_names(this))
    }

    #[getter]
    fn co_cellvars(this: &Code) -> Value {
        sorted_name_tuple(local_names(this, |local, _| local.captured))
    }

    #[getter]
    fn co_freevars(this: &Code) -> Value {
        name_tuple(this.unit.captures.iter().map(|capture| Name::new(&capture.name)).collect())
    }

    #[getter]
    fn co_code(this: &Obj<Code>) -> PyResult {
        bytecode(this, BytecodePart::Instructions)
    }

    #[getter]
    fn co_consts(this: &Obj<Code>) -> PyResult {
        bytecode(this, BytecodePart::Constants)
    }

    #[getter]
    fn co_names(this: &Obj<Code>) -> PyResult {
        bytecode(this, BytecodePart::Names)
    }

    #[getter]
    fn co_stacksize(this: &Obj<Code>) -> PyResult {
        bytecode(this, BytecodePart::StackSize)
    }

    fn co_lines(this: &Obj<Code>) -> PyResult {
        ops::iter(&bytecode(this, BytecodePart::Lines)?)
    }

    fn co_positions(this: &Obj<Code>) -> PyResult {
        ops::iter(&bytecode(this, BytecodePart::Positions)?)
    }

    fn __repr__(this: &Obj<Code>) -> String {
        let (name, file, address) = (&this.unit.name, &this.unit.source.name, ops::address(&this.to_value()));
        format!("<code object {name} at {address}, file \"{file}\", line {}>", this.first_line())
    }
}
