//! `namedtuple`. Its classes are assembled from native parts, with no source text to compile.

use crate::modules::data::support::{show_arguments, tuple_items};
use crate::runtime::class::LazyDict;
use crate::runtime::import::import;
use crate::runtime::native::{HasDict, define_all};
use crate::runtime::objects::descriptors::TupleField;
use crate::runtime::prelude::*;

natives! { pub FUNCTIONS for "collections":
    /// Returns a new subclass of tuple whose items are also attributes.
    fn namedtuple(
        typename: &Value, field_names: &Value, *, rename: bool = false, defaults: OrNone<&Value>, module: OrNone<Value>
    ) -> PyResult {
        let mut fields: Vec<Name> = match field_names.as_str() {
            Some(names) => names.replace(',', " ").split_whitespace().map(Name::new).collect(),
            None => ops::collect(field_names)?.iter().map(name_from).collect::<PyResult<_>>()?,
        };
        let typename = name_from(typename)?;
        if let Some(fault) = identifier_fault(typename)? {
            raise!(ValueError, "{fault}: {}", ops::repr(typename.as_value())?);
        }
        for at in 0..fields.len() {
            match field_fault(fields[at], &fields[..at])? {
                Some(_) if rename => fields[at] = Name::new(&format!("_{at}")),
                Some(fault) => raise!(ValueError, "{fault}: {}", ops::repr(fields[at].as_value())?),
                None => {}
            }
        }
        named_tuple_class(typename, fields, defaults.0.map(ops::collect).transpose()?, module.0)
    }
}

fn name_from(value: &Value) -> PyResult<Name> {
    Ok(Name::from(&ops::str(value)?))
}

fn identifier_fault(name: Name) -> PyResult<Option<&'static str>> {
    if !ops::is_true(&call_method(name.as_value(), "isidentifier", &[])?)? {
        return Ok(Some("Type names and field names must be valid identifiers"));
    }
    let is_keyword = call_method(&import("keyword")?, "iskeyword", &[name.into()])?;
    Ok(ops::is_true(&is_keyword)?.then_some("Type names and field names cannot be a keyword"))
}

fn field_fault(name: Name, earlier: &[Name]) -> PyResult<Option<&'static str>> {
    Ok(identifier_fault(name)?
        .or(name.starts_with('_').then_some("Field names cannot start with an underscore"))
        .or(earlier.contains(&name).then_some("Encountered duplicate field name")))
}

/// With no `module`, the class belongs to the running code's.
pub fn named_tuple_class(
    name: Name,
    fields: Vec<Name>,
    defaults: Option<Vec<Value>>,
    module: Option<Value>,
) -> PyResult {
    let (namespace, field_defaults) = (Dict::default(), Dict::default());
    let given = defaults.as_deref().unwrap_or_default();
    let Some(required) = fields.len().checked_sub(given.len()) else {
        raise!(TypeError, "Got more default values than field names");
    };
    fields[required..].iter().zip(given).for_each(|(&field, value)| field_defaults.set_name(field, value));
    let names = Tuple::from_fn(fields.len(), |at| fields[at].into());
    let listed = fields.iter().map(|field| &**field).collect::<Vec<_>>().join(", ");
    namespace.set_name("__doc__", format!("{name}({listed}{})", if fields.len() == 1 { "," } else { "" }));
    namespace.set_name("__slots__", Tuple::empty());
    namespace.set_name("_fields", &names);
    namespace.set_name("_field_defaults", field_defaults);
    namespace.set_name("__match_args__", names);
    define_all(&namespace, METHODS, None);
    namespace.set_name("__replace__", namespace.get_name("_replace"));
    for (index, &field) in fields.iter().enumerate() {
        let doc = Value::from(format!("Alias for field number {index}")).into();
        namespace.set_name(field, TupleField { index, doc });
    }
    let defaults = Value::from(defaults.map(Tuple::from_vec)).into();
    namespace.set_name("__new__", Constructor { name, fields, defaults, dict: LazyDict::default() });
    if let Some(module) = module {
        namespace.set_name("__module__", module);
    }
    call(&class_of::<Class>().into(), &[name.into(), Tuple::of([class_of::<Tuple>().into()]), namespace.into()])
}

fn instance(class: &Obj<Class>, items: Value) -> PyResult {
    if !class.is_subclass(class_of::<Tuple>()) {
        raise!(TypeError, "tuple.__new__({0}): {0} is not a subtype of tuple", class.name());
    }
    Ok(class.adopt(items))
}

fn named_items(this: &This<Tuple>) -> PyResult<Vec<(Value, Value)>> {
    let fields = get_attr(this.value, "_fields")?;
    Ok(tuple_items(&fields).iter().cloned().zip(this.items().iter().cloned()).collect())
}

