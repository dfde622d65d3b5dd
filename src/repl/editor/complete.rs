//! Tab completion of commands, files, modules, names and attributes. It never calls a property or function.

use rustyline::completion::{Completer, FilenameCompleter, Pair};

use super::Assistant;
use crate::repl::commands::COMMANDS;
use crate::repl::input::first_word;
use crate::runtime::builtins::builtins;
use crate::runtime::class::{dict_of, is_plain_data};
use crate::runtime::import::{embedded_modules, main_namespace};
use crate::runtime::native::Getter;
use crate::runtime::prelude::*;
use crate::runtime::report::attempt;
use crate::syntax::KEYWORDS;

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = &line[..cursor];
        if let Some(replacement) = self.indenter.take_rewrite() {
            let line_start = typed.rfind('\n').map_or(0, |at| at + 1);
            return Ok((line_start, vec![Pair { display: String::new(), replacement }]));
        }
        if [":load ", ":save ", ":save! "].iter().any(|command| typed.starts_with(command)) {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        let before = typed.trim_end_matches(|character| character == '.' || unicode_ident::is_xid_continue(character));
        let path = &typed[before.len()..];
        let (mut names, prefix) = match path.rsplit_once('.') {
            Some((object, prefix)) => (attribute_names(object).unwrap_or_default(), prefix),
            None if before == ":" => (COMMANDS.iter().map(|command| command.name.to_owned()).collect(), path),
            None => (names_after(before.rsplit('\n').next().unwrap_or_default()), path),
        };
        names.retain(|name| name.starts_with(prefix) && (prefix.starts_with('_') || !name.starts_with('_')));
        names.sort();
        names.dedup();
        let candidates = names.into_iter().map(|name| Pair { display: name.clone(), replacement: name });
        Ok((cursor - prefix.len(), candidates.collect()))
    }
}

fn strings(values: impl IntoIterator<Item = Value>) -> impl Iterator<Item = String> {
    values.into_iter().filter_map(|value| value.as_str().map(str::to_owned))
}

fn names_after(before: &str) -> Vec<String> {
    if first_word(before) == "import" || before.trim() == "from" {
        return embedded_modules().map(|module| module.name.to_owned()).collect();
    }
    let variables = main_namespace().pairs().into_iter().chain(builtins().pairs()).map(|(name, _)| name);
    strings(variables).chain(KEYWORDS.iter().map(|keyword| (*keyword).to_owned())).collect()
}

fn attribute_names(path: &str) -> Option<Vec<String>> {
    let mut steps = path.split('.').map(Name::new);
    let first = steps.next()?;
    let root = main_namespace().get_name(first).or_else(|| builtins().get_name(first))?;
    let object = steps.try_fold(root, |object, name| stored_attribute(&object, name))?;
    let names = attempt(call(&builtins().get_name("dir")?, &[object]))?;
    Some(strings(attempt(ops::collect(&names))?).collect())
}

/// An attribute that can be had without running the program's code.
fn stored_attribute(object: &Value, name: Name) -> Option<Value> {
    let own = match (object.exact::<Instance>(), object.exact::<Class>()) {
        (Some(instance), _) => instance.own(name),
        (_, Some(class)) => class.lookup(name),
        _ => dict_of(object).and_then(|dict| dict.get_name(name)),
    };
    own.or_else(|| {
        let inherited = object.class().lookup(name)?;
        match inherited.exact::<Getter>() {
            Some(getter) => attempt(getter.read(object)),
            None => is_plain_data(&inherited).then_some(inherited),
        }
    })
}
