//! The punctuation of a CSV file.

use super::fail;
use crate::runtime::numbers::BigInteger;
use crate::runtime::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Minimal,
    All,
    NonNumeric,
    Never,
    Strings,
    NotNull,
}
holds_no_values!(Quoting);

pub const QUOTINGS: [(Quoting, &str); 6] = [
    (Quoting::Minimal, "QUOTE_MINIMAL"),
    (Quoting::All, "QUOTE_ALL"),
    (Quoting::NonNumeric, "QUOTE_NONNUMERIC"),
    (Quoting::Never, "QUOTE_NONE"),
    (Quoting::Strings, "QUOTE_STRINGS"),
    (Quoting::NotNull, "QUOTE_NOTNULL"),
];

const OPTIONS: [&str; 8] =
    ["delimiter", "doublequote", "escapechar", "lineterminator", "quotechar", "quoting", "skipinitialspace", "strict"];

native_type! {
    #[py("Dialect", module("_csv"), methods(&[DIALECT]), copy)]
    #[derive(Clone)]
    pub struct Dialect {
        pub delimiter: char,
        pub doubles_quotes: bool,
        pub escape: Option<char>,
        pub line_end: Text,
        pub quote: Option<char>,
        pub quoting: Quoting,
        pub skips_spaces: bool,
        pub is_strict: bool,
    }
}

pub fn registry() -> &'static Obj<Dict> {
    thread_local!(static REGISTRY: &'static Obj<Dict> = {
        let registry = Gc::new(Dict::default()).leak();
        registry.set_name("excel", Dialect::excel());
        registry.set_name("excel-tab", Dialect { delimiter: '\t', ..Dialect::excel() });
        registry.set_name("unix", Dialect { line_end: Text::new("\n"), quoting: Quoting::All, ..Dialect::excel() });
        registry
    });
    REGISTRY.with(|registry| *registry)
}

pub fn named(name: &Value) -> PyResult {
    registry().get(name)?.map_or_else(|| fail("unknown dialect"), Ok)
}

fn character(option: &str, value: &Value) -> PyResult<char> {
    let expected = if option == "delimiter" { "a unicode character" } else { "a unicode character or None" };
    match value.as_text().map(|text| (text.chars().next(), text.char_count())) {
        Some((Some('\n' | '\r'), 1)) => raise!(ValueError, "bad {option} value"),
        Some((Some(only), 1)) => Ok(only),
        Some((_, count)) => raise!(TypeError, "\"{option}\" must be {expected}, not a string of length {count}"),
        None => raise!(TypeError, "\"{option}\" must be {expected}, not {}", value.type_name()),
    }
}

impl Dialect {
    fn excel() -> Dialect {
        Dialect {
            delimiter: ',',
            doubles_quotes: true,
            escape: None,
            line_end: Text::new("\r\n"),
            quote: Some('"'),
            quoting: Quoting::Minimal,
            skips_spaces: false,
            is_strict: false,
        }
    }

    /// `base` is a name, or an object with the options as attributes.
    pub fn new(base: Option<&Value>, overrides: &Keywords) -> PyResult<Dialect> {
        let (mut dialect, mut has_quoting) = (Dialect::excel(), false);
        if let Some(base) = base {
            let base = if base.as_text().is_some() { &named(base)? } else { base };
            for option in OPTIONS {
                if let Some(value) = find_attr(base, option)? {
                    dialect.set(option, &value)?;
                    has_quoting |= option == "quoting";
                }
            }
        }
        for &(option, value) in overrides {
            dialect.set(option.as_str().unwrap_or_default(), value)?;
            has_quoting |= option.as_str() == Some("quoting");
        }
        if dialect.quote.is_none() && !has_quoting {
            dialect.quoting = Quoting::Never;
        }
        dialect.check().map(|()| dialect)
    }

    fn set(&mut self, option: &str, value: &Value) -> PyResult<()> {
        let optional_character = || (!value.is_none()).then(|| character(option, value)).transpose();
        match option {
            "delimiter" => self.delimiter = character(option, value)?,
            "escapechar" => self.escape = optional_character()?,
            "quotechar" => self.quote = optional_character()?,
            "doublequote" => self.doubles_quotes = ops::is_true(value)?,
            "skipinitialspace" => self.skips_spaces = ops::is_true(value)?,
            "strict" => self.is_strict = ops::is_true(value)?,
            "lineterminator" => match value.as_text() {
                Some(text) => self.line_end = text.clone(),
                None => raise!(TypeError, "\"lineterminator\" must be a string, not {}", value.type_name()),
            },
            "quoting" => match value.small_int().and_then(|number| QUOTINGS.get(number as usize)) {
                Some(&(quoting, _)) => self.quoting = quoting,
                None if value.class().is(class_of::<BigInteger>()) => raise!(TypeError, "bad \"quoting\" value"),
                None => raise!(TypeError, "\"quoting\" must be an integer, not {}", value.type_name()),
            },
            _ => raise!(TypeError, "this function got an unexpected keyword argument '{option}'"),
        }
        Ok(())
    }

    fn check(&self) -> PyResult<()> {
        if self.quote.is_none() && self.quoting != Quoting::Never {
            raise!(TypeError, "quotechar must be set if quoting enabled");
        }
        let marks = [("delimiter", Some(self.delimiter)), ("escapechar", self.escape), ("quotechar", self.quote)];
        for (at, &(option, mark)) in marks.iter().enumerate() {
            if let Some((other, _)) = marks[at + 1..].iter().find(|other| mark.is_some() && other.1 == mark) {
                raise!(ValueError, "bad {option} or {other} value");
            }
            if mark.is_some_and(|mark| self.line_end.contains(mark)) {
                raise!(ValueError, "bad {option} or lineterminator value");
            }
        }
        Ok(())
    }
}

natives! { DIALECT for "Dialect":
    #[getter]
    fn delimiter(this: &Dialect) -> char {
        this.delimiter
    }

    #[getter]
    fn doublequote(this: &Dialect) -> bool {
        this.doubles_quotes
    }

    #[getter]
    fn escapechar(this: &Dialect) -> Option<char> {
        this.escape
    }

    #[getter]
    fn lineterminator(this: &Dialect) -> Text {
        this.line_end.clone()
    }

    #[getter]
    fn quotechar(this: &Dialect) -> Option<char> {
        this.quote
    }

    #[getter]
    fn quoting(this: &Dialect) -> u32 {
        this.quoting as u32
    }

    #[getter]
    fn skipinitialspace(this: &Dialect) -> bool {
        this.skips_spaces
    }

    #[getter]
    fn strict(this: &Dialect) -> bool {
        this.is_strict
    }
}
