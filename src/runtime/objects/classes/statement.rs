//! The `class` statement.

use super::most_derived_metaclass;
use crate::runtime::builtins::builtins;
use crate::runtime::call::OwnedArgs;
use crate::runtime::exec::{CellObject, Function, run_body};
use crate::runtime::prelude::*;
use crate::syntax::tree::UnitKind;

natives! { pub BUILD_CLASS for "":
    /// Makes a class from its body, its name, its bases and its keywords.
    fn __build_class__(body: &Value, name: &Value, ..args) -> PyResult {
        let Some(function) = body.exact::<Function>() else {
            raise!(TypeError, "__build_class__: func must be a function")
        };
        if name.as_text().is_none() {
            raise!(TypeError, "__build_class__: name is not a string");
        }
        build_with(name, args, |namespace| match function.code.unit.kind {
            UnitKind::Function => call(body, &[]),
            _ => run_body(function, namespace.clone()),
        })
    }
}

/// The `class` statement. `args` are its bases and keywords. A program may have replaced the built-in that does it.
pub fn build_class(body: &Obj<Function>, args: Args) -> PyResult {
    let Some(builder) = builtins().get_name("__build_class__") else { raise!(NameError, "__build_class__ not found") };
    args.with_first(&body.name().into(), |args| args.with_first(&body.into(), |args| call_with(&builder, args)))
}

/// `fill` puts the attributes in the namespace, and returns the `__class__` cell if there is one.
pub fn build_with(name: &Value, args: Args, fill: impl FnOnce(&Value) -> PyResult) -> PyResult {
    let resolved = resolve_bases(args.positional())?;
    let bases = Tuple::from_slice(resolved.as_deref().unwrap_or(args.positional()));
    let Prepared { metaclass, namespace, keywords } = prepare_class(name, &bases, args.keyword_dict()?)?;
    let cell = fill(&namespace)?;
    if cell.exact::<CellObject>().is_some() {
        ops::set_item(&namespace, &"__classcell__".into(), cell.clone())?;
    }
    if resolved.is_some() {
        ops::set_item(&namespace, &"__orig_bases__".into(), Tuple::from_slice(args.positional()))?;
    }
    let class = call_with(&metaclass, OwnedArgs::new(vec![name.clone(), bases, namespace], Some(&keywords))?.borrow())?;
    if class.exact::<Class>().is_some() && cell.exact::<CellObject>().is_some_and(|cell| cell.content.is_unbound()) {
        let (name, class) = (ops::repr(name)?, ops::repr(&class)?);
        raise!(
            RuntimeError,
            "__class__ not set defining {name} as {class}. Was __classcell__ propagated to type.__new__?"
        );
    }
    Ok(class)
}

/// The bases with each `__mro_entries__` applied, or `None` if no base has one.
pub fn resolve_bases(bases: &[Value]) -> PyResult<Option<Vec<Value>>> {
    let (mut resolved, mut changed) = (Vec::new(), false);
    for base in bases {
        let hook = if base.exact::<Class>().is_some() { None } else { find_attr(base, "__mro_entries__")? };
        let Some(hook) = hook else {
            resolved.push(base.clone());
            continue;
        };
        let entries = call(&hook, &[Tuple::from_slice(bases)])?;
        let Some(entries) = entries.cast::<Tuple>() else { raise!(TypeError, "__mro_entries__ must return a tuple") };
        resolved.extend_from_slice(entries.items());
        changed = true;
    }
    Ok(changed.then_some(resolved))
}

/// All that is settled before a class's body runs.
pub struct Prepared {
    pub metaclass: Value,
    pub namespace: Value,
    /// Without `metaclass`.
    pub keywords: Dict,
}

pub fn prepare_class(name: &Value, bases: &Value, keywords: Dict) -> PyResult<Prepared> {
    let base_list = crate::runtime::objects::items_or_self(bases);
    let mut metaclass = keywords
        .remove_name("metaclass")
        .unwrap_or_else(|| base_list.first().map_or(class_of::<Class>(), Value::class).into());
    if let Some(class) = metaclass.exact::<Class>() {
        metaclass = most_derived_metaclass(class, base_list)?.into();
    }
    let namespace = match find_attr(&metaclass, "__prepare__")? {
        Some(prepare) => {
            call_with(&prepare, OwnedArgs::new(vec![name.clone(), bases.clone()], Some(&keywords))?.borrow())?
        }
        None => Dict::default().into(),
    };
    if namespace.class().special(Special::GetItem).is_none() && namespace.exact::<Dict>().is_none() {
        let owner = metaclass.exact::<Class>().map_or_else(|| Text::new("<metaclass>"), |class| class.name());
        raise!(TypeError, "{owner}.__prepare__() must return a mapping, not {}", namespace.type_name());
    }
    Ok(Prepared { metaclass, namespace, keywords })
}
