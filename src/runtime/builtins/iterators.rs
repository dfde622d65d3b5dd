//! The lazy built-ins: `enumerate`, `filter`, `map`, `zip` and the two-argument `iter`.

use smallvec::SmallVec;

use crate::runtime::containers::iterator_recipe;
use crate::runtime::error::unless;
use crate::runtime::numbers::index;
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

native_type! {
    #[py("enumerate", methods(&[ENUMERATE, CLASS_GETITEM]), subclassable, iterator, copy,
        doc("Pairs each item of an iterable with a rising count."))]
    #[derive(Clone)]
    pub struct Enumerate { source: Iter, count: ValueCell }
}

impl PyIterator for Enumerate {
    fn next(&self) -> PyResult<Option<Value>> {
        let Some(item) = self.source.next_inline()? else { return Ok(None) };
        let following = ops::small::binary(BinaryOp::Add, self.count.word(), Value::from(1).word());
        let count =
            self.count.replace(following.map_or_else(|| ops::binary(BinaryOp::Add, &self.count.get(), &1.into()), Ok)?);
        Ok(Some(Tuple::of([count, item])))
    }
}

/// What `__reduce__` gives for an iterator that is made by calling its class.
fn recipe(iterator: &Value, arguments: impl IntoIterator<Item = Value>, state: Option<Value>) -> Value {
    let call = [iterator.class().into(), Tuple::from_vec(arguments.into_iter().collect())];
    Tuple::from_vec(call.into_iter().chain(state).collect())
}

natives! { ENUMERATE for "enumerate":
    fn __reduce__(this: This<Enumerate>) -> Value {
        recipe(this.value, [this.source.clone().into(), this.count.get()], None)
    }

    #[new]
    fn new(iterable: &Value, start: Option<&Value>) -> PyResult<Enumerate> {
        Ok(Enumerate { count: start.map_or(Ok(0.into()), index)?.into(), source: Iter::new(iterable)? })
    }
}

native_type! {
    #[py("filter", methods(&[FILTER]), subclassable, iterator, copy,
        doc("The items for which a function is true, or that are true themselves if it is None."))]
    #[derive(Clone)]
    pub struct Filter { keep: Value, source: Iter }
}

impl PyIterator for Filter {
    fn next(&self) -> PyResult<Option<Value>> {
        while let Some(item) = self.source.next()? {
            let verdict =
                if self.keep.is_none() { item.clone() } else { call(&self.keep, std::slice::from_ref(&item))? };
            if ops::is_true(&verdict)? {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}

natives! { FILTER for "filter":
    fn __reduce__(this: This<Filter>) -> Value {
        recipe(this.value, [this.keep.clone(), this.source.clone().into()], None)
    }

    #[new]
    fn new(function: Value, iterable: Iter, /) -> Filter {
        Filter { keep: function, source: iterable }
    }
}

traced! {
    /// Iterators that advance together. If `strict`, they must also end together.
    #[derive(Clone)]
    struct Lockstep { sources: Vec<Iter>, strict: Cell<bool> }
}

impl Lockstep {
    fn new(iterables: &[Value], strict: bool) -> PyResult<Lockstep> {
        Ok(Lockstep { sources: iterables.iter().map(Iter::new).collect::<PyResult<_>>()?, strict: strict.into() })
    }

    fn recipe(&self, iterator: &Value, function: Option<Value>) -> Value {
        let arguments = function.into_iter().chain(self.sources.iter().cloned().map(Value::from));
        recipe(iterator, arguments, self.strict.get().then(|| true.into()))
    }

    fn next_row(&self, name: &str) -> PyResult<Option<SmallVec<Value, 4>>> {
        let mut row = SmallVec::new();
        for source in &self.sources {
            let Some(item) = source.next()? else { return self.finish(name, row.len()).map(|()| None) };
            row.push(item);
        }
        Ok(Some(row).filter(|row| !row.is_empty()))
    }

    /// Called when the source at `ended` has run out.
    fn finish(&self, name: &str, ended: usize) -> PyResult<()> {
        let uneven = |at: usize, comparison: &str| {
            let earlier = if at == 1 { "argument 1".into() } else { format!("arguments 1-{at}") };
            raise!(ValueError, "{name}() argument {} is {comparison} than {earlier}", at + 1)
        };
        if !self.strict.get() {
            return Ok(());
        }
        if ended > 0 {
            return uneven(ended, "shorter");
        }
        for (at, source) in self.sources.iter().enumerate().skip(1) {
            if source.next()?.is_some() {
                return uneven(at, "longer");
            }
        }
        Ok(())
    }
}

native_type! {
    #[py("map", methods(&[MAP]), subclassable, iterator, copy,
        doc("Calls a function with one item from each iterable, until the shortest ends."))]
    #[derive(Clone)]
    pub struct Map { function: Value, arguments: Lockstep }
}

impl PyIterator for Map {
    fn next(&self) -> PyResult<Option<Value>> {
        match &self.arguments.sources[..] {
            [only] => only.next_inline()?.map(|item| call(&self.function, &[item])).transpose(),
            _ => self.arguments.next_row("map")?.map(|row| call(&self.function, &row)).transpose(),
        }
    }
}

natives! { MAP for "map":
    fn __reduce__(this: This<Map>) -> Value {
        this.arguments.recipe(this.value, Some(this.function.clone()))
    }

    fn __setstate__(this: &Map, strict: bool, /) -> () {
        this.arguments.strict.set(strict);
    }

    #[new]
    fn new(*args, strict: bool = false) -> PyResult<Map> {
        let [function, _, ..] = args else { raise!(TypeError, "map() must have at least two arguments.") };
        Ok(Map { function: function.clone(), arguments: Lockstep::new(&args[1..], strict)? })
    }
}

native_type! {
    #[py("zip", methods(&[ZIP]), subclassable, iterator, copy,
        doc("Tuples of one item from each iterable, until the shortest ends."))]
    #[derive(Clone)]
    pub struct Zip { columns: Lockstep }
}

