//! The dictionary's table: entries in insertion order, with a hash index once there are more than a few.

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::dict_methods::DICT;
use crate::heap::Word;
use crate::runtime::native::kinds;
use crate::runtime::prelude::*;

/// Up to this many entries are searched in order.
const UNINDEXED: usize = 8;

native_type! {
    #[py("dict", kind(kinds::DICT), methods(&[DICT]), subclassable, unhashable, copy)]
    #[derive(Default)]
    pub struct Dict { table: RefCell<Table>, version: Cell<u64> }
}

traced! {
    #[derive(Clone, Default)]
    struct Table { entries: Vec<Entry>, index: Plain<HashTable<u32>>, live: u32, first_live: u32 }
}

traced! {
    /// The key is unbound in a deleted entry.
    #[derive(Clone)]
    struct Entry { hash: i64, key: Value, value: Value }
}

/// No key hashes to -1, so searches skip it.
const DELETED: Entry = Entry { hash: -1, key: Value::UNBOUND, value: Value::NONE };

#[inline(always)]
fn spread(hash: i64) -> u64 {
    let wide = u128::from(hash as u64) * 0x9E37_79B9_7F4A_7C15;
    (wide >> 64) as u64 ^ wide as u64
}

impl Table {
    #[inline(always)]
    fn position(&self, hash: i64, mut matches: impl FnMut(&Value) -> bool) -> Option<usize> {
        let mut is_match = |entry: &Entry| entry.hash == hash && matches(&entry.key);
        if self.entries.len() <= UNINDEXED {
            return self.entries.iter().position(is_match);
        }
        self.index.find(spread(hash), |&at| is_match(&self.entries[at as usize])).map(|&at| at as usize)
    }

    #[inline]
    fn position_of_name(&self, name: Name) -> Option<usize> {
        self.position(ops::hash_text(name.as_text()), |key| {
            key.is(name.as_value()) || key.as_text() == Some(name.as_text())
        })
    }

    #[inline(always)]
    fn push(&mut self, hash: i64, key: Value, value: Value) {
        if self.entries.len() < UNINDEXED {
            self.live += 1;
            return self.entries.push(Entry { hash, key, value });
        }
        self.push_indexed(hash, key, value);
    }

    #[inline(never)]
    fn push_indexed(&mut self, hash: i64, key: Value, value: Value) {
        if self.entries.len() == self.entries.capacity() && self.entries.len() >= 2 * self.live as usize + UNINDEXED {
            self.entries.retain(|entry| !entry.key.is_unbound());
            self.first_live = 0;
            self.reindex();
        }
        let at = self.entries.len();
        self.entries.push(Entry { hash, key, value });
        self.live += 1;
        if at == UNINDEXED { self.reindex() } else { self.index_entry(at) }
    }

    #[inline]
    fn index_entry(&mut self, at: usize) {
        let Table { entries, index: Plain(index), .. } = self;
        if entries.len() > UNINDEXED && !entries[at].key.is_unbound() {
            index.insert_unique(spread(entries[at].hash), at as u32, |&at| spread(entries[at as usize].hash));
        }
    }

    fn reindex(&mut self) {
        let len = self.entries.len();
        self.index = Plain(HashTable::with_capacity(if len > UNINDEXED { len * 3 / 2 } else { 0 }));
        (0..len).for_each(|at| self.index_entry(at));
    }

    fn remove(&mut self, at: usize) -> (Value, Value) {
        let entry = std::mem::replace(&mut self.entries[at], DELETED);
        if let Ok(indexed) = self.index.0.find_entry(spread(entry.hash), |&known| known as usize == at) {
            indexed.remove();
        }
        self.live -= 1;
        while self.entries.pop_if(|last| last.key.is_unbound()).is_some() {}
        self.first_live = self.first_live.min(self.entries.len() as u32);
        while self.entries.get(self.first_live as usize).is_some_and(|entry| entry.key.is_unbound()) {
            self.first_live += 1;
        }
        (entry.key, entry.value)
    }
}

impl Clone for Dict {
    fn clone(&self) -> Self {
        Dict { table: self.table.clone(), version: Cell::new(0) }
    }
}

