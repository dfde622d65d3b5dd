//! The hash of an object that has only its identity. A copy can take over its original's.

use std::cell::RefCell;

use foldhash::HashMap;

use super::Value;
use super::object::Header;

thread_local! {
    /// By address. An entry that outlives its object is ignored, as the next object there lacks the flag.
    static INHERITED: RefCell<HashMap<usize, u64>> = RefCell::default();
}

impl Value {
    pub fn identity_hash(&self) -> u64 {
        let own = self.word().bits() >> 3;
        let Some(header) = self.header() else { return own };
        header.set(Header::HASHED, true);
        match header.has(Header::INHERITS_HASH) {
            true => INHERITED.with_borrow(|inherited| inherited.get(&header.address()).copied()).unwrap_or(own),
            false => own,
        }
    }

    /// It costs nothing if the original has never been hashed.
    pub fn inherit_identity_hash(&self, original: &Value) {
        if let Some(header) = self.header().filter(|_| original.header().is_some_and(|it| it.has(Header::HASHED))) {
            let hash = original.identity_hash();
            INHERITED.with_borrow_mut(|inherited| inherited.insert(header.address(), hash));
            header.set(Header::HASHED | Header::INHERITS_HASH, true);
        }
    }
}
