//! `lru_cache` and `cache`. The results are in a dictionary whose order is that of their last use.

use super::{Partial, bind_like_function, default_assigned, default_updated, update_wrapper};
use crate::modules::data::collections::named_tuple_class;
use crate::modules::data::support::native_function;
use crate::runtime::call::is_callable;
use crate::runtime::class::LazyDict;
use crate::runtime::native::HasDict;
use crate::runtime::numbers::{BigInteger, to_i64};
use crate::runtime::prelude::*;

const DEFAULT_LIMIT: i32 = 128;

native_type! {
    #[py("_lru_cache_wrapper", module("functools"), methods(&[CACHED]), dict, shared)]
    pub struct Cached {
        function: Value,
        results: Dict,
        limit: Option<usize>,
        is_typed: bool,
        hits: Cell<usize>,
        misses: Cell<usize>,
        dict: LazyDict,
    }
}

impl HasDict for Cached {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

impl Cached {
    fn wrap(function: &Value, limit: Option<i64>, is_typed: bool) -> PyResult {
        if !is_callable(function) {
            raise!(TypeError, "the first argument must be callable");
        }
        let cached = Cached {
            function: function.clone(),
            results: Dict::default(),
            limit: limit.map(|limit| usize::try_from(limit).unwrap_or(0)),
            is_typed,
            hits: Cell::new(0),
            misses: Cell::new(0),
            dict: LazyDict::default(),
        };
        update_wrapper(cached.into(), function, &default_assigned(), &default_updated())
    }

    #[inline]
    fn key(&self, args: Args) -> Value {
        match args.values {
            _ if self.is_typed || !args.names.is_empty() => {
                let types = args.values.iter().filter(|_| self.is_typed).map(|value| value.class().into());
                // The marker keeps these keys apart from plain tuples of arguments.
                let names = [class_of::<Cached>().into(), Tuple::from_slice(args.names)];
                Tuple::from_vec(args.values.iter().cloned().chain(names).chain(types).collect())
            }
            [only] if only.small_int().is_some() || only.exact_text().is_some() => only.clone(),
            values => Tuple::from_slice(values),
        }
    }

    fn call(&self, args: Args) -> PyResult {
        if self.limit == Some(0) {
            self.misses.update(|count| count + 1);
            return call_with(&self.function, args);
        }
        let key = self.key(args);
        let hash = ops::hash(&key)?;
        if let Some(at) = self.results.find(&key, hash)? {
            let result = self.results.value_at(at).into();
            if self.limit.is_some() {
                let (key, result) = self.results.remove_at(at);
                self.results.push_new(key, hash, result);
            }
            self.hits.update(|count| count + 1);
            return Ok(result);
        }
        self.misses.update(|count| count + 1);
        let result = call_with(&self.function, args)?;
        if self.results.find(&key, hash)?.is_none() {
            if self.limit.is_some_and(|limit| self.results.len() >= limit)
                && let Some((oldest, ..)) = self.results.entry_from(0)
            {
                self.results.remove_at(oldest);
            }
            self.results.push_new(key, hash, result.clone());
        }
        Ok(result)
    }
}

fn info_class() -> PyResult {
    thread_local!(static CLASS: &'static ValueCell = Box::leak(Box::new(ValueCell::unbound())));
    let class = CLASS.with(|class| *class);
    if class.is_unbound() {
        let fields = ["hits", "misses", "maxsize", "currsize"].map(Name::new).to_vec();
        class.set(named_tuple_class("CacheInfo".into(), fields, None, Some("functools".into()))?);
    }
    Ok(class.get())
}

natives! { CACHED for "_lru_cache_wrapper":
    fn __call__(this: &Cached, ..args) -> PyResult {
        this.call(args)
    }

    fn __get__(this: &Value, object: &Value, _owner: Option<&Value>, /) -> Value {
        bind_like_function(this, object)
    }

    /// Returns the counts of hits and misses, the limit and the present size.
    fn cache_info(this: &Cached) -> PyResult {
        let (hits, misses) = (this.hits.get().into(), this.misses.get().into());
        call(&info_class()?, &[hits, misses, this.limit.into(), this.results.len().into()])
    }

    /// Forgets the results and the counts.
    fn cache_clear(this: &Cached) -> () {
        this.results.clear();
        this.hits.set(0);
        this.misses.set(0);
    }

    fn cache_parameters(this: &Cached) -> Dict {
        let parameters = Dict::default();
        parameters.set_name("maxsize", this.limit);
        parameters.set_name("typed", this.is_typed);
        parameters
    }
}

natives! { DECORATOR for "functools":
    fn decorating_function(user_function: &Value, *, maxsize: OrNone<i64>, typed: bool) -> PyResult {
        Cached::wrap(user_function, maxsize.0, typed)
    }
}

natives! { pub FUNCTIONS for "functools":
    /// A decorator that remembers a function's most recently used results.
    fn lru_cache(maxsize: Value = DEFAULT_LIMIT.into(), typed: bool = false) -> PyResult {
        if maxsize.is_instance(class_of::<BigInteger>()) {
            to_i64(&maxsize)?;
        } else if is_callable(&maxsize) {
            return Cached::wrap(&maxsize, Some(DEFAULT_LIMIT.into()), typed);
        } else if !maxsize.is_none() {
            raise!(TypeError, "Expected first argument to be an integer, a callable, or None");
        }
        let decorator = native_function(DECORATOR, "decorating_function");
        Ok(Partial::with_keywords(decorator, [("maxsize", maxsize), ("typed", typed.into())]).into())
    }

    /// A decorator that remembers all of a function's results.
    fn cache(user_function: &Value, /) -> PyResult {
        Cached::wrap(user_function, None, false)
    }
}
