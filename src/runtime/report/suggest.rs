//! "Did you mean", for misspelt variables, attributes and imports.

use super::{attempt, attribute};
use crate::runtime::builtins::builtins;
use crate::runtime::exec::Frame;
use crate::runtime::import::{standard_names, sys_attribute};
use crate::runtime::objects::frames::{locals_of, traceback_entries};
use crate::runtime::prelude::*;
use crate::runtime::text::closest_name;

/// What to add to the exception's message.
pub(super) fn suggestion(exception: &Value, traceback: &Value) -> Option<String> {
    let innermost = || traceback_entries(traceback.clone()).last();
    let did_you_mean = |name: String| format!(". Did you mean: '{name}'?");
    if exception.is_instance(Exc::ImportError.class()) {
        let module = attempt(ops::get_item(&sys_attribute("modules")?, &attribute(exception, "name")?))?;
        return similar_attribute(&module, attribute(exception, "name_from")?.as_str()?, false).map(did_you_mean);
    }
    if exception.is_instance(Exc::AttributeError.class()) {
        let object = attempt(get_attr(exception, "obj"))?;
        let is_self = innermost().and_then(|entry| receiver(&entry.frame)).is_some_and(|it| it.is(&object));
        return similar_attribute(&object, attribute(exception, "name")?.as_str()?, is_self).map(did_you_mean);
    }
    let name = exception.is_instance(Exc::NameError.class()).then(|| attribute(exception, "name"))??;
    let wrong = name.as_str()?;
    let similar = innermost().and_then(|entry| similar_variable(&entry.frame, wrong)).map(did_you_mean);
    match (similar, standard_names().any(|module| module == wrong)) {
        (Some(similar), true) => Some(format!("{similar} Or did you forget to import '{wrong}'?")),
        (None, true) => Some(format!(". Did you forget to import '{wrong}'?")),
        (similar, _) => similar,
    }
}

fn receiver(frame: &Obj<Frame>) -> Option<Value> {
    frame.variables().find(|(name, _)| **name == *"self").map(|(_, value)| value)
}

fn similar_attribute(object: &Value, wrong: &str, show_private: bool) -> Option<String> {
    let names = attempt(call(&builtins().get_name("dir")?, std::slice::from_ref(object)))?;
    let names = attempt(ops::collect(&names))?;
    let is_offered = |name: &&str| show_private || wrong.starts_with('_') || !name.starts_with('_');
    closest_name(wrong, names.iter().filter_map(Value::as_str).filter(is_offered)).map(str::to_owned)
}

fn similar_variable(frame: &Obj<Frame>, wrong: &str) -> Option<String> {
    if receiver(frame).is_some_and(|object| attempt(find_attr(&object, wrong)).flatten().is_some()) {
        return Some(format!("self.{wrong}"));
    }
    let mut names = Vec::new();
    for scope in [attempt(locals_of(frame))?, frame.function.globals.to_value(), builtins().to_value()] {
        names.extend(scope.cast::<Dict>().map(|scope| scope.pairs()).unwrap_or_default());
    }
    closest_name(wrong, names.iter().filter_map(|(name, _)| name.as_str())).map(str::to_owned)
}
