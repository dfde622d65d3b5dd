//! What the runtime knows about a native type. `native_type!` fills it in.

use std::sync::OnceLock;

use crate::heap::{Body, KIND_LIMIT, Tail};
use crate::runtime::prelude::*;

static SPECS: [OnceLock<&'static TypeSpec>; KIND_LIMIT] = [const { OnceLock::new() }; KIND_LIMIT];

pub type NextFn = fn(&Value) -> PyResult<Option<Value>>;
pub type DictFn = fn(&Value) -> Option<Gc<Dict>>;
pub type SendFn = fn(&Value, Value) -> PyResult<crate::runtime::exec::Resumed>;

#[derive(Clone, Copy)]
pub struct TypeSpec {
    pub name: &'static str,
    pub module: &'static str,
    pub doc: &'static str,
    pub methods: &'static [&'static [NativeDef]],
    /// `object` if absent.
    pub base: Option<fn() -> &'static Obj<Class>>,
    pub subclassable: bool,
    pub unhashable: bool,
    /// A copy of it is the object itself, as it is part of the program or cannot change.
    pub shared: bool,
    /// Its `+` and `*` join and repeat, and are tried only after the other operand's arithmetic.
    pub is_sequence: bool,
    /// `iter` gives the object itself, with nothing to check.
    pub is_own_iterator: bool,
    /// Errors name it without its module, as CPython has it in Python.
    pub bare_name: bool,
    /// Its objects always sit inside an [`Instance`], and so can take attributes.
    pub wrapped: bool,
    /// The struct may hold another native type's object that stands in for it; see [`Value::cast`].
    pub inner: Option<fn(&Value) -> Option<&Value>>,
    /// Runs once the class exists, to add constants to it.
    pub prepare: Option<fn(&Obj<Class>)>,
    pub next: Option<NextFn>,
    /// One step of `yield from` or `await`, with no `StopIteration` made.
    pub send: Option<SendFn>,
    /// A field-by-field copy.
    pub copy: Option<fn(&Value) -> Value>,
    pub dict: Option<DictFn>,
    pub finalise: Option<fn(&Value) -> PyResult<()>>,
    fixed_kind: u16,
    register: Option<fn() -> u16>,
}

impl TypeSpec {
    /// For a type whose values are held in the word or by the heap, with no struct of the runtime's.
    pub const fn without_struct(name: &'static str, kind: u16, methods: &'static [&'static [NativeDef]]) -> Self {
        Self {
            name,
            module: "builtins",
            doc: "",
            methods,
            base: None,
            subclassable: false,
            unhashable: false,
            shared: false,
            is_sequence: false,
            is_own_iterator: false,
            bare_name: false,
            wrapped: false,
            inner: None,
            prepare: None,
            next: None,
            send: None,
            copy: None,
            dict: None,
            finalise: None,
            fixed_kind: kind,
            register: None,
        }
    }

    pub const fn subclassable(self) -> Self {
        Self { subclassable: true, ..self }
    }

    pub const fn sequence(self) -> Self {
        Self { is_sequence: true, ..self }
    }

    pub const fn base(self, base: fn() -> &'static Obj<Class>) -> Self {
        Self { base: Some(base), ..self }
    }

    pub const fn doc(self, doc: &'static str) -> Self {
        Self { doc, ..self }
    }

    pub fn kind(&self) -> u16 {
        self.register.map_or(self.fixed_kind, |register| register())
    }

    pub fn register(&'static self, kind: u16) -> u16 {
        SPECS[usize::from(kind)].get_or_init(|| self);
        kind
    }

    pub fn class(&self) -> &'static Obj<Class> {
        Class::of_kind(self.kind())
    }
}

#[inline]
pub fn spec_of(kind: u16) -> &'static TypeSpec {
    SPECS[usize::from(kind) % KIND_LIMIT].get().expect("a kind is registered before its first object")
}

pub trait NativeType: Body {
    const DECLARED: Declaration<Self>;
    fn spec() -> &'static TypeSpec;
}

/// With the `iterator` option, this gives `__iter__`, `__next__` and the slot that loops use.
pub trait PyIterator {
    fn next(&self) -> PyResult<Option<Value>>;
}

