//! Iterators over sequences. Each lets go of its sequence at the end, and then stays at the end.

use crate::runtime::builtins::builtins;
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

native_type! {
    #[py("list_iterator", kind(kinds::LIST_ITERATOR), methods(&[LIST_ITERATOR]), iterator, copy)]
    #[derive(Clone)]
    pub struct ListIterator { pub list: ValueCell, pub position: Cell<usize> }
}

impl ListIterator {
    #[inline]
    pub fn new(list: &Obj<List>) -> Self {
        Self { list: list.to_value().into(), position: Cell::new(0) }
    }

    /// The next item, unless it is at the end.
    #[inline(always)]
    pub fn advance(&self) -> Option<Value> {
        let item = self.list.item_of(|list: &List| &list.items, self.position.get())?;
        self.position.update(|at| at + 1);
        Some(item)
    }
}

impl PyIterator for ListIterator {
    #[inline]
    fn next(&self) -> PyResult<Option<Value>> {
        Ok(self.advance().or_else(|| let_go(&self.list)))
    }
}

#[inline(never)]
fn let_go(sequence: &ValueCell) -> Option<Value> {
    sequence.set(Value::NONE);
    None
}

native_type! {
    #[py("tuple_iterator", kind(kinds::TUPLE_ITERATOR), methods(&[TUPLE_ITERATOR]), iterator, copy)]
    #[derive(Clone)]
    pub struct TupleIterator { pub tuple: ValueCell, pub position: Cell<usize> }
}

impl TupleIterator {
    #[inline]
    pub fn new(tuple: &Obj<Tuple>) -> Self {
        Self { tuple: tuple.to_value().into(), position: Cell::new(0) }
    }

    /// The next item, unless it is at the end.
    #[inline(always)]
    pub fn advance(&self) -> Option<Value> {
        let item = self.tuple.frozen_item::<Tuple>(self.position.get())?;
        self.position.update(|at| at + 1);
        Some(item)
    }
}

impl PyIterator for TupleIterator {
    #[inline]
    fn next(&self) -> PyResult<Option<Value>> {
        Ok(self.advance().or_else(|| let_go(&self.tuple)))
    }
}

native_type! {
    /// Iterates over anything with `__getitem__`, until that raises `IndexError`.
    #[py("iterator", methods(&[INDEX_ITERATOR]), iterator, copy)]
    #[derive(Clone)]
    pub struct IndexIterator { sequence: ValueCell, position: Cell<usize> }
}

impl IndexIterator {
    pub fn new(sequence: Value) -> Self {
        Self { sequence: sequence.into(), position: Cell::new(0) }
    }
}

impl PyIterator for IndexIterator {
    fn next(&self) -> PyResult<Option<Value>> {
        let Some(sequence) = self.sequence.get().bound() else { return Ok(None) };
        if self.position.get() == i64::MAX as usize {
            raise!(OverflowError, "iter index too large");
        }
        let item = item_at(&sequence, self.position.get())?;
        if item.is_some() {
            self.position.update(|at| at + 1)
        } else {
            self.sequence.set(Value::UNBOUND)
        }
        Ok(item)
    }
}

/// What `__reduce__` gives for an iterator that the built-in `maker` makes from `arguments`.
pub fn iterator_recipe<const N: usize>(maker: &str, arguments: [Value; N], state: Option<Value>) -> Value {
    let call = [builtins().get_name(maker).into(), Tuple::of(arguments)];
    Tuple::from_vec(call.into_iter().chain(state).collect())
}

/// The recipe for an iterator that cannot be told its position. It uses up `twin`, a copy of that iterator.
pub(super) fn recipe_for_rest(twin: &Value) -> PyResult {
    Ok(iterator_recipe("iter", [ops::collect(twin)?.into()], None))
}

/// `None` if the sequence says that it has ended.
fn item_at(sequence: &Value, position: usize) -> PyResult<Option<Value>> {
    (ops::get_item(sequence, &position.into()).map(Some))
        .or_else(|raised| raised.catch(Exc::IndexError).or_else(|other| other.catch(Exc::StopIteration)).map(|_| None))
}

traced! {
    /// Walks a sequence from its end.
    #[derive(Clone)]
    struct Countdown { sequence: ValueCell, remaining: Cell<usize> }
}

impl Countdown {
    fn new(sequence: Value, len: usize) -> Self {
        Self { sequence: sequence.into(), remaining: Cell::new(len) }
    }

    #[inline]
    fn next(&self, fetch: impl FnOnce(&Value, usize) -> PyResult<Option<Value>>) -> PyResult<Option<Value>> {
        let item = match self.remaining.get().checked_sub(1) {
            Some(at) => {
                self.remaining.set(at);
                fetch(&self.sequence.get(), at)
            }
            None => Ok(None),
        };
        if !matches!(item, Ok(Some(_))) {
            self.remaining.set(0);
            self.sequence.set(Value::NONE);
        }
        item
    }

    /// `empty` stands for the sequence once it has been let go.
    fn recipe(&self, empty: Value) -> Value {
        match self.sequence.get() {
            ended if ended.is_none() => iterator_recipe("reversed", [empty], None),
            sequence => iterator_recipe("reversed", [sequence], Some((self.remaining.get() as i64 - 1).into())),
        }
    }

