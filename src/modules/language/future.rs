//! `__future__`. The front end acts on the imports; this is only what they bind.

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef =
    ModuleDef { classes: &[class_of::<Feature>], init: Some(define_features), ..ModuleDef::named("__future__") };

/// Major and minor version, level and serial.
type Release = (i32, i32, &'static str, i32);

/// The name, the first release that had it, the first that had it by default, and its flag for `compile`.
type Row = (&'static str, Release, Option<Release>, i32);

static FEATURES: [Row; 10] = [
    ("nested_scopes", (2, 1, "beta", 1), Some((2, 2, "alpha", 0)), 1 << 4),
    ("generators", (2, 2, "alpha", 1), Some((2, 3, "final", 0)), 0),
    ("division", (2, 2, "alpha", 2), Some((3, 0, "alpha", 0)), 1 << 17),
    ("absolute_import", (2, 5, "alpha", 1), Some((3, 0, "alpha", 0)), 1 << 18),
    ("with_statement", (2, 5, "alpha", 1), Some((2, 6, "alpha", 0)), 1 << 19),
    ("print_function", (2, 6, "alpha", 2), Some((3, 0, "alpha", 0)), 1 << 20),
    ("unicode_literals", (2, 6, "alpha", 2), Some((3, 0, "alpha", 0)), 1 << 21),
    ("barry_as_FLUFL", (3, 1, "alpha", 2), Some((4, 0, "alpha", 0)), 1 << 22),
    ("generator_stop", (3, 5, "beta", 1), Some((3, 7, "alpha", 0)), 1 << 23),
    ("annotations", (3, 7, "beta", 1), None, 1 << 24),
];

native_type! {
    #[py("_Feature", module("__future__"), methods(&[METHODS]), shared)]
    struct Feature { optional: Value, mandatory: Value, flag: i32 }
}

fn define_features(namespace: &Obj<Dict>) -> PyResult<()> {
    let version = |(major, minor, level, serial): Release| {
        Tuple::of([major.into(), minor.into(), 0.into(), level.into(), serial.into()])
    };
    for (name, optional, mandatory, flag) in FEATURES {
        namespace
            .set_name(name, Feature { optional: version(optional), mandatory: mandatory.map(version).into(), flag });
    }
    namespace.set_name("all_feature_names", FEATURES.iter().map(|row| row.0.into()).collect::<Vec<Value>>());
    Ok(())
}

natives! { METHODS for "_Feature":
    fn __repr__(this: &Feature) -> PyResult<String> {
        Ok(format!("_Feature({}, {}, {})", ops::repr(&this.optional)?, ops::repr(&this.mandatory)?, this.flag))
    }

    /// The first release that had the feature.
    #[name = "getOptionalRelease"]
    fn optional_release(this: &Feature) -> Value {
        this.optional.clone()
    }

    /// The first release that has the feature without the import.
    #[name = "getMandatoryRelease"]
    fn mandatory_release(this: &Feature) -> Value {
        this.mandatory.clone()
    }

    #[getter]
    fn optional(this: &Feature) -> Value {
        this.optional.clone()
    }

    #[getter]
    fn mandatory(this: &Feature) -> Value {
        this.mandatory.clone()
    }

    #[getter]
    fn compiler_flag(this: &Feature) -> i32 {
        this.flag
    }
}
