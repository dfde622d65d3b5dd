//! A code object: one unit of the tree, and what the engine compiled from it.

use std::any::Any;
use std::rc::Rc;

use super::engine;
use crate::runtime::objects::frames::CODE;
use crate::runtime::prelude::*;
use crate::runtime::{numbers, text};
use crate::syntax::tree::{Constant, Flavor, Parameters, Unit};

const NO_ARITY: usize = usize::MAX;

native_type! {
    /// A frame's slots are its locals, then `handled_slot` and `delegate_slot` if it has them, then the engine's.
    #[py("code", methods(&[CODE]), shared)]
    pub struct Code {
        pub unit: Plain<Rc<Unit>>,
        pub flavor: Plain<Flavor>,
        pub parameters: Plain<Parameters>,
        pub local_names: Box<[Name]>,
        pub cell_slots: Box<[u32]>,
        /// Holds the exception being handled in this frame.
        pub handled_slot: Option<u32>,
        /// Holds the iterator of the `yield from` or `await` in progress.
        pub delegate_slot: Option<u32>,
        pub scratch_start: u32,
        /// Unique among code objects.
        pub(super) id: u64,
        frame_size: Cell<u32>,
        pub entry: Cell<usize>,
        /// The number of parameters, once compiled, if they are all plain positional ones.
        arity: Cell<usize>,
        program: Plain<OnceCell<Box<dyn Any>>>,
        children: Plain<Box<[OnceCell<Gc<Code>>]>>,
    }
}

/// What making a frame needs to know of its code. A call site can keep it, and not wait for the code to load.
#[derive(Clone, Copy, Default)]
pub struct FramePlan {
    pub entry: usize,
    pub size: u32,
    pub has_cells: bool,
    /// `None` for a plain function.
    pub flavor: Option<Flavor>,
}

impl Code {
    pub fn create(unit: Rc<Unit>) -> Gc<Code> {
        let locals = unit.locals.len() as u32;
        let after_handled = locals + u32::from(unit.handles_exceptions);
        thread_local!(static LAST_ID: Cell<u64> = const { Cell::new(0) });
        LAST_ID.set(LAST_ID.get() + 1);
        Gc::new(Code {
            id: LAST_ID.get(),
            flavor: Plain(unit.flavor),
            parameters: Plain(unit.parameters),
            local_names: unit.locals.iter().map(|local| Name::new(&local.name)).collect(),
            cell_slots: (0..locals).filter(|&slot| unit.locals[slot as usize].captured).collect(),
            handled_slot: unit.handles_exceptions.then_some(locals),
            delegate_slot: unit.delegates.then_some(after_handled),
            scratch_start: after_handled + u32::from(unit.delegates),
            frame_size: Cell::new(0),
            entry: Cell::new(0),
            arity: Cell::new(NO_ARITY),
            program: Plain::default(),
            children: Plain(unit.children.iter().map(|_| OnceCell::new()).collect()),
            unit: Plain(unit),
        })
    }

    pub fn child(&self, index: u32) -> Gc<Code> {
        self.children[index as usize].get_or_init(|| Code::create(self.unit.children[index as usize].clone())).clone()
    }

    /// Whether calling it makes a generator or coroutine.
    #[inline(always)]
    pub fn is_resumable(&self) -> bool {
        self.flavor.0 != Flavor::Plain
    }

    /// Whether the code is compiled, and `count` positional arguments are exactly its parameters.
    #[inline(always)]
    pub fn takes_exactly(&self, count: usize) -> bool {
        self.arity.get() == count
    }

    /// Whether it is compiled, and has no `*` or `**` parameter.
    #[inline]
    pub fn has_fixed_parameters(&self) -> bool {
        !self.parameters.0.var_positional && !self.parameters.0.var_keyword && self.program.get().is_some()
    }

    /// The code must be prepared.
    #[inline(always)]
    pub fn plan(&self) -> FramePlan {
        let flavor = self.is_resumable().then_some(self.flavor.0);
        FramePlan {
            entry: self.entry.get(),
            size: self.frame_size.get(),
            has_cells: !self.cell_slots.is_empty(),
            flavor,
        }
    }

    /// What the engine's `prepare` made.
    pub fn program<T: 'static>(&self) -> Option<&T> {
        self.program.get()?.downcast_ref()
    }

    pub fn first_line(&self) -> u32 {
        self.unit.source.line_of(self.unit.span.start)
    }
}

impl Obj<Code> {
    #[inline]
    pub fn prepare(&self) -> PyResult<()> {
        if self.program.get().is_some() { Ok(()) } else { self.compile() }
    }

    #[cold]
    fn compile(&self) -> PyResult<()> {
        let prepared = engine().prepare(self)?;
        self.frame_size.set(self.scratch_start + prepared.scratch);
        self.entry.set(prepared.entry);
        self.program.get_or_init(|| prepared.program);
        let Parameters { positional, keyword_only, var_positional, var_keyword, .. } = self.parameters.0;
        if keyword_only == 0 && !var_positional && !var_keyword {
            self.arity.set(positional as usize);
        }
        Ok(())
    }
}

pub fn constant_value(constant: &Constant) -> Value {
    match constant {
        Constant::None => Value::NONE,
        Constant::Ellipsis => Value::ELLIPSIS,
        Constant::Bool(truth) => Value::bool(*truth),
        Constant::Int(number) => (*number).into(),
        Constant::BigInt(number) => (**number).clone().into(),
        Constant::Float(number) => Value::float(*number),
        Constant::Imaginary(imaginary) => numbers::Complex { real: 0.0, imaginary: *imaginary }.into(),
        // Interning names makes equal literals identical, as lessons on `is` expect.
        Constant::Str(text)
            if text.len() <= 40 && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') =>
        {
            Name::new(text).into()
        }
        Constant::Str(text) => Value::from(&**text),
        Constant::Bytes(bytes) => text::Bytes::new(bytes.to_vec()).into(),
        Constant::Tuple(items) => Tuple::from_vec(items.iter().map(constant_value).collect()),
    }
}
