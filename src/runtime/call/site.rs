//! What a call site can learn about the function that it calls, so as not to bind its arguments afresh.

use super::bind::{default_for, parameter_named};
use crate::runtime::class::BoundMethod;
use crate::runtime::exec::{Frame, FramePlan, Function};
use crate::runtime::prelude::*;

/// The code that a call site last called with exactly its parameters.
#[derive(Default)]
pub struct CallCache {
    code_id: Cell<u64>,
    plan: Cell<FramePlan>,
}

impl CallCache {
    /// The plan for the function's frame, if its code is the one that `learn` accepted.
    #[inline(always)]
    pub fn plan(&self, function: &Function) -> Option<FramePlan> {
        (self.code_id.get() == function.code_id).then(|| self.plan.get())
    }

    /// Whether the code has no cells, and `count` arguments are exactly its parameters. `count` must never vary.
    #[inline(always)]
    pub fn learn(&self, function: &Function, count: usize) -> bool {
        let fits = function.code.takes_exactly(count) && function.code.cell_slots.is_empty();
        if fits {
            self.code_id.set(function.code_id);
            self.plan.set(function.code.plan());
        }
        fits
    }
}

/// The most arguments, and the most parameters, that are arranged.
const MOST: usize = 16;

/// Which parameter each of a site's arguments fills.
#[derive(Default)]
pub struct Arrangement {
    keywords: Vec<Value>,
    /// How many values the site gives, with the keywords' last.
    count: usize,
    /// The code's id, how many arguments come before the site's, and how many of those are skipped.
    learnt_for: Cell<(u64, usize, usize)>,
    places: Cell<[u8; MOST]>,
    /// A bit for each parameter that takes its default.
    left_out: Cell<u32>,
}

impl Arrangement {
    pub fn new(count: usize, keywords: Vec<Value>) -> Arrangement {
        Arrangement { keywords, count, ..Arrangement::default() }
    }

    /// Whether `frame` is likely to serve for this function or bound method.
    #[inline]
    pub fn suits(callee: &Value) -> bool {
        let function = callee.exact::<BoundMethod>().map_or(callee, |method| &method.function);
        function.exact::<Function>().is_some_and(|function| function.code.has_fixed_parameters())
    }

    /// A frame that lacks only the site's arguments and its cells, unless the call is a wrong one.
    /// The first `skipped` values are not passed. With a class, the callee is its `__init__`.
    #[inline(never)]
    pub fn frame(&self, callee: Value, class: Option<&Obj<Class>>, skipped: usize) -> Option<Gc<Frame>> {
        let (function, receiver): (Gc<Function>, _) = match callee.into_exact() {
            Ok(function) => (function, None),
            Err(callee) => {
                let method = callee.exact::<BoundMethod>()?;
                (method.function.exact::<Function>()?.to_gc(), Some(method.receiver.clone()))
            }
        };
        let implied = usize::from(receiver.is_some() || class.is_some());
        let key = (function.code_id, implied, skipped);
        if self.learnt_for.get() != key {
            self.learn(&function, implied, skipped)?;
            self.learnt_for.set(key);
        }
        let frame = Frame::without_cells(function, 0, usize::from(class.is_some()), |_| Value::UNBOUND);
        let mut left_out = self.left_out.get();
        while left_out != 0 {
            let at = left_out.trailing_zeros() as usize;
            frame.cells()[at].fill(default_for(&frame.function, at)?);
            left_out &= left_out - 1;
        }
        if let Some(first) = class.map(Instance::blank).or(receiver) {
            if class.is_some() {
                frame.make_constructor(first.clone());
            }
            frame.cells()[0].fill(first);
        }
        Some(frame)
    }

    /// The slot for one of the site's values, in the frame that `frame` has just given.
    #[inline(always)]
    pub fn place(&self, index: usize) -> usize {
        self.places.as_array_of_cells()[index % MOST].get().into()
    }

    #[cold]
    fn learn(&self, function: &Function, implied: usize, skipped: usize) -> Option<()> {
        let (parameters, unnamed) = (function.code.parameters.0, self.count - self.keywords.len());
        let named = (parameters.positional + parameters.keyword_only) as usize;
        let given = implied + unnamed - skipped;
        let fits = function.code.has_fixed_parameters() && given <= parameters.positional as usize;
        (fits && self.count.max(named) <= MOST).then_some(())?;
        let (mut places, mut left_out) = ([0; MOST], (1 << named) - (1 << given));
        for (index, place) in places.iter_mut().enumerate().take(self.count).skip(skipped) {
            let Some(keyword) = index.checked_sub(unnamed) else {
                *place = (implied + index - skipped) as u8;
                continue;
            };
            let at = parameter_named(function, &self.keywords[keyword]).filter(|at| left_out & 1 << at != 0)?;
            (*place, left_out) = (at as u8, left_out ^ 1 << at);
        }
        self.places.set(places);
        self.left_out.set(left_out);
        Some(())
    }
}
