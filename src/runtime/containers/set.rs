//! The table behind `set` and `frozenset`. It probes and grows as CPython's does, because programs print sets
//! of numbers and expect the order that they know.

use super::set_methods::{FROZENSET_TABLES, SET_TABLES};
use crate::runtime::prelude::*;

const SMALLEST_TABLE: usize = 8;
/// How many neighbours of a slot are tried before jumping elsewhere.
const NEIGHBOURS: usize = 9;

native_type! {
    #[py("set", methods(SET_TABLES), subclassable, unhashable, copy, doc("Distinct hashable items, in no order."))]
    #[derive(Clone, Default)]
    pub struct Set { table: RefCell<Table> }
}

native_type! {
    #[py("frozenset", methods(FROZENSET_TABLES), subclassable, copy, doc("A set that cannot be changed."))]
    #[derive(Clone)]
    pub struct FrozenSet { pub set: Set, hash: Cell<Option<i64>> }
}

traced! {
    /// `filled` counts vacated slots as well as `used` ones. `pop` goes on from `finger`.
    #[derive(Clone)]
    struct Table { slots: Vec<Slot>, used: usize, filled: usize, finger: usize }
}

traced! {
    /// With an unbound item it is empty, or vacated if the hash is -1, which no item has.
    #[derive(Clone)]
    struct Slot { hash: i64, item: Value }
}

const EMPTY: Slot = Slot { hash: 0, item: Value::UNBOUND };
const VACATED: Slot = Slot { hash: -1, item: Value::UNBOUND };

/// The endless order in which slots are tried for one hash.
struct Probe {
    home: usize,
    offset: usize,
    unused_bits: usize,
    mask: usize,
}

impl Probe {
    #[inline(always)]
    fn new(hash: i64, slots: usize) -> Probe {
        Probe { home: hash as usize & (slots - 1), offset: 0, unused_bits: hash as usize, mask: slots - 1 }
    }

    #[inline(always)]
    fn advance(&mut self) -> usize {
        if self.offset > if self.home + NEIGHBOURS <= self.mask { NEIGHBOURS } else { 0 } {
            self.unused_bits >>= 5;
            (self.home, self.offset) = ((self.home * 5 + 1).wrapping_add(self.unused_bits) & self.mask, 0);
        }
        self.offset += 1;
        self.home + self.offset - 1
    }
}

impl Default for Table {
    fn default() -> Table {
        Table { slots: vec![EMPTY; SMALLEST_TABLE], used: 0, filled: 0, finger: 0 }
    }
}

impl Table {
    /// For an item that is known to be new, in a table with no vacated slots.
    fn place(&mut self, slot: Slot) {
        let mut probe = Probe::new(slot.hash, self.slots.len());
        loop {
            let place = &mut self.slots[probe.advance()];
            if place.item.is_unbound() {
                return *place = slot;
            }
        }
    }

    fn resize(&mut self, beyond: usize) -> PyResult<()> {
        let size = (beyond + 1).next_power_of_two().max(SMALLEST_TABLE);
        reserve(size, size_of::<Slot>())?;
        let old = std::mem::replace(&mut self.slots, vec![EMPTY; size]);
        old.into_iter().filter(|slot| !slot.item.is_unbound()).for_each(|slot| self.place(slot));
        self.filled = self.used;
        Ok(())
    }

    fn grow(&mut self) -> PyResult<()> {
        self.resize(self.used * if self.used > 50_000 { 2 } else { 4 })
    }

    #[inline]
    fn is_crowded_by(&self, more: usize) -> bool {
        (self.filled + more) * 5 >= (self.slots.len() - 1) * 3
    }

    fn vacate(&mut self, at: usize) -> Value {
        self.used -= 1;
        std::mem::replace(&mut self.slots[at], VACATED).item
    }
}