impl PyIterator for Zip {
    fn next(&self) -> PyResult<Option<Value>> {
        if let ([first, second], false) = (&self.columns.sources[..], self.columns.strict.get()) {
            let Some(first) = first.next_inline()? else { return Ok(None) };
            return Ok(second.next_inline()?.map(|second| Tuple::of([first, second])));
        }
        Ok(self.columns.next_row("zip")?.map(|mut row| Tuple::from_fn(row.len(), |at| std::mem::take(&mut row[at]))))
    }
}

natives! { ZIP for "zip":
    fn __reduce__(this: This<Zip>) -> Value {
        this.columns.recipe(this.value, None)
    }

    fn __setstate__(this: &Zip, strict: bool, /) -> () {
        this.columns.strict.set(strict);
    }

    #[new]
    fn new(*iterables, strict: bool = false) -> PyResult<Zip> {
        Ok(Zip { columns: Lockstep::new(iterables, strict)? })
    }
}

native_type! {
    /// `function` is unbound once it has ended.
    #[py("callable_iterator", methods(&[CALLABLE_ITERATOR]), iterator, copy)]
    #[derive(Clone)]
    pub struct CallableIterator { function: ValueCell, sentinel: Value }
}

impl CallableIterator {
    pub fn new(function: Value, sentinel: Value) -> Self {
        Self { function: function.into(), sentinel }
    }
}

natives! { CALLABLE_ITERATOR for "callable_iterator":
    fn __reduce__(this: &CallableIterator) -> Value {
        match this.function.get().bound() {
            Some(function) => iterator_recipe("iter", [function, this.sentinel.clone()], None),
            None => iterator_recipe("iter", [Tuple::of([])], None),
        }
    }
}

impl PyIterator for CallableIterator {
    fn next(&self) -> PyResult<Option<Value>> {
        let Some(function) = self.function.get().bound() else { return Ok(None) };
        match unless(Exc::StopIteration, call(&function, &[]))? {
            // The call itself may have run this iterator to its end.
            Some(item) if !self.function.is_unbound() && !ops::same_or_equal(&self.sentinel, &item)? => Ok(Some(item)),
            _ => {
                self.function.set(Value::UNBOUND);
                Ok(None)
            }
        }
    }
}
