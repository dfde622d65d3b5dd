//! `types`

use super::call_in;
use crate::runtime::call::{OwnedArgs, is_callable};
use crate::runtime::class::{BoundMethod, SlotDescriptor};
use crate::runtime::coroutine::AsyncGenerator;
use crate::runtime::error::Traceback;
use crate::runtime::exec::{CellObject, Code, Coroutine, Frame, Function, Generator};
use crate::runtime::import::{Module, ModuleDef};
use crate::runtime::native::{BuiltinFunction, Getter, MethodDescriptor};
use crate::runtime::objects::{self, GenericAlias, MappingProxy, SimpleNamespace, Union, classes};
use crate::runtime::prelude::*;
use crate::syntax::tree::Flavor;

pub const MODULE: ModuleDef = ModuleDef {
    functions: &[FUNCTIONS],
    classes: &[class_of::<GenericAlias>, class_of::<SimpleNamespace>],
    init: Some(name_types),
    lazy: &[(&["DynamicClassAttribute"], "_types_wrappers")],
    ..ModuleDef::named("types")
};

fn name_types(namespace: &Obj<Dict>) -> PyResult<()> {
    for (names, class) in [
        ("AsyncGenerator", class_of::<AsyncGenerator>()),
        ("BuiltinFunction BuiltinMethod MethodWrapper", class_of::<BuiltinFunction>()),
        ("Cell", class_of::<CellObject>()),
        ("ClassMethodDescriptor MethodDescriptor WrapperDescriptor", class_of::<MethodDescriptor>()),
        ("Code", class_of::<Code>()),
        ("Coroutine", class_of::<Coroutine>()),
        ("Ellipsis", objects::ELLIPSIS.class()),
        ("Frame", class_of::<Frame>()),
        ("Function Lambda", class_of::<Function>()),
        ("Generator", class_of::<Generator>()),
        ("GetSetDescriptor", class_of::<Getter>()),
        ("MappingProxy", class_of::<MappingProxy>()),
        ("MemberDescriptor", class_of::<SlotDescriptor>()),
        ("Method", class_of::<BoundMethod>()),
        ("Module", class_of::<Module>()),
        ("None", objects::NONE.class()),
        ("NotImplemented", objects::NOT_IMPLEMENTED.class()),
        ("Traceback", class_of::<Traceback>()),
        ("Union", class_of::<Union>()),
    ] {
        names.split(' ').for_each(|name| namespace.set_name(&*format!("{name}Type"), class));
    }
    Ok(())
}

fn copied(keywords: OrNone<&Dict>) -> Dict {
    keywords.0.cloned().unwrap_or_default()
}

natives! { FUNCTIONS for "types":
    /// Makes a class as the `class` statement does. `exec_body` fills its namespace.
    fn new_class(name: &Value, bases: Option<&Value>, kwds: OrNone<&Dict>, exec_body: OrNone<&Value>) -> PyResult {
        let args = OwnedArgs::new(bases.map_or(Ok(Vec::new()), ops::collect)?, kwds.0)?;
        classes::build_with(name, args.borrow(), |namespace| {
            exec_body.0.map(|body| call(body, std::slice::from_ref(namespace))).transpose().map(|_| Value::NONE)
        })
    }

    /// The metaclass, the namespace and the remaining keywords for a new class.
    fn prepare_class(name: &Value, bases: Value = Tuple::empty(), kwds: OrNone<&Dict>) -> PyResult {
        let prepared = classes::prepare_class(name, &bases, copied(kwds))?;
        Ok(Tuple::of([prepared.metaclass, prepared.namespace, prepared.keywords.into()]))
    }

    /// The bases, with any that are not classes replaced by their `__mro_entries__`.
    fn resolve_bases(bases: Value) -> PyResult {
        Ok(classes::resolve_bases(&ops::collect(&bases)?)?.map_or(bases, Tuple::from_vec))
    }

    /// A class's bases as its statement spelled them.
    fn get_original_bases(class: &Value, /) -> PyResult {
        let Some(own) = class.exact::<Class>().map(|class| class.dict().get_name("__orig_bases__")) else {
            raise!(TypeError, "Expected an instance of type, not '{}'", class.class().name())
        };
        own.map_or_else(|| get_attr(class, "__bases__"), Ok)
    }

    /// Lets a generator function's generators be awaited.
    fn coroutine(func: Value) -> PyResult {
        if !is_callable(&func) {
            raise!(TypeError, "types.coroutine() expects a callable");
        }
        match func.exact::<Function>().map(|function| (function, function.code.flavor.0)) {
            Some((_, Flavor::Coroutine)) => {}
            Some((function, Flavor::Generator)) => function.details().is_iterable_coroutine.set(true),
            _ => return call_in("_types_wrappers", "awaitable_results", &[func]),
        }
        Ok(func)
    }
}