impl Set {
    #[inline]
    pub fn len(&self) -> usize {
        self.table.borrow().used
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn hash_item(item: &Value) -> PyResult<i64> {
        ops::hash_as(item, "set element")
    }

    /// The item's slot, or else the slot that it would take.
    #[inline(always)]
    fn locate(&self, item: &Value, hash: i64) -> PyResult<Result<usize, usize>> {
        if let Ok(table) = self.table.try_borrow() {
            let home = Probe::new(hash, table.slots.len()).advance();
            match &table.slots[home] {
                slot if slot.hash == hash && slot.item.is(item) => return Ok(Ok(home)),
                slot if slot.hash == EMPTY.hash && slot.item.is_unbound() => return Ok(Err(home)),
                _ => {}
            }
        }
        self.search(item, hash)
    }

    #[inline(never)]
    fn search(&self, item: &Value, hash: i64) -> PyResult<Result<usize, usize>> {
        let mut table = self.table.borrow();
        let (mut probe, mut vacated) = (Probe::new(hash, table.slots.len()), None);
        loop {
            let at = probe.advance();
            let slot = &table.slots[at];
            if slot.item.is_unbound() {
                if slot.hash == EMPTY.hash {
                    return Ok(Err(vacated.filter(|&at: &usize| table.slots[at].item.is_unbound()).unwrap_or(at)));
                }
                vacated = Some(at);
            } else if slot.hash == hash {
                match ops::quick_equal(&slot.item, item) {
                    Some(true) => return Ok(Ok(at)),
                    Some(false) => continue,
                    None => {}
                }
                // `__eq__` may change the set, and then the search starts again.
                let known = slot.item.clone();
                drop(table);
                let is_equal = tick().and_then(|()| ops::same_or_equal(&known, item))?;
                table = self.table.borrow();
                if table.slots.len() != probe.mask + 1 || !table.slots[at].item.is(&known) {
                    (probe, vacated) = (Probe::new(hash, table.slots.len()), None);
                } else if is_equal {
                    return Ok(Ok(at));
                }
            }
        }
    }

    #[inline]
    pub fn contains(&self, item: &Value) -> PyResult<bool> {
        self.contains_hashed(item, Set::hash_item(item)?)
    }

    #[inline]
    pub(super) fn contains_hashed(&self, item: &Value, hash: i64) -> PyResult<bool> {
        Ok(self.locate(item, hash)?.is_ok())
    }

    pub fn add(&self, item: Value) -> PyResult<()> {
        let hash = Set::hash_item(&item)?;
        self.add_hashed(item, hash)
    }

    #[inline]
    pub(super) fn add_hashed(&self, item: Value, hash: i64) -> PyResult<()> {
        let Err(at) = self.locate(&item, hash)? else { return Ok(()) };
        let mut table = self.table.borrow_mut();
        table.used += 1;
        if std::mem::replace(&mut table.slots[at], Slot { hash, item }).hash == VACATED.hash {
            return Ok(());
        }
        table.filled += 1;
        if table.is_crowded_by(0) { table.grow() } else { Ok(()) }
    }

    /// Whether the item was there.
    pub(super) fn discard_hashed(&self, item: &Value, hash: i64) -> PyResult<bool> {
        Ok(self.locate(item, hash)?.map(|at| self.table.borrow_mut().vacate(at)).is_ok())
    }

    pub(super) fn pop(&self) -> Option<Value> {
        let finger = self.table.borrow().finger & (self.table.borrow().slots.len() - 1);
        let (at, ..) = self.entry_from(finger).or_else(|| self.entry_from(0))?;
        let mut table = self.table.borrow_mut();
        table.finger = at + 1;
        Some(table.vacate(at))
    }

    pub(super) fn replace_with(&self, other: Set) {
        self.table.replace(other.table.into_inner());
    }

    /// The first item at or after slot `from`: its slot, itself and its hash.
    #[inline]
    pub(super) fn entry_from(&self, from: usize) -> Option<(usize, Value, i64)> {
        let table = self.table.borrow();
        let (offset, slot) = table.slots.get(from..)?.iter().enumerate().find(|(_, slot)| !slot.item.is_unbound())?;
        Some((from + offset, slot.item.clone(), slot.hash))
    }

    /// The items and their hashes. The set may change between steps.
    pub fn entries(&self) -> impl Iterator<Item = (Value, i64)> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let (at, item, hash) = self.entry_from(from)?;
            from = at + 1;
            Some((item, hash))
        })
    }

    pub(super) fn append_to(&self, items: &mut Vec<Value>) {
        items.extend(self.table.borrow().slots.iter().filter_map(|slot| slot.item.clone().bound()));
    }

    pub(super) fn make_room(&self, more: usize) -> PyResult<()> {
        let mut table = self.table.borrow_mut();
        let wanted = (table.used + more) * 2;
        if table.is_crowded_by(more) { table.resize(wanted) } else { Ok(()) }
    }

    /// Rebuilds the table if many of its slots are vacated.
    pub(super) fn tidy(&self) -> PyResult<()> {
        let mut table = self.table.borrow_mut();
        if table.filled - table.used > (table.slots.len() - 1) / 4 { table.grow() } else { Ok(()) }
    }

    pub(super) fn merge(&self, other: &Set) -> PyResult<()> {
        if std::ptr::eq(self, other) || other.is_empty() {
            return Ok(());
        }
        self.make_room(other.len())?;
        if self.table.borrow().filled != 0 {
            return other.entries().try_for_each(|(item, hash)| self.add_hashed(item, hash));
        }
        let (mut table, source) = (self.table.borrow_mut(), other.table.borrow());
        if table.slots.len() == source.slots.len() && source.filled == source.used {
            table.slots.clone_from(&source.slots);
        } else {
            source.slots.iter().filter(|slot| !slot.item.is_unbound()).for_each(|slot| table.place(slot.clone()));
        }
        (table.used, table.filled) = (source.used, source.used);
        Ok(())
    }

    /// Files the items afresh if a deep copy has put in ones that hash differently.
    pub fn rehash(&self) -> PyResult<()> {
        if self.any(|item, hash| Ok(Set::hash_item(&item)? != hash))? {
            let rebuilt = Set::default();
            self.entries().try_for_each(|(item, _)| rebuilt.add(item))?;
            self.replace_with(rebuilt);
        }
        Ok(())
    }

    /// The bytes of its buffer, for `sys.getsizeof`.
    pub fn buffer_bytes(&self) -> usize {
        self.table.borrow().slots.capacity() * size_of::<Slot>()
    }
}

impl FrozenSet {
    pub fn new(set: Set) -> FrozenSet {
        FrozenSet { set, hash: Cell::new(None) }
    }

    pub fn rehash(&self) -> PyResult<()> {
        self.hash.set(None);
        self.set.rehash()
    }

    pub(super) fn hash(&self) -> i64 {
        let hash = self.hash.get().unwrap_or_else(|| self.set.content_hash());
        self.hash.set(Some(hash));
        hash
    }
}