natives! { METHODS for "namedtuple":
    /// Makes an instance from an iterable.
    #[classmethod]
    fn _make(class: &Obj<Class>, /, iterable: &Value) -> PyResult {
        let (items, wanted) = (ops::collect(iterable)?, ops::len(&class.lookup("_fields").into())?);
        if items.len() != wanted {
            raise!(TypeError, "Expected {wanted} arguments, got {}", items.len());
        }
        instance(class, Tuple::from_vec(items))
    }

    /// Returns a copy with new values for some fields.
    fn _replace(this: This<Tuple>, /, **changes) -> PyResult {
        let (fields, mut items, mut unknown) = (get_attr(this.value, "_fields")?, this.items().to_vec(), Vec::new());
        for (name, value) in changes {
            let at = tuple_items(&fields).iter().position(|field| field.as_text() == name.as_text());
            match at.and_then(|at| items.get_mut(at)) {
                Some(item) => *item = value.clone(),
                None => unknown.push(name.clone()),
            }
        }
        if !unknown.is_empty() {
            raise!(TypeError, "Got unexpected field names: {}", ops::repr(&unknown.into())?);
        }
        instance(this.value.class(), Tuple::from_vec(items))
    }

    /// Returns a dictionary of the fields.
    fn _asdict(this: This<Tuple>) -> PyResult<Dict> {
        let dict = Dict::default();
        named_items(&this)?.into_iter().try_for_each(|(name, value)| dict.set(name, value)).map(|()| dict)
    }

    fn __getnewargs__(this: &Obj<Tuple>) -> Value {
        this.into()
    }

    fn __repr__(this: This<Tuple>) -> PyResult<String> {
        Ok(format!("{}({})", this.value.class().name(), show_arguments(&[], &named_items(&this)?)?))
    }
}

native_type! {
    /// A class's `__new__`. It binds arguments as a function with the fields for parameters would.
    #[py("_tuple_constructor", module("collections"), methods(&[CONSTRUCTOR]), dict, shared)]
    struct Constructor { name: Name, fields: Vec<Name>, defaults: ValueCell, dict: LazyDict }
}

impl HasDict for Constructor {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

impl Constructor {
    fn bind(&self, args: Args) -> PyResult<Vec<Value>> {
        let (name, count, defaults) = (self.name, self.fields.len(), self.defaults.get());
        let (given, defaults) = (args.positional(), tuple_items(&defaults));
        if given.len() > count {
            let (most, least) = (count + 1, count.saturating_sub(defaults.len()) + 1);
            let takes = if least < most { format!("from {least} to {most}") } else { most.to_string() };
            let (plural, given) = (if most == 1 { "" } else { "s" }, given.len() + 1);
            raise!(TypeError, "{name}.__new__() takes {takes} positional argument{plural} but {given} were given");
        }
        let mut items: Vec<_> = (0..count).map(|at| given.get(at).cloned().unwrap_or(Value::UNBOUND)).collect();
        for (keyword, value) in args.keywords() {
            match self.fields.iter().position(|field| Some(field.as_text()) == keyword.as_text()) {
                Some(at) if items[at].is_unbound() => items[at] = value.clone(),
                Some(_) => {
                    raise!(TypeError, "{name}.__new__() got multiple values for argument {}", ops::repr(keyword)?)
                }
                None => {
                    raise!(TypeError, "{name}.__new__() got an unexpected keyword argument {}", ops::repr(keyword)?)
                }
            }
        }
        for (item, default) in items.iter_mut().rev().zip(defaults.iter().rev()).filter(|(item, _)| item.is_unbound()) {
            *item = default.clone();
        }
        let missing = self.fields.iter().zip(&items).filter(|(_, item)| item.is_unbound());
        let missing: Vec<_> = missing.map(|(field, _)| format!("'{field}'")).collect();
        let listed = match &missing[..] {
            [] => return Ok(items),
            [only] => format!(": {only}"),
            [first, second] => format!("s: {first} and {second}"),
            [others @ .., last] => format!("s: {}, and {last}", others.join(", ")),
        };
        raise!(TypeError, "{name}.__new__() missing {} required positional argument{listed}", missing.len())
    }
}

natives! { CONSTRUCTOR for "__new__":
    fn __call__(this: &Constructor, class: &Obj<Class>, ..args) -> PyResult {
        let is_complete = args.names.is_empty() && args.values.len() == this.fields.len();
        instance(class, if is_complete { Tuple::from_slice(args.values) } else { Tuple::from_vec(this.bind(args)?) })
    }

    #[getter]
    fn __defaults__(this: &Constructor) -> Value {
        this.defaults.get()
    }

    #[setter]
    fn __defaults__(this: &Constructor, defaults: OrNone<&Obj<Tuple>>, /) -> () {
        this.defaults.set(defaults.0.into());
    }
}