impl Dict {
    #[inline(always)]
    pub fn with_capacity(entries: usize) -> Dict {
        Dict { table: Table { entries: Vec::with_capacity(entries), ..Table::default() }.into(), version: Cell::new(0) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.table.borrow().live as usize
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Names this dictionary with its present keys in their present positions. Never zero.
    pub fn stamp(&self) -> u64 {
        thread_local!(static LAST: Cell<u64> = const { Cell::new(0) });
        if self.version.get() == 0 {
            LAST.set(LAST.get() + 1);
            self.version.set(LAST.get());
        }
        self.version.get()
    }

    #[inline(always)]
    pub fn has_stamp(&self, stamp: u64) -> bool {
        self.version.get() == stamp
    }

    /// Where the key's entry is. It holds until a key is added or removed.
    #[inline]
    pub fn find(&self, key: &Value, hash: i64) -> PyResult<Option<usize>> {
        let mut undecided = false;
        let found = self.table.borrow().position(hash, |known| {
            known.is(key)
                || ops::quick_equal(known, key).unwrap_or_else(|| {
                    undecided = true;
                    false
                })
        });
        if undecided { self.find_by_asking(key, hash) } else { Ok(found) }
    }

    /// `__eq__` may change the dictionary, so no borrow is held across it, and a change restarts the search.
    #[inline(never)]
    fn find_by_asking(&self, key: &Value, hash: i64) -> PyResult<Option<usize>> {
        'search: loop {
            let (stamp, mut candidates) = (self.stamp(), SmallVec::<Value, 2>::new());
            self.table.borrow().position(hash, |known| {
                candidates.push(known.clone());
                false
            });
            for candidate in candidates {
                let is_equal = ops::same_or_equal(&candidate, key)?;
                let position = self.table.borrow().position(hash, |known| known.is(&candidate));
                if is_equal && position.is_some() {
                    return Ok(position);
                }
                if !self.has_stamp(stamp) {
                    tick()?;
                    continue 'search;
                }
            }
            return Ok(None);
        }
    }

    /// Where the entry is whose key is this very word, for a short string or a small integer.
    #[inline(always)]
    pub fn find_identical(&self, key: Word) -> Option<usize> {
        self.table.try_borrow().ok()?.position(ops::hash_in_word(key)?, |known| known.word() == key)
    }

    #[inline]
    pub fn hash_key(key: &Value) -> PyResult<i64> {
        ops::hash_as(key, "dict key")
    }

    #[inline]
    pub fn get(&self, key: &Value) -> PyResult<Option<Value>> {
        Ok(self.find(key, Dict::hash_key(key)?)?.and_then(|at| self.value_at(at)))
    }

    #[inline]
    pub fn contains(&self, key: &Value) -> PyResult<bool> {
        Ok(self.find(key, Dict::hash_key(key)?)?.is_some())
    }

    pub fn set(&self, key: Value, value: Value) -> PyResult<()> {
        let hash = Dict::hash_key(&key)?;
        match self.find(&key, hash)? {
            Some(at) => drop(self.replace_at(at, value)),
            None => self.push_new(key, hash, value),
        }
        Ok(())
    }

    pub fn remove(&self, key: &Value) -> PyResult<Option<Value>> {
        Ok(self.find(key, Dict::hash_key(key)?)?.map(|at| self.remove_at(at).1))
    }

    /// Adds a key that `find` has just failed to find.
    #[inline]
    pub fn push_new(&self, key: Value, hash: i64, value: Value) {
        self.version.set(0);
        self.table.borrow_mut().push(hash, key, value);
    }

    #[inline(always)]
    pub fn value_at(&self, at: usize) -> Option<Value> {
        self.table.try_borrow().ok()?.entries.get(at).map(|entry| entry.value.clone())
    }

    #[inline(always)]
    pub fn value_named_at(&self, at: usize, name: Name) -> Option<Value> {
        let table = self.table.try_borrow().ok()?;
        table.entries.get(at).filter(|entry| entry.key.is(name.as_value())).map(|entry| entry.value.clone())
    }

    /// Returns the value that was there, or `value` itself if there is no such entry.
    #[inline(always)]
    pub fn replace_at(&self, at: usize, mut value: Value) -> Value {
        if let Ok(mut table) = self.table.try_borrow_mut()
            && let Some(entry) = table.entries.get_mut(at)
        {
            std::mem::swap(&mut entry.value, &mut value);
        }
        value
    }

    /// `at` must be the position of an entry.
    pub fn remove_at(&self, at: usize) -> (Value, Value) {
        self.version.set(0);
        self.table.borrow_mut().remove(at)
    }

    /// The first entry at or after `from`: its position, key and value.
    #[inline]
    pub fn entry_from(&self, from: usize) -> Option<(usize, Value, Value)> {
        let table = self.table.borrow();
        let from = from.max(table.first_live as usize);
        let (offset, entry) =
            table.entries.get(from..)?.iter().enumerate().find(|(_, entry)| !entry.key.is_unbound())?;
        Some((from + offset, entry.key.clone(), entry.value.clone()))
    }

    /// The last entry before `end`.
    pub fn entry_before(&self, end: usize) -> Option<(usize, Value, Value)> {
        let table = self.table.borrow();
        let (at, entry) = table.entries.iter().enumerate().take(end).rfind(|(_, entry)| !entry.key.is_unbound())?;
        Some((at, entry.key.clone(), entry.value.clone()))
    }

    pub fn pairs(&self) -> Vec<(Value, Value)> {
        let table = self.table.borrow();
        table
            .entries
            .iter()
            .filter(|entry| !entry.key.is_unbound())
            .map(|entry| (entry.key.clone(), entry.value.clone()))
            .collect()
    }

    /// Recomputes the hashes of keys that are objects, after a deep copy has replaced them. Positions are kept.
    pub fn rehash(&self) -> PyResult<()> {
        let (mut from, mut has_changed) = (0, false);
        while let Some((at, key, _)) = self.entry_from(from) {
            let hash = Dict::hash_key(&key)?;
            if let Some(entry) = self.table.borrow_mut().entries.get_mut(at).filter(|entry| entry.key.is(&key)) {
                has_changed |= std::mem::replace(&mut entry.hash, hash) != hash;
            }
            from = at + 1;
        }
        if has_changed {
            self.table.borrow_mut().reindex();
        }
        Ok(())
    }

    /// Like `push_new`, but before every other entry.
    pub fn push_front(&self, key: Value, hash: i64, value: Value) {
        self.version.set(0);
        let table = &mut *self.table.borrow_mut();
        if table.first_live == 0 {
            let gap = table.entries.len() / 2 + 1;
            table.entries.splice(0..0, std::iter::repeat_n(DELETED, gap));
            table.first_live = gap as u32;
            table.reindex();
        }
        (table.first_live, table.live) = (table.first_live - 1, table.live + 1);
        table.entries[table.first_live as usize] = Entry { hash, key, value };
        table.index_entry(table.first_live as usize);
    }

    /// Sets every pair of `other`. An empty dictionary takes a copy of its table, with no hashing.
    pub fn merge(&self, other: &Dict) -> PyResult<()> {
        if !self.is_empty() || other.table.borrow().entries.len() != other.len() {
            return other.pairs().into_iter().try_for_each(|(key, value)| self.set(key, value));
        }
        let copy = other.table.borrow().clone();
        self.version.set(0);
        self.table.replace(copy);
        Ok(())
    }

    pub fn clear(&self) {
        self.version.set(0);
        drop(self.table.take());
    }

    /// The methods that take names cannot fail, as they match strings only.
    #[inline]
    pub fn position_of_name(&self, name: Name) -> Option<usize> {
        self.table.borrow().position_of_name(name)
    }

    /// Where the name's value is in memory, for as long as the stamp is the same.
    pub fn value_address(&self, name: Name) -> Option<usize> {
        let at = self.position_of_name(name)?;
        Some(&raw mut self.table.borrow_mut().entries[at].value as usize)
    }

    #[inline]
    pub fn get_name(&self, name: impl Into<Name>) -> Option<Value> {
        self.value_at(self.position_of_name(name.into())?)
    }

    #[inline]
    pub fn set_name(&self, name: impl Into<Name>, value: impl Into<Value>) {
        fn set(dict: &Dict, name: Name, value: Value) {
            match dict.position_of_name(name) {
                Some(at) => drop(dict.replace_at(at, value)),
                None => dict.push_new(name.into(), ops::hash_text(name.as_text()), value),
            }
        }
        set(self, name.into(), value.into());
    }

    pub fn remove_name(&self, name: impl Into<Name>) -> Option<Value> {
        Some(self.remove_at(self.position_of_name(name.into())?).1)
    }

    /// The bytes of its buffers, for `sys.getsizeof`.
    pub fn buffer_bytes(&self) -> usize {
        let table = self.table.borrow();
        table.entries.capacity() * size_of::<Entry>() + table.index.allocation_size()
    }
}
