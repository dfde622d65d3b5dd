//! `warnings`. The runtime filters and shows them; this adds the ways to issue one and to change the filters.

use crate::runtime::import::ModuleDef;
use crate::runtime::prelude::*;
use crate::runtime::report::warnings::{Origin, forget_shown, format_warning, issue, use_settings};

pub const MODULE: ModuleDef = ModuleDef {
    init: Some(|namespace| {
        use_settings(namespace);
        Ok(())
    }),
    lazy: &[(&["deprecated"], DEPRECATED.name)],
    ..ModuleDef::python("warnings", include_str!("warnings.py"))
};
pub const DEPRECATED: ModuleDef = ModuleDef::python("_warnings_deprecated", include_str!("_warnings_deprecated.py"));
pub const NATIVE: ModuleDef = ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::named("_warning_core") };

fn to_warning(message: &Value, category: Option<&Value>) -> PyResult {
    if message.is_instance(Exc::Warning.class()) {
        return Ok(message.clone());
    }
    let Some(category) = category else { return Ok(Exc::UserWarning.with([message.clone()])) };
    if !category.exact::<Class>().is_some_and(|class| class.is_subclass(Exc::Warning.class())) {
        raise!(TypeError, "category must be a Warning subclass, not '{}'", category.type_name());
    }
    call(category, std::slice::from_ref(message))
}

natives! { FUNCTIONS for "warnings":
    /// Issue a warning, which the filters may ignore or turn into an exception.
    fn warn(
        message: &Value, category: OrNone<&Value>, stacklevel: Index = Index(1), source: Value = Value::NONE, *,
        skip_file_prefixes: Option<&Obj<Tuple>>
    ) -> PyResult<()> {
        let warning = to_warning(message, category.0)?;
        let skipped: Vec<_> = skip_file_prefixes.iter().flat_map(|it| it.items()).filter_map(Value::as_str).collect();
        let level = stacklevel.0.max(if skipped.is_empty() { 1 } else { 2 });
        issue(warning, &Origin::of_caller(level as usize, &skipped), source)
    }

    /// Issue a warning about a given line.
    fn warn_explicit(
        message: &Value, category: &Value, filename: &str, lineno: i64, module: OrNone<&str>, registry: OrNone<&Value>,
        module_globals: OrNone<&Dict>, source: Value = Value::NONE
    ) -> PyResult<()> {
        let named = module_globals.0.and_then(|globals| globals.get_name("__name__"));
        let mut origin = Origin { remembers: registry.0.is_some(), ..Origin::in_file(filename, lineno) };
        if let Some(module) = module.0.or(named.as_ref().and_then(Value::as_str)) {
            origin.module = module.to_owned();
        }
        issue(to_warning(message, Some(category))?, &origin, source)
    }

    fn formatwarning(
        message: &Value, category: &Class, filename: &str, lineno: i64, line: OrNone<&str>
    ) -> PyResult<String> {
        Ok(format_warning(&ops::str(message)?, &category.name(), filename, lineno, line.0))
    }

    fn filters_changed() -> () {
        forget_shown();
    }
}
