//! `csv`

mod dialect;
mod reader;
mod writer;

use dialect::Dialect;
use reader::{FIELD_LIMIT, Reader};
use writer::Writer;

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;

const CLASS_NAMES: &[&str] = &["Error", "Dialect", "excel", "excel_tab", "unix_dialect", "DictReader", "DictWriter"];

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    init: Some(init),
    lazy: &[(CLASS_NAMES, "_csv_classes")],
    ..ModuleDef::named("csv")
};

fn init(namespace: &Obj<Dict>) -> PyResult<()> {
    for (quoting, name) in dialect::QUOTINGS {
        namespace.set_name(name, quoting as u32);
    }
    super::export(namespace, CLASS_NAMES);
    Ok(())
}

fn fail<T>(message: impl Into<String>) -> PyResult<T> {
    Err(super::raise_from("csv", "Error", &[message.into().into()]))
}

natives! { FUNCTIONS for "csv":
    /// An iterator over the rows in an iterable of lines.
    fn reader(iterable: Iter, /, dialect: Option<&Value>, **options) -> PyResult<Reader> {
        Ok(Reader::new(iterable, Dialect::new(dialect, &options)?))
    }

    /// An object that writes rows to a file.
    fn writer(file: &Value, /, dialect: Option<&Value>, **options) -> PyResult<Writer> {
        let Some(write) = find_attr(file, "write")? else {
            raise!(TypeError, "argument 1 must have a \"write\" method");
        };
        Ok(Writer::new(write, Dialect::new(dialect, &options)?))
    }

    /// Gives a name to a dialect.
    fn register_dialect(name: &Value, /, dialect: Option<&Value>, **options) -> PyResult<()> {
        if name.as_text().is_none() {
            raise!(TypeError, "dialect name must be a string");
        }
        dialect::registry().set(name.clone(), Dialect::new(dialect, &options)?.into())
    }

    /// Forgets a dialect's name.
    fn unregister_dialect(name: &Value) -> PyResult<()> {
        dialect::named(name).and_then(|_| dialect::registry().remove(name)).map(drop)
    }

    /// The dialect with this name.
    fn get_dialect(name: &Value) -> PyResult {
        dialect::named(name)
    }

    /// The names of the dialects.
    fn list_dialects() -> Vec<Value> {
        dialect::registry().pairs().into_iter().map(|(name, _)| name).collect()
    }

    /// The most characters that a field may have. An argument sets a new limit.
    fn field_size_limit(new_limit: Option<i64>) -> i64 {
        FIELD_LIMIT.replace(new_limit.unwrap_or(FIELD_LIMIT.get()))
    }
}
