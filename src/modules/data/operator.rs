//! `operator`

use smallvec::SmallVec;

use super::support::{guarded_repr, show_arguments};
use crate::runtime::call::OwnedArgs;
use crate::runtime::import::ModuleDef;
use crate::runtime::numbers;
use crate::runtime::prelude::*;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[OPERATORS, FUNCTIONS],
    classes: &[class_of::<ItemGetter>, class_of::<AttributeGetter>, class_of::<MethodCaller>],
    init: Some(add_dunder_names),
    ..ModuleDef::named("operator")
};

fn add_dunder_names(namespace: &Obj<Dict>) -> PyResult<()> {
    let others = ["abs", "call", "concat", "contains", "delitem", "getitem", "iconcat", "index", "not_", "setitem"];
    for name in OPERATORS.iter().map(|def| def.signature.name).chain(others) {
        namespace.set_name(&*format!("__{}__", name.trim_end_matches('_')), namespace.get_name(name));
    }
    Ok(())
}

macro_rules! operators {
    ([$($binary:ident $in_place:ident $op:ident),*]
     [$($order:ident $order_op:ident),*]
     [$($unary:ident $unary_op:ident),*]) => {
        natives! { OPERATORS for "_operator":
            $(
                fn $binary(a: &Value, b: &Value, /) -> PyResult {
                    ops::binary(BinaryOp::$op, a, b)
                }

                fn $in_place(a: Value, b: &Value, /) -> PyResult {
                    ops::in_place(BinaryOp::$op, a, b)
                }
            )*
            $(
                fn $order(a: &Value, b: &Value, /) -> PyResult {
                    ops::compare(OrderOp::$order_op, a, b)
                }
            )*
            $(
                fn $unary(a: &Value, /) -> PyResult {
                    ops::unary(UnaryOp::$unary_op, a)
                }
            )*
        }
    };
}
operators! {
    [add iadd Add, sub isub Subtract, mul imul Multiply, truediv itruediv TrueDivide, floordiv ifloordiv FloorDivide,
     r#mod imod Modulo, pow ipow Power, matmul imatmul MatrixMultiply, lshift ilshift ShiftLeft,
     rshift irshift ShiftRight, and_ iand And, or_ ior Or, xor ixor Xor]
    [lt Less, le LessEqual, eq Equal, ne NotEqual, gt Greater, ge GreaterEqual]
    [neg Negative, pos Positive, inv Invert, invert Invert]
}

fn require_sequence(value: &Value) -> PyResult<()> {
    if value.class().special(Special::GetItem).is_none() {
        raise!(TypeError, "'{}' object can't be concatenated", value.type_name());
    }
    Ok(())
}

natives! { FUNCTIONS for "_operator":
    fn abs(a: &Value, /) -> PyResult {
        ops::call_special(a, Special::Abs, [])
            .unwrap_or_else(|| raise!(TypeError, "bad operand type for abs(): '{}'", a.type_name()))
    }

    fn index(a: &Value, /) -> PyResult {
        numbers::index(a)
    }

    fn truth(a: bool, /) -> bool {
        a
    }

    fn not_(a: bool, /) -> bool {
        !a
    }

    fn is_(a: &Value, b: &Value, /) -> bool {
        a.is(b)
    }

    fn is_not(a: &Value, b: &Value, /) -> bool {
        !a.is(b)
    }

    fn is_none(a: &Value, /) -> bool {
        a.is_none()
    }

    fn is_not_none(a: &Value, /) -> bool {
        !a.is_none()
    }

    fn concat(a: &Value, b: &Value, /) -> PyResult {
        require_sequence(a)?;
        ops::binary(BinaryOp::Add, a, b)
    }

    fn iconcat(a: Value, b: &Value, /) -> PyResult {
        require_sequence(&a)?;
        ops::in_place(BinaryOp::Add, a, b)
    }

    fn contains(a: &Value, b: &Value, /) -> PyResult<bool> {
        ops::contains(a, b)
    }

    #[name = "countOf"]
    fn count_of(a: &Value, b: &Value, /) -> PyResult<usize> {
        let mut count = 0;
        ops::for_each(a, |item| ops::same_or_equal(&item, b).map(|is_match| count += usize::from(is_match)))?;
        Ok(count)
    }

    #[name = "indexOf"]
    fn index_of(a: &Value, b: &Value, /) -> PyResult<usize> {
        let mut positions = 0usize..;
        let found = ops::find(a, |item| ops::same_or_equal(&item, b).map(|equal| positions.next().filter(|_| equal)))?;
        found.ok_or_else(|| Exc::ValueError.raise("sequence.index(x): x not in sequence"))
    }

    fn getitem(a: &Value, b: &Value, /) -> PyResult {
        ops::get_item(a, b)
    }

    fn setitem(a: &Value, b: &Value, c: Value, /) -> PyResult<()> {
        ops::set_item(a, b, c)
    }

    fn delitem(a: &Value, b: &Value, /) -> PyResult<()> {
        ops::del_item(a, b)
    }

    /// Returns how many items an object expects to give, or `default` if it does not say.
    fn length_hint(object: &Value, default: i64 = 0, /) -> PyResult {
        Ok(ops::length_hint(object)?.map_or_else(|| default.into(), Value::from))
    }

    fn call(callee: &Value, ..args) -> PyResult {
        call_with(callee, args)
    }
}