/// For the `finaliser` option. `finalise` runs once, at a safe point after the object becomes unreachable.
pub trait Finalise: Sized {
    /// Called while objects are being freed, so it must neither run Python nor borrow a `RefCell`.
    fn wants_finaliser(this: &Obj<Self>) -> bool;
    fn finalise(this: &Obj<Self>) -> PyResult<()>;
}

/// For the `dict` option: the object takes attributes of its own.
pub trait HasDict {
    fn dict(&self) -> Gc<Dict>;
}

/// Each method is an option of `#[py(...)]`.
pub struct Declaration<T> {
    pub spec: TypeSpec,
    pub fixed_kind: u16,
    pub tail: Tail,
    pub wants_finaliser: fn(&Obj<T>) -> bool,
}

impl<T: Body> Declaration<T> {
    pub const fn new(name: &'static str) -> Self {
        let mut spec = TypeSpec::without_struct(name, 0, &[]);
        spec.register = Some(|| if T::kind() == u16::MAX { T::register() } else { T::kind() });
        Self { spec, fixed_kind: 0, tail: Tail::None, wants_finaliser: |_| false }
    }

    pub const fn module(mut self, module: &'static str) -> Self {
        self.spec.module = module;
        self
    }

    pub const fn doc(mut self, doc: &'static str) -> Self {
        self.spec.doc = doc;
        self
    }

    pub const fn methods(mut self, tables: &'static [&'static [NativeDef]]) -> Self {
        self.spec.methods = tables;
        self
    }

    pub const fn base(mut self, base: fn() -> &'static Obj<Class>) -> Self {
        self.spec.base = Some(base);
        self
    }

    pub const fn subclassable(mut self) -> Self {
        self.spec.subclassable = true;
        self
    }

    pub const fn sequence(mut self) -> Self {
        self.spec.is_sequence = true;
        self
    }

    pub const fn unhashable(mut self) -> Self {
        self.spec.unhashable = true;
        self
    }

    pub const fn shared(mut self) -> Self {
        self.spec.shared = true;
        self
    }

    pub const fn bare_name(mut self) -> Self {
        self.spec.bare_name = true;
        self
    }

    pub const fn wrapped(mut self) -> Self {
        self.spec.wrapped = true;
        self
    }

    pub const fn inner(mut self, inner: fn(&Value) -> Option<&Value>) -> Self {
        self.spec.inner = Some(inner);
        self
    }

    pub const fn prepare(mut self, prepare: fn(&Obj<Class>)) -> Self {
        self.spec.prepare = Some(prepare);
        self
    }

    pub const fn kind(mut self, kind: u16) -> Self {
        self.fixed_kind = kind;
        self
    }

    pub const fn tail(mut self, tail: Tail) -> Self {
        self.tail = tail;
        self
    }

    /// For a type that is an iterator but declares `__iter__` and `__next__` itself.
    pub const fn next(mut self, next: NextFn) -> Self {
        self.spec.next = Some(next);
        self
    }

    pub const fn send(mut self, send: SendFn) -> Self {
        self.spec.send = Some(send);
        self
    }

    pub const fn iterator(mut self) -> Self
    where
        T: PyIterator,
    {
        self.spec.is_own_iterator = true;
        self.next(|value| value.exact::<T>().map_or(Ok(None), |iterator| T::next(iterator)))
    }

    pub const fn copy(mut self) -> Self
    where
        T: Clone,
    {
        self.spec.copy = Some(|value| value.exact::<T>().map_or_else(|| value.clone(), |it| it.shallow_copy().into()));
        self
    }

    pub const fn dict(mut self) -> Self
    where
        T: HasDict,
    {
        self.spec.dict = Some(|value| value.exact::<T>().map(|object| T::dict(object)));
        self
    }

    pub const fn finaliser(mut self) -> Self
    where
        T: Finalise,
    {
        self.wants_finaliser = <T as Finalise>::wants_finaliser;
        self.spec.finalise = Some(|value| value.exact::<T>().map_or(Ok(()), T::finalise));
        self
    }
}
