//! `keyword`

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef { functions: &[FUNCTIONS], init: Some(init), ..ModuleDef::named("keyword") };

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
const SOFT_KEYWORDS: &str = "_ case match type";

fn init(namespace: &Obj<Dict>) -> PyResult<()> {
    for (name, words) in [("kwlist", KEYWORDS), ("softkwlist", SOFT_KEYWORDS)] {
        namespace.set_name(name, words.split(' ').map(Value::from).collect::<Vec<_>>());
    }
    Ok(())
}

fn is_among(words: &str, candidate: &Value) -> bool {
    candidate.as_str().is_some_and(|candidate| words.split(' ').any(|word| word == candidate))
}

natives! { FUNCTIONS for "keyword":
    /// Whether the word is reserved everywhere.
    fn iskeyword(word: &Value, /) -> bool {
        is_among(KEYWORDS, word)
    }

    /// Whether the word is reserved only in certain places.
    fn issoftkeyword(word: &Value, /) -> bool {
        is_among(SOFT_KEYWORDS, word)
    }
}