/// What a getter gives: its one result, or a tuple of several.
#[inline]
fn one_or_tuple<T>(parts: &[T], get: impl Fn(&T) -> PyResult) -> PyResult {
    match parts {
        [only] => get(only),
        _ => Ok(Tuple::from_slice(&parts.iter().map(get).collect::<PyResult<SmallVec<Value, 4>>>()?)),
    }
}

fn show_call(getter: &Value, positional: &[Value], keywords: &[(Value, Value)]) -> PyResult<String> {
    let name = getter.type_name();
    guarded_repr(getter, &format!("{name}(...)"), || Ok(format!("{name}({})", show_arguments(positional, keywords)?)))
}

native_type! {
    #[py("itemgetter", module("operator"), methods(&[ITEM_GETTER]), copy)]
    #[derive(Clone)]
    pub struct ItemGetter { keys: Vec<Value> }
}

impl ItemGetter {
    pub fn of(key: Value) -> Value {
        ItemGetter { keys: vec![key] }.into()
    }
}

natives! { ITEM_GETTER for "itemgetter":
    #[new]
    fn new(*keys) -> PyResult<ItemGetter> {
        if keys.is_empty() {
            raise!(TypeError, "itemgetter expected 1 argument, got 0");
        }
        Ok(ItemGetter { keys: keys.to_vec() })
    }

    fn __call__(this: &ItemGetter, object: &Value, /) -> PyResult {
        one_or_tuple(&this.keys, |key| ops::get_item(object, key))
    }

    fn __repr__(this: This<ItemGetter>) -> PyResult<String> {
        show_call(this.value, &this.keys, &[])
    }
}

native_type! {
    #[py("attrgetter", module("operator"), methods(&[ATTRIBUTE_GETTER]), copy)]
    #[derive(Clone)]
    struct AttributeGetter { dotted_names: Vec<Value>, paths: Vec<Vec<Name>> }
}

natives! { ATTRIBUTE_GETTER for "attrgetter":
    #[new]
    fn new(*names) -> PyResult<AttributeGetter> {
        if names.is_empty() {
            raise!(TypeError, "attrgetter expected 1 argument, got 0");
        }
        let path = |name: &Value| Some(name.as_str()?.split('.').map(Name::new).collect());
        let Some(paths) = names.iter().map(path).collect() else {
            raise!(TypeError, "attribute name must be a string")
        };
        Ok(AttributeGetter { dotted_names: names.to_vec(), paths })
    }

    fn __call__(this: &AttributeGetter, object: &Value, /) -> PyResult {
        one_or_tuple(&this.paths, |path| path.iter().try_fold(object.clone(), |object, &name| get_attr(&object, name)))
    }

    fn __repr__(this: This<AttributeGetter>) -> PyResult<String> {
        show_call(this.value, &this.dotted_names, &[])
    }
}

native_type! {
    #[py("methodcaller", module("operator"), methods(&[METHOD_CALLER]), copy)]
    #[derive(Clone)]
    struct MethodCaller { name: Name, args: OwnedArgs }
}

natives! { METHOD_CALLER for "methodcaller":
    #[new]
    fn new(name: Option<&Value>, ..args) -> PyResult<MethodCaller> {
        let Some(name) = name else { raise!(TypeError, "methodcaller needs at least one argument, the method name") };
        let Some(name) = name.as_text() else { raise!(TypeError, "method name must be a string") };
        Ok(MethodCaller { name: name.into(), args: args.to_owned() })
    }

    fn __call__(this: &MethodCaller, object: &Value, /) -> PyResult {
        if this.args.names.is_empty() {
            return call_method(object, this.name, &this.args.values);
        }
        call_with(&get_attr(object, this.name)?, this.args.borrow())
    }

    fn __repr__(this: This<MethodCaller>) -> PyResult<String> {
        let keywords = this.args.borrow().keyword_dict()?.pairs();
        this.args.borrow().with_first(this.name.as_value(), |args| show_call(this.value, args.positional(), &keywords))
    }
}
