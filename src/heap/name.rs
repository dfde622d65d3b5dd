//! Interned strings, for attribute and variable names.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use hashbrown::HashTable;

use super::object::Header;
use super::text::{SHORT_BYTES, hash_of_long};
use super::{Text, Value, Word, holds_no_values};

/// A string that lives for ever and equals another only if their words do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Name(Word, PhantomData<*const ()>);
holds_no_values!(Name);

thread_local! {
    static INTERNED: ManuallyDrop<RefCell<HashTable<Text>>> = const { ManuallyDrop::new(RefCell::new(HashTable::new())) };
}

impl Name {
    #[inline]
    pub fn new(name: &str) -> Name {
        if name.len() <= SHORT_BYTES {
            return Name::from(&Text::new(name));
        }
        let hash = hash_of_long(name);
        let known = INTERNED.with(|table| table.borrow().find(hash, |known| known.as_str() == name).map(Name::from));
        known.unwrap_or_else(|| Name::intern(&Text::new(name)))
    }

    #[inline(always)]
    pub fn as_text(&self) -> &Text {
        // SAFETY: both are transparent over the word of a string, which the table keeps alive.
        unsafe { &*std::ptr::from_ref(self).cast::<Text>() }
    }

    #[inline(always)]
    pub fn as_value(&self) -> &Value {
        self.as_text().as_value()
    }

    fn intern(text: &Text) -> Name {
        INTERNED.with(|table| {
            let mut table = table.borrow_mut();
            let entry = table.entry(text.hash(), |known| known == text, Text::hash).or_insert_with(|| text.clone());
            let known = entry.get().as_value();
            if let Some(header) = known.header() {
                header.set(Header::INTERNED, true);
            }
            Name(known.word(), PhantomData)
        })
    }
}

impl From<&Text> for Name {
    #[inline]
    fn from(text: &Text) -> Name {
        match text.as_value().header() {
            Some(header) if !header.has(Header::INTERNED) => Name::intern(text),
            _ => Name(text.as_value().word(), PhantomData),
        }
    }
}

impl From<&str> for Name {
    #[inline]
    fn from(name: &str) -> Name {
        Name::new(name)
    }
}

impl From<Name> for Value {
    #[inline(always)]
    fn from(name: Name) -> Value {
        name.as_value().clone()
    }
}

impl Deref for Name {
    type Target = str;
    #[inline(always)]
    fn deref(&self) -> &str {
        self.as_text()
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.as_text().fmt(out)
    }
}
