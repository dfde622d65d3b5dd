//! The classes of native types. Each is made at its first use, and gets its methods at the first lookup.

use super::ClassParts;
use crate::heap::KIND_LIMIT;
use crate::runtime::native::{MethodDescriptor, NativeType, Role, define_all, kinds, spec_of};
use crate::runtime::prelude::*;

thread_local! {
    static CLASSES: [Cell<Option<&'static Obj<Class>>>; KIND_LIMIT] = const { [const { Cell::new(None) }; KIND_LIMIT] };
}

#[inline]
pub fn class_of<T: NativeType>() -> &'static Obj<Class> {
    if T::FIXED_KIND != 0 { Class::of_kind(T::FIXED_KIND) } else { T::spec().class() }
}

impl Class {
    #[inline]
    pub fn of_kind(kind: u16) -> &'static Obj<Class> {
        CLASSES
            .with(|classes| classes[usize::from(kind) % KIND_LIMIT].get())
            .unwrap_or_else(|| Class::make_native(kind))
    }

    pub fn object() -> &'static Obj<Class> {
        Class::of_kind(kinds::OBJECT)
    }

    /// The name as error messages give it: with its module, for a library's native type.
    pub fn error_name(&self) -> Text {
        match self.dict.get_name("__module__").as_ref().and_then(Value::as_str) {
            Some(module) if self.is_builtin && !self.native.bare_name => {
                Text::new(&format!("{module}.{}", self.name()))
            }
            _ => self.name(),
        }
    }

    #[cold]
    fn make_native(kind: u16) -> &'static Obj<Class> {
        let spec = spec_of(kind);
        let base = spec.base.map(|base| base()).or_else(|| (kind != kinds::OBJECT).then(Class::object));
        let class = Class::make_builtin(spec.module, spec.name, base.as_slice(), spec);
        CLASSES.with(|classes| classes[usize::from(kind)].set(Some(class)));
        class.incomplete.set(Some(kind));
        class
    }

    #[inline(always)]
    pub fn complete(&self) {
        if let Some(kind) = self.incomplete.get() {
            Class::define_methods(kind);
        }
    }

    /// For a measurement of memory, in which a first lookup should not show.
    pub fn complete_all() {
        CLASSES.with(|classes| classes.iter().filter_map(Cell::get).for_each(|class| class.complete()));
    }

    #[cold]
    fn define_methods(kind: u16) {
        let (class, spec) = (Class::of_kind(kind), spec_of(kind));
        class.incomplete.set(None);
        class.dict.set_name("__doc__", Some(spec.doc).filter(|doc| !doc.is_empty()));
        if spec.unhashable {
            class.dict.set_name("__hash__", Value::NONE);
        }
        if spec.dict.is_some() || spec.wrapped {
            define_all(&class.dict, crate::runtime::objects::INSTANCE_DICT, Some(class));
        }
        if spec.next.is_some() {
            define_all(&class.dict, ITERATOR, Some(class));
        }
        spec.methods.iter().for_each(|table| define_all(&class.dict, table, Some(class)));
        if let Some(prepare) = spec.prepare {
            prepare(class);
        }
        let new = spec.methods.iter().copied().flatten().rfind(|def| def.signature.role == Role::New);
        let init = class.mro().filter(|it| !it.bases.is_empty()).find_map(|it| it.dict().get_name("__init__"));
        match (new.filter(|_| !spec.wrapped), init.as_ref().map(Value::exact::<MethodDescriptor>)) {
            (new, None) => class.native_constructor.set(new),
            (Some(new), Some(Some(init))) => class.native_initialiser.set(Some([new, init.def])),
            _ => {}
        }
    }

    /// A permanent class that shares its first base's native type, as the exception classes do.
    pub fn derive_builtin(
        module: &str,
        name: &str,
        bases: &[&'static Obj<Class>],
        methods: &'static [NativeDef],
    ) -> &'static Obj<Class> {
        let class = Class::make_builtin(module, name, bases, bases[0].native);
        define_all(&class.dict, methods, Some(class));
        class
    }

    fn make_builtin(module: &str, name: &str, bases: &[&Obj<Class>], native: &'static TypeSpec) -> &'static Obj<Class> {
        // Keeping each ancestor's last appearance gives the C3 order for the simple diamonds that built-ins have.
        let mut ancestors: Vec<Gc<Class>> = Vec::new();
        for ancestor in bases.iter().flat_map(|base| base.mro()) {
            ancestors.retain(|earlier| !earlier.is(ancestor));
            ancestors.push(ancestor.to_gc());
        }
        let dict = Gc::new(Dict::default());
        if module != "builtins" {
            dict.set_name("__module__", module);
        }
        let (name, bases) = (Text::new(name), bases.iter().map(|base| base.to_gc()).collect());
        let (qualname, has_dict) = (name.clone(), native.wrapped);
        let (metaclass, is_builtin, slot_count) = (None, true, 0);
        let parts =
            ClassParts { name, qualname, metaclass, bases, ancestors, dict, native, is_builtin, has_dict, slot_count };
        Class::create(parts).leak()
    }
}

natives! { ITERATOR for "iterator":
    fn __iter__(this: Value) -> Value {
        this
    }

    fn __next__(this: &Value) -> PyResult {
        let native = this.native();
        let Some(next) = native.kind().and_then(|kind| spec_of(kind).next) else {
            raise!(TypeError, "'{}' object is not an iterator", this.type_name());
        };
        next(native)?.ok_or_else(|| Exc::StopIteration.raise_bare())
    }
}

impl Value {
    #[inline]
    pub fn class(&self) -> &Obj<Class> {
        if let Some(instance) = self.exact::<Instance>() {
            return instance.class.get();
        }
        if let Some(metaclass) = self.exact::<Class>().and_then(|class| class.metaclass.as_ref()) {
            return metaclass.get();
        }
        Class::of_kind(self.kind().unwrap_or_else(|| self.immediate_kind()))
    }

    #[inline]
    fn immediate_kind(&self) -> u16 {
        match self.word() {
            word if word.is_short_text() => kinds::STR,
            word if word.small_int().is_some() => kinds::INT,
            word if word.small_float().is_some() => kinds::FLOAT,
            _ if self.as_bool().is_some() => kinds::BOOL,
            _ if self.is(&Value::ELLIPSIS) => kinds::ELLIPSIS,
            _ if self.is_not_implemented() => kinds::NOT_IMPLEMENTED,
            _ => kinds::NONE,
        }
    }

    /// By inheritance alone; `__instancecheck__` is not asked.
    #[inline]
    pub fn is_instance(&self, class: &Obj<Class>) -> bool {
        self.class().is_subclass(class)
    }

    pub fn type_name(&self) -> Text {
        self.class().error_name()
    }
}
