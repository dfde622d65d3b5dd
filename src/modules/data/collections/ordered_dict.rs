//! `OrderedDict`. A `dict` already keeps its order, so this adds only methods.

use super::{dict_method, inherits_from_dict, reduce_with_items, union};
use crate::modules::data::support::{comparison_natives, guarded_repr, lazy_classes, open_class};
use crate::runtime::prelude::*;

lazy_classes! {
    pub class = open_class("collections", "OrderedDict", class_of::<Dict>(), &[ORDERED_DICT, EQUALITY]);
    keys_class = view_class("odict_keys", "keys");
    values_class = view_class("odict_values", "values");
    items_class = view_class("odict_items", "items");
}

fn view_class(name: &str, method: &str) -> &'static Obj<Class> {
    let sample = dict_method(method, &Dict::default().into(), Args::new(&[])).unwrap_or_else(Raised::take);
    Class::derive_builtin("builtins", name, &[sample.class().to_gc().leak()], VIEW)
}

natives! { VIEW for "odict_view":
    fn __repr__(this: &Value) -> PyResult<String> {
        let name = this.class().name();
        guarded_repr(this, "...", || Ok(format!("{name}({})", ops::repr(&ops::collect(this)?.into())?)))
    }
}

fn view(class: &Obj<Class>, method: &str, dictionary: &Value) -> PyResult {
    Ok(Instance::wrap(class, dict_method(method, dictionary, Args::new(&[]))?))
}

/// Unlike `dict.update`, it goes through a subclass's `__setitem__`.
fn update(this: &Value, args: Args) -> PyResult {
    if inherits_from_dict(this, Special::SetItem) {
        return dict_method("update", this, args);
    }
    let staged = Gc::new(Dict::default());
    dict_method("update", staged.as_value(), args)?;
    staged.pairs().into_iter().try_for_each(|(key, value)| ops::set_item(this, &key, value))?;
    Ok(Value::NONE)
}

fn sibling(this: &Value, items: &Value) -> PyResult {
    call(&this.class().into(), std::slice::from_ref(items))
}

fn compare(op: OrderOp, this: This<Dict>, other: &Value) -> PyResult {
    let Some(others) = other.cast::<Dict>() else { return Ok(Value::NOT_IMPLEMENTED) };
    let keys = |dict: &Dict| Tuple::from_vec(dict.pairs().into_iter().map(|(key, _)| key).collect());
    let is_equal = ops::same_or_equal(&this.to_value(), &others.into())?
        && (!other.is_instance(class()) || ops::same_or_equal(&keys(&this), &keys(others))?);
    Ok((is_equal == (op == OrderOp::Equal)).into())
}

comparison_natives! { EQUALITY for "OrderedDict", This<Dict>, compare: __eq__ Equal, __ne__ NotEqual }

natives! { ORDERED_DICT for "OrderedDict":
    fn __init__(this: This<Dict>, ..args) -> PyResult {
        update(this.value, args)
    }

    fn update(this: This<Dict>, ..args) -> PyResult {
        update(this.value, args)
    }

    /// Moves an existing key to the end, or to the front if `last` is false.
    fn move_to_end(this: &Dict, key: &Value, last: bool = true) -> PyResult<()> {
        let hash = Dict::hash_key(key)?;
        let (key, value) = this.remove_at(this.find(key, hash)?.ok_or_else(|| Exc::KeyError.raise(key))?);
        if last { this.push_new(key, hash, value) } else { this.push_front(key, hash, value) }
        Ok(())
    }

    /// Removes and returns the last pair, or the first if `last` is false.
    fn popitem(this: &Dict, last: bool = true) -> PyResult<(Value, Value)> {
        let entry = if last { this.entry_before(usize::MAX) } else { this.entry_from(0) };
        let Some((at, ..)) = entry else { raise!(KeyError, "dictionary is empty") };
        Ok(this.remove_at(at))
    }

    fn pop(this: &Dict, key: &Value, default: Option<Value>) -> PyResult {
        this.remove(key)?.or(default).ok_or_else(|| Exc::KeyError.raise(key))
    }

    fn setdefault(this: This<Dict>, key: &Value, default: Value = Value::NONE) -> PyResult {
        if ops::contains(this.value, key)? {
            return ops::get_item(this.value, key);
        }
        ops::set_item(this.value, key, default.clone()).map(|()| default)
    }

    #[classmethod]
    fn fromkeys(class: &Value, /, iterable: &Value, value: Value = Value::NONE) -> PyResult {
        let made = call(class, &[])?;
        ops::for_each(iterable, |key| ops::set_item(&made, &key, value.clone())).map(|()| made)
    }

    fn keys(this: &Value) -> PyResult {
        view(keys_class(), "keys", this)
    }

    fn values(this: &Value) -> PyResult {
        view(values_class(), "values", this)
    }

    fn items(this: &Value) -> PyResult {
        view(items_class(), "items", this)
    }

    fn copy(this: This<Dict>) -> PyResult {
        let copy = call(&this.value.class().into(), &[])?;
        update(&copy, Args::new(&[this.to_value()])).map(|_| copy)
    }

    fn __or__(this: &Value, other: &Value, /) -> PyResult {
        union(this, other, |items| sibling(this, items))
    }

    fn __ror__(this: &Value, other: &Value, /) -> PyResult {
        union(other, this, |items| sibling(this, items))
    }

    fn __ior__(this: Value, other: Value, /) -> PyResult {
        update(&this, Args::new(&[other])).map(|_| this)
    }

    fn __reduce__(this: &Value) -> PyResult {
        reduce_with_items(this, Tuple::empty())
    }

    fn __repr__(this: This<Dict>) -> PyResult<String> {
        guarded_repr(this.value, "...", || {
            let items = if this.is_empty() { Text::new("") } else { ops::repr(&this.to_value())? };
            Ok(format!("{}({items})", this.value.class().name()))
        })
    }
}
