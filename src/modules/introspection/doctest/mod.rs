//! `doctest`

use similar::TextDiff;

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef::python("doctest", include_str!("doctest.py"));
pub const COMPARE: ModuleDef = ModuleDef::python("_doctest_compare", include_str!("_doctest_compare.py"));
pub const PARSE: ModuleDef = ModuleDef::python("_doctest_parse", include_str!("_doctest_parse.py"));
pub const DIFF: ModuleDef = ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::named("_doctest_diff") };

natives! { FUNCTIONS for "_doctest_diff":
    fn unified_diff(old: &str, new: &str, context: Index, /) -> String {
        let context = context.0.clamp(0, i32::MAX.into()) as usize;
        TextDiff::from_lines(old, new).unified_diff().context_radius(context).to_string()
    }
}
