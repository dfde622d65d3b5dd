//! What one place in a program has learnt about the global, attribute or method that it names.
//!
//! A site uses one pair of methods. The first of a pair answers from the cache or declines, having done nothing.
//! The second does the full lookup, and fills the cache. A [`Lent`] answer must be cloned before any Python runs.
#![allow(unsafe_code)]

mod attributes;
mod globals;
mod methods;

pub use attributes::Read;

use crate::heap::{Lent, TEXT_KIND, Word};
use crate::runtime::prelude::*;

/// Marks a key as a module dictionary's stamp, which could otherwise equal a layout.
const MODULE_KEY: u64 = 1 << 63;
/// Marks a key as made from the versions of a class and its metaclass.
const CLASS_KEY: u64 = 1 << 62;
/// Marks a key as the kind of a native object whose own dictionary could hide a method.
const HIDEABLE_KEY: u64 = 1 << 61 | CLASS_KEY | MODULE_KEY;

/// `key` says when the rest applies: it is a dictionary's stamp, an instance's layout, a class's version or a kind.
struct Way {
    key: Cell<u64>,
    index: Cell<usize>,
    /// The built-ins' stamp, or an instance's layout after gaining the attribute.
    detail: Cell<u64>,
    /// Held without a count, so that code keeps no class alive.
    method: Cell<Word>,
}

const NO_KEY: u64 = u64::MAX;

impl Way {
    fn set(&self, key: u64, index: usize, detail: u64, method: Word) {
        self.key.set(key);
        self.index.set(index);
        self.detail.set(detail);
        self.method.set(method);
    }
}

impl Default for Way {
    fn default() -> Way {
        Way { key: Cell::new(NO_KEY), index: Cell::new(0), detail: Cell::new(0), method: Cell::new(Word::UNBOUND) }
    }
}

const OTHER_WAYS: usize = 16;

/// It remembers the last answer, and a site that sees several classes gets a small table for the earlier ones.
#[derive(Default)]
pub struct SiteCache {
    recent: Way,
    earlier: OnceCell<Box<[Way; OTHER_WAYS]>>,
    /// A native type's kind, and the method of it that this site calls. Native types never change.
    native: Cell<Option<(&'static NativeDef, u16)>>,
}

#[inline(always)]
fn way_for(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60) as usize
}

impl SiteCache {
    fn remember(&self, key: u64, index: usize, detail: u64, method: &Value) {
        let recent = &self.recent;
        if recent.key.get() != NO_KEY {
            let earlier = &self.earlier.get_or_init(Box::default)[way_for(recent.key.get())];
            earlier.set(recent.key.get(), recent.index.get(), recent.detail.get(), recent.method.get());
        }
        recent.set(key, index, detail, method.word());
    }

    #[inline(always)]
    fn way(&self, key: u64) -> Option<&Way> {
        if self.recent.key.get() == key {
            return Some(&self.recent);
        }
        std::hint::cold_path();
        Some(&self.earlier.get()?[way_for(key)]).filter(|way| way.key.get() == key)
    }

    #[inline(always)]
    fn method_under(&self, key: u64) -> Option<Lent> {
        let method = self.way(key)?.method.get();
        // SAFETY: the key names a class, unchanged since this was found. Its lookup caches or its bases hold it still.
        (method != Word::UNBOUND).then(|| unsafe { Lent::new(method) })
    }
}

fn pair_key(first: &Class, second: &Class) -> u64 {
    u64::from(first.version()) << 30 ^ u64::from(second.version()) | CLASS_KEY
}

/// What decides which method an object has: an instance's layout, or a native object's type.
#[inline(always)]
fn method_key(object: &Value) -> Option<u64> {
    match object.exact::<Instance>() {
        Some(instance) => Some(instance.layout()),
        None => native_kind(object).map(u64::from),
    }
}

#[inline(always)]
fn native_kind(object: &Value) -> Option<u16> {
    object.kind().or_else(|| object.word().is_short_text().then_some(TEXT_KIND))
}
