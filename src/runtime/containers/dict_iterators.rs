//! Iterators over a dictionary's keys, values and items, in both directions.

use super::iterators::recipe_for_rest;
use crate::runtime::prelude::*;

traced! {
    /// `expected` is the dictionary's size at the start, and `remaining` how many entries are still to come.
    #[derive(Clone)]
    pub struct Cursor { dict: ValueCell, position: Cell<usize>, expected: Cell<usize>, remaining: Cell<usize> }
}

impl Cursor {
    pub fn at_start(dict: &Obj<Dict>) -> Cursor {
        let size = Cell::new(dict.len());
        Cursor { dict: dict.to_value().into(), position: Cell::new(0), expected: size.clone(), remaining: size }
    }

    pub fn at_end(dict: &Obj<Dict>) -> Cursor {
        Cursor { position: Cell::new(usize::MAX), ..Cursor::at_start(dict) }
    }

    #[inline(always)]
    fn step(&self, backwards: bool) -> PyResult<Option<(Value, Value)>> {
        let dict = self.dict.get();
        let Some(dict) = dict.exact::<Dict>() else { return Ok(None) };
        if dict.len() != self.expected.get() {
            self.expected.set(usize::MAX);
            raise!(RuntimeError, "dictionary changed size during iteration");
        }
        let from = self.position.get();
        let Some((at, key, value)) = (if backwards { dict.entry_before(from) } else { dict.entry_from(from) }) else {
            self.dict.set(Value::NONE);
            return Ok(None);
        };
        let Some(remaining) = self.remaining.get().checked_sub(1) else {
            self.dict.set(Value::NONE);
            raise!(RuntimeError, "dictionary keys changed during iteration");
        };
        self.remaining.set(remaining);
        self.position.set(at + usize::from(!backwards));
        Ok(Some((key, value)))
    }

    fn length_hint(&self) -> usize {
        if ops::builtin_len(&self.dict.get()) == Some(self.expected.get()) { self.remaining.get() } else { 0 }
    }
}

macro_rules! dict_iterator {
    ($name:ident $python_name:literal, backwards: $backwards:literal, $pick:expr) => {
        native_type! {
            #[py($python_name, methods(&[$name::METHODS]), iterator, copy)]
            #[derive(Clone)]
            pub struct $name { pub cursor: Cursor }
        }

        impl PyIterator for $name {
            fn next(&self) -> PyResult<Option<Value>> {
                Ok(self.cursor.step($backwards)?.map($pick))
            }
        }

        impl $name {
            const METHODS: &[NativeDef] = {
                natives! { TABLE for $python_name:
                    fn __length_hint__(this: &$name) -> usize {
                        this.cursor.length_hint()
                    }

                    fn __reduce__(this: &$name) -> PyResult {
                        recipe_for_rest(&this.clone().into())
                    }
                }
                TABLE
            };
        }
    };
}

dict_iterator!(KeyIterator "dict_keyiterator", backwards: false, |(key, _)| key);
dict_iterator!(ValueIterator "dict_valueiterator", backwards: false, |(_, value)| value);
dict_iterator!(ItemIterator "dict_itemiterator", backwards: false, Value::from);
dict_iterator!(ReverseKeyIterator "dict_reversekeyiterator", backwards: true, |(key, _)| key);
dict_iterator!(ReverseValueIterator "dict_reversevalueiterator", backwards: true, |(_, value)| value);
dict_iterator!(ReverseItemIterator "dict_reverseitemiterator", backwards: true, Value::from);
