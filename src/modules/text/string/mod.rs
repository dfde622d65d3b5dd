//! `string`

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::text::fields::{as_position, follow, split_name, take_piece};

const CLASS_NAMES: &[&str] = &["Formatter", "Template"];

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    init: Some(init),
    lazy: &[(CLASS_NAMES, "_string_classes")],
    ..ModuleDef::named("string")
};

pub const CLASSES: ModuleDef =
    ModuleDef { functions: &[FOR_FORMATTER], ..ModuleDef::python("_string_classes", include_str!("classes.py")) };

fn init(namespace: &Obj<Dict>) -> PyResult<()> {
    let (small, capital): (String, String) = (('a'..='z').collect(), ('A'..='Z').collect());
    let punctuation: String = ('!'..='~').filter(char::is_ascii_punctuation).collect();
    let (digits, whitespace) = ("0123456789", " \t\n\r\x0b\x0c");
    let constants: [(&str, &[&str]); 9] = [
        ("ascii_letters", &[&small, &capital]),
        ("ascii_lowercase", &[&small]),
        ("ascii_uppercase", &[&capital]),
        ("digits", &[digits]),
        ("hexdigits", &[digits, &small[..6], &capital[..6]]),
        ("octdigits", &[&digits[..8]]),
        ("printable", &[digits, &small, &capital, &punctuation, whitespace]),
        ("punctuation", &[&punctuation]),
        ("whitespace", &[whitespace]),
    ];
    constants.into_iter().for_each(|(name, parts)| namespace.set_name(name, parts.concat()));
    super::export(namespace, CLASS_NAMES);
    Ok(())
}

natives! { FUNCTIONS for "string":
    /// The string with each word capitalized, and one separator between words.
    fn capwords(s: &Value, sep: Value = Value::NONE) -> PyResult {
        let words = ops::collect(&call_method(s, "split", std::slice::from_ref(&sep))?)?;
        let words: PyResult<Vec<_>> = words.iter().map(|word| call_method(word, "capitalize", &[])).collect();
        call_method(&if sep.is_none() { " ".into() } else { sep }, "join", &[words?.into()])
    }
}

natives! { FOR_FORMATTER for "string":
    /// A tuple of literal text, field name, specification and conversion for each piece of a template.
    fn _pieces(template: &str, /) -> PyResult<Vec<Value>> {
        let (mut rest, mut pieces) = (template, Vec::new());
        while !rest.is_empty() {
            let (literal, field) = take_piece(&mut rest)?;
            let (name, spec) = field.as_ref().map(|field| (field.name, field.spec)).unzip();
            let conversion = field.and_then(|field| field.conversion);
            pieces.push(Tuple::of([literal.into(), name.into(), spec.into(), conversion.into()]));
        }
        Ok(pieces)
    }

    /// A field's argument, as a name or a position, and the path that follows it.
    fn _split_name(name: &str, /) -> PyResult<(Value, Value)> {
        let (argument, path) = split_name(name);
        Ok((as_position(argument)?.map_or_else(|| argument.into(), Value::from), path.into()))
    }

    /// Applies a path of attributes and subscripts.
    fn _follow(object: Value, path: &str, /) -> PyResult {
        follow(object, path)
    }
}
