//! `keyword`

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::syntax::KEYWORDS;

pub const MODULE: ModuleDef = ModuleDef { functions: &[FUNCTIONS], init: Some(init), ..ModuleDef::named("keyword") };

const SOFT_KEYWORDS: [&str; 4] = ["_", "case", "match", "type"];

fn init(namespace: &Obj<Dict>) -> PyResult<()> {
    for (name, mut words) in [("kwlist", KEYWORDS.to_vec()), ("softkwlist", SOFT_KEYWORDS.to_vec())] {
        words.sort_unstable();
        namespace.set_name(name, words.into_iter().map(Value::from).collect::<Vec<_>>());
    }
    Ok(())
}

natives! { FUNCTIONS for "keyword":
    /// Whether the word is reserved everywhere.
    fn iskeyword(word: &Value, /) -> bool {
        word.as_str().is_some_and(|word| KEYWORDS.contains(&word))
    }

    /// Whether the word is reserved only in certain places.
    fn issoftkeyword(word: &Value, /) -> bool {
        word.as_str().is_some_and(|word| SOFT_KEYWORDS.contains(&word))
    }
}