    fn move_to(&self, position: Index) -> PyResult<()> {
        let sequence = self.sequence.get();
        if !sequence.is_none() {
            self.remaining.set((position.0.saturating_add(1).max(0) as usize).min(ops::len(&sequence)?));
        }
        Ok(())
    }

    fn length_hint(&self) -> PyResult<usize> {
        let remaining = self.remaining.get();
        Ok(if remaining == 0 || ops::len(&self.sequence.get())? < remaining { 0 } else { remaining })
    }
}

native_type! {
    #[py("list_reverseiterator", methods(&[REVERSE_LIST_ITERATOR]), iterator, copy)]
    #[derive(Clone)]
    pub struct ReverseListIterator { countdown: Countdown }
}

impl ReverseListIterator {
    pub fn new(list: &Obj<List>) -> Self {
        Self { countdown: Countdown::new(list.into(), list.len()) }
    }
}

impl PyIterator for ReverseListIterator {
    fn next(&self) -> PyResult<Option<Value>> {
        self.countdown.next(|list, at| Ok(list.exact::<List>().and_then(|list| list.get(at))))
    }
}

native_type! {
    #[py("reversed", methods(&[REVERSED]), subclassable, iterator, copy, doc("Iterates over a sequence from its end."))]
    #[derive(Clone)]
    pub struct Reversed { countdown: Countdown }
}

impl PyIterator for Reversed {
    fn next(&self) -> PyResult<Option<Value>> {
        self.countdown.next(item_at)
    }
}

natives! { REVERSED for "reversed":
    #[name = "__new__"]
    fn new(class: &Obj<Class>, *arguments) -> PyResult {
        let [sequence] = arguments else { raise!(TypeError, "reversed expected 1 argument, got {}", arguments.len()) };
        let own = sequence.class();
        match own.special(Special::Reversed) {
            Some(method) if !method.is_none() => ops::call_unbound(method, sequence, &[]),
            None if own.special(Special::GetItem).is_some() && class.is_subclass(class_of::<Reversed>()) => {
                Ok(class.adopt(Reversed { countdown: Countdown::new(sequence.clone(), ops::len(sequence)?) }.into()))
            }
            _ => raise!(TypeError, "'{}' object is not reversible", sequence.type_name()),
        }
    }

    fn __reduce__(this: &Reversed) -> Value {
        this.countdown.recipe(Tuple::of([]))
    }

    fn __setstate__(this: &Reversed, position: Index, /) -> PyResult<()> {
        this.countdown.move_to(position)
    }

    fn __length_hint__(this: &Reversed) -> PyResult<usize> {
        this.countdown.length_hint()
    }
}

natives! { REVERSE_LIST_ITERATOR for "list_reverseiterator":
    fn __reduce__(this: &ReverseListIterator) -> Value {
        this.countdown.recipe(List::default().into())
    }

    fn __setstate__(this: &ReverseListIterator, position: Index, /) -> PyResult<()> {
        this.countdown.move_to(position)
    }

    fn __length_hint__(this: &ReverseListIterator) -> PyResult<usize> {
        this.countdown.length_hint()
    }
}

/// The methods of an iterator that holds a list or a tuple, and a position in it.
macro_rules! positioned {
    ($table:ident for $owner:literal, $type:ident.$sequence:ident, $empty:expr) => {
        natives! { $table for $owner:
            fn __length_hint__(this: &$type) -> usize {
                ops::builtin_len(&this.$sequence.get()).unwrap_or(0).saturating_sub(this.position.get())
            }

            fn __reduce__(this: &$type) -> Value {
                match this.$sequence.get() {
                    ended if ended.is_none() => iterator_recipe("iter", [$empty], None),
                    sequence => iterator_recipe("iter", [sequence], Some(this.position.get().into())),
                }
            }

            fn __setstate__(this: &$type, position: Index, /) -> () {
                let len = ops::builtin_len(&this.$sequence.get()).unwrap_or(0);
                this.position.set((position.0.max(0) as usize).min(len));
            }
        }
    };
}

positioned!(LIST_ITERATOR for "list_iterator", ListIterator.list, List::default().into());
positioned!(TUPLE_ITERATOR for "tuple_iterator", TupleIterator.tuple, Tuple::of([]));

natives! { INDEX_ITERATOR for "iterator":
    fn __reduce__(this: &IndexIterator) -> Value {
        match this.sequence.get().bound() {
            Some(sequence) => iterator_recipe("iter", [sequence], Some(this.position.get().into())),
            None => iterator_recipe("iter", [Tuple::of([])], None),
        }
    }

    fn __setstate__(this: &IndexIterator, position: i64, /) -> () {
        this.position.set(position.max(0) as usize);
    }

    fn __length_hint__(this: &IndexIterator) -> PyResult {
        match this.sequence.get().bound() {
            None => Ok(0.into()),
            Some(sequence) if sequence.class().special(Special::Len).is_none() => Ok(Value::NOT_IMPLEMENTED),
            Some(sequence) => Ok(ops::len(&sequence)?.saturating_sub(this.position.get()).into()),
        }
    }
}
