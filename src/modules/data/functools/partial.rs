//! `partial` and `Placeholder`.

use smallvec::SmallVec;

use super::bind_like_function;
use crate::modules::data::support::{guarded_repr, show_arguments};
use crate::runtime::call::{OwnedArgs, is_callable};
use crate::runtime::class::LazyDict;
use crate::runtime::native::HasDict;
use crate::runtime::objects::CLASS_GETITEM;
use crate::runtime::prelude::*;

native_type! {
    #[py("_PlaceholderType", module("functools"), methods(&[PLACEHOLDER]), shared)]
    struct Placeholder {}
}

natives! { PLACEHOLDER for "_PlaceholderType":
    fn __repr__(this: &Placeholder) -> &'static str {
        let _ = this;
        "Placeholder"
    }
}

pub fn placeholder() -> Value {
    thread_local!(static ONLY: &'static Obj<Placeholder> = Gc::new(Placeholder {}).leak());
    ONLY.with(|only| only.to_value())
}

fn is_placeholder(value: &Value) -> bool {
    value.exact::<Placeholder>().is_some()
}

native_type! {
    #[py(
        "partial", module("functools"), doc("A function with some of its arguments given in advance."),
        methods(&[PARTIAL, CLASS_GETITEM]), subclassable, dict, copy,
    )]
    #[derive(Clone)]
    pub struct Partial { function: Value, arguments: Vec<Value>, keywords: Gc<Dict>, dict: LazyDict }
}

impl HasDict for Partial {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

impl Partial {
    pub fn with_keywords<const N: usize>(function: Value, given: [(&str, Value); N]) -> Partial {
        let keywords = Gc::new(Dict::default());
        given.into_iter().for_each(|(name, value)| keywords.set_name(name, value));
        Partial { function, arguments: Vec::new(), keywords, dict: LazyDict::default() }
    }

    /// Its arguments with `more` filling the placeholders and then following on.
    #[inline]
    fn arguments_with(&self, more: &[Value]) -> SmallVec<Value, 8> {
        let (mut merged, mut more) = (SmallVec::new(), more.iter());
        for argument in &self.arguments {
            merged.push(if is_placeholder(argument) { more.next().unwrap_or(argument) } else { argument }.clone());
        }
        more.for_each(|argument| merged.push(argument.clone()));
        merged
    }

    fn keywords_with(&self, more: Args) -> PyResult<Dict> {
        let merged = Dict::clone(&self.keywords);
        more.keywords().try_for_each(|(name, value)| merged.set(name.clone(), value.clone())).map(|()| merged)
    }
}

natives! { PARTIAL for "partial":
    #[new]
    fn new(function: Option<Value>, ..args) -> PyResult<Partial> {
        let Some(function) = function else { raise!(TypeError, "type 'partial' takes at least one argument") };
        if !is_callable(&function) {
            raise!(TypeError, "the first argument must be callable");
        }
        if args.positional().last().is_some_and(is_placeholder) {
            raise!(TypeError, "trailing Placeholders are not allowed");
        }
        if args.keywords().any(|(_, value)| is_placeholder(value)) {
            raise!(TypeError, "Placeholder cannot be passed as a keyword argument");
        }
        let (function, arguments, keywords) = match function.exact::<Partial>().filter(|it| it.dict().is_empty()) {
            Some(inner) => {
                (inner.function.clone(), inner.arguments_with(args.positional()).into_vec(), inner.keywords_with(args)?)
            }
            None => (function, args.positional().to_vec(), args.keyword_dict()?),
        };
        Ok(Partial { function, arguments, keywords: Gc::new(keywords), dict: LazyDict::default() })
    }

    fn __call__(this: &Partial, ..args) -> PyResult {
        let (given, wanted) = (args.positional().len(), this.arguments.iter().filter(|it| is_placeholder(it)).count());
        if given < wanted {
            let counts = format!("expected at least {wanted}, got {given}");
            raise!(TypeError, "missing positional arguments in 'partial' call; {counts}");
        }
        if this.keywords.is_empty() {
            return call_with(&this.function, Args { values: &this.arguments_with(args.values), names: args.names });
        }
        let merged = if args.names.is_empty() { None } else { Some(this.keywords_with(args)?) };
        let positional = this.arguments_with(args.positional()).into_vec();
        let all = OwnedArgs::new(positional, Some(merged.as_ref().unwrap_or(&this.keywords)))?;
        call_with(&this.function, all.borrow())
    }

    fn __get__(this: &Value, object: &Value, _owner: Option<&Value>, /) -> Value {
        bind_like_function(this, object)
    }

    #[getter]
    fn func(this: &Partial) -> Value {
        this.function.clone()
    }

    #[getter]
    fn args(this: &Partial) -> Value {
        Tuple::from_slice(&this.arguments)
    }

    #[getter]
    fn keywords(this: &Partial) -> Gc<Dict> {
        this.keywords.clone()
    }

    fn __repr__(this: This<Partial>) -> PyResult<String> {
        guarded_repr(this.value, "...", || {
            let positional = [std::slice::from_ref(&this.function), &this.arguments].concat();
            let arguments = show_arguments(&positional, &this.keywords.pairs())?;
            Ok(format!("{}({arguments})", ops::qualified_name(this.value.class(), true)))
        })
    }
}
