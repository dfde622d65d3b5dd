//! The flags. They are integers that know their names, made without `enum` so that `re` loads quickly.

use crate::runtime::numbers::{BigInteger, to_i64};
use crate::runtime::prelude::*;

pub const IGNORE_CASE: i64 = 2;
pub const LOCALE: i64 = 4;
pub const MULTILINE: i64 = 8;
pub const DOT_ALL: i64 = 16;
pub const UNICODE: i64 = 32;
pub const VERBOSE: i64 = 64;
pub const ASCII: i64 = 256;

const ALL: [(i64, char, &str); 7] = [
    (ASCII, 'a', "ASCII"),
    (IGNORE_CASE, 'i', "IGNORECASE"),
    (LOCALE, 'L', "LOCALE"),
    (UNICODE, 'u', "UNICODE"),
    (MULTILINE, 'm', "MULTILINE"),
    (DOT_ALL, 's', "DOTALL"),
    (VERBOSE, 'x', "VERBOSE"),
];

pub fn of_letter(letter: char) -> Option<i64> {
    ALL.iter().find(|flag| flag.1 == letter).map(|flag| flag.0)
}

pub fn class() -> &'static Obj<Class> {
    thread_local! {
        static CLASS: &'static Obj<Class> =
            Class::derive_builtin("re", "RegexFlag", &[class_of::<BigInteger>()], METHODS);
    }
    CLASS.with(|class| *class)
}

fn flag(bits: i64) -> Value {
    Instance::wrap(class(), bits.into())
}

pub fn define(namespace: &Dict) {
    let rows = ALL.iter().map(|&(bits, letter, name)| (bits, letter.to_ascii_uppercase().to_string(), name));
    for (bits, short, long) in rows.chain([(0, "NOFLAG".to_owned(), "NOFLAG")]) {
        let flag = flag(bits);
        for name in [&short, long] {
            namespace.set_name(name, &flag);
            class().set_own(name, Some(flag.clone()));
        }
    }
}

/// Such as `re.IGNORECASE|re.DOTALL`. Patterns list their flags by value, and flags in the order above.
pub fn spell(bits: i64, prefix: &str, is_by_value: bool) -> String {
    let mut set: Vec<_> = ALL.iter().filter(|flag| bits & flag.0 != 0).collect();
    if is_by_value {
        set.sort();
    }
    let unnamed = set.iter().fold(bits, |rest, flag| rest & !flag.0);
    let names = set.iter().map(|flag| format!("{prefix}{}", flag.2));
    let names: Vec<_> = names.chain((unnamed != 0).then(|| format!("{unnamed:#x}"))).collect();
    if names.is_empty() { format!("{prefix}NOFLAG") } else { names.join("|") }
}

fn combine(bits: i64, other: &Value, operation: fn(i64, i64) -> i64) -> PyResult {
    if !other.is_instance(class_of::<BigInteger>()) {
        return Ok(Value::NOT_IMPLEMENTED);
    }
    Ok(flag(operation(bits, to_i64(other)?)))
}

natives! { METHODS for "RegexFlag":
    fn __repr__(this: i64) -> String {
        spell(this, "re.", false)
    }

    fn __or__(this: i64, other: &Value, /) -> PyResult {
        combine(this, other, |left, right| left | right)
    }

    fn __ror__(this: i64, other: &Value, /) -> PyResult {
        combine(this, other, |left, right| left | right)
    }

    fn __and__(this: i64, other: &Value, /) -> PyResult {
        combine(this, other, |left, right| left & right)
    }

    fn __rand__(this: i64, other: &Value, /) -> PyResult {
        combine(this, other, |left, right| left & right)
    }

    fn __xor__(this: i64, other: &Value, /) -> PyResult {
        combine(this, other, |left, right| left ^ right)
    }

    fn __contains__(this: i64, other: i64, /) -> bool {
        this & other == other
    }

    #[getter]
    fn name(this: i64) -> String {
        spell(this, "", false)
    }

    #[getter]
    fn value(this: i64) -> i64 {
        this
    }
}
