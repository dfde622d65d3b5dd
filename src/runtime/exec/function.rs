//! A function written in Python, and the cells that it captures.

use super::{Code, Frame};

use crate::runtime::class::LazyDict;
use crate::runtime::native::{HasDict, kinds};
use crate::runtime::objects::functions::{CELL, CELL_COMPARISONS, FUNCTION};
use crate::runtime::prelude::*;
use crate::syntax::tree::Place;

native_type! {
    /// The tail holds its cells.
    #[py("function", kind(kinds::FUNCTION), tail(Tail::Frozen), methods(&[FUNCTION]), dict, copy)]
    #[derive(Clone)]
    pub struct Function {
        pub code: Gc<Code>,
        pub code_id: u64,
        pub globals: Gc<Dict>,
        /// A tuple, or `None`.
        pub defaults: ValueCell,
        details: OnceCell<Box<FunctionDetails>>,
    }
}

traced! {
    /// What most functions never need.
    #[derive(Clone, Default)]
    pub struct FunctionDetails {
        /// A dictionary, or `None`.
        pub keyword_defaults: ValueCell,
        pub annotate: ValueCell,
        pub dict: LazyDict,
        /// `__name__`, `__doc__` and the like, where the program has set them.
        pub overrides: RefCell<Vec<(Name, Value)>>,
        /// Set by `types.coroutine`: its generators can be awaited.
        pub is_iterable_coroutine: Cell<bool>,
    }
}

native_type! {
    #[py("cell", kind(kinds::CELL), methods(&[CELL, CELL_COMPARISONS]), copy)]
    #[derive(Clone)]
    pub struct CellObject { pub content: ValueCell }
}

impl Function {
    /// `cell` gives the cell for each of the code's captures.
    #[inline]
    pub fn create(code: Gc<Code>, globals: Gc<Dict>, cell: impl FnMut(usize) -> Value) -> Gc<Function> {
        let captures = code.unit.captures.len();
        Gc::with_tail(
            Function { code_id: code.id, code, globals, defaults: ValueCell::default(), details: OnceCell::new() },
            captures,
            cell,
        )
    }

    /// The function that `frame` makes when it reaches the definition of `code`.
    #[inline]
    pub fn defined_in(frame: &Obj<Frame>, code: &Obj<Code>) -> Gc<Function> {
        Function::create(code.to_gc(), frame.function.globals.clone(), |index| match code.unit.captures[index].from {
            Place::Free(index) => frame.function.frozen_tail()[index as usize].clone(),
            Place::Cell(slot) => frame.cells()[slot as usize].get(),
            _ => Value::NONE,
        })
    }

    pub fn details(&self) -> &FunctionDetails {
        self.details.get_or_init(Box::default)
    }

    pub fn is_iterable_coroutine(&self) -> bool {
        self.details.get().is_some_and(|details| details.is_iterable_coroutine.get())
    }

    pub fn overridden(&self, name: impl Into<Name>) -> Option<Value> {
        let (name, overrides) = (name.into(), self.details.get()?.overrides.borrow());
        overrides.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone())
    }

    pub fn set_override(&self, name: impl Into<Name>, value: Value) {
        let (name, mut overrides) = (name.into(), self.details().overrides.borrow_mut());
        overrides.retain(|(known, _)| *known != name);
        overrides.push((name, value));
    }

    fn overridden_text(&self, name: &str, default: &str) -> Text {
        let overridden = self.details.get().and_then(|_| self.overridden(name));
        overridden.as_ref().and_then(Value::as_text).cloned().unwrap_or_else(|| Text::new(default))
    }

    pub fn name(&self) -> Text {
        self.overridden_text("__name__", &self.code.unit.name)
    }

    pub fn qualname(&self) -> Text {
        self.overridden_text("__qualname__", &self.code.unit.qualname)
    }
}

impl HasDict for Function {
    fn dict(&self) -> Gc<Dict> {
        self.details().dict.get()
    }
}
