//! Helpers that several of these modules share.

use crate::runtime::class::ClassParts;
use crate::runtime::containers::sort;
use crate::runtime::native::define_all;
use crate::runtime::objects::INSTANCE_DICT;
use crate::runtime::prelude::*;

/// Defines functions that each give a class, made at the first call.
macro_rules! lazy_classes {
    ($($vis:vis $name:ident = $make:expr;)*) => {$(
        $vis fn $name() -> &'static Obj<Class> {
            thread_local!(static CLASS: &'static Obj<Class> = $make);
            CLASS.with(|class| *class)
        }
    )*};
}
pub(crate) use lazy_classes;

/// A class with native methods that is otherwise like one written in Python: its instances take attributes,
/// and it mixes with other subclasses of its base.
pub fn open_class(
    module: &str,
    name: &str,
    base: &'static Obj<Class>,
    tables: &[&'static [NativeDef]],
) -> &'static Obj<Class> {
    let dict = Gc::new(Dict::default());
    dict.set_name("__module__", module);
    dict.set_name("__doc__", Value::NONE);
    tables.iter().chain([&INSTANCE_DICT]).for_each(|table| define_all(&dict, table, None));
    let class = Class::create(ClassParts {
        name: Text::new(name),
        qualname: Text::new(name),
        metaclass: None,
        bases: vec![base.to_gc()],
        ancestors: base.mro().map(Obj::to_gc).collect(),
        dict,
        native: base.native,
        is_builtin: false,
        has_dict: true,
        slot_count: 0,
    });
    class.leak()
}

pub fn exception_class(module: &str, name: &str, base: Exc) -> &'static Obj<Class> {
    open_class(module, name, base.class(), &[])
}

/// Raises an exception class with no arguments.
pub fn raise_class(class: &Obj<Class>) -> Raised {
    Raised::new(crate::runtime::error::new_exception(class, Tuple::empty()))
}

/// The function with this name in a table.
pub fn native_function(table: &'static [NativeDef], name: &str) -> Value {
    let def = table.iter().find(|def| def.signature.name == name);
    def.map(|def| crate::runtime::native::BuiltinFunction { def, receiver: Value::UNBOUND }).into()
}

/// `function(item)`, or the item itself if the function is `None`.
#[inline]
pub fn apply_key(function: &Value, item: &Value) -> PyResult {
    if function.is_none() { Ok(item.clone()) } else { call(function, std::slice::from_ref(item)) }
}

/// A stable sort of tuples by one of their items.
pub fn sort_by_item(tuples: &Obj<List>, index: usize, reverse: bool) -> PyResult<()> {
    let mut items = tuples.items.take();
    sort(&mut items, Some(&super::operator::ItemGetter::of(index.into())), reverse)?;
    tuples.items.replace(items);
    Ok(())
}

/// Arguments as a call would show them, without the brackets.
pub fn show_arguments(positional: &[Value], keywords: &[(Value, Value)]) -> PyResult<String> {
    let positional = positional.iter().map(|value| Ok(ops::repr(value)?.to_string()));
    let keywords = keywords.iter().map(|(name, value)| Ok(format!("{}={}", ops::str(name)?, ops::repr(value)?)));
    Ok(positional.chain(keywords).collect::<PyResult<Vec<_>>>()?.join(", "))
}

/// A container's repr, or `recursive` if it is already being shown.
pub fn guarded_repr(container: &Value, recursive: &str, show: impl FnOnce() -> PyResult<String>) -> PyResult<String> {
    Ok(ops::unless_showing(container, show)?.unwrap_or_else(|| recursive.to_owned()))
}

pub fn tuple_items(tuple: &Value) -> &[Value] {
    tuple.cast::<Tuple>().map_or(&[], |tuple| tuple.items())
}

/// An instance's `__dict__` as `__reduce__` gives it: `None` if there is nothing in it.
pub fn instance_state(object: &Value) -> Value {
    crate::runtime::class::dict_of(object).filter(|dict| !dict.is_empty()).into()
}

/// Declares the six comparison methods, given `fn(OrderOp, this, other)`.
macro_rules! comparison_natives {
    ($table:ident for $owner:literal, $this:ty, $compare:path) => {
        $crate::modules::data::support::comparison_natives! { $table for $owner, $this, $compare:
            __lt__ Less, __le__ LessEqual, __eq__ Equal, __ne__ NotEqual, __gt__ Greater, __ge__ GreaterEqual
        }
    };
    ($table:ident for $owner:literal, $this:ty, $compare:path: $($method:ident $op:ident),*) => {
        natives! { $table for $owner: $(
            fn $method(this: $this, other: &Value, /) -> PyResult {
                $compare(OrderOp::$op, this, other)
            }
        )* }
    };
}
pub(crate) use comparison_natives;
