//! `itertools`

mod combinatoric;
mod endless;
mod filters;
mod grouping;
mod joining;
mod mapping;
mod tee;

pub(super) use endless::Repeat;
pub(super) use joining::Chain;
pub(super) use mapping::StarMap;

use crate::runtime::import::ModuleDef;
use crate::runtime::native::NextFn;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[tee::FUNCTIONS],
    classes: &[
        class_of::<combinatoric::Combinations>,
        class_of::<combinatoric::Multisets>,
        class_of::<combinatoric::Permutations>,
        class_of::<combinatoric::Product>,
        class_of::<endless::Count>,
        class_of::<endless::Cycle>,
        class_of::<Repeat>,
        class_of::<filters::Compress>,
        class_of::<filters::DropWhile>,
        class_of::<filters::FilterFalse>,
        class_of::<filters::Islice>,
        class_of::<filters::TakeWhile>,
        class_of::<grouping::Batched>,
        class_of::<grouping::GroupBy>,
        class_of::<grouping::Grouper>,
        class_of::<grouping::Pairwise>,
        class_of::<Chain>,
        class_of::<joining::ZipLongest>,
        class_of::<mapping::Accumulate>,
        class_of::<StarMap>,
        class_of::<tee::Tee>,
    ],
    ..ModuleDef::named("itertools")
};

/// Declares one of the module's iterator types.
macro_rules! tool {
    ($name:literal, $doc:literal, $tables:expr, $($declaration:tt)*) => {
        native_type! {
            #[py($name, module("itertools"), doc($doc), methods($tables), subclassable, iterator, copy)]
            #[derive(Clone)]
            $($declaration)*
        }
    };
}
use tool;

traced! {
    /// An iterator that is let go at its end, so that a generator behind it is closed promptly.
    #[derive(Clone)]
    struct Source { iterator: ValueCell, step: Plain<Cell<NextFn>> }
}

impl Source {
    fn new(iterator: Iter) -> Source {
        let source = Source::ended();
        source.begin(iterator);
        source
    }

    fn begin(&self, iterator: Iter) {
        self.step.set(iterator.step());
        self.iterator.set(iterator.into());
    }

    fn ended() -> Source {
        Source { iterator: ValueCell::unbound(), step: Plain(Cell::new(|_| Ok(None))) }
    }

    fn has_ended(&self) -> bool {
        self.iterator.is_unbound()
    }

    fn release(&self) {
        self.iterator.set(Value::UNBOUND);
    }

    #[inline(always)]
    fn next(&self) -> PyResult<Option<Value>> {
        let Some(iterator) = self.iterator.get().bound() else { return Ok(None) };
        let item = Iter::with_step(iterator, self.step.get()).next()?;
        if item.is_none() {
            self.release();
        }
        Ok(item)
    }
}
